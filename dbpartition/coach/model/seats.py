"""Seats, rows and heats as coaches write them."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby

from dbpartition.core.errors import InputError
from dbpartition.core.measures import seat_name

DRUMMER = "drummer"
STEER = "steer"
ENDS = (DRUMMER, STEER)
STANDARD_ROWS = 10
SMALL_ROWS = 5
MAX_ROWS = 12
"""The longest boat that the planner seats."""
MAX_CHARTED_ROWS = 25
"""The longest that a chart may show, and ``balance`` take: a swan boat."""
MAX_HEAT_NUMBER = 150

_END_WORDS = {
    "drummer": DRUMMER,
    "drum": DRUMMER,
    "steer": STEER,
    "helm": STEER,
    "stern": STEER,
    "sweep": STEER,
}
_SIDE = r"(?P<side>l|r|left|right)"
_ROW = r"(?:row)?(?P<row>\d{1,2})"
_SEAT_FORMS = (re.compile(_ROW + _SIDE), re.compile(_SIDE + _ROW))


def parse_seat(text: str) -> str:
    """A seat's standard name: ``"5L"`` (also for ``"L5"`` or ``"5 left"``), ``"drummer"`` or ``"steer"``."""
    plain = re.sub(r"[\s,._/-]", "", text.casefold())
    if plain in _END_WORDS:
        return _END_WORDS[plain]
    for form in _SEAT_FORMS:
        if (match := form.fullmatch(plain)) and 1 <= int(match["row"]) <= MAX_CHARTED_ROWS:
            return f"{int(match['row'])}{match['side'][0].upper()}"
    raise InputError(f'"{text}" is not a seat: write it like 1L or 10R, or drummer or steer.')


def row_of(seat: str) -> int:
    return int(seat[:-1])


def side_of(seat: str) -> str:
    return "left" if seat.endswith("L") else "right"


def first_row_of(seating: Mapping[str, str]) -> list[str]:
    """Return who sits in the first row of a seating that has anyone."""
    rows = {name: row_of(place) for place, name in seating.items() if place not in ENDS}
    return [name for name, row in rows.items() if row == min(rows.values())]


def seat_index(seat: str) -> int:
    """The place of a paddler's seat in seat order: ``"1L"`` is 0 and ``"10R"`` is 19."""
    return 2 * (int(seat[:-1]) - 1) + "LR".index(seat[-1])


def seat_names(rows: int) -> list[str]:
    return [seat_name(seat) for seat in range(2 * rows)]


def parse_numbers(text: str, what: str = "rows", most: int = MAX_ROWS) -> tuple[int, ...]:
    """The numbers in ``"1-3, 7"``. ``"not 1"`` is all the others, up to ``most``."""
    plain = re.sub(r"\s*(?:[-–—]|\.\.|\bto\b)\s*", "-", text.casefold().strip())
    plain, negated = re.subn(r"^(?:not|except|all but)\b", "", plain)
    numbers: set[int] = set()
    for part in re.sub(r"[,;/&+]|\b(?:and|or|only|rows?|heats?)\b", " ", plain).split() or [""]:
        match = re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", part)
        if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= most:
            raise InputError(
                f'"{text}" is not a list of {what} from 1 to {most}: write it like "1-3, 7" or "not 1".'
            )
        numbers.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return tuple(number for number in range(1, most + 1) if (number in numbers) != bool(negated))


def format_numbers(numbers: Iterable[int]) -> str:
    """The reverse of :func:`parse_numbers`."""
    # The numbers of a run are all equally far from their places in the list.
    groups = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in group] for _, group in groups]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs) or "none"
