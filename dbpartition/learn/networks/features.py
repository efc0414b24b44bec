"""What the any-size networks are told about each swap, and about the boat as a whole.

A swap is described by the seating that it leads to; no seating further ahead is formed. To judge whether
the gap that remains is a handy one, it gets summaries of the differences of weight in today's seating.
Each group of features is a function, and its columns are named beside it. A stored network reads the
columns by place, so add new ones at the end.
"""

import math

import numpy as np

from dbpartition.core.boats import Flags, Floats, Ints, Sides, Singles
from dbpartition.core.compiled import (
    BACK_LEFT,
    BACK_RIGHT,
    FRONT_LEFT,
    FRONT_RIGHT,
    MIDDLE_LEFT,
    axis_error,
    compiled,
    inlined,
    shift,
)
from dbpartition.core.trail import ONE_AWAY, SAME_SPLIT, SPLIT_ONE_AWAY, SPLIT_TWO_AWAY, TWO_AWAY
from dbpartition.learn.networks.differences import (
    ACROSS,
    ALONG,
    LEVEL,
    crowding,
    empty_tables,
    nearest,
    squash,
    tabulate,
)
from dbpartition.learn.networks.tally import (
    COUNT,
    EITHER_LEFT,
    EITHER_RIGHT,
    LINES,
    SLACK,
    SQUARES,
    SUM,
    Crew,
    exchange_odds,
    move,
    survey,
    wrong_after,
)

BALANCE = (
    "heel_met",
    "heel_near",
    "heel_far",
    "trim_met",
    "trim_near",
    "trim_far",
    "gaps_alike",
    "gaps_apart",
)
SIDES = (
    "sides_right",
    "one_to_mend",
    "to_mend",
    "mend_in_pairs",
    "left_right_done",
    "solved",
    "split_level",
    "split_gap",
)
ODDS = (
    "best_side_odds",
    "other_side_odds",
    "best_side_spread",
    "other_side_spread",
    "across_odds",
    "across_spread",
)
SWAP = ("crosses", "difference")
RECALL = ("split_seen", "same_split", "split_one_away", "split_two_away", "one_away", "two_away")
OUTLOOK = ("split_counted", "split_and_trim_apart", "across_crowding", "along_crowding")
FINE = ("heel_close", "trim_close", "split_at_limit", "split_over_limit", "mends")
MATCHES = (
    "across_matched", "across_close", "across_near", "across_improves",
    "along_matched", "along_close", "along_near", "level_matched", "level_close",
)  # fmt: skip
CREW = (
    "size",
    "eight",
    "heel_tolerance",
    "trim_tolerance",
    "whole_pounds",
    "splits",
    "few_splits",
    "crossings",
    "trim",
    "variance",
)
CREW_FINE = ("forced_heel", "middle_row")

SWAP_COLUMNS = (*BALANCE, *SIDES, *ODDS, *SWAP, *RECALL, *OUTLOOK, *FINE, *MATCHES)
CREW_COLUMNS = (*CREW, *CREW_FINE)
DETAIL = {
    "coarse": (SWAP_COLUMNS.index(FINE[0]), len(CREW)),
    "fine": (SWAP_COLUMNS.index(MATCHES[0]), len(CREW_COLUMNS)),
    "matched": (len(SWAP_COLUMNS), len(CREW_COLUMNS)),
}
"""How many of the columns of a swap and of a crew a network reads, at each ``detail``."""

_SWAP_WIDTH, _CREW_WIDTH = len(SWAP_COLUMNS), len(CREW_COLUMNS)
# What grows with the boat is held to the range that boats of twenty give.
_FULL_BOAT, _MOST_SPLITS, _MOST_TO_MEND = 20, math.log(math.comb(20, 10)), 4


@compiled(fastmath=True, error_model="numpy")
def describe(
    weights: Floats, sides: Sides, goals: Floats, memory: Singles, table: Ints, wanted: Flags
) -> tuple[Singles, Singles]:
    """``SWAP_COLUMNS`` of the ``wanted`` (boats, actions) swaps, a row each, and ``CREW_COLUMNS`` of each boat.

    The first four arguments are an ``envs.observations.Situation``.
    """
    count, seats = weights.shape
    swaps = np.empty((wanted.sum(), _SWAP_WIDTH), np.float32)
    crews = np.empty((count, _CREW_WIDTH), np.float32)
    now, then = np.empty((LINES, 3)), np.empty((LINES, 3))
    histograms, neighbours = empty_tables()
    row = 0
    for boat in range(count):
        crew = survey(weights[boat], sides[boat], goals[boat], now)
        _write(crews, boat, 0, _crew_features(crew, now, goals[boat]))
        tabulate(weights[boat], sides[boat], table, histograms, neighbours)
        for action in range(len(table)):
            if not wanted[boat, action]:
                continue
            first, second = table[action, 0], table[action, 1]
            for line in range(LINES):
                for moment in range(3):
                    then[line, moment] = now[line, moment]
            move(then, weights[boat, first], sides[boat, first], first, second, seats)
            move(then, weights[boat, second], sides[boat, second], second, first, seats)
            wrong_on_left, wrong_on_right = wrong_after(
                crew, sides[boat, first], sides[boat, second], first, second
            )
            difference = weights[boat, second] - weights[boat, first]
            across, along = shift(first, second, difference, seats)
            across += goals[boat, 0]
            along += goals[boat, 1]
            # The either-side paddlers' part of the left-right gap, which outlasts the mending of sides.
            surplus = then[EITHER_LEFT, COUNT] - crew.free_left
            lasting = 2 * (then[EITHER_LEFT, SUM] - crew.either_goal - surplus * crew.mean_either)

            at = _write(swaps, row, 0, _balance(crew, across, along))
            at = _write(
                swaps, row, at, _sides(crew, wrong_on_left, wrong_on_right, across, along, lasting, surplus)
            )
            at = _write(swaps, row, at, _odds(then, along, lasting))
            at = _write(swaps, row, at, (_flag(first % 2 != second % 2), squash(abs(difference), 30.0)))
            at = _write(swaps, row, at, _recall(memory, boat, action))
            at = _write(swaps, row, at, _outlook(histograms, along, lasting, surplus))
            at = _write(
                swaps, row, at, _fine(crew, wrong_on_left, wrong_on_right, across, along, lasting, surplus)
            )
            _write(swaps, row, at, _matches(crew, neighbours, along, lasting))
            row += 1
    return swaps, crews


@inlined
def _balance(crew: Crew, across: float, along: float) -> tuple[float, ...]:
    heel = axis_error(across, crew.across_slack)
    trim = axis_error(along, crew.along_slack)
    apart = axis_error(abs(across) - abs(along), crew.across_slack + crew.along_slack)
    return (
        _flag(heel == 0), squash(heel, 20.0), squash(heel, 200.0),
        _flag(trim == 0), squash(trim, 20.0), squash(trim, 200.0),
        _flag(apart == 0), squash(apart, 40.0),
    )  # fmt: skip


@inlined
def _sides(
    crew: Crew,
    wrong_on_left: int,
    wrong_on_right: int,
    across: float,
    along: float,
    lasting: float,
    surplus: float,
) -> tuple[float, ...]:
    to_mend, in_pairs = max(wrong_on_left, wrong_on_right), min(wrong_on_left, wrong_on_right)
    if crew.paddlers > _FULL_BOAT:
        to_mend -= max(0, max(crew.wrong_on_left, crew.wrong_on_right) - _MOST_TO_MEND)
        in_pairs -= max(0, min(crew.wrong_on_left, crew.wrong_on_right) - _MOST_TO_MEND)
    left_right_done = to_mend == 0 and axis_error(across, crew.across_slack) == 0
    return (
        _flag(to_mend == 0),
        _flag(to_mend == 1),
        to_mend / 3,
        in_pairs / 3,
        _flag(left_right_done),
        _flag(left_right_done and axis_error(along, crew.along_slack) == 0),
        _flag(abs(lasting) <= crew.across_slack and surplus == 0),
        squash(abs(lasting), 100.0),
    )


@inlined
def _odds(then: Floats, along: float, lasting: float) -> tuple[float, ...]:
    left_odds, left_spread = exchange_odds(then, FRONT_LEFT, BACK_LEFT, along / 2)
    right_odds, right_spread = exchange_odds(then, FRONT_RIGHT, BACK_RIGHT, along / 2)
    across_odds, across_spread = exchange_odds(then, EITHER_LEFT, EITHER_RIGHT, lasting / 2)
    if left_odds > right_odds:
        return left_odds, right_odds, left_spread, right_spread, across_odds, across_spread
    return right_odds, left_odds, right_spread, left_spread, across_odds, across_spread


@inlined
def _recall(memory: Singles, boat: int, action: int) -> tuple[float, ...]:
    return (
        _flag(memory[boat, action, SAME_SPLIT] > 0),
        squash(memory[boat, action, SAME_SPLIT], 6.0),
        squash(memory[boat, action, SPLIT_ONE_AWAY], 2.0),
        squash(memory[boat, action, SPLIT_TWO_AWAY], 3.0),
        squash(memory[boat, action, ONE_AWAY], 2.0),
        squash(memory[boat, action, TWO_AWAY], 3.0),
    )


@inlined
def _outlook(histograms: Floats, along: float, lasting: float, surplus: float) -> tuple[float, ...]:
    return (
        _flag(surplus == 0),
        squash(abs(abs(lasting) - abs(along)), 40.0),
        crowding(histograms, ACROSS, lasting),
        crowding(histograms, ALONG, along),
    )


@inlined
def _fine(
    crew: Crew,
    wrong_on_left: int,
    wrong_on_right: int,
    across: float,
    along: float,
    lasting: float,
    surplus: float,
) -> tuple[float, ...]:
    over_limit = axis_error(lasting, max(crew.forced_heel + SLACK, crew.across_slack))
    return (
        squash(axis_error(across, crew.across_slack), 3.0),
        squash(axis_error(along, crew.along_slack), 3.0),
        _flag(over_limit == 0 and surplus == 0),
        squash(over_limit, 10.0),
        _flag(max(wrong_on_left, wrong_on_right) < max(crew.wrong_on_left, crew.wrong_on_right)),
    )


@inlined
def _matches(crew: Crew, neighbours: Floats, along: float, lasting: float) -> tuple[float, ...]:
    across_miss = axis_error(nearest(neighbours, ACROSS, lasting), crew.across_slack)
    along_miss = axis_error(nearest(neighbours, ALONG, along), crew.along_slack)
    level_miss = axis_error(nearest(neighbours, LEVEL, lasting), crew.across_slack)
    return (
        _flag(across_miss == 0), squash(across_miss, 4.0), squash(across_miss, 25.0),
        _flag(across_miss + SLACK < axis_error(lasting, crew.across_slack)),
        _flag(along_miss == 0), squash(along_miss, 4.0), squash(along_miss, 25.0),
        _flag(level_miss == 0), squash(level_miss, 6.0),
    )  # fmt: skip


@inlined
def _crew_features(crew: Crew, now: Floats, goal: Floats) -> tuple[float, ...]:
    eithers = crew.free_left + crew.free_right
    splits = math.lgamma(eithers + 1) - math.lgamma(crew.free_left + 1) - math.lgamma(crew.free_right + 1)
    splits = min(splits, _MOST_SPLITS)
    front = now[FRONT_LEFT, SUM] + now[FRONT_RIGHT, SUM]
    trim = front - now[BACK_LEFT, SUM] - now[BACK_RIGHT, SUM] - goal[1]
    mean = now[:EITHER_LEFT, SUM].sum() / crew.paddlers
    return (
        min(crew.paddlers, _FULL_BOAT) / 8 - 1.75,
        _flag(crew.paddlers <= 8),
        squash(goal[2], 3.0),
        squash(goal[3], 3.0),
        _flag(crew.whole_pounds),
        splits / 6,
        squash(splits, 1.0),
        squash(crew.free_left * crew.free_right, 12.0),
        trim / (abs(trim) + 60),
        squash(now[:EITHER_LEFT, SQUARES].sum() / crew.paddlers - mean**2, 2000.0),
        squash(crew.forced_heel, 10.0),
        now[MIDDLE_LEFT, COUNT],
    )


@inlined
def _flag(holds: bool) -> float:
    return 1.0 if holds else 0.0


@inlined
def _write(rows: Singles, row: int, start: int, values: tuple[float, ...]) -> int:
    for offset in range(len(values)):
        rows[row, start + offset] = values[offset]
    return start + len(values)
