"""A boat to be filled, with all that a model of it needs to know."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.race import RaceGoal
from dbpartition.coach.model.seats import ENDS, side_of
from dbpartition.coach.model.trim import Axis, front_back
from dbpartition.coach.model.units import Unit
from dbpartition.coach.rules import places_for

LEVEL: dict[Unit, float] = {"kg": 1.0, "lb": 2.0}


class Detail(IntEnum):
    """How much of a boat's balance a model sees. Hard rules, shape and strokes are exact at every level."""

    CREW = 0
    HEEL = 1
    """The model sees the balance from left to right."""
    TRIM = 2
    """It sees that from front to back too."""


@dataclass(frozen=True)
class Concession:
    """Up to ``most`` people may sit where they could if they were as ``make`` returns them."""

    make: Callable[[Person], Person]
    most: int = 1


@dataclass(frozen=True)
class BoatSpec:
    """One boat to fill. ``lineup`` gives its rules and its people, of whom those in ``pool`` may be seated."""

    lineup: Lineup
    pool: Collection[str]
    homes: Seating = field(default_factory=dict)
    """Where people sat before the repair, in this crew's race before, or at the last practice."""
    usual: Mapping[str, str] = field(default_factory=dict)
    """For those who have no home here: the place that each last had."""
    leaving: Collection[str] = ()
    """Who misses a later race of this crew, and so had better not become its stroke."""
    boat: int = 1
    """The boat's number in its heat."""
    repair: bool = False
    untouched: bool = False
    """A repair is for other races, and changes no seat in this one unless it gains or gives up someone."""
    hole: bool = False
    """One seat inside the crew may stay empty."""
    unlike: Sequence[Seating] = ()
    """Seatings from which this one must really differ."""
    concession: Concession | None = None
    barred: Mapping[str, Collection[str]] = field(default_factory=dict)
    """Places that some people may not take, though the rules allow them."""
    across: Collection[str] = ()
    """Who is on their other side already, and so counts as no crossing."""
    any_side_count: bool = False
    """Lifts the one rule that a coach cannot, to learn whether it is part of a conflict."""

    packed: bool = False
    """The crew starts at the bow and leaves no seat empty, which is shape enough for counts and for heel."""

    # A search settles these step by step.
    paddlers: int | None = None
    crossers: Collection[str] | None = None
    """Nobody else sits on their other side."""
    crew: Seating | None = None
    """The same people paddle, drum and steer as in this seating."""
    taken: Collection[str] | None = None
    """The seats in use."""

    def places_for(self, person: Person) -> set[str]:
        """Return the places that someone may take in this boat, with no concession."""
        places = set(places_for(self.lineup, person)).difference(self.barred.get(person.name, ()))
        if self.crossers is None or person.name in self.crossers:
            return places
        return {place for place in places if place in ENDS or side_of(place) != person.other_side}

    @property
    def heat(self) -> int:
        return self.lineup.heat or 1

    @property
    def goal(self) -> RaceGoal:
        return self.lineup.race.goal if self.lineup.race else "fair"

    @property
    def chooses_first(self) -> bool:
        return self.goal == "strongest" or (self.goal == "ranked" and self.boat == 1)

    @property
    def trim(self) -> Axis:
        """The axis from front to back that the boat is judged on. It is by moments until the size is settled."""
        rules = self.lineup.rules
        return front_back(rules, rules.method_for(self.paddlers or 0))

    @property
    def level(self) -> float:
        """How level it is worth making each axis. A repair moves nobody for the last kilograms."""
        tolerance = self.lineup.rules.tolerance
        return tolerance if self.repair else min(tolerance, LEVEL[self.lineup.unit])

    @property
    def stand_ins(self) -> dict[str, float]:
        """What an end that a repair leaves empty is taken to weigh, so that no paddler moves for it."""
        if not self.repair:
            return {}
        people = self.lineup.by_name
        return {end: people[name].weight or 0.0 for end, name in self.lineup.last_at_ends.items()}
