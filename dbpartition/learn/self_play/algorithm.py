"""AlphaGo Zero's loop: the network guides tree searches, and learns their visits and outcomes."""

from collections import deque
from typing import Any, NamedTuple

import numpy as np
import torch as th

from dbpartition.agents.search.mcts import TreeSearch
from dbpartition.core.boats import Boats, Floats, Ints
from dbpartition.core.measures import NOISE
from dbpartition.core.rules import Rules
from dbpartition.core.trail import Trail
from dbpartition.envs.observations import Situation, goals
from dbpartition.envs.rewards import SOLVED_REWARD
from dbpartition.learn.iterative import IterativeAlgorithm
from dbpartition.learn.networks.swap_scorer import DISCOUNT
from dbpartition.learn.players.swaps import SwapPlayer


class Examples(NamedTuple):
    """Seatings that a search stood on, its shares of visits there, and the discounted reward that followed."""

    boats: Boats
    rules: Rules
    shares: Floats
    returns: Floats


def self_play(
    search: TreeSearch, boats: Boats, rules: Rules, enough: Floats | None = None
) -> Examples | None:
    """An episode ends, and pays, when it reaches the standing ``enough``; by default, when it is solved."""
    moves: list[tuple[Ints, Boats, Floats]] = []
    enough = np.zeros(len(boats)) if enough is None else enough
    answers = search.play(boats, rules, lambda *move: moves.append(move), enough)
    if not moves:
        return None
    rewards = np.where(rules.standing(boats.after(answers)) <= enough + NOISE, SOLVED_REWARD, 0.0)
    places, seatings, shares = zip(*moves, strict=True)
    lengths = np.bincount(np.concatenate(places), minlength=len(boats))
    returns = [rewards[at] * DISCOUNT ** (lengths[at] - step - 1.0) for step, at in enumerate(places)]
    return Examples(Boats.join(seatings), rules, np.concatenate(shares), np.concatenate(returns))


class TreeSearchLearning(IterativeAlgorithm):
    """Each iteration plays ``boats`` episodes, then fits batches from the last ``window`` of them.

    ``num_timesteps`` counts the moves that were searched.
    """

    def __init__(
        self,
        policy: Any,
        env: Any,
        learning_rate: Any = 3e-3,
        boats: int = 256,
        simulations: int = 32,
        window: int = 8,
        gradient_steps: int = 24,
        batch_size: int = 256,
        _init_setup_model: bool = True,
        **kwargs: Any,
    ) -> None:
        super().__init__(policy, env, learning_rate, support_multi_env=True, **kwargs)
        self.boats = boats
        self.simulations = simulations
        self.window = window
        self.gradient_steps = gradient_steps
        self.batch_size = batch_size
        self.examples: deque[list[Examples]] = deque(maxlen=window)
        if _init_setup_model:
            self._setup_model()

    def iterate(self, rng: np.random.Generator) -> int:
        search = TreeSearch(SwapPlayer(self.policy), self.simulations, rng=rng)
        played = [examples for hand in self.deal(rng, self.boats) if (examples := self_play(search, *hand))]
        self.examples.append(played)
        pool = [examples for earlier in self.examples for examples in earlier]
        self._update_learning_rate(self.policy.optimizer)
        for _ in range(self.gradient_steps if pool else 0):
            examples = pool[rng.integers(len(pool))]
            loss = self.loss(examples, rng.integers(len(examples.boats), size=self.batch_size))
            self.policy.optimizer.zero_grad()
            loss.backward()
            self.policy.optimizer.step()
            self.logger.record_mean("train/loss", loss.item())
        return sum(len(examples.boats) for examples in played)

    def loss(self, examples: Examples, rows: Ints) -> th.Tensor:
        """Cross-entropy to the visits, plus the squared error of the value."""
        boats = examples.boats[rows]
        situation = Situation(
            boats.weights, boats.sides, goals(boats, examples.rules), Trail.at_start(boats.sides)
        )
        scores, values = self.policy.features_extractor.scores_and_values(situation)
        shares, returns = (
            th.as_tensor(array[rows], dtype=th.float32, device=self.device)
            for array in (examples.shares, examples.returns)
        )
        return (-(shares * scores.log_softmax(dim=1)).sum(dim=1) + (values[:, 0] - returns) ** 2).mean()
