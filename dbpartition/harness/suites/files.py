"""Boats in a JSON Lines file."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from dbpartition.core.boats import Boats
from dbpartition.core.errors import InputError
from dbpartition.core.measures import LB_PER_KG
from dbpartition.core.rules import Rules
from dbpartition.harness.suites.suite import MAX_BOATS, Batch, Suite

MAX_FILE_BYTES = 400 * 2**20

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
