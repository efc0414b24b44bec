"""The batched environment as a Stable-Baselines3 ``VecEnv``."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn

from dbpartition.core.boats import Boats
from dbpartition.core.errors import InputError
from dbpartition.envs.batched import DragonBoatVectorEnv
from dbpartition.envs.dealing import boats_in


class BoatVecEnv(VecEnv):
    """``BoatVecEnv("DragonBoat-v0", n_envs=256, paddlers=12)``. It reports episodes as ``Monitor`` does."""

    def __init__(self, env_id: str, n_envs: int = 1, **settings: Any) -> None:
        self.batch = DragonBoatVectorEnv(
            n_envs,
            autoreset_mode="SameStep",
            **{**gymnasium.spec(env_id.removeprefix("dbpartition:")).kwargs, **settings},
        )
        self._attributes: list[dict[str, Any]] = [{} for _ in range(n_envs)]
        super().__init__(n_envs, self.batch.single_observation_space, self.batch.single_action_space)
        self._returns = np.zeros(n_envs)
        self._lengths = np.zeros(n_envs, np.int64)

    def reset(self) -> np.ndarray:
        given = [boats_in(self.batch.puzzle, options) for options in self._options if options]
        if len(given) not in (0, self.num_envs):
            raise InputError("set_options() must give a boat to every environment, or to none.")
        options = {"boats": Boats.join(given)} if given else None
        observations, _ = self.batch.reset(seed=self._seeds[0], options=options)
        self._reset_seeds()
        self._reset_options()
        self._returns[:], self._lengths[:] = 0, 0
        return observations

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, terminated, truncated, info = self.batch.step(self._actions)
        dones = terminated | truncated
        self._returns += rewards
        self._lengths += 1
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for boat in np.flatnonzero(dones).tolist():
            infos[boat] = {
                "terminal_observation": info["final_obs"][boat],
                "TimeLimit.truncated": bool(truncated[boat]),
                "is_success": bool(info["final_info"]["is_success"][boat]),
                "episode": {"r": float(self._returns[boat]), "l": int(self._lengths[boat])},
            }
        self._returns[dones], self._lengths[dones] = 0, 0
        return observations, rewards.astype(np.float32), dones, infos

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        owns = [self._attributes[boat] for boat in self._get_indices(indices)]
        return [own[attr_name] if attr_name in own else getattr(self.batch, attr_name) for own in owns]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        """The boats share the attributes of the batch. Any other is kept for each of them apart."""
        if hasattr(self.batch, attr_name):
            self._require_all(attr_name, indices)
            setattr(self.batch, attr_name, value)
        else:
            for boat in self._get_indices(indices):
                self._attributes[boat][attr_name] = value

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """``reset``, ``action_masks`` and ``render`` answer for any of the boats, and the others for all at once."""
        boats = list(self._get_indices(indices))
        if method_name == "reset":
            return self._reset_some(boats, *args, **kwargs)
        if method_name not in ("action_masks", "render"):
            self._require_all(method_name, indices)
            return [getattr(self.batch, method_name)(*args, **kwargs)] * len(boats)
        answers = getattr(self.batch, method_name)(*args, **kwargs)
        return [None if answers is None else answers[boat] for boat in boats]

    def env_is_wrapped(
        self, wrapper_class: type[gymnasium.Wrapper], indices: VecEnvIndices = None
    ) -> list[bool]:
        return [wrapper_class.__name__ == "Monitor" for _ in self._get_indices(indices)]

    def get_images(self) -> Sequence[np.ndarray | None]:
        return self.batch.render()

    def close(self) -> None:
        self.batch.close()

    def _reset_some(self, boats: list[int], seed: int | None = None, options: Any = None) -> list[Any]:
        mask = np.zeros(self.num_envs, bool)
        mask[boats] = True
        observations, _ = self.batch.reset(
            seed=[seed] * self.num_envs, options=(options or {}) | {"reset_mask": mask}
        )
        self._returns[mask], self._lengths[mask] = 0, 0
        return [(observations[boat], {}) for boat in boats]

    def _require_all(self, name: str, indices: VecEnvIndices) -> None:
        if len({boat % self.num_envs for boat in self._get_indices(indices)}) < self.num_envs:
            raise InputError(
                f"The boats of a BoatVecEnv share {name}: leave out the indices, or use make_vec_env."
            )
