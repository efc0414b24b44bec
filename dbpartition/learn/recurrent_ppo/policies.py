"""The CNN before an LSTM, for sb3-contrib's ``RecurrentPPO`` on the thesis's observation."""

from typing import Annotated, Any

import numpy as np
import torch as th
from gymnasium import spaces
from pydantic import Field
from sb3_contrib.common.recurrent.policies import RecurrentActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule

from dbpartition.agents.rollout import Chooser
from dbpartition.core.boats import Boats, Ints
from dbpartition.core.swaps import phase_actions
from dbpartition.envs.observations import pictures
from dbpartition.learn.networks.description import MASKED
from dbpartition.learn.networks.pictures import Masks, PicturePolicy, PictureSettings, cnn_settings


class RecurrentSettings(PictureSettings):
    lstm_hidden_size: Annotated[int, Field(ge=1, le=2048)] = 64
    n_lstm_layers: Annotated[int, Field(ge=1, le=4)] = 1
    shared_lstm: bool = False
    enable_critic_lstm: bool = True


class RecurrentBoatPolicy(PicturePolicy, RecurrentActorCriticPolicy):
    """``RecurrentPPO`` knows no masks, so the policy reads them off the observation itself."""

    allowed_settings = RecurrentSettings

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
        self.masks = Masks(self.puzzle["paddlers"], self.phase)
        # Every way to the action head first passes the observation through the actor's extractor.
        self.pi_features_extractor.register_forward_pre_hook(self._note_masks)
        self.action_net.register_forward_hook(self._apply_masks)

    def scores(self, observations: th.Tensor) -> th.Tensor:
        """The logits at the start of an episode."""
        state = observations.new_zeros(
            self.lstm_actor.num_layers, len(observations), self.lstm_actor.hidden_size
        )
        starts = observations.new_zeros(len(observations))
        distribution, _ = self.get_distribution(observations, (state, state), starts)
        return distribution.distribution.logits  # type: ignore[union-attr]

    def chooser(self, boats: Boats) -> Chooser:
        first_action = phase_actions(boats.paddlers, self.phase).start
        states = np.zeros(
            (2, self.lstm_actor.num_layers, len(boats), self.lstm_actor.hidden_size), np.float32
        )

        def choose(playing: Ints, seatings: Boats) -> Ints:
            actions, state = self.predict(
                pictures(seatings), tuple(states[:, :, playing]), deterministic=True
            )
            states[:, :, playing] = state
            return first_action + actions

        return choose

    def _note_masks(self, extractor: th.nn.Module, inputs: tuple[th.Tensor]) -> None:
        self._unmasked = self.masks(inputs[0])

    def _apply_masks(self, head: th.nn.Module, inputs: Any, logits: th.Tensor) -> th.Tensor:
        return logits.masked_fill(~self._unmasked, MASKED)
