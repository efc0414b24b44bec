"""The DQN that trains on prioritised replay and on categorical values."""

from typing import Any

import numpy as np
import torch as th
from stable_baselines3 import DQN
from stable_baselines3.common.type_aliases import ReplayBufferSamples
from torch.nn.functional import smooth_l1_loss

from dbpartition.learn.rainbow.buffer import PrioritisedReplayBuffer
from dbpartition.learn.rainbow.policies import CategoricalPolicy, project


class RainbowDQN(DQN):
    """DQN that also trains a :class:`CategoricalPolicy`, and with ``prioritised`` replays by priority.

    The importance weights' exponent rises from 0.4 to 1 over the run.
    """

    def __init__(self, *args: Any, prioritised: bool = False, **kwargs: Any) -> None:
        self.prioritised = prioritised
        super().__init__(*args, **kwargs)

    def _setup_model(self) -> None:
        if self.prioritised:
            self.replay_buffer_class = PrioritisedReplayBuffer
            # SB3 passes neither setting on to a buffer class that it did not choose.
            self.replay_buffer_kwargs = (
                {"n_steps": self.n_steps} | self.replay_buffer_kwargs | {"gamma": self.gamma}
            )
        super()._setup_model()

    def _sample_action(self, *args: Any, **kwargs: Any) -> tuple[np.ndarray, np.ndarray]:
        if self.exploration_rate or self.num_timesteps < self.learning_starts:
            return super()._sample_action(*args, **kwargs)
        # With no epsilon, exploring is left to the noisy layers, which predict() would switch off.
        self.policy.set_training_mode(True)
        with th.no_grad():
            actions = self.policy(self.policy.obs_to_tensor(self._last_obs)[0]).cpu().numpy()  # type: ignore[arg-type]
        return actions, actions

    def train(self, gradient_steps: int, batch_size: int = 100) -> None:
        self.policy.set_training_mode(True)
        self._update_learning_rate(self.policy.optimizer)
        buffer: Any = self.replay_buffer
        for _ in range(gradient_steps):
            if isinstance(buffer, PrioritisedReplayBuffer):
                places, weights = buffer.draw(batch_size, beta=1 - 0.6 * self._current_progress_remaining)
                losses, errors = self.losses(buffer.transitions(places))
                buffer.reprioritise(places, errors.detach().cpu().numpy())
                loss = (weights * losses).mean()
            else:
                loss = self.losses(buffer.sample(batch_size))[0].mean()
            self.policy.optimizer.zero_grad()
            loss.backward()
            th.nn.utils.clip_grad_norm_(self.policy.parameters(), self.max_grad_norm)
            self.policy.optimizer.step()
            self.logger.record_mean("train/loss", loss.item())
        self._n_updates += gradient_steps

    def losses(self, batch: ReplayBufferSamples) -> tuple[th.Tensor, th.Tensor]:
        """Each transition's loss, and the error that sets its priority."""
        rows, actions, policy = th.arange(len(batch.actions)), batch.actions.long()[:, 0], self.policy
        reach = (1 - batch.dones) * (self.gamma if batch.discounts is None else batch.discounts)
        if not isinstance(policy, CategoricalPolicy):
            with th.no_grad():
                targets = batch.rewards + reach * self.q_net_target(batch.next_observations).amax(
                    1, keepdim=True
                )
            values = self.q_net(batch.observations)[rows, actions]
            return smooth_l1_loss(values, targets[:, 0], reduction="none"), values - targets[:, 0]
        with th.no_grad():
            support = policy.q_net.support
            following = policy.q_net_target.logits(batch.next_observations).softmax(dim=2)
            best = (policy.q_net(batch.next_observations) if policy.double_q else following @ support).argmax(
                dim=1
            )
            targets = project(following[rows, best], batch.rewards + reach * support, support)
        losses = -(targets * policy.q_net.logits(batch.observations)[rows, actions].log_softmax(dim=1)).sum(
            dim=1
        )
        return losses, losses + th.xlogy(targets, targets).sum(dim=1)
