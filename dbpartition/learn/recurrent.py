"""The CNN before an LSTM, for sb3-contrib's ``RecurrentPPO`` on the thesis's observation."""

from typing import Any

import torch as th
from gymnasium import spaces
from sb3_contrib.common.recurrent.policies import RecurrentActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule

from dbpartition.core.rules import action_masks
from dbpartition.core.swaps import Phase
from dbpartition.envs.observations import pictured_boats
from dbpartition.learn.description import Described
from dbpartition.learn.masked import MASKED
from dbpartition.learn.policies import cnn_settings


class RecurrentBoatPolicy(Described, RecurrentActorCriticPolicy):
    """``RecurrentPPO`` knows no masks, so the policy reads them off the observation itself."""

    def __init__(
        self,
        observation_space: spaces.Space,
        action_space: spaces.Space,
        lr_schedule: Schedule,
        **kwargs: Any,
    ) -> None:
        settings = cnn_settings(kwargs) | {"lstm_hidden_size": kwargs.setdefault("lstm_hidden_size", 64)}
        settings |= {
            key: kwargs[key]
            for key in ("n_lstm_layers", "shared_lstm", "enable_critic_lstm")
            if key in kwargs
        }
        super().__init__(observation_space, action_space, lr_schedule, **kwargs)
        self.settings = settings
        # Every way to the action head first passes the observation through the actor's extractor.
        self.pi_features_extractor.register_forward_pre_hook(self._note_masks)
        self.action_net.register_forward_hook(self._apply_masks)

    def scores(self, observations: th.Tensor) -> th.Tensor:
        """The logits at the start of an episode."""
        state = th.zeros(self.lstm_actor.num_layers, len(observations), self.lstm_actor.hidden_size)
        distribution: Any = self.get_distribution(observations, (state, state), th.zeros(len(observations)))[
            0
        ]
        return distribution.distribution.logits

    def _note_masks(self, extractor: th.nn.Module, inputs: tuple[th.Tensor]) -> None:
        sides = pictured_boats(inputs[0].cpu().numpy()).sides
        self._masks = th.as_tensor(action_masks(sides, Phase(self.puzzle["phase"])), device=self.device)

    def _apply_masks(self, head: th.nn.Module, inputs: Any, logits: th.Tensor) -> th.Tensor:
        return logits.masked_fill(~self._masks, MASKED)
