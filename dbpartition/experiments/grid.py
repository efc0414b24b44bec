"""A sweep file, and the cells that it stands for."""

import hashlib
import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, Field, ValidationError

from dbpartition.core.errors import InputError
from dbpartition.core.rules import as_relaxation
from dbpartition.core.shipped import shipped_configs
from dbpartition.envs.puzzle import Puzzle
from dbpartition.envs.sources import generator_for
from dbpartition.harness.suites import MAX_BOATS
from dbpartition.learn.load.players import policy_zips
from dbpartition.learn.networks.description import ENCODING
from dbpartition.learn.train.configs import Config, puzzle_of, read_config, without_guard

MAX_CELLS = 10_000


class _Entry(BaseModel, extra="forbid"):
    config: str
    set: dict[str, Any] = {}
    envs: list[str] | None = None


class Evaluation(BaseModel, extra="forbid"):
    episodes: Annotated[int, Field(ge=1, le=MAX_BOATS)] = 1000
    seed: Annotated[int, Field(ge=0)] = 0
    relaxation: float | tuple[float, float] | None = None
    generator: str | None = None

    def of(self, puzzle: Puzzle) -> "Evaluation":
        """For a cell. A race is judged on its own puzzle unless told, and any other on the thesis's boats."""
        usual = {} if puzzle.race else {"relaxation": 0.0, "generator": "planted"}
        return self.model_copy(update=usual | self.model_dump(exclude_none=True))


class _Sweep(BaseModel, extra="forbid"):
    configs: Annotated[dict[str, _Entry | str] | list[str], Field(min_length=1)]
    seeds: Annotated[list[int], Field(min_length=1)] = [0, 1, 2]
    paddlers: list[int] = []
    set: dict[str, Any] = {}
    evaluate: Evaluation = Evaluation()


@dataclass(frozen=True)
class Cell:
    """One training and its evaluation, with all that a worker needs: ``start`` holds any zips to start from."""

    label: str
    paddlers: int
    config: Config
    evaluation: Evaluation
    start: dict[str, bytes]

    @property
    def seed(self) -> int:
        return self.config["launch"]["seed"]

    @cached_property
    def name(self) -> str:
        """The folder's name. It ends in a digest of all that decides the training: a changed cell is a new one."""
        digest = _digest([ENCODING, without_guard(self.config)], *self.start.values())
        return "-".join(
            [re.sub(r"\W+", "_", self.label)[:60], str(self.paddlers), f"seed{self.seed}", digest]
        )

    @property
    def result_name(self) -> str:
        return f"result-{_digest(self.evaluation.model_dump())}.json"


def _digest(facts: object, *files: bytes) -> str:
    text = json.dumps(facts, sort_keys=True, default=str)
    return hashlib.sha256(text.encode() + b"".join(files)).hexdigest()[:10]


def read_grid(path: Path) -> list[Cell]:
    try:
        sweep = _Sweep.model_validate(yaml.safe_load(path.read_bytes()))
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(str(part) for part in first["loc"] if re.fullmatch(r"[^_\[][^\[]*", str(part)))
        raise InputError(f"{path}: {where or 'the file'}: {first['msg']}.") from None
    entries = sweep.configs if isinstance(sweep.configs, dict) else {name: name for name in sweep.configs}
    seeds, sizes = list(dict.fromkeys(sweep.seeds)), list(dict.fromkeys(sweep.paddlers))
    if len(entries) * len(seeds) * len(sizes or [0]) > MAX_CELLS:
        raise InputError(f"{path} has more than {MAX_CELLS:,} cells, which is the limit.")
    cells = []
    for label, given in entries.items():
        entry = _Entry(config=given) if isinstance(given, str) else given
        source = entry.config if entry.config in shipped_configs() else path.parent / entry.config
        for size in sizes or [0]:
            overrides = sweep.set | entry.set | ({"env_kwargs.paddlers": size} if size else {})
            configs = [read_config(source, overrides, seed=seed, envs=entry.envs) for seed in seeds]
            puzzle = puzzle_of(configs[0], list(configs[0])[1])
            paddlers, evaluation = size or puzzle.sizes[0], sweep.evaluate.of(puzzle)
            # Both refuse bad settings, which should be known before any training.
            generator_for(evaluation.generator or puzzle.kinds[0], paddlers)
            as_relaxation(evaluation.relaxation or 0)
            earlier = configs[0]["launch"].get("start_from")
            start = {member.name: member.read_bytes() for member in policy_zips(earlier)} if earlier else {}
            cells += [Cell(label, paddlers, config, evaluation, start) for config in configs]
    return cells
