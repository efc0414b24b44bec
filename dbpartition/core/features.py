"""What the any-size networks are told about each swap, and about the boat as a whole.

A swap is described by the seating that it leads to; no seating further ahead is formed or scored. To
judge whether the gap that remains is a handy one, it gets two rough summaries of the differences of
weight in the boat: their means and variances, and a coarse histogram of what today's swaps shift.
A change here changes ``learn.description.ENCODING``.
"""

import math

import numpy as np
from numba import njit
from numpy.typing import NDArray

from dbpartition.core.boats import EITHER, LEFT, NO_SEAT, Floats, Sides
from dbpartition.core.compiled import axis_error, on_wrong_side, quadrant, shift

SWAP_FEATURES, BOAT_FEATURES = 34, 10
_BIN, _BINS = 16.0, 64  # Pounds of gap, which is twice the difference of weights.
_SLACK = 2e-3  # Observations are float32, so a gap that sits on its tolerance may seem just outside it.

Singles = NDArray[np.float32]
Ints = NDArray[np.int64]


@njit(inline="always", error_model="numpy")
def _squash(size: float, half: float) -> float:
    return size / (size + half)


@njit(inline="always", error_model="numpy")
def _likeness(wanted: float, mean: float, variance: float) -> tuple[float, float]:
    """How typical a difference of weights is among those on offer, and how widely they spread."""
    variance = max(variance, 0.0) + 4.0
    return variance / (variance + (wanted - mean) ** 2), _squash(variance, 2500.0)


@njit(cache=True, fastmath=True, error_model="numpy")
def describe(
    weights: Floats, sides: Sides, goals: Floats, memory: Singles, table: Ints, wanted: NDArray[np.bool_]
) -> tuple[Singles, Singles]:
    """Features of the ``wanted`` (boats, actions) swaps, a row each in that order, and of each boat.

    ``goals`` is (boats, 4), as in ``envs.observations.goals``; ``memory`` as from ``Trail.recall``.
    """
    count, seats = weights.shape
    swaps, crews = (
        np.empty((wanted.sum(), SWAP_FEATURES), np.float32),
        np.empty((count, BOAT_FEATURES), np.float32),
    )
    # Count, sum and sum of squares of each quadrant, then of each side's either-side paddlers.
    now, then, wrong_now = np.empty((6, 3)), np.empty((6, 3)), np.empty(2, np.int64)
    histograms, row = np.empty((2, _BINS + 1)), 0
    for boat in range(count):
        now[:], wrong_now[:] = 0.0, 0
        left_only, left_only_weight, whole = 0, 0.0, True
        for seat in range(seats):
            weight, side = weights[boat, seat], sides[boat, seat]
            if side != NO_SEAT:
                _tally(now, quadrant(seat, seats), weight, 1.0)
                if side == EITHER:
                    _tally(now, 4 + seat % 2, weight, 1.0)
                wrong_now[seat % 2] += on_wrong_side(side, seat)
                left_only, left_only_weight = (
                    left_only + (side == LEFT),
                    left_only_weight + weight * (side == LEFT),
                )
                whole &= weight % 1 == 0
        group, eithers = now[0, 0], now[4, 0] + now[5, 0]
        free_left = 2 * group - left_only
        free_right = eithers - free_left
        mean_either = (now[4, 1] + now[5, 1]) / max(eithers, 1.0)
        # What the either-side paddlers on the left must weigh in the end.
        either_goal = now[0, 1] + now[2, 1] - goals[boat, 0] / 2 - left_only_weight
        across_slack, along_slack = goals[boat, 2] + _SLACK, goals[boat, 3] + _SLACK
        splits = math.lgamma(eithers + 1) - math.lgamma(free_left + 1) - math.lgamma(free_right + 1)
        trim = now[0, 1] + now[1, 1] - now[2, 1] - now[3, 1] - goals[boat, 1]
        variance = now[:4, 2].sum() / (4 * group) - (now[:4, 1].sum() / (4 * group)) ** 2
        for column, value in enumerate((
            group / 2 - 1.75, 1.0 * (group == 2), _squash(goals[boat, 2], 3.0), _squash(goals[boat, 3], 3.0),
            1.0 * whole, splits / 6, _squash(splits, 1.0), _squash(free_left * free_right, 12.0),
            trim / (abs(trim) + 60), _squash(variance, 2000.0),
        )):  # fmt: skip
            crews[boat, column] = value

        histograms[:] = 0.0
        for action in range(len(table)):
            first, second = table[action, 0], table[action, 1]
            one, other, axis = sides[boat, first], sides[boat, second], int(first % 2 == second % 2)
            if max(one, other) != NO_SEAT and (axis == 1 or one == other == EITHER):
                place, part = _bin(2 * (weights[boat, first] - weights[boat, second]))
                histograms[axis, place] += 1 - part
                histograms[axis, place + 1] += part

        for action in range(len(table)):
            if not wanted[boat, action]:
                continue
            first, second = table[action, 0], table[action, 1]
            crosses = first % 2 != second % 2
            for line in range(6):
                then[line, 0], then[line, 1], then[line, 2] = now[line, 0], now[line, 1], now[line, 2]
            wrong_left, wrong_right = wrong_now[0], wrong_now[1]
            for source, target in ((first, second), (second, first)):
                weight, side = weights[boat, source], sides[boat, source]
                _tally(then, quadrant(source, seats), weight, -1.0)
                _tally(then, quadrant(target, seats), weight, 1.0)
                if crosses and side == EITHER:
                    _tally(then, 4 + source % 2, weight, -1.0)
                    _tally(then, 4 + target % 2, weight, 1.0)
                elif crosses:
                    change = int(on_wrong_side(side, target)) - int(on_wrong_side(side, source))
                    wrong_right += change * (side == LEFT)
                    wrong_left += change * (side != LEFT)
            across, along = shift(first, second, weights[boat, second] - weights[boat, first], seats)
            across, along = across + goals[boat, 0], along + goals[boat, 1]
            heel, pitch = axis_error(across, across_slack), axis_error(along, along_slack)
            diagonal = axis_error(abs(across) - abs(along), across_slack + along_slack)
            to_clean = max(wrong_left, wrong_right)
            # The either-side paddlers' part of the left-right gap, which outlasts the cleaning.
            lasting = 2 * (then[4, 1] - either_goal - (then[4, 0] - free_left) * mean_either)
            left_odds, left_spread = _exchange_odds(then, 0, 2, along / 2)
            right_odds, right_spread = _exchange_odds(then, 1, 3, along / 2)
            side_odds, side_spread = _exchange_odds(then, 4, 5, lasting / 2)
            recalled = memory[boat, action]
            for column, value in enumerate((
                1.0 * (heel == 0), _squash(heel, 20.0), _squash(heel, 200.0),
                1.0 * (pitch == 0), _squash(pitch, 20.0), _squash(pitch, 200.0),
                1.0 * (diagonal == 0), _squash(diagonal, 40.0),
                1.0 * (to_clean == 0), 1.0 * (to_clean == 1), to_clean / 3, min(wrong_left, wrong_right) / 3,
                1.0 * (to_clean == 0 and heel == 0), 1.0 * (to_clean == 0 and heel + pitch == 0),
                1.0 * (abs(lasting) <= across_slack and then[4, 0] == free_left), _squash(abs(lasting), 100.0),
            )):  # fmt: skip
                swaps[row, column] = value
            for column, value in enumerate((
                max(left_odds, right_odds), min(left_odds, right_odds),
                left_spread if left_odds > right_odds else right_spread,
                right_spread if left_odds > right_odds else left_spread,
                side_odds, side_spread, 1.0 * crosses,
                _squash(abs(weights[boat, second] - weights[boat, first]), 30.0),
                1.0 * (recalled[1] > 0), _squash(recalled[1], 6.0), _squash(recalled[2], 2.0),
                _squash(recalled[3], 3.0), _squash(recalled[4], 2.0), _squash(recalled[5], 3.0),
                1.0 * (then[4, 0] == free_left), _squash(abs(abs(lasting) - abs(along)), 40.0),
                _crowding(histograms, 0, lasting), _crowding(histograms, 1, along),
            )):  # fmt: skip
                swaps[row, 16 + column] = value
            row += 1
    return swaps, crews


@njit(inline="always")
def _tally(moments: Floats, line: int, weight: float, sign: float) -> None:
    moments[line, 0] += sign
    moments[line, 1] += sign * weight
    moments[line, 2] += sign * weight * weight


@njit(inline="always", error_model="numpy")
def _exchange_odds(moments: Floats, giver: int, taker: int, wanted: float) -> tuple[float, float]:
    """:func:`_likeness` for swaps between two groups, from the groups' means and variances alone."""
    if moments[giver, 0] == 0 or moments[taker, 0] == 0:
        return 0.0, 0.0
    given, taken = moments[giver, 1] / moments[giver, 0], moments[taker, 1] / moments[taker, 0]
    squares = moments[giver, 2] / moments[giver, 0] + moments[taker, 2] / moments[taker, 0]
    return _likeness(wanted, given - taken, squares - given * given - taken * taken)


@njit(inline="always")
def _bin(gap: float) -> tuple[int, float]:
    """The bin below a gap, and how far towards the next one it lies."""
    place = min(max(gap / _BIN + _BINS / 2, 0.0), _BINS - 1e-3)
    return int(place), place - int(place)


@njit(inline="always", error_model="numpy")
def _crowding(histograms: Floats, axis: int, gap: float) -> float:
    place, part = _bin(gap)
    return _squash((1 - part) * histograms[axis, place] + part * histograms[axis, place + 1], 2.0)
