"""Environments that play given boats once each, and note the actions that reach them through any wrappers."""

from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from stable_baselines3.common.vec_env import DummyVecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvStepReturn

from dbpartition.core.boats import Boats
from dbpartition.envs.single import DragonBoatEnv
from dbpartition.learn.vec_env import BoatVecEnv


class Log:
    """Each boat's actions so far, and whether it is still ``playing``."""

    def __init__(self, count: int, max_swaps: int) -> None:
        self.actions = np.zeros((count, max_swaps), np.int64)
        self.lengths = np.zeros(count, np.int64)
        self.playing = np.ones(count, bool)

    def note(self, boats: Any, actions: Any, ended: Any) -> None:
        """One step of some boats that are playing."""
        self.actions[boats, self.lengths[boats]] = actions
        self.lengths[boats] += 1
        self.playing[boats] = ~np.asarray(ended) & (self.lengths[boats] < self.actions.shape[1])


class GivenBatch(BoatVecEnv):
    """It never deals another boat and reports no ending, so a step costs little more than the swaps."""

    def __init__(self, boats: Boats, settings: dict[str, Any], log: Log) -> None:
        super().__init__("DragonBoat-v0", len(boats), **settings)
        self._boats = boats
        self._log = log

    def reset(self) -> np.ndarray:
        return self.batch.reset(seed=0, options={"boats": self._boats})[0]

    def step_wait(self) -> VecEnvStepReturn:
        rewards, terminated, _ = self.batch.simulator.step(self._actions)
        playing = np.flatnonzero(self._log.playing)
        self._log.note(playing, self._actions[playing], terminated[playing])
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        return self.batch.simulator.observe(), rewards, np.zeros(self.num_envs, bool), infos


class GivenSingles(DummyVecEnv):
    """For a wrapper that needs an environment of its own for each boat. Those that have ended are not stepped."""

    def __init__(
        self, boats: Boats, settings: dict[str, Any], log: Log, wrap: Callable[[gymnasium.Env], gymnasium.Env]
    ) -> None:
        singles = [wrap(_Noted(DragonBoatEnv(**settings), log, boat)) for boat in range(len(boats))]
        super().__init__([lambda single=single: single for single in singles])  # type: ignore[misc]
        self._log = log
        self.seed(0)
        self.set_options([{"boats": boats[boat]} for boat in range(len(boats))])

    def step_wait(self) -> VecEnvStepReturn:
        for boat in np.flatnonzero(self._log.playing).tolist():
            observation, self.buf_rews[boat], *endings, self.buf_infos[boat] = self.envs[boat].step(
                self.actions[boat]
            )
            self._save_obs(boat, observation)
            self._log.playing[boat] &= not any(endings)
        return self._obs_from_buf(), self.buf_rews.copy(), np.zeros(self.num_envs, bool), list(self.buf_infos)


class _Noted(gymnasium.Wrapper):
    def __init__(self, env: gymnasium.Env, log: Log, boat: int) -> None:
        super().__init__(env)
        self._log = log
        self._boat = boat

    def step(self, action: Any) -> Any:
        outcome = self.env.step(action)
        if self._log.playing[self._boat]:
            self._log.note(self._boat, int(action), outcome[2])
        return outcome
