"""A sweep file, and the cells that it stands for."""

import hashlib
import json
import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, Field, ValidationError

from dbpartition.core.errors import InputError
from dbpartition.core.shipped import shipped_configs
from dbpartition.core.swaps import Phase
from dbpartition.experiments.inputs import JUDGING, TRAINING, Inputs, inputs_of
from dbpartition.harness.suites import MAX_BOATS, Suite, drawn_suite, frozen_suite
from dbpartition.learn.load.players import policy_zips
from dbpartition.learn.networks.description import ENCODING
from dbpartition.learn.train.configs import Config, puzzle_of, read_config, without_guard
from dbpartition.learn.train.settings import check_config

MAX_CELLS = 10_000
USUAL_EPISODES = 1000


class _Entry(BaseModel, extra="forbid"):
    config: str
    set: dict[str, Any] = {}
    envs: list[str] | None = None


class Evaluation(BaseModel, extra="forbid"):
    """What a cell is judged on, where that is not fresh boats of the kind that it trained on."""

    suite: str | None = None
    episodes: Annotated[int, Field(ge=1, le=MAX_BOATS)] | None = None
    seed: Annotated[int, Field(ge=0)] | None = None
    relaxation: float | tuple[float, float] | None = None
    generator: str | None = None

    def boats(self, config: Config, paddlers: int) -> Suite:
        """For a cell of this config and size. Two phases together play the full boat."""
        *others, last = (key for key in config if key != "launch")
        puzzle = puzzle_of(config, last)
        rules = replace(puzzle.rules, phase=Phase.FULL) if others else puzzle.rules
        if self.suite:
            for name in self.model_dump(exclude_none=True).keys() - {"suite", "episodes"}:
                raise InputError(f"The suite {self.suite} gives the boats as they are: leave out {name}.")
            if rules.phase != Phase.FULL:
                raise InputError(
                    f"The suite {self.suite} is of full boats, and a config trains {rules.phase} alone."
                )
            return frozen_suite(self.suite, self.episodes)
        if self.relaxation is not None:
            rules = replace(rules, relaxation=self.relaxation)
        generator = (
            puzzle.generator_of(self.generator, paddlers) if self.generator else puzzle.mixture(paddlers)
        )
        return drawn_suite(generator, rules, self.episodes or USUAL_EPISODES, self.seed or 0)


class _Sweep(BaseModel, extra="forbid"):
    configs: Annotated[dict[str, _Entry | str] | list[str], Field(min_length=1)]
    seeds: Annotated[list[int], Field(min_length=1)] = [0, 1, 2]
    paddlers: list[int] = []
    set: dict[str, Any] = {}
    suite: str | None = None
    evaluate: Evaluation = Evaluation()


@dataclass(frozen=True)
class Cell:
    """One training and its evaluation, with all that a worker needs: ``start`` holds any zips to start from.

    ``trained_by`` and ``judged_by`` are the code and data that each of the two rests on.
    """

    label: str
    paddlers: int
    config: Config
    evaluation: Evaluation
    start: dict[str, bytes]
    trained_by: Inputs
    judged_by: Inputs

    @property
    def seed(self) -> int:
        return self.config["launch"]["seed"]

    @cached_property
    def name(self) -> str:
        """It ends in a digest of the config and of any zips to start from, so a changed cell is a new one."""
        digest = _digest([ENCODING, without_guard(self.config)], *self.start.values())
        return "-".join(
            [re.sub(r"\W+", "_", self.label)[:60], str(self.paddlers), f"seed{self.seed}", digest]
        )

    @property
    def result_name(self) -> str:
        return f"result-{_digest([self.evaluation.model_dump(), self.judged_by.digest])}.json"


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
    if sweep.suite and sweep.evaluate.suite:
        raise InputError(f"{path} names a suite twice: keep one.")
    evaluation = sweep.evaluate.model_copy(update={"suite": sweep.suite or sweep.evaluate.suite})
    trial = evaluation if evaluation.suite else evaluation.model_copy(update={"episodes": 1})
    judged_by = inputs_of(evaluation.model_dump(), JUDGING)
    cells = []
    for label, given in entries.items():
        entry = _Entry(config=given) if isinstance(given, str) else given
        source = entry.config if entry.config in shipped_configs() else path.parent / entry.config
        for size in sizes or [0]:
            overrides = sweep.set | entry.set | ({"env_kwargs.paddlers": size} if size else {})
            configs = [read_config(source, overrides, seed=seed, envs=entry.envs) for seed in seeds]
            paddlers = size or puzzle_of(configs[0], list(configs[0])[1]).sizes[0]
            # Both refuse bad settings, which should be known before any training.
            check_config(configs[0])
            trial.boats(configs[0], paddlers)
            trained_by = inputs_of(configs[0], TRAINING)
            earlier = configs[0]["launch"].get("start_from")
            start = {member.name: member.read_bytes() for member in policy_zips(earlier)} if earlier else {}
            cells += [
                Cell(label, paddlers, config, evaluation, start, trained_by, judged_by) for config in configs
            ]
    return cells
