"""The any-size network as a Q-network."""

from typing import Any

import numpy as np
import torch as th
from gymnasium import spaces
from stable_baselines3.common.type_aliases import Schedule
from stable_baselines3.dqn.policies import DQNPolicy, QNetwork
from torch import nn

from dbpartition.envs.observations import Situation
from dbpartition.learn.networks.soap import SOAP
from dbpartition.learn.networks.swap_scorer import (
    DISCOUNT,
    ScorerPolicy,
    SwapScorer,
    scorer_settings,
    situation_in,
)


class SwapQNetwork(QNetwork):
    features_extractor: SwapScorer

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.q_net = nn.Sequential()

    def forward(self, obs: Any) -> th.Tensor:
        return self.features_extractor.scores(situation_in(obs))


class SwapPolicy(ScorerPolicy, DQNPolicy):
    """Each score is the logit of the swap's value as a share of the reward. ``net_arch`` gives the widths."""

    q_net: SwapQNetwork

    def __init__(
        self,
        observation_space: spaces.Space,
        action_space: spaces.Discrete,
        lr_schedule: Schedule,
        **kwargs: Any,
    ) -> None:
        settings = scorer_settings(kwargs)
        super().__init__(observation_space, action_space, lr_schedule, **{"optimizer_class": SOAP, **kwargs})
        self.settings = settings

    def make_q_net(self) -> QNetwork:
        return SwapQNetwork(**self._update_features_extractor(self.net_args)).to(self.device)

    def swaps_left(self, situation: Situation) -> th.Tensor:
        return 1 + nn.functional.logsigmoid(self.q_net.features_extractor.scores(situation)) / np.log(
            DISCOUNT
        )
