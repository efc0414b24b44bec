"""What one swap and two would do to the gauges and bars. It is pure torch, and knows nothing of boats.

The count of people barred is read as one more gauge, the last, with no tolerance. For every gauge, a table
says what it adds to the reading if the person in one place goes to another. A swap is two such entries, two
swaps that share no place add, and two that share one send three people round a ring, which is three entries.
"""

from typing import NamedTuple

import torch as th
from torch import nn

from dbpartition.learn.gauge.sight import Sight
from dbpartition.learn.networks.swap_network import Tensors, in_pieces

SHORTLIST = 96
"""So many swaps, those that leave the least, are looked past and scored."""

_FAULT = 8.0
"""What someone barred costs, in typical moves of all the soft gauges together."""

_AHEAD_OF_THE_REST = 500.0
"""How many times a gauge counts, where it is to come first."""

_NEVER = 1e9


class Seconds(NamedTuple):
    """What the second swaps can do after each first one. All are (boats, gauges + 1, swaps), unless said.

    ``best`` has the errors after the one that leaves the least in all. ``alone`` is the least to which each
    gauge can be brought by itself, ``ways`` a soft count of the swaps that do so, and ``rest`` what the other
    gauges then come to. ``near`` (boats, 2, swaps) counts those that are very nearly and nearly the best.
    """

    best: th.Tensor
    alone: th.Tensor
    ways: th.Tensor
    rest: th.Tensor
    near: th.Tensor


class Outlook(NamedTuple):
    """``listed`` (boats, swaps) has the actions that were looked past, and ``open`` whether each may be taken.

    ``now`` has the errors and ``typical`` a swap's usual move, (boats, gauges + 1, 1). For each listed swap,
    ``moves`` is how far it moves each reading, ``first`` has the errors after it, and ``mended`` the offsets to
    be expected once everyone still barred has moved too. ``scarcity`` (boats, 3, swaps) is high if those whom
    it frees have few other swaps that free them, few that free two at once, or none of those.
    """

    listed: th.Tensor
    open: th.Tensor
    now: th.Tensor
    typical: th.Tensor
    moves: th.Tensor
    first: th.Tensor
    mended: th.Tensor
    scarcity: th.Tensor
    seconds: Seconds


def look_ahead(sight: Sight) -> Outlook:
    places = sight.barred.shape[-1]
    barred = sight.barred.flatten(1)[:, :: places + 1]
    offsets, tolerances, going = _tables(sight, barred)
    one, other = sight.swaps[:, 0], sight.swaps[:, 1]
    moves = (going + going.transpose(2, 3)).flatten(2).index_select(2, one * places + other)
    typical = _typical(moves)
    soft = th.cat([1 - sight.hard, th.zeros_like(sight.hard[:, :1])], dim=1)[..., None]
    soft_move = (soft * typical).sum(dim=1, keepdim=True).clamp(min=1e-3)
    costs = soft + (1 - soft) * _FAULT * soft_move / typical

    first = ((offsets + moves).abs() - tolerances).relu()
    listed = _shortlist((first * costs).sum(dim=1) / soft_move[:, 0], sight.open)
    is_open, moves, first = sight.open.gather(1, listed), _columns(moves, listed), _columns(first, listed)
    swaps = sight.swaps[listed]
    every_place = th.arange(places, device=one.device)
    ends = ((one[:, None] == every_place) | (other[:, None] == every_place)).float()
    uses = nn.functional.embedding(listed, ends).transpose(1, 2)
    drift, scarcity = _freeing(barred[..., None] * uses, moves, is_open)

    scaled = offsets * costs, tolerances * costs, going * costs[..., None], moves * costs, typical * costs
    count = listed.shape[1]
    numbers = costs.shape[1] * count * (count + 2 * places)
    best, alone, ways, rest, near = in_pieces(_seconds, numbers, *scaled, soft_move, swaps, uses, is_open)
    seconds = Seconds(best / costs, alone / costs, ways, rest, near)
    now = (offsets.abs() - tolerances).relu()
    return Outlook(listed, is_open, now, typical, moves, first, offsets + moves + drift, scarcity, seconds)


def _tables(sight: Sight, barred: th.Tensor) -> Tensors:
    """Offsets and tolerances, (boats, gauges + 1, 1), and what going from place to place adds to each reading."""
    of_gauges = sight.quantities[..., None] * (sight.levers[:, :, None] - sight.levers[..., None])
    of_bars = sight.barred - barred[..., None]
    count = barred.sum(dim=1, keepdim=True)
    return (
        th.cat([sight.offsets, count], dim=1)[..., None],
        th.cat([sight.tolerances, th.zeros_like(count)], dim=1)[..., None],
        th.cat([of_gauges, of_bars[:, None]], dim=1),
    )


def _typical(moves: th.Tensor) -> th.Tensor:
    """The mean size of the moves that are not nil, and 1 for the bars."""
    sizes = moves[:, :-1].abs()
    counted = (sizes > 1e-4 * sizes.amax(dim=2, keepdim=True)).float().sum(dim=2, keepdim=True)
    means = sizes.sum(dim=2, keepdim=True) / counted.clamp(min=1)
    return th.cat([th.where(counted > 0, means, 1.0), th.ones_like(means[:, :1])], dim=1)


def _shortlist(totals: th.Tensor, is_open: th.Tensor) -> th.Tensor:
    """The open actions with the least totals. The first go among near equals, so that all runtimes agree."""
    actions = totals.shape[1]
    order = th.arange(actions, device=totals.device)
    if actions <= SHORTLIST:
        return order.expand_as(totals)
    keys = (totals * 1024).round().double() + _NEVER * (1 - is_open.double()) + order.double() / actions
    return keys.topk(SHORTLIST, largest=False).indices


def _freeing(of_barred: th.Tensor, moves: th.Tensor, is_open: th.Tensor) -> Tensors:
    """An outlook's drift and scarcity. ``of_barred`` (boats, places, swaps) marks the swaps of each barred person.

    Whoever is barred is expected to take any of the swaps that free them, and to share it if it frees two.
    """
    freed = (-moves[:, -1:]).relu() * is_open[:, None]
    choices = of_barred * (freed > 0)
    singles, doubles = choices.sum(dim=2)[:, None], (of_barred * (freed > 1)).sum(dim=2)[:, None]
    expected = (moves / freed.clamp(min=1)) @ choices.transpose(1, 2) / singles.clamp(min=1)
    scarcities = th.cat([1 / singles.clamp(min=1), 1 / doubles.clamp(min=1), (doubles == 0).float()], dim=1)
    return expected.sum(dim=2, keepdim=True) - expected @ choices, scarcities @ choices


def _seconds(
    offsets: th.Tensor,
    tolerances: th.Tensor,
    going: th.Tensor,
    moves: th.Tensor,
    typical: th.Tensor,
    soft_move: th.Tensor,
    swaps: th.Tensor,
    uses: th.Tensor,
    is_open: th.Tensor,
) -> Tensors:
    """:class:`Seconds` in costs. Nearly all the time goes here, so the large tables are changed in place."""
    errors = (
        _after_two(offsets, going, moves, swaps, uses, is_open).abs_().sub_(tolerances[..., None]).relu_()
    )
    totals = errors.sum(dim=1, keepdim=True)
    least, which = totals.min(dim=3, keepdim=True)
    best = errors.gather(3, which.expand(-1, errors.shape[1], -1, -1))[..., 0]
    behind = totals.sub_(least)

    of_bars = errors[:, -1:]
    of_gauges = errors[:, :-1] + of_bars  # A gauge is not to be mended by breaking a bar.
    fewest_barred, alone = of_bars.amin(dim=3, keepdim=True), of_gauges.amin(dim=3, keepdim=True)
    bar_ways = _soft_count(of_bars - fewest_barred, typical[:, -1:])
    total_then = (
        th.add(behind, of_gauges.sub_(alone), alpha=_AHEAD_OF_THE_REST).amin(dim=3, keepdim=True) + least
    )
    ways = _soft_count(of_gauges, 0.02 * typical[:, :-1])
    near = _soft_count(behind, 0.5 * soft_move), _soft_count(behind, 0.1 * soft_move)
    return (
        best,
        th.cat([alone - fewest_barred, fewest_barred], dim=1)[..., 0],
        th.cat([ways, bar_ways], dim=1),
        (total_then - alone)[..., 0],
        th.cat(near, dim=1),
    )


def _after_two(
    offsets: th.Tensor,
    going: th.Tensor,
    moves: th.Tensor,
    swaps: th.Tensor,
    uses: th.Tensor,
    is_open: th.Tensor,
) -> th.Tensor:
    """Offsets, (boats, gauges + 1, swaps, seconds): after each listed swap, then after the rings both ways round.

    A ring through one of the swap's own places is the swap alone, so stopping after it is among the choices.
    The table is the sum of a row for each of the two places. Each row has half of every listed swap's move, and
    rules out those that are closed or use that place.
    """
    places = going.shape[-1]
    one, other = swaps[..., 0], swaps[..., 1]
    halves = (moves[:, :, None] / 2).expand(-1, -1, places, -1)
    halves = th.cat([halves[:, :-1], halves[:, -1:] + _NEVER * (uses + 1 - is_open[:, None])[:, None]], dim=1)
    coming = going.transpose(2, 3)
    after = _rows(th.cat([halves, going, coming], dim=3), other)
    after += _rows(th.cat([halves, coming, going], dim=3), one)
    there, back = (_columns(going.flatten(2), a * places + b) for a, b in ((one, other), (other, one)))
    starts = th.stack([moves, there, back], dim=3) + offsets[..., None]
    part = (th.arange(after.shape[3], device=after.device) - swaps.shape[1] + places).clamp(min=0) // places
    parts = (part == th.arange(3, device=after.device)[:, None]).float()
    return after.flatten(0, 2).addmm_(starts.flatten(0, 2), parts).view_as(after)


def _columns(table: th.Tensor, columns: th.Tensor) -> th.Tensor:
    return table.gather(2, columns[:, None].expand(-1, table.shape[1], -1))


def _rows(table: th.Tensor, places: th.Tensor) -> th.Tensor:
    """Of (boats, gauges, places, columns), the rows of these (boats, swaps) places."""
    boats, gauges, count, columns = table.shape
    starts = th.arange(boats * gauges, device=table.device).view(-1, gauges, 1) * count
    rows = table.reshape(-1, columns).index_select(0, (starts + places[:, None]).flatten())
    return rows.view(-1, gauges, places.shape[1], columns)


def _soft_count(behind: th.Tensor, width: th.Tensor) -> th.Tensor:
    """A second swap counts for 1 if it is not behind, and for nothing from ``width`` on. It clips ``behind``."""
    return behind.shape[3] - behind.clamp_max_(width[..., None]).sum(dim=3) / width
