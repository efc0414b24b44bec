"""The search for the best seating.

It goes through the legal left-right splits, best first, and matches the two sides' arrangements by their
leans. A *lean* is the weight in front plus half of that in the middle row, so the trim moves by twice as
much. Sets of paddlers are bit masks over their starting seats.
"""

import numpy as np

from dbpartition.agents.exact.routes import CELLS, fewest_swaps
from dbpartition.core.boats import EITHER, LEFT, Floats, Ints, Sides
from dbpartition.core.compiled import (
    BACK_LEFT,
    BACK_RIGHT,
    FRONT_LEFT,
    FRONT_RIGHT,
    MIDDLE_LEFT,
    MIDDLE_RIGHT,
    axis_error,
    cell,
    compiled,
    inlined,
    popcount,
    section,
)
from dbpartition.core.measures import NOISE

_SPLITS_BEFORE_FLOOR = 32
"""When a search drags on, it pays to find the least front-back error that any split could have."""


@compiled
def best_seating(
    weights: Floats, sides: Sides, offsets: Floats, tolerances: Floats, crossing: bool, nearest: bool
) -> tuple[Ints, float, int]:
    """Each paddler's cell in the best seating, its error, and how many splits and seatings were scored.

    Without ``nearest``, any seating of the least error will do, however many swaps away.
    """
    paddlers = len(weights)
    everyone = (1 << paddlers) - 1
    homes = np.zeros(CELLS, np.int64)
    lean_goal = -offsets[1] / 2
    for seat in range(paddlers):
        homes[cell(seat, paddlers)] |= 1 << seat
        lean_goal += weights[seat] * (1 + section(seat, paddlers)) / 2
    cells = CELLS if paddlers % 4 else MIDDLE_LEFT
    left_now, front_now = everyone // 3, homes[FRONT_LEFT] | homes[FRONT_RIGHT]
    splits, errors = _splits(weights, sides, offsets[0], tolerances[0], crossing)
    crossings = np.array([popcount(split & ~left_now) for split in splits])

    best, goals = homes.copy(), homes.copy()
    moves = np.empty((cells, cells), np.int64)
    best_error, best_swaps = np.inf, paddlers
    examined = len(splits)
    opened = 0
    floor = 0.0
    # The splits nearest the target nearly always hold the answer, and spare sorting the others.
    closest = errors <= errors.min() + NOISE
    for first_pass in (True, False):
        batch = np.flatnonzero((closest == first_pass) & (errors + floor <= best_error + NOISE))
        for split in batch[np.argsort(errors[batch] + crossings[batch] * NOISE)]:
            # A swap takes at most one paddler to the left, so a far split has to beat the best, not tie it.
            ceiling = best_error + (NOISE if crossings[split] < best_swaps else -NOISE)
            if errors[split] + floor > ceiling:
                continue
            opened += 1
            if opened == _SPLITS_BEFORE_FLOOR:
                floor = _least_trim_error(weights, lean_goal, tolerances[1])
            left, right = splits[split], everyone ^ splits[split]
            left_fronts, left_middles, left_leans = _arrangements(weights, left)
            right_fronts, right_middles, right_leans = _arrangements(weights, right)
            order = np.argsort(right_leans)
            right_leans = right_leans[order]
            reach = (ceiling - errors[split] + tolerances[1]) / 2
            for one in range(len(left_leans)):
                wanted = lean_goal - left_leans[one]
                for place in range(np.searchsorted(right_leans, wanted - reach), len(order)):
                    error = errors[split] + axis_error(2 * (right_leans[place] - wanted), tolerances[1])
                    examined += 1
                    if error > min(ceiling, best_error + NOISE):
                        if right_leans[place] > wanted:
                            break
                        continue
                    other = order[place]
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
                        best[:] = goals
    return np.array([((best >> seat) & 1).argmax() for seat in range(paddlers)]), best_error, examined


@inlined
def _swaps_between(homes: Ints, goals: Ints, moves: Ints) -> int:
    for source in range(len(moves)):
        for goal in range(len(moves)):
            moves[source, goal] = popcount(homes[source] & goals[goal])
    return fewest_swaps(moves)


@compiled
def _splits(
    weights: Floats, sides: Sides, offset: float, tolerance: float, crossing: bool
) -> tuple[Ints, Floats]:
    """Who could sit left with nobody on a wrong side, and the left-right error that each choice has."""
    fixed = free = 0
    fixed_weight = 0.0
    for seat in range(len(weights)):
        side = sides[seat] if crossing else seat % 2
        if side == LEFT:
            fixed |= 1 << seat
            fixed_weight += weights[seat]
        elif side == EITHER:
            free |= 1 << seat
    left_goal = weights[::2].sum() - offset / 2
    splits, errors = _subsets(weights, free, len(weights) // 2 - popcount(fixed))
    for split in range(len(splits)):
        splits[split] |= fixed
        errors[split] = axis_error(2 * (errors[split] + fixed_weight - left_goal), tolerance)
    return splits, errors


@compiled
def _arrangements(weights: Floats, side: int) -> tuple[Ints, Ints, Floats]:
    """Every way to seat one side's paddlers: who is in front, who is in the middle row, and the lean."""
    rows = len(weights) // 2
    fronts, leans = _subsets(weights, side, rows // 2)
    if rows % 2 == 0:
        return fronts, np.zeros_like(fronts), leans
    each = rows - rows // 2
    fronts, leans = fronts.repeat(each), leans.repeat(each)
    middles = np.empty_like(fronts)
    for start in range(0, len(fronts), each):
        place = start
        for seat in range(len(weights)):
            if (side ^ fronts[start]) >> seat & 1:
                middles[place] = 1 << seat
                leans[place] += weights[seat] / 2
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
        leans += middle_weights[choice] / 2
        least = min(least, axis_error(2 * np.abs(leans - lean_goal).min(), tolerance))
        if least == 0:
            break
    return least


@compiled
def _subsets(weights: Floats, pool: int, size: int) -> tuple[Ints, Floats]:
    """Every ``size`` paddlers out of ``pool``, with their total weight."""
    members = np.array([seat for seat in range(len(weights)) if pool >> seat & 1], dtype=np.int64)
    count = 1
    for taken in range(size):
        count = count * (len(members) - taken) // (taken + 1)
    masks, sums = np.zeros(count, np.int64), np.zeros(count)
    # Keep the running mask and sum of each prefix, since most steps change the last pick alone.
    picks, prefix_masks, prefix_sums = np.arange(size), np.zeros(size + 1, np.int64), np.zeros(size + 1)
    changed = 0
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
