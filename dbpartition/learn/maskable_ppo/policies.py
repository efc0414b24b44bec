"""The any-size network as an actor and a critic."""

from typing import Any

import numpy as np
import torch as th
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule

from dbpartition.envs.observations import Situation
from dbpartition.envs.rewards import SOLVED_REWARD
from dbpartition.learn.networks.swap_policy import Columns
from dbpartition.learn.networks.swap_scorer import DISCOUNT, ScorerPolicy, SwapScorer, scorer_settings


class SwapActorCritic(ScorerPolicy, MaskableActorCriticPolicy):
    """The scores are a policy's logits. For MaskablePPO, evolution, and training on tree searches."""

    features_extractor: SwapScorer

    def __init__(
        self,
        observation_space: spaces.Space,
        action_space: spaces.Space,
        lr_schedule: Schedule,
        **kwargs: Any,
    ) -> None:
        settings = scorer_settings(kwargs)
        super().__init__(observation_space, action_space, lr_schedule, **kwargs)
        self.settings = settings

    def _build(self, lr_schedule: Schedule) -> None:
        self._build_mlp_extractor()
        self.action_net = Columns(slice(-1))
        self.value_net = Columns(slice(-1, None))  # type: ignore[assignment]
        self.optimizer = self.optimizer_class(self.parameters(), lr=lr_schedule(1), **self.optimizer_kwargs)  # type: ignore[call-arg]

    def swaps_left(self, situation: Situation) -> th.Tensor:
        """The softmax of minus this is the policy, and its minimum reads the value as swaps left."""
        scores, values = self.features_extractor.scores_and_values(situation)
        left = 1 + (values / SOLVED_REWARD).clamp(min=1e-3).log() / np.log(DISCOUNT)
        return left + scores.amax(dim=1, keepdim=True) - scores
