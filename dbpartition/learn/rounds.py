"""The frame for algorithms that learn in rounds of their own making, not from the environment's steps."""

from typing import Any, Self

import numpy as np
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.type_aliases import MaybeCallback

from dbpartition.core.boats import Boats
from dbpartition.core.generators import Generator
from dbpartition.core.rules import Rules
from dbpartition.learn.masked import check_policy
from dbpartition.learn.swap_network import SwapActorCritic


class RoundAlgorithm(BaseAlgorithm):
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
            self.num_timesteps += max(1, self.round(np.random.default_rng(np.random.randint(2**31))))
            if not callbacks.on_step():
                break
            if log_interval:
                self.dump_logs()
        callbacks.on_training_end()
        return self

    def dump_logs(self) -> None:
        self.logger.dump(self.num_timesteps)

    def deal(self, rng: np.random.Generator, count: int) -> list[tuple[Boats, Rules]]:
        """``count`` new boats, shared among the environment's sizes."""
        assert self.env is not None
        puzzle = self.env.get_attr("puzzle", 0)[0]
        generators = [
            Generator(puzzle.generator, size, puzzle.drummer, puzzle.steer) for size in puzzle.sizes
        ]
        return [
            (draw(rng, max(1, count // len(generators)), puzzle.rules), puzzle.rules) for draw in generators
        ]

    def round(self, rng: np.random.Generator) -> int:
        """Play and learn once; return what that adds to ``num_timesteps``."""
        raise NotImplementedError
