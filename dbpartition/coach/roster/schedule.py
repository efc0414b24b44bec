"""Reading a regatta's schedule: a line for each race that the club enters."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from dbpartition.coach.model.ages import parse_age_class
from dbpartition.coach.model.clock import FIRST_HOUR, clock, minutes_of, parse_time
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import MAX_NAME
from dbpartition.coach.model.problems import Note
from dbpartition.coach.model.race import Entry
from dbpartition.coach.model.seats import MAX_HEAT_NUMBER, SMALL_ROWS, STANDARD_ROWS
from dbpartition.coach.roster.grids import File, Line
from dbpartition.coach.roster.scoring import THRESHOLD, Clue, Column, judged
from dbpartition.coach.roster.tables import Table, best_header, named_sheet, passed_over, under
from dbpartition.coach.roster.vocabulary import is_label, meanings_in, plain, without_aside, words_in
from dbpartition.coach.rules.boat import parse_boat
from dbpartition.core.errors import InputError

NOON = 12 * 60

_HEADINGS = words_in("race_headings")
_BOATS = {"standard": STANDARD_ROWS, "small": SMALL_ROWS}
_DATED = re.compile(
    r"(?P<day>\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?),?[ t]+(?P<time>.+)",
    re.I,
)


@dataclass(frozen=True)
class Schedule:
    """The races that a file lists. ``notes`` say what was assumed or passed over."""

    entries: tuple[Entry, ...]
    notes: tuple[Note, ...] = ()


def read_schedule(
    path: str | Path, *, sheet: str | None = None, encoding: str | None = None, data: bytes | None = None
) -> Schedule:
    """Read a CSV, TSV, XLSX, XLS or ODS file. With ``data``, ``path`` is only the name for messages."""
    file = File(path, data)
    table = read_table(path, _HEADINGS, data=file.data, sheet=sheet, encoding=file.unless_unicode(encoding))
    if len(table.lines) > MAX_HEAT_NUMBER:
        raise InputError(
            f"{table.grid.place} has {len(table.lines)} races, and the limit is {MAX_HEAT_NUMBER}. "
            "List only those that the club enters."
        )
    _check_one_day(table)
    entries: list[Entry] = []
    notes = []
    for line in table.lines:
        if is_label(_name(table, line), "pause") or not plain("".join(line.cells)):
            notes.append(passed_over(line, "it is no race"))
            continue
        try:
            time, assumed = _start(table, line, entries)
            entries.append(_entry(table, line, time))
        except InputError as problem:
            raise table.error(line, problem) from None
        notes += assumed
    if not entries:
        raise InputError(f"{table.grid.place} lists no race.")
    if table.unused:
        notes.append(f"Columns of {table.grid.source} that were not used: {listed(table.unused)}.")
    return Schedule(tuple(entries), tuple(table.noting(*notes).notes))


def read_table(
    path: str | Path,
    headings: Mapping[str, Iterable[str]],
    *,
    data: bytes | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read any small table by its ``headings``, which has the words for each meaning. The first is required."""
    known = {plain(word): meaning for meaning, words in headings.items() for word in (meaning, *words)}
    required = next(iter(headings))

    def meaning_of(heading: str) -> str | None:
        return known.get(plain(heading)) or known.get(plain(without_aside(heading)))

    def score(cells: Sequence[str]) -> int:
        meanings = set(map(meaning_of, cells)) - {None}
        return len(meanings) if required in meanings else 0

    grids = File(path, data).grids(lambda lines: best_header(lines, score)[0], encoding)
    grids = [named_sheet(grids, sheet)] if sheet else grids
    grid = max(grids, key=lambda grid: (not grid.hidden, best_header(grid.lines, score)[0]))
    grid.check()
    if (header := best_header(grid.lines, score)[1]) is None:
        raise InputError(f'{grid.place} has no column headed "{required}".')
    table = under(grid, header)
    table = replace(table, lines=[line for line in table.lines if line.cells != header.cells])
    named = {Column(table, place): meaning_of(heading) for place, heading in enumerate(header.cells)}
    table, _ = judged(
        table, {column: [Clue(meaning, THRESHOLD)] for column, meaning in named.items() if meaning}
    )
    table.refuse_errors([*table.meanings], needed=[*table.meanings])
    return table.noting(f'Only the sheet "{grid.sheet}" of {grid.source} was read.') if grids[1:] else table


def unstated_classes(schedule: Schedule) -> Iterator[Note]:
    """Point out races that are planned as open, though their names have a class. It is for a day with no class."""
    unstated = (entry.name for entry in schedule.entries if not entry.crew)
    if named := [
        name for name in unstated if any(is_label(word, "crew_class") for word in plain(name).split())
    ]:
        yield Note(f'Planned as open, since the column "crew" gives no class: {listed(named)}.')


def _entry(table: Table, line: Line, time: str | None) -> Entry:
    def value(meaning: str, parse: Callable[[str], Any] = _label, blank: str = "no_limit") -> Any:
        cell = table.cell(line, meaning)
        return None if is_label(cell, "no_limit", blank) else parse(cell)

    if not (name := _name(table, line)):
        raise InputError("the race has no name.")
    return Entry(
        name=_label(name),
        time=time,
        rows=value("boat", _boat),
        crew=value("crew", partial(_one_of, "crew")),
        age=value("age", lambda cell: str(parse_age_class(cell)), "any_age"),
        squad=value("squad", blank="everyone"),
        goal=value("goal", partial(_one_of, "goal")) or "fair",
        team=value("team"),
        steer=value("steer", blank="undecided"),
        drummer=value("drummer", blank="undecided"),
    )


def _name(table: Table, line: Line) -> str:
    """Return a race's name, whose number, event and round may stand in columns of their own."""
    parts = (re.sub(r"^(\d+)\.0+$", r"\1", line[column]) for column in table.columns["race"])
    words = list(dict.fromkeys(filter(None, parts)))
    if (
        len(words) > 1 and words[0].isdecimal()
    ):  # In front, it would be taken for the race's number in the plan.
        words.append(f"#{words.pop(0)}")
    return " ".join(words)


def _label(cell: str) -> str:
    if len(cell) > MAX_NAME:
        raise InputError(f'"{cell[:40]}…" is longer than {MAX_NAME} characters.')
    return cell


def _day_and_time(table: Table, line: Line) -> tuple[str, str]:
    cell = table.cell(line, "start" if "start" in table.columns else "time")
    dated = _DATED.fullmatch(cell)
    return (dated["day"], dated["time"]) if dated else (table.cell(line, "day"), cell)


def _check_one_day(table: Table) -> None:
    """Refuse a schedule of several days, whose starts would be taken for those of one."""
    days = {plain(day): day for line in table.lines if (day := _day_and_time(table, line)[0])}
    if len(days) > 1:
        dates = listed(list(days.values()), most=3)
        raise InputError(f"{table.grid.place} has races on {dates}. Plan each day from a file of its own.")


def _start(table: Table, line: Line, above: list[Entry]) -> tuple[str | None, list[str]]:
    """Return a race's start, with any note. A spreadsheet turns a typed 2:30 into 02:30, which is before the heats."""
    typed = _day_and_time(table, line)[1]
    if is_label(typed, "no_limit", "undecided"):
        return None, []
    minutes = minutes_of(parse_time(typed))
    before = next((minutes_of(entry.time) for entry in reversed(above) if entry.time), 0)
    at_night = 60 <= minutes < 60 * FIRST_HOUR <= before
    runs_on = 60 <= minutes < NOON <= before and 0 <= minutes + NOON - before <= 120
    if (at_night or runs_on) and "a" not in typed.casefold():
        later = clock(minutes + NOON)
        return later, [f'Row {line.number}: "{typed}" was taken to be {later}.']
    return clock(minutes), []


def _boat(cell: str) -> int:
    words = re.sub(r"\bboat\b| 0+$", "", plain(cell)).strip()
    known = meanings_in("boats")
    size = known.get(words) or known.get(words.replace(" ", ""))
    return _BOATS[size] if size else parse_boat(cell)


def _one_of(what: str, cell: str) -> str:
    if found := meanings_in(what).get(plain(cell).removesuffix(" crew")):
        return found
    raise InputError(f'the {what} "{cell}" is not {listed(list(words_in(what)), last="or")}.')
