"""The fewest swaps that take each paddler to a given cell."""

from functools import cache

import numpy as np

from dbpartition.core.boats import Ints
from dbpartition.core.compiled import MIDDLE_LEFT, cell, compiled, lean, strands
from dbpartition.core.swaps import Swaps

CELLS = 6


@lean
def fewest_swaps(moves: Ints) -> int:
    """Swaps to carry out ``moves[from, to]`` between cells: the people moved, less the most cycles they form.

    Among four quadrants, taking the shortest cycles first gives the most. Uses ``moves`` up.
    """
    swaps = 0
    quadrants = min(
        len(moves), MIDDLE_LEFT
    )  # With a constant, the compiler would spend long unrolling the loops.
    # A middle cell has one seat, so the move into it and the move out of it lie on one cycle however the
    # moves are split. They count as one move that passes it by, and one swap.
    for middle in range(MIDDLE_LEFT, len(moves)):
        source = goal = middle
        for other in range(len(moves)):
            source = other if moves[other, middle] else source
            goal = other if moves[middle, other] else goal
        if goal != middle:
            moves[source, middle] = 0
            moves[middle, goal] = 0
            moves[source, goal] += 1
            swaps += 1
    for a in range(quadrants):
        moves[a, a] = 0
        for b in range(a):
            cycles = min(moves[a, b], moves[b, a])
            moves[a, b] -= cycles
            moves[b, a] -= cycles
            swaps += cycles
    for a in range(2):
        for b in range(a + 1, quadrants):
            for c in range(a + 1, quadrants):
                cycles = min(moves[a, b], moves[b, c], moves[c, a])
                moves[a, b] -= cycles
                moves[b, c] -= cycles
                moves[c, a] -= cycles
                swaps += 2 * cycles
    in_cycles_of_four = 0
    for a in range(quadrants):
        for b in range(quadrants):
            in_cycles_of_four += moves[a, b]
    return swaps + 3 * in_cycles_of_four // 4


@cache
def cells_of(paddlers: int) -> Ints:
    return np.array([cell(seat, paddlers) for seat in range(paddlers)])


def route(bars: Ints, goals: Ints) -> Swaps:
    """A shortest list of unmasked swaps that takes the paddler in each seat to the cell ``goals[seat]``."""
    swaps = np.empty((len(goals), 2), np.int64)
    count = _route(bars.copy(), goals.copy(), cells_of(len(goals)), np.empty((CELLS, CELLS), np.int64), swaps)
    return [(first, second) for first, second in swaps[:count].tolist()]


@compiled(_nrt=False)
def _route(bars: Ints, goals: Ints, cells: Ints, moves: Ints, swaps: Ints) -> int:
    """Fill ``swaps`` with ones that each leave one fewer to make, and return how many that takes."""
    paddlers = len(goals)
    count = _distance(goals, cells, moves)
    for step in range(count):
        for pair in range(paddlers * paddlers):
            first, second = pair // paddlers, pair % paddlers
            if first >= second or strands(bars[first], bars[second], first, second):
                continue
            if goals[first] == cells[first] or goals[second] == cells[second]:
                continue
            goals[first], goals[second] = goals[second], goals[first]
            if _distance(goals, cells, moves) == count - step - 1:
                bars[first], bars[second] = bars[second], bars[first]
                swaps[step, 0], swaps[step, 1] = first, second
                break
            goals[first], goals[second] = goals[second], goals[first]
    return count


@lean
def _distance(goals: Ints, cells: Ints, moves: Ints) -> int:
    for source in range(len(moves)):
        for goal in range(len(moves)):
            moves[source, goal] = 0
    for seat in range(len(goals)):
        moves[cells[seat], goals[seat]] += 1
    return fewest_swaps(moves)
