"""The thesis's CNN, a side branch, and one head for all swaps.

A boat's *code* is a learned linear map of its targets, drummer and steer, and of the sum over its seats of
(kind of seat) times (the paddler's four planes). A swap changes four terms of that sum, so the head is shown the
code as it would be afterwards, and nothing says which combinations matter. It finds a target to the pound by the
logarithms of a few learned squared lengths of the code, and attends to the other swap that would shorten each most.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
import torch as th
from gymnasium import spaces
from torch import nn

from dbpartition.core.boats import Boats, Flags, Floats
from dbpartition.core.errors import InputError
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Phase, section, swap_table
from dbpartition.core.tracks import Track
from dbpartition.envs.observations import pictures
from dbpartition.learn.networks.cnn import BoatCNN
from dbpartition.learn.networks.pictures import Masks
from dbpartition.learn.networks.swap_network import Survey, SwapNetwork, Tensors, head, in_pieces, masked
from dbpartition.learn.networks.swap_policy import SwapNetworkPolicy

_KERNELS, _SEAT_WIDTH = 32, 8
_CODE, _LENGTHS, _AXES = 8, 6, 3
"""The numbers in a code, how many lengths of it are taken, and along how many learned axes each."""

_PLANES, _KINDS = 4, 6
_POUNDS = 40.0
_MOST_ATTENDED = 160
_FAR = 1e4


class Picture(NamedTuple):
    """``targets`` is (boats, 6): trim, heel, drummer and steer, and the two relaxations, all in pounds."""

    planes: th.Tensor
    targets: th.Tensor
    open: th.Tensor


class _Seats(NamedTuple):
    """``kinds`` (seats, kinds) is each seat's side and section. ``ends`` (actions, seats) is -1 and 1 at a swap's two.

    A large boat has too many swaps to attend to them all, so every so many are ``attended``. ``clashes`` (actions,
    attended) is large where two share a seat.
    """

    kinds: th.Tensor
    ends: th.Tensor
    attended: slice
    clashes: th.Tensor


@lru_cache(maxsize=64)
@th.inference_mode(False)  # Training uses them too.
def _seats_of(paddlers: int, device: th.device) -> _Seats:
    seats, (first, second) = np.arange(paddlers), swap_table(paddlers).T
    kinds = np.eye(_KINDS)[2 * (section(seats, paddlers) + 1) + seats % 2]
    ends = np.eye(paddlers)[second] - np.eye(paddlers)[first]
    attended = slice(None, None, -(-len(ends) // _MOST_ATTENDED))
    clashes = _FAR * (abs(ends) @ abs(ends[attended]).T > 0)
    tensor = partial(th.tensor, dtype=th.float32, device=device)
    return _Seats(tensor(kinds), tensor(ends), attended, tensor(clashes))


class PairsNetwork(SwapNetwork):
    """The CNN's maps are pooled over the rows for the whole boat, and read at a swap's two seats."""

    track = Track.OBSERVATION

    def __init__(
        self, observation_space: spaces.Box, actions: int, puzzle: dict[str, Any], widths: Sequence[int]
    ) -> None:
        if puzzle.get("race") or puzzle["paddlers"] is None or puzzle["phase"] != Phase.FULL:
            raise InputError("PairsPolicy needs the picture of the whole boat, as DragonBoat-v0 shows it.")
        super().__init__(observation_space, actions, puzzle)
        self.masks = Masks(puzzle["paddlers"], Phase.FULL)
        self.cnn = BoatCNN(observation_space, _KERNELS, scale=_POUNDS)
        self.seat = nn.Linear(_KERNELS, _SEAT_WIDTH)
        self.code = nn.Linear(_KINDS * _PLANES + 4, _CODE, bias=False)
        self.axes = nn.Linear(_CODE, _LENGTHS * _AXES, bias=False)
        self.log_floors = nn.Parameter(th.full((_LENGTHS,), -3.0))
        self.side_branch = nn.Linear(2 * _KERNELS + 7, widths[0])
        self.swap = nn.Linear(_CODE + _SEAT_WIDTH + 3 * _LENGTHS, widths[0], bias=False)
        self.head = head(widths)

    def check_plays(self, name: str, boats: Boats, rules: Rules) -> None:
        rules.require_thesis(boats, name, "gauge plays any puzzle")
        if rules.phase != Phase.FULL:
            raise InputError(f"{name} has no network for the {rules.phase} phase.")

    def sight_of(self, boats: Boats, rules: Rules, is_open: Flags, records: Floats) -> Picture:
        targets = np.broadcast_arrays(rules.trim, rules.heel, boats.drummer, boats.steer, *rules.relaxations)
        return Picture(*self.tensors(pictures(boats), np.stack(targets, axis=1), is_open))

    def sight_in(self, observations: th.Tensor) -> Picture:
        assert self.targets
        rules = self.targets.rules()
        targets = observations.new_tensor([rules.trim, rules.heel, 0, 0, *rules.relaxations])
        return Picture(
            observations, targets.expand(observations.shape[0], -1), self.masks(observations).float()
        )

    def survey(self, sight: Picture) -> Survey:
        return Survey(masked(self._outputs(sight), sight.open), lambda actions: (*sight, actions))

    def judge(self, *kept: th.Tensor) -> th.Tensor:
        return self._outputs(Picture(*kept[:-1]), kept[-1])[:, 0, 0]

    def _outputs(self, sight: Picture, only: th.Tensor | None = None) -> th.Tensor:
        """(boats, actions, 2), or (boats, 1, 2) for ``only`` one action of each."""
        rows = int(sight.planes.shape[2])
        seats = _seats_of(2 * rows, sight.planes.device)
        code, changes = self._codes(sight, seats)
        own, ends, clashes = changes, seats.ends, seats.clashes[None, None]
        if only is not None:
            own = changes.gather(1, only[:, None, None].expand(-1, 1, _CODE))
            ends, clashes = seats.ends[only, None], seats.clashes[only, None, None]
        now, after = self._along_axes(code), self._along_axes(code + own)
        seconds = self._along_axes(changes[:, seats.attended])
        closed = _FAR * (1 - sight.open[:, None, seats.attended])
        first = _squared(after)
        lengths = [_squared(now).expand_as(first), first, first + _gain(after, seconds, closed, clashes)]
        floors = (2 * self.log_floors).exp().repeat(len(lengths))[:, None]
        logs = (th.cat(lengths, dim=1).relu() + floors).log() / 3

        maps = self.cnn(sight.planes).view(-1, rows - 1, 2, _KERNELS) - 0.5
        # Each seat is read by the kernels above it and below it.
        at_seats = nn.functional.pad(self.seat(maps), (0, 0, 0, 0, 1, 1))
        at_seats = (at_seats[:, 1:] + at_seats[:, :-1]).flatten(1, 2)
        size = th.full_like(sight.targets[:, :1], 4 / rows)
        side = [
            maps.mean(dim=1).flatten(1),
            sight.targets[:, :4] / 100,
            sight.targets[:, 4:].log1p() / 2,
            size,
        ]
        swaps = [(code + own).tanh(), ends.abs() @ at_seats, logs.transpose(1, 2)]
        return self.head(self.swap(th.cat(swaps, dim=2)).add_(self.side_branch(th.cat(side, dim=1))[:, None]))

    def _codes(self, sight: Picture, seats: _Seats) -> Tensors:
        """The boat's code, (boats, 1, code), and what each swap adds to it, (boats, actions, code)."""
        paddlers = self.cnn.scaled(sight.planes).flatten(1, 2)
        sums = (seats.kinds.T @ paddlers).flatten(1)
        code = self.code(th.cat([sums, sight.targets[:, :4] / _POUNDS], dim=1))
        of_kinds = self.code.weight[:, : _KINDS * _PLANES].view(_CODE, _KINDS, _PLANES)
        of_swaps = th.einsum("ak,ckp->pac", -seats.ends @ seats.kinds, of_kinds)
        changes = paddlers.flatten(1) @ (seats.ends.T[:, None, :, None] * of_swaps).flatten(0, 1).flatten(1)
        return code[:, None], changes.view(-1, seats.ends.shape[0], _CODE)

    def _along_axes(self, codes: th.Tensor) -> th.Tensor:
        """(boats, lengths, axes, codes)."""
        return (self.axes.weight @ codes.transpose(1, 2)).reshape(-1, _LENGTHS, _AXES, codes.shape[1])


def _squared(points: th.Tensor) -> th.Tensor:
    return (points * points).sum(dim=2)


def _gain(after: th.Tensor, seconds: th.Tensor, closed: th.Tensor, clashes: th.Tensor) -> th.Tensor:
    """Hard attention: the most that adding one of the ``seconds`` lowers each squared length, or else 0."""
    queries = th.cat([after, th.ones_like(after[:, :, :1])], dim=2).transpose(2, 3)
    keys = th.cat([2 * seconds, (_squared(seconds) + closed)[:, :, None]], dim=2)

    def least(queries: th.Tensor, keys: th.Tensor, clashes: th.Tensor) -> Tensors:
        return ((queries @ keys).add_(clashes).amin(dim=3).clamp(max=0),)

    numbers = _LENGTHS * queries.shape[2] * keys.shape[3]
    return in_pieces(least, numbers, queries, keys, clashes.expand(after.shape[0], -1, -1, -1))[0]


class PairsPolicy(SwapNetworkPolicy):
    """For stock ``DQN`` and ``MaskablePPO`` on ``DragonBoat-v0``. It works out no gap or error by formula."""

    network_class = PairsNetwork
