"""The search for the best seating.

It goes through the legal left-right splits, best first, and matches the two sides' arrangements by their
leans. A *lean* is the weight in front plus half of that in the middle row, so the trim moves by twice as
much. Sets of paddlers are bit masks over their starting seats.

Every evaluation needs it, so it keeps to plain loops: Numba takes many times as long to compile array expressions.
"""

from functools import cache

import numpy as np

from dbpartition.agents.exact.routes import CELLS, cells_of, fewest_swaps
from dbpartition.core.boats import EITHER, LEFT, Floats, Ints, Sides
from dbpartition.core.compiled import (
    BACK_LEFT,
    BACK_RIGHT,
    FRONT_LEFT,
    FRONT_RIGHT,
    MIDDLE_LEFT,
    MIDDLE_RIGHT,
    axis_error,
    compiled,
    helper,
    inlined,
    lean,
    popcount,
    section,
)
from dbpartition.core.measures import NOISE

_ZERO = np.int64(0)
"""Numba takes a plain 0 for a type of its own, and would compile whatever is passed it a second time."""

_SPLITS_BEFORE_FLOOR = 32
"""When a search drags on, it pays to find the least front-back error that any split could have."""


def best_seating(
    weights: Floats, sides: Sides, offsets: Floats, tolerances: Floats, crossing: bool, nearest: bool
) -> tuple[Ints, float, int]:
    """Each paddler's cell in the best seating, its error, and how many splits and seatings were scored.

    Without ``nearest``, any seating of the least error will do, however many swaps away.
    """
    splits, errors, lean_goal = _splits(weights, sides, offsets, tolerances[0], crossing)
    known = weights, _homes(len(weights)), splits, errors, lean_goal, tolerances[1], nearest
    best, error, examined = _search(*known, 0.0, _SPLITS_BEFORE_FLOOR)
    if error < 0:
        best, error, again = _search(
            *known, _least_trim_error(weights, lean_goal, tolerances[1]), len(splits)
        )
        examined += again
    return (best[:, None] >> np.arange(len(weights)) & 1).argmax(axis=0), error, len(splits) + examined


@cache
def _homes(paddlers: int) -> Ints:
    """Who starts in each cell."""
    homes = np.zeros(CELLS if paddlers % 4 else MIDDLE_LEFT, np.int64)
    np.bitwise_or.at(homes, cells_of(paddlers), 1 << np.arange(paddlers))
    return homes


@compiled
def _search(
    weights: Floats,
    homes: Ints,
    splits: Ints,
    errors: Floats,
    lean_goal: float,
    tolerance: float,
    nearest: bool,
    floor: float,
    patience: int,
) -> tuple[Ints, float, int]:
    """No seating's front-back error is under ``floor``. It gives up, with an error of -1, after ``patience`` splits."""
    paddlers = len(weights)
    everyone = (1 << paddlers) - 1
    cells = len(homes)
    left_now, front_now = everyone // 3, homes[FRONT_LEFT] | homes[FRONT_RIGHT]
    least_heel = np.inf
    for split in range(len(splits)):
        least_heel = min(least_heel, errors[split])

    best, goals = np.empty(cells, np.int64), np.empty(CELLS, np.int64)
    moves = np.empty((cells, cells), np.int64)
    best_error, best_swaps = np.inf, paddlers
    examined = opened = 0
    # The splits nearest the target nearly always hold the answer, and spare sorting the others.
    batch, urgency = np.empty(len(splits), np.int64), np.empty(len(splits))
    for attempt in range(2):
        size = _ZERO
        for split in range(len(splits)):
            is_closest = errors[split] <= least_heel + NOISE
            if is_closest == (attempt == 0) and errors[split] + floor <= best_error + NOISE:
                batch[size] = split
                urgency[size] = errors[split] + popcount(splits[split] & ~left_now) * NOISE
                size += 1
        turns = _sorting_order(urgency, size)
        for turn in range(size):
            split = batch[turns[turn]]
            # A swap takes at most one paddler to the left, so a far split has to beat the best, not tie it.
            ceiling = best_error + (NOISE if popcount(splits[split] & ~left_now) < best_swaps else -NOISE)
            if errors[split] + floor > ceiling:
                continue
            opened += 1
            if opened > patience:
                return best, -1.0, examined
            left, right = splits[split], everyone ^ splits[split]
            left_fronts, left_middles, left_leans = _arrangements(weights, left)
            right_fronts, right_middles, right_leans = _arrangements(weights, right)
            order = _sorting_order(right_leans, len(right_leans))
            reach = (ceiling - errors[split] + tolerance) / 2
            for one in range(len(left_leans)):
                wanted = lean_goal - left_leans[one]
                for place in range(_first_from(right_leans, order, wanted - reach), len(order)):
                    other = order[place]
                    error = errors[split] + axis_error(2 * (right_leans[other] - wanted), tolerance)
                    examined += 1
                    if error > min(ceiling, best_error + NOISE):
                        if right_leans[other] > wanted:
                            break
                        continue
                    tied = error > best_error - NOISE
                    moved = (left ^ left_now) | ((left_fronts[one] | right_fronts[other]) ^ front_now)
                    if tied and popcount(moved) > 2 * best_swaps - 2:
                        continue
                    goals[FRONT_LEFT], goals[FRONT_RIGHT] = left_fronts[one], right_fronts[other]
                    goals[MIDDLE_LEFT], goals[MIDDLE_RIGHT] = left_middles[one], right_middles[other]
                    goals[BACK_LEFT] = left ^ goals[FRONT_LEFT] ^ goals[MIDDLE_LEFT]
                    goals[BACK_RIGHT] = right ^ goals[FRONT_RIGHT] ^ goals[MIDDLE_RIGHT]
                    swaps = _swaps_between(homes, goals, moves) if nearest else 0
                    if not tied or swaps < best_swaps:
                        best_error, best_swaps = error, swaps
                        for home in range(cells):
                            best[home] = goals[home]
    return best, best_error, examined


@helper
def _sorting_order(values: Floats, count: int) -> Ints:
    """A merge sort of the first ``count`` values' places. It compiles in a tenth of the time of ``np.argsort``."""
    order, merged = np.empty(count, np.int64), np.empty(count, np.int64)
    for place in range(count):
        order[place] = place
    width = 1
    while width < count:
        for start in range(0, count, 2 * width):
            middle, stop = min(start + width, count), min(start + 2 * width, count)
            one, other = start, middle
            for place in range(start, stop):
                takes_one = other == stop or (one < middle and values[order[one]] <= values[order[other]])
                merged[place] = order[one if takes_one else other]
                one += takes_one
                other += 1 - takes_one
        order, merged, width = merged, order, 2 * width
    return order


@lean
def _first_from(values: Floats, order: Ints, least: float) -> int:
    """The first place in ``order``, which sorts the ``values``, whose value is no less than ``least``."""
    low, high = 0, len(order)
    while low < high:
        middle = (low + high) // 2
        if values[order[middle]] < least:
            low = middle + 1
        else:
            high = middle
    return low


@inlined
def _swaps_between(homes: Ints, goals: Ints, moves: Ints) -> int:
    for source in range(len(moves)):
        for goal in range(len(moves)):
            moves[source, goal] = popcount(homes[source] & goals[goal])
    return fewest_swaps(moves)


@compiled
def _splits(
    weights: Floats, sides: Sides, offsets: Floats, tolerance: float, crossing: bool
) -> tuple[Ints, Floats, float]:
    """Who could sit left with nobody on a wrong side, each choice's left-right error, and the lean to aim for."""
    lean_goal = -offsets[1] / 2
    fixed = free = _ZERO
    fixed_weight = left_weight = 0.0
    for seat in range(len(weights)):
        lean_goal += weights[seat] * (1 + section(seat, len(weights))) / 2
        left_weight += weights[seat] * (1 - seat % 2)
        side = sides[seat] if crossing else seat % 2
        if side == LEFT:
            fixed |= 1 << seat
            fixed_weight += weights[seat]
        elif side == EITHER:
            free |= 1 << seat
    left_goal = left_weight - offsets[0] / 2
    splits, errors = _subsets(weights, free, len(weights) // 2 - popcount(fixed))
    for split in range(len(splits)):
        splits[split] |= fixed
        errors[split] = axis_error(2 * (errors[split] + fixed_weight - left_goal), tolerance)
    return splits, errors, lean_goal


@helper
def _arrangements(weights: Floats, side: int) -> tuple[Ints, Ints, Floats]:
    """Every way to seat one side's paddlers: who is in front, who is in the middle row, and the lean."""
    rows = len(weights) // 2
    halves, sums = _subsets(weights, side, rows // 2)
    if rows % 2 == 0:
        middles = np.empty(len(halves), np.int64)
        for half in range(len(halves)):
            middles[half] = 0
        return halves, middles, sums
    count = len(halves) * (rows - rows // 2)
    fronts, middles, leans = np.empty(count, np.int64), np.empty(count, np.int64), np.empty(count)
    place = 0
    for half in range(len(halves)):
        for seat in range(len(weights)):
            if (side ^ halves[half]) >> seat & 1:
                fronts[place], middles[place] = halves[half], 1 << seat
                leans[place] = sums[half] + weights[seat] / 2
                place += 1
    return fronts, middles, leans


@compiled
def _least_trim_error(weights: Floats, lean_goal: float, tolerance: float) -> float:
    """The least front-back error of any seating, whatever its sides."""
    everyone = (1 << len(weights)) - 1
    middles, middle_weights = _subsets(weights, everyone, len(weights) % 4)
    least = np.inf
    for choice in range(len(middles)):
        leans = _subsets(weights, everyone ^ middles[choice], len(weights) // 4 * 2)[1]
        nearest = np.inf
        for front in range(len(leans)):
            nearest = min(nearest, abs(leans[front] + middle_weights[choice] / 2 - lean_goal))
        least = min(least, axis_error(2 * nearest, tolerance))
        if least == 0:
            break
    return least


@helper
def _subsets(weights: Floats, pool: int, size: int) -> tuple[Ints, Floats]:
    """Every ``size`` paddlers out of ``pool``, with their total weight."""
    members, found = np.empty(popcount(pool), np.int64), 0
    for seat in range(len(weights)):
        if pool >> seat & 1:
            members[found] = seat
            found += 1
    count = 1
    for taken in range(size):
        count = count * (len(members) - taken) // (taken + 1)
    masks, sums = np.empty(count, np.int64), np.empty(count)
    # Keep the running mask and sum of each prefix, since most steps change the last pick alone.
    picks, prefix_masks, prefix_sums = (
        np.empty(size, np.int64),
        np.empty(size + 1, np.int64),
        np.empty(size + 1),
    )
    for place in range(size):
        picks[place] = place
    prefix_masks[0] = prefix_sums[0] = changed = 0
    for subset in range(count):
        for place in range(changed, size):
            prefix_masks[place + 1] = prefix_masks[place] | 1 << members[picks[place]]
            prefix_sums[place + 1] = prefix_sums[place] + weights[members[picks[place]]]
        masks[subset], sums[subset] = prefix_masks[size], prefix_sums[size]
        changed = size - 1
        while changed >= 0 and picks[changed] == len(members) - size + changed:
            changed -= 1
        if changed >= 0:
            picks[changed] += 1
            for place in range(changed + 1, size):
                picks[place] = picks[place - 1] + 1
    return masks, sums
