"""Dates in headings and cells. Mostly they are only told apart, and put in order."""

import re
from collections import Counter
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from dbpartition.coach.roster.vocabulary import CALENDAR, MONTHS, plain

_CLOCK = re.compile(r"(?:(?<=\d)T)?(?<!\d)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?Z?")
_FIGURES = re.compile(
    r"(?<![\d.])(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-.]\d\d?[-.](?:\d{4}|\d\d)?|\d\d?/\d\d?|\d\d\.\d\d$|\d\d?月\d\d?)(?!\d)"
)


@lru_cache(maxsize=4096)
def mentions_date(text: str) -> bool:
    words = set(plain(text).split())
    has_month = not words.isdisjoint(MONTHS) and any(map(str.isdigit, text))
    return has_month or not words.isdisjoint(CALENDAR["weekdays"]) or bool(_FIGURES.search(text))


def has_year(text: str) -> bool:
    """Tell whether a text is a year, or a date that has one."""
    year = re.search(r"\b(19|20)\d\d\b|\d[-/.]\w{1,3}[-/.]\d\d\b", text)
    return bool(year) and (mentions_date(text) or bool(re.fullmatch(r"\d{4}(\.0+)?", text)))


def is_to_come(text: str) -> bool:
    """Tell whether a date lies in the future, whichever way it is read."""
    return all(moment and moment > datetime.now() for [moment] in moments([text]))


def has_clock(text: str) -> bool:
    return bool(_CLOCK.search(text))


def besides_date(text: str) -> list[str]:
    """The words that are no part of a date or a time of day."""
    known = (CALENDAR["weekdays"], CALENDAR["beside_numbers"], MONTHS)
    return [word for word in plain(text).split() if not (word[0].isdigit() or any(word in k for k in known))]


def is_date(text: str) -> bool:
    """Tell whether a text is a day, with no more than its time beside it."""
    return mentions_date(text) and not set(besides_date(text)) - {"gmt", "utc", "cet", "cest"}


def fits(typed: str, label: str) -> bool:
    """Whether a label has all that was typed, as "June 2026 Sat 6" has "6 Jun" and "2026-06-06"."""
    return not _parts(typed) - _parts(label if has_clock(typed) else _CLOCK.sub(" ", label))


def _parts(text: str) -> Counter[str | int]:
    words = re.findall(r"\d+|[^\W\d]+", plain(re.sub(r"(?<=\d)(st|nd|rd|th|T|Z)", " ", text)))
    return Counter(
        int(word)
        if word.isdecimal()
        else MONTHS.get(word, word[:3] if word in CALENDAR["weekdays"] else word)
        for word in words
    )


def moments(stamps: list[str]) -> list[list[datetime | None]]:
    """Each way to read some timestamps: there are two where the day could come first or second."""
    from dateutil.parser import parse

    def moment(stamp: str, day_first: bool) -> datetime | None:
        with suppress(ValueError, OverflowError):
            return parse(stamp, dayfirst=day_first and not stamp[:4].isdigit(), ignoretz=True)
        return None

    starts = [found for stamp in stamps if (found := re.match(r"(\d\d?)([./-])(\d\d?)", stamp))]
    ways = [False, True]
    if any(int(start[1]) > 12 or start[2] == "." for start in starts):
        ways = [True]
    elif not starts or any(int(start[3]) > 12 for start in starts):
        ways = [False]
    return [[moment(stamp, day_first) for stamp in stamps] for day_first in ways]
