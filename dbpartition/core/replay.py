"""Replaying an agent's answer: checking it before anyone believes it, and finding its best seating."""

from collections.abc import Iterable
from operator import index
from typing import Any

import numpy as np

from dbpartition.core.boats import Boats, Floats
from dbpartition.core.errors import InputError
from dbpartition.core.measures import NOISE
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import MAX_SWAPS, Phase, Swaps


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


def checked_answers(
    name: str, answers: Any, boats: Boats, rules: Rules, numbers: Iterable[int] | None = None
) -> list[Swaps]:
    """What the agent ``name`` gave for ``boats``, checked and cut at its best. Messages give the boats' ``numbers``."""
    check_one_each(name, answers, boats)
    swaps = []
    for number, answer in zip(range(len(boats)) if numbers is None else numbers, answers, strict=True):
        try:
            swaps.append(checked_swaps(answer, boats.places))
            if rules.phase == Phase.FRONT_BACK and any(
                first % 2 != second % 2 for first, second in swaps[-1]
            ):
                raise InputError("The front-back phase has no swaps across the boat.")
        except InputError as error:
            raise InputError(f"The agent {name}, on boat {number}: {error}") from None
    return cut_at_best(boats, rules, swaps)


def check_one_each(name: str, answers: Any, boats: Boats) -> None:
    if not hasattr(answers, "__len__") or len(answers) != len(boats):
        raise InputError(f"The agent {name} must return a list of swaps for each of the {len(boats)} boats.")


def shortest_best(boats: Boats, rules: Rules, tries: list[list[Swaps]]) -> list[Swaps]:
    """For each boat, the shortest of the ``tries``' answers that reach the best seating."""
    standings = np.array([rules.standing(boats.after(answers)) for answers in tries])
    return [tries[winner][boat] for boat, winner in enumerate(winners(standings, tries))]


def winners(standings: Floats, tries: list[list[Swaps]]) -> list[int]:
    """For each boat, the try with the least of the ``standings`` (tries, boats), and then the fewest swaps."""
    lengths = np.array([[len(answer) for answer in answers] for answers in tries])
    return np.where(standings <= standings.min(axis=0) + NOISE, lengths, np.inf).argmin(axis=0).tolist()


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
