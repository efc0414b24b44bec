"""A file as a ``Schedule``: our races of one day, and a note on every line that is not one of them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from dbpartition.coach.model.clock import FIRST_HOUR, clock, minutes_of, parse_time
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Reading
from dbpartition.coach.model.problems import Note
from dbpartition.coach.model.race import Entry
from dbpartition.coach.model.seats import MAX_HEAT_NUMBER
from dbpartition.coach.roster.grids import File
from dbpartition.coach.roster.schedule import layout, sifting
from dbpartition.coach.roster.schedule.blocks import BLOCK_HEADINGS
from dbpartition.coach.roster.schedule.days import OTHER_DAY, of_one_day
from dbpartition.coach.roster.schedule.entries import (
    CLASSED,
    Cells,
    Glossary,
    ask_about_shorthand,
    entry_of,
    glossary_of,
)
from dbpartition.coach.roster.schedule.evidence import topics_in
from dbpartition.coach.roster.schedule.rows import Row, number_of
from dbpartition.coach.roster.schedule.sifting import AS_SAID, CANCELLED, NO_EVIDENCE, NO_RACE
from dbpartition.coach.roster.schedule.teams import NOT_DRAWN, OTHER_TEAM, as_crews, of_our_teams
from dbpartition.coach.roster.schedule.words import LANE, is_duration, is_start, said_in
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import ANSWERS, is_label, plain
from dbpartition.core.errors import InputError

NOON = 12 * 60
MAX_CELLS = 30_000
MAX_LINES = 3000
"""A whole draw has a line for each lane of each race."""

_DOUBTS = (NO_RACE, NO_EVIDENCE, CANCELLED, NOT_DRAWN, AS_SAID)


@dataclass(frozen=True)
class Schedule:
    """The races that a file lists. ``notes`` say what was assumed or passed over."""

    entries: tuple[Entry, ...]
    notes: tuple[Note, ...] = ()
    doubtful: tuple[Entry, ...] = ()
    """Lines that were passed over, but could be planned if the coach knows better."""
    cancelled: tuple[Entry, ...] = ()
    """Those of them that the file calls off."""
    reading: Reading = field(default_factory=Reading)
    """Its sheet, and what each column was taken for."""


def read_schedule(
    path: str | Path,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    data: bytes | None = None,
    columns: Sequence[str] = (),
    rows: Sequence[str] = (),
    words: Sequence[str] = (),
    teams: Sequence[str] = (),
    day: str | None = None,
) -> Schedule:
    """Read a CSV, TSV, XLSX, XLS or ODS file. With ``data``, ``path`` is only the name for messages.

    ``columns`` are ``"meaning=Heading"``, ``rows`` are ``"race=7"`` or ``"ignore=7,9"``, and ``words`` are like
    ``"Masters=40+"``. ``teams`` are ours in a whole draw, and ``day`` is one of several.
    """
    grids = layout.sheets_of(File(path, data), encoding)
    grid = layout.chosen_sheet(grids, sheet, day)
    if len(grid.lines) > MAX_LINES:
        raise InputError(_too_many(grid.place, f"{len(grid.lines)} lines", MAX_LINES))
    if (cells := sum(len(line.filled) for line in grid.lines)) > MAX_CELLS:
        raise InputError(_too_many(grid.place, f"{cells} filled cells", MAX_CELLS))
    table = layout.table_in(grid, columns)
    layout.check_columns(table)
    found = of_one_day(table, sifting.judged_rows(table, _verdicts(table, rows)), day)
    found = of_our_teams(table, found, teams)
    sifting.ask_about_unsure(table, found)
    races = [row for row in found if not row.reason]
    if len(races) > MAX_HEAT_NUMBER:
        raise InputError(_too_many(grid.place, f"{len(races)} races", MAX_HEAT_NUMBER))
    if not races:
        raise InputError(f"{grid.place} lists no race.")
    reader = _Races(table, glossary_of(words))
    entries, notes = reader.entries(races)
    notes += _passed_over(found)
    reading = _reading(table)
    if reading.ignored:
        notes.append(f"Columns of {grid.source} that were not used: {listed(reading.ignored)}.")
    if grids[1:] and not sheet:
        notes.append(f'Only the sheet "{grid.sheet}" of {grid.source} was read.')
    doubtful = list(reader.doubtful(found))
    crews = as_crews(table, [*entries, *(entry for _, entry in doubtful)], teams)
    entries, others = crews[: len(entries)], crews[len(entries) :]
    return Schedule(
        entries=tuple(entries),
        notes=tuple(table.noting(*notes).notes),
        doubtful=tuple(others),
        cancelled=tuple(e for (row, _), e in zip(doubtful, others, strict=True) if row.reason == CANCELLED),
        reading=reading,
    )


def _reading(table: Table) -> Reading:
    """A draw in blocks has been laid out afresh, so its columns are not the file's."""
    if table.header.cells == BLOCK_HEADINGS and not table.header.number:
        return Reading(source=table.grid.source, sheet=table.grid.sheet)
    columns = {table.title(column): meaning for column, meaning in table.meanings.items()}
    return Reading(
        source=table.grid.source, sheet=table.grid.sheet, columns=columns, ignored=tuple(table.unused)
    )


def _too_many(place: str, count: str, limit: int) -> str:
    return f"{place} has {count}, and the limit is {limit}. List only those that the club enters."


def _verdicts(table: Table, rows: Sequence[str]) -> dict[int, bool]:
    numbers = {str(line.number) for line in table.lines}
    said: dict[int, bool] = {}
    for choice in rows:
        meaning, _, own = choice.replace(" ", "").partition("=")
        if meaning not in ("race", "ignore") or not numbers.issuperset(own.split(",")):
            raise InputError(f'"{choice}" is not race=ROW or ignore=ROW, with a row of {table.grid.place}.')
        said |= dict.fromkeys(map(int, own.split(",")), meaning == "race")
    return said


class _Races:
    """Reads the rows of one table as races."""

    def __init__(self, table: Table, glossary: Glossary) -> None:
        self._table = table
        self._glossary = glossary
        self._classed = [
            column
            for column in table.columns.get("division", ())
            if any(said_in(cell).crews for cell in table.values(column))
        ]
        self._spare = [c for c in table.free if not topics_in(table.header[c]) & {"next", "result"}]

    def entries(self, races: Sequence[Row]) -> tuple[list[Entry], list[str]]:
        """Return the races, and notes on what was assumed."""
        entries: list[Entry] = []
        notes: list[str] = []
        needs_class = any(said_in(row.name).crews for row in races)
        for row in races:
            try:
                time, assumed = _start(row, entries)
                entries.append(self._entry(row, time))
                ask_about_shorthand(entries[-1], self._cells(row), row.section, self._glossary, needs_class)
            except InputError as problem:
                raise self._table.error(row.line, problem) from None
            notes += assumed
        if for_men := [e.name for e in entries if not e.crew and "men" in said_in(e.name).kinds]:
            notes.append(f"Planned as open, since there is no class for men alone: {listed(for_men)}.")
        return entries, notes

    def doubtful(self, rows: Sequence[Row]) -> Iterator[tuple[Row, Entry]]:
        """Yield the rows that were passed over and yet can be read as races."""
        for row in rows:
            if row.reason in _DOUBTS and is_start(row.start):
                with suppress(InputError):
                    yield row, self._entry(row, _start(row, [])[0])

    def _entry(self, row: Row, time: str | None) -> Entry:
        return entry_of(row.name, time, self._cells(row), row.section, self._glossary)

    def _cells(self, row: Row) -> Cells:
        """In a column that has no meaning, a cell still counts if it holds nothing but a class, boat or lane."""
        line = row.line
        cells = {meaning: [line[c] for c in own if line[c]] for meaning, own in self._table.columns.items()}
        spare = [line[column] for column in self._spare if line[column]]
        ticked = [self._table.header[c] for c in self._spare if ANSWERS.get(plain(line[c])) == "yes"]
        describing = [cell for cell in (*spare, *ticked) if said_in(cell).only_describes]
        lanes = [found[1] for cell in spare if (found := LANE.fullmatch(cell))]
        return cells | {
            "team": [row.team],
            "lane": [row.lane] if row.lane else lanes,
            "number": [number_of(self._table, line)],
            "division": [*cells.get("division", ()), *describing],
            CLASSED: [line[column] for column in self._classed],
        }


def _start(row: Row, above: list[Entry]) -> tuple[str | None, list[str]]:
    """Return a race's start, with any note. A spreadsheet turns a typed 2:30 into 02:30, which is before the heats."""
    typed = row.start
    if is_label(typed, "no_limit", "undecided"):
        return None, []
    if is_duration(typed):
        raise InputError(f'"{typed}" is a result, and not a time of day.')
    minutes = minutes_of(parse_time(typed))
    before = next((minutes_of(entry.time) for entry in reversed(above) if entry.time), 0)
    at_night = 60 <= minutes < 60 * FIRST_HOUR <= before
    runs_on = 60 <= minutes < NOON <= before and 0 <= minutes + NOON - before <= 120
    if (at_night or runs_on) and "a" not in typed.casefold():
        later = clock(minutes + NOON)
        return later, [f'Row {row.line.number}: "{typed}" was taken to be {later}.']
    return clock(minutes), []


def _passed_over(rows: Sequence[Row]) -> Iterator[str]:
    """Name each line that is no race. Those of other days and teams are many, so they are only numbered."""
    taken = {row.line.number for row in rows if not row.reason}
    numbers: dict[str, dict[int, None]] = {OTHER_DAY: {}, OTHER_TEAM: {}}
    for row in rows:
        if row.reason in numbers and row.line.number not in taken:
            numbers[row.reason][row.line.number] = None
        elif row.reason and row.reason not in numbers:
            text = row.name or next(cell for cell in row.line.cells if cell)
            yield f'Row {row.line.number} ("{text[:40]}") was passed over: {row.reason}.'
    for reason, own in numbers.items():
        if own:
            yield f"Passed over, as {reason}: {'rows' if len(own) > 1 else 'row'} {_spans(list(own))}."


def _spans(numbers: Sequence[int]) -> str:
    runs = ([n for _, n in run] for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]))
    return listed([f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs], most=None)
