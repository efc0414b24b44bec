"""An any-size network as an agent and a guide."""

from typing import Any

import numpy as np
import torch as th
from numpy.typing import NDArray

from dbpartition.agents.rollout import Rollout
from dbpartition.core.boats import Boats, Floats
from dbpartition.core.errors import InputError
from dbpartition.core.protocols import Agent
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Swaps, swap_table
from dbpartition.core.trail import Trail
from dbpartition.envs.observations import goals

_SWAPS_AT_ONCE = 8192  # Keeps the layers' outputs in the processor's cache.


class SwapPlayer:
    """Plays any size with no search, and never returns to a seating."""

    batched = True

    def __init__(self, policy: Any) -> None:
        self.policy, self.examined = policy, 0

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        agent: Any = self._agent()
        answers = agent.solve(boats, rules)
        self.examined += agent.examined
        return answers

    @th.no_grad()
    def score(self, boats: Boats, rules: Rules, memory: NDArray[np.float32] | None = None) -> Floats:
        """Minus the swaps that the network expects to need; without a memory, as at an episode's start."""
        if memory is None:
            memory = Trail.at_start(boats.sides)
        parts, step = (
            (boats.weights, boats.sides, goals(boats, rules), memory),
            _SWAPS_AT_ONCE // len(swap_table(boats.paddlers)),
        )
        pieces = [
            self.policy.swaps_left(tuple(part[at : at + step] for part in parts))
            for at in range(0, len(boats), step)
        ]
        return -th.cat(pieces).cpu().numpy()

    def predict(
        self,
        observation: NDArray[Any],
        state: Any = None,
        episode_start: Any = None,
        deterministic: bool = True,
    ) -> tuple[NDArray[Any], Any]:
        """As in Stable-Baselines3, for ``DragonBoatAnySize-v0``."""
        if observation.shape[-1:] != self.policy.observation_space.shape:
            raise InputError(
                "This policy takes the observations of DragonBoatAnySize-v0; solve() takes any boat."
            )
        return self.policy.predict(observation, state, episode_start, deterministic)

    def _agent(self) -> Agent:
        return Rollout(self.score)
