"""The environment for one boat."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from dbpartition.core.boats import Boats
from dbpartition.envs.drawing import RENDER_METADATA, Viewer
from dbpartition.envs.limits import episode_limit, steps_asked_of_make
from dbpartition.envs.observations import Observations
from dbpartition.envs.puzzle import Puzzle
from dbpartition.envs.simulator import simulator_for


class DragonBoatEnv(gymnasium.Env):
    """Swap paddlers until the boat is solved. The settings are those of :class:`Puzzle`."""

    metadata = RENDER_METADATA

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        self.puzzle = Puzzle.of(settings)
        self.rules = self.puzzle.rules
        self.observation_space = self.puzzle.observation_space()
        self.action_space = self.puzzle.action_space()
        self.render_mode = render_mode
        self._viewer = Viewer(render_mode, self.rules)
        self._simulator = simulator_for(self.puzzle, 1, episode_limit(settings, steps_asked_of_make()))

    @property
    def swaps(self) -> NDArray[np.int64]:
        """The two places of each action, (actions, 2)."""
        return self.puzzle.swaps

    @property
    def boat(self) -> Boats:
        """The present seating, as a batch of one."""
        return self._simulator.boat(0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        super().reset(seed=seed)
        self._simulator.reset(self.np_random, options)
        return self._observe()

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        rewards, terminated, truncated = self._simulator.step(action)
        observation, info = self._observe()
        return observation, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def action_masks(self) -> NDArray[np.bool_]:
        return self._simulator.action_masks()[0]

    def render(self) -> Any:
        return self._viewer.render(self.boat, self._simulator.state.goals[0])

    def close(self) -> None:
        self._viewer.close()

    def _observe(self) -> tuple[Observations, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return self._simulator.observe()[0], {"is_success": bool(self._simulator.succeeded[0])}
