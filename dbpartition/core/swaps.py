"""Seats, quadrants, and the swaps between them that make up the actions."""

from enum import StrEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

from dbpartition.core.errors import InputError

SIZES = (8, 12, 16, 20)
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
        raise InputError(f"A boat of {paddlers!r} paddlers is not supported: use 8, 12, 16 or 20.")


def seat_name(seat: int) -> str:
    """Seat 0 is ``1L`` and seat 19 is ``10R``."""
    return f"{seat // 2 + 1}{'LR'[seat % 2]}"


def phase_actions(paddlers: int, phase: Phase) -> slice:
    """Where a phase's actions lie among those of the full boat."""
    crossing = (paddlers // 2) ** 2
    start = crossing if phase == Phase.FRONT_BACK else 0
    return slice(start, crossing if phase == Phase.LEFT_RIGHT else crossing + 2 * (paddlers // 4) ** 2)


@cache
def swap_table(paddlers: int, phase: Phase = Phase.FULL) -> NDArray[np.int64]:
    """The two seats of each action, (actions, 2).

    Left-right swaps come first, as (left seat, right seat). Front-back swaps follow, as (front seat,
    back seat), the left side's before the right side's.
    """
    check_size(paddlers)
    half = paddlers // 2
    crossing = [(left, right) for left in range(0, paddlers, 2) for right in range(1, paddlers, 2)]
    along = [
        (front, back)
        for side in (0, 1)
        for front in range(side, half, 2)
        for back in range(half + side, paddlers, 2)
    ]
    table = np.array(crossing + along, dtype=np.int64)[phase_actions(paddlers, phase)]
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
