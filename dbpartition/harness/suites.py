"""The boats that every agent gets: drawn from a seed, or read from a file."""

import json
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, ValidationError

from dbpartition.core.boats import LB_PER_KG, Boats
from dbpartition.core.errors import InputError
from dbpartition.core.generators import EVALUATION, Generator, stream
from dbpartition.core.rules import Rules
from dbpartition.runtime.files import write_atomically

MAX_BOATS = 1_000_000
MAX_FILE_BYTES = 400 * 2**20
BATCH = 500
"""Boats in one call of an agent. It is fixed, so that no answer depends on the number of workers."""


class Batch(NamedTuple):
    places: NDArray[np.int64]
    boats: Boats
    rules: Rules


@dataclass(frozen=True)
class Suite:
    """``about`` says where the boats came from, for the report."""

    groups: list[Batch]
    about: dict[str, Any]

    def __len__(self) -> int:
        return sum(len(group.places) for group in self.groups)

    def has_thesis_targets(self) -> bool:
        """Whether the thesis's networks can play it: eight paddlers, level across, and 30 lb bow-heavy."""
        return all(
            boats.paddlers == 8
            and rules.heel == 0
            and (rules.trim - boats.drummer + boats.steer == Rules.trim).all()
            for _, boats, rules in self.groups
        )

    def batches(self) -> list[Batch]:
        return [
            Batch(places[at : at + BATCH], boats[at : at + BATCH], rules)
            for places, boats, rules in self.groups
            for at in range(0, len(places), BATCH)
        ]

    def save(self, path: Path) -> None:
        lines = {}
        for places, boats, rules in self.groups:
            for index, place in enumerate(places):
                line = {"weights": boats.weights[index].tolist(), "sides": boats.side_letters(index)}
                line |= {"drummer": boats.drummer[index], "steer": boats.steer[index]}
                lines[place] = line | {"trim": rules.trim, "heel": rules.heel, "relaxation": rules.relaxation}
        write_atomically(path, "".join(json.dumps(lines[place]) + "\n" for place in range(len(self))))


def drawn_suite(generator: Generator, rules: Rules, episodes: int, seed: int = 0) -> Suite:
    """A smaller suite is the start of a larger one with the same seed."""
    if not 1 <= episodes <= MAX_BOATS:
        raise InputError(f"A suite has from 1 to {MAX_BOATS:,} boats, not {episodes:,}.")
    rng = stream(EVALUATION, seed)
    boats = Boats.join([generator(rng, BATCH, rules) for _ in range(0, episodes, BATCH)])[:episodes]
    about = {
        "generator": generator.kind,
        "paddlers": generator.paddlers,
        "seed": seed,
        "unit": generator.unit,
    }
    about |= {"drummer": generator.drummer, "steer": generator.steer, "boats": episodes, **vars(rules)}
    return Suite([Batch(np.arange(episodes), boats, rules)], about)


_Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]


class _Line(BaseModel, extra="forbid"):
    weights: Annotated[list[_Number], Field(max_length=100)]
    sides: str | list[str]
    unit: Literal["lb", "kg"] = "lb"
    drummer: _Number = 0.0
    steer: _Number = 0.0
    trim: _Number | None = None
    heel: _Number | None = None
    relaxation: _Number | None = None
    name: Any = None


def read_suite(path: Path, rules: Rules) -> Suite:
    """A JSON Lines file of boats. ``rules`` holds wherever a line gives no target of its own."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than {MAX_FILE_BYTES >> 20} MB, which is the limit.")
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as that.") from None
    if len(lines) > MAX_BOATS + 1:
        raise InputError(f"{path} has more than {MAX_BOATS:,} lines, which is the limit.")
    groups: dict[tuple[int, Rules], dict[int, Boats]] = defaultdict(dict)
    for place, (number, text) in enumerate(
        (number, text) for number, text in enumerate(lines, 1) if text.strip()
    ):
        try:
            boat, own_rules = _read_line(text, rules)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
        groups[boat.paddlers, own_rules][place] = boat
    if not groups:
        raise InputError(f"{path} holds no boats.")
    batches = [
        Batch(np.array(list(boats)), Boats.join(list(boats.values())), key[1])
        for key, boats in groups.items()
    ]
    sizes = sorted({size for size, _ in groups})
    about = {"file": path.name, "paddlers": sizes[0] if len(sizes) == 1 else sizes, "phase": rules.phase}
    return Suite(batches, about | {"boats": sum(map(len, groups.values()))})


def _read_line(text: str, rules: Rules) -> tuple[Boats, Rules]:
    try:
        line = _Line.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        field = f'"{first["loc"][0]}": ' if first["loc"] else ""
        raise InputError(f"{field}{first['msg'].replace(' at line 1 column', ' at column')}.") from None
    scale = LB_PER_KG if line.unit == "kg" else 1.0
    boat = Boats.one(np.multiply(line.weights, scale), line.sides, line.drummer * scale, line.steer * scale)
    rules.check_playable(boat)
    targets: dict[str, Any] = line.model_dump(include={"trim", "heel", "relaxation"}, exclude_none=True)
    targets = {name: value * scale for name, value in targets.items()}
    return boat, replace(rules, **targets)
