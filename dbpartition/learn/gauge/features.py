"""An outlook as a network's inputs: a row for each swap, and a row for each gauge of each swap.

Stored weights depend on the columns and their order.
"""

import torch as th

from dbpartition.core.rules import FAULT_COST
from dbpartition.learn.gauge.outlook import Outlook
from dbpartition.learn.gauge.sight import Sight

GAUGE_COLUMNS, SWAP_COLUMNS = 30, 30

_NOISE = 2e-5
"""In typical moves. Single precision cannot tell less than this from no error."""


def of_gauges(sight: Sight, outlook: Outlook) -> th.Tensor:
    """(boats, gauges, swaps, ``GAUGE_COLUMNS``). Errors count both as they are and in typical moves."""
    seconds, typical = outlook.seconds, outlook.typical[:, :-1]
    noise = _NOISE * typical
    now, first, best, alone = (
        part[:, :-1] for part in (outlook.now, outlook.first, seconds.best, seconds.alone)
    )
    in_reach = _least(alone, outlook, _behind(seconds.alone[:, -1:], outlook))
    errors = th.stack([first, alone, best, seconds.rest])
    mended = outlook.mended[:, :-1].abs()
    sizes = outlook.moves[:, :-1].abs() / typical
    moved = (sizes > 10 * _NOISE) * outlook.open[:, None]
    only_moved = moved * (moved.sum(dim=1, keepdim=True) == 1)
    open_count = outlook.open.sum(dim=1)[:, None, None].clamp(min=1)
    tolerances = sight.tolerances[..., None].minimum(3 * typical)
    of_each_swap = [
        _size(errors),
        errors < noise,
        errors / (errors + typical),
        errors[:2] < in_reach + noise,
        errors[:2] < sight.record[:, :1, None] - noise,
        _size(th.stack([mended, 20 * mended / typical, 20 * sizes, seconds.ways[:, :-1]])),
        moved[None],
    ]
    of_all_swaps = [
        _size(th.stack([now, in_reach, typical, tolerances, 100 * tolerances / typical])),
        (now < noise)[None],
        th.stack([moved, only_moved]).sum(dim=3, keepdim=True) / open_count,
        sight.hard[None, ..., None],
    ]
    return _joined([*of_each_swap, *of_all_swaps], first)


def of_swaps(sight: Sight, outlook: Outlook) -> th.Tensor:
    """(boats, swaps, ``SWAP_COLUMNS``): the standings after one swap and two, the bars, and the record."""
    seconds, noise = outlook.seconds, _NOISE * outlook.typical[:, :-1]
    margin = noise.sum(dim=1, keepdim=True)
    errors = th.stack([outlook.first, seconds.best])
    broken = (errors[:, :, :-1] > noise) * sight.hard[..., None]
    faults = errors[:, :, -1:].round() + broken.sum(dim=2, keepdim=True)
    totals = errors[:, :, :-1].sum(dim=2, keepdim=True)
    more_faults = _behind(faults, outlook)
    least = _least(totals, outlook, more_faults)
    record, age = sight.record[:, :1, None], sight.record[:, 1:, None]
    has_record = record < FAULT_COST
    barred = outlook.first[:, -1:]
    columns = [
        faults.log1p(),
        faults == 0,
        more_faults.clamp(max=3),
        _size(totals),
        _size(least),
        (faults == 0) & (totals < margin),
        (more_faults == 0) & (totals < least + margin),
        (faults == 0) & (totals < record - margin),
        th.stack([outlook.moves[:, -1:], seconds.alone[:, -1:] - barred, barred % 2]),
        _size(th.stack([seconds.ways[:, -1:], outlook.mended[:, -1:]])),
        _size(seconds.near).transpose(0, 1)[:, :, None],
        outlook.scarcity.transpose(0, 1)[:, :, None],
        has_record[None],
        _size(th.stack([record, age])) * has_record,
        _size(outlook.open.sum(dim=1))[None, :, None, None],
    ]
    return _joined(columns, barred)[:, 0]


def _behind(values: th.Tensor, outlook: Outlook) -> th.Tensor:
    """How far each swap's value lies above the least of the open ones."""
    return (values - _least(values, outlook, 0)).relu()


def _least(values: th.Tensor, outlook: Outlook, ruled_out: th.Tensor | int) -> th.Tensor:
    penalties = FAULT_COST * (1 - outlook.open[:, None] + ruled_out)
    return (values + penalties).amin(dim=-1, keepdim=True).clamp(max=FAULT_COST)


def _size(values: th.Tensor) -> th.Tensor:
    """A logarithm that is 0 for nothing and 1 for about 20."""
    return values.clamp(min=0).add_(1).log_().div_(3)


def _joined(groups: list[th.Tensor], like: th.Tensor) -> th.Tensor:
    """Each group has its columns along its first axis, and the result has all of them along its last."""
    return th.cat([group.float().expand(-1, *like.shape) for group in groups]).permute(1, 2, 3, 0)
