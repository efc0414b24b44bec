"""An any-size network as an agent and a guide."""

from typing import Any

import numpy as np
import torch as th
from numpy.typing import NDArray

from dbpartition.agents.rollout import Rollout
from dbpartition.core.boats import Boats, Floats, Singles
from dbpartition.core.errors import InputError
from dbpartition.core.protocols import Agent
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Swaps, swap_table
from dbpartition.core.trail import Trail
from dbpartition.envs.observations import Situation, frames_by_length, goals
from dbpartition.learn.networks.outputs import network_track
from dbpartition.learn.players.checks import check_observation

_SWAPS_AT_ONCE = 8192  # Keeps the layers' outputs in the processor's cache.


class SwapPlayer:
    """Plays any size with no search, and never returns to a seating."""

    batched = True

    def __init__(self, policy: Any) -> None:
        self.policy = policy
        self.track = network_track(policy)
        self.examined = 0

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        rules.require_thesis(boats, "This policy")
        agent: Any = self._agent()
        answers = agent.solve(boats, rules)
        self.examined += agent.examined
        return answers

    @th.no_grad()
    def score(self, boats: Boats, rules: Rules, memory: Singles | None = None) -> Floats:
        """Minus the swaps that the network expects to need; without a memory, as at an episode's start."""
        rules.require_thesis(boats, "This policy", "the guide hand scores any")
        if memory is None:
            memory = Trail.at_start(boats.sides)
        situation = Situation(boats.weights, boats.sides, goals(boats, rules), memory)
        step = _SWAPS_AT_ONCE // len(swap_table(boats.paddlers))
        pieces = [
            self.policy.swaps_left(situation.rows(slice(at, at + step))) for at in range(0, len(boats), step)
        ]
        return -th.cat(pieces).cpu().numpy()

    def predict(
        self,
        observation: NDArray[Any],
        state: Any = None,
        episode_start: Any = None,
        deterministic: bool = True,
    ) -> tuple[NDArray[Any], Any]:
        """As in Stable-Baselines3, for ``DragonBoatAnySize-v0`` with any sizes."""
        observation = check_observation("This policy", observation)
        if observation.ndim not in (1, 2) or observation.shape[-1] not in frames_by_length():
            raise InputError(
                "This policy takes the observations of DragonBoatAnySize-v0; solve() takes any boat."
            )
        if observation.shape[-1:] == self.policy.observation_space.shape:
            return self.policy.predict(observation, state, episode_start, deterministic)
        with th.no_grad():
            swaps_left = self.policy.swaps_left(
                Situation.shown_by(np.atleast_2d(observation).astype(np.float32))
            )
        return swaps_left.argmin(dim=1).cpu().numpy().reshape(observation.shape[:-1]), state

    def _agent(self) -> Agent:
        return Rollout(self.score)
