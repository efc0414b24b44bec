"""DQN that never takes a masked action, for networks that mark those actions themselves."""

from typing import Any, ClassVar

import numpy as np
import torch as th
from stable_baselines3 import DQN

from dbpartition.learn.algorithm import check_policy
from dbpartition.learn.networks.description import MASKED


class MaskedDQN(DQN):
    """Explores among the unmasked actions, with a coin for each environment, also while warming up."""

    needs: ClassVar[type]

    def _setup_model(self) -> None:
        check_policy(self)
        super()._setup_model()

    def predict(
        self, observation: Any, state: Any = None, episode_start: Any = None, deterministic: bool = False
    ) -> tuple[np.ndarray, Any]:
        return self._explore(observation, 0.0 if deterministic else self.exploration_rate), state

    def _sample_action(
        self, learning_starts: int, action_noise: Any = None, n_envs: int = 1
    ) -> tuple[Any, Any]:
        rate = 1.0 if self.num_timesteps < learning_starts else self.exploration_rate
        actions = self._explore(self._last_obs, rate)
        return actions, actions

    def _explore(self, observation: Any, rate: float) -> np.ndarray:
        tensor, batched = self.policy.obs_to_tensor(observation)
        with th.no_grad():
            scores = self.q_net(tensor).cpu().numpy()
        exploring = np.random.random(len(scores)) < rate
        unmasked = scores[exploring] > MASKED
        scores[exploring] = unmasked * (1 + np.random.random(unmasked.shape))
        actions = scores.argmax(axis=1)
        return actions if batched else actions.squeeze(axis=0)

    def train(self, gradient_steps: int, batch_size: int = 100) -> None:
        self.policy.set_training_mode(True)
        self._update_learning_rate(self.policy.optimizer)
        total = 0.0
        for _ in range(gradient_steps):
            loss = self.loss(batch_size)
            self.policy.optimizer.zero_grad()
            loss.backward()
            self.policy.optimizer.step()
            total += loss.item()
        self._n_updates += gradient_steps
        self.logger.record("train/n_updates", self._n_updates, exclude="tensorboard")
        self.logger.record_mean("train/loss", total / gradient_steps)

    def loss(self, batch_size: int) -> th.Tensor:
        raise NotImplementedError
