"""Training on every action of every seating of a few crews at once.

A swap's result can be computed from the observation, so a seating gives a target for all its actions.
A phase of eight paddlers has only 70 or 36 seatings that differ, and a batch that holds them all holds
each one's successors too: the targets then cost one pass of the target network, not one per action.
"""

from functools import cache
from typing import Any

import numpy as np
import torch as th
from torch.nn.functional import binary_cross_entropy_with_logits

from dbpartition.core.boats import Ints
from dbpartition.core.errors import InputError
from dbpartition.core.swaps import Phase, swap_table
from dbpartition.envs.observations import pictured_boats, pictures
from dbpartition.envs.rewards import SOLVED_REWARD
from dbpartition.learn.dqn.masked import MaskedDQN
from dbpartition.learn.dqn.sorted_policies import SortedPolicy, seat_groups
from dbpartition.learn.networks.description import MASKED

MAX_SEATINGS = 5000

Arranged = tuple[th.Tensor, th.Tensor, th.Tensor]


@cache
def seating_graph(paddlers: int, phase: Phase) -> tuple[Ints, Ints]:
    """One order of the seats for each distinct seating, and the seating that each action leads to."""
    groups = seat_groups(paddlers, phase)
    orders = [np.arange(paddlers)]
    numbers = {groups.tobytes(): 0}
    successors = []
    for order in orders:
        if len(orders) > MAX_SEATINGS:
            raise InputError(f"All-action training cannot list the seatings of {paddlers} paddlers.")
        for seats in swap_table(paddlers, phase):
            after = order.copy()
            after[seats] = order[seats[::-1]]
            successors.append(numbers.setdefault(groups[after.argsort()].tobytes(), len(orders)))
            if successors[-1] == len(orders):
                orders.append(after)
    return np.array(orders), np.array(successors).reshape(len(orders), -1)


def action_targets(values: th.Tensor, solved: th.Tensor, successors: th.Tensor, gamma: float) -> th.Tensor:
    """1 for a swap that solves, else the discounted value after it: (crews, seatings, actions)."""
    return th.where(solved, 1.0, gamma * values)[:, successors]


class AllActionDQN(MaskedDQN):
    """Double DQN with values scaled to [0, 1] and fitted by cross-entropy.

    The replay buffer supplies the crews, and ``batch_size`` counts seatings.
    """

    policy: SortedPolicy
    needs = SortedPolicy

    def _store_transition(
        self, replay_buffer: Any, action: Any, new_obs: Any, reward: np.ndarray, dones: np.ndarray, infos: Any
    ) -> None:
        """The targets come from the rules, so rewards that say anything else would be ignored."""
        succeeded = [bool(info.get("is_success")) for info in infos]
        if not np.array_equal(reward, np.multiply(SOLVED_REWARD, succeeded)):
            raise InputError(
                f"{type(self).__name__} works with the sparse reward only, and would ignore this one."
            )
        super()._store_transition(replay_buffer, action, new_obs, reward, dones, infos)

    def _setup_learn(self, *args: Any, **kwargs: Any) -> Any:
        if self.env and self.env.get_attr("puzzle", 0)[0].goal != "solved":
            raise InputError(f"{type(self).__name__} learns to solve boats, and would ignore the goal best.")
        return super()._setup_learn(*args, **kwargs)

    def loss(self, batch_size: int) -> th.Tensor:
        assert self.replay_buffer is not None
        rules = self.policy.targets.rules(self.policy.phase)
        orders, successors = seating_graph(self.policy.puzzle["paddlers"], rules.phase)
        count = max(1, batch_size // len(orders))
        crews = pictured_boats(self.replay_buffer.sample(count).observations.cpu().numpy())
        boats = crews[np.arange(count).repeat(len(orders))].reseated(np.tile(orders, (count, 1)))
        solved = th.as_tensor(rules.solved(boats), device=self.device).view(count, -1)
        inputs = self.policy.q_net.arrange(th.as_tensor(pictures(boats), device=self.device))
        logits = self.policy.q_net.read(*inputs).view(count, len(orders), -1)
        return self.fit(logits, inputs, solved, th.as_tensor(successors, device=self.device))

    def fit(self, logits: th.Tensor, inputs: Arranged, solved: th.Tensor, successors: th.Tensor) -> th.Tensor:
        with th.no_grad():
            choices = logits.argmax(dim=2, keepdim=True)
            values = self.policy.q_net_target.read(*inputs).view_as(logits).gather(2, choices).sigmoid()
        return _value_loss(logits, action_targets(values[..., 0], solved, successors, self.gamma), solved)


class AllActionCloning(AllActionDQN):
    """Supervised learning from an exact teacher, on the same batches.

    The teacher solves each crew's whole graph. The network fits the true values, which readies it for
    :class:`AllActionDQN`, and maximises the total probability of the swaps that are optimal.
    """

    def fit(self, logits: th.Tensor, inputs: Arranged, solved: th.Tensor, successors: th.Tensor) -> th.Tensor:
        unmasked = logits > MASKED
        values, previous = th.zeros(solved.shape, device=self.device), None
        while previous is None or not th.equal(values, previous):
            targets = action_targets(values, solved, successors, self.gamma) * unmasked
            values, previous = targets.amax(dim=2), values
        optimal = targets == values[..., None]
        missed = logits.logsumexp(dim=2) - logits.masked_fill(~optimal, MASKED).logsumexp(dim=2)
        hits = optimal.gather(2, logits.argmax(dim=2, keepdim=True))[~solved]
        self.logger.record_mean("train/accuracy", hits.float().mean().item())
        return _value_loss(logits, targets, solved) + 0.1 * (missed * ~solved).mean()


def _value_loss(logits: th.Tensor, targets: th.Tensor, solved: th.Tensor) -> th.Tensor:
    playable = (logits > MASKED) & ~solved[..., None]
    return binary_cross_entropy_with_logits(logits, targets, weight=playable.float())
