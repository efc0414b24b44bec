"""Seat and balance a dragon boat crew. Importing the package registers its environments."""

from pathlib import Path
from typing import Any

import gymnasium

from dbpartition.core.boats import Boats
from dbpartition.core.errors import InputError
from dbpartition.core.protocols import Agent, Guide
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Phase, Swaps

__all__ = ["Agent", "Boats", "Guide", "InputError", "Phase", "Rules", "Swaps", "load_policy"]

_ENVIRONMENTS: dict[str, dict[str, object]] = {
    "DragonBoat-v0": {},
    "DragonBoatLeftRight-v0": {"phase": "left_right"},
    "DragonBoatFrontBack-v0": {"phase": "front_back"},
    "DragonBoatAnySize-v0": {"any_size": True},
    "DragonBoatAnySize-v1": {"any_size": True, "lean": True},
}
for _id, _kwargs in _ENVIRONMENTS.items():
    gymnasium.register(
        _id,
        entry_point="dbpartition.envs.single:DragonBoatEnv",
        vector_entry_point="dbpartition.envs.batched:DragonBoatVectorEnv",
        kwargs=_kwargs,
    )


def load_policy(path_or_name: str | Path, trust: bool = False) -> Any:
    """Load a shipped policy, a zip, or a folder of them, as an agent. Without ``trust``, no code in it is run."""
    from dbpartition.learn.load.players import load_player

    return load_player(path_or_name, trust)
