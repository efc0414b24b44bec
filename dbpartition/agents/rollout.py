"""Playing a batch of boats one swap at a time, keeping the best seating that each has held."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import numpy as np

from dbpartition.core.bars import barred_change
from dbpartition.core.boats import Boats, Flags, Floats, Ints, Singles
from dbpartition.core.layout import Layout
from dbpartition.core.measures import NOISE
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import MAX_SWAPS, Phase, Swaps, as_swaps, phase_actions
from dbpartition.core.tracks import Track
from dbpartition.core.trail import OPEN, Trail

STOP = -1

Chooser = Callable[[Ints, Boats], Ints]
"""Given the places and seatings of the boats still in play, an action of the full boat or ``STOP`` for each."""


def play(
    boats: Boats, rules: Rules, choose: Chooser, max_swaps: int = MAX_SWAPS, enough: Floats | None = None
) -> list[Swaps]:
    """The swaps to each boat's best seating, playing until it is solved, stopped or out of swaps.

    Training may give a standing that is ``enough`` for each boat, and spare the swaps after it.
    """
    enough = (np.zeros(len(boats)) if enough is None else enough) + NOISE
    table = rules.swaps(boats)
    actions = np.zeros((len(boats), max_swaps), np.int64)
    best, lengths = rules.standing(boats), np.zeros(len(boats), np.int64)
    playing = np.flatnonzero(best > enough)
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
        best[playing[better]] = standing[better]
        lengths[playing[better]] = step + 1
        unfinished = standing > enough[playing]
        playing, seatings = playing[unfinished], seatings[unfinished]
    return [as_swaps(taken[:length], table) for taken, length in zip(actions, lengths, strict=True)]


def phase_span(boats: Boats, rules: Rules) -> slice:
    """Where the actions of the rules' phase lie among those of the full boat."""
    if rules.phase == Phase.FULL:
        return slice(0, len(rules.swaps(boats)))
    return phase_actions(boats.paddlers, rules.phase)


def in_phase(boats: Boats, rules: Rules) -> Flags:
    """Which actions of the full boat the rules' phase has."""
    allowed = np.zeros(len(rules.swaps(boats)), bool)
    allowed[phase_span(boats, rules)] = True
    return allowed


def in_time(boats: Boats, layout: Layout, swaps_left: int) -> Flags:
    """The swaps after which every bar can still be met: with none to spare, only those that meet one."""
    possible = np.ones((len(boats), len(layout.swaps)), bool)
    if swaps_left <= boats.places:
        urgent = boats.misplaced().sum(axis=1) >= swaps_left
        bars, (first, second) = boats.bars()[urgent], layout.swaps.T
        possible[urgent] = barred_change(bars[:, first], bars[:, second], first, second) < 0
    return possible


class Turn(NamedTuple):
    """The boats still in play: their places in the batch, their seatings, and what ``Trail.recall`` gives.

    ``fresh`` (boats, actions) marks the swaps that may be taken.
    """

    playing: Ints
    seatings: Boats
    memory: Singles
    fresh: Flags


def play_anew(
    boats: Boats,
    rules: Rules,
    score: Callable[[Turn], Floats],
    max_swaps: int = MAX_SWAPS,
    enough: Floats | None = None,
    counts: bool = False,
) -> list[Swaps]:
    """As :func:`play`, always taking the best-scored unmasked swap to a seating that the boat has not held."""
    layout = rules.layout(boats)
    trail = Trail(len(boats), layout)
    allowed = in_phase(boats, rules)
    countdown = count(max_swaps, -1)

    def choose(playing: Ints, seatings: Boats) -> Ints:
        memory = trail.recall(playing, seatings.bars(), counts)
        memory[:, ~allowed] = 0
        fresh = (memory[:, :, OPEN] > 0) & in_time(seatings, layout, next(countdown))
        chosen = np.where(fresh, score(Turn(playing, seatings, memory, fresh)), -np.inf).argmax(axis=1)
        trail.record(playing, chosen)
        return np.where(fresh[np.arange(len(chosen)), chosen], chosen, STOP)

    return play(boats, rules, choose, max_swaps, enough)


class Rollout:
    """An agent that takes the best-scored unmasked swap to a seating that it has not held before.

    ``score`` is given the boats, the rules, and the memory of ``Trail.recall``, with or without its ``counts``.
    """

    batched = True
    track = Track.MODEL

    def __init__(
        self,
        score: Callable[[Boats, Rules, Singles], Floats],
        max_swaps: int = MAX_SWAPS,
        counts: bool = True,
    ) -> None:
        self._score = score
        self._max_swaps = max_swaps
        self._counts = counts
        self.examined = 0

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        return self.play(boats, rules)

    def play(self, boats: Boats, rules: Rules, enough: Floats | None = None) -> list[Swaps]:
        def score(turn: Turn) -> Floats:
            self.examined += int(turn.fresh.sum())
            return self._score(turn.seatings, rules, turn.memory)

        counts = self._counts and not rules.beyond_thesis(boats)
        return play_anew(boats, rules, score, self._max_swaps, enough, counts)
