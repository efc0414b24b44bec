"""Policies that learn a distribution of returns: Categorical DQN and Rainbow."""

from typing import Annotated, Any

import torch as th
from pydantic import Field
from stable_baselines3.dqn.policies import QNetwork
from torch import nn

from dbpartition.envs.rewards import SOLVED_REWARD
from dbpartition.learn.dqn.policies import BoatPolicy, dueling
from dbpartition.learn.networks.pictures import PictureSettings


def project(probabilities: th.Tensor, returns: th.Tensor, support: th.Tensor) -> th.Tensor:
    """Share the mass at each of ``returns`` (batch, atoms) between the two atoms of ``support`` beside it."""
    distances = (returns.clamp(support[0], support[-1])[:, :, None] - support).abs() / (
        support[1] - support[0]
    )
    return (probabilities[:, :, None] * (1 - distances).clamp(min=0)).sum(dim=1)


class NoisyLinear(nn.Linear):
    """Factorised Gaussian noise of a learned size (Fortunato et al., 2018), drawn anew at each training call."""

    def __init__(self, in_features: int, out_features: int, sigma: float = 0.5) -> None:
        super().__init__(in_features, out_features)
        self.weight_sigma = nn.Parameter(th.full_like(self.weight, sigma / in_features**0.5))
        self.bias_sigma = nn.Parameter(th.full_like(self.bias, sigma / in_features**0.5))

    def forward(self, input: th.Tensor) -> th.Tensor:
        if not self.training:
            return super().forward(input)
        noise = th.randn(self.in_features + self.out_features, device=input.device)
        inward, outward = (noise.sign() * noise.abs().sqrt()).split([self.in_features, self.out_features])
        weight = self.weight + self.weight_sigma * outward.outer(inward)
        return nn.functional.linear(input, weight, self.bias + self.bias_sigma * outward)


class CategoricalNetwork(QNetwork):
    """Atoms from 0 to the sparse reward. Calling it gives their mean, so it acts like any Q-network."""

    support: th.Tensor

    def __init__(self, atoms: int, rainbow: bool, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        last: Any = self.q_net[-1]
        # Rainbow's extra row is the state's value, for the dueling sum.
        self.q_net[-1] = (NoisyLinear if rainbow else nn.Linear)(
            last.in_features, (last.out_features + rainbow) * atoms
        )
        self.rainbow = rainbow
        self.register_buffer("support", th.linspace(0, SOLVED_REWARD, atoms))

    def logits(self, obs: th.Tensor) -> th.Tensor:
        """(batch, actions, atoms)"""
        rows = super().forward(obs).unflatten(1, (-1, len(self.support)))
        return dueling(rows[:, :1], rows[:, 1:]) if self.rainbow else rows

    def forward(self, obs: Any) -> th.Tensor:
        return self.logits(obs).softmax(dim=2) @ self.support


class CategoricalSettings(PictureSettings):
    atoms: Annotated[int, Field(ge=2, le=512)] = 21


class CategoricalPolicy(BoatPolicy):
    """Categorical DQN (Bellemare et al., 2017), for :class:`RainbowDQN` with the sparse reward."""

    allowed_settings = CategoricalSettings
    sparse_only = True
    q_net: CategoricalNetwork
    q_net_target: CategoricalNetwork

    def __init__(self, *args: Any, atoms: int = 21, **kwargs: Any) -> None:
        self.atoms = atoms
        super().__init__(*args, **kwargs)
        self.settings["atoms"] = atoms

    def make_q_net(self) -> QNetwork:
        arguments = self._update_features_extractor(self.net_args)
        return CategoricalNetwork(self.atoms, self.dueling, **arguments).to(self.device)


class RainbowPolicy(CategoricalPolicy):
    """Categorical, Double and Dueling, with a noisy last layer (Hessel et al., 2018)."""

    double_q = True
    dueling = True
