"""The steps from a file's sheets to a roster. Each takes a table and returns another.

1. ``layout``: the tables that are wanted become lists with one person a line.
2. ``meaning``: each column is scored for what it could mean.
3. ``answers``: of several dates, or several answers from one person, one counts.
4. ``people``: the lines become people, or are found in the roster to which the file is joined.
"""

from collections.abc import Iterator
from dataclasses import replace

from dbpartition.coach.model.names import NameMatcher, listed, name_key
from dbpartition.coach.model.people import Reading, Roster
from dbpartition.coach.model.problems import Note
from dbpartition.coach.model.questions import Settings
from dbpartition.coach.model.seats import ENDS
from dbpartition.coach.model.trials import figures
from dbpartition.coach.model.units import convert
from dbpartition.coach.roster.answers.attendance import answers_that_count, without_answers
from dbpartition.coach.roster.answers.latest import latest_answers
from dbpartition.coach.roster.answers.ticks import with_plain_answers
from dbpartition.coach.roster.headings import NAMES, PRESENCE
from dbpartition.coach.roster.layout.columns import is_chart, require_names, without_rivals
from dbpartition.coach.roster.layout.drawings import DRAWN_SIDE, as_list
from dbpartition.coach.roster.layout.lines import only_people
from dbpartition.coach.roster.layout.races import pick_race, races_in
from dbpartition.coach.roster.layout.sheets import Sheet, choose_sheets
from dbpartition.coach.roster.meaning.judging import with_meanings
from dbpartition.coach.roster.people.details import LENIENT
from dbpartition.coach.roster.people.joining import Join, seated
from dbpartition.coach.roster.people.members import Entry, as_people, read_entries, united
from dbpartition.coach.roster.people.presence import notes_on_presence
from dbpartition.coach.roster.people.results import notes_on_trials, pooled, read_trials
from dbpartition.coach.roster.people.seating import notes_on_seats
from dbpartition.coach.roster.people.weights import read_weights
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.workbook.content import MAX_LINES
from dbpartition.core.errors import InputError

_MAX_NOTES = 20
WHERE_AND_WHEN = ("attendance", "date", "timestamp", "seat", "row", "heat", "boat")
_READ_WHEN_JOINED = (*NAMES, *WHERE_AND_WHEN, "answer")


def _chosen_tables(
    sheets: list[Sheet], settings: Settings, seated: bool, members: NameMatcher | None = None
) -> tuple[list[Table], list[Table]]:
    """The tables to be read, each as a list of people; and for a chart, the other boats of its heat."""
    wants_chart = seated and bool(settings.heat or settings.boat)
    sheets = choose_sheets(sheets, settings.sheets, members is not None, wants_chart)
    for sheet in sheets:
        require_names(sheet[0])
    races = races_in(sheets)
    tables = [race.table for race in races]
    others: list[Table] = []
    if seated and all(map(is_chart, tables)):
        table, others = pick_race(races, settings.heat, settings.boat)
        tables = [table]
    tables = [only_people(as_list(table), members) for table in tables]
    others = [only_people(as_list(table), members) for table in others]
    if not any(table.lines for table in tables):
        raise InputError(f"{tables[0].grid.place} lists nobody under its headings.")
    return [table for table in tables if table.lines], [table for table in others if table.lines]


def _checked(table: Table) -> Table:
    """Refuse a spreadsheet's errors in the columns that matter, and note what is assumed of the other cells."""
    meanings = table.meanings
    needed = [column for column, meaning in meanings.items() if meaning in ("weight", "seat")]
    table.refuse_errors([column for column, meaning in meanings.items() if meaning not in LENIENT], needed)
    return table.noting(*_notes_on_merges(table), *notes_on_seats(table), *notes_on_presence(table))


def _notes_on_merges(table: Table) -> Iterator[str]:
    """Point out merges that hide the cells to their right, or put one weight over two names."""
    lines = {line.number: line for line in table.lines if not line.origins}
    meanings = table.meanings
    for rows, columns in table.grid.merges:
        merged = [lines[number] for number in rows[:MAX_LINES] if number in lines]
        if not merged or not merged[0][columns[0]]:
            continue
        cell = merged[0].address(columns[0])
        if hidden := [table.quoted(c) for c in meanings if c in columns and not merged[0][c]]:
            yield f"The merged cell {cell} covers {listed(hidden)}, which was taken as empty."
        if meanings.get(columns[0]) == "weight" and len({table.name(line) for line in merged}) > 1:
            yield f"The weight in the merged cell {cell} was taken for each of its people."


def _as_roster(table: Table, date: str | None, answered: bool) -> Table:
    """Settle the columns of a table that describes its people."""
    table, doubts = with_meanings(with_plain_answers(table))
    table = without_rivals(table)
    table = _checked(
        latest_answers(without_answers(table)) if answered else answers_that_count(table, doubts, date)
    )
    drawn = "The sheet is drawn as a boat, so each paddler is taken to paddle only their side."
    return table.noting(drawn) if DRAWN_SIDE in table.header.cells else table


def own_people(sheets: list[Sheet], settings: Settings, seated: bool, answered: bool = False) -> Roster:
    """Read the people whom the sheets describe. ``answered`` says that another file has their answers."""
    tables = []
    entries: list[Entry] = []
    by_table = []
    unit = unit_from = None
    for chosen in _chosen_tables(sheets, settings, seated)[0]:
        table, own_trials = read_trials(_as_roster(chosen, settings.date, answered))
        by_table.append(own_trials)
        weights, own_unit, origin, on_weights = read_weights(table, settings)
        unit, unit_from = (unit, unit_from) if unit else (own_unit, origin)
        if unit and own_unit and unit != own_unit:
            weights = [weight and round(convert(weight, own_unit, unit), 2) for weight in weights]
        own, on_entries = read_entries(table, weights, unit)
        entries += own
        tables.append(table.noting(*on_weights, *on_entries))
    if len(tables) > 1:  # Several boats are only a list of people.
        entries = united([replace(entry, fields=entry.fields | {"seat": None}) for entry in entries])
    trials = pooled(by_table)
    found = figures(trials)
    people = tuple(
        person.replace(strength=figure.strength) if (figure := found.get(name_key(person.name))) else person
        for person in as_people(entries)
    )
    notes = (*notes_on_trials(trials, found), *_notes(tables))
    sideless = [person.name for person in people if not person.side_given and person.seat not in ENDS]
    has_only_results = trials and not unit and len(sideless) == len(people)
    if sideless and not has_only_results:
        who = "anyone" if len(sideless) == len(people) else listed(sideless, most=8)
        notes = (Note(f"No side is given for {who}: they are taken to paddle either side."), *notes)
    columns, ignored = _columns(tables)
    reading = Reading(
        source=tables[0].grid.source,
        sheet=", ".join(dict.fromkeys(table.grid.sheet or "" for table in tables)) or None,
        columns=columns,
        ignored=ignored,
        unit_from=unit_from,
        notes=notes,
    )
    rows = {entry.name: entry.place for entry in entries}
    return Roster(unit=unit, people=people, reading=reading, cells=_cells(entries), rows=rows, trials=trials)


def _columns(tables: list[Table], suffix: str = "") -> tuple[dict[str, str], tuple[str, ...]]:
    """The meaning of each heading that was used, and the other headings."""
    used = {table.title(c) + suffix: meaning for table in tables for c, meaning in table.meanings.items()}
    others = dict.fromkeys(heading + suffix for table in tables for heading in table.unused)
    return used, tuple(heading for heading in others if heading not in used or len(tables) == 1)


def _cells(entries: list[Entry]) -> dict[str, dict[str, str]]:
    found: dict[str, dict[str, str]] = {}
    for entry in entries:
        for column, heading in enumerate(entry.table.header.cells):
            if heading:
                found.setdefault(heading, {}).setdefault(entry.name, entry.line[column])
    return found


def _as_joined(table: Table, join: Join, date: str | None, has_seats: bool) -> Table:
    """Settle the columns of a chart or of a list of answers. All else about a person comes from the roster."""
    if "seat" not in table.columns:
        table, doubts = with_meanings(with_plain_answers(table), join.members)
        table = answers_that_count(table, doubts, date, join.members.identify)

    def is_read(meaning: str) -> bool:
        if meaning in PRESENCE or meaning.startswith("heat_"):
            return not has_seats
        return meaning in _READ_WHEN_JOINED or (has_seats and meaning == "side")

    return _checked(
        table.having({column: None for column, meaning in table.meanings.items() if not is_read(meaning)})
    )


def joined_people(sheets: list[Sheet], join: Join, settings: Settings, is_seated: bool) -> Roster:
    """Return the whole club of ``join``, with the seats or the answers that the sheets give."""
    club = join.club
    tables, others = _chosen_tables(sheets, settings, is_seated, join.members)
    has_seats = is_seated and "seat" in tables[0].columns
    tables = [_as_joined(table, join, settings.date, has_seats) for table in tables]
    elsewhere: list[str] = []
    replies = None
    if has_seats:
        seats = join.seats(tables[0])
        elsewhere = [
            name
            for table in others
            for name, seat in Join(club).seats(table).items()
            if seat and not seats.get(name)
        ]
        present = join.with_reserves(tables[0], {*seats, *elsewhere})
        people = tuple(seated(person, seats.get(person.name)) for person in present)
    else:
        people, replies = join.answers(tables)
    source = tables[0].grid.source
    own_notes = (Note(f"{source}: {note.fact}", note.hint) for note in _notes(tables))
    columns, ignored = _columns(tables, f" ({source})")
    changes = {
        "source": f"{source} with {club.reading.source}",
        "columns": club.reading.columns | columns,
        "ignored": club.reading.ignored + ignored,
        "notes": (*club.reading.notes, *own_notes, *join.notes),
        "elsewhere": tuple(dict.fromkeys(elsewhere)),
        "unmatched": tuple(join.unmatched),
    }
    reading = club.reading.replace(**changes)
    return club.replace(people=people, reading=reading, replies=replies)


def _notes(tables: list[Table]) -> tuple[Note, ...]:
    notes = list(dict.fromkeys(note for table in tables for note in table.notes))
    more = len(notes) - _MAX_NOTES
    return (
        (*notes[:_MAX_NOTES], Note(f"There are {more} more notes like these.")) if more > 1 else tuple(notes)
    )
