"""What stood between a model and its environment in training, and so must stand there in play."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import gymnasium
from gymnasium import spaces
from stable_baselines3.common.vec_env import VecEnv, VecFrameStack, VecNormalize, unwrap_vec_wrapper


class Normaliser(NamedTuple):
    """What a ``VecNormalize`` does to observations. The wrapper itself cannot be copied without an environment."""

    statistics: Any
    settings: dict[str, Any]

    @classmethod
    def of(cls, env: VecNormalize | None) -> "Normaliser | None":
        if env is None or not env.norm_obs:
            return None
        return cls(
            env.obs_rms, {name: getattr(env, name) for name in ("clip_obs", "epsilon", "norm_obs_keys")}
        )

    def around(self, env: VecEnv) -> VecNormalize:
        frozen = VecNormalize(env, training=False, norm_reward=False, **self.settings)
        frozen.obs_rms = self.statistics
        return frozen


@dataclass(frozen=True)
class Wrappers:
    """Applied in the order of the fields, as RL Zoo does, unless the frames are ``stacked_first``.

    ``action_space`` is that of the bare environment.
    """

    env: Callable[[gymnasium.Env], gymnasium.Env] | None = None
    vec_env: Callable[[VecEnv], VecEnv] | None = None
    normaliser: Normaliser | None = None
    frames: int | None = None
    action_space: spaces.Space | None = None
    stacked_first: bool = False

    @classmethod
    def found_on(cls, model: Any) -> "Wrappers":
        """Those that a model's own environment gives away."""
        if (env := getattr(model, "env", None)) is None:
            return cls()
        stack: Any = unwrap_vec_wrapper(env, VecFrameStack)
        normalising = model.get_vec_normalize_env()
        return cls(
            normaliser=Normaliser.of(normalising),
            frames=stack and stack.stacked_obs.n_stack,
            stacked_first=bool(normalising and unwrap_vec_wrapper(normalising, VecFrameStack)),
        )

    def around(self, env: VecEnv) -> VecEnv:
        """All but ``env``, which belongs around each single environment."""
        if self.vec_env:
            env = self.vec_env(env)
        if self.frames and self.stacked_first:
            env = VecFrameStack(env, self.frames)
        if self.normaliser:
            env = self.normaliser.around(env)
        return VecFrameStack(env, self.frames) if self.frames and not self.stacked_first else env
