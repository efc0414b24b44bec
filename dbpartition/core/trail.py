"""Where each boat of a batch has been. A seating's identity is who sits on which side and in which section."""

import numpy as np

from dbpartition.core.boats import NO_SEAT, Ints, Sides, Singles
from dbpartition.core.compiled import compiled, inlined, popcount, strands
from dbpartition.core.swaps import MAX_SWAPS, action_table, section, swap_table

MEMORY = ("open", "same_split", "split_one_away", "split_two_away", "one_away", "two_away")
"""What is recalled about the seating that a swap leads to.

``open`` is 1 if the swap is unmasked and the seating is new. ``same_split`` counts the earlier seatings
with its left-right split, and ``one_away`` and ``two_away`` those of them that lie so many swaps off.
``split_one_away`` and ``split_two_away`` count the earlier splits that lie so many swaps off.
"""
OPEN, SAME_SPLIT, SPLIT_ONE_AWAY, SPLIT_TWO_AWAY, ONE_AWAY, TWO_AWAY = range(len(MEMORY))

_LEFT, _FRONT, _BACK = range(3)


class Trail:
    """Past seatings, each as three bit masks over today's seats: who sat left, in front, and at the back."""

    def __init__(self, count: int, paddlers: int) -> None:
        seats = np.arange(paddlers)
        groups = seats % 2 == 0, section(seats, paddlers) > 0, section(seats, paddlers) < 0
        self._table = swap_table(paddlers)
        self._actions = action_table(paddlers)
        self._here = np.array([(1 << seats[group]).sum() for group in groups])
        # For each action, the masks of the seating that it leads to, also over today's seats.
        self._there = np.stack([_exchange.py_func(mask, *self._table.T) for mask in self._here], axis=1)
        self._past = np.zeros((count, MAX_SWAPS + 1, len(groups)), np.int64)
        self._lengths = np.zeros(count, np.int64)
        self.clear(np.arange(count))

    @staticmethod
    def at_start(sides: Sides) -> Singles:
        """What :meth:`recall` gives before the first swap."""
        return Trail(1, sides.shape[1]).recall(np.zeros(len(sides), np.int64), sides)

    def clear(self, boats: Ints) -> None:
        self._past[boats, 0] = self._here
        self._lengths[boats] = 1

    def record(self, boats: Ints, actions: Ints) -> None:
        _record(self._past, self._lengths, boats, self._table[actions], self._here)

    def recall(self, boats: Ints, sides: Sides) -> Singles:
        """The :data:`MEMORY` of each action, (boats, actions, 6). A dead end has no open action."""
        memory = np.empty((len(boats), len(self._table), len(MEMORY)), np.float32)
        self.recall_into(memory, np.arange(len(boats)), boats, sides)
        return memory

    def recall_into(self, memory: Singles, places: Ints, boats: Ints, sides: Sides) -> None:
        """Write what ``boats`` recall at these ``places`` of ``memory``, where ``sides`` has theirs too.

        If ``memory`` has one column, that is ``open``, which is much quicker to find alone.
        """
        _open(memory, places, self._past, self._lengths, boats, sides, self._table, self._here, self._actions)
        if memory.shape[2] > 1:
            _count(
                memory, places, self._past, self._lengths, boats, sides, self._table, self._here, self._there
            )


@inlined
def _exchange(bits: int, first: int, second: int) -> int:
    differ = ((bits >> first) ^ (bits >> second)) & 1
    return bits ^ (differ << first) ^ (differ << second)


@compiled
def _record(past: Ints, lengths: Ints, boats: Ints, seats: Ints, here: Ints) -> None:
    for place, boat in enumerate(boats):
        first, second = seats[place, 0], seats[place, 1]
        for step in range(lengths[boat]):
            for group in range(3):
                past[boat, step, group] = _exchange(past[boat, step, group], first, second)
        if lengths[boat] < past.shape[1]:
            for group in range(3):
                past[boat, lengths[boat], group] = here[group]
            lengths[boat] += 1


@compiled
def _open(
    memory: Singles,
    places: Ints,
    past: Ints,
    lengths: Ints,
    boats: Ints,
    sides: Sides,
    table: Ints,
    here: Ints,
    actions: Ints,
) -> None:
    for number, boat in enumerate(boats):
        place = places[number]
        for action in range(len(table)):
            memory[place, action, OPEN] = _playable(sides, place, table[action, 0], table[action, 1])
        for step in range(lengths[boat]):
            moved = 0
            for group in range(3):
                moved |= past[boat, step, group] ^ here[group]
            # Where just two people sat elsewhere, swapping them leads back.
            if popcount(moved) == 2:
                rest = moved & (moved - 1)
                memory[place, actions[popcount((moved ^ rest) - 1), popcount(rest - 1)], OPEN] = 0


@compiled
def _count(
    memory: Singles,
    places: Ints,
    past: Ints,
    lengths: Ints,
    boats: Ints,
    sides: Sides,
    table: Ints,
    here: Ints,
    there: Ints,
) -> None:
    playable = np.empty(len(table), np.int64)
    for number, boat in enumerate(boats):
        place = places[number]
        found = 0
        for action in range(len(table)):
            for column in range(SAME_SPLIT, TWO_AWAY + 1):
                memory[place, action, column] = 0
            playable[found] = action
            found += _playable(sides, place, table[action, 0], table[action, 1])
        for step in range(lengths[boat]):
            left = past[boat, step, _LEFT]
            new_split = step == 0 or left != past[boat, step - 1, _LEFT]
            # A swap comes at most one nearer to a split, so most of a long trail is out of reach.
            if popcount(left ^ here[_LEFT]) // 2 > (3 if new_split else 1):
                continue
            for index in range(found):
                action = playable[index]
                across = popcount(left ^ there[action, _LEFT]) // 2
                if across == 0:
                    moved = past[boat, step, _FRONT] ^ there[action, _FRONT]
                    moved |= past[boat, step, _BACK] ^ there[action, _BACK]
                    along = (popcount(moved) + 1) // 2
                    memory[place, action, SAME_SPLIT] += 1
                    if 1 <= along <= 2:
                        memory[place, action, ONE_AWAY + along - 1] += 1
                elif across <= 2 and new_split:
                    memory[place, action, SPLIT_ONE_AWAY + across - 1] += 1


@inlined
def _playable(sides: Sides, boat: int, first: int, second: int) -> bool:
    one, other = sides[boat, first], sides[boat, second]
    return (one != NO_SEAT) & (other != NO_SEAT) & ~strands(one, other, first, second)
