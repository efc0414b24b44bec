"""The seatings one swap away, for the searches."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dbpartition.agents.rollout import phase_span
from dbpartition.core.boats import Boats, Floats, Ints
from dbpartition.core.compiled import axis_error, compiled, is_barred, strands
from dbpartition.core.keys import CODES, key_after
from dbpartition.core.layout import Board, Layout
from dbpartition.core.moves import Moves, look
from dbpartition.core.rules import Rules


class Children(NamedTuple):
    """The first three are (boats, actions). A masked action has an infinite standing. ``barred`` counts people.

    ``board`` is the parents'.
    """

    standings: Floats
    keys: Ints
    barred: NDArray[np.int8]
    board: Board


def children(boats: Boats, people: Ints, keys: Ints, rules: Rules) -> Children:
    layout, span = rules.layout(boats), phase_span(boats, rules)
    shape = len(boats), len(layout.swaps)
    after = Children(
        np.full(shape, np.inf), np.zeros(shape, np.int64), np.zeros(shape, np.int8), rules.board(boats)
    )
    _fill(after, layout, span.start, span.stop, people, keys, CODES, Moves.room_for(layout))
    return after


def swaps_needed(boats: Boats, after: Children, rules: Rules) -> NDArray[np.int8]:
    """A floor on the swaps that each unsolved child still needs, (boats, actions)."""
    if rules.beyond_thesis(boats):
        return np.maximum((after.barred + 1) // 2, 1)
    return _needed_by_two_sums(rules.layout(boats), after.board)


@compiled(_nrt=False)
def _fill(
    after: Children,
    layout: Layout,
    start: int,
    stop: int,
    people: Ints,
    keys: Ints,
    codes: Ints,
    moves: Moves,
) -> None:
    swaps, cells = layout.swaps, layout.cells
    for boat in range(len(keys)):
        for move in range(look(layout, after.board, boat, start, stop, moves)):
            action = moves.actions[move]
            first, second = np.uint8(swaps[action, 0]), np.uint8(swaps[action, 1])
            after.standings[boat, action] = moves.standings[move]
            after.barred[boat, action] = moves.barred[move]
            after.keys[boat, action] = key_after(
                keys[boat], codes, people[boat, first], people[boat, second], cells[first], cells[second]
            )


@compiled
def _needed_by_two_sums(layout: Layout, board: Board) -> NDArray[np.int8]:
    """The thesis's puzzle gives a higher floor, from its wrong sides and from which axes are off."""
    quantities, bars, offsets, tolerances = board
    count, paddlers = bars.shape
    needed = np.zeros((count, len(layout.swaps)), np.int8)
    for boat in range(count):
        wrong_left = wrong_right = 0
        for seat in range(0, paddlers, 2):
            wrong_left += is_barred(bars[boat, seat], seat)
            wrong_right += is_barred(bars[boat, seat + 1], seat + 1)
        for action in range(len(layout.swaps)):
            first, second = np.uint8(layout.swaps[action, 0]), np.uint8(layout.swaps[action, 1])
            if strands(bars[boat, first], bars[boat, second], first, second):
                continue
            # A swap across the boat names its left seat first.
            crosses = first % 2 != second % 2
            left = wrong_left - crosses * is_barred(bars[boat, first], first)
            right = wrong_right - crosses * is_barred(bars[boat, second], second)
            difference = quantities[boat, 0, second] - quantities[boat, 0, first]
            across = abs(offsets[boat, 0] + difference * layout.shifts[0, action])
            along = abs(offsets[boat, 1] + difference * layout.shifts[1, action])
            heel, pitch = axis_error(across, tolerances[boat, 0]), axis_error(along, tolerances[boat, 1])
            # One swap moves one axis, or both by the same amount, or with the middle row the trim by half
            # as much. Only one across the boat mends a side.
            alike = axis_error(across - along, tolerances[boat, 0] + tolerances[boat, 1]) == 0
            if paddlers % 4:
                alike |= axis_error(across - 2 * along, tolerances[boat, 0] + 2 * tolerances[boat, 1]) == 0
            one_may_do = alike or pitch == 0 or (heel == 0 and left + right == 0)
            needed[boat, action] = max(left, right, 1 if one_may_do else 2)
    return needed
