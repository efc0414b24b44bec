"""Places, sections, and the swaps between them that make up the actions."""

from enum import StrEnum
from functools import cache
from itertools import combinations, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dbpartition.core.errors import InputError
from dbpartition.core.measures import seat_name

MIN_PADDLERS, MAX_PADDLERS = 4, 50
SIZES = range(MIN_PADDLERS, MAX_PADDLERS + 1, 2)
MAX_RESERVES = 12
MAX_PLACES = MAX_PADDLERS + MAX_RESERVES  # A set of places has to fit the bits of one integer.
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


def check_reserves(reserves: int) -> None:
    if not isinstance(reserves, int | np.integer) or not 0 <= reserves <= MAX_RESERVES:
        raise InputError(f"A boat has from 0 to {MAX_RESERVES} reserves, not {reserves!r}.")


def place_name(place: int, paddlers: int) -> str:
    """A seat such as ``3L``, or past the seats, ``reserve 1``."""
    return seat_name(place) if place < paddlers else f"reserve {place - paddlers + 1}"


def section(seat: Any, paddlers: int) -> Any:
    """1 in the front half, -1 in the back half, and 0 in the middle row of an odd number."""
    return np.sign(paddlers // 2 - 1 - 2 * (seat // 2))


def phase_actions(paddlers: int, phase: Phase) -> slice:
    """Where a phase's actions lie among those of the full boat."""
    crossing = (paddlers // 2) ** 2
    start = crossing if phase == Phase.FRONT_BACK else 0
    return slice(start, crossing if phase == Phase.LEFT_RIGHT else len(swap_table(paddlers)))


def section_cells(paddlers: int) -> NDArray[np.int64]:
    """All that the thesis's puzzle knows of each seat, as three bits: left, in front, and at the back."""
    seats = np.arange(paddlers)
    along = section(seats, paddlers)
    return (seats % 2 == 0) + 2 * (along > 0) + 4 * (along < 0)


def swaps_between(cells: NDArray[np.int64], paddlers: int) -> NDArray[np.int64]:
    """The two places of each swap between different ``cells``, which is a swap that can change something.

    Left-right swaps come first, as (left seat, right seat). Swaps along one side follow, the seat nearer
    the bow first, and the left side's before the right side's. Those with a reserve come last.
    """
    left, right, bench = range(0, paddlers, 2), range(1, paddlers, 2), range(paddlers, len(cells))
    pairs = [
        *product(left, right),
        *combinations(left, 2),
        *combinations(right, 2),
        *product(range(paddlers), bench),
        *combinations(bench, 2),
    ]
    table = np.array(pairs, dtype=np.int64)
    table = table[cells[table[:, 0]] != cells[table[:, 1]]]
    table.flags.writeable = False
    return table


def actions_among(table: NDArray[np.int64], places: int) -> NDArray[np.int64]:
    """The action of ``table`` that swaps two places, (places, places), or -1 where there is none."""
    first, second = table.T
    actions = np.full((places, places), -1, dtype=np.int64)
    actions[first, second] = actions[second, first] = np.arange(len(table))
    actions.flags.writeable = False
    return actions


@cache
def swap_table(paddlers: int, phase: Phase = Phase.FULL) -> NDArray[np.int64]:
    """The two seats of each action of the thesis's puzzle, (actions, 2), ordered as by :func:`swaps_between`."""
    check_size(paddlers)
    if phase != Phase.FULL:
        return swap_table(paddlers)[phase_actions(paddlers, phase)]
    return swaps_between(section_cells(paddlers), paddlers)


@cache
def action_table(paddlers: int, phase: Phase = Phase.FULL) -> NDArray[np.int64]:
    """The action of the thesis's puzzle that swaps two seats, (seats, seats), or -1 where there is none."""
    return actions_among(swap_table(paddlers, phase), paddlers)


def as_swaps(actions: NDArray[np.integer], table: NDArray[np.int64]) -> Swaps:
    return [(first, second) for first, second in table[actions].tolist()]
