"""Rewards, from each boat's standing before and after a swap."""

from collections.abc import Callable
from functools import partial

import numpy as np

from dbpartition.core.boats import Floats
from dbpartition.core.errors import InputError, blamed_on
from dbpartition.core.plugins import names_an_object, resolve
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


def reward_for(reward: str | Reward) -> Reward:
    """One of ours by name; or a callable or ``module:object``, whose results are checked."""
    if callable(reward):
        return partial(_checked, reward)
    if names_an_object(reward):
        return partial(_checked, resolve(reward))
    if reward not in list(REWARDS):
        raise InputError(f'There is no reward "{reward}": use {", ".join(REWARDS)} or module:object.')
    return REWARDS[reward]


def _checked(reward: Reward, before: Floats, after: Floats) -> Floats:
    with blamed_on("The reward failed"):
        rewards = np.array(reward(before, after), np.float64)
    if rewards.shape != after.shape or not np.isfinite(rewards).all():
        raise InputError(f"A reward must return a finite number for each boat, not {rewards!r:.60}.")
    return rewards
