"""Prioritised replay."""

from typing import Any

import numpy as np
import torch as th
from stable_baselines3.common.buffers import NStepReplayBuffer
from stable_baselines3.common.type_aliases import ReplayBufferSamples

from dbpartition.core.boats import Ints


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
        self.priorities = np.zeros((self.buffer_size, self.n_envs))
        self._step_sums = np.zeros(self.buffer_size)
        self._highest = 1.0

    def add(self, *args: Any, **kwargs: Any) -> None:
        self.priorities[self.pos] = self._highest
        self._step_sums[self.pos] = self._highest * self.n_envs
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
