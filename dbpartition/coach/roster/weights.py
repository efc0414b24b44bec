"""The weights of a table, and the unit that they are in."""

from statistics import median, mode
from typing import Literal

from dbpartition.coach.model.hints import (
    ChooseUnit,
    ConfirmUnit,
    ContradictedUnit,
)
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.units import POSSIBLE, Unit, convert
from dbpartition.coach.roster import cells
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.headings import unit_in
from dbpartition.coach.roster.table import Table
from dbpartition.coach.roster.vocabulary import plain
from dbpartition.core.errors import InputError

USUAL: dict[Unit, tuple[float, float]] = {"kg": (30, 150), "lb": (85, 400)}
"""Outside these, a bare number is more likely to be in the other unit."""

_TOO_FEW_POUNDS = 90
_TOO_MANY_KILOS = 135
_HEAVIEST_MEDIAN_KILOS = 105
"""Above it, light people weighed in pounds are as likely."""
_NAMES = {"kg": "kilograms", "lb": "pounds"}

Origin = Literal["option", "heading", "cells", "weights"]


def read_weights(table: Table, option: Unit | None) -> tuple[list[float | None], Unit | None, Origin | None]:
    """A weight for each line, their unit, and what settled it."""
    stated = [_stated(table, line) for line in table.lines]
    heading = unit_in(table.heading("weight")) if "weight" in table.columns else None
    if option and heading and option != heading:
        raise Problem(
            f'{table.grid.place}: the heading "{table.heading("weight")}"', ContradictedUnit(option)
        )
    bare = [value for value, unit in filter(None, stated) if unit is None]
    in_cells = [unit for _, unit in filter(None, stated) if unit]
    usual = in_cells[0] if len(set(in_cells)) == 1 and len(in_cells) > len(bare) else None
    origin: Origin
    if given := heading or option:
        unit = given
        origin = "heading" if heading else "option"
    elif not any(stated):
        return [None] * len(stated), None, None
    elif not bare:
        unit = mode(in_cells)
        origin = "cells"
    elif (inferred := _plain_unit(bare)) and usual in (None, inferred):
        unit = inferred
        origin = "weights"
        table.note(f"The unit is not stated: weights around {median(bare):.0f} were taken as {_NAMES[unit]}.")
    elif usual and not inferred:
        unit = usual
        origin = "cells"
    else:
        which = (
            f"weights from {min(bare):g} to {max(bare):g}"
            if len(set(bare)) > 1
            else f"the weight {bare[0]:g}"
        )
        raise Problem(f"{table.grid.place}: {which} could be kilograms or pounds.", ChooseUnit())
    weights = [
        found and _checked(table, line, *found, unit, sure=bool(given))
        for line, found in zip(table.lines, stated, strict=True)
    ]
    return weights, unit, origin


def _stated(table: Table, line: Line) -> tuple[float, Unit | None] | None:
    """With a column for each unit, the first that is filled."""
    for column in table.columns.get("weight", []):
        try:
            found = cells.weight(line[column])
        except InputError as problem:
            raise table.grid.error(line, problem) from None
        if found and not found[1] and "斤" in plain(table.header[column]).split():
            return found[0] * cells.KG_PER_JIN, "kg"
        if found:
            second = unit_in(table.header[column]) if column != table.column("weight") else None
            return found[0], found[1] or second or unit_in(table.cell(line, "unit"))
    return None


def _plain_unit(weights: list[float]) -> Unit | None:
    kilos = sum(weight < _TOO_FEW_POUNDS for weight in weights) / len(weights)
    pounds = sum(weight > _TOO_MANY_KILOS for weight in weights) / len(weights)
    if max(kilos, pounds) < 1 / 4 or kilos == pounds:
        return None
    if kilos > pounds:
        return "kg" if median(weights) <= _HEAVIEST_MEDIAN_KILOS else None
    return "lb"


def _checked(table: Table, line: Line, value: float, stated: Unit | None, unit: Unit, sure: bool) -> float:
    own = stated or unit
    if not POSSIBLE[own][0] <= value <= POSSIBLE[own][1]:
        raise table.grid.error(line, f"{value:g} {own} is not a person's weight.")
    if not stated and not USUAL[unit][0] <= value <= USUAL[unit][1]:
        if not sure:
            fact = f"the weight {value:g} is odd among others in {_NAMES[unit]}."
            raise table.grid.error(line, Problem(fact, ConfirmUnit(unit)))
        table.note(f"Row {line.number}: {value:g} {unit} is an unusual weight. Is it in {_NAMES[unit]}?")
    return value if own == unit else round(convert(value, own, unit), 2)
