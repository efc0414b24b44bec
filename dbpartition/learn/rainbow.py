"""Prioritised replay, and the DQN that trains on it and on categorical values."""

from typing import Any

import numpy as np
import torch as th
from numpy.typing import NDArray
from stable_baselines3 import DQN
from stable_baselines3.common.buffers import NStepReplayBuffer
from stable_baselines3.common.type_aliases import ReplayBufferSamples
from torch.nn.functional import smooth_l1_loss

from dbpartition.learn.distributional import CategoricalPolicy, project

Ints = NDArray[np.int64]


class PrioritisedReplayBuffer(NStepReplayBuffer):
    """Draws a transition in proportion to its last error to the power ``alpha`` (Schaul et al., 2016).

    Sums are kept for each step of the vector environment, so a draw costs the two sides of the
    table and not its area.
    """

    def __init__(
        self, *args: Any, alpha: float = 0.6, n_steps: int = 1, gamma: float = 0.99, **kwargs: Any
    ) -> None:
        super().__init__(*args, n_steps=n_steps, gamma=gamma, **kwargs)
        self.alpha = alpha
        self.priorities, self._step_sums = (
            np.zeros((self.buffer_size, self.n_envs)),
            np.zeros(self.buffer_size),
        )
        self._highest = 1.0

    def add(self, *args: Any, **kwargs: Any) -> None:
        self.priorities[self.pos], self._step_sums[self.pos] = self._highest, self._highest * self.n_envs
        super().add(*args, **kwargs)

    def draw(self, count: int, beta: float) -> tuple[tuple[Ints, Ints], th.Tensor]:
        """Places of ``count`` transitions, and their importance weights, of which the largest is 1."""
        steps = np.random.choice(self.buffer_size, count, p=self._step_sums / self._step_sums.sum())
        running = self.priorities[steps].cumsum(axis=1)
        envs = (running < np.random.random((count, 1)) * running[:, -1:]).sum(axis=1)
        weights = self.priorities[steps, envs] ** -beta
        return (steps, envs), self.to_torch((weights / weights.max()).astype(np.float32))

    def reprioritise(self, places: tuple[Ints, Ints], errors: np.ndarray) -> None:
        self.priorities[places] = priorities = (np.abs(errors) + 1e-3) ** self.alpha
        self._step_sums[places[0]] = self.priorities[places[0]].sum(axis=1)
        self._highest = max(self._highest, float(priorities.max()))

    def transitions(self, places: tuple[Ints, Ints]) -> ReplayBufferSamples:
        """The n-step transitions from these places; the parent class would draw the environments itself."""
        last, envs = places[0].copy(), places[1]
        rewards, discounts = self.rewards[places].copy(), np.full(len(envs), self.gamma, np.float32)
        for _ in range(self.n_steps - 1):
            going = (self.dones[last, envs] == 0) & ((last + 1) % self.buffer_size != self.pos)
            last = (last + going) % self.buffer_size
            rewards += going * discounts * self.rewards[last, envs]
            discounts[going] *= self.gamma
        dones = self.dones[last, envs] * (1 - self.timeouts[last, envs])
        arrays = self.observations[places], self.actions[places], self.next_observations[last, envs]
        return ReplayBufferSamples(
            *map(self.to_torch, (*arrays, dones[:, None], rewards[:, None], discounts[:, None]))
        )


class RainbowDQN(DQN):
    """DQN that also trains a :class:`CategoricalPolicy`, and with ``prioritised`` replays by priority.

    The importance weights' exponent rises from 0.4 to 1 over the run.
    """

    def __init__(self, *args: Any, prioritised: bool = False, **kwargs: Any) -> None:
        if prioritised:
            # SB3 passes neither setting on to a buffer class that it did not choose.
            returns = {"n_steps": kwargs.pop("n_steps", 1), "gamma": kwargs.get("gamma", 0.99)}
            kwargs["replay_buffer_kwargs"] = returns | (kwargs.get("replay_buffer_kwargs") or {})
            kwargs["replay_buffer_class"] = PrioritisedReplayBuffer
        super().__init__(*args, **kwargs)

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
