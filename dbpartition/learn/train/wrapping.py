"""Finding out what a config's wrappers change, by trying them."""

from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from stable_baselines3.common.vec_env import DummyVecEnv, VecEnv

from dbpartition.envs.rewards import SOLVED_REWARD
from dbpartition.learn.players.wrappers import Wrappers

_STEPS = 16

MakeEnv = Callable[[], gymnasium.Env]


def change_play(wrappers: Wrappers, make_env: MakeEnv) -> bool:
    """Whether the same actions on the same boat show anything else through them."""
    bare, wrapped = (_wrapped(own, make_env) for own in (Wrappers(), wrappers))
    if (bare.observation_space, bare.action_space) != (wrapped.observation_space, wrapped.action_space):
        return True
    shown, through = ([step[0] for step in _steps(env)] for env in (bare, wrapped))
    return not np.array_equal(shown, through)


def change_rewards(wrappers: Wrappers, make_env: MakeEnv) -> bool:
    """Whether any reward differs through them, that of a success included."""
    bare, wrapped = (_wrapped(own, lambda: _Lucky(make_env())) for own in (Wrappers(), wrappers))
    paid, through = ([step[1] for step in _steps(env)[1:]] for env in (bare, wrapped))
    return not np.array_equal(paid, through)


def _wrapped(wrappers: Wrappers, make_env: MakeEnv) -> VecEnv:
    return wrappers.around(DummyVecEnv([lambda: (wrappers.env or gymnasium.Wrapper)(make_env())]))


def _steps(env: VecEnv) -> list[Any]:
    env.seed(0)
    env.action_space.seed(0)
    return [(env.reset(),), *(env.step(np.array([env.action_space.sample()])) for _ in range(_STEPS))]


class _Lucky(gymnasium.Wrapper):
    """Every fourth step succeeds, as a random one seldom would."""

    steps = 0

    def step(self, action: Any) -> Any:
        observation, reward, terminated, truncated, info = self.env.step(action)
        self.steps += 1
        if self.steps % 4:
            return observation, reward, terminated, truncated, info
        return observation, SOLVED_REWARD, True, False, info | {"is_success": True}
