"""An actor's turn: play new boats with a copy of the learner's network, and rate what was seen."""

from typing import NamedTuple

import numpy as np
import torch as th

from dbpartition.core.boats import Flags, Floats, Ints
from dbpartition.envs.observations import Observations, Situation
from dbpartition.envs.puzzle import Puzzle
from dbpartition.envs.rewards import SOLVED_REWARD
from dbpartition.envs.simulator import simulator_for
from dbpartition.learn.networks.description import MASKED
from dbpartition.learn.networks.swap_scorer import SwapScorer


class Orders(NamedTuple):
    """All that a turn depends on, so that any worker can take it, or take it again."""

    scorer: SwapScorer
    puzzle: Puzzle
    boats: int
    steps: int
    epsilon: float
    gamma: float
    n_steps: int
    seed: int


class Experience(NamedTuple):
    """Each is (steps, boats), and ``observations`` has the step after the last too."""

    observations: Observations
    actions: Ints
    rewards: Floats
    terminated: Flags
    errors: Floats


def exploration_rates(actors: int, highest: float, spread: float) -> list[float]:
    """From ``highest`` down to ``highest ** (1 + spread)``, evenly in the exponent (Horgan et al., 2018)."""
    return (highest ** (1 + np.linspace(0, spread, actors))).tolist()


@th.no_grad()
def act(orders: Orders) -> Experience:
    rng = np.random.default_rng(orders.seed)
    simulator = simulator_for(orders.puzzle, orders.boats)
    simulator.reset(rng, None)
    everyone = np.arange(orders.boats)
    observations, values, steps = [], [], []
    for step in range(orders.steps + 1):
        observations.append(simulator.observe())
        scores = orders.scorer.scores(Situation.shown_by(observations[-1]))
        values.append(scores.sigmoid().numpy())
        if step < orders.steps:
            random_scores = (scores.numpy() > MASKED) * (1 + rng.random(scores.shape))
            exploring = rng.random(orders.boats) < orders.epsilon
            actions = np.where(exploring, random_scores.argmax(axis=1), scores.numpy().argmax(axis=1))
            rewards, terminated, _ = simulator.step(actions)
            simulator.replace(np.flatnonzero(terminated))
            steps.append((actions, rewards, terminated, values[-1][everyone, actions]))
    actions, rewards, terminated, expected = map(np.array, zip(*steps, strict=True))
    targets = n_step_targets(
        rewards / SOLVED_REWARD, terminated, np.max(values, axis=2), orders.gamma, orders.n_steps
    )
    return Experience(np.array(observations), actions, rewards, terminated, targets - expected)


def n_step_targets(rewards: Floats, terminated: Flags, values: Floats, gamma: float, n_steps: int) -> Floats:
    """For each step, ``n_steps`` rewards and then a value; ``values`` has the step after the last too."""
    targets = values.copy()
    for _ in range(n_steps):
        targets[:-1] = rewards + np.where(terminated, 0, gamma * targets[1:])
    return targets[:-1]
