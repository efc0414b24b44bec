"""One policy around a :class:`SwapNetwork` for both stock ``DQN`` and stock ``MaskablePPO``."""

import copy
from typing import Annotated, Any, ClassVar, Self

import numpy as np
import torch as th
from gymnasium import spaces
from pydantic import BaseModel, Field
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.type_aliases import PyTorchObs, Schedule
from torch import nn

from dbpartition.core.errors import InputError
from dbpartition.envs.rewards import SOLVED_REWARD
from dbpartition.envs.targets import Targets
from dbpartition.learn.networks.description import Described, described_policy
from dbpartition.learn.networks.soap import SOAP
from dbpartition.learn.networks.swap_network import SwapNetwork, log_values
from dbpartition.learn.players.network import NetworkPlayer


class Columns(nn.Module):
    def __init__(self, columns: slice) -> None:
        super().__init__()
        self.columns = columns

    def forward(self, features: th.Tensor) -> th.Tensor:
        return features[:, self.columns]


class _Values(nn.Module):
    """The network as a Q-network. A value lies between 0 and the sparse reward, and a closed swap's is -1."""

    def __init__(self, network: SwapNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, observations: th.Tensor) -> th.Tensor:
        logs = log_values(self.network(observations)[:, :-1])
        return th.where(logs > -1000, SOLVED_REWARD * logs.exp(), -1.0)


class _Settings(BaseModel, extra="forbid"):
    net_arch: Annotated[list[Annotated[int, Field(ge=1, le=4096)]], Field(min_length=1, max_length=8)]


class SwapNetworkPolicy(Described, MaskableActorCriticPolicy):
    """``net_arch`` gives the widths of the head. The optimiser is SOAP unless another is given."""

    network_class: ClassVar[type[SwapNetwork]]
    allowed_settings = _Settings
    plays_races = True
    features_extractor: SwapNetwork

    def __init__(
        self,
        observation_space: spaces.Space,
        action_space: spaces.Discrete,
        lr_schedule: Schedule,
        **kwargs: Any,
    ) -> None:
        name = type(self).__name__
        if kwargs.pop("features_extractor_class", self.network_class) is not self.network_class:
            raise InputError(
                f"{name} has its own extractor. For yours, use a stock policy such as MlpPolicy."
            )
        if not (puzzle := getattr(action_space, "puzzle", None)):
            raise InputError(f"{name} needs a dbpartition environment's own action space.")
        widths = kwargs.get("net_arch") or [64, 32]
        widths = list(widths["pi"] if isinstance(widths, dict) else widths)
        kwargs |= {
            "net_arch": [],
            "features_extractor_class": self.network_class,
            "features_extractor_kwargs": {"actions": int(action_space.n), "puzzle": puzzle, "widths": widths},
        }
        super().__init__(observation_space, action_space, lr_schedule, **{"optimizer_class": SOAP, **kwargs})
        self.settings = {"net_arch": widths}

    def _build(self, lr_schedule: Schedule) -> None:
        self._build_mlp_extractor()
        self.action_net = Columns(slice(-1))
        self.value_net = Columns(slice(-1, None))  # type: ignore[assignment]
        self.optimizer = self.optimizer_class(self.parameters(), lr=lr_schedule(1), **self.optimizer_kwargs)  # type: ignore[call-arg]
        self.q_net = _Values(self.features_extractor)
        self.q_net_target = copy.deepcopy(self.q_net).requires_grad_(False)

    def player(self, name: str = "The policy") -> Any:
        return NetworkPlayer(self, name)

    def for_env(self, env: Any) -> Self:
        """A policy with these weights, for the observations of another environment, single or batched."""
        space = getattr(env, "single_action_space", env.action_space)
        policy = described_policy(type(self).__name__, space.puzzle, self.settings)
        policy.load_state_dict(self.state_dict())
        return policy.to(self.device)

    def set_extra_state(self, state: Any) -> None:
        """The weights suit any puzzle, so this policy's stays that of its own spaces."""
        super().set_extra_state(state)
        self._trained_on = None

    def predict(
        self,
        observation: Any,
        state: Any = None,
        episode_start: Any = None,
        deterministic: bool = False,
        action_masks: np.ndarray | None = None,
    ) -> Any:
        """It plays for the targets that a picture is labelled with, and while it explores, it learns for those."""
        network, before = self.features_extractor, self.features_extractor.targets
        network.targets = Targets.labelled_on(observation) or before
        try:
            return super().predict(observation, state, episode_start, deterministic, action_masks)
        finally:
            network.targets = self.q_net_target.network.targets = before if deterministic else network.targets

    def _predict(
        self, observation: PyTorchObs, deterministic: bool = False, action_masks: np.ndarray | None = None
    ) -> th.Tensor:
        """It draws only where it is given masks, since ``DQN`` explores in its own way."""
        if action_masks is None:
            return self.q_net(observation).argmax(dim=1)
        if not deterministic:
            return super()._predict(observation, deterministic, action_masks)
        values = self.q_net(observation)
        masks = th.as_tensor(action_masks, dtype=th.bool, device=values.device).view_as(values)
        return values.masked_fill(~masks, -2).argmax(dim=1)
