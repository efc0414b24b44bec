"""A file as a ``Schedule``: our races of one day, and a note on every line that is not one of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from dbpartition.coach.model.clock import FIRST_HOUR, clock, minutes_of, parse_time
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.problems import Note
from dbpartition.coach.model.race import Entry
from dbpartition.coach.model.seats import MAX_HEAT_NUMBER
from dbpartition.coach.roster.grids import File, Line
from dbpartition.coach.roster.schedule import layout, ours, words
from dbpartition.coach.roster.schedule.clues import Evidence
from dbpartition.coach.roster.schedule.entries import entry_of
from dbpartition.coach.roster.schedule.rows import (
    NO_EVIDENCE,
    NO_RACE,
    Row,
    by_evidence,
    is_headed_race,
    number_of,
    rows_of,
)
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import HEADINGS, is_label, plain
from dbpartition.core.errors import InputError

NOON = 12 * 60
MAX_LINES = 3000
"""A whole draw has a line for each lane of each race."""
_GLANCE = 40
"""So many lines and columns show what a file of any size is."""


@dataclass(frozen=True)
class Schedule:
    """The races that a file lists. ``notes`` say what was assumed or passed over."""

    entries: tuple[Entry, ...]
    notes: tuple[Note, ...] = ()
    doubtful: tuple[Entry, ...] = ()
    """Lines that were passed over, but could be planned if the coach knows better."""


def read_schedule(
    path: str | Path,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    data: bytes | None = None,
    columns: Sequence[str] = (),
    rows: Sequence[str] = (),
    teams: Sequence[str] = (),
    day: str | None = None,
) -> Schedule:
    """Read a CSV, TSV, XLSX, XLS or ODS file. With ``data``, ``path`` is only the name for messages.

    ``columns`` are ``"meaning=Heading"``, and ``rows`` are ``"race=7"`` or ``"ignore=7"``. ``teams`` are ours in a
    whole draw, and ``day`` is one of several.
    """
    grids = layout.sheets_of(File(path, data), encoding)
    grid = layout.chosen_sheet(grids, sheet, day)
    if len(grid.lines) > MAX_LINES:
        raise InputError(_too_many(grid.place, f"{len(grid.lines)} lines", MAX_LINES))
    table = layout.table_in(grid, columns)
    layout.check_columns(table)
    found = ours.of_our_teams(table, ours.of_one_day(table, rows_of(table, _said(table, rows)), day), teams)
    races = [row for row in found if not row.reason]
    if len(races) > MAX_HEAT_NUMBER:
        raise InputError(_too_many(grid.place, f"{len(races)} races", MAX_HEAT_NUMBER))
    if not races:
        raise InputError(f"{grid.place} lists no race.")
    entries, notes = _entries(table, races)
    notes += _passed_over(found)
    if teams and not any(row.team for row in races):
        notes.append(f"{grid.source} names no teams, so every race in it was taken.")
    if table.unused:
        notes.append(f"Columns of {grid.source} that were not used: {listed(table.unused)}.")
    if grids[1:] and not sheet:
        notes.append(f'Only the sheet "{grid.sheet}" of {grid.source} was read.')
    return Schedule(tuple(entries), tuple(table.noting(*notes).notes), tuple(_doubtful(table, found)))


def is_schedule(file: File, encoding: str | None = None) -> bool:
    """Tell whether a file of unknown purpose lists races with their starts, and not people."""
    try:
        grid = layout.sheets_of(file, encoding)[0]
        grid = replace(grid, lines=[Line(line.number, line.cells[:_GLANCE]) for line in grid.lines[:_GLANCE]])
        table = layout.table_in(grid)
    except InputError:
        return False
    if "time" not in table.columns and any(line.filled[1:] for line in grid.lines):
        return False
    rows = by_evidence(table)
    timed = [row for row in rows if row.reason in ("", NO_EVIDENCE) and words.is_start(row.start)]
    are_stamps = any(re.search(r":\d\d:(?!00)\d\d", row.start) for row in timed)
    has_seats = any(HEADINGS.get(plain(heading)) == "seat" for heading in table.header.cells)
    if not timed or are_stamps or has_seats:
        return False
    if "time" in table.columns and is_headed_race(table):
        return True
    are_results = any(Evidence(table, c).may_be_results for c in table.columns.get("time", ()))
    has_people = any(
        plain(table.header[c]) == "name" and Evidence(table, c).holds_teams for c in table.meanings
    )
    are_races = 3 * sum(words.names_a_race(row.name) for row in timed) >= len(timed)
    return (
        are_races
        and not are_results
        and (not has_people or "lane" in table.columns or "kind" in table.columns)
    )


def _too_many(place: str, count: str, limit: int) -> str:
    return f"{place} has {count}, and the limit is {limit}. List only those that the club enters."


def _said(table: Table, rows: Sequence[str]) -> dict[int, bool]:
    numbers = {str(line.number) for line in table.lines}
    said = {}
    for choice in rows:
        meaning, _, number = choice.replace(" ", "").partition("=")
        if meaning not in ("race", "ignore") or number not in numbers:
            raise InputError(f'"{choice}" is not race=ROW or ignore=ROW, with a row of {table.grid.place}.')
        said[int(number)] = meaning == "race"
    return said


def _entries(table: Table, races: Sequence[Row]) -> tuple[list[Entry], list[str]]:
    entries: list[Entry] = []
    notes: list[str] = []
    for row in races:
        try:
            time, assumed = _start(row, entries)
            entries.append(_entry(table, row, time))
        except InputError as problem:
            raise table.error(row.line, problem) from None
        notes += assumed
    unclear = [
        entry.name
        for row, entry in zip(races, entries, strict=True)
        if not entry.age
        and "some_age" in words.said_in(f"{row.name} {table.cell(row.line, 'division')}").kinds
    ]
    if unclear:
        notes.append(f"Open to any age, since no limit such as 40+ is given: {listed(unclear)}.")
    return entries, notes


def _entry(table: Table, row: Row, time: str | None) -> Entry:
    cells = {meaning: [row.line[c] for c in own if row.line[c]] for meaning, own in table.columns.items()}
    cells |= {"team": [row.team], "lane": [row.lane], "number": [number_of(table, row.line)]}
    return entry_of(row.name, time, cells, row.section)


def _start(row: Row, above: list[Entry]) -> tuple[str | None, list[str]]:
    """Return a race's start, with any note. A spreadsheet turns a typed 2:30 into 02:30, which is before the heats."""
    typed = row.start
    if is_label(typed, "no_limit", "undecided"):
        return None, []
    if words.is_duration(typed):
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
    numbers: dict[str, dict[int, None]] = {ours.OTHER_DAY: {}, ours.OTHER_TEAM: {}}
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


def _doubtful(table: Table, rows: Sequence[Row]) -> Iterator[Entry]:
    for row in rows:
        if row.reason in (NO_RACE, NO_EVIDENCE, ours.NOT_DRAWN) and words.is_start(row.start):
            try:
                yield _entry(table, row, _start(row, [])[0])
            except InputError:
                continue
