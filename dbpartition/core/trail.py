"""Where each boat of a batch has been. A seating's identity is who is in which cell of the layout."""

import numpy as np

from dbpartition.core.boats import Ints, Sides, Singles, side_bars
from dbpartition.core.compiled import compiled, exchanged, lowest_bit, popcount, strands
from dbpartition.core.layout import Layout, Shape, layout_of
from dbpartition.core.swaps import MAX_SWAPS

MEMORY = ("open", "same_split", "split_one_away", "split_two_away", "one_away", "two_away")
"""What is recalled about the seating that a swap leads to.

``open`` is 1 if the swap is unmasked and the seating is new. ``same_split`` counts the earlier seatings
with its left-right split, and ``one_away`` and ``two_away`` those of them that lie so many swaps off.
``split_one_away`` and ``split_two_away`` count the earlier splits that lie so many swaps off.
Those five counts exist in the thesis's puzzle alone.
"""
OPEN, SAME_SPLIT, SPLIT_ONE_AWAY, SPLIT_TWO_AWAY, ONE_AWAY, TWO_AWAY = range(len(MEMORY))

_LEFT, _FRONT, _BACK = range(3)  # The bits of a cell's number in the thesis's puzzle.
_ALL = -1


class Trail:
    """Past seatings, each as a few bit masks over today's places: one for each bit of a cell's number."""

    def __init__(self, count: int, layout: Layout) -> None:
        self._table, self._actions = layout.swaps, layout.actions
        groups = (layout.cells >> np.arange(int(layout.cells.max()).bit_length())[:, None]) & 1
        self._here = groups @ (1 << np.arange(len(layout.cells)))
        # For each action, the masks of the seating that it leads to, also over today's places.
        self._there = np.stack([exchanged.py_func(mask, *self._table.T) for mask in self._here], axis=1)
        self._past = np.zeros((count, len(groups), MAX_SWAPS + 1), np.int64)
        self._lengths = np.zeros(count, np.int64)
        # A swap changes few of the masks, so they are kept, with the bits of the places changed since.
        self._masks = np.empty((count, len(self._table)), np.uint8)
        self._changed = np.zeros(count, np.int64)
        self.clear(np.arange(count))

    @staticmethod
    def at_start(sides: Sides) -> Singles:
        """What :meth:`recall` gives before the first swap of the thesis's puzzle."""
        trail = Trail(1, layout_of(Shape(sides.shape[1])))
        return trail.recall(np.zeros(len(sides), np.int64), side_bars(sides, sides.shape[1]))

    def clear(self, boats: Ints) -> None:
        self._past[boats, :, 0] = self._here
        self._lengths[boats], self._changed[boats] = 1, _ALL

    def record(self, boats: Ints, actions: Ints) -> None:
        _record(
            self._past, self._lengths, self._changed, boats, self._table.take(actions, axis=0), self._here
        )

    def recall(self, boats: Ints, bars: Ints, counts: bool = True) -> Singles:
        """The :data:`MEMORY` of each action, (boats, actions, 6), or without ``counts`` its first column."""
        memory = np.empty((len(boats), len(self._table), len(MEMORY) if counts else 1), np.float32)
        self.recall_into(memory, np.arange(len(boats)), boats, bars)
        return memory

    def recall_into(self, memory: Singles, rows: Ints, boats: Ints, bars: Ints) -> None:
        """Write what ``boats`` recall in these ``rows`` of ``memory``, where ``bars`` has theirs too.

        If ``memory`` has one column, that is ``open``, which is much quicker to find alone.
        """
        known = memory, rows, self._past, self._lengths, boats, bars, self._table, self._here
        _open(*known, self._actions, self._masks, self._changed)
        if memory.shape[2] > 1:
            _count(*known, self._there)


@compiled(_nrt=False)
def _record(past: Ints, lengths: Ints, changed: Ints, boats: Ints, seats: Ints, here: Ints) -> None:
    for row in range(len(boats)):
        boat, first, second = boats[row], seats[row, 0], seats[row, 1]
        length = lengths[boat]
        changed[boat] |= 1 << first | 1 << second
        for group in range(len(here)):
            for step in range(length):
                past[boat, group, step] = exchanged(past[boat, group, step], first, second)
            if length < past.shape[2]:
                past[boat, group, length] = here[group]
        lengths[boat] = min(length + 1, past.shape[2])


@compiled
def _open(
    memory: Singles,
    rows: Ints,
    past: Ints,
    lengths: Ints,
    boats: Ints,
    bars: Ints,
    table: Ints,
    here: Ints,
    actions: Ints,
    masks: np.ndarray,
    changed: Ints,
) -> None:
    moved = np.empty(past.shape[2], np.int64)
    for number in range(len(boats)):
        boat, row = boats[number], rows[number]
        length, stale = lengths[boat], changed[boat]
        changed[boat] = 0
        if length == 1 or stale == _ALL:
            for action in range(len(table)):
                first, second = np.uint8(table[action, 0]), np.uint8(table[action, 1])
                masks[boat, action] = 1 - strands(bars[row, first], bars[row, second], first, second)
        else:
            for _ in range(popcount(stale)):
                place = lowest_bit(stale)
                stale &= stale - 1
                for other in range(len(actions)):
                    swap = actions[place, other]
                    if swap >= 0:
                        masks[boat, swap] = 1 - strands(bars[row, place], bars[row, other], place, other)
        for action in range(len(table)):
            memory[row, action, OPEN] = masks[boat, action]
        for step in range(length):
            moved[step] = past[boat, 0, step] ^ here[0]
        for group in range(1, len(here)):
            now = here[group]
            for step in range(length):
                moved[step] |= past[boat, group, step] ^ now
        for step in range(length):
            # Where just two people were elsewhere, swapping them leads back.
            if popcount(moved[step]) == 2:
                rest = moved[step] & (moved[step] - 1)
                memory[row, actions[lowest_bit(moved[step]), lowest_bit(rest)], OPEN] = 0


@compiled
def _count(
    memory: Singles,
    rows: Ints,
    past: Ints,
    lengths: Ints,
    boats: Ints,
    bars: Ints,
    table: Ints,
    here: Ints,
    there: Ints,
) -> None:
    playable = np.empty(len(table), np.int64)
    for number in range(len(boats)):
        boat, row = boats[number], rows[number]
        found = 0
        for action in range(len(table)):
            for column in range(SAME_SPLIT, TWO_AWAY + 1):
                memory[row, action, column] = 0
            first, second = np.uint8(table[action, 0]), np.uint8(table[action, 1])
            playable[found] = action
            found += 1 - strands(bars[row, first], bars[row, second], first, second)
        for step in range(lengths[boat]):
            left = past[boat, _LEFT, step]
            new_split = step == 0 or left != past[boat, _LEFT, step - 1]
            # A swap comes at most one nearer to a split, so most of a long trail is out of reach.
            if popcount(left ^ here[_LEFT]) // 2 > (3 if new_split else 1):
                continue
            for index in range(found):
                action = playable[index]
                across = popcount(left ^ there[action, _LEFT]) // 2
                if across == 0:
                    moved = past[boat, _FRONT, step] ^ there[action, _FRONT]
                    moved |= past[boat, _BACK, step] ^ there[action, _BACK]
                    along = (popcount(moved) + 1) // 2
                    memory[row, action, SAME_SPLIT] += 1
                    if 1 <= along <= 2:
                        memory[row, action, ONE_AWAY + along - 1] += 1
                elif across <= 2 and new_split:
                    memory[row, action, SPLIT_ONE_AWAY + across - 1] += 1
