"""Our version of the thesis's CNN, which reads the picture with each group of seats in a fixed order.

Where in a quadrant someone sits never matters (in the left-right phase, where on a side), so sorting
spares the network from learning every order apart. It still sees nothing but the observation.
"""

from typing import Any

import numpy as np
import torch as th

from dbpartition.core.boats import Ints
from dbpartition.core.measures import MAX_WEIGHT
from dbpartition.core.swaps import Phase, action_table, section, swap_table
from dbpartition.learn.dqn.policies import DoublePolicy, MaskedNetwork
from dbpartition.learn.networks.description import MASKED
from dbpartition.learn.networks.soap import SOAP


def seat_groups(paddlers: int, phase: Phase) -> Ints:
    """A label for each seat; within a label, the order of the paddlers does not matter to the phase."""
    seats = np.arange(paddlers)
    return seats % 2 + (0 if phase == Phase.LEFT_RIGHT else 2 * (1 - section(seats, paddlers)))


def _sort_keys(paddlers: int, phase: Phase) -> np.ndarray:
    """What each plane adds to a seat's key, (4, seats): by group, then own side, either and wrong, then weight."""
    on_right = np.arange(paddlers) % 2
    ranks = np.array([2 * on_right, 2 - 2 * on_right, np.ones(paddlers)])
    if phase == Phase.FRONT_BACK:
        ranks[:] = 0
    return np.vstack([np.ones(paddlers), MAX_WEIGHT * (8 * seat_groups(paddlers, phase) + 2 * ranks)])


class SortedNetwork(MaskedNetwork):
    """Outputs each action's value (under all-action training, its logit), and ``MASKED`` for masked ones."""

    keys: th.Tensor
    earlier: th.Tensor
    slots: th.Tensor
    seats: th.Tensor
    actions: th.Tensor

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        paddlers, phase = self.paddlers, self.phase
        tables = {
            "keys": _sort_keys(paddlers, phase),
            "earlier": np.tri(paddlers, k=-1, dtype=bool),
            "slots": seat_groups(paddlers, phase).argsort(kind="stable"),
            "seats": swap_table(paddlers, phase).T.copy(),
            "actions": action_table(paddlers, phase).ravel(),
        }
        for name, table in tables.items():
            self.register_buffer(name, th.tensor(table), persistent=False)

    def forward(self, obs: Any) -> th.Tensor:
        return self.read(*self.arrange(obs))

    def arrange(self, obs: th.Tensor) -> tuple[th.Tensor, th.Tensor, th.Tensor]:
        """The sorted pictures, the place of each action among their actions, and the masks."""
        masks, planes = self.masks(obs), obs.flatten(2)
        keys = (planes.double() * self.keys).sum(dim=1)
        # Counting who comes before is a stable sort that every exporter can write.
        own, others = keys[:, :, None], keys[:, None, :]
        ranks = ((others < own) | ((others == own) & self.earlier)).sum(dim=2)
        places = self.slots[ranks]
        pictures = planes.scatter(2, places[:, None].expand_as(planes), planes).view_as(obs)
        first, second = places.index_select(1, self.seats[0]), places.index_select(1, self.seats[1])
        return pictures, self.actions[first * len(self.slots) + second], masks

    def read(self, pictures: th.Tensor, actions: th.Tensor, masks: th.Tensor) -> th.Tensor:
        return self.unmasked(pictures).gather(1, actions).masked_fill(~masks, MASKED)


class SortedPolicy(DoublePolicy):
    """Double DQN on sorted seats, for stock ``DQN`` and all-action training. The optimiser is SOAP by default."""

    network = SortedNetwork
    q_net: SortedNetwork
    q_net_target: SortedNetwork

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"optimizer_class": SOAP, **kwargs})


class SortedDuelingPolicy(SortedPolicy):
    dueling = True
