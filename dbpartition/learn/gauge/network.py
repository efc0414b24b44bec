"""The network on gauges, and its policy."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch as th
from gymnasium import spaces
from torch import nn

from dbpartition.core.bars import is_barred
from dbpartition.core.boats import Boats, Flags, Floats
from dbpartition.core.errors import InputError
from dbpartition.core.rules import Rules
from dbpartition.core.tracks import Track
from dbpartition.learn.gauge.features import GAUGE_COLUMNS, SWAP_COLUMNS, of_gauges, of_swaps
from dbpartition.learn.gauge.outlook import look_ahead
from dbpartition.learn.gauge.sight import PictureReader, Sight, WholeReader
from dbpartition.learn.networks.swap_network import Survey, SwapNetwork, Tensors, head, masked
from dbpartition.learn.networks.swap_policy import SwapNetworkPolicy

_GAUGE_WIDTH = 32
_UNLISTED = -30.0
"""The logit of an open swap that was not looked past."""


class GaugeNetwork(SwapNetwork):
    """One layer reads each gauge of a swap, and their sum joins the swap's own columns: any number will do."""

    track = Track.MODEL

    def __init__(
        self, observation_space: spaces.Box, actions: int, puzzle: dict[str, Any], widths: Sequence[int]
    ) -> None:
        if puzzle["paddlers"] is None:
            raise InputError("GaugePolicy reads a picture or DragonBoatRace-v0, which poses any puzzle.")
        super().__init__(observation_space, actions, puzzle)
        self.reader = WholeReader(puzzle) if puzzle.get("race") else PictureReader(puzzle)
        self.gauge = nn.Linear(GAUGE_COLUMNS, _GAUGE_WIDTH)
        self.gauges = nn.Linear(_GAUGE_WIDTH, widths[0])
        self.swap = nn.Linear(SWAP_COLUMNS, widths[0], bias=False)
        self.head = head(widths)

    def sight_of(self, boats: Boats, rules: Rules, is_open: Flags, records: Floats) -> Sight:
        layout, board = rules.layout(boats), rules.board(boats)
        quantities = board.quantities[:, layout.reads]
        parts = self.tensors(
            board.offsets,
            board.tolerances,
            np.broadcast_to(layout.hard, board.offsets.shape),
            np.broadcast_to(layout.levers, quantities.shape),
            quantities,
            is_barred(board.bars[..., None], np.arange(boats.places)),
            records,
            is_open,
        )
        return Sight(*parts, th.tensor(layout.swaps, device=parts[0].device))  # type: ignore[call-arg]

    def sight_in(self, observations: th.Tensor) -> Sight:
        return self.reader(observations, self.targets)

    def survey(self, sight: Sight) -> Survey:
        outlook = look_ahead(sight)
        gauges, swaps = of_gauges(sight, outlook), of_swaps(sight, outlook)
        unlisted = th.stack([th.full_like(sight.open, _UNLISTED), th.zeros_like(sight.open)], dim=2)
        outputs = unlisted.scatter(
            1, outlook.listed[..., None].expand(-1, -1, 2), self._outputs(gauges, swaps)
        )

        def keep(actions: th.Tensor) -> Tensors:
            boats = th.arange(len(actions), device=actions.device)
            listed_as = (outlook.listed == actions[:, None]).int().argmax(dim=1)
            return gauges[boats, :, listed_as], swaps[boats, listed_as]

        return Survey(masked(outputs, sight.open), keep)

    def judge(self, *kept: th.Tensor) -> th.Tensor:
        return self._outputs(*kept)[:, 0]

    def _outputs(self, gauges: th.Tensor, swaps: th.Tensor) -> th.Tensor:
        return self.head(self.gauges(self.gauge(gauges).relu_().sum(dim=1)).add_(self.swap(swaps)))


class GaugePolicy(SwapNetworkPolicy):
    """For stock ``DQN`` and ``MaskablePPO``, on ``DragonBoatRace-v0`` or a picture. It uses the rules as a model."""

    network_class = GaugeNetwork
