"""The optimum: the least error, then the fewest swaps.

Only quadrants matter. The search goes through the legal left-right splits, best first, and matches
the two sides' front groups by their sums. Sets of paddlers are bit masks over their starting seats.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from dbpartition.core.boats import EITHER, LEFT, Boats, Floats, Sides
from dbpartition.core.compiled import axis_error, popcount, quadrant, strands
from dbpartition.core.rules import NOISE, Rules
from dbpartition.core.swaps import Phase, Swaps

Ints = NDArray[np.int64]

_SPLITS_BEFORE_FLOOR = 32
"""When a search drags on, it pays to find the least front-back error that any split could have."""


class ExactAgent:
    """Finds the best seating of any boat, and a shortest way there that takes no masked swap."""

    batched = False

    def __init__(self) -> None:
        self.examined = 0

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        offsets, tolerances = rules.offsets(boats), rules.tolerances(boats)
        crossing = rules.phase != Phase.FRONT_BACK
        answers = []
        for weights, sides, offset, tolerance in zip(
            boats.weights, boats.sides, offsets, tolerances, strict=True
        ):
            left, front, examined = _best_seating(weights, sides, offset, tolerance, crossing)
            self.examined += examined
            answers.append([(first, second) for first, second in _route(sides, left, front).tolist()])
        return answers


@njit(cache=True)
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


@njit(cache=True)
def _fewest_swaps(moves: Ints) -> int:
    """Swaps to carry out ``moves[from, to]`` between quadrants: 2-cycles, 3-cycles, then 4-cycles.

    Uses ``moves`` up.
    """
    swaps = 0
    for a in range(4):
        moves[a, a] = 0
        for b in range(a):
            cycles = min(moves[a, b], moves[b, a])
            moves[a, b] -= cycles
            moves[b, a] -= cycles
            swaps += cycles
    for a in range(2):
        for b in range(a + 1, 4):
            for c in range(a + 1, 4):
                cycles = min(moves[a, b], moves[b, c], moves[c, a])
                moves[a, b] -= cycles
                moves[b, c] -= cycles
                moves[c, a] -= cycles
                swaps += 2 * cycles
    return swaps + 3 * moves.sum() // 4


@njit(cache=True)
def _best_seating(
    weights: Floats, sides: Sides, offsets: Floats, tolerances: Floats, crossing: bool
) -> tuple[int, int, int]:
    """Who sits left and who in front in the best seating, and how many splits and seatings were scored."""
    paddlers = len(weights)
    everyone, half = (1 << paddlers) - 1, paddlers // 2
    left_now, front_now = everyone // 3, (1 << half) - 1
    homes = (left_now & front_now, ~left_now & front_now, left_now & ~front_now, ~left_now & ~front_now)
    # The weights of the left side and of the front half that would meet the targets.
    left_goal, front_goal = weights[::2].sum() - offsets[0] / 2, weights[:half].sum() - offsets[1] / 2

    fixed, free, fixed_weight = 0, 0, 0.0
    for seat in range(paddlers):
        side = sides[seat] if crossing else seat % 2
        if side == LEFT:
            fixed |= 1 << seat
            fixed_weight += weights[seat]
        elif side == EITHER:
            free |= 1 << seat
    splits, sums = _subsets(weights, free, half - popcount(fixed))
    errors, crossings = np.empty(len(splits)), np.empty(len(splits), np.int64)
    for split in range(len(splits)):
        splits[split] |= fixed
        errors[split] = axis_error(2 * (sums[split] + fixed_weight - left_goal), tolerances[0])
        crossings[split] = popcount(splits[split] & ~left_now)

    best_error, best_swaps, best_left, best_front = np.inf, paddlers, 0, 0
    examined, opened, floor, moves = len(splits), 0, 0.0, np.empty((4, 4), np.int64)
    # The splits nearest the target nearly always hold the answer, and spare sorting the others.
    nearest = errors <= errors.min() + NOISE
    for first_pass in (True, False):
        batch = np.flatnonzero((nearest == first_pass) & (errors + floor <= best_error + NOISE))
        for split in batch[np.argsort(errors[batch] + crossings[batch] * NOISE)]:
            # A swap takes at most one paddler to the left, so a far split has to beat the best, not tie it.
            ceiling = best_error + (NOISE if crossings[split] < best_swaps else -NOISE)
            if errors[split] + floor > ceiling:
                continue
            left, opened = splits[split], opened + 1
            if opened == _SPLITS_BEFORE_FLOOR:
                fronts = _subsets(weights, everyone, half)[1]
                floor = axis_error(2 * np.abs(fronts - front_goal).min(), tolerances[1])
            lefts, left_sums = _subsets(weights, left, half // 2)
            rights, right_sums = _subsets(weights, everyone ^ left, half // 2)
            order = np.argsort(right_sums)
            rights, right_sums = rights[order], right_sums[order]
            for group in range(len(lefts)):
                wanted = front_goal - left_sums[group]
                reach = (ceiling - errors[split] + tolerances[1]) / 2
                for other in range(np.searchsorted(right_sums, wanted - reach), len(rights)):
                    error = errors[split] + axis_error(2 * (right_sums[other] - wanted), tolerances[1])
                    examined += 1
                    if error > min(ceiling, best_error + NOISE):
                        if right_sums[other] > wanted:
                            break
                        continue
                    front = lefts[group] | rights[other]
                    tied = error > best_error - NOISE
                    if tied and popcount((left ^ left_now) | (front ^ front_now)) > 2 * best_swaps - 2:
                        continue
                    goals = (lefts[group], rights[other], left & ~front, everyone & ~left & ~front)
                    for source in range(4):
                        for goal in range(4):
                            moves[source, goal] = popcount(homes[source] & goals[goal])
                    swaps = _fewest_swaps(moves)
                    if not tied or swaps < best_swaps:
                        best_error, best_swaps, best_left, best_front = error, swaps, left, front
    return best_left, best_front, examined


@njit(cache=True)
def _route(start_sides: Sides, left: int, front: int) -> Ints:
    """A shortest list of unmasked swaps to a seating, (swaps, 2)."""
    paddlers, sides = len(start_sides), start_sides.copy()
    goals = np.array([2 * (1 - (front >> seat & 1)) + 1 - (left >> seat & 1) for seat in range(paddlers)])
    route = np.empty((_distance(goals), 2), np.int64)
    for step in range(len(route)):
        for pair in range(paddlers * paddlers):
            first, second = divmod(pair, paddlers)
            if first >= second or strands(sides[first], sides[second], first, second):
                continue
            if goals[first] == quadrant(first, paddlers) or goals[second] == quadrant(second, paddlers):
                continue
            goals[first], goals[second] = goals[second], goals[first]
            if _distance(goals) == len(route) - step - 1:
                sides[first], sides[second] = sides[second], sides[first]
                route[step, 0], route[step, 1] = first, second
                break
            goals[first], goals[second] = goals[second], goals[first]
    return route


@njit(cache=True)
def _distance(goals: Ints) -> int:
    moves = np.zeros((4, 4), np.int64)
    for seat in range(len(goals)):
        moves[quadrant(seat, len(goals)), goals[seat]] += 1
    return _fewest_swaps(moves)
