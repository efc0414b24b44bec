"""Seat and balance a dragon boat crew. Importing the package registers its environments."""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from wrapt import when_imported

if TYPE_CHECKING:
    from dbpartition.core.boats import Boats
    from dbpartition.core.errors import InputError
    from dbpartition.core.gauges import Gauge
    from dbpartition.core.protocols import Agent, Guide
    from dbpartition.core.rules import Rules
    from dbpartition.core.swaps import Phase, Swaps
    from dbpartition.core.tracks import Track

__all__ = [
    "Agent",
    "Boats",
    "Gauge",
    "Guide",
    "InputError",
    "Phase",
    "Rules",
    "Swaps",
    "Track",
    "load_policy",
]

# The coach's commands need neither NumPy nor Gymnasium, so this module imports them only on demand.
_HOMES = {
    "Agent": "protocols",
    "Boats": "boats",
    "Gauge": "gauges",
    "Guide": "protocols",
    "InputError": "errors",
    "Phase": "swaps",
    "Rules": "rules",
    "Swaps": "swaps",
    "Track": "tracks",
}

_MAX_SWAPS = 100  # That of core.swaps, which would bring in NumPy.
_ENVIRONMENTS: dict[str, dict[str, object]] = {
    "DragonBoat-v0": {},
    "DragonBoatLeftRight-v0": {"phase": "left_right"},
    "DragonBoatFrontBack-v0": {"phase": "front_back"},
    "DragonBoatAnySize-v0": {"any_size": True},
    "DragonBoatAnySize-v1": {"any_size": True, "lean": True},
    "DragonBoatRace-v0": {"race": True},
}


@when_imported("gymnasium")
def _register(gymnasium: ModuleType) -> None:
    for name, kwargs in _ENVIRONMENTS.items():
        gymnasium.register(
            name,
            entry_point="dbpartition.envs.single:DragonBoatEnv",
            vector_entry_point="dbpartition.envs.batched:DragonBoatVectorEnv",
            max_episode_steps=_MAX_SWAPS,
            kwargs=kwargs,
        )


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"dbpartition.core.{_HOMES[name]}"), name)


def load_policy(path_or_name: str | Path, trust: bool = False) -> Any:
    """Load a shipped policy, a zip, or a folder of them, as an agent. Without ``trust``, no code in it is run."""
    from dbpartition.learn.load.players import load_player

    return load_player(path_or_name, trust)


@when_imported("rl_zoo3.exp_manager")
def _mend_zoo(exp_manager: ModuleType) -> None:
    import_module("dbpartition.learn.train.stock_zoo").mend(exp_manager)
