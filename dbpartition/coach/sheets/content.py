"""What a shared sheet says. Every format is made from this alone, so none can hold a weight unasked."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

from dbpartition.coach.calls import start_words
from dbpartition.coach.legality import Verdict
from dbpartition.coach.model.names import name_key
from dbpartition.coach.model.seats import ENDS, row_of, side_of
from dbpartition.coach.model.starts import StartChange

Audience = Literal["crew", "coach", "officials"]

CAUTIONS: dict[Audience, str] = {
    "crew": "",
    "coach": "Coach's own copy: it gives weights away. Do not hand it out.",
    "officials": "For the officials only: it holds personal details.",
}
GENERATORS: dict[Audience, str] = {
    "crew": "dbpartition",
    "coach": "dbpartition, for the coach",
    "officials": "dbpartition, for the officials",
}
"""What a file names as its maker, which tells a later export whom it was for."""
RESERVE = "reserve"
BACKUP_TITLE = "If someone is missing"
BACKUP_HINT = "Each answer is for that one person missing, with everyone else there."


@dataclass(frozen=True)
class Answer:
    """What to do if someone is missing, and how the boat then stands."""

    verdict: Verdict
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Place:
    """``seat`` is ``"1L"``, ``"drummer"``, ``"steer"`` or ``"reserve"``. Weight and side are on request."""

    seat: str
    name: str | None
    changed: bool = False
    weight: float | None = None
    side: str | None = None
    backup: Answer | None = None


@dataclass(frozen=True)
class BoatSheet:
    heat: int | None
    boat: int | None
    race: str
    """The name of its race, or else of its heat."""
    start: str
    team: str | None
    entry: str
    raced: bool
    unit: str
    drummer: Place
    rows: tuple[tuple[Place, Place], ...]
    steer: Place
    reserves: tuple[Place, ...]
    verdict: Verdict
    details: str
    """The count of paddlers, and on request the gaps."""
    changes: tuple[str, ...]
    dropped: tuple[str, ...] = ()
    """Who was told a place in its heat, is here, and now has none."""
    note: str = ""
    """What the crew needs to know of the verdict and the details, in its own words."""
    told: tuple[tuple[str, str], ...] = ()
    """For each who was told another place in its heat, the words for that place."""
    lane: str = ""
    listed_as: str = ""
    """The organiser's number, lane and distance."""
    start_mark: str = ""
    """How its start differs from what the crew was last told."""
    result: str = ""
    scratched: tuple[str, ...] = ()
    """The lines about scratched races, which have no sheet. The next race's sheet has them."""

    @property
    def title(self) -> str:
        return f"{self.race} ({self.start})" if self.start else self.race

    @property
    def name(self) -> str:
        return f"{self.title}, boat {self.boat}" if self.boat else self.title

    @property
    def tab(self) -> str:
        """For a workbook, whose sheets are found by number when they are read back."""
        boat = f", boat {self.boat}" if self.boat else ""
        return f"Heat {self.heat}{boat}" if self.heat else "Lineup"

    @property
    def heading(self) -> str:
        name = f"{self.name}, {self.listed_as}" if self.listed_as else self.name
        remark = self.result or ("raced" if self.raced else self.start_mark)
        return f"{name} ({remark})" if remark else name

    @property
    def marked_start(self) -> str:
        return f"{self.start} ({self.start_mark})".strip() if self.start_mark else self.start

    @property
    def places(self) -> list[Place]:
        """From bow to stern."""
        return [self.drummer, *(place for row in self.rows for place in row), self.steer]

    @property
    def backups(self) -> list[Place]:
        return [place for place in self.places if place.backup]

    def label(self, place: Place) -> str:
        weight = f" ({place.weight:g} {self.unit})" if place.weight else ""
        return f"{place.name}{weight}" if place.name else "(empty)"

    @property
    def reserve_line(self) -> str:
        labels = [self.label(place) for place in self.reserves]
        separator = "; " if any("," in label for label in labels) else ", "
        return f"Reserves: {separator.join(labels) or 'none'}"


@dataclass(frozen=True)
class Turn:
    """Where someone is in one heat. With no ``place``, they are not even a reserve."""

    sheet: BoatSheet
    place: Place | None
    changed: bool = False

    @property
    def is_aboard(self) -> bool:
        return self.place is not None and self.place.seat != RESERVE

    @property
    def boat(self) -> int | None:
        return self.sheet.boat if self.is_aboard else None

    def __str__(self) -> str:
        return f"{self._where} (changed)" if self.changed else self._where

    @property
    def _where(self) -> str:
        return place_in_words(self.place.seat, self.boat) if self.place else "not racing"


@dataclass(frozen=True)
class Table:
    """``centred`` is for a grid: all columns but the first."""

    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""
    centred: bool = False


@dataclass(frozen=True)
class Listing:
    """Where the tables have the same headings, ``subject`` heads their titles in a spreadsheet's one table."""

    heading: str
    tables: tuple[Table, ...]
    subject: str = ""
    as_cards: bool = False
    page_each: bool = False


@dataclass(frozen=True)
class Sheets:
    """With a ``listing``, that is shown in place of the boats."""

    title: str
    boats: tuple[BoatSheet, ...]
    audience: Audience = "crew"
    listing: Listing | None = None
    news: tuple[str, ...] = ()
    """The lines about starts that are changed, added or scratched."""
    scratched: tuple[StartChange, ...] = ()

    def scratched_for(self, name: str) -> list[str]:
        """The lines about the races that someone still expects."""
        return [start_words(change) for change in self.scratched if name in change.people]

    @property
    def caution(self) -> str:
        return CAUTIONS[self.audience]

    @property
    def generator(self) -> str:
        return GENERATORS[self.audience]

    @property
    def people(self) -> dict[str, list[Turn]]:
        """Everyone on the sheets, in the order of the alphabet, and where they are in each heat."""
        heats = {boat.heat: boat for boat in self.boats}
        found: dict[str, dict[int | None, Turn]] = defaultdict(dict)
        found |= {name: {} for change in self.scratched for name in change.people}
        for boat in self.boats:
            for name in boat.dropped:
                found[name].setdefault(boat.heat, Turn(boat, None, changed=True))
            for place in (*boat.places, *boat.reserves):
                if place.name:
                    found[place.name][boat.heat] = Turn(
                        boat, place, place.changed or place.name in boat.dropped
                    )
        return {
            name: [found[name].get(heat, Turn(boat, None)) for heat, boat in heats.items()]
            for name in sorted(found, key=name_key)
        }

    @property
    def wording(self) -> str:
        """All the text that may hold the coach's own characters."""
        places = [place for boat in self.boats for place in (*boat.places, *boat.reserves)]
        changes = (
            line
            for boat in self.boats
            for line in (*boat.changes, str(boat.verdict), boat.heading, boat.entry)
        )
        answers = (text for p in places if p.backup for text in (str(p.backup.verdict), *p.backup.lines))
        tables = self.listing.tables if self.listing else ()
        cells = (cell for table in tables for row in ((table.title,), *table.rows) for cell in row)
        return "".join(
            [self.title, *self.news, *changes, *answers, *cells, *(place.name or "" for place in places)]
        )


def place_in_words(seat: str, boat: int | None) -> str:
    place = seat if seat in (*ENDS, RESERVE) else f"row {row_of(seat)}, {side_of(seat)}"
    return f"boat {boat}, {place}" if boat else place
