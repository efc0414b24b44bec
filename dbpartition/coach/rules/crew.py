"""The class that a crew races in: open, mixed or women."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from dbpartition.coach.model.seats import (
    ENDS,
    MAX_ROWS,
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
    of_one_crew = True
    value = Choice({"open": "Open", "mixed": "Mixed", "women": "Women"})
    option = Option("crew", "KIND", "open (the default), mixed or women.", Panel.BOAT)
    control = Control("Crew")
    firmness = Firmness.EVENT

    def objection(self, person: Person, place: str, boat: BoatRules) -> str | None:
        if boat.crew == "women" and place not in ENDS and person.gender != "female":
            return "is not listed as a woman, and this is a women's crew"
        return None

    def broken(self, lineup: Lineup) -> Iterator[Broken]:
        people = lineup.by_name
        paddlers = [people[name] for name in lineup.paddlers]
        for gender, (least, most) in lineup.rules.gender_ranges.items():
            word = GENDERS[gender]
            sure = sum(person.gender == gender for person in paddlers)
            possible = sum(may_count_as(person, gender) for person in paddlers)
            if sure < least or possible > most:
                count = str(sure) if sure == possible else f"{sure} to {possible}"
                yield Broken(f"The crew must have {least} to {most} {word}, and has {count}.")

    def demands(self, boat: BoatRules) -> Iterator[Demand]:
        if boat.crew == "mixed" and (boat.mixed or not (boat.women or boat.men)):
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
            raise InputError(f'"{text}" is not a range of women or men: write it like 8-10.')
        return int(limits[1]), int(limits[2])

    def show(self, value: tuple[int, int] | None) -> str:
        return f"{value[0]}-{value[1]}" if value else ""


class _Range(BoatRule):
    """To give one makes the crew a mixed one."""

    of_one_crew = True
    value = GenderRange()

    def changes(self, given: str, lineup: Lineup) -> Iterator[Change]:
        yield Change(None, self.fields(self.value.parse(given, lineup.unit)), implies={"crew": "mixed"})


class MixedLimits(_Range):
    field = "mixed"
    option = Option(
        "mixed",
        "RANGE",
        "How many of each gender a mixed crew has: 8-10, or 4-6 in a small boat.",
        Panel.BOAT,
    )
    control = Control("Mixed crew", "Of each gender", folded=True)

    def current(self, subject: BoatRules) -> tuple[int, int]:
        return subject.gender_limits


class _OneGender(_Range):
    firmness = Firmness.EVENT

    def demands(self, boat: BoatRules) -> Iterator[Demand]:
        if limits := self.current(boat):
            words = f"the crew has {limits[0]} to {limits[1]} {self.field}"
            yield Demand(words, f"widen the range of {self.field}", self.fields((0, 2 * MAX_ROWS)))


class Women(_OneGender):
    field = "women"
    option = Option("women", "RANGE", "How many of the paddlers are women, as in 8-20.", Panel.BOAT)
    control = Control("Women", "As in 8-20", folded=True)


class Men(_OneGender):
    field = "men"
    option = Option("men", "RANGE", "How many of the paddlers are men, as in 2-10.", Panel.BOAT)
    control = Control("Men", "As in 2-10", folded=True)


class ExemptEnds(BoatRule):
    field = "exempt_ends"
    option = Option("exempt_ends", "", "Let anyone drum or steer a women's crew.", Panel.BOAT)
    control = Control("Anyone may drum or steer a women's crew", folded=True)
    firmness = Firmness.LIMIT

    def objection(self, person: Person, place: str, boat: BoatRules) -> str | None:
        if boat.crew == "women" and not boat.exempt_ends and place in ENDS and person.gender != "female":
            return (
                "is not listed as a woman, and the drummer and the steer of this women's crew are not exempt"
            )
        return None

    def demands(self, boat: BoatRules) -> Iterator[Demand]:
        if boat.crew == "women" and not boat.exempt_ends:
            yield Demand("the drummer and the steer are women", "exempt them", self.fields(True))


RULES = (CrewClass(), MixedLimits(), Women(), Men(), ExemptEnds())
