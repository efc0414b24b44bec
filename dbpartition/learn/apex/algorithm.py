"""Ape-X (Horgan et al., 2018): many actors feed one learner's prioritised replay."""

import copy
from collections import deque
from concurrent.futures import Future
from typing import Any

import numpy as np
import torch as th
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.type_aliases import RolloutReturn
from stable_baselines3.common.vec_env import VecEnv
from torch.nn.functional import binary_cross_entropy_with_logits

from dbpartition.core.errors import InputError
from dbpartition.learn.apex.actor import Experience, Orders, act, exploration_rates
from dbpartition.learn.rainbow.buffer import PrioritisedReplayBuffer
from dbpartition.learn.swap_dqn.algorithm import SwapDQN
from dbpartition.runtime.workers import Workers


class ApeX(SwapDQN):
    """Each of ``actors`` plays a turn of ``train_freq`` steps on ``n_envs`` new boats, at its own exploration rate.

    The learner takes the turns in rotation. It hands that actor the newest weights at once, and learns for
    ``gradient_steps`` while all of them play. So the result is the same on any number of ``workers``.
    """

    replay_buffer: PrioritisedReplayBuffer

    def __init__(
        self,
        *args: Any,
        actors: int = 4,
        epsilon: float = 0.4,
        epsilon_spread: float = 5.0,
        n_steps: int = 1,
        **kwargs: Any,
    ) -> None:
        if actors < 1:
            raise InputError(f"Ape-X needs at least one actor, not {actors}.")
        self.exploration_rates = exploration_rates(actors, epsilon, epsilon_spread)
        self.return_steps = n_steps
        self.turns = 0
        self.workers = Workers()
        self._playing: deque[Future] = deque()
        super().__init__(*args, **kwargs)

    def _setup_model(self) -> None:
        self.replay_buffer_class = PrioritisedReplayBuffer
        self.replay_buffer_kwargs = self.replay_buffer_kwargs | {
            "n_steps": self.return_steps,
            "gamma": self.gamma,
        }
        super()._setup_model()

    def collect_rollouts(
        self, env: VecEnv, callback: BaseCallback, *args: Any, **kwargs: Any
    ) -> RolloutReturn:
        callback.on_rollout_start()
        self._keep_actors_playing(env)
        experience = self._playing.popleft().result()
        self.turns += 1
        self._keep_actors_playing(env)
        self._store(experience)
        for _ in experience.actions:
            self.num_timesteps += env.num_envs
            self._update_current_progress_remaining(
                min(self.num_timesteps, self._total_timesteps), self._total_timesteps
            )
            self._on_step()
        going_on = callback.on_step()
        callback.on_rollout_end()
        return RolloutReturn(experience.actions.size, int(experience.terminated.sum()), going_on)

    def loss(self, batch_size: int) -> th.Tensor:
        places, weights = self.replay_buffer.draw(batch_size, beta=1 - 0.6 * self._current_progress_remaining)
        logits, targets = self.logits_and_targets(self.replay_buffer.transitions(places))
        self.replay_buffer.reprioritise(places, (targets - logits.detach().sigmoid())[:, 0].cpu().numpy())
        return binary_cross_entropy_with_logits(logits, targets, weight=weights[:, None])

    def _keep_actors_playing(self, env: VecEnv) -> None:
        actors = len(self.exploration_rates)
        while len(self._playing) < actors:
            orders = Orders(
                scorer=copy.deepcopy(self.policy.q_net.features_extractor).cpu(),
                puzzle=env.get_attr("puzzle", 0)[0],
                boats=env.num_envs,
                steps=self.train_freq.frequency,  # type: ignore[union-attr]
                epsilon=self.exploration_rates[(self.turns + len(self._playing)) % actors],
                gamma=self.gamma,
                n_steps=self.return_steps,
                seed=np.random.randint(2**31),
            )
            self._playing.append(self.workers.submit(act, orders))

    def _store(self, turn: Experience) -> None:
        buffer, steps = self.replay_buffer, len(turn.actions)
        rows = (buffer.pos + np.arange(steps)) % buffer.buffer_size
        for step in range(steps):
            # The turn's end cuts the episodes under way short.
            cut = ~turn.terminated[step] & (step == steps - 1)
            infos = [{"TimeLimit.truncated": flag} for flag in cut.tolist()]
            before, after = turn.observations[step : step + 2]
            buffer.add(
                before, after, turn.actions[step], turn.rewards[step], turn.terminated[step] | cut, infos
            )
        places = rows.repeat(buffer.n_envs), np.tile(np.arange(buffer.n_envs), steps)
        buffer.reprioritise(places, turn.errors.ravel())

    def _excluded_save_params(self) -> list[str]:
        return [*super()._excluded_save_params(), "workers", "_playing"]
