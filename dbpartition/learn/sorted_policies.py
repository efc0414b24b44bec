"""Our version of the thesis's CNN, which reads the picture with each group of seats in a fixed order.

Where in a quadrant someone sits never matters (in the left-right phase, where on a side), so sorting
spares the network from learning every order apart. It still sees nothing but the observation.
"""

from typing import Any

import numpy as np
import torch as th
from numpy.typing import NDArray
from stable_baselines3.dqn.policies import QNetwork

from dbpartition.core.boats import MAX_WEIGHT
from dbpartition.core.rules import action_masks, on_wrong_side
from dbpartition.core.swaps import Phase, action_table, swap_table
from dbpartition.envs.observations import pictured_boats
from dbpartition.learn.masked import MASKED
from dbpartition.learn.policies import DoublePolicy
from dbpartition.learn.soap import SOAP


def seat_groups(paddlers: int, phase: Phase) -> NDArray[np.int64]:
    """A label for each seat; within a label, the order of the paddlers does not matter to the phase."""
    seats = np.arange(paddlers)
    return seats % 2 + (0 if phase == Phase.LEFT_RIGHT else 2 * (seats >= paddlers // 2))


class SortedNetwork(QNetwork):
    """Outputs the logit of each action's value as a share of the reward, and ``MASKED`` for masked ones."""

    def forward(self, obs: Any) -> th.Tensor:
        return self.read(*self.arrange(obs))

    def arrange(self, obs: th.Tensor) -> tuple[th.Tensor, th.Tensor, th.Tensor]:
        """The sorted pictures, the place of each action among their actions, and the masks."""
        pictures = obs.cpu().numpy()
        boats, phase = pictured_boats(pictures), Phase(self.action_space.puzzle["phase"])  # type: ignore[attr-defined]
        seats, rows = np.arange(boats.paddlers), np.arange(len(boats))[:, None]
        groups = seat_groups(boats.paddlers, phase)
        keys = boats.weights + 8 * MAX_WEIGHT * groups
        if phase != Phase.FRONT_BACK:
            keys += 2 * MAX_WEIGHT * (boats.sides != seats % 2) + 2 * MAX_WEIGHT * on_wrong_side(
                boats.sides, seats
            )
        order, places = np.empty((2, *keys.shape), np.int64)
        order[:, groups.argsort(kind="stable")] = keys.argsort(axis=1, kind="stable")
        places[rows, order] = seats
        first, second = swap_table(boats.paddlers, phase).T
        actions = action_table(boats.paddlers, phase)[places[:, first], places[:, second]]
        order, actions, masks = (
            th.as_tensor(array, device=obs.device)
            for array in (order, actions, action_masks(boats.sides, phase))
        )
        return obs.flatten(2).gather(2, order[:, None].expand(-1, 4, -1)).view_as(obs), actions, masks

    def read(self, pictures: th.Tensor, actions: th.Tensor, masks: th.Tensor) -> th.Tensor:
        return super().forward(pictures).gather(1, actions).masked_fill(~masks, MASKED)


class SortedPolicy(DoublePolicy):
    """For :class:`AllActionDQN` and :class:`AllActionCloning`; the optimiser is SOAP by default."""

    network = SortedNetwork
    q_net: SortedNetwork
    q_net_target: SortedNetwork

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"optimizer_class": SOAP, **kwargs})


class SortedDuelingPolicy(SortedPolicy):
    dueling = True
