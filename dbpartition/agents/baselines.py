"""The baselines that any agent should beat, and the hand-made score that learned guides are set against."""

import zlib

import numpy as np

from dbpartition.agents.rollout import STOP, Rollout, in_phase, play
from dbpartition.core.boats import Boats, Floats, Ints, Sides, Singles
from dbpartition.core.compiled import axis_error, compiled, shift, wrong_side_change
from dbpartition.core.rules import Rules, action_masks, wrong_sided
from dbpartition.core.swaps import Swaps, swap_table


class RandomAgent:
    """Takes any unmasked swap. Its choices follow from the seed and the boats alone."""

    batched = True

    def __init__(self, seed: int = 0) -> None:
        self.seed, self.examined = seed, 0

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        rng = np.random.default_rng([self.seed, zlib.crc32(boats.weights.tobytes())])
        allowed = in_phase(boats.paddlers, rules)

        def choose(playing: Ints, seatings: Boats) -> Ints:
            self.examined += len(playing)
            masks = action_masks(seatings.sides) & allowed
            return np.where(masks.any(axis=1), (masks * (1 + rng.random(masks.shape))).argmax(axis=1), STOP)

        return play(boats, rules, choose)


class HandGuide:
    """A rough cost in swaps: three for each paddler on a wrong side, so that sides come first, plus the axes.

    An axis counts for one swap when it is barely off and for up to two when it is far off; the
    left-right axis counts double, as fewer swaps can mend it.
    """

    def score(self, boats: Boats, rules: Rules, memory: Singles | None = None) -> Floats:
        offsets, tolerances = rules.offsets(boats), rules.tolerances(boats)
        return _hand_scores(
            boats.weights, boats.sides, offsets, tolerances, wrong_sided(boats), swap_table(boats.paddlers)
        )


def greedy_agent() -> Rollout:
    return Rollout(HandGuide().score)


@compiled(error_model="numpy")
def _hand_scores(
    weights: Floats, sides: Sides, offsets: Floats, tolerances: Floats, wrong: Ints, table: Ints
) -> Floats:
    scores = np.empty((len(weights), len(table)))
    for boat in range(len(weights)):
        for action in range(len(table)):
            first, second = table[action, 0], table[action, 1]
            moved = shift(first, second, weights[boat, second] - weights[boat, first], weights.shape[1])
            misplaced = wrong[boat] + wrong_side_change(
                sides[boat, first], sides[boat, second], first, second
            )
            left = 1 + 3.0 * misplaced
            for axis in range(2):
                error = axis_error(offsets[boat, axis] + moved[axis], tolerances[boat, axis])
                left += (2 - axis) * ((error > 0) + error / (error + 100))
            scores[boat, action] = -left
    return scores
