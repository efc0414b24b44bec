"""Boats in a JSON Lines file."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from dbpartition.agents.proofs import first_without_legal_seating
from dbpartition.core.boats import Boats
from dbpartition.core.errors import InputError, NoLegalSeating
from dbpartition.core.layout import Shape
from dbpartition.core.measures import LB_PER_KG
from dbpartition.core.rules import Rules
from dbpartition.harness.suites.suite import MAX_BOATS, Batch, Suite

MAX_FILE_BYTES = 400 * 2**20


def _no_truth_value(value: object) -> object:
    """A row of true and false under ``barred`` would be read as the places 1 and 0."""
    if isinstance(value, bool):
        raise ValueError("give a place's number")
    return value


_Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
_Whole = Annotated[int, BeforeValidator(_no_truth_value)]


class _Line(BaseModel, extra="forbid"):
    weights: Annotated[list[_Number], Field(max_length=100)]
    sides: str | list[str]
    unit: Literal["lb", "kg"] = "lb"
    drummer: _Number = 0.0
    steer: _Number = 0.0
    paddlers: _Whole | None = None
    barred: list[list[_Whole]] | None = None
    traits: dict[str, list[_Number | bool]] | None = None
    trim: _Number | None = None
    heel: _Number | None = None
    relaxation: _Number | tuple[_Number, _Number] | None = None
    balance: str | None = None
    gauges: list[Any] | None = None
    extra_gauges: list[Any] | None = None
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
    numbers = [number for number, text in enumerate(lines, 1) if text.strip()]
    if not numbers:
        raise InputError(f"{path} holds no boats.")
    batches = grouped(_boats_on(lines, numbers, rules, path))
    for places, boats, own_rules in batches:
        if (boat := first_without_legal_seating(boats, own_rules)) is not None:
            raise InputError(f"{path}, line {numbers[places[boat]]}: {NoLegalSeating()}")
    sizes = sorted({batch.boats.paddlers for batch in batches})
    about = {"file": path.name, "paddlers": sizes[0] if len(sizes) == 1 else sizes, "phase": rules.phase}
    if len({batch.rules for batch in batches}) == 1:
        about |= batches[0].rules.settings()
    return Suite(batches, about | {"boats": len(numbers)})


def grouped(boats: Iterable[tuple[Boats, Rules]]) -> list[Batch]:
    """Single boats, as a batch for each puzzle among them."""
    groups: dict[tuple[Shape, Rules], dict[int, Boats]] = defaultdict(dict)
    for place, (boat, rules) in enumerate(boats):
        groups[Shape.of(boat), rules][place] = boat
    return [
        Batch(np.array(list(group)), Boats.join(list(group.values())), rules)
        for (_, rules), group in groups.items()
    ]


def _boats_on(
    lines: list[str], numbers: list[int], rules: Rules, path: Path
) -> Iterator[tuple[Boats, Rules]]:
    known: dict[str, Rules] = {}  # Most files state the same rules on every line.
    for number in numbers:
        try:
            line = _parsed(lines[number - 1])
            scale = LB_PER_KG if line.unit == "kg" else 1.0
            pounds = np.multiply(line.weights, scale), line.sides, line.drummer * scale, line.steer * scale
            boat = Boats.one(*pounds, line.paddlers, line.barred, line.traits)
            stated = _stated_rules(line, scale)
            if (key := json.dumps(stated)) not in known:
                known[key] = _overridden(rules, stated)
            known[key].check_playable(boat)
        except InputError as error:
            raise InputError(f"{path}, line {number}: {error}") from None
        yield boat, known[key]


def _parsed(text: str) -> _Line:
    try:
        return _Line.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        field = f'"{first["loc"][0]}": ' if first["loc"] else ""
        raise InputError(f"{field}{first['msg'].replace(' at line 1 column', ' at column')}.") from None


def _stated_rules(line: _Line, scale: float) -> dict[str, Any]:
    """A gauge's numbers are used as given, whatever the line's unit."""
    weighed = {name: getattr(line, name) for name in ("trim", "heel", "relaxation")}
    others = {name: getattr(line, name) for name in ("balance", "gauges", "extra_gauges")}
    stated = {
        name: np.multiply(value, scale).tolist() for name, value in weighed.items() if value is not None
    }
    return stated | {name: value for name, value in others.items() if value is not None}


def _overridden(rules: Rules, stated: dict[str, Any]) -> Rules:
    """A line with gauges states its whole puzzle."""
    return Rules(phase=rules.phase, **stated) if "gauges" in stated else replace(rules, **stated)
