"""The seats that a list gives: by name, by row and side, or by number."""

from collections.abc import Iterator

from dbpartition.coach.model.seats import MAX_CHARTED_ROWS
from dbpartition.coach.roster import cells
from dbpartition.coach.roster.cells import seat_of, whole_number
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import SKILLS, is_label, plain
from dbpartition.core.measures import seat_name


def _numbering(table: Table) -> int | None:
    """Return the number of the seat 1L, if seats are numbered. Numbers that repeat are those of rows."""
    numbers = [number for cell in table.cells("seat") if (number := whole_number(cell)) is not None]
    return int(0 not in numbers) if len(set(numbers)) == len(numbers) > 0 else None


def notes_on_seats(table: Table) -> Iterator[str]:
    if (first := _numbering(table)) is not None:
        yield f"Seats are numbered: {first} was taken as 1L, {first + 1} as 1R, {first + 2} as 2L, and so on."


def read_seats(table: Table) -> list[str | None]:
    """Return a seat for each line, or None for a reserve."""
    first = _numbering(table)

    def seat(line: Line) -> str | None:
        cell = table.cell(line, "seat")
        number = whole_number(cell)
        if (
            cells.is_blank(cell)
            or is_label(cell, "reserve", "empty")
            or (cells.is_reply(cell) and not cells.flag(cell))
        ):
            return None
        if number is None:
            found = seat_of(cell)
        elif first is None:
            found = seat_of(f"{number} {SKILLS.get(plain(table.cell(line, 'side')))}")
        else:
            found = seat_name(number - first) if number - first < 2 * MAX_CHARTED_ROWS else None
        if found is None:
            raise table.error(
                line, f'"{cell}" is not a seat: write it like 1L or 10R, or drummer, steer or reserve.'
            )
        return found

    return [seat(line) for line in table.lines]
