"""Rewards, from each boat's standing before and after a swap, and whatever else they ask to see."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from dbpartition.core.boats import Floats
from dbpartition.core.errors import InputError, blamed_on
from dbpartition.core.plugins import names_an_object, resolve
from dbpartition.core.rules import FAULT_COST

SOLVED_REWARD = 10.0

SIGHTS = ("boats", "previous", "swaps", "errors")
"""A reward is given those of these that it has parameters for: the boats after and before the swap, its two
places (boats, 2), and each gauge's error after it (boats, gauges)."""

Reward = Callable[..., Floats]


class Rewarder(NamedTuple):
    """``pay`` takes the standings before and after, and each of ``sights`` by name."""

    pay: Reward
    sights: tuple[str, ...] = ()


def sparse(before: Floats, after: Floats) -> Floats:
    return SOLVED_REWARD * (after == 0)


def shaped(before: Floats, after: Floats) -> Floats:
    """The sparse reward plus the rise of a potential, so that a loop of swaps earns nothing."""
    return sparse(before, after) + _potential(after) - _potential(before)


def _potential(standing: Floats) -> Floats:
    faults, error = np.divmod(standing, FAULT_COST)
    return -faults - np.log1p(error) / 4


REWARDS: dict[str, Reward] = {"sparse": sparse, "shaped": shaped}


def reward_for(reward: str | Reward) -> Rewarder:
    """One of ours by name; or a callable or ``module:object``, whose results are checked."""
    if not (callable(reward) or names_an_object(reward)):
        if reward not in list(REWARDS):
            raise InputError(f'There is no reward "{reward}": use {", ".join(REWARDS)} or module:object.')
        return Rewarder(REWARDS[reward])
    own = reward if callable(reward) else resolve(reward)
    return Rewarder(partial(_checked, own), _sights_of(own))


def _sights_of(reward: Reward) -> tuple[str, ...]:
    if not callable(reward):
        raise InputError(f"A reward is a function, not {reward!r:.60}.")
    try:
        signature = inspect.signature(reward)
    except ValueError:  # Such as a function of NumPy's own.
        return ()
    sights = tuple(name for name in list(signature.parameters)[2:] if name in SIGHTS)
    try:
        signature.bind(None, None, **dict.fromkeys(sights))
    except TypeError:
        raise InputError(
            f"A reward takes the standings before and after, and then any of {', '.join(SIGHTS)}; "
            f"this one takes {signature}."
        ) from None
    return sights


def _checked(reward: Reward, before: Floats, after: Floats, **sights: object) -> Floats:
    with blamed_on("The reward failed"):
        rewards = np.array(reward(before, after, **sights), np.float64)
    if rewards.shape != after.shape or not np.isfinite(rewards).all():
        raise InputError(f"A reward must return a finite number for each boat, not {rewards!r:.60}.")
    return rewards
