"""What sets a race of a regatta, or a practice, apart from a plain heat."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field

from dbpartition.coach.model.boat import CrewName
from dbpartition.coach.model.clock import MINUTES_A_DAY, minutes_of
from dbpartition.coach.model.ids import Record
from dbpartition.coach.model.people import PRINTABLE, Label
from dbpartition.coach.model.seats import MAX_ROWS

REST_MINUTES = 20
NO_START = "no start"
NO_RACE = "no race"

Time = Annotated[str, Field(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")]
Title = Annotated[str, Field(pattern=PRINTABLE)]
Start = Annotated[str, Field(pattern=rf"^(([01][0-9]|2[0-3]):[0-5][0-9]|{NO_START}|{NO_RACE})$")]
"""What people can be told of a race: its time, that it has none, or that there is no such race."""
HeatKey = tuple[str, int]
"""A race's name, which is empty for a plain heat, and a number that tells it from others of that name."""
RaceGoal = Literal["fair", "strongest", "matched", "ranked"]
"""Who is chosen. The last two are for the boats of a practice."""


class Listing(Record):
    """How the organiser lists a race. None of it bears on who sits where."""

    number: Label | None = Field(default=None, description="the organiser's, and not its place in the plan")
    lane: Label | None = None
    distance: int | None = Field(default=None, ge=1, description="in metres")

    @property
    def listing(self) -> str:
        """As in ``"race 14, lane 3, 500 m"``, or empty."""
        facts = {"race {}": self.number, "lane {}": self.lane, "{} m": self.distance}
        return ", ".join(words.format(fact) for words, fact in facts.items() if fact)


class Race(Listing):
    """Who may enter it is in the boat's rules."""

    name: Label
    time: Time | None = None
    goal: RaceGoal = "fair"
    team: Label | None = Field(default=None, description="the races of one crew share this name")
    team_is_named: bool = Field(default=False, description="the schedule gave that name")
    rest: int = Field(default=REST_MINUTES, ge=0, le=MINUTES_A_DAY, description="minutes between two starts")
    fleet: tuple[Annotated[int, Field(ge=2, le=MAX_ROWS)], ...] | None = Field(
        default=None, description="at practice, the rows of each of the club's boats; None if it has enough"
    )
    told_start: Start | None = Field(default=None, description="what was last told, if that no longer holds")
    repeat: int = Field(default=0, ge=0, description="tells races of one name apart, in any order")

    @property
    def called(self) -> str:
        """Its start, as it is told."""
        return self.time or NO_START

    @property
    def as_told(self) -> str:
        return self.told_start or self.called

    def told(self, start: str) -> "Race":
        """Return the race whose people were last told ``start``."""
        return self.replace(told_start=None if start == self.called else start)

    @property
    def title(self) -> str:
        return f"{self.name} ({self.time})" if self.time else self.name

    @property
    def is_practice(self) -> bool:
        return self.goal in ("matched", "ranked")

    @property
    def least_gap(self) -> int:
        """However short the rest, two races that start together share nobody."""
        return max(1, self.rest)

    @property
    def start(self) -> int | None:
        """In minutes after midnight."""
        return None if self.time is None else minutes_of(self.time)


class Scratch(Record):
    """A race that has been dropped, until the ``people`` who expect it have been told so."""

    race: Race
    people: tuple[str, ...] = ()
    seats: dict[str, str] = Field(default={}, description="those last told, in case the race is added again")

    @property
    def key(self) -> HeatKey:
        return self.race.name, self.race.repeat


def keys_of(races: Iterable[Race | None]) -> list[HeatKey]:
    """Return what tells the heats of a day apart, whatever their order becomes."""
    keys: dict[HeatKey, None] = {}
    for race in races:
        name, repeat = (race.name, race.repeat) if race else ("", len(keys))
        while (name, repeat) in keys:
            repeat += 1
        keys[name, repeat] = None
    return list(keys)


def by_start(times: Sequence[str | None]) -> list[int]:
    """The places of ``times`` in order. A race that has none stays behind the one above it."""
    latest = [""]
    for time in times:
        latest.append(time or latest[-1])
    return sorted(range(len(times)), key=lambda place: latest[place + 1])


def minutes_apart(one: Race | None, other: Race | None) -> int | None:
    """None unless both have a time."""
    if not (one and one.time and other and other.time):
        return None
    return abs(minutes_of(one.time) - minutes_of(other.time))


def too_close(one: Race | None, other: Race | None) -> bool:
    """Whether two races can share nobody. The later one's rest counts, since a raced one may have an older rest."""
    if not (one and one.time and other and other.time):
        return False
    later = one if one.time > other.time else other
    return abs(minutes_of(one.time) - minutes_of(other.time)) < later.least_gap


class Entry(Listing):
    """A line of a regatta's schedule. A boat or a crew class that is None follows the day's rules."""

    name: Label
    time: Time | None = None
    rows: int | None = Field(default=None, ge=2, le=MAX_ROWS)
    crew: CrewName | None = None
    age: Label | None = None
    squad: Label | None = None
    goal: Literal["fair", "strongest"] = "fair"
    team: Label | None = Field(default=None, description="which crew it is, where the rest does not tell")
    steer: str | None = None
    drummer: str | None = None
    from_name: tuple[str, ...] = Field(default=(), description="the fields that only the race's name gives")
    shorthand: str | None = Field(default=None, description="a word of a typed name that was not understood")

    def under(self, crew: str | None, rows: int | None) -> Self:
        """Return the race with the day's class and boat, which win over its name but not over a column."""
        days = {"crew": crew, "rows": rows}
        yielding = [field for field in days if field in self.from_name or not getattr(self, field)]
        return self.replace(**{field: days[field] for field in yielding if days[field]})
