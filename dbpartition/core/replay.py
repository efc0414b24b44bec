"""Replaying an agent's answer: checking it before anyone believes it, and finding its best seating."""

from operator import index
from typing import Any

import numpy as np

from dbpartition.core.boats import Boats
from dbpartition.core.errors import InputError
from dbpartition.core.measures import NOISE
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import MAX_SWAPS, Swaps


def checked_swaps(answer: Any, places: int) -> Swaps:
    """The answer for one boat as plain pairs of seats, if it is a list of real swaps within the limit."""
    try:
        swaps = [(index(first), index(second)) for first, second in answer]
    except (TypeError, ValueError):
        raise InputError(f"The answer {answer!r:.60} is not a list of pairs of seats.") from None
    if len(swaps) > MAX_SWAPS:
        raise InputError(f"The answer has {len(swaps)} swaps, and an episode ends at {MAX_SWAPS}.")
    for first, second in swaps:
        if first == second or not (0 <= first < places and 0 <= second < places):
            raise InputError(f"({first}, {second}) is not a swap of two places from 0 to {places - 1}.")
    return swaps


def cut_at_best(boats: Boats, rules: Rules, answers: list[Swaps]) -> list[Swaps]:
    """Each answer, up to the first of the best seatings along it."""
    lengths = np.array([len(answer) for answer in answers])
    best, kept = rules.standing(boats), np.zeros(len(boats), np.int64)
    playing = np.arange(len(boats))
    for step in range(lengths.max(initial=0)):
        going = lengths[playing] > step
        playing = playing[going]
        boats = boats[going].swapped(np.array([answers[boat][step] for boat in playing.tolist()]))
        standing = rules.standing(boats)
        better = standing < best[playing] - NOISE
        best[playing[better]] = standing[better]
        kept[playing[better]] = step + 1
    return [answer[:length] for answer, length in zip(answers, kept.tolist(), strict=True)]
