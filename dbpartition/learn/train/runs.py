"""A training run's folder: its config, and where each phase keeps its files."""

import re
import shutil
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import yaml

from dbpartition.core.errors import InputError
from dbpartition.core.shipped import shipped_configs
from dbpartition.learn.train.configs import Config, part_name, read_config
from dbpartition.runtime.files import write_atomically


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

    @property
    def full_zip_path(self) -> Path:
        """Both phases as one policy."""
        return self.folder / "full.zip"

    def extend(self, timesteps: int) -> None:
        """Set a new, later end for each phase."""
        config = self.config
        for env_id in self.env_ids:
            if timesteps < (planned := config[env_id]["n_timesteps"]):
                raise InputError(
                    f"{self.folder} is a run of {planned:,.0f} steps. To extend it, give -n the new total."
                )
            config[env_id]["n_timesteps"] = timesteps
        self.write_config(config)

    def workplace(self, env_id: str) -> Path:
        """The folder of a phase's checkpoint, curves and TensorBoard events."""
        return self.folder / part_name(env_id)

    def write_config(self, config: Config) -> None:
        write_atomically(self.config_path, yaml.safe_dump(config, sort_keys=False))


def group_by_seed(folders: list[str]) -> dict[str, list[str]]:
    """The runs whose configs differ in nothing but the seed, each group under its first run's name."""
    alike: dict[str, dict[int, str]] = defaultdict(dict)
    for folder in folders:
        config = Run(Path(folder)).config
        seed = config["launch"].pop("seed")
        alike[yaml.safe_dump(config)].setdefault(seed, folder)
    groups = [list(runs.values()) for runs in alike.values() if len(runs) > 1]
    return {f"{runs[0]} and its other seeds": runs for runs in groups}


def _stem(name: str) -> str:
    return name.replace("/", "_") if name in shipped_configs() else Path(name).stem


def _numbered(name: str) -> dict[int, Path]:
    matches = (
        (re.fullmatch(rf"{re.escape(_stem(name))}_(\d+)", path.name), path) for path in Path("runs").glob("*")
    )
    return {int(match[1]): path for match, path in matches if match}
