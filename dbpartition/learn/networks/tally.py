"""Counts and sums of a boat's weights by where they sit, which a swap changes in constant time."""

from typing import NamedTuple

import numpy as np

from dbpartition.core.boats import EITHER, LEFT, NO_SEAT, Floats, Sides
from dbpartition.core.compiled import cell, compiled, inlined, on_wrong_side
from dbpartition.learn.networks.differences import squash

SLACK = 2e-3  # Observations are float32, so a gap that sits on its tolerance may seem just outside it.

# A tally has a line for each cell, then one for each side's either-side paddlers.
EITHER_LEFT, EITHER_RIGHT, LINES = 6, 7, 8
COUNT, SUM, SQUARES = range(3)


class Crew(NamedTuple):
    """What holds for a boat before any swap."""

    paddlers: float
    whole_pounds: bool
    wrong_on_left: int
    wrong_on_right: int
    free_left: float  # Left seats that either-side paddlers must fill in the end...
    free_right: float
    either_goal: float  # ...and what they must weigh there.
    mean_either: float
    forced_heel: float  # How far off even the heaviest or the lightest of them would leave the boat.
    across_slack: float
    along_slack: float


@compiled(error_model="numpy")
def survey(weights: Floats, sides: Sides, goal: Floats, tally: Floats) -> Crew:
    """Also fills the ``tally``."""
    tally[:] = 0.0
    wrong = np.zeros(2, np.int64)
    for seat in range(len(weights)):
        if sides[seat] != NO_SEAT:
            _count(tally, cell(seat, len(weights)), weights[seat], 1.0)
            wrong[seat % 2] += on_wrong_side(sides[seat], seat)
        if sides[seat] == EITHER:
            _count(tally, EITHER_LEFT + seat % 2, weights[seat], 1.0)
    paddlers = tally[:EITHER_LEFT, COUNT].sum()
    eithers = np.sort(weights[sides == EITHER])
    free_left = int(paddlers) // 2 - (sides == LEFT).sum()
    either_goal = weights[::2].sum() - goal[0] / 2 - weights[sides == LEFT].sum()
    too_heavy = eithers[:free_left].sum() - either_goal
    too_light = either_goal - eithers[len(eithers) - free_left :].sum()
    return Crew(
        paddlers=paddlers,
        whole_pounds=(weights % 1 == 0).all(),
        wrong_on_left=wrong[0],
        wrong_on_right=wrong[1],
        free_left=float(free_left),
        free_right=float(len(eithers) - free_left),
        either_goal=either_goal,
        mean_either=eithers.sum() / max(len(eithers), 1),
        forced_heel=2 * max(0.0, too_heavy, too_light),
        across_slack=goal[2] + SLACK,
        along_slack=goal[3] + SLACK,
    )


@inlined
def wrong_after(crew: Crew, first_side: int, second_side: int, first: int, second: int) -> tuple[int, int]:
    """How many are on the left, and on the right, who cannot paddle there."""
    if first % 2 == second % 2:
        return crew.wrong_on_left, crew.wrong_on_right
    # A swap across the boat names its left seat first.
    left = int(on_wrong_side(second_side, first)) - int(on_wrong_side(first_side, first))
    right = int(on_wrong_side(first_side, second)) - int(on_wrong_side(second_side, second))
    return crew.wrong_on_left + left, crew.wrong_on_right + right


@inlined
def move(tally: Floats, weight: float, side: int, source: int, target: int, seats: int) -> None:
    _count(tally, cell(source, seats), weight, -1.0)
    _count(tally, cell(target, seats), weight, 1.0)
    if side == EITHER and source % 2 != target % 2:
        _count(tally, EITHER_LEFT + source % 2, weight, -1.0)
        _count(tally, EITHER_LEFT + target % 2, weight, 1.0)


@inlined
def _count(tally: Floats, line: int, weight: float, sign: float) -> None:
    tally[line, COUNT] += sign
    tally[line, SUM] += sign * weight
    tally[line, SQUARES] += sign * weight * weight


@inlined
def exchange_odds(tally: Floats, giver: int, taker: int, wanted: float) -> tuple[float, float]:
    """How typical a difference of weights is between two groups, and how widely theirs spread."""
    givers, takers = tally[giver, COUNT], tally[taker, COUNT]
    if givers == 0 or takers == 0:
        return 0.0, 0.0
    given, taken = tally[giver, SUM] / givers, tally[taker, SUM] / takers
    squares = tally[giver, SQUARES] / givers + tally[taker, SQUARES] / takers
    variance = max(squares - given * given - taken * taken, 0.0) + 4.0
    return variance / (variance + (wanted - (given - taken)) ** 2), squash(variance, 2500.0)
