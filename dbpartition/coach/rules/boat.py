"""The size of the boat, and the seats that stay empty."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.seats import (
    MAX_ROWS,
    SMALL_ROWS,
    STANDARD_ROWS,
    parse_seat,
    side_of,
)
from dbpartition.coach.rules.rule import (
    BoatRule,
    Broken,
    Change,
    Control,
    Demand,
    Firmness,
    Option,
    Panel,
)
from dbpartition.coach.rules.values import Choice, Count, Place
from dbpartition.core.errors import InputError

if TYPE_CHECKING:
    from dbpartition.coach.model.boat import BoatRules
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.people import Person

MOST_EXTRA_ON_A_SIDE = 1

_NAMED_SIZES = {"standard": STANDARD_ROWS, "small": SMALL_ROWS}


def parse_boat(text: str) -> int:
    """Its rows."""
    word = text.strip().lower()
    if (rows := re.fullmatch(r"(\d{1,2})[\s-]*rows?", word)) and 2 <= int(rows[1]) <= MAX_ROWS:
        return int(rows[1])
    if word in _NAMED_SIZES:
        return _NAMED_SIZES[word]
    raise InputError(
        f'The boat "{text}" is not known: use standard, small, or a length from "2 rows" to "{MAX_ROWS} rows".'
    )


def parse_fleet(text: str) -> list[int]:
    """The rows of each boat in "standard, small"."""
    return [parse_boat(size) for size in text.split(",") if size.strip()]


def boat_name(rows: int) -> str:
    """The reverse of :func:`parse_boat`."""
    return next((name for name, named in _NAMED_SIZES.items() if named == rows), f"{rows} rows")


class Size(BoatRule):
    field = "rows"
    of_one_crew = True
    value = Choice(
        {rows: f"{name.capitalize()}, {rows} rows" for name, rows in _NAMED_SIZES.items()}
        | {rows: f"{rows} rows" for rows in range(2, MAX_ROWS + 1) if rows not in _NAMED_SIZES.values()}
    )
    option = Option(
        "boat",
        "SIZE",
        'standard, small, or "6 rows". By default, small if that holds every paddler.',
        Panel.BOAT,
    )
    control = Control("Boat")

    def changes(self, given: str, lineup: Lineup) -> Iterator[Change]:
        yield Change(None, self.fields(parse_boat(given)))


class MostPaddlers(BoatRule):
    field = "paddlers"
    of_one_crew = True
    value = Count("paddlers")
    option = Option("paddlers", "N", "Seat no more than this many paddlers.", Panel.BOAT)
    control = Control("Most paddlers", "Blank fills the boat", folded=True)
    firmness = Firmness.SPACE

    def broken(self, lineup: Lineup) -> Iterator[Broken]:
        most = lineup.rules.paddlers
        if most and len(lineup.paddlers) > most:
            yield Broken(f"There are {len(lineup.paddlers)} paddlers, and the limit is {most}.")

    def demands(self, boat: BoatRules) -> Iterator[Demand]:
        if boat.paddlers:
            yield Demand(f"a boat takes {boat.paddlers} paddlers", "allow more paddlers", self.fields(None))


class EmptySeats(BoatRule):
    field = "empty"
    of_one_crew = True
    value = Place()
    option = Option("empty", "SEAT", "Keep a seat empty.", Panel.BOAT)
    firmness = Firmness.SPACE

    def changes(self, given: list[str], lineup: Lineup) -> Iterator[Change]:
        places = dict.fromkeys((*lineup.rules.empty, *map(parse_seat, given)))
        yield Change(None, self.fields(tuple(places)))

    def objection(self, person: Person, place: str, boat: BoatRules) -> str | None:
        return f"is at {place}, which is to stay empty" if place in boat.empty else None

    def demands(self, boat: BoatRules) -> Iterator[Demand]:
        if boat.empty:
            yield Demand(f"{listed(boat.empty)} must stay empty", "use the empty seats", self.fields(()))


class SideCount(BoatRule):
    """It always holds, so it has no option."""

    words = "neither side may have two paddlers more than the other"

    def broken(self, lineup: Lineup) -> Iterator[Broken]:
        counts = paddlers_by_side(lineup)
        if abs(counts["left"] - counts["right"]) > MOST_EXTRA_ON_A_SIDE:
            yield Broken(
                f"There are {counts['left']} on the left and {counts['right']} on the right, and {self.words}."
            )


def paddlers_by_side(lineup: Lineup) -> Counter[str]:
    return Counter(side_of(seat) for seat, name in lineup.seats.items() if name)


RULES = (Size(), MostPaddlers(), EmptySeats(), SideCount())
