"""Times of day, as people and spreadsheets write them. They are kept as ``"09:05"``."""

import re
import unicodedata
from functools import cache

from dbpartition.core.errors import InputError

MINUTES_A_DAY = 24 * 60
FIRST_HOUR = 6
"""Nobody races earlier, so "2:30" is in the afternoon."""

_CLOCK = re.compile(
    r"(?P<hour>\d{1,2})(?:[:.,h]? ?(?P<minute>\d\d)(?:[:.]\d\d(?:\.\d+)?)?|[.,](?P<tens>[0-4]))?"
    r" ?(?:(?P<half>[ap])\.? ?(?:m\.?)?|h|hrs?|uhr)?"
)


def parse_time(text: str) -> str:
    """From ``"9:00"``, ``"09.00"``, ``"9h"``, ``"0900"``, ``"2:30 pm"``, or a spreadsheet's part of a day."""
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    if plain in ("noon", "midday"):
        return "12:00"
    if re.fullmatch(r"0?[.,]\d+", plain):
        return clock(round(float(plain.replace(",", ".")) * MINUTES_A_DAY) % MINUTES_A_DAY)
    if match := _CLOCK.fullmatch(plain):
        hour = int(match["hour"])
        # A spreadsheet shows 9.30 as 9.3. It could also show half past nine as 9.5, so that is refused.
        minute = int(match["minute"] or 0) + 10 * int(match["tens"] or 0)
        if match["half"] and 1 <= hour <= 12:
            hour = hour % 12 + (12 if match["half"] == "p" else 0)
        elif hour < FIRST_HOUR and not match["hour"].startswith("0"):
            hour += 12
        if hour < 24 and minute < 60:
            return clock(60 * hour + minute)
    raise InputError(f'"{text}" is not a time of day: write it like 09:50 or 2:30 pm.')


def clock(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


@cache
def minutes_of(time: str) -> int:
    """The reverse of :func:`clock`."""
    return 60 * int(time[:2]) + int(time[3:])
