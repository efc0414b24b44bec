"""Named people in the seats of one boat, with all that a repair needs."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import Field, computed_field, field_serializer, model_validator

from dbpartition.coach.model.advice import Advice
from dbpartition.coach.model.boat import BoatRules
from dbpartition.coach.model.ids import Record
from dbpartition.coach.model.moves import Berth
from dbpartition.coach.model.names import find_name
from dbpartition.coach.model.people import Person, Way
from dbpartition.coach.model.race import NO_RACE, Race, Title
from dbpartition.coach.model.remembering import remembered
from dbpartition.coach.model.results import Result
from dbpartition.coach.model.seats import (
    DRUMMER,
    ENDS,
    MAX_CHARTED_ROWS,
    STEER,
    first_row_of,
    seat_names,
    side_of,
)
from dbpartition.coach.model.trim import Balance, balance_of
from dbpartition.coach.model.units import Unit

Seating = dict[str, str]
"""Who is at each taken place: a seat, ``"drummer"`` or ``"steer"``."""

_ANY_PLACE = {*seat_names(MAX_CHARTED_ROWS), *ENDS}


class Neighbours(Record):
    """What one of several boats knows of its heat: its own ``number``, and each boat's seats, as told and now."""

    number: int
    told: tuple[Seating, ...]
    seated: tuple[Seating, ...]


class Lineup(Record):
    """A seating, which may break rules while it is being edited. It holds weights, so it is private."""

    format: Literal[1] = 1
    unit: Unit
    seats: dict[str, str | None]
    drummer: str | None = None
    steer: str | None = None
    proven: bool = Field(default=False, description="no seating does better by priorities 1 to 8")
    missing: tuple[str, ...] = ()
    heat: int | None = Field(default=None, ge=1, description="set in a plan, or by a chart of one")
    elsewhere: tuple[str, ...] = Field(default=(), description="who is in another boat in this heat")
    race: Race | None = Field(default=None, description="set in a regatta and at practice")
    busy: dict[str, Title | None] = Field(
        default={},
        description="who is in a race too close to this one, which is named, or else has no race left",
    )
    pledged: dict[str, Title] = Field(
        default={}, description="who paddles for another crew of this class, which is named"
    )
    previous: Seating | None = Field(
        default=None,
        description="the seating that the crew was last told, with any rows or boats that have gone since",
    )
    neighbours: Neighbours | None = Field(
        default=None, exclude=True, description="set while its heat has calls"
    )
    stand_ins: Seating = Field(default={}, description="who has left each end that is empty")
    advice: tuple[Advice, ...] = ()
    result: Result | None = None
    rules: BoatRules
    people: tuple[Person, ...]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if set(self.seats) != set(self.rules.seats):
            raise ValueError(f"a boat of {self.rules.rows} rows has the seats 1L to {self.rules.rows}R")
        known = Counter(person.name for person in self.people)
        placed = Counter(self.seating.values())
        for names, fault in ((known, "is listed twice"), (placed, "has two places")):
            for name, count in names.items():
                if count > 1:
                    raise ValueError(f"{name} {fault}")
        for name in (
            *placed,
            *self.missing,
            *self.elsewhere,
            *self.stand_ins.values(),
            *(name for advice in self.advice for name in advice.names),
            *(self.previous or {}).values(),
        ):
            if name not in known:
                raise ValueError(f'"{name}" is not among its people')
        for place in (self.previous or {}).keys() - _ANY_PLACE:
            if Berth.read(place, 1).place not in _ANY_PLACE:
                raise ValueError(f'the crew cannot have been told "{place}", which is no place')
        return self

    @field_serializer("people")
    def _brief(self, people: tuple[Person, ...]) -> list[dict[str, Any]]:
        return list(map(_in_brief, people))

    @computed_field  # type: ignore[prop-decorator]
    @property
    def bench(self) -> list[str]:
        """Everyone who is in no boat and not missing, whether or not they can race."""
        taken = {*self.seating.values(), *self.missing, *self.elsewhere}
        return [person.name for person in self.people if person.name not in taken]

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
        return self.balance.error == 0 and self.is_weighed

    @computed_field  # type: ignore[prop-decorator]
    @property
    def changed(self) -> list[str]:
        """The places whose occupant is not the one that the crew was last told."""
        if self.previous is None:
            return []
        seating = self.seating
        places = dict.fromkeys((*self.rules.places, *self.previous))
        return [place for place in places if seating.get(place) != self.previous.get(place)]

    @property
    def is_weighed(self) -> bool:
        """Whether everyone aboard has a weight."""
        people = self.by_name
        return all(people[name].weight for name in self.seating.values())

    @property
    def title(self) -> str:
        """What its heat is called."""
        if self.race:
            return self.race.title
        return f"Heat {self.heat}" if self.heat else "Lineup"

    @property
    def team(self) -> str | None:
        """Which crew of a regatta it is."""
        return self.race.team if self.race else None

    @property
    def division(self) -> tuple[int, str, str | None] | None:
        """Its boat, class and age, if it may share no paddler with another crew that has the same."""
        rules = self.rules
        is_bound = self.race and self.race.team_is_named and not rules.share_paddlers
        return (rules.rows, rules.crew, rules.age) if is_bound else None

    @property
    def seating(self) -> Seating:
        places = {**self.seats, DRUMMER: self.drummer, STEER: self.steer}
        return {place: name for place, name in places.items() if name is not None}

    @property
    def as_told(self) -> Seating:
        """The seating that the crew was last told. A draft has only the one that it has now."""
        return self.seating if self.previous is None else self.previous

    @property
    def is_added(self) -> bool:
        """Whether it is a race that its people have yet to hear of."""
        return self.race is not None and self.race.told_start == NO_RACE

    @property
    def awaits_crew(self) -> bool:
        """Whether it is a race that has just been added, whose seats are no more than a start for the planner."""
        return self.is_added and self.previous is None

    @property
    def by_name(self) -> dict[str, Person]:
        return {person.name: person for person in self.people}

    @property
    def paddlers(self) -> list[str]:
        return [name for place, name in self.seating.items() if place not in ENDS]

    @property
    def first_row(self) -> list[str]:
        """Who sits in the first row that has anyone."""
        return first_row_of(self.seating)

    @property
    def strokes(self) -> list[str]:
        """Those of the first row who are marked as strokes."""
        people = self.by_name
        return [name for name in self.first_row if people[name].stroke]

    @property
    def last_at_ends(self) -> Seating:
        """For each end that the boat would wait for: who is there, or else whose stand-in it waits for.

        A practice goes out without a drummer.
        """
        known = self.stand_ins | self.seating
        needed = [STEER] if self.is_practice else ENDS
        return {end: known[end] for end in needed if end in known and end not in self.rules.empty}

    @property
    def is_practice(self) -> bool:
        return self.race is not None and self.race.is_practice

    def across(self, seating: Mapping[str, str] | None = None) -> dict[str, Way]:
        """Return who is on their other side, and which that is, in the boat's own seating or in another."""
        people = self.by_name
        places = self.seating if seating is None else seating
        return {
            name: side
            for place, name in places.items()
            if place not in ENDS and (side := people[name].other_side) and side == side_of(place)
        }

    def find(self, name: str) -> Person:
        """The person whom ``name`` means. An unknown or ambiguous name is an ``InputError``."""
        people = self.by_name
        return people[find_name(name, people, "the lineup")]

    def place_of(self, name: str) -> str | None:
        return next((place for place, seated in self.seating.items() if seated == name), None)

    def replace(self, **changes: Any) -> Self:
        """A checked copy with other values."""
        return type(self)(**{**dict(self), **changes})

    def on_its_own(self) -> Self:
        """A copy that knows nothing of who is in the day's other boats."""
        return self.replace(elsewhere=(), busy={}, pledged={})

    def told(self, seating: Mapping[str, str]) -> Self:
        """A copy whose crew was last told ``seating``."""
        return self.replace(previous=dict(seating))

    def reopened(self) -> Self:
        """A boat that was raced, and is to be raced again."""
        if not self.rules.sums_as_raced:
            return self
        rules = self.rules.replace(balance="moments", sums_as_raced=False)
        return self.reseated(self.seating, rules=rules)

    def reseated(self, seating: Mapping[str, str], **changes: Any) -> Self:
        """A copy with other people in the places. Proof and advice lapse, unless they are given."""
        rules = changes.get("rules", self.rules)
        fields = {
            "seats": {seat: seating.get(seat) for seat in rules.seats},
            "drummer": seating.get(DRUMMER),
            "steer": seating.get(STEER),
            "stand_ins": {end: name for end, name in self.last_at_ends.items() if end not in seating},
            "proven": False,
            "advice": (),
        }
        return self.replace(**(fields | changes))


@remembered
def _in_brief(person: Person) -> dict[str, Any]:
    always = person.model_dump(include={"name", "weight", "side"})
    return always | person.model_dump(exclude_defaults=True, exclude={"seat"})
