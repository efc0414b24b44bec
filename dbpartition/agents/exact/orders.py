"""The best seating of any small puzzle, by branch and bound over every order of the people.

Place after place takes one of the people still to be seated, by a swap unless they are there already. That
reaches each order once, and by its fewest swaps. A branch is cut by the least and the most that those people
could add to each gauge, which is worked out beforehand for every set of them.
"""

import numpy as np

from dbpartition.core.boats import Flags, Floats, Ints
from dbpartition.core.compiled import compiled, gauge_error, is_barred, popcount
from dbpartition.core.layout import Board, Layout
from dbpartition.core.measures import NOISE


def best_order(layout: Layout, board: Board, boat: int, nearest: bool) -> tuple[Ints, float, int]:
    """Who takes each place in the best seating, its error, and how many part-seatings were scored.

    The error is infinite if no seating is legal. Without ``nearest``, any seating of the least error will do.
    """
    quantities = board.quantities[boat, layout.reads]
    # The places that sway the gauges most go first, since the bounds then close sooner.
    sway = np.abs(layout.levers - layout.levers.mean(axis=1, keepdims=True)).T @ quantities.std(axis=1)
    turn = np.argsort(-sway, kind="stable")
    loads = np.einsum("gp,gq->pqg", quantities[:, turn], layout.levers[:, turn], order="C")
    allowed = is_barred.py_func(board.bars[boat, turn][:, None], turn) == 0
    unloaded = board.offsets[boat] - np.einsum("ppg->g", loads)
    found, error, examined = _search(
        loads, allowed, unloaded, board.tolerances[boat], layout.hard, layout.rounded, nearest
    )
    order = np.empty_like(found)
    order[turn] = turn[found]
    return order, error, examined


@compiled
def _reach(loads: Floats, allowed: Flags) -> tuple[Floats, Floats]:
    """The least and the most that each set of people adds to each gauge, when they take the last places."""
    places, _, gauges = loads.shape
    least, most = np.zeros((1 << places, gauges)), np.zeros((1 << places, gauges))
    for people in range(1, 1 << places):
        place = places - popcount(people)
        for gauge in range(gauges):
            low, high = np.inf, -np.inf
            for person in range(places):
                if people >> person & 1 and allowed[person, place]:
                    low = min(low, loads[person, place, gauge] + least[people ^ 1 << person, gauge])
                    high = max(high, loads[person, place, gauge] + most[people ^ 1 << person, gauge])
            least[people, gauge], most[people, gauge] = low, high
    return least, most


@compiled
def _search(
    loads: Floats,
    allowed: Flags,
    unloaded: Floats,
    tolerances: Floats,
    hard: Flags,
    rounded: bool,
    nearest: bool,
) -> tuple[Ints, float, int]:
    """``loads`` is (people, places, gauges), and ``unloaded`` has the offsets of an empty boat."""
    places, _, gauges = loads.shape
    least, most = _reach(loads, allowed)
    order, best = np.arange(places), np.arange(places)
    best_error, best_swaps, examined = np.inf, places, 0
    offsets = np.zeros((places + 1, gauges))
    for gauge in range(gauges):
        offsets[0, gauge] = unloaded[gauge]
    taken_from = np.zeros(places, np.int64)
    waiting = (1 << places) - 1
    place = source = swaps = 0
    while place or source < places:
        if source == places:  # Every choice for this place has been tried, so undo the one before.
            place -= 1
            source = taken_from[place]
            waiting |= 1 << order[place]
            swaps -= source != place
            order[place], order[source] = order[source], order[place]
        elif allowed[order[source], place]:
            person = order[source]
            rest, cost = waiting ^ 1 << person, swaps + (source != place)
            examined += 1
            bound = 0.0
            for gauge in range(gauges):
                offset = offsets[place + 1, gauge] = offsets[place, gauge] + loads[person, place, gauge]
                gap = max(0.0, offset + least[rest, gauge], -offset - most[rest, gauge])
                error = gauge_error(gap, tolerances[gauge], rounded)
                bound += np.inf if hard[gauge] and error > 0 else error
            if bound < best_error - NOISE or (bound < best_error + NOISE and nearest and cost < best_swaps):
                if rest:
                    order[place], order[source] = person, order[place]
                    taken_from[place], waiting, swaps = source, rest, cost
                    place += 1
                    source = place
                    continue
                best_error, best_swaps = bound, cost
                for filled in range(places):
                    best[filled] = order[filled]
        source += 1
    return best, best_error, examined
