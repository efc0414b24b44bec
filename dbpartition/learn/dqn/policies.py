"""The thesis's Q-networks as policies for stock ``DQN``: plain, Double, Dueling, and both."""

from typing import Any, ClassVar

import torch as th
from gymnasium import spaces
from stable_baselines3.common.type_aliases import PyTorchObs, Schedule
from stable_baselines3.dqn.policies import DQNPolicy, QNetwork
from torch import nn

from dbpartition.core.swaps import Phase
from dbpartition.learn.networks.description import MASKED
from dbpartition.learn.networks.pictures import Masks, PicturePolicy, cnn_settings


def dueling(value: th.Tensor, advantages: th.Tensor) -> th.Tensor:
    """The state's value plus each action's advantage over the mean; actions are on axis 1."""
    return value + advantages - advantages.mean(dim=1, keepdim=True)


class DuelingHead(nn.Module):
    def __init__(self, features: int, actions: int) -> None:
        super().__init__()
        self.value = nn.Linear(features, 1)
        self.advantage = nn.Linear(features, actions)

    def forward(self, hidden: th.Tensor) -> th.Tensor:
        return dueling(self.value(hidden), self.advantage(hidden))


class MaskedNetwork(QNetwork):
    """Outputs ``MASKED`` for each swap that would put someone on a side that they cannot paddle."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        puzzle = self.action_space.puzzle  # type: ignore[attr-defined]
        self.paddlers, self.phase = puzzle["paddlers"], Phase(puzzle["phase"])
        self.masks = Masks(self.paddlers, self.phase)

    def forward(self, obs: Any) -> th.Tensor:
        masks = self.masks(obs)
        return self.unmasked(obs).masked_fill(~masks, MASKED)

    def unmasked(self, obs: th.Tensor) -> th.Tensor:
        return super().forward(obs)


class BoatPolicy(PicturePolicy, DQNPolicy):
    """A 2x1 CNN and dense layers, all sigmoid unless ``activation_fn`` is ``"tanh"`` or ``"relu"``."""

    double_q: ClassVar[bool] = False
    dueling: ClassVar[bool] = False
    network: ClassVar[type[QNetwork]] = QNetwork

    def __init__(
        self,
        observation_space: spaces.Space,
        action_space: spaces.Discrete,
        lr_schedule: Schedule,
        **kwargs: Any,
    ) -> None:
        settings = cnn_settings(kwargs)
        super().__init__(observation_space, action_space, lr_schedule, **kwargs)
        self.settings = settings
        if self.double_q:
            self.q_net_target.register_forward_hook(self._at_online_choice)

    def make_q_net(self) -> QNetwork:
        network = self.network(**self._update_features_extractor(self.net_args, features_extractor=None))
        if self.dueling:
            last: Any = network.q_net[-1]
            network.q_net[-1] = DuelingHead(last.in_features, last.out_features)
        return network.to(self.device)

    def scores(self, observations: th.Tensor) -> th.Tensor:
        return self.q_net(observations)

    def _at_online_choice(self, target: nn.Module, inputs: tuple[PyTorchObs], values: th.Tensor) -> th.Tensor:
        """Leave ``DQN.train`` one value to take its maximum over: that of the online network's best action."""
        return values.gather(1, self.q_net(*inputs).argmax(dim=1, keepdim=True))


class DoublePolicy(BoatPolicy):
    """Double DQN: the online network picks the next action, and the target network values it."""

    double_q = True


class DuelingPolicy(BoatPolicy):
    """The last layer splits into a state value and the actions' advantages."""

    dueling = True


class DuelingDoublePolicy(BoatPolicy):
    double_q = True
    dueling = True


class MaskedDuelingPolicy(DuelingDoublePolicy):
    network = MaskedNetwork
