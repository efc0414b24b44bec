"""What a heading such as "OC1 200m March" says of a trial: its course, and its day."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from dbpartition.coach.roster.vocabulary import MONTHS, is_label, plain
from dbpartition.core.errors import InputError

_DISTANCE = re.compile(
    r"(?i)(?<![\w.,/-])(?:(?P<far>\d{1,4}(?:[.,]\d)?) ?(?P<unit>km?|m|met(?:re|er)s)|\d\d?[05]0)(?![\w/])"
)
_ISO = re.compile(r"\b(20\d\d)[-/.](\d\d?)(?:[-/.](\d\d?))?(?!\d)")
_MONTH_AND_YEAR = re.compile(r"\b(\d\d?)[-/.](20\d\d)\b")
_FIGURES = re.compile(r"\b(\d\d?)([-/.])(\d\d?)(?:[-/.](?:20)?(\d\d))?\b")
_YEAR = re.compile(r"(?:(?<!\d)20|['’]|(?<=[^\W\d]{3})-)(\d\d)\b")
_LEAP_YEAR = 2000


class _Day(NamedTuple):
    year: int | None
    month: int = 1
    day: int = 1


def today() -> date:
    return date.today()


def course_in(heading: str) -> str:
    """Return the craft or the test and the distance, as in "OC1 200m", so far as the heading names them."""
    words = [word for word in re.findall(r"\w+", heading) if is_label(word, "course")]
    if found := _DISTANCE.search(heading):
        in_metres = 1000 if (found["unit"] or "").lower().startswith("k") else 1
        words.append(f"{float((found['far'] or found[0]).replace(',', '.')) * in_metres:g}m")
    return " ".join(words)


def same_course(course: str, others: Iterable[str]) -> str | None:
    """Return the first of ``others`` that says nothing against ``course``, as "OC1 200m" does not against "200 m"."""
    own = set(plain(course_in(course) or course).split())
    for other in others:
        words = set(plain(course_in(other) or other).split())
        if own <= words or words <= own:
            return other
    return None


def days_in(headings: Sequence[str]) -> list[str]:
    """Return each heading's day in ISO form, or "" if it has none. Without a year, they are of the last twelve months.

    Where figures could have the day or the month first, and that changes which is newest, none has a day.
    """
    ways = []
    for day_first in (True, False):
        with suppress(ValueError):
            ways.append(_with_years([_day_in(heading, day_first) for heading in headings]))
    if len({way.index(max(way)) for way in ways if way}) != 1:
        return [""] * len(headings)
    now = today().isoformat()
    return max(ways, key=lambda way: (max(way) <= now, max(way)))


def typed_day(typed: str) -> str:
    """Return one day in ISO form. Figures that could be read in two ways are refused."""
    ways = set()
    for day_first in (True, False):
        with suppress(ValueError):
            ways.update(_with_years([_day_in(typed, day_first)]))
    if len(ways) != 1 or not all(ways):
        raise InputError(f'Write the date "{typed[:30]}" as in 3 May {today().year}.')
    return ways.pop()


def _day_in(heading: str, day_first: bool) -> _Day | None:
    text = _DISTANCE.sub(" ", heading)
    if found := _ISO.search(text):
        return _Day(int(found[1]), int(found[2]), int(found[3] or 1))
    if found := _MONTH_AND_YEAR.search(_FIGURES.sub(lambda whole: "" if whole[4] else whole[0], text)):
        return _Day(int(found[2]), int(found[1]))
    year = 2000 + int(found[1]) if (found := _YEAR.search(text)) else None
    words = plain(re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", _YEAR.sub(" ", text))).split()
    for place, word in enumerate(words):
        if word in MONTHS:
            beside = [*words[max(place - 1, 0) : place], *words[place + 1 : place + 2]]
            return _Day(year, MONTHS[word], next((int(w) for w in beside if re.fullmatch(r"\d\d?", w)), 1))
    if found := _FIGURES.search(text):
        first, second = int(found[1]), int(found[3])
        day, month = (first, second) if day_first or found[2] == "." else (second, first)
        return _Day(2000 + int(found[4]) if found[4] else None, month, day)
    return _Day(year) if year else None


def _with_years(days: Sequence[_Day | None]) -> list[str]:
    """Raise ``ValueError`` for a day that no calendar has."""
    yearless = [date(_LEAP_YEAR, day.month, day.day) for day in days if day and not day.year]
    last = _end_of_season(yearless)
    now = today()
    last_year = now.year - (last > now.replace(year=_LEAP_YEAR))

    def iso(day: _Day) -> str:
        year = day.year or last_year - (date(_LEAP_YEAR, day.month, day.day) > last)
        return date(year, day.month, day.day).isoformat()

    return [iso(day) if day else "" for day in days]


def _end_of_season(days: Sequence[date]) -> date:
    """Columns in the calendar's order are of one year. Otherwise, as with November and February, a pause ends it."""
    ordered = sorted(days)
    if list(days) == ordered:
        return max(days, default=date.min)
    following = [*ordered[1:], ordered[0]]
    return max(zip(ordered, following, strict=True), key=lambda pair: (pair[1] - pair[0]).days % 366)[0]
