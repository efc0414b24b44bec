"""Playing a batch of boats one swap at a time, keeping the best seating that each has held."""

from collections.abc import Callable
from itertools import count

import numpy as np
from numpy.typing import NDArray

from dbpartition.core.boats import Boats, Floats
from dbpartition.core.rules import NOISE, Rules
from dbpartition.core.swaps import MAX_SWAPS, Swaps, action_table, as_swaps, phase_actions, swap_table
from dbpartition.core.trail import Trail

Ints = NDArray[np.int64]
STOP = -1

Chooser = Callable[[Ints, Boats], Ints]
"""Given the places and seatings of the boats still in play, an action of the full boat or ``STOP`` for each."""


def play(boats: Boats, rules: Rules, choose: Chooser, max_swaps: int = MAX_SWAPS) -> list[Swaps]:
    """The swaps to each boat's best seating, playing until it is solved, stopped or out of swaps."""
    table = swap_table(boats.paddlers)
    actions = np.zeros((len(boats), max_swaps), np.int64)
    best, lengths = rules.standing(boats), np.zeros(len(boats), np.int64)
    playing = np.flatnonzero(best > 0)
    seatings = boats[playing]
    for step in range(max_swaps):
        if not len(playing):
            break
        chosen = choose(playing, seatings)
        going = chosen != STOP
        playing, seatings = playing[going], seatings[going].swapped(table[chosen[going]])
        actions[playing, step] = chosen[going]
        standing = rules.standing(seatings)
        better = standing < best[playing] - NOISE
        best[playing[better]], lengths[playing[better]] = standing[better], step + 1
        playing, seatings = playing[standing > 0], seatings[standing > 0]
    return [as_swaps(taken[:length], table) for taken, length in zip(actions, lengths, strict=True)]


def cut_at_best(boats: Boats, rules: Rules, answers: list[Swaps]) -> list[Swaps]:
    """Each answer, up to the best seating along it."""
    steps, table = count(), action_table(boats.paddlers)

    def follow(playing: Ints, seatings: Boats) -> Ints:
        step = next(steps)
        return np.array(
            [table[answers[b][step]] if step < len(answers[b]) else STOP for b in playing.tolist()]
        )

    return play(boats, rules, follow)


def in_phase(paddlers: int, rules: Rules) -> NDArray[np.bool_]:
    """Which actions of the full boat the rules' phase has."""
    allowed = np.zeros(len(swap_table(paddlers)), bool)
    allowed[phase_actions(paddlers, rules.phase)] = True
    return allowed


class Rollout:
    """An agent that takes the best-scored unmasked swap to a seating that it has not held before.

    ``score`` is given the boats, the rules, and the memory of ``Trail.recall``.
    """

    batched = True

    def __init__(
        self, score: Callable[[Boats, Rules, NDArray[np.float32]], Floats], max_swaps: int = MAX_SWAPS
    ) -> None:
        self._score, self._max_swaps = score, max_swaps
        self.examined = 0

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        trail, allowed = Trail(len(boats), boats.paddlers), in_phase(boats.paddlers, rules)

        def choose(playing: Ints, seatings: Boats) -> Ints:
            memory = trail.recall(playing, seatings.sides)
            memory[:, ~allowed] = 0
            fresh = memory[:, :, 0] > 0
            self.examined += int(fresh.sum())
            chosen = np.where(fresh, self._score(seatings, rules, memory), -np.inf).argmax(axis=1)
            trail.record(playing, chosen)
            return np.where(fresh[np.arange(len(chosen)), chosen], chosen, STOP)

        return play(boats, rules, choose, self._max_swaps)
