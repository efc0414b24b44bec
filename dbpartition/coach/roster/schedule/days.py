"""Picking one day of a schedule that has several."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from dbpartition.coach.model.clock import FIRST_HOUR, minutes_of, parse_time
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.questions import Answer, Question
from dbpartition.coach.roster import dates
from dbpartition.coach.roster.schedule.rows import HEADING_OF_A_DAY, Row, number_of
from dbpartition.coach.roster.schedule.sifting import UNSURE
from dbpartition.coach.roster.schedule.words import is_start, names_a_team, said_in
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import plain
from dbpartition.core.errors import InputError

OTHER_DAY = "on another day"

_ALL = "all"
_FIRST_DAY = "the first day"
_NIGHT = 120
"""Where the starts fall back by so many minutes, another day may begin."""


def chosen_day(place: str, days: Sequence[str], typed: str | None, *more: Answer) -> str:
    """Return the day that the coach means, or ask. She is also offered ``more``."""
    found = [day for day in days if typed and plain(typed) == plain(day)]
    found = found or [day for day in days if typed and plain(typed) and dates.fits(typed, day)]
    if len(found) == 1:
        return found[0]
    unclear = f' "{typed}" is not just one of them.' if typed else ""
    has = "may have" if more else "has"
    fact = f"{place} {has} races on {listed(days, most=4)}.{unclear} Which day is to be planned?"
    raise Problem(fact, Question((*(Answer(day, "date", day, "day") for day in days[:31]), *more)))


def of_one_day(table: Table, rows: list[Row], typed: str | None) -> list[Row]:
    """Pass over the races of all days but one."""
    if typed == _ALL:
        return rows
    more = []
    if len(_days(rows)) < 2 and len(_days(guessed := _by_restarts(table, rows))) > 1:
        rows = guessed
        more = [Answer("it is all one day", "date", _ALL, "day")]
    days = _days(rows)
    if len(days) < 2 and not (typed and any(days) and not table.grid.sheet):
        return rows
    day = chosen_day(table.grid.place, list(days.values()), typed, *more)
    return [row if days.get(plain(row.day), day) == day else replace(row, reason=OTHER_DAY) for row in rows]


def _days(rows: Sequence[Row]) -> dict[str, str]:
    return {plain(row.day): row.day or _FIRST_DAY for row in rows if row.reason in ("", UNSURE)}


def _by_restarts(table: Table, rows: list[Row]) -> list[Row]:
    """Start a day where the clock falls back: under a heading that means nothing to us, or as the numbers run on."""
    found: list[Row] = []
    day = rows[0].day if rows else ""
    last: Row | None = None
    for row in rows:
        if not row.reason and _minutes(row):
            fall = _minutes(last) - _minutes(row) if last else 0
            runs_on = last and 0 < _number(table, last) < _number(table, row) and last.section == row.section
            if found and fall >= 0 and _is_a_heading(found[-1]):
                day = _text(found[-1])
                found[-1] = replace(found[-1], day=day, reason=HEADING_OF_A_DAY)
            elif runs_on and fall >= _NIGHT:
                day = f"the day from row {row.line.number}"
            last = row
        found.append(replace(row, day=day))
    return found


def _is_a_heading(row: Row) -> bool:
    return (
        not row.line.filled[1:]
        and names_a_team(_text(row))
        and not said_in(_text(row)).describes
        and not _minutes(row)
    )


def _text(row: Row) -> str:
    return row.line[row.line.filled[0]]


def _minutes(row: Row) -> int:
    """Return a start in minutes, or 0. One before dawn could be in the afternoon, so it does not count."""
    with suppress(InputError):
        minutes = minutes_of(parse_time(row.start)) if is_start(row.start) else 0
        return minutes if minutes >= 60 * (FIRST_HOUR + 1) else 0
    return 0


def _number(table: Table, row: Row) -> int:
    number = number_of(table, row.line)
    return int(number) if number.isdecimal() and number != row.name else 0
