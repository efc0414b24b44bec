"""Temporal-difference learning for the any-size network."""

import numpy as np
import torch as th
from stable_baselines3.common.type_aliases import ReplayBufferSamples
from torch.nn.functional import binary_cross_entropy_with_logits

from dbpartition.envs.rewards import SOLVED_REWARD
from dbpartition.learn.dqn.masked import MaskedDQN
from dbpartition.learn.networks.swap_scorer import situation_in
from dbpartition.learn.swap_dqn.policies import SwapPolicy


class SwapDQN(MaskedDQN):
    """Fits a :class:`SwapPolicy` by cross-entropy on the swap that was taken."""

    policy: SwapPolicy
    needs = SwapPolicy

    def loss(self, batch_size: int) -> th.Tensor:
        assert self.replay_buffer is not None
        return binary_cross_entropy_with_logits(
            *self.logits_and_targets(self.replay_buffer.sample(batch_size))
        )

    def logits_and_targets(self, batch: ReplayBufferSamples) -> tuple[th.Tensor, th.Tensor]:
        """Each is (batch, 1)."""
        with th.no_grad():
            following = self.q_net_target(batch.next_observations).amax(dim=1, keepdim=True).sigmoid()
            discounts = self.gamma if batch.discounts is None else batch.discounts
            targets = (batch.rewards / SOLVED_REWARD + (1 - batch.dones) * discounts * following).clamp(0, 1)
        situation = situation_in(batch.observations)
        taken = batch.actions.cpu().numpy() == np.arange(situation.memory.shape[1])
        return self.policy.q_net.features_extractor.rows(situation, taken)[:, :1], targets
