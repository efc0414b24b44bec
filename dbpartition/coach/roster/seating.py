"""The seats that a list gives: by name, by row and side, or by number."""

import re
from collections import Counter

from dbpartition.coach.model.hints import (
    ChooseNumber,
    Question,
)
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.seats import DRUMMER, MAX_CHARTED_ROWS, STEER, parse_seat
from dbpartition.coach.roster import cells
from dbpartition.coach.roster.grids import Grid, Line
from dbpartition.coach.roster.table import Table
from dbpartition.coach.roster.vocabulary import SKILLS, end_of_boat, is_label, plain
from dbpartition.core.errors import InputError
from dbpartition.core.measures import seat_name

ENDS = {"drum": DRUMMER, "steer": STEER}


def seat_of(cell: str) -> str | None:
    """The seat that a cell names, if it names one."""
    if end := end_of_boat(cell):
        return ENDS[end]
    try:
        return parse_seat(plain(cell))
    except InputError:
        return None


def whole_number(cell: str) -> int | None:
    match = re.fullmatch(r"(?:row |seat |reihe )?(\d{1,3})(?: 0+)?", plain(cell))
    return int(match[1]) if match else None


def settle_seat_column(table: Table) -> None:
    """A "Position" may be a role, and a "Row" may be a mere count of the lines."""
    columns = table.columns
    if "seat" in columns.keys() - table.chosen and not any(
        re.search(r"\d", cell) for cell in table.cells("seat")
    ):
        columns.setdefault("role", []).extend(columns.pop("seat"))
    if "row" in columns.keys() - table.chosen:
        sharing = Counter(whole_number(cell) for cell in table.cells("row") if whole_number(cell))
        if "seat" in columns or "side" not in columns or max(sharing.values(), default=0) != 2:
            del columns["row"]
    if "row" in columns:
        columns["seat"] = columns.pop("row")


def sheet_number(grid: Grid, meaning: str) -> int | None:
    """The number of the heat or the boat in a sheet's name."""
    match = re.search(rf"\b{meaning} ?(\d{{1,3}})", plain(grid.sheet or ""))
    return int(match[1]) if match else None


def sheets_of_boat(grids: list[Grid], heat: int | None, boat: int | None) -> list[Grid]:
    """Where sheets are named like "Heat 2, boat 1", keep the ones asked for."""
    for meaning, wanted in (("heat", heat), ("boat", boat)):
        numbers = [sheet_number(grid, meaning) for grid in grids]
        if wanted is None and all(numbers) and len(set(numbers)) > 1:
            fact = f"{grids[0].source} has a sheet for each {meaning}:"
            raise Problem(fact, ChooseNumber(meaning, has_sheets=True))
        if wanted is not None and any(numbers):
            if wanted not in numbers:
                raise Problem(f"{grids[0].source} has no sheet for {meaning} {wanted}.", Question())
            grids = [grid for grid, found in zip(grids, numbers, strict=True) if found == wanted]
    return grids


def pick_boat(table: Table, heat: int | None, boat: int | None) -> None:
    """Keep one boat of a chart that lists several."""
    for meaning, wanted in (("heat", heat), ("boat", boat)):
        values = list(dict.fromkeys(filter(None, table.cells(meaning))))
        if "seat" not in table.columns or not values:
            table.columns.pop(meaning, None)
        elif wanted is not None:
            numbered = {whole_number(value) or place: value for place, value in enumerate(values, start=1)}
            if wanted not in numbered:
                raise InputError(f"{table.grid.place} has no {meaning} {wanted}, only {', '.join(values)}.")
            if meaning == "boat":
                table.boats |= numbered.keys()
            table.lines = [
                line for line in table.lines if table.cell(line, meaning) in (numbered[wanted], "")
            ]
        elif len(values) > 1:
            raise Problem(
                f"{table.grid.place} has the {meaning}s {', '.join(values)}:", ChooseNumber(meaning)
            )


def read_seats(table: Table) -> list[str | None]:
    """A seat for each line, or None for a reserve."""
    numbers = [number for cell in table.cells("seat") if (number := whole_number(cell)) is not None]
    are_rows = len(set(numbers)) < len(numbers)
    first = 0 if 0 in numbers else 1
    if numbers and not are_rows:
        table.note(
            f"Seats are numbered: {first} was taken as 1L, {first + 1} as 1R, {first + 2} as 2L, and so on."
        )

    def seat(line: Line) -> str | None:
        cell = table.cell(line, "seat")
        number = whole_number(cell)
        if cells.is_blank(cell) or is_label(cell, "reserve", "empty"):
            return None
        if number is None:
            found = seat_of(cell)
        elif are_rows:
            found = seat_of(f"{number} {SKILLS.get(plain(table.cell(line, 'side')))}")
        else:
            found = seat_name(number - first) if number - first < 2 * MAX_CHARTED_ROWS else None
        if found is None:
            raise table.grid.error(
                line, f'"{cell}" is not a seat: write it like 1L or 10R, or drummer, steer or reserve.'
            )
        return found

    return [seat(line) for line in table.lines]
