"""Any agent's answers as episodes of an environment: what a learner would have seen and done."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from dbpartition.agents.demonstrations import shown_swaps
from dbpartition.core.boats import Boats, Floats, Ints
from dbpartition.core.generators import DEMONSTRATION, stream
from dbpartition.core.protocols import Agent
from dbpartition.core.swaps import MAX_SWAPS, actions_among
from dbpartition.envs.observations import Observations, seats_in_frame
from dbpartition.envs.puzzle import Puzzle
from dbpartition.envs.simulator import simulator_for

_BATCH = 500


class Episode(NamedTuple):
    """There is one more of the ``observations`` than of the others. It ``succeeded`` if it reached the goal."""

    observations: Observations
    actions: Ints
    rewards: Floats
    terminated: bool
    succeeded: bool


def shown_episodes(agent: Agent, puzzle: Puzzle, count: int, seed: int = 0) -> Iterator[Episode]:
    """The agent's play of ``count`` boats, up to each one's best seating. A boat that gets no swap gives none.

    The boats are shared evenly among the puzzle's sizes and generators, and are none of an evaluation's.
    """
    rng, kinds = stream(DEMONSTRATION, seed), list(product(puzzle.sizes, puzzle.kinds))
    for turn, (size, kind) in enumerate(kinds):
        share = len(range(turn, count, len(kinds)))
        for done in range(0, share, _BATCH):
            boats = puzzle.generator_of(kind, size)(rng, min(_BATCH, share - done), puzzle.rules)
            yield from _replayed(agent, puzzle, boats, rng)


def _replayed(agent: Agent, puzzle: Puzzle, boats: Boats, rng: np.random.Generator) -> Iterator[Episode]:
    answers = shown_swaps(agent, boats, puzzle.rules)
    places = seats_in_frame(boats.paddlers, puzzle.seats) if puzzle.any_size else np.arange(boats.places)
    action_of = actions_among(puzzle.swaps, puzzle.seats + boats.reserves)[np.ix_(places, places)]
    lengths = np.array([len(answer) for answer in answers])
    actions = np.zeros((lengths.max(), len(boats)), np.int64)
    for boat, answer in enumerate(answers):
        actions[: len(answer), boat] = [action_of[swap] for swap in answer]
    simulator = simulator_for(puzzle, len(boats), MAX_SWAPS)
    simulator.reset(rng, {"boats": boats})
    lengths[simulator.succeeded] = 0
    seen = [[first] for first in simulator.observe()]
    rewards = np.zeros(actions.shape)
    terminated, succeeded = np.zeros((2, len(boats)), bool)
    for step, chosen in enumerate(actions):
        rewards[step], ended, _ = simulator.step(chosen)
        playing = np.flatnonzero(lengths > step)
        for boat, observation in zip(playing.tolist(), simulator.observe()[playing], strict=True):
            seen[boat].append(observation)
        terminated[playing], succeeded[playing] = ended[playing], simulator.succeeded[playing]
        lengths[playing[ended[playing]]] = step + 1
    for boat in np.flatnonzero(lengths).tolist():
        own = slice(lengths[boat]), boat
        yield Episode(
            np.array(seen[boat]).view(np.float32),
            actions[own].copy(),
            rewards[own].copy(),
            bool(terminated[boat]),
            bool(succeeded[boat]),
        )
