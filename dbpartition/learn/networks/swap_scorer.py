"""One network for every size: it scores each swap with the same weights."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal

import numpy as np
import torch as th
from gymnasium import spaces
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

from dbpartition.core.boats import Flags
from dbpartition.core.errors import InputError
from dbpartition.core.swaps import swap_table
from dbpartition.core.tracks import Track
from dbpartition.core.trail import OPEN
from dbpartition.envs.observations import Situation, frames_by_length
from dbpartition.learn.networks.description import MASKED, UNWRAPPED, Described, Settings, is_being_exported
from dbpartition.learn.networks.features import DETAIL, describe
from dbpartition.learn.players.swaps import SwapPlayer

DISCOUNT = 0.95
"""Values are read as this to the power of the swaps that follow; the configs train with it."""


class SwapScorer(BaseFeaturesExtractor):
    """Gives a score for each open swap (``MASKED`` for the others) and, last, the seating's value.

    The boat-wide features (size, tolerances, the trim net of drummer and steer) come in through a
    side branch, which joins each swap's first layer. ``detail`` says which features it reads.
    """

    track = Track.MODEL

    def __init__(
        self, observation_space: spaces.Box, widths: Sequence[int] = (64, 32), detail: str = "coarse"
    ) -> None:
        shape = observation_space.shape
        if len(shape) != 1 or shape[0] not in frames_by_length():
            raise InputError(f"This policy needs the observation of DragonBoatAnySize-v0. {UNWRAPPED}")
        if detail not in DETAIL:
            raise InputError(f'There is no detail "{detail}": use {", ".join(DETAIL)}.')
        super().__init__(observation_space, len(swap_table(frames_by_length()[shape[0]])) + 1)
        self._swap_columns, self._crew_columns = DETAIL[detail]
        self.swap = nn.Linear(self._swap_columns, widths[0], bias=False)
        self.side_branch = nn.Sequential(
            nn.Linear(self._crew_columns, widths[-1]), nn.ReLU(), nn.Linear(widths[-1], widths[0])
        )
        layers = [(nn.ReLU(inplace=True), nn.Linear(*pair)) for pair in pairwise([*widths, 2])]
        self.body = nn.Sequential(*(layer for pair in layers for layer in pair))

    def rows(self, situation: Situation, wanted: Flags) -> th.Tensor:
        """A score and a value for each of the ``wanted`` (boats, actions) swaps, (swaps, 2)."""
        arrays = (
            *describe(*situation, swap_table(situation.weights.shape[1]), wanted),
            np.nonzero(wanted)[0],
        )
        swaps, crews, owners = (th.as_tensor(array, device=self.swap.weight.device) for array in arrays)
        of_crews = self.side_branch(crews[:, : self._crew_columns]).index_select(0, owners)
        return self.body(of_crews.addmm_(swaps[:, : self._swap_columns], self.swap.weight.T))

    def scores(self, situation: Situation) -> th.Tensor:
        """Each action's score, for boats of any one size, padded or not."""
        wanted = situation.memory[:, :, OPEN] > 0
        return _spread(self.rows(situation, wanted)[:, 0], wanted, MASKED)

    def scores_and_values(self, situation: Situation) -> tuple[th.Tensor, th.Tensor]:
        """A seating's value is that of its swaps, weighted by the softmax of their scores."""
        wanted = situation.memory[:, :, OPEN] > 0
        rows = self.rows(situation, wanted)
        scores = _spread(rows[:, 0], wanted, MASKED)
        values = _spread(rows[:, 1], wanted, 0.0)
        return scores, (scores.detach().softmax(dim=1) * values).sum(dim=1, keepdim=True)

    def forward(self, observations: th.Tensor) -> th.Tensor:
        return th.cat(self.scores_and_values(situation_in(observations)), dim=1)


def situation_in(observations: th.Tensor) -> Situation:
    if is_being_exported():
        raise InputError(
            "An any-size network cannot be traced or exported: its features are computed outside torch, "
            "and a trace would replay those of its example. The CNN policies can."
        )
    shown = observations.cpu().numpy()
    situation = Situation.shown_by(shown)
    if not np.array_equal(
        situation.sides, shown[:, situation.sides.shape[1] :][:, : situation.sides.shape[1]]
    ):
        raise InputError(f"This policy was shown sides that are not whole numbers. {UNWRAPPED}")
    return situation


def _spread(rows: th.Tensor, wanted: Flags, filler: float) -> th.Tensor:
    places = th.as_tensor(np.flatnonzero(wanted), device=rows.device)
    return rows.new_full((wanted.size,), filler).index_copy_(0, places, rows).view(wanted.shape)


class ScorerSettings(Settings):
    detail: Literal["coarse", "fine", "matched"] = "coarse"


def scorer_settings(kwargs: dict[str, Any]) -> dict[str, Any]:
    """Turn ``net_arch`` and ``detail`` in ``kwargs`` into a scorer, and return them as the settings."""
    widths = list(kwargs.get("net_arch") or (64, 32))
    detail = kwargs.pop("detail", "coarse")
    if kwargs.get("features_extractor_class", SwapScorer) is not SwapScorer:
        raise InputError(
            "The any-size policies have their own extractor. For yours, use a stock policy such as MlpPolicy."
        )
    kwargs["net_arch"] = []
    kwargs["features_extractor_class"] = SwapScorer
    kwargs["features_extractor_kwargs"] = {"widths": widths, "detail": detail}
    return {"net_arch": widths, "detail": detail}


class ScorerPolicy(Described):
    """Mixin for a policy around a :class:`SwapScorer`."""

    allowed_settings = ScorerSettings

    def swaps_left(self, situation: Situation) -> th.Tensor:
        """For each action, how many swaps it expects to need, that one included."""
        raise NotImplementedError

    def player(self, name: str = "The policy") -> Any:
        return SwapPlayer(self)
