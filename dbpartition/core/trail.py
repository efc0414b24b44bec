"""Where each boat of a batch has been. A seating's identity is who sits in which quadrant."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from dbpartition.core.boats import NO_SEAT, Sides
from dbpartition.core.compiled import popcount, strands
from dbpartition.core.swaps import MAX_SWAPS, swap_table

MEMORY = ("open", "same_split", "split_one_away", "split_two_away", "one_away", "two_away")
"""What is recalled about the seating that a swap leads to.

``open`` is 1 if the swap is unmasked and the seating is new. ``same_split`` counts the earlier seatings
with its left-right split, and ``one_away`` and ``two_away`` those of them that lie so many swaps off.
``split_one_away`` and ``split_two_away`` count the earlier splits that lie so many swaps off.
"""

Ints = NDArray[np.int64]


class Trail:
    """Past seatings, each as two bit masks over today's seats: who sat left, and who sat in front."""

    def __init__(self, count: int, paddlers: int) -> None:
        self._table = swap_table(paddlers)
        self._here = ((1 << paddlers) - 1) // 3, (1 << paddlers // 2) - 1
        self._past = np.zeros((count, MAX_SWAPS + 1, 2), np.int64)
        self._lengths = np.zeros(count, np.int64)
        self.clear(np.arange(count))

    @staticmethod
    def at_start(sides: Sides) -> NDArray[np.float32]:
        """What :meth:`recall` gives before the first swap."""
        return Trail(1, sides.shape[1]).recall(np.zeros(len(sides), np.int64), sides)

    def clear(self, boats: Ints) -> None:
        self._past[boats, 0], self._lengths[boats] = self._here, 1

    def record(self, boats: Ints, actions: Ints) -> None:
        _record(self._past, self._lengths, boats, self._table[actions], self._here)

    def recall(self, boats: Ints, sides: Sides) -> NDArray[np.float32]:
        """The :data:`MEMORY` of each action, (boats, actions, 6). A dead end has no open action."""
        return _recall(self._past, self._lengths, boats, sides, self._table, self._here)


@njit(inline="always")
def _exchange(bits: int, first: int, second: int) -> int:
    differ = ((bits >> first) ^ (bits >> second)) & 1
    return bits ^ (differ << first) ^ (differ << second)


@njit(cache=True)
def _record(past: Ints, lengths: Ints, boats: Ints, seats: Ints, here: tuple[int, int]) -> None:
    for place, boat in enumerate(boats):
        for step in range(lengths[boat]):
            for axis in range(2):
                past[boat, step, axis] = _exchange(past[boat, step, axis], seats[place, 0], seats[place, 1])
        if lengths[boat] < past.shape[1]:
            past[boat, lengths[boat], 0], past[boat, lengths[boat], 1] = here
            lengths[boat] += 1


@njit(cache=True)
def _recall(
    past: Ints, lengths: Ints, boats: Ints, sides: Sides, table: Ints, here: tuple[int, int]
) -> NDArray[np.float32]:
    memory = np.zeros((len(boats), len(table), len(MEMORY)), np.float32)
    for place, boat in enumerate(boats):
        for action in range(len(table)):
            first, second = table[action, 0], table[action, 1]
            one, other = sides[place, first], sides[place, second]
            if max(one, other) == NO_SEAT or strands(one, other, first, second):
                continue
            left, front = _exchange(here[0], first, second), _exchange(here[1], first, second)
            counts = memory[place, action]
            counts[0] = 1
            for step in range(lengths[boat]):
                across = popcount(left ^ past[boat, step, 0]) // 2
                if across == 0:
                    along = popcount(front ^ past[boat, step, 1]) // 2
                    counts[1] += 1
                    if along == 0:
                        counts[0] = 0
                    elif along <= 2:
                        counts[3 + along] += 1
                elif across <= 2 and (step == 0 or past[boat, step, 0] != past[boat, step - 1, 0]):
                    counts[1 + across] += 1
    return memory
