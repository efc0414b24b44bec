"""The class that a crew races in: open, mixed or women."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

from dbpartition.coach.model.seats import (
    ENDS,
    MAX_ROWS,
)
from dbpartition.coach.model.units import Unit
from dbpartition.coach.rules.boat import boat_name, parse_boat
from dbpartition.coach.rules.rule import (
    BoatRule,
    Broken,
    Change,
    Control,
    Demand,
    Fields,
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
_EXAMPLE = "8-10, or small=4-6 for one size of boat"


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
        if boat.limits_each_gender:
            least, most = boat.gender_limits
            yield Demand(
                f"a mixed crew has {least} to {most} of each gender", "race open", self.fields("open")
            )
        elif boat.crew == "women":
            yield Demand("the crew is a women's crew", "race open", self.fields("open"))


ANY_SIZE = 0
Ranges = dict[int, tuple[int, int]]
"""The least and the most, by the rows of a boat. That for ``ANY_SIZE`` was given without a size."""


def range_texts(given: object) -> object:
    """Return the ranges in ``"8-12, small=4-6"``, or in a list of such texts, by the size as it is written."""
    if isinstance(given, dict):
        return {str(size).strip().lower(): text for size, text in given.items()}
    if not isinstance(given, str | list):
        return {} if given is None else given
    texts: dict[str, str] = {}
    for part in re.split("[,;]", given if isinstance(given, str) else ",".join(map(str, given))):
        size, _, text = (word.strip() for word in part.lower().replace(":", "=").rpartition("="))
        if part.strip() and texts.setdefault(size, text) != text:
            raise InputError(_two_ranges(size, texts[size], text))
    return texts


def _two_ranges(size: str, one: str, other: str) -> str:
    return f"There are two ranges for {size or 'one boat'}: {one} and {other}. Write it like {_EXAMPLE}."


class GenderRanges(Value):
    """As in ``"8-12, small=4-6"``."""

    def parse(self, text: Any, unit: Unit, name: str = "") -> Ranges:
        ranges: Ranges = {}
        for size, written in cast(dict[str, str], range_texts(text)).items():
            limits = re.fullmatch(r"\s*(\d{1,2})\s*(?:-|–|to)\s*(\d{1,2})\s*", written)
            if not limits:
                raise InputError(f'"{written}" is not a range of women or men: write it like {_EXAMPLE}.')
            found = (int(limits[1]), int(limits[2]))
            earlier = ranges.setdefault(parse_boat(size) if size else ANY_SIZE, found)
            if earlier != found:
                raise InputError(_two_ranges(size, self.show({ANY_SIZE: earlier}), written))
        return ranges

    def show(self, value: Ranges) -> str:
        return ", ".join(
            f"{boat_name(rows) + '=' if rows else ''}{least}-{most}" for rows, (least, most) in value.items()
        )


class _Range(BoatRule):
    """To give one makes the crew a mixed one. In a regatta, those for a size are for all of its mixed crews."""

    of_one_crew = True
    value = GenderRanges()

    def changes(self, given: dict[str, str], lineup: Lineup) -> Iterator[Change]:
        ranges = self.value.parse(given, lineup.unit)
        kept = self._given(lineup.rules)
        is_for_this_crew = ANY_SIZE in ranges or not lineup.team
        if ranges.keys() == {ANY_SIZE} and lineup.rules.rows in kept:  # That one would otherwise overrule it.
            ranges = {lineup.rules.rows: ranges[ANY_SIZE]}
        fields = self.fields(kept | ranges)
        if ANY_SIZE not in ranges:
            del fields[self.field]
        yield Change(None, fields, implies={"crew": "mixed"} if is_for_this_crew else {})

    def fields(self, value: Ranges | None) -> Fields:
        by_size = dict(value or {})
        return {
            self.field: by_size.pop(ANY_SIZE, None),
            f"{self.field}_by_size": tuple(sorted(by_size.items())),
        }

    def current(self, subject: BoatRules) -> Ranges:
        return self._given(subject)

    def _given(self, boat: BoatRules) -> Ranges:
        own = getattr(boat, self.field)
        return ({ANY_SIZE: own} if own else {}) | dict(getattr(boat, f"{self.field}_by_size"))


class MixedLimits(_Range):
    field = "mixed"
    option = Option(
        "mixed",
        "RANGE",
        "How many of each gender a mixed crew has: 8-10, or 4-6 in a small boat. For one size: small=4-8.",
        Panel.BOAT,
        by_size=True,
    )
    control = Control("Mixed crew", "Of each gender, as in 8-12, small=4-8", folded=True)

    def current(self, subject: BoatRules) -> Ranges:
        given = self._given(subject)
        return given or {ANY_SIZE: subject.gender_limits}


class _OneGender(_Range):
    firmness = Firmness.EVENT

    def demands(self, boat: BoatRules) -> Iterator[Demand]:
        if limits := boat.range_of(self.field):
            words = f"the crew has {limits[0]} to {limits[1]} {self.field}"
            yield Demand(
                words, f"widen the range of {self.field}", self.fields({ANY_SIZE: (0, 2 * MAX_ROWS)})
            )


class Women(_OneGender):
    field = "women"
    option = Option(
        "women",
        "RANGE",
        "How many of the paddlers are women, as in 8-20 or small=4-10.",
        Panel.BOAT,
        by_size=True,
    )
    control = Control("Women", "As in 8-20, small=4-10", folded=True)


class Men(_OneGender):
    field = "men"
    option = Option(
        "men", "RANGE", "How many of the paddlers are men, as in 2-10 or small=2-6.", Panel.BOAT, by_size=True
    )
    control = Control("Men", "As in 2-10, small=2-6", folded=True)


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


RANGE_RULES = (MixedLimits(), Women(), Men())
RULES = (CrewClass(), *RANGE_RULES, ExemptEnds())
