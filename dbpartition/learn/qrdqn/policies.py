"""The thesis's CNN with quantiles of the return."""

from typing import Annotated, Any

import torch as th
from gymnasium import spaces
from pydantic import Field
from sb3_contrib.qrdqn.policies import QRDQNPolicy
from stable_baselines3.common.type_aliases import Schedule

from dbpartition.learn.networks.pictures import PicturePolicy, PictureSettings, cnn_settings


class QuantileSettings(PictureSettings):
    n_quantiles: Annotated[int, Field(ge=1, le=512)] = 21


class QuantilePolicy(PicturePolicy, QRDQNPolicy):
    """The sigmoid CNN for sb3-contrib's ``QRDQN``."""

    allowed_settings = QuantileSettings

    def __init__(
        self,
        observation_space: spaces.Space,
        action_space: spaces.Discrete,
        lr_schedule: Schedule,
        **kwargs: Any,
    ) -> None:
        settings = cnn_settings(kwargs) | {"n_quantiles": kwargs.setdefault("n_quantiles", 21)}
        super().__init__(observation_space, action_space, lr_schedule, **kwargs)
        self.settings = settings

    def scores(self, observations: th.Tensor) -> th.Tensor:
        return self.quantile_net(observations).mean(dim=1)
