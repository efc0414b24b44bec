"""Reading an RL Zoo config, with the ``launch`` section that the Zoo ignores."""

from pathlib import Path
from typing import Any

import gymnasium
import yaml

from dbpartition.core.errors import InputError
from dbpartition.core.shipped import shipped_configs
from dbpartition.envs.puzzle import Puzzle

Config = dict[str, Any]


def read_config(name_or_path: str | Path, overrides: dict[str, Any] | None = None, **launch: Any) -> Config:
    """A Zoo config with ``overrides`` in each environment's section, and ``launch`` in its own.

    The Zoo ignores the ``launch`` section: ``algo``, ``seed``, ``start_from``, and ``envs`` to train
    only some. An override's key may be dotted, as in ``policy_kwargs.activation_fn``.
    """
    shipped = shipped_configs()
    path = shipped.get(name_or_path, Path(name_or_path)) if isinstance(name_or_path, str) else name_or_path
    if not path.is_file():
        raise InputError(f'"{name_or_path}" is neither a file nor a shipped config ({", ".join(shipped)}).')
    try:
        written = yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
    sections = written if isinstance(written, dict) else {}
    if not isinstance(sections.get("launch", {}), dict):
        raise InputError(f"{path}: launch must hold settings such as algo.")
    given = {key: value for key, value in launch.items() if value is not None}
    settings = {"algo": "dqn", "seed": 0, **sections.get("launch", {}), **given}
    ours = [key for key in sections if str(key).startswith("DragonBoat")]
    config: Config = {"launch": settings}
    for env_id in settings.pop("envs", None) or ours:
        section = sections.get(env_id, sections.get("default"))
        if env_id not in gymnasium.registry or not isinstance(section, dict):
            raise InputError(f"{path} has no settings for a registered environment {env_id}.")
        config[env_id] = section = yaml.safe_load(yaml.safe_dump(section))
        for key, value in (overrides or {}).items():
            *parents, last = key.split(".")
            place = section
            for parent in parents:
                if not isinstance(place := place.setdefault(parent, {}), dict):
                    raise InputError(f"{path}: {parent} is not a mapping, so {key} cannot be set.")
            place[last] = value
        if not isinstance(section.get("n_timesteps"), int | float) or not section["n_timesteps"] >= 1:
            raise InputError(f"{path}: {env_id} needs a positive n_timesteps; write 1e6 as !!float 1e6.")
    if len(config) == 1:
        raise InputError(f"{path} has no section for an environment such as DragonBoatFrontBack-v0.")
    names = [part_name(env_id) for env_id in config if env_id != "launch"]
    if len(names) > 1 and "policy" in names:
        raise InputError(f"{path} trains several whole agents: choose one with --env.")
    if not isinstance(settings["seed"], int) or not 0 <= settings["seed"] < 2**31:
        raise InputError(f"The seed is {settings['seed']}: give a whole number from 0 to {2**31 - 1}.")
    return config


def puzzle_of(config: Config, env_id: str) -> Puzzle:
    return Puzzle.of(gymnasium.spec(env_id).kwargs | config[env_id].get("env_kwargs", {}))


def part_name(env_id: str) -> str:
    """``left_right``, ``front_back``, or ``policy`` for a network that plays the full boat."""
    return gymnasium.spec(env_id).kwargs.get("phase", "policy")


def without_guard(config: Config) -> Config:
    """The config less a lone ``RequireAlgorithm`` callback, which decides nothing about the training."""

    def is_guard(key: str, value: Any) -> bool:
        return (
            key == "callback"
            and isinstance(value, dict)
            and list(value) == ["dbpartition.learn.RequireAlgorithm"]
        )

    return {
        name: {key: value for key, value in section.items() if not is_guard(key, value)}
        for name, section in config.items()
    }
