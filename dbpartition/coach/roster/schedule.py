"""Reading a regatta's schedule: a line for each race that the club enters."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from dbpartition.coach.model.ages import parse_age_class
from dbpartition.coach.model.clock import FIRST_HOUR, clock, minutes_of, parse_time
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import MAX_NAME
from dbpartition.coach.model.problems import Note
from dbpartition.coach.model.race import Entry
from dbpartition.coach.model.seats import MAX_HEAT_NUMBER, SMALL_ROWS, STANDARD_ROWS
from dbpartition.coach.roster.grids import File, Line
from dbpartition.coach.roster.tables import Table, read_table
from dbpartition.coach.roster.vocabulary import plain
from dbpartition.coach.rules.boat import parse_boat
from dbpartition.core.errors import InputError

Meaning = TypeVar("Meaning")

NOON = 12 * 60

_HEADINGS = {
    "race": [
        "races",
        "race name",
        "name",
        "event",
        "heat",
        "round",
        "rennen",
        "course",
        "carrera",
        "比赛",
        "赛事",
    ],
    "start": ["start time", "race start", "race time", "starts", "startzeit"],
    "time": ["when", "zeit", "uhrzeit", "heure", "hora", "时间"],
    "day": ["date", "datum", "tag", "日期"],
    "boat": ["boat size", "boat type", "boat class", "size", "boot", "bateau"],
    "crew": ["crew class", "class", "category", "gender", "klasse", "categorie", "组别"],
    "age": ["age class", "age group", "age category", "age division", "altersklasse"],
    "squad": ["group", "pool", "kader"],
    "goal": ["aim", "selection", "ziel"],
    "team": ["crew name", "team name"],
    "steer": ["helm", "sweep", "steersperson"],
    "drummer": ["drum", "caller"],
}
_BOATS = {
    STANDARD_ROWS: "standard, std, large, big, full, 20, 22, 20s, db20, db22, 20 seat, 20 seater, 20 paddlers, 20 man",
    SMALL_ROWS: "small, sb, 10s, db10, db12, 10 seat, 10 seater, 10 paddlers, 10 man",
}
_CREWS = {
    "open": "open, opens, offen",
    "mixed": "mixed, mix, mxd, mixte, mixto, coed, co ed, 混合",
    "women": "women, womens, women s, woman, ladies, female, w, damen, frauen, femmes, 女子",
}
_GOALS = {
    "fair": "fair, fair share, share, shared, even, equal",
    "strongest": "strongest, strongest crew, strong, best, fastest, win",
}
_NONE = ("", "none", "any", "all", "n a", "na")
_UNKNOWN = ("tbd", "tba", "tbc", "unknown")
_ANY_AGE = ("open", "premier", "all ages", "any age")
_PAUSES = re.compile(
    r"(lunch|coffee)( break)?|break|pause|awards?( ceremony)?|prize ?giving|briefing|warm ?up"
)
_DATED = re.compile(
    r"(?P<day>\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?),?[ t]+(?P<time>.+)",
    re.I,
)
_NAMED_CLASS = re.compile(r"\b(?:mixed|women|womens|ladies)\b")


@dataclass(frozen=True)
class Schedule:
    """``notes`` say what was assumed or passed over."""

    entries: tuple[Entry, ...]
    notes: tuple[Note, ...] = ()


def read_schedule(
    path: str | Path, *, sheet: str | None = None, encoding: str | None = None, data: bytes | None = None
) -> Schedule:
    """Read a CSV, TSV, XLSX, XLS or ODS file. With ``data``, ``path`` is only the name for messages."""
    encoding = None if not encoding or File(path, data).is_unicode else encoding
    table = read_table(path, _HEADINGS, data=data, sheet=sheet, encoding=encoding)
    if len(table.lines) > MAX_HEAT_NUMBER:
        raise InputError(
            f"{table.grid.place} has {len(table.lines)} races, and the limit is {MAX_HEAT_NUMBER}. "
            "List only those that the club enters."
        )
    _check_one_day(table)
    entries: list[Entry] = []
    for line in table.lines:
        if _PAUSES.fullmatch(plain(_name(table, line))) or not plain("".join(line.cells)):
            table.pass_over(line, "it is no race")
            continue
        try:
            entries.append(_entry(table, line, entries))
        except InputError as problem:
            raise table.error(line, problem) from None
    if not entries:
        raise InputError(f"{table.grid.place} lists no race.")
    if table.unused:
        table.note(f"Columns of {table.grid.source} that were not used: {listed(table.unused)}.")
    return Schedule(tuple(entries), tuple(table.notes))


def unstated_classes(schedule: Schedule) -> Iterator[Note]:
    """For when the day's rules name no class either. A race's name is never taken for its class."""
    if named := [
        one.name for one in schedule.entries if not one.crew and _NAMED_CLASS.search(plain(one.name))
    ]:
        yield Note(f'Planned as open, since the column "crew" gives no class: {listed(named)}.')


def _entry(table: Table, line: Line, above: list[Entry]) -> Entry:
    def value(meaning: str, parse: Callable[[str], Any] = _label, blank: tuple[str, ...] = ()) -> Any:
        cell = table.cell(line, meaning)
        return None if plain(cell) in (*_NONE, *blank) else parse(cell)

    if not (name := _name(table, line)):
        raise InputError("the race has no name.")
    return Entry(
        name=_label(name),
        time=_start(table, line, above),
        rows=value("boat", _boat),
        crew=value("crew", lambda cell: _one_of(_CREWS, cell, "crew")),
        age=value("age", lambda cell: str(parse_age_class(cell)), _ANY_AGE),
        squad=value("squad", blank=("everyone",)),
        goal=value("goal", lambda cell: _one_of(_GOALS, cell, "goal")) or "fair",
        team=value("team"),
        steer=value("steer", blank=_UNKNOWN),
        drummer=value("drummer", blank=_UNKNOWN),
    )


def _name(table: Table, line: Line) -> str:
    """A schedule may give a race's number, event and round in columns of their own."""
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
    """The starts of two days would be taken for those of one."""
    days = {plain(day): day for line in table.lines if (day := _day_and_time(table, line)[0])}
    if len(days) > 1:
        dates = listed(list(days.values()), most=3)
        raise InputError(f"{table.grid.place} has races on {dates}. Plan each day from a file of its own.")


def _start(table: Table, line: Line, above: list[Entry]) -> str | None:
    """A spreadsheet turns a typed 2:30 into 02:30, which would put a final before its heats."""
    typed = _day_and_time(table, line)[1]
    if plain(typed) in (*_NONE, *_UNKNOWN):
        return None
    minutes = minutes_of(parse_time(typed))
    before = next((minutes_of(entry.time) for entry in reversed(above) if entry.time), 0)
    at_night = 60 <= minutes < 60 * FIRST_HOUR <= before
    runs_on = 60 <= minutes < NOON <= before and 0 <= minutes + NOON - before <= 120
    if (at_night or runs_on) and "a" not in typed.casefold():
        minutes += NOON
        table.note(f'Row {line.number}: "{typed}" was taken to be {clock(minutes)}.')
    return clock(minutes)


def _boat(cell: str) -> int:
    words = re.sub(r"\bboat\b| 0+$", "", plain(cell)).strip()
    return _looked_up(_BOATS, words) or _looked_up(_BOATS, words.replace(" ", "")) or parse_boat(cell)


def _one_of(known: Mapping[str, str], cell: str, what: str) -> str:
    if found := _looked_up(known, re.sub(r" crew$", "", plain(cell))):
        return found
    raise InputError(f'the {what} "{cell}" is not {listed(list(known), last="or")}.')


def _looked_up(known: Mapping[Meaning, str], words: str) -> Meaning | None:
    return next((meaning for meaning, spellings in known.items() if words in spellings.split(", ")), None)
