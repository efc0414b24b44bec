"""Two phases' networks as one policy for ``DragonBoat-v0``, which stock ``DQN`` can load and play."""

from typing import Any

import gymnasium
import torch as th
from gymnasium import spaces
from pydantic import BaseModel
from stable_baselines3 import DQN
from stable_baselines3.common.type_aliases import Schedule
from stable_baselines3.dqn.policies import DQNPolicy, QNetwork
from torch import nn

from dbpartition.core.rules import FAULT_COST
from dbpartition.core.swaps import Phase, swap_table
from dbpartition.learn.dqn.policies import BoatPolicy
from dbpartition.learn.networks.cnn import BoatCNN
from dbpartition.learn.networks.description import MASKED, described_policy
from dbpartition.learn.networks.pictures import LEFT_ONLY, RIGHT_ONLY, PicturePolicy
from dbpartition.learn.players.two_phase import TwoPhasePlayer

HORIZON = 5
"""How many of its own swaps the left-right network is given to improve on the seating."""

_SLACK = 1e-3  # Pictures are float32.


class TwoPhaseNetwork(QNetwork):
    """The outputs of the phase that each boat is in, and ``MASKED`` for the other's actions.

    The left-right phase ends at the best seating that its network reaches. A picture has no memory of
    that, so the network is played ahead: the phase goes on if that leads to a better seating.
    """

    orders: th.Tensor

    def __init__(self, phases: list[BoatPolicy], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.q_net = nn.Sequential()
        self.left_right, self.front_back = (policy.q_net for policy in phases)
        self.heel, self.relaxation = (
            phases[0].targets.heel,
            phases[0].targets.rules(Phase.LEFT_RIGHT).relaxations[0],
        )
        paddlers = phases[0].puzzle["paddlers"]
        seats = th.tensor(swap_table(paddlers, Phase.LEFT_RIGHT))
        orders = th.arange(paddlers).repeat(len(seats), 1).scatter(1, seats, seats.flip(1))
        self.register_buffer("orders", orders, persistent=False)

    def forward(self, obs: Any) -> th.Tensor:
        across = self.left_right(obs)
        now = best = self._standing(obs)
        ahead = obs
        for step in range(HORIZON):
            order = self.orders[(self.left_right(ahead) if step else across).argmax(dim=1)]
            planes = ahead.flatten(2)
            ahead = planes.gather(2, order[:, None].expand_as(planes)).view_as(obs)
            best = th.minimum(best, self._standing(ahead))
        improves = (best < now - _SLACK)[:, None]
        return th.cat(
            [across.masked_fill(~improves, MASKED), self.front_back(obs).masked_fill(improves, MASKED)], dim=1
        )

    def _standing(self, pictures: th.Tensor) -> th.Tensor:
        """As ``Rules.standing`` in the left-right phase. Parity's pound is left out: no swap gets below it."""
        left, right = pictures.double().sum(dim=2).unbind(dim=2)
        error = ((left[:, 0] - right[:, 0] - self.heel).abs() - self.relaxation).clamp(min=0)
        return FAULT_COST * (left[:, RIGHT_ONLY] + right[:, LEFT_ONLY]) + error


class _Phase(BaseModel, extra="forbid"):
    policy: str
    settings: dict[str, Any]


class TwoPhaseSettings(BaseModel, extra="forbid"):
    left_right: _Phase
    front_back: _Phase


class TwoPhasePolicy(PicturePolicy, DQNPolicy):
    """``left_right`` and ``front_back`` each give a ``policy`` class's name and its ``settings``."""

    allowed_settings = TwoPhaseSettings  # type: ignore[assignment]

    def __init__(
        self,
        observation_space: spaces.Space,
        action_space: spaces.Discrete,
        lr_schedule: Schedule,
        left_right: dict[str, Any],
        front_back: dict[str, Any],
        **kwargs: Any,
    ) -> None:
        self.settings = {"left_right": left_right, "front_back": front_back}
        super().__init__(observation_space, action_space, lr_schedule, net_arch=[], **kwargs)
        self.features_extractor_class = BoatCNN

    def _get_constructor_parameters(self) -> dict[str, Any]:
        """The phases' settings describe all of the network."""
        stock = super()._get_constructor_parameters()
        return {key: stock[key] for key in stock.keys() - {"net_arch", "features_extractor_class"}}

    def make_q_net(self) -> QNetwork:
        phases = [
            described_policy(part["policy"], self.puzzle | {"phase": phase}, part["settings"], BoatPolicy)
            for phase, part in self.settings.items()
        ]
        if not hasattr(self, "q_net"):
            self.phases = phases  # The online network's, which is made first.
        return TwoPhaseNetwork(phases, **self._update_features_extractor(self.net_args)).to(self.device)

    def scores(self, observations: th.Tensor) -> th.Tensor:
        return self.q_net(observations)

    def player(self, name: str = "The policy") -> Any:
        return TwoPhasePlayer(*(policy.player(name) for policy in self.phases))


def joined(left_right: BoatPolicy, front_back: BoatPolicy) -> DQN:
    """A stock ``DQN`` for the whole boat, with the weights of two trained phases."""
    puzzle: dict[str, Any] = left_right.puzzle | {"phase": Phase.FULL.value, "trim": front_back.targets.trim}
    settings = {
        policy.phase.value: {key: policy.description()[key] for key in ("policy", "settings")}
        for policy in (left_right, front_back)
    }
    env = gymnasium.make("DragonBoat-v0", **puzzle)
    model = DQN(TwoPhasePolicy, env, policy_kwargs=settings, buffer_size=1000, device="cpu")
    for network in (model.q_net, model.q_net_target):
        network.get_submodule("left_right").load_state_dict(left_right.q_net.state_dict())
        network.get_submodule("front_back").load_state_dict(front_back.q_net.state_dict())
    return model
