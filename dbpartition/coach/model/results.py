"""How a boat did in its race."""

import re
import unicodedata
from typing import Literal

from pydantic import Field

from dbpartition.coach.model.ids import Record
from dbpartition.core.errors import InputError

Outcome = Literal["DNF", "DNS", "DQ"]
"""Did not finish, did not start, or was disqualified."""

_OUTCOMES: dict[Outcome, re.Pattern[str]] = {
    "DNF": re.compile(r"\b(?:d\.? ?n\.? ?f|did ?n[o']?t finish)\b\.?"),
    "DNS": re.compile(r"\b(?:d\.? ?n\.? ?s|did ?n[o']?t start)\b\.?"),
    "DQ": re.compile(r"\b(?:d\.? ?(?:s\.? ?)?q(?:'?e?d)?|disq(?:ualified|ualification)?)\b\.?"),
}
_PLACE = re.compile(
    r"(?<![\d:.])(\d{1,3}) ?(?:st|nd|rd|th)\b(?: place)?|(?:#|\bplace ?)(\d{1,3})(?![.,:]?\d)\.?"
)
_TIME = re.compile(
    r"(?:(?:(?P<hours>\d):)?(?P<minutes>\d{1,3})(?:[:']| ?m(?:in)? ?|[.,](?=\d\d[.,])))?"
    r"(?P<seconds>\d{1,3})(?:[.,\"](?P<part>\d{1,3}))? ?(?:s|secs?|\")?"
)
_QUICKEST_SECONDS = 20
"""No race is over sooner, so "2.14" is not a number of seconds, and "0:02:14" has no hundredths."""


class Result(Record):
    time: str | None = Field(default=None, pattern=r"^\d{1,3}:[0-5]\d(\.\d{1,3})?$", description="2:14.3")
    place: int | None = Field(default=None, ge=1, le=999)
    outcome: Outcome | None = None

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.outcome, self.time, ordinal(self.place) if self.place else None]))


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def parse_result(text: str) -> Result | None:
    """Read a time, a place or both, as in ``"2:14.3 2nd"``, and any DNF, DNS or DQ. An empty text is no result.

    A phone's number pad has no colon, so ``2.14.3`` is that time too, and so is ``2:14:3``.
    """
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'").replace("”", '"')
    outcomes = [outcome for outcome, words in _OUTCOMES.items() if words.search(plain)]
    for words in _OUTCOMES.values():
        plain = words.sub(" ", plain)
    places = [int(ordered or named) for ordered, named in _PLACE.findall(plain)]
    rest = " ".join(_PLACE.sub(" ", plain).split()).strip(" ,;()/")
    # A stopwatch shows hundredths after a second colon.
    time = _time(re.sub(r"(:\d\d):(\d{1,3})$", r"\1.\2", rest)) or _time(rest)
    refusal = f'"{text.strip()[:40]}" is not a result:'
    if places[1:] or outcomes[1:] or 0 in places or (rest and not time):
        raise InputError(f"{refusal} write a time, a place or both, like 2:14.3 2nd; or DNF, DNS or DQ.")
    result = Result(time=time, place=next(iter(places), None), outcome=next(iter(outcomes), None))
    if result.time and result.outcome in ("DNF", "DNS"):
        raise InputError(f"{refusal} a {result.outcome} has no time.")
    return result if result != Result() else None


def _time(text: str) -> str | None:
    match = _TIME.fullmatch(text)
    if not match or (match["minutes"] and not re.fullmatch(r"[0-5]\d", match["seconds"])):
        return None
    if re.fullmatch(r"[1-9][0-5]\d", text):
        return None  # "214" could be 2:14 as well as so many seconds.
    seconds = 3600 * int(match["hours"] or 0) + 60 * int(match["minutes"] or 0) + int(match["seconds"])
    if not _QUICKEST_SECONDS <= seconds < 60_000:
        return None
    return f"{seconds // 60}:{seconds % 60:02}" + (f".{match['part']}" if match["part"] else "")
