"""Reading a roster, and joining a seat chart to one."""

from collections.abc import Sequence
from pathlib import Path

from dbpartition.coach.model.names import find_name, listed, name_key
from dbpartition.coach.model.people import Person, Reading, Roster
from dbpartition.coach.model.problems import Note
from dbpartition.coach.model.seats import DRUMMER, STEER
from dbpartition.coach.model.units import Unit
from dbpartition.coach.roster.boat_shape import DRAWN_SIDE, as_list
from dbpartition.coach.roster.grids import Grid, read_grids
from dbpartition.coach.roster.members import keep_people, name_in, read_people
from dbpartition.coach.roster.seating import (
    pick_boat,
    read_seats,
    settle_seat_column,
    sheet_number,
    sheets_of_boat,
)
from dbpartition.coach.roster.skills import find_side_column
from dbpartition.coach.roster.table import Table, find_table, parse_choices, settle_columns
from dbpartition.coach.roster.weights import read_weights
from dbpartition.core.errors import InputError

_MAX_NOTES = 20
_MANY_COLUMNS = ("role", "weight")


def read_roster(
    path: str | Path,
    *,
    unit: Unit | None = None,
    columns: Sequence[str] | None = None,
    sheet: str | None = None,
    heat: int | None = None,
    boat: int | None = None,
    data: bytes | None = None,
) -> Roster:
    """Read a CSV, TSV, XLSX, XLS or ODS file. With ``data``, ``path`` is only the name for messages.

    ``columns`` are ``"meaning=Heading"``. ``heat`` and ``boat`` choose from a chart of several boats.
    """
    if unit not in (None, "kg", "lb"):
        raise InputError(f'The unit "{unit}" is not kg or lb.')
    table = _people_table(read_grids(path, data), columns or (), sheet, heat, boat)
    if DRAWN_SIDE in table.header.cells:
        table.note("The sheet is drawn as a boat, so each paddler is taken to paddle only their side.")
    weights, unit, unit_from = read_weights(table, unit)
    people = read_people(table, weights, unit)
    if sideless := [
        person.name for person in people if not person.side_given and person.seat not in (DRUMMER, STEER)
    ]:
        who = "anyone" if len(sideless) == len(people) else listed(sideless, most=8)
        table.notes.insert(0, Note(f"No side is given for {who}: they are taken to paddle either side."))
    used = {
        column: meaning
        for meaning, found in table.columns.items()
        for column in (found if meaning in _MANY_COLUMNS else found[:1])
    }
    reading = Reading(
        source=table.grid.source,
        sheet=table.grid.sheet,
        columns={table.title(column): used[column] for column in sorted(used)},
        ignored=tuple(cell for column, cell in enumerate(table.header.cells) if cell and column not in used),
        unit_from=unit_from,
        notes=_brief(table.notes),
    )
    return Roster(unit=unit, people=tuple(people), reading=reading)


def read_seat_chart(
    path: str | Path,
    roster: Roster,
    *,
    sheet: str | None = None,
    heat: int | None = None,
    boat: int | None = None,
    data: bytes | None = None,
) -> Roster:
    """All of ``roster``, with the seats that a chart gives. All else about a person comes from the roster."""
    grids = read_grids(path, data)
    table = _people_table(grids, (), sheet, heat, boat)
    seats = _charted(table, roster)
    elsewhere = {
        name: None
        for other in sorted(table.boats - {boat})
        for name, seat in _charted(_people_table(grids, (), sheet, heat, other), roster).items()
        if seat and not seats.get(name)
    }
    own_notes = (Note(f"{table.grid.source}: {note.fact}", note.hint) for note in _brief(table.notes))
    notes = (*roster.reading.notes, *own_notes)
    return Roster(
        unit=roster.unit,
        people=tuple(_seated(person, seats.get(person.name)) for person in roster.people),
        reading=roster.reading.model_copy(update={"notes": notes, "elsewhere": tuple(elsewhere)}),
    )


def _charted(table: Table, roster: Roster) -> dict[str, str | None]:
    """Each seat of a chart, by the roster's name for whoever has it."""
    if "seat" not in table.columns:
        raise InputError(f"{table.grid.place} is not a seat chart: it needs a column of seats such as 1L.")
    names = {name_key(person.name): person.name for person in roster.people}
    seats: dict[str, str | None] = {}
    for line, seat in zip(table.lines, read_seats(table), strict=True):
        typed = name_in(table, line)
        try:
            name = names.get(name_key(typed)) or find_name(typed, names.values(), roster.reading.source)
        except InputError as problem:
            raise table.grid.error(line, problem) from None
        if name in seats or (seat and seat in seats.values()):
            raise table.grid.error(
                line, f"{name if name in seats else f'the seat {seat}'} is in the chart twice."
            )
        if len(typed.split()) < len(name.split()):
            table.note(f'"{typed}" was taken to be {name}.')
        seats[name] = seat
    return seats


def read_crew(
    path: str | Path,
    roster: str | Path | None = None,
    *,
    unit: Unit | None = None,
    columns: Sequence[str] | None = None,
    sheet: str | None = None,
    heat: int | None = None,
    boat: int | None = None,
) -> Roster:
    """A file's own people, or those whom it seats out of ``roster``, which the options then describe."""
    if roster is None:
        return read_roster(path, unit=unit, columns=columns, sheet=sheet, heat=heat, boat=boat)
    club = read_roster(roster, unit=unit, columns=columns, sheet=sheet)
    joined = read_seat_chart(path, club, heat=heat, boat=boat)
    reading = joined.reading.model_copy(update={"source": f"{Path(path).name} with {club.reading.source}"})
    return Roster(unit=club.unit, people=tuple(p for p in joined.people if p.seat), reading=reading)


def _people_table(
    grids: list[Grid], columns: Sequence[str], sheet: str | None, heat: int | None, boat: int | None
) -> Table:
    table = find_table(grids if sheet else sheets_of_boat(grids, heat, boat), parse_choices(columns), sheet)
    if boat and not sheet:
        ours = [grid for grid in grids if sheet_number(grid, "heat") == sheet_number(table.grid, "heat")]
        table.boats = {number for grid in ours if (number := sheet_number(grid, "boat"))}
    if table.drawn_as_boat:
        table = as_list(table)
    settle_columns(table)
    find_side_column(table)
    settle_seat_column(table)
    pick_boat(table, heat, boat)
    keep_people(table)
    return table


def _seated(person: Person, seat: str | None) -> Person:
    can = {"can_drum": person.can_drum or seat == DRUMMER, "can_steer": person.can_steer or seat == STEER}
    return person.model_copy(update={"seat": seat, **can})


def _brief(notes: list[Note]) -> tuple[Note, ...]:
    more = len(notes) - _MAX_NOTES
    return (
        (*notes[:_MAX_NOTES], Note(f"There are {more} more notes like these.")) if more > 1 else tuple(notes)
    )
