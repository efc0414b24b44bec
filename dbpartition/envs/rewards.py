"""Rewards, from each boat's standing before and after a swap."""

from collections.abc import Callable

import numpy as np

from dbpartition.core.boats import Floats
from dbpartition.core.rules import WRONG_SIDE_COST

SOLVED_REWARD = 10.0

Reward = Callable[[Floats, Floats], Floats]


def sparse(before: Floats, after: Floats) -> Floats:
    return SOLVED_REWARD * (after == 0)


def shaped(before: Floats, after: Floats) -> Floats:
    """The sparse reward plus the rise of a potential, so that a loop of swaps earns nothing."""
    return sparse(before, after) + _potential(after) - _potential(before)


def _potential(standing: Floats) -> Floats:
    wrong_sided, error = np.divmod(standing, WRONG_SIDE_COST)
    return -wrong_sided - np.log1p(error) / 4


REWARDS: dict[str, Reward] = {"sparse": sparse, "shaped": shaped}
