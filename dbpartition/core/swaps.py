"""Seats, sections, and the swaps between them that make up the actions."""

from enum import StrEnum
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dbpartition.core.errors import InputError

MIN_PADDLERS, MAX_PADDLERS = 4, 50
SIZES = range(MIN_PADDLERS, MAX_PADDLERS + 1, 2)
MAX_SWAPS = 100

Swap = tuple[int, int]
Swaps = list[Swap]


class Phase(StrEnum):
    """The whole puzzle, or one of the two halves that the thesis cuts it into."""

    FULL = "full"
    LEFT_RIGHT = "left_right"
    FRONT_BACK = "front_back"


def check_size(paddlers: int) -> None:
    if not isinstance(paddlers, int | np.integer) or paddlers not in SIZES:
        raise InputError(
            f"A boat of {paddlers!r} paddlers is not supported: "
            f"use an even number from {MIN_PADDLERS} to {MAX_PADDLERS}."
        )


def section(seat: Any, paddlers: int) -> Any:
    """1 in the front half, -1 in the back half, and 0 in the middle row of an odd number."""
    return np.sign(paddlers // 2 - 1 - 2 * (seat // 2))


def phase_actions(paddlers: int, phase: Phase) -> slice:
    """Where a phase's actions lie among those of the full boat."""
    crossing = (paddlers // 2) ** 2
    start = crossing if phase == Phase.FRONT_BACK else 0
    return slice(start, crossing if phase == Phase.LEFT_RIGHT else len(swap_table(paddlers)))


@cache
def swap_table(paddlers: int, phase: Phase = Phase.FULL) -> NDArray[np.int64]:
    """The two seats of each action, (actions, 2).

    Left-right swaps come first, as (left seat, right seat). Swaps between the sections of one side
    follow, the seat nearer the bow first, and the left side's before the right side's.
    """
    check_size(paddlers)
    if phase != Phase.FULL:
        return swap_table(paddlers)[phase_actions(paddlers, phase)]
    crossing = [(left, right) for left in range(0, paddlers, 2) for right in range(1, paddlers, 2)]
    along = [
        (ahead, behind)
        for side in (0, 1)
        for ahead, behind in combinations(range(side, paddlers, 2), 2)
        if section(ahead, paddlers) != section(behind, paddlers)
    ]
    table = np.array(crossing + along, dtype=np.int64)
    table.flags.writeable = False
    return table


@cache
def action_table(paddlers: int, phase: Phase = Phase.FULL) -> NDArray[np.int64]:
    """The action that swaps two seats, (seats, seats), or -1 where there is none."""
    first, second = swap_table(paddlers, phase).T
    table = np.full((paddlers, paddlers), -1, dtype=np.int64)
    table[first, second] = table[second, first] = np.arange(len(first))
    table.flags.writeable = False
    return table


def as_swaps(actions: NDArray[np.integer], table: NDArray[np.int64]) -> Swaps:
    return [(first, second) for first, second in table[actions].tolist()]
