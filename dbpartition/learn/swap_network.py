"""One network for every size: it scores each swap with the same weights."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import torch as th
from gymnasium import spaces
from numpy.typing import NDArray
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.type_aliases import Schedule
from stable_baselines3.dqn.policies import DQNPolicy, QNetwork
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from dbpartition.core.boats import Floats, Sides
from dbpartition.core.errors import InputError
from dbpartition.core.features import BOAT_FEATURES, SWAP_FEATURES, describe
from dbpartition.core.swaps import swap_table
from dbpartition.envs.observations import ACTIONS, vector_parts, vector_space
from dbpartition.envs.rewards import SOLVED_REWARD
from dbpartition.learn.description import Described
from dbpartition.learn.masked import MASKED, MaskedDQN
from dbpartition.learn.soap import SOAP

DISCOUNT = 0.95
"""Values are read as this to the power of the swaps that follow; the configs train with it."""

Parts = tuple[Floats, Sides, Floats, NDArray[np.float32]]


class SwapScorer(BaseFeaturesExtractor):
    """Gives a score for each open swap (``MASKED`` for the others) and, last, the seating's value.

    The boat-wide features (size, tolerances, the trim net of drummer and steer) come in through a
    side branch, which joins each swap's first layer.
    """

    def __init__(self, observation_space: spaces.Box, widths: Sequence[int] = (64, 32)) -> None:
        if observation_space.shape != vector_space().shape:
            raise InputError("This policy needs the observation of DragonBoatAnySize-v0.")
        super().__init__(observation_space, ACTIONS + 1)
        self.swap = nn.Linear(SWAP_FEATURES, widths[0], bias=False)
        self.side_branch = nn.Sequential(
            nn.Linear(BOAT_FEATURES, widths[-1]), nn.ReLU(), nn.Linear(widths[-1], widths[0])
        )
        layers = [(nn.ReLU(inplace=True), nn.Linear(*pair)) for pair in pairwise([*widths, 2])]
        self.body = nn.Sequential(*(layer for pair in layers for layer in pair))

    def rows(self, parts: Parts, wanted: NDArray[np.bool_]) -> th.Tensor:
        """A score and a value for each of the ``wanted`` (boats, actions) swaps, (swaps, 2)."""
        arrays = (*describe(*parts, swap_table(parts[0].shape[1]), wanted), np.nonzero(wanted)[0])
        swaps, boats, owners = (th.as_tensor(array, device=self.swap.weight.device) for array in arrays)
        return self.body(self.side_branch(boats).index_select(0, owners).addmm_(swaps, self.swap.weight.T))

    def scores(self, parts: Parts) -> th.Tensor:
        """Each action's score, for boats of any one size, padded or not."""
        wanted = parts[3][:, :, 0] > 0
        return _spread(self.rows(parts, wanted)[:, 0], wanted, MASKED)

    def scores_and_values(self, parts: Parts) -> tuple[th.Tensor, th.Tensor]:
        """A seating's value is that of its swaps, weighted by the softmax of their scores."""
        wanted = parts[3][:, :, 0] > 0
        rows = self.rows(parts, wanted)
        scores, values = _spread(rows[:, 0], wanted, MASKED), _spread(rows[:, 1], wanted, 0.0)
        return scores, (scores.detach().softmax(dim=1) * values).sum(dim=1, keepdim=True)

    def forward(self, observations: th.Tensor) -> th.Tensor:
        return th.cat(self.scores_and_values(vector_parts(observations.cpu().numpy())), dim=1)


def _spread(rows: th.Tensor, wanted: NDArray[np.bool_], filler: float) -> th.Tensor:
    places = th.as_tensor(np.flatnonzero(wanted), device=rows.device)
    return rows.new_full((wanted.size,), filler).index_copy_(0, places, rows).view(wanted.shape)


class _Columns(nn.Module):
    def __init__(self, columns: slice) -> None:
        super().__init__()
        self.columns = columns

    def forward(self, features: th.Tensor) -> th.Tensor:
        return features[:, self.columns]


def _scorer_settings(kwargs: dict[str, Any]) -> dict[str, Any]:
    widths = list(kwargs.get("net_arch") or (64, 32))
    kwargs.update(
        net_arch=[], features_extractor_class=SwapScorer, features_extractor_kwargs={"widths": widths}
    )
    return {"net_arch": widths}


class SwapQNetwork(QNetwork):
    features_extractor: SwapScorer

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.q_net = nn.Sequential()

    def forward(self, obs: Any) -> th.Tensor:
        return self.features_extractor.scores(vector_parts(obs.cpu().numpy()))


class SwapPolicy(Described, DQNPolicy):
    """Each score is the logit of the swap's value as a share of the reward. ``net_arch`` gives the widths."""

    q_net: SwapQNetwork

    def __init__(
        self,
        observation_space: spaces.Space,
        action_space: spaces.Discrete,
        lr_schedule: Schedule,
        **kwargs: Any,
    ) -> None:
        settings = _scorer_settings(kwargs)
        super().__init__(observation_space, action_space, lr_schedule, **{"optimizer_class": SOAP, **kwargs})
        self.settings = settings

    def make_q_net(self) -> QNetwork:
        return SwapQNetwork(**self._update_features_extractor(self.net_args)).to(self.device)

    def swaps_left(self, parts: Parts) -> th.Tensor:
        return 1 + nn.functional.logsigmoid(self.q_net.features_extractor.scores(parts)) / np.log(DISCOUNT)


class SwapActorCritic(Described, MaskableActorCriticPolicy):
    """The scores are a policy's logits. For MaskablePPO, evolution, and training on tree searches."""

    features_extractor: SwapScorer

    def __init__(
        self,
        observation_space: spaces.Space,
        action_space: spaces.Space,
        lr_schedule: Schedule,
        **kwargs: Any,
    ) -> None:
        settings = _scorer_settings(kwargs)
        super().__init__(observation_space, action_space, lr_schedule, **kwargs)
        self.settings = settings

    def _build(self, lr_schedule: Schedule) -> None:
        self._build_mlp_extractor()
        self.action_net, self.value_net = _Columns(slice(ACTIONS)), _Columns(slice(ACTIONS, None))  # type: ignore[assignment]
        self.optimizer = self.optimizer_class(self.parameters(), lr=lr_schedule(1), **self.optimizer_kwargs)  # type: ignore[call-arg]

    def swaps_left(self, parts: Parts) -> th.Tensor:
        """The softmax of minus this is the policy, and its minimum reads the value as swaps left."""
        scores, values = self.features_extractor.scores_and_values(parts)
        left = 1 + (values / SOLVED_REWARD).clamp(min=1e-3).log() / np.log(DISCOUNT)
        return left + scores.amax(dim=1, keepdim=True) - scores


class SwapDQN(MaskedDQN):
    """Temporal-difference learning for :class:`SwapPolicy`, by cross-entropy on the swap that was taken."""

    policy: SwapPolicy
    needs = SwapPolicy

    def loss(self, batch_size: int) -> th.Tensor:
        assert self.replay_buffer is not None
        batch = self.replay_buffer.sample(batch_size)
        with th.no_grad():
            following = self.q_net_target(batch.next_observations).amax(dim=1, keepdim=True).sigmoid()
            discounts = self.gamma if batch.discounts is None else batch.discounts
            targets = (batch.rewards / SOLVED_REWARD + (1 - batch.dones) * discounts * following).clamp(0, 1)
        taken = batch.actions.cpu().numpy() == np.arange(ACTIONS)
        rows = self.policy.q_net.features_extractor.rows(
            vector_parts(batch.observations.cpu().numpy()), taken
        )
        return binary_cross_entropy_with_logits(rows[:, :1], targets)
