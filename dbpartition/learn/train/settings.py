"""Refusing a config's impossible numbers before any training. The libraries would crash late, or learn nonsense."""

import math
import re
from collections.abc import Callable
from typing import Any

import psutil

from dbpartition.core.errors import InputError
from dbpartition.learn.train.configs import Config, puzzle_of

_COUNTS = (
    "actors", "batch_size", "boats", "buffer_size", "frame_stack", "max_swaps", "n_envs", "n_epochs", "n_steps",
    "parents", "simulations", "target_update_interval", "train_freq", "window",
)  # fmt: skip
_SHARES = (
    "crossover",
    "epsilon",
    "exploration_final_eps",
    "exploration_initial_eps",
    "gae_lambda",
    "gamma",
    "tau",
)
_RATES = "clip_range", "learning_rate", "max_grad_norm", "sigma"

_LIMITS: dict[str, tuple[Callable[[float], bool], str]] = {
    **dict.fromkeys(_COUNTS, (lambda value: value >= 1 and value % 1 == 0, "a whole number from 1 up")),
    **dict.fromkeys(_SHARES, (lambda value: 0 <= value <= 1, "a number from 0 to 1")),
    **dict.fromkeys(_RATES, (lambda value: value > 0, "a number above 0")),
    **dict.fromkeys(
        ("exploration_fraction", "learning_starts"), (lambda value: value >= 0, "a number from 0 up")
    ),
    "gradient_steps": (lambda value: isinstance(value, int) and value >= -1, "a whole number from -1 up"),
}
_SCHEDULED = "clip_range", "learning_rate"


def check_config(config: Config) -> None:
    for env_id, section in config.items():
        if env_id != "launch":
            check_numbers(section)
            _check_memory(section, math.prod(puzzle_of(config, env_id).observation_space().shape))


def check_numbers(section: dict[str, Any]) -> None:
    """Of one environment's section. What is neither a number nor a text, such as a pair, is left to its library."""
    for name, (is_possible, wanted) in _LIMITS.items():
        if isinstance(given := section.get(name), int | float | str):
            value = _first_rate(given) if name in _SCHEDULED else given
            if isinstance(value, str | bool) or not is_possible(value):
                advice = " In YAML, write 1e-4 as !!float 1e-4." * bool(
                    re.fullmatch(r"[\d.]+e-?\d+", str(given))
                )
                raise InputError(f"The setting {name} is {given!r}: give {wanted}.{advice}")


def _first_rate(given: float | str) -> float | str:
    """That of one of the Zoo's falling schedules, such as ``lin_0.003``."""
    try:
        return float(given.partition("_")[2]) if isinstance(given, str) else given
    except ValueError:
        return given


def _check_memory(section: dict[str, Any], numbers: int) -> None:
    """Each observation has so many ``numbers`` of four bytes, and a replay buffer keeps two for each step."""
    memory, size = psutil.virtual_memory().total, 4 * numbers * (section.get("frame_stack") or 1)
    kept = {
        "buffer_size": 2 * (section.get("buffer_size") or 0),
        "batch_size": section.get("batch_size") or 0,
        "n_envs times n_steps": (section.get("n_envs") or 1) * (section.get("n_steps") or 1),
    }
    for name, observations in kept.items():
        if observations * size > memory:
            raise InputError(
                f"The setting {name} needs {observations * size / 1e9:,.0f} GB, and this machine has "
                f"{memory / 1e9:,.0f}: give a smaller one."
            )
