"""The baselines that any agent should beat, and the hand-made score that learned guides are set against."""

import zlib

import numpy as np

from dbpartition.agents.rollout import STOP, Rollout, in_phase, play
from dbpartition.core.boats import Boats, Floats, Ints, Singles
from dbpartition.core.compiled import compiled, exchanged, is_barred, lowest_bit, popcount
from dbpartition.core.layout import Board, Layout
from dbpartition.core.moves import Moves, action_masks, look
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Swaps
from dbpartition.core.tracks import Track

_MASKED = -1e4
_BAR_COST = 3.0
_STUCK_COST = 2.0


class RandomAgent:
    """Takes any unmasked swap. Its choices follow from the seed and the boats alone."""

    batched = True
    track = Track.OBSERVATION

    def __init__(self, seed: int = 0) -> None:
        self.seed, self.examined = seed, 0

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        rng = np.random.default_rng([self.seed, zlib.crc32(boats.weights.tobytes())])
        allowed, table = in_phase(boats, rules), rules.swaps(boats)

        def choose(playing: Ints, seatings: Boats) -> Ints:
            self.examined += len(playing)
            masks = action_masks(seatings.bars(), table) & allowed
            return np.where(masks.any(axis=1), (masks * (1 + rng.random(masks.shape))).argmax(axis=1), STOP)

        return play(boats, rules, choose)


class HandGuide:
    """A rough cost in swaps: three for each person who is barred, so that bars come first, plus the gauges.

    A gauge counts for one swap when it is barely off and for up to two when it is far off. In the thesis's
    puzzle, far is 100 lb and the heel counts double, as fewer swaps can mend it. In any other, far is what
    a typical swap moves that gauge, a hard gauge counts as a bar does, and someone who is barred counts for
    two more while no one swap can mend that.
    """

    def score(self, boats: Boats, rules: Rules, memory: Singles | None = None) -> Floats:
        layout, board = rules.layout(boats), rules.board(boats)
        scores = np.full((len(boats), len(layout.swaps)), _MASKED)
        if not rules.beyond_thesis(boats):
            costs, far = np.array([2.0, 1.0]), np.full((len(boats), 2), 100.0)
            _hand_scores(scores, layout, board, costs, far, Moves.room_for(layout))
            return scores
        costs = np.where(layout.hard, _BAR_COST, 1.0)
        spreads = (
            2 * board.quantities.var(axis=2).take(layout.reads, axis=1) * (layout.shifts**2).mean(axis=1)
        )
        _hand_scores(scores, layout, board, costs, np.sqrt(spreads).clip(1e-9), Moves.room_for(layout))
        _charge_for_stuck(scores, board.bars, layout.swaps)
        return scores


def greedy_agent() -> Rollout:
    return Rollout(HandGuide().score, counts=False)


@compiled(_nrt=False)
def _hand_scores(
    scores: Floats, layout: Layout, board: Board, costs: Floats, far: Floats, moves: Moves
) -> None:
    for boat in range(len(far)):
        for move in range(look(layout, board, boat, 0, len(layout.swaps), moves)):
            left = 1 + _BAR_COST * moves.barred[move]
            for gauge in range(len(costs)):
                error = moves.errors[gauge, move]
                left += costs[gauge] * ((error > 0) + error / (error + far[boat, gauge]))
            scores[boat, moves.actions[move]] = -left


@compiled
def _charge_for_stuck(scores: Floats, bars: Ints, swaps: Ints) -> None:
    """Lower each swap's score for everyone whom it leaves barred, with nobody that they could change places with."""
    places = bars.shape[1]
    able = np.empty(places, np.int64)  # For each place, the places of those who may have it.
    for boat in range(len(bars)):
        misplaced = 0
        for place in range(places):
            misplaced |= is_barred(bars[boat, place], place) << place
        if not misplaced:
            continue
        for place in range(places):
            able[place] = 0
            for other in range(places):
                able[place] |= (1 - is_barred(bars[boat, other], place)) << other
        for action in range(len(swaps)):
            if scores[boat, action] > _MASKED:
                first, second = swaps[action, 0], swaps[action, 1]
                waiting = exchanged(misplaced, first, second)
                for _ in range(popcount(waiting)):
                    place = lowest_bit(waiting)
                    waiting &= waiting - 1
                    own = bars[boat, first if place == second else second if place == first else place]
                    is_stuck = is_barred(own, place) & (exchanged(able[place], first, second) & ~own == 0)
                    scores[boat, action] -= _STUCK_COST * is_stuck
