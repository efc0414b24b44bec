"""The frame for algorithms that play whole episodes in their own way, and do not step the environment."""

from collections import defaultdict
from typing import Any, NamedTuple, Self

import numpy as np
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.type_aliases import MaybeCallback

from dbpartition.core.boats import Boats, Floats
from dbpartition.core.rules import Rules
from dbpartition.envs.dealing import draw_hand, goal_standings
from dbpartition.envs.puzzle import Puzzle
from dbpartition.learn.algorithm import check_policy
from dbpartition.learn.maskable_ppo.policies import SwapActorCritic

_BOATS_PER_HAND = 16


class Hand(NamedTuple):
    """Boats to train on, and the standing at which each episode succeeds."""

    boats: Boats
    rules: Rules
    enough: Floats


def deal_hands(
    puzzle: Puzzle, rng: np.random.Generator, count: int, at_once: int = _BOATS_PER_HAND
) -> list[Hand]:
    """About ``count`` new boats, as an environment would deal them. Those of one size and rules are joined."""
    groups: dict[tuple[int, Rules], list[Boats]] = defaultdict(list)
    for _ in range(0, count, at_once):
        boats, rules = draw_hand(puzzle, rng, min(count, at_once))
        groups[boats.paddlers, rules].append(boats)
    joined = [(Boats.join(parts), rules) for (_, rules), parts in groups.items()]
    return [Hand(boats, rules, goal_standings(puzzle, boats, rules)) for boats, rules in joined]


class IterativeAlgorithm(BaseAlgorithm):
    """The environment gives the puzzle's settings."""

    policy: SwapActorCritic
    needs = SwapActorCritic

    def _setup_model(self) -> None:
        check_policy(self)
        self._setup_lr_schedule()
        self.set_random_seed(self.seed)
        policy: Any = self.policy_class(
            self.observation_space, self.action_space, self.lr_schedule, **self.policy_kwargs
        )
        self.policy = policy.to(self.device)

    def learn(
        self,
        total_timesteps: int,
        callback: MaybeCallback = None,
        log_interval: int = 1,
        tb_log_name: str = "run",
        reset_num_timesteps: bool = True,
        progress_bar: bool = False,
    ) -> Self:
        total, callbacks = self._setup_learn(
            total_timesteps, callback, reset_num_timesteps, tb_log_name, progress_bar
        )
        callbacks.on_training_start(locals(), globals())
        while self.num_timesteps < total:
            callbacks.on_rollout_start()
            self._update_current_progress_remaining(self.num_timesteps, total)
            self.num_timesteps += max(1, self.iterate(np.random.default_rng(np.random.randint(2**31))))
            if not callbacks.on_step():
                break
            if log_interval:
                self.dump_logs()
        callbacks.on_training_end()
        return self

    def dump_logs(self) -> None:
        self.logger.dump(self.num_timesteps)

    @property
    def puzzle(self) -> Puzzle:
        assert self.env is not None
        return self.env.get_attr("puzzle", 0)[0]

    def deal(self, rng: np.random.Generator, count: int) -> list[Hand]:
        return deal_hands(self.puzzle, rng, count)

    def iterate(self, rng: np.random.Generator) -> int:
        """Play and learn once; return what that adds to ``num_timesteps``."""
        raise NotImplementedError
