"""An event as it is stored. It refers to its club's members by their ids, and holds only what is its own.

``coach.viewing`` makes a ``Plan`` of it for the planner, the rules and the sheets, and ``coach.recording`` is the
way back.
"""

from typing import Any, Literal, Self

from pydantic import Field, field_serializer

from dbpartition.coach.model.advice import Advice
from dbpartition.coach.model.boat import BoatRules
from dbpartition.coach.model.club import Roll
from dbpartition.coach.model.ids import Id, Record
from dbpartition.coach.model.names import counted
from dbpartition.coach.model.people import MAX_NAME
from dbpartition.coach.model.race import HeatKey, Race, Scratch, Title, keys_of
from dbpartition.coach.model.results import Result
from dbpartition.coach.model.units import DEFAULT_TOLERANCE, Unit, convert

Kind = Literal["practice", "race day", "regatta"]
Places = dict[str, Id]
"""Who is at each taken place."""


class Boat(Record):
    """Its rules and its advice name people by their ids too."""

    rules: BoatRules
    seats: Places = Field(default={})
    told: Places | None = Field(
        default=None, description="as ``Lineup.previous``: what the crew was last told"
    )
    stand_ins: Places = Field(default={}, description="who has left each end that is empty")
    proven: bool = False
    advice: tuple[Advice, ...] = ()
    result: Result | None = None

    @field_serializer("rules")
    def _in_full(self, rules: BoatRules) -> dict[str, Any]:
        """A default may change, and a stored boat's rules may not."""
        return rules.model_dump(mode="json")


class Excerpt(Record):
    """What one boat that was taken from a day knows of the rest of that day."""

    heat: int | None = None
    elsewhere: tuple[Id, ...] = ()
    busy: dict[Id, Title | None] = Field(default={})
    pledged: dict[Id, Title] = Field(default={})


class EventHeat(Record):
    """A change "from a heat on" is written into that heat and each later one."""

    unit: Unit = Field(description="of the boats' rules, and of any weight in ``own``")
    boats: tuple[Boat, ...] = Field(min_length=1)
    race: Race | None = None
    coming: tuple[Id, ...] = Field(default=(), description="who has said yes or maybe")
    missing: tuple[Id, ...] = ()
    own: dict[Id, dict[str, Any]] = Field(
        default={}, description="the fields of a person, as JSON, in which this heat departs from the club"
    )
    raced_with: Roll | None = Field(default=None, description="in place of the club's, once the heat is past")
    checked_with: str = Field(
        default="", description="the fingerprint of the roll that proof and advice are for"
    )
    excerpt: Excerpt = Excerpt()

    def in_unit(self, unit: Unit) -> Self:
        if unit == self.unit:
            return self
        boats = tuple(boat.replace(rules=_rules_in(boat.rules, self.unit, unit)) for boat in self.boats)
        weights = {
            member: fields | {"weight": round(convert(fields["weight"], self.unit, unit), 2)}
            for member, fields in self.own.items()
            if fields.get("weight")
        }
        return self.replace(unit=unit, boats=boats, own=self.own | weights, checked_with="")


class Event(Record):
    id: Id
    club: Id
    kind: Kind
    date: str = Field(pattern=r"^(\d{4}-\d\d-\d\d)?$", description="in ISO form, if it is known")
    title: str = Field(default="", max_length=MAX_NAME)
    heats: tuple[EventHeat, ...] = Field(min_length=1)
    raced: int = Field(default=0, ge=0, description="how many heats have been raced")
    over: bool = Field(default=False, description="it stays as it was, whatever becomes of the club")
    lone: bool = Field(default=False, description="it is one boat, for which no heats have been planned")
    fitted: bool = Field(
        default=False, description="its boat's size follows its people, until a size or a seat is chosen"
    )
    shortfalls: tuple[Title, ...] = ()
    scratched: tuple[Scratch, ...] = Field(default=(), description="as ``Plan.scratched``, by ids")
    members: tuple[Id, ...] = Field(default=(), description="who was in the club when it was made")
    arrivals: tuple[Id, ...] = Field(default=(), description="who came after the boats were seated")
    fleet: str = Field(default="", description="the boats for a practice, as they were typed")
    origin: str = Field(default="", description="the digest of the plan or the chart that gave the seats")
    enrolled: bool = Field(default=False, description="the spreadsheet has been read for its squads and ages")

    @property
    def seated(self) -> bool:
        return any(boat.seats for heat in self.heats for boat in heat.boats)

    @property
    def finished(self) -> int:
        """How many heats are past, which unlike ``raced`` may be all."""
        return len(self.heats) if self.over else self.raced

    @property
    def told_starts(self) -> dict[HeatKey, str]:
        """What was last told of each race that its people know of, or have yet to hear is added or scratched."""
        starts = {key: heat.race.as_told for key, heat in keyed(self).items() if heat.race}
        return {one.key: one.race.as_told for one in self.scratched} | starts

    @property
    def summary(self) -> str:
        if self.kind == "regatta":
            return f"Regatta of {counted(len(self.heats), 'race')}"
        if self.kind == "practice":
            return "Practice"
        return "One boat" if self.lone else counted(len(self.heats), "heat")

    @property
    def name(self) -> str:
        return self.title or self.summary

    def up_to(self, raced: int, over: bool, roll: Roll) -> Self:
        """With another number of heats raced. Those that become past keep ``roll``, and the rest follow the club."""
        past = len(self.heats) if over else raced
        rolls = [(heat.raced_with or roll) if place < past else None for place, heat in enumerate(self.heats)]
        heats = (
            heat if heat.raced_with is kept else heat.replace(raced_with=kept)
            for heat, kept in zip(self.heats, rolls, strict=True)
        )
        return self.replace(heats=tuple(heats), raced=raced, over=over)


def keyed(event: Event) -> dict[HeatKey, EventHeat]:
    """Return the heats by what tells them apart, whatever their order becomes."""
    return dict(zip(keys_of(heat.race for heat in event.heats), event.heats, strict=True))


def _rules_in(rules: BoatRules, old: Unit, new: Unit) -> BoatRules:
    """The default tolerance stays the default."""
    is_default = rules.tolerance == DEFAULT_TOLERANCE[old]
    targets = {
        "trim": round(convert(rules.trim, old, new), 2),
        "tolerance": DEFAULT_TOLERANCE[new] if is_default else round(convert(rules.tolerance, old, new), 2),
        "drum": round(convert(rules.drum, old, new), 0),
        "oar": round(convert(rules.oar, old, new), 0),
    }
    return rules.replace(**targets)
