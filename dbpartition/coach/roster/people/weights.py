"""The weights of a table, and the unit that they are in."""

import re
from collections.abc import Sequence
from contextlib import suppress
from statistics import median, mode
from typing import Literal, NamedTuple

from dbpartition.coach.model.names import find_name
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.questions import Answer, Question, Settings
from dbpartition.coach.model.units import Unit, convert, format_weight
from dbpartition.coach.model.weighing import CHECKED, is_possible, likely_meant, parse_weight, usual_range
from dbpartition.coach.roster import cells
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.headings import unit_in
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import HAN, plain
from dbpartition.core.errors import InputError

_TOO_FEW_POUNDS = 90
_TOO_MANY_KILOS = 135
_NAMES = {"kg": "kilograms", "lb": "pounds", "jin": "jin"}

Origin = Literal["option", "heading", "cells", "weights"]
Stated = tuple[float, Unit | None]
"""A cell's number, and its unit if it has one of its own."""


class Weights(NamedTuple):
    """A weight for each line of a table, their unit, and what settled that."""

    values: list[float | None]
    unit: Unit | None = None
    origin: Origin | None = None
    notes: Sequence[str] = ()


def read_weights(table: Table, settings: Settings) -> Weights:
    option = settings.unit
    stated = [_stated(table, line, in_jin=option == "jin") for line in table.lines]
    heading = unit_in(table.heading("weight")) if "weight" in table.columns else None
    if option and heading and option != heading:
        fact = f'{table.grid.place}: the heading "{table.heading("weight")}" contradicts the unit {option}.'
        raise Problem(fact, _units(heading, lead="Use"))
    bare = [value for value, unit in filter(None, stated) if unit is None]
    in_cells = [unit for _, unit in filter(None, stated) if unit]
    usual = in_cells[0] if len(set(in_cells)) == 1 and len(in_cells) > len(bare) else None
    origin: Origin
    notes = []
    if given := heading or ("kg" if option == "jin" else option):
        unit = given
        origin = "heading" if heading else "option"
    elif not any(stated):
        return Weights([None] * len(stated))
    elif not bare:
        unit = mode(in_cells)
        origin = "cells"
    elif (inferred := _plain_unit(table, bare)) and usual in (None, inferred):
        unit = inferred
        origin = "weights"
        notes.append(
            f"The unit is not stated: weights around {median(bare):.0f} were taken as {_NAMES[unit]}."
        )
    elif usual and not inferred:
        unit = usual
        origin = "cells"
    else:
        which = (
            f"weights from {min(bare):g} to {max(bare):g}"
            if len(set(bare)) > 1
            else f"the weight {bare[0]:g}"
        )
        if _may_be_jin(table):
            raise Problem(
                f"{table.grid.place}: {which} could be kilograms, pounds or jin (斤).", _units(*_NAMES)
            )
        raise Problem(f"{table.grid.place}: {which} could be kilograms or pounds.", _units("kg", "lb"))
    return Weights(_checked(table, stated, unit, settings.weights), unit, origin, notes)


def _units(*units: str, lead: str = "Add") -> Question:
    return Question(tuple(Answer(_NAMES[unit], "unit", unit) for unit in units), lead)


def _stated(table: Table, line: Line, in_jin: bool) -> Stated | None:
    """Return a line's weight as it is written. With a column for each unit, the first that is filled counts."""
    for column in table.columns.get("weight", []):
        try:
            found = cells.weight(line[column])
        except InputError as problem:
            raise table.error(line, problem) from None
        if found and not found[1] and (in_jin or {"斤", "jin"} & set(plain(table.header[column]).split())):
            return found[0] * cells.KG_PER_JIN, "kg"
        if found:
            second = unit_in(table.header[column]) if column != table.column("weight") else None
            return found[0], found[1] or second or unit_in(table.cell(line, "unit"))
    return None


def _may_be_jin(table: Table) -> bool:
    return any(re.search(f"[{HAN}]", heading) for heading in table.header.cells)


def _plain_unit(table: Table, weights: list[float]) -> Unit | None:
    """Return the unit that bare weights are in, or None if they fit two or their cells show another."""
    unit: Unit | None = None
    if median(weights) < _TOO_FEW_POUNDS:
        unit = "kg"
    elif 4 * sum(weight > _TOO_MANY_KILOS for weight in weights) >= len(weights) and not _may_be_jin(table):
        unit = "lb"
    shown = unit_in(table.grid.formats.get(table.columns["weight"][0], "").replace("\\", ""))
    return unit if shown in (None, unit) else None


def _checked(
    table: Table, stated: Sequence[Stated | None], unit: Unit, given: Sequence[str]
) -> list[float | None]:
    """Each line's weight in ``unit``. An unusual one is asked about, unless it is checked or another is ``given``."""
    weights = [found and _in_unit(*found, unit) for found in stated]
    lightest, heaviest = usual_range(unit, list(filter(None, weights)))
    answers = _by_name(table, given)
    for index, (line, found, weight) in enumerate(zip(table.lines, stated, weights, strict=True)):
        if not (found and weight) or lightest <= weight <= heaviest:
            continue
        name = table.name(line)
        if name in answers:
            weights[index] = parse_weight(answers[name], unit, name)
        elif not (table.cell(line, "weight").lower().endswith(CHECKED) and is_possible(weight, unit)):
            raise table.error(line, _doubt(name, found[0], found[1] or unit))
    return weights


def _in_unit(value: float, stated: Unit | None, unit: Unit) -> float:
    return value if stated in (None, unit) else round(convert(value, stated or unit, unit), 2)


def _by_name(table: Table, given: Sequence[str]) -> dict[str, str]:
    """Return the ``given`` weights of this table's people. Any other name may be another table's."""
    found = {}
    for typed, _, weight in (answer.rpartition("=") for answer in given):
        with suppress(InputError):
            found[find_name(typed, {table.name(line) for line in table.lines})] = weight
    return found


def _doubt(name: str, value: float, unit: Unit) -> Problem:
    shown = format_weight(value, unit)
    if not is_possible(value, unit):
        return Problem(f"{shown} is not a person's weight.")
    answers = [Answer(meant, "weights", (f"{name}={meant}",)) for meant in likely_meant(value, unit)]
    answers.append(Answer(f"{shown} is right", "weights", (f"{name}={shown} {CHECKED}",)))
    return Problem(f"{shown} is an unusual weight for {name}.", Question(tuple(answers), "Mend it, or add"))
