"""The environment for many boats at once, behind ``gymnasium.make_vec``."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from dbpartition.core.boats import Flags, Floats, Ints
from dbpartition.core.errors import InputError
from dbpartition.envs.drawing import RENDER_METADATA, Viewer
from dbpartition.envs.observations import Observations
from dbpartition.envs.puzzle import Puzzle
from dbpartition.envs.simulator import simulator_for


class DragonBoatVectorEnv(VectorEnv):
    """A finished boat is replaced at the next step, as is Gymnasium's default, or in the same one."""

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **settings: Any,
    ) -> None:
        mode = AutoresetMode(autoreset_mode)
        if mode == AutoresetMode.DISABLED or num_envs < 1:
            raise InputError("The batched environment needs at least one boat, and resets them itself.")
        self.puzzle = Puzzle.of(settings | ({"max_swaps": max_episode_steps} if max_episode_steps else {}))
        self.metadata = {**RENDER_METADATA, "autoreset_mode": mode}
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = self.puzzle.observation_space()
        self.single_action_space = self.puzzle.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._viewer = Viewer(render_mode, self.puzzle.rules)
        self._simulator = simulator_for(self.puzzle, num_envs)
        self._same_step = mode == AutoresetMode.SAME_STEP
        self._finished = np.empty(0, np.int64)

    @property
    def swaps(self) -> Ints:
        """The two places of each action, (actions, 2)."""
        return self.puzzle.swaps

    def reset(
        self, *, seed: int | list[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        # One generator deals all the boats, so a list of seeds is mixed into one.
        super().reset(
            seed=int(np.random.default_rng(seed).integers(2**63)) if isinstance(seed, list) else seed
        )
        self._simulator.reset(self.np_random, options)
        self._finished = np.empty(0, np.int64)
        return self._observe(), {}

    def step(self, actions: Any) -> tuple[Observations, Floats, Flags, Flags, dict[str, Any]]:
        rewards, terminated, truncated = self._simulator.step(actions)
        if len(stale := self._finished):
            self._simulator.replace(stale)
            rewards[stale], terminated[stale], truncated[stale] = 0, False, False
        done = terminated | truncated
        info: dict[str, Any] = {"is_success": self._simulator.succeeded, "_is_success": done}
        if not self._same_step:
            self._finished = np.flatnonzero(done)
        elif done.any():
            info = {
                "final_obs": self._simulator.observe(),
                "_final_obs": done,
                "final_info": info,
                "_final_info": done,
            }
            self._simulator.replace(np.flatnonzero(done))
        return self._observe(), rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        return self._simulator.action_masks()

    def render(self) -> Any:
        """A frame for each boat; the ``human`` window shows the first."""
        shown = range(1 if self.render_mode == "human" else self.num_envs)
        frames = tuple(
            self._viewer.render(self._simulator.boat(i), self._simulator.state.goals[i]) for i in shown
        )
        return None if frames[0] is None else frames

    def close_extras(self, **kwargs: Any) -> None:
        self._viewer.close()

    def _observe(self) -> Observations:
        if self.render_mode == "human":
            self.render()
        return self._simulator.observe()
