"""Any puzzle as tensors, from boats and rules, from the race's observation, or from the thesis's picture."""

from typing import Any, NamedTuple

import torch as th
from torch import nn

from dbpartition.core.layout import Shape, meter_of
from dbpartition.core.rules import FAULT_COST
from dbpartition.core.swaps import Phase, swap_table
from dbpartition.envs.targets import Targets
from dbpartition.envs.whole import Whole, swaps_named_in
from dbpartition.learn.networks.pictures import LEFT_ONLY, RIGHT_ONLY, Masks


class Sight(NamedTuple):
    """The parts of ``envs.whole.Whole`` for a batch, and the two places of each swap, (actions, 2).

    Where there has been no legal seating, the record's error is ``FAULT_COST``.
    """

    offsets: th.Tensor
    tolerances: th.Tensor
    hard: th.Tensor
    levers: th.Tensor
    quantities: th.Tensor
    barred: th.Tensor
    record: th.Tensor
    open: th.Tensor
    swaps: th.Tensor


class WholeReader(nn.Module):
    swaps: th.Tensor

    def __init__(self, puzzle: dict[str, Any]) -> None:
        super().__init__()
        self.sizes = len(puzzle["cells"]), len(puzzle["gauges"])
        self.register_buffer("swaps", th.tensor(swaps_named_in(puzzle)), persistent=False)

    def forward(self, observations: th.Tensor, targets: None) -> Sight:
        shown = Whole.shown_by(observations, *self.sizes)
        record = th.where(shown.record < 0, FAULT_COST, shown.record)
        return Sight(shown.offsets, shown.tolerances, *shown[3:7], record, shown.open, self.swaps)


class PictureReader(nn.Module):
    """Heel and trim as ``Rules`` reads them. A picture has no past, so its record is the seating itself."""

    swaps: th.Tensor
    levers: th.Tensor
    keeps_parity: th.Tensor
    is_left: th.Tensor

    def __init__(self, puzzle: dict[str, Any]) -> None:
        super().__init__()
        paddlers, self.phase = puzzle["paddlers"], Phase(puzzle["phase"])
        meter = meter_of(Shape(paddlers), "sums", ())
        self.masks = Masks(paddlers, self.phase)
        self.register_buffer("swaps", th.tensor(swap_table(paddlers, self.phase)), persistent=False)
        self.register_buffer("levers", th.tensor(meter.layout.levers).float(), persistent=False)
        self.register_buffer("keeps_parity", th.tensor(meter.keeps_parity), persistent=False)
        self.register_buffer("is_left", 1 - th.arange(paddlers).float() % 2, persistent=False)

    def forward(self, observations: th.Tensor, targets: Targets) -> Sight:
        is_open = self.masks(observations).float()
        planes = observations.flatten(2)
        weights = planes[:, :1]
        offsets = weights[:, 0] @ self.levers.T - weights.new_tensor([targets.heel, targets.trim])
        tolerances = self._tolerances(weights[:, 0], offsets, targets)
        barred = (
            planes[:, LEFT_ONLY, :, None] * (1 - self.is_left) + planes[:, RIGHT_ONLY, :, None] * self.is_left
        )
        is_legal = barred.flatten(1)[:, :: len(self.is_left) + 1].sum(dim=1) == 0
        error = th.where(is_legal, (offsets.abs() - tolerances).relu().sum(dim=1), FAULT_COST)
        quantities = weights.expand(-1, 2, -1)
        return Sight(
            offsets,
            tolerances,
            th.zeros_like(offsets),
            self.levers.expand_as(quantities),
            quantities,
            barred,
            th.stack([error, th.zeros_like(error)], dim=1),
            is_open,
            self.swaps,
        )

    def _tolerances(self, weights: th.Tensor, offsets: th.Tensor, targets: Targets) -> th.Tensor:
        heel, trim = targets.rules().relaxations
        unjudged = {Phase.LEFT_RIGHT: [heel, FAULT_COST], Phase.FRONT_BACK: [FAULT_COST, trim]}
        given = weights.new_tensor(unjudged.get(self.phase, [heel, trim]))
        is_whole = (weights - weights.floor()).sum(dim=1, keepdim=True) == 0
        return th.where(is_whole & self.keeps_parity & (offsets % 2 == 1) & (given == 0), 1.0, given)
