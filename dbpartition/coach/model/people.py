"""The people of a club, with what seating needs to know of them and nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    model_validator,
)

from dbpartition.coach.model.ids import Record
from dbpartition.coach.model.names import find_name, listed, name_key
from dbpartition.coach.model.problems import Note, as_note
from dbpartition.coach.model.seats import ENDS, MAX_HEAT_NUMBER, MAX_ROWS, parse_seat
from dbpartition.coach.model.trials import MAX_STRENGTH, Trial
from dbpartition.coach.model.units import Unit
from dbpartition.coach.model.weighing import parse_weight
from dbpartition.core.errors import InputError
from dbpartition.core.measures import MAX_WEIGHT

MAX_PEOPLE = 2000
MAX_NAME = 100
MAX_HEIGHT = 1000
MAX_RACES = 10**6
PRINTABLE = r"^[^\x00-\x1f\x7f-\x9f]+$"
"""A name has no control characters, since it is printed to terminals and written into sheets."""

Side = Literal["left", "right", "either", "none"]
Way = Literal["left", "right"]
OTHER_SIDE: dict[str, Way] = {"left": "right", "right": "left"}
Gender = Literal["female", "male", "other"]
Attendance = Literal["confirmed", "maybe", "no"]
Zone = Literal["pacer", "engine", "rocket"]
Label = Annotated[str, Field(min_length=1, max_length=MAX_NAME, pattern=PRINTABLE)]
Seat = Annotated[str, AfterValidator(parse_seat)]
Rows = tuple[Annotated[int, Field(ge=1, le=MAX_ROWS)], ...]
StoredNote = Annotated[Note, PlainValidator(as_note), PlainSerializer(str, return_type=str)]
"""It is kept as text."""


class Person(Record):
    """One member. Rows and heats count from 1, and seats are ``"1L"``, ``"drummer"`` or ``"steer"``."""

    name: Label
    weight: float | None = Field(default=None, gt=0, le=MAX_WEIGHT, description="in the roster's unit")
    side: Side = "either"
    side_given: bool = True
    keeps_side: bool | None = Field(
        default=False, description="they never cross; None if they were stored before that was asked"
    )
    can_drum: bool = False
    can_steer: bool = False
    gender: Gender | None = None
    height: float | None = Field(default=None, gt=0, le=MAX_HEIGHT, description="in centimetres")
    strength: float | None = Field(
        default=None,
        ge=-MAX_STRENGTH,
        le=MAX_STRENGTH,
        description="higher is stronger; a time is minus its seconds",
    )
    stroke: bool = False
    zone: Zone | None = None
    preferred_side: Literal["left", "right"] | None = None
    preferred_rows: Rows = ()
    active: bool = True
    attendance: Attendance = "confirmed"
    crossed_last: bool = Field(default=False, description="they took their other side at the last practice")
    squads: tuple[Label, ...] = Field(default=(), description="of those that a regatta's races name")
    age_classes: tuple[Label, ...] = Field(default=(), description="likewise; no age or birth date is kept")

    locked_seat: Seat | None = None
    allowed_rows: Rows | None = None
    stroke_pair: bool = False
    together: tuple[str, ...] = ()
    apart: tuple[str, ...] = ()
    must_race: bool = False
    must_rest: bool = False
    heats: tuple[Annotated[int, Field(ge=1, le=MAX_HEAT_NUMBER)], ...] | None = None
    min_races: int | None = Field(default=None, ge=0, le=MAX_RACES)
    max_races: int | None = Field(default=None, ge=0, le=MAX_RACES)

    seat: Seat | None = Field(default=None, description="where the coach's file has them now")

    @property
    def can_paddle(self) -> bool:
        return self.side != "none"

    @property
    def other_side(self) -> Way | None:
        """The side that someone who paddles only one would cross to."""
        return OTHER_SIDE.get(self.side)

    @property
    def may_cross(self) -> bool:
        """Whether a practice may put them on their other side for the night."""
        return self.other_side is not None and self.keeps_side is False

    @property
    def available(self) -> bool:
        """An active member who has not said no."""
        return self.active and self.attendance != "no"


def most_have_sides(given: Iterable[bool]) -> bool:
    """Where they do, a drummer or steer with no side does not paddle. ``given`` is of those who are neither."""
    return sum(1 if has_side else -1 for has_side in given) > 0


def as_newcomer(person: Person, club: Iterable[Person]) -> Person:
    """Someone who joins the ``club``, as its roster would have read them."""
    if person.side_given or not (person.can_drum or person.can_steer):
        return person
    if not most_have_sides(one.side_given for one in club if not (one.can_drum or one.can_steer)):
        return person
    return person.replace(side="none", side_given=True)


@dataclass(frozen=True)
class Member:
    """What officials ask of someone. It is read from the roster when it is needed, and is never saved."""

    gender: Gender | None = None
    born: int | None = None
    number: str = ""


class Reading(Record):
    """What was understood of a file."""

    source: str = "the roster"
    sheet: str | None = None
    columns: dict[str, str] = Field(default={}, description="each heading that was used, and its meaning")
    ignored: tuple[str, ...] = Field(default=(), description="the other headings")
    unit_from: Literal["option", "heading", "cells", "weights"] | None = None
    elsewhere: tuple[str, ...] = Field(default=(), description="who is in a chart's other boats in this heat")
    unmatched: tuple[str, ...] = Field(
        default=(), description="the names in a joined file that fit no member"
    )
    notes: tuple[StoredNote, ...] = Field(
        default=(), description="what was assumed or passed over, for the coach"
    )

    def noting(self, note: object) -> Self:
        return self.replace(notes=(*self.notes, as_note(note)))

    @property
    def remarks(self) -> tuple[Note, ...]:
        """What a command that seats says of its input."""
        unused = Note(f"Columns not used: {listed(self.ignored, most=30)}.")
        return (*self.notes, unused) if self.ignored else self.notes


@dataclass(frozen=True)
class Replies:
    """What a list of answers says, as fields of a person, by the names that stand in it."""

    said: dict[str, dict[str, Any]]
    matched: dict[str, str]
    """For each of those names that fits a member, the member's own."""
    unlisted: dict[str, Any]
    """What holds for the members whom it does not name."""


class Roster(Record):
    """A club's people in the file's order. ``unit`` is None only if nobody has a weight."""

    unit: Unit | None
    people: tuple[Person, ...]
    reading: Reading = Reading()
    # These hold birth dates and contact details, so they are never written out.
    cells: dict[str, dict[str, str]] = Field(default={}, exclude=True, repr=False)
    """For each heading of the file, each person's cell."""
    rows: dict[str, str] = Field(default={}, exclude=True, repr=False)
    """Where each person is in the file, for messages."""
    replies: Replies | None = Field(default=None, exclude=True, repr=False)
    """Those of a list of answers that was joined to it."""
    trials: tuple[Trial, ...] = Field(default=(), exclude=True, repr=False)
    """Its columns of results, by each person's ``name_key``. The one in use is last."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len({name_key(person.name) for person in self.people}) < len(self.people):
            raise ValueError("two people have the same name")
        if self.unit is None and any(person.weight for person in self.people):
            raise ValueError("weights need a unit")
        return self

    @property
    def is_chart(self) -> bool:
        """Whether it gives any paddler a seat."""
        return any(person.seat not in (None, *ENDS) for person in self.people)

    def using(self, heading: str, meaning: str) -> Self:
        """With one of the further columns marked as used."""
        ignored = tuple(other for other in self.reading.ignored if other != heading)
        changes = {"columns": {heading: meaning} | self.reading.columns, "ignored": ignored}
        return self.replace(reading=self.reading.replace(**changes))

    def weighed(self, name: str, typed: str) -> Self:
        """With another weight for someone."""
        found = self.find(name)
        if self.unit is None:
            raise InputError(f"{self.reading.source} has no weights, so there is none to correct.")
        changed = found.replace(weight=parse_weight(typed, self.unit, found.name))
        people = tuple(changed if person is found else person for person in self.people)
        return self.replace(people=people)

    def find(self, name: str) -> Person:
        """The person whom ``name`` means. An unknown or ambiguous name is an ``InputError``."""
        people = {person.name: person for person in self.people}
        return people[find_name(name, people, self.reading.source)]
