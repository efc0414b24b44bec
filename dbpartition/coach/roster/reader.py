"""The steps from a file to a roster.

1. ``grids``: bytes become sheets of text.
2. ``header``, ``panels`` and ``columns``: a sheet becomes tables, with the columns that their headings explain.
3. ``sheets`` and ``races``: the tables to be read are chosen.
4. ``drawings`` and ``lines``: each becomes a list with one person a line.
5. ``judging`` and ``attendance``: the cells decide what the columns mean, and which answers count.
6. ``members`` makes people of the lines, or ``joining`` finds them in the roster.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Reading, Roster
from dbpartition.coach.model.problems import Note
from dbpartition.coach.model.questions import Settings, StatedUnit
from dbpartition.coach.model.seats import ENDS
from dbpartition.coach.model.units import convert
from dbpartition.coach.roster import cells
from dbpartition.coach.roster.attendance import drop_answers, settle_answers
from dbpartition.coach.roster.columns import chosen_columns, is_chart, refuse_rivals, require_names
from dbpartition.coach.roster.details import LENIENT
from dbpartition.coach.roster.drawings import DRAWN_SIDE, as_list
from dbpartition.coach.roster.grids import File
from dbpartition.coach.roster.header import IsMember, best_headings
from dbpartition.coach.roster.headings import NAMES, Choices, parse_choices
from dbpartition.coach.roster.joining import Join, seated
from dbpartition.coach.roster.judging import judge_columns
from dbpartition.coach.roster.lines import keep_people
from dbpartition.coach.roster.members import Entry, as_people, read_entries, unite
from dbpartition.coach.roster.panels import tables_in
from dbpartition.coach.roster.presence import PRESENCE
from dbpartition.coach.roster.races import pick_race, races_in
from dbpartition.coach.roster.sheets import Sheet, choose_sheets, is_weighed
from dbpartition.coach.roster.tables import Table, find_sheet
from dbpartition.coach.roster.vocabulary import plain
from dbpartition.coach.roster.weights import read_weights
from dbpartition.core.errors import InputError

_MAX_NOTES = 20
_OF_THE_JOINED_FILE = (*PRESENCE[:1], "date", "timestamp", "seat", "row", "heat", "boat")
"""With two files, a column that is given by its number is the roster's, unless it has one of these meanings."""
_READ_WHEN_JOINED = (*NAMES, *PRESENCE, *_OF_THE_JOINED_FILE)


def read_roster(
    path: str | Path,
    *,
    unit: StatedUnit | None = None,
    columns: Sequence[str] | None = None,
    sheet: str | Sequence[str] | None = None,
    heat: int | None = None,
    boat: int | None = None,
    date: str | None = None,
    encoding: str | None = None,
    data: bytes | None = None,
) -> Roster:
    """Read a CSV, TSV, XLSX, XLS or ODS file. With ``data``, ``path`` is only the name for messages.

    ``columns`` are ``"meaning=Heading"``. ``heat`` and ``boat`` choose from a chart of several boats.
    """
    sheets = (sheet,) if isinstance(sheet, str) else tuple(sheet or ())
    settings = Settings(unit, tuple(columns or ()), sheets, heat, boat, date, encoding)
    return read_crew(File(path, data), settings=settings, seated=True)


def read_crew(
    file: str | Path | File,
    roster: str | Path | Roster | None = None,
    settings: Settings = Settings(),
    seated: bool = False,
) -> Roster:
    """A file's own people, or all of ``roster`` with the file's answers.

    With ``seated``, a chart gives the seats of one boat. Without, it is only a list of people.
    """
    if settings.unit not in (None, "kg", "lb", "jin"):
        raise InputError(f'The unit "{settings.unit}" is not kg, lb or jin.')
    file = file if isinstance(file, File) else File(file)
    choices = parse_choices(settings.columns)
    if roster is None:
        sheets = _open(file, choices, settings.encoding)
        _check_choices(choices, sheets)
        return _own_people(sheets, settings, seated)
    if isinstance(roster, Roster):
        join = Join(roster)
        sheets = _open(file, choices, settings.encoding, join.members)
        _check_choices(choices, sheets)
        return _joined(sheets, join, settings, seated)
    return _read_both(file, File(roster), choices, settings, seated)


def needs_roster(file: File, settings: Settings) -> bool:
    """Whether a file only seats people or says who is coming, and does not describe them."""
    sheets = _open(file, parse_choices(settings.columns), settings.encoding)
    table = choose_sheets(sheets, settings.sheets, joined=False, wants_chart=False)[0][0]
    is_described = not table.columns.keys().isdisjoint({"weight", "side", "preferred_side", "left", "gender"})
    return not is_weighed(table) and (is_chart(table) or not is_described)


def ticked(roster: Roster, heading: str) -> set[str]:
    """Who has a yes in a further column of the roster's file."""
    found = [known for known in roster.cells if known == heading]
    found = found or [known for known in roster.cells if plain(known) == plain(heading)]
    if not found:
        raise InputError(
            f'{roster.reading.source} has no column "{heading}". Its headings are {_all(roster.cells)}.'
        )
    column = {name: cell for name, cell in roster.cells[found[0]].items() if not cells.is_blank(cell)}
    for name, cell in column.items():
        if not cells.understood(cell):
            raise InputError(f'{roster.rows[name]}: "{cell[:60]}" under "{found[0]}" is not yes or no.')
    return {name for name, cell in column.items() if cells.flag(cell)}


def _all(headings: Sequence[str] | dict[str, dict[str, str]]) -> str:
    return listed([f'"{heading}"' for heading in headings], most=40) or "missing"


def _open(
    file: File, choices: Choices, encoding: str | None, is_member: IsMember | None = None
) -> list[Sheet]:
    grids = file.grids(lambda lines: best_headings(lines, choices)[0], encoding)
    return [tables_in(grid, choices, is_member) for grid in grids]


def _check_choices(choices: Choices, sheets: list[Sheet]) -> None:
    tables = [table for sheet in sheets for table in sheet]
    for _, heading in choices:
        if not any(chosen_columns(table, heading) for table in tables):
            sources = " or ".join(dict.fromkeys(table.grid.source for table in tables))
            headings = [*dict.fromkeys(cell for table in tables for cell in table.header.cells if cell)]
            raise InputError(
                f'There is no column "{heading}" in {sources}. The headings are {_all(headings)}.'
            )


def _read_both(file: File, club_file: File, choices: Choices, settings: Settings, seated: bool) -> Roster:
    """Each setting is for the file that it fits, and where it fits both, for the roster."""
    numbered = [choice for choice in choices if choice[1].isdecimal() or len(choice[1]) == 1]
    of_club = [choice for choice in choices if choice[0] not in _OF_THE_JOINED_FILE]
    of_file = [choice for choice in choices if choice not in numbered or choice not in of_club]

    def encoding(of: File) -> str | None:
        return None if not settings.encoding or of.is_unicode else settings.encoding

    club_sheets = _open(club_file, of_club, encoding(club_file))
    weighed = [sheet[0].grid for sheet in club_sheets if not file.is_workbook or is_weighed(sheet[0])]
    grids = [sheet[0].grid for sheet in club_sheets]
    own = tuple(
        name for name in settings.sheets if not file.is_workbook or find_sheet(grids, name) in weighed
    )
    try:
        club = _own_people(club_sheets, Settings(settings.unit, sheets=own), seated=False, answered=True)
    except InputError:
        _check_choices(choices, [*club_sheets, *_open(file, of_file, encoding(file))])
        raise
    join = Join(club)
    sheets = _open(file, of_file, encoding(file), join.members)
    _check_choices(choices, [*club_sheets, *sheets])
    others = tuple(name for name in settings.sheets if name not in own)
    return _joined(sheets, join, replace(settings, sheets=others), seated)


def _chosen_tables(
    sheets: list[Sheet], settings: Settings, seated: bool, is_member: IsMember | None = None
) -> tuple[list[Table], list[Table]]:
    """The tables to be read, each as a list of people; and for a chart, the other boats of its heat."""
    wants_chart = seated and bool(settings.heat or settings.boat)
    sheets = choose_sheets(sheets, settings.sheets, is_member is not None, wants_chart)
    for sheet in sheets:
        require_names(sheet[0])
    races = races_in(sheets)
    tables = [race.table for race in races]
    others: list[Table] = []
    if seated and all(map(is_chart, tables)):
        table, others = pick_race(races, settings.heat, settings.boat)
        tables = [table]
    tables = [as_list(table) for table in tables]
    others = [as_list(table) for table in others]
    for table in (*tables, *others):
        keep_people(table, is_member)
    if not any(table.lines for table in tables):
        raise InputError(f"{tables[0].grid.place} lists nobody under its headings.")
    return [table for table in tables if table.lines], [table for table in others if table.lines]


def _check_cells(table: Table) -> None:
    meanings = table.meanings
    needed = [column for column, meaning in meanings.items() if meaning in ("weight", "seat")]
    table.refuse_errors([column for column, meaning in meanings.items() if meaning not in LENIENT], needed)


def _own_people(sheets: list[Sheet], settings: Settings, seated: bool, answered: bool = False) -> Roster:
    """``answered`` says that another file has the answers."""
    tables, _ = _chosen_tables(sheets, settings, seated)
    entries: list[Entry] = []
    unit = unit_from = None
    for table in tables:
        judge_columns(table)
        refuse_rivals(table)
        if answered:
            drop_answers(table)
        else:
            settle_answers(table, settings.date)
        _check_cells(table)
        if DRAWN_SIDE in table.header.cells:
            table.note("The sheet is drawn as a boat, so each paddler is taken to paddle only their side.")
        weights, own_unit, origin = read_weights(table, settings.unit)
        unit, unit_from = (unit, unit_from) if unit else (own_unit, origin)
        if unit and own_unit and unit != own_unit:
            weights = [weight and round(convert(weight, own_unit, unit), 2) for weight in weights]
        entries += read_entries(table, weights, unit)
    for entry in entries if len(tables) > 1 else ():
        entry.fields.pop("seat", None)
    entries = unite(entries)
    people = as_people(entries)
    notes = _notes(tables)
    if sideless := [person.name for person in people if not person.side_given and person.seat not in ENDS]:
        who = "anyone" if len(sideless) == len(people) else listed(sideless, most=8)
        notes = (Note(f"No side is given for {who}: they are taken to paddle either side."), *notes)
    reading = Reading(
        source=tables[0].grid.source,
        sheet=", ".join(dict.fromkeys(table.grid.sheet or "" for table in tables)) or None,
        columns={table.title(c): meaning for table in tables for c, meaning in table.meanings.items()},
        ignored=tuple(dict.fromkeys(heading for table in tables for heading in table.unused)),
        unit_from=unit_from,
        notes=notes,
    )
    further: dict[str, dict[str, str]] = {cell: {} for table in tables for cell in table.header.cells if cell}
    for entry in entries:
        for column, heading in enumerate(entry.table.header.cells):
            if heading:
                further[heading].setdefault(entry.name, entry.line[column])
    return Roster(
        unit=unit, people=people, reading=reading, cells=further, rows={e.name: e.place for e in entries}
    )


def _joined(sheets: list[Sheet], join: Join, settings: Settings, is_seated: bool) -> Roster:
    club = join.club
    tables, others = _chosen_tables(sheets, settings, is_seated, join.members)
    has_seats = is_seated and "seat" in tables[0].columns
    for table in tables:
        if "seat" not in table.columns:
            judge_columns(table, answers_only=True)
            settle_answers(table, settings.date, join.members.identify)
        for column, meaning in table.meanings.items():
            is_answer = meaning in PRESENCE or meaning.startswith("heat_")
            is_row_side = has_seats and meaning == "side"
            if (is_answer and has_seats) or not (is_answer or is_row_side or meaning in _READ_WHEN_JOINED):
                table.assign(column, None)
        _check_cells(table)
    elsewhere: list[str] = []
    if has_seats:
        seats = join.seats(tables[0])
        people = tuple(seated(person, seats.get(person.name)) for person in club.people)
        elsewhere = [
            name
            for table in others
            for name, seat in Join(club).seats(table).items()
            if seat and not seats.get(name)
        ]
    else:
        people = join.answers(tables)
    source = tables[0].grid.source
    own_notes = (Note(f"{source}: {note.fact}", note.hint) for note in _notes(tables))
    changes = {
        "source": f"{source} with {club.reading.source}",
        "columns": club.reading.columns
        | {f"{t.title(c)} ({source})": m for t in tables for c, m in t.meanings.items()},
        "ignored": (
            *club.reading.ignored,
            *dict.fromkeys(f"{h} ({source})" for t in tables for h in t.unused),
        ),
        "notes": (*club.reading.notes, *own_notes, *join.notes),
        "elsewhere": tuple(dict.fromkeys(elsewhere)),
        "unmatched": tuple(join.unmatched),
    }
    return club.model_copy(update={"people": people, "reading": club.reading.model_copy(update=changes)})


def _notes(tables: list[Table]) -> tuple[Note, ...]:
    notes = list(dict.fromkeys(note for table in tables for note in table.notes))
    more = len(notes) - _MAX_NOTES
    return (
        (*notes[:_MAX_NOTES], Note(f"There are {more} more notes like these.")) if more > 1 else tuple(notes)
    )
