"""The best seating that each boat of a batch has held so far, and how long ago."""

import numpy as np

from dbpartition.core.boats import Floats, Ints
from dbpartition.core.compiled import compiled
from dbpartition.core.measures import NOISE
from dbpartition.core.rules import FAULT_COST

_NONE = FAULT_COST, -1


class Records:
    """``table`` has a row a boat: the least error of its legal seatings, and the swaps since that was reached.

    Until a boat has had a legal seating, the error is ``FAULT_COST`` and the swaps count from the start.
    """

    def __init__(self, count: int) -> None:
        self.table = np.tile(_NONE, (count, 1))

    def clear(self, boats: Ints) -> None:
        self.table[boats] = _NONE

    def note(self, boats: Ints, standings: Floats) -> None:
        """Hear of these boats' first seatings, or of those after one more swap."""
        _note(self.table, boats, standings)


@compiled(_nrt=False)
def _note(table: Floats, boats: Ints, standings: Floats) -> None:
    for row in range(len(boats)):
        boat = boats[row]
        table[boat, 1] += 1
        if standings[row] < table[boat, 0] - NOISE:
            table[boat, 0], table[boat, 1] = standings[row], 0
