"""The environment for many boats at once, behind ``gymnasium.make_vec``."""

from numbers import Integral
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from dbpartition.core.boats import Flags, Floats, Ints
from dbpartition.core.errors import InputError
from dbpartition.envs.drawing import RENDER_METADATA, Viewer
from dbpartition.envs.limits import episode_limit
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
        self.puzzle = Puzzle.of(settings)
        self.metadata = {**RENDER_METADATA, "autoreset_mode": mode}
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = self.puzzle.observation_space()
        self.single_action_space = self.puzzle.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._viewer = Viewer(render_mode, self.puzzle.rules)
        self.simulator = simulator_for(self.puzzle, num_envs, episode_limit(settings, max_episode_steps))
        self._same_step = mode == AutoresetMode.SAME_STEP
        self._finished = np.empty(0, np.int64)

    @property
    def swaps(self) -> Ints:
        """The two places of each action, (actions, 2)."""
        return self.puzzle.swaps

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """One seed starts one stream of boats for all. With a list, each deals as a single environment would.

        As in Gymnasium's own vector environments, the option ``reset_mask`` picks the boats to start anew.
        """
        options = dict(options or {})
        mask = np.asarray(options.pop("reset_mask", np.ones(self.num_envs, bool)))
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise InputError(f"reset_mask needs a truth value for each of the {self.num_envs} boats.")
        starting, own_rngs = np.flatnonzero(mask), {}
        if seed is None or (isinstance(seed, Integral) and mask.all()):
            super().reset(seed=None if seed is None else int(seed))
        else:
            seeds = range(int(seed), int(seed) + self.num_envs) if isinstance(seed, Integral) else seed
            if len(seeds) != self.num_envs:
                raise InputError(f"reset() was given {len(seeds)} seeds for {self.num_envs} boats.")
            own_rngs = {
                boat: np.random.default_rng(seeds[boat])
                for boat in starting.tolist()
                if seeds[boat] is not None
            }
        self.simulator.reset(self.np_random, options, starting, own_rngs)
        self._finished = np.setdiff1d(self._finished, starting)
        return self._observe(), {}

    def step(self, actions: Any) -> tuple[Observations, Floats, Flags, Flags, dict[str, Any]]:
        rewards, terminated, truncated = self.simulator.step(actions)
        if len(stale := self._finished):
            self.simulator.replace(stale)
            rewards[stale], terminated[stale], truncated[stale] = 0, False, False
        done = terminated | truncated
        info: dict[str, Any] = {"is_success": self.simulator.succeeded, "_is_success": done}
        if not self._same_step:
            self._finished = np.flatnonzero(done)
        elif done.any():
            info = {
                "final_obs": self.simulator.observe(),
                "_final_obs": done,
                "final_info": info,
                "_final_info": done,
            }
            self.simulator.replace(np.flatnonzero(done))
        return self._observe(), rewards, terminated, truncated, info

    def action_masks(self) -> Flags:
        return self.simulator.action_masks()

    def render(self) -> Any:
        """A frame for each boat; the ``human`` window shows the first."""
        shown = range(1 if self.render_mode == "human" else self.num_envs)
        frames = tuple(
            self._viewer.render(self.simulator.boat(i), self.simulator.state.goals[i]) for i in shown
        )
        return None if frames[0] is None else frames

    def close_extras(self, **kwargs: Any) -> None:
        self._viewer.close()

    def _observe(self) -> Observations:
        if self.render_mode == "human":
            self.render()
        return self.simulator.observe()
