"""A training run's folder: its config, and where each phase keeps its files."""

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import gymnasium
import yaml

from dbpartition.core.errors import InputError
from dbpartition.core.shipped import shipped_configs
from dbpartition.envs.puzzle import Puzzle
from dbpartition.runtime.files import write_atomically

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


@dataclass(frozen=True)
class Run:
    folder: Path

    @classmethod
    def create(cls, config: Config, name: str, folder: Path | None = None) -> "Run":
        """A new run in ``folder``, or else in the first free ``runs/NAME_N``. No old one is touched."""
        if folder is None:
            for number in count(max(_numbered(name), default=0) + 1):
                try:
                    (folder := Path("runs") / f"{_stem(name)}_{number}").mkdir(parents=True)
                    break
                except FileExistsError:
                    continue
        elif folder.exists() and any(folder.iterdir()):
            raise InputError(f"{folder} is not empty. Go on with it by --resume, or choose another --out.")
        run = cls(Path(str(folder)))
        run.write_config(config)
        return run

    @classmethod
    def find(cls, folder_or_name: str | Path) -> "Run":
        """The run in a folder, or the latest one of a config."""
        names_a_config = folder_or_name in shipped_configs() or Path(folder_or_name).is_file()
        numbered = _numbered(str(folder_or_name)) if names_a_config else {}
        for folder in (Path(folder_or_name), *([numbered[max(numbered)]] if numbered else [])):
            if (run := cls(folder)).config_path.is_file():
                return run
        raise InputError(f"{folder_or_name} is not a run's folder, and has no run under runs/.")

    def discard_if_unstarted(self) -> None:
        """Clear away a new run whose settings proved unusable, so that the corrected one can take its place."""
        if not any(self.folder.rglob("*.zip")):
            for env_id in self.env_ids:
                shutil.rmtree(self.workplace(env_id), ignore_errors=True)
            self.config_path.unlink()
            with suppress(OSError):
                self.folder.rmdir()

    @property
    def config_path(self) -> Path:
        return self.folder / "config.yml"

    @property
    def config(self) -> Config:
        return read_config(self.config_path)

    @property
    def env_ids(self) -> list[str]:
        return [key for key in self.config if key != "launch"]

    def zip_path(self, env_id: str) -> Path:
        return self.folder / f"{part_name(env_id)}.zip"

    def workplace(self, env_id: str) -> Path:
        """The folder of a phase's checkpoint, curves and TensorBoard events."""
        return self.folder / part_name(env_id)

    def write_config(self, config: Config) -> None:
        write_atomically(self.config_path, yaml.safe_dump(config, sort_keys=False))


def _stem(name: str) -> str:
    return name.replace("/", "_") if name in shipped_configs() else Path(name).stem


def _numbered(name: str) -> dict[int, Path]:
    matches = (
        (re.fullmatch(rf"{re.escape(_stem(name))}_(\d+)", path.name), path) for path in Path("runs").glob("*")
    )
    return {int(match[1]): path for match, path in matches if match}
