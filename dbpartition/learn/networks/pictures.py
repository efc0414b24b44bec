"""What every policy that reads the thesis's picture shares. Its forward pass is pure torch, so it can be exported."""

import warnings
from typing import Annotated, Any

import numpy as np
import torch as th
from pydantic import BaseModel, Field
from torch import nn

from dbpartition.agents.rollout import STOP, Chooser
from dbpartition.core.boats import LEFT, RIGHT, Boats, Ints
from dbpartition.core.errors import InputError
from dbpartition.core.swaps import Phase, phase_actions, swap_table
from dbpartition.envs.observations import pictures
from dbpartition.envs.targets import Targets
from dbpartition.learn.networks.cnn import BoatCNN, activation_class
from dbpartition.learn.networks.description import UNWRAPPED, Described, Settings, is_being_exported
from dbpartition.learn.players.loops import Loops
from dbpartition.learn.players.picture import PicturePlayer

LEFT_ONLY, RIGHT_ONLY = 1 + LEFT, 1 + RIGHT
"""Planes of the picture."""


class _CnnSettings(BaseModel, extra="forbid"):
    kernels: Annotated[int, Field(ge=1, le=1024)]
    activation: str
    scale: float


class PictureSettings(Settings):
    activation_fn: str = ""
    features_extractor_kwargs: _CnnSettings | None = None


def cnn_settings(kwargs: dict[str, Any]) -> dict[str, Any]:
    """Make the sigmoid CNN the default in ``kwargs``, and return the settings that describe it.

    The default lives in the policy classes because the Zoo's tuning replaces ``policy_kwargs`` whole.
    """
    activation = kwargs["activation_fn"] = activation_class(kwargs.get("activation_fn", "sigmoid"))
    extractor = dict(kwargs.get("features_extractor_kwargs") or {})
    if kwargs.setdefault("features_extractor_class", BoatCNN) is BoatCNN:
        extractor = {"kernels": 64, "activation": activation, "scale": 12.0} | extractor
    kwargs["features_extractor_kwargs"] = extractor
    if kwargs.get("net_arch") is None:
        kwargs["net_arch"] = [128, 128]
    return {
        "net_arch": kwargs["net_arch"],
        "activation_fn": activation,
        "features_extractor_kwargs": extractor,
    }


class Masks(nn.Module):
    """``core.rules.action_masks``, read off pictures."""

    seats: th.Tensor
    crosses: th.Tensor
    is_first: th.Tensor

    def __init__(self, paddlers: int, phase: Phase) -> None:
        super().__init__()
        self.shape = 4, paddlers // 2, 2
        seats = th.tensor(swap_table(paddlers, phase))
        self.register_buffer("seats", seats.T.contiguous(), persistent=False)
        self.register_buffer("crosses", seats[:, 0] % 2 != seats[:, 1] % 2, persistent=False)
        self.register_buffer("is_first", th.arange(len(seats)) == 0, persistent=False)

    def forward(self, observations: th.Tensor) -> th.Tensor:
        if not is_being_exported():
            self._check(observations)
        planes = observations.flatten(2)
        # A swap across the boat names its left seat first.
        tied = planes[:, LEFT_ONLY].index_select(1, self.seats[0]) + planes[:, RIGHT_ONLY].index_select(
            1, self.seats[1]
        )
        masks = ~(self.crosses & (tied > 0))
        return masks | (self.is_first & (masks.sum(dim=1, keepdim=True) == 0))

    def _check(self, observations: th.Tensor) -> None:
        """The planes of the sides hold only noughts and ones, in a true picture and in a recurrent batch's padding."""
        sides = observations[:, 1:]
        if observations.shape[1:] != self.shape or not th.equal(sides, sides * sides):
            raise InputError(f"This policy was shown something other than a boat's picture. {UNWRAPPED}")


class PicturePolicy(Described):
    """Mixin for a policy of one size and phase, which plays for the targets that it was last trained on."""

    allowed_settings = PictureSettings
    _shown: Targets | None = None

    def scores(self, observations: th.Tensor) -> th.Tensor:
        """(batch, actions); the highest is the action taken."""
        raise NotImplementedError

    def player(self, name: str = "The policy") -> Any:
        return PicturePlayer(self, name)

    def chooser(self, boats: Boats) -> Chooser:
        """Plays ``boats``, and stops each when it can find nothing new."""
        policy: Any = self
        first_action = phase_actions(boats.paddlers, self.phase).start
        loops = Loops(len(boats), policy.observation_space.shape)

        def choose(playing: Ints, seatings: Boats) -> Ints:
            seen = pictures(seatings)
            looping = loops.closed_by(playing, seen)
            return np.where(looping, STOP, first_action + policy.predict(seen, deterministic=True)[0])

        return choose

    @property
    def phase(self) -> Phase:
        return Phase(self.puzzle["phase"])

    @property
    def targets(self) -> Targets:
        return Targets.named_in(self.puzzle)

    # Stable-Baselines3 never tells a policy its environment. These three are its ways to a policy that
    # acts greedily, acts at random, and is about to learn. An evaluation's environment may have other
    # targets, so those that count are the first since the last update, and never those of a greedy predict.

    def predict(
        self,
        observation: Any,
        state: Any = None,
        episode_start: Any = None,
        deterministic: bool = False,
        **kwargs: Any,
    ) -> Any:
        shown = self._shown
        result = super().predict(observation, state, episode_start, deterministic, **kwargs)  # type: ignore[misc]
        if deterministic:
            self._shown = shown
        return result

    def obs_to_tensor(self, observation: Any) -> Any:
        self._notice(observation)
        return super().obs_to_tensor(observation)  # type: ignore[misc]

    def is_vectorized_observation(self, observation: Any) -> bool:
        self._notice(observation)
        return super().is_vectorized_observation(observation)  # type: ignore[misc]

    def set_training_mode(self, mode: bool) -> None:
        if mode and self._shown:
            self.puzzle = self.puzzle | self._shown.named()
            self._shown = None
        super().set_training_mode(mode)  # type: ignore[misc]

    def _notice(self, observation: Any) -> None:
        if not (shown := Targets.labelled_on(observation)) or not hasattr(self.action_space, "puzzle"):
            return
        self._shown = self._shown or shown
        if misfit := self.targets.misfit(shown, self.phase):
            warnings.warn(
                f"This policy {misfit}. It plays the wrong puzzle until it is trained on this one.",
                stacklevel=4,
            )
