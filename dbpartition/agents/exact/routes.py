"""The fewest swaps that take each paddler to a given cell."""

import numpy as np

from dbpartition.core.boats import Ints, Sides
from dbpartition.core.compiled import MIDDLE_LEFT, cell, compiled, strands

CELLS = 6
_QUADRANTS = 4


@compiled
def fewest_swaps(moves: Ints) -> int:
    """Swaps to carry out ``moves[from, to]`` between cells: the people moved, less the most cycles they form.

    Among four quadrants, taking the shortest cycles first gives the most. Uses ``moves`` up.
    """
    swaps = 0
    # A middle cell has one seat, so the move into it and the move out of it lie on one cycle however the
    # moves are split. They count as one move that passes it by, and one swap.
    for middle in range(MIDDLE_LEFT, len(moves)):
        if moves[middle, middle] == 0 and moves[middle].any():
            source, goal = moves[:, middle].argmax(), moves[middle].argmax()
            moves[source, middle] = 0
            moves[middle, goal] = 0
            moves[source, goal] += 1
            swaps += 1
    for a in range(_QUADRANTS):
        moves[a, a] = 0
        for b in range(a):
            cycles = min(moves[a, b], moves[b, a])
            moves[a, b] -= cycles
            moves[b, a] -= cycles
            swaps += cycles
    for a in range(2):
        for b in range(a + 1, _QUADRANTS):
            for c in range(a + 1, _QUADRANTS):
                cycles = min(moves[a, b], moves[b, c], moves[c, a])
                moves[a, b] -= cycles
                moves[b, c] -= cycles
                moves[c, a] -= cycles
                swaps += 2 * cycles
    return swaps + 3 * moves[:_QUADRANTS, :_QUADRANTS].sum() // 4


@compiled
def route(start_sides: Sides, cells: Ints) -> Ints:
    """A shortest list of unmasked swaps that takes the paddler in each seat to ``cells[seat]``, (swaps, 2)."""
    paddlers = len(cells)
    sides, goals = start_sides.copy(), cells.copy()
    swaps = np.empty((_distance(goals), 2), np.int64)
    for step in range(len(swaps)):
        for pair in range(paddlers * paddlers):
            first, second = divmod(pair, paddlers)
            if first >= second or strands(sides[first], sides[second], first, second):
                continue
            if goals[first] == cell(first, paddlers) or goals[second] == cell(second, paddlers):
                continue
            goals[first], goals[second] = goals[second], goals[first]
            if _distance(goals) == len(swaps) - step - 1:
                sides[first], sides[second] = sides[second], sides[first]
                swaps[step, 0], swaps[step, 1] = first, second
                break
            goals[first], goals[second] = goals[second], goals[first]
    return swaps


@compiled
def _distance(goals: Ints) -> int:
    moves = np.zeros((CELLS, CELLS), np.int64)
    for seat in range(len(goals)):
        moves[cell(seat, len(goals)), goals[seat]] += 1
    return fewest_swaps(moves)
