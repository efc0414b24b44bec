"""The class that a crew races in: open, mixed or women."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from dbpartition.coach.model.seats import (
    ENDS,
)
from dbpartition.coach.model.units import Unit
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
from dbpartition.coach.rules.values import Choice, Value
from dbpartition.core.errors import InputError

if TYPE_CHECKING:
    from dbpartition.coach.model.boat import BoatRules
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.people import Gender, Person

GENDERS: dict[Gender, str] = {"female": "women", "male": "men"}


def may_count_as(person: Person, gender: Gender) -> bool:
    """A gender that is not known counts against both upper limits, so the crew is legal either way."""
    return person.gender in (gender, None)


class CrewClass(BoatRule):
    field = "crew"
    value = Choice({"open": "Open", "mixed": "Mixed", "women": "Women"})
    option = Option("crew", "KIND", "open (the default), mixed or women.", Panel.BOAT)
    control = Control("Crew")
    firmness = Firmness.EVENT

    def objection(self, person: Person, place: str, boat: BoatRules) -> str | None:
        if boat.crew == "women" and place not in ENDS and person.gender != "female":
            return "is not listed as a woman, and this is a women's crew"
        return None

    def broken(self, lineup: Lineup) -> Iterator[Broken]:
        if lineup.rules.crew != "mixed":
            return
        people = lineup.by_name
        paddlers = [people[name] for name in lineup.paddlers]
        least, most = lineup.rules.gender_limits
        for gender, word in GENDERS.items():
            sure = sum(person.gender == gender for person in paddlers)
            possible = sum(may_count_as(person, gender) for person in paddlers)
            if sure < least or possible > most:
                count = str(sure) if sure == possible else f"{sure} to {possible}"
                yield Broken(f"A mixed crew has {least} to {most} {word}, and this one has {count}.")

    def demands(self, boat: BoatRules) -> Iterator[Demand]:
        if boat.crew == "mixed":
            least, most = boat.gender_limits
            yield Demand(
                f"a mixed crew has {least} to {most} of each gender", "race open", self.fields("open")
            )
        elif boat.crew == "women":
            yield Demand("the crew is a women's crew", "race open", self.fields("open"))


class GenderRange(Value):
    def parse(self, text: str, unit: Unit, name: str = "") -> tuple[int, int]:
        limits = re.fullmatch(r"\s*(\d{1,2})\s*(?:-|–|to)\s*(\d{1,2})\s*", text)
        if not limits:
            raise InputError(f'The limits "{text}" of a mixed crew are not a range: write it like 8-10.')
        return int(limits[1]), int(limits[2])

    def show(self, value: tuple[int, int]) -> str:
        return f"{value[0]}-{value[1]}"


class MixedLimits(BoatRule):
    field = "mixed"
    value = GenderRange()
    option = Option(
        "mixed",
        "RANGE",
        "How many of each gender a mixed crew has: 8-10, or 4-6 in a small boat.",
        Panel.BOAT,
    )
    control = Control("Mixed crew", "Of each gender", folded=True)

    def changes(self, given: str, lineup: Lineup) -> Iterator[Change]:
        yield Change(None, self.fields(self.value.parse(given, lineup.unit)), implies={"crew": "mixed"})

    def current(self, subject: BoatRules) -> tuple[int, int]:
        return subject.gender_limits


RULES = (CrewClass(), MixedLimits())
