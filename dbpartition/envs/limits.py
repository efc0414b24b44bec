"""Where an environment cuts its episodes."""

import inspect
import math
from typing import Any

import gymnasium

from dbpartition.core.errors import InputError
from dbpartition.core.swaps import MAX_SWAPS


def episode_limit(settings: dict[str, Any], max_episode_steps: int | None) -> float:
    """The shorter of Gymnasium's limit, where -1 is none, and of any ``max_swaps`` among the ``settings``."""
    steps = MAX_SWAPS if max_episode_steps is None else max_episode_steps
    if steps < 1 and steps != -1:
        raise InputError(f"max_episode_steps is {steps}: give 1 or more, or -1 for no limit.")
    return min(settings.get("max_swaps", math.inf), math.inf if steps == -1 else steps)


def steps_asked_of_make() -> int | None:
    """The ``max_episode_steps`` of the ``gymnasium.make`` that is under way, if one is.

    That tells only its ``TimeLimit``. The bare environment has a limit too, so that ``env.unwrapped`` ends its
    episodes, and would cut a longer one short unless it knew.
    """
    frame = inspect.currentframe()
    while frame and frame.f_code is not gymnasium.make.__code__:
        frame = frame.f_back
    if frame is None:
        return None
    spec = frame.f_locals.get("env_spec")
    return frame.f_locals["max_episode_steps"] or getattr(spec, "max_episode_steps", None)
