"""Named people in the seats of one boat, with all that a repair needs."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, computed_field, field_serializer, model_validator

from dbpartition.coach.model.boat import BoatRules, objection
from dbpartition.coach.model.names import find_name
from dbpartition.coach.model.notes import lineup_notes
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.seats import DRUMMER, ENDS, STEER
from dbpartition.coach.model.trim import Balance, balance_of
from dbpartition.coach.model.units import Unit

Seating = dict[str, str]
"""Who is at each taken place: a seat, ``"drummer"`` or ``"steer"``."""


class Move(BaseModel):
    """One person's change of place. None is the bench."""

    model_config = ConfigDict(frozen=True)

    name: str
    source: str | None
    target: str | None


class Call(BaseModel):
    """One line to call out, and the boat after it. Of its fields, ``balance`` alone gives weights away."""

    model_config = ConfigDict(frozen=True)

    text: str
    moves: tuple[Move, ...]
    legal: bool
    within_tolerance: bool
    balance: Balance


class Lineup(BaseModel):
    """A seating, which may break rules while it is being edited. It holds weights, so it is private."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    format: Literal[1] = 1
    unit: Unit
    seats: dict[str, str | None]
    drummer: str | None = None
    steer: str | None = None
    proven: bool = Field(default=False, description="no legal seating is fuller or better balanced")
    missing: tuple[str, ...] = ()
    heat: int | None = Field(default=None, ge=1, description="set in a plan, or by a chart of one")
    elsewhere: tuple[str, ...] = Field(default=(), description="who is in another boat in this heat")
    previous: Seating | None = Field(default=None, description="the seating before the last repair")
    calls: tuple[Call, ...] = Field(default=(), description="the way from there to here")
    rules: BoatRules
    people: tuple[Person, ...]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if set(self.seats) != set(self.rules.seats):
            raise ValueError(f"a boat of {self.rules.rows} rows has the seats 1L to {self.rules.rows}R")
        known, placed = Counter(person.name for person in self.people), Counter(self.seating.values())
        for names, fault in ((known, "is listed twice"), (placed, "has two places")):
            for name, count in names.items():
                if count > 1:
                    raise ValueError(f"{name} {fault}")
        for name in (*placed, *self.missing, *self.elsewhere, *(self.previous or {}).values()):
            if name not in known:
                raise ValueError(f'"{name}" is not among its people')
        if not set(self.previous or ()) <= set(self.rules.places):
            raise ValueError("the seating before the last repair is of another boat")
        return self

    @field_serializer("people")
    def _brief(self, people: tuple[Person, ...]) -> list[dict[str, Any]]:
        return [
            person.model_dump(include={"name", "weight", "side"})
            | person.model_dump(exclude_defaults=True, exclude={"seat"})
            for person in people
        ]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def bench(self) -> list[str]:
        """Everyone who is in no boat and not missing, whether or not they can race."""
        taken = {*self.seating.values(), *self.missing, *self.elsewhere}
        return [person.name for person in self.people if person.name not in taken]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def reserves(self) -> list[str]:
        """Those on the bench whom a repair may seat."""
        bench = set(self.bench)
        return [
            person.name
            for person in self.people
            if person.name in bench and not self.why_out(person) and self.places_for(person)
        ]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def balance(self) -> Balance:
        people = self.by_name
        return balance_of(
            {place: people[name].weight or 0.0 for place, name in self.seating.items()}, self.rules
        )

    @computed_field  # type: ignore[prop-decorator]
    @property
    def within_tolerance(self) -> bool:
        """False also while anyone aboard has no weight."""
        people = self.by_name
        return self.balance.error == 0 and all(people[name].weight for name in self.seating.values())

    @computed_field  # type: ignore[prop-decorator]
    @property
    def changed(self) -> list[str]:
        """The places whose occupant the last repair changed."""
        if self.previous is None:
            return []
        seating = self.seating
        return [place for place in self.rules.places if seating.get(place) != self.previous.get(place)]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def notes(self) -> list[str]:
        return list(lineup_notes(self))

    @property
    def seating(self) -> Seating:
        places = {**self.seats, DRUMMER: self.drummer, STEER: self.steer}
        return {place: name for place, name in places.items() if name is not None}

    @property
    def by_name(self) -> dict[str, Person]:
        return {person.name: person for person in self.people}

    @property
    def paddlers(self) -> list[str]:
        return [name for place, name in self.seating.items() if place not in ENDS]

    def find(self, name: str) -> Person:
        """The person whom ``name`` means. An unknown or ambiguous name is an ``InputError``."""
        people = self.by_name
        return people[find_name(name, people, "the lineup")]

    def place_of(self, name: str) -> str | None:
        return next((place for place, seated in self.seating.items() if seated == name), None)

    def places_for(self, person: Person) -> list[str]:
        return [place for place in self.rules.places if not objection(person, place, self.rules)]

    def why_absent(self, person: Person) -> str | None:
        """Why ``person`` is not there to race, as words to follow their name. It lifts their locks."""
        if person.name in self.missing:
            return "is missing"
        if not person.available:
            return "is not coming" if person.active else "is inactive"
        if self.heat and person.heats is not None and self.heat not in person.heats:
            return f"is not available for heat {self.heat}"
        if person.name in self.elsewhere:
            return "is in another boat"
        return None

    def why_out(self, person: Person) -> str | None:
        """Why ``person`` cannot be in this boat at all; None if they can."""
        if absent := self.why_absent(person):
            return absent
        if person.must_rest or person.max_races == 0:
            return "must rest"
        return "has no weight" if person.weight is None else None

    def must_seat(self, person: Person) -> bool:
        """A lock means racing, except for someone in a plan who has a most number of races."""
        locked = person.locked_seat is not None and not (self.heat and person.max_races is not None)
        return (person.must_race or locked) and not self.why_absent(person)

    def replace(self, **changes: Any) -> Self:
        """A checked copy with other values."""
        return type(self)(**{**dict(self), **changes})

    def reseated(self, seating: Mapping[str, str], **changes: Any) -> Self:
        """A copy with other people in the places, and no proof or repair behind it unless one is given."""
        seats = {seat: seating.get(seat) for seat in changes.get("rules", self.rules).seats}
        places = {"seats": seats, "drummer": seating.get(DRUMMER), "steer": seating.get(STEER)}
        return self.replace(**{**places, "proven": False, "previous": None, "calls": (), **changes})
