"""What the networks share that score every swap with one head, in pure torch, at any size."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import torch as th
from gymnasium import spaces
from numpy.typing import ArrayLike
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

from dbpartition.core.boats import Boats, Flags, Floats
from dbpartition.core.rules import Rules
from dbpartition.envs.targets import Targets
from dbpartition.learn.networks.description import MASKED, is_being_exported

Tensors = tuple[th.Tensor, ...]

_NUMBERS_AT_ONCE = 600_000


class Survey(NamedTuple):
    """``outputs`` (boats, actions, 2) has each swap's logit, ``MASKED`` if it is closed, and a critic's value.

    Given an action for each boat, ``keep`` returns the little that :meth:`SwapNetwork.judge` needs of those.
    """

    outputs: th.Tensor
    keep: Callable[[th.Tensor], Tensors]


class SwapNetwork(BaseFeaturesExtractor):
    """Its weights suit any size. Only reading an observation depends on the ``puzzle`` of an action space.

    A picture leaves out its ``targets``, so they are kept here.
    """

    def __init__(self, observation_space: spaces.Box, actions: int, puzzle: dict[str, Any]) -> None:
        super().__init__(observation_space, actions + 1)
        self.targets = None if puzzle.get("race") else Targets.named_in(puzzle)

    def sight_of(self, boats: Boats, rules: Rules, is_open: Flags, records: Floats) -> Any:
        """Its input for any boats, given which swaps are open and the table of their ``Records``."""
        raise NotImplementedError

    def sight_in(self, observations: th.Tensor) -> Any:
        raise NotImplementedError

    def survey(self, sight: Any) -> Survey:
        raise NotImplementedError

    def judge(self, *kept: th.Tensor) -> th.Tensor:
        """The logits of the swaps that a survey has kept, for learning."""
        raise NotImplementedError

    def check_plays(self, name: str, boats: Boats, rules: Rules) -> None:
        """Refuse a puzzle that it cannot read."""

    def forward(self, observations: th.Tensor) -> th.Tensor:
        """For an actor and a critic: each logit, and last the swaps' values, weighted by their softmax."""
        logits, values = self.survey(self.sight_in(observations)).outputs.unbind(dim=2)
        return th.cat([logits, (logits.detach().softmax(dim=1) * values).sum(dim=1, keepdim=True)], dim=1)

    def tensors(self, *arrays: ArrayLike) -> list[th.Tensor]:
        device = next(self.parameters()).device
        return [th.as_tensor(np.array(array, np.float32), device=device) for array in arrays]


def head(widths: Sequence[int]) -> nn.Sequential:
    """From the sums of the first hidden layer to a logit and a value."""
    pairs = pairwise([*widths, 2])
    return nn.Sequential(*(layer for pair in pairs for layer in (nn.ReLU(inplace=True), nn.Linear(*pair))))


def masked(outputs: th.Tensor, is_open: th.Tensor) -> th.Tensor:
    return th.where(is_open[..., None] > 0, outputs, MASKED)


def log_values(logits: th.Tensor) -> th.Tensor:
    """The logarithm of each swap's discounted chance of success.

    A slight slope gives ties to the first action, whichever way a runtime rounds.
    """
    slope = 2e-5 * th.arange(logits.shape[1], device=logits.device)
    return nn.functional.logsigmoid(logits) - slope


def in_pieces(work: Callable[..., Tensors], numbers_a_boat: int, *batches: th.Tensor) -> Tensors:
    """``work`` on a few boats at a time, since a processor is slow with tables that outgrow its cache."""
    if is_being_exported():
        return work(*batches)
    room = _NUMBERS_AT_ONCE * (1 if batches[0].is_cpu else 200)
    pieces = zip(*(batch.split(max(1, room // numbers_a_boat)) for batch in batches), strict=True)
    return tuple(map(th.cat, zip(*(work(*piece) for piece in pieces), strict=True)))
