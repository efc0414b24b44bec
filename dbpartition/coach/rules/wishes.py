"""What people would like. A wish that is not met breaks no rule."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from dbpartition.coach.model.seats import (
    format_numbers,
)
from dbpartition.coach.model.units import Unit
from dbpartition.coach.rules.places import SIDE_SPELLINGS
from dbpartition.coach.rules.rule import (
    Change,
    Column,
    Control,
    Option,
    Panel,
    PersonRule,
)
from dbpartition.coach.rules.values import Choice, Numbers
from dbpartition.core.errors import InputError

if TYPE_CHECKING:
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.people import Person, Zone


class Stroke(PersonRule):
    field = "stroke"
    option = Option("stroke", "NAME", "Someone to seat in the first row.", Panel.WISHES)
    control = Control("Stroke")

    def remark(self, person: Person) -> str | None:
        return "stroke" if person.stroke else None


class ZoneName(Choice):
    def parse(self, text: str, unit: Unit, name: str = "") -> str:
        if (zone := self.tidy(text)) not in self.labels:
            raise InputError(f'"{text}" is not pacer, engine or rocket.')
        return zone


class InZone(PersonRule):
    field = "zone"
    value = ZoneName(
        {"pacer": "Pacer", "engine": "Engine", "rocket": "Rocket", None: "Any"},
        {
            "pacers": "pacer",
            "front": "pacer",
            "engine room": "engine",
            "middle": "engine",
            "rockets": "rocket",
            "back": "rocket",
        },
    )
    option = Option(
        "zone", "NAME=ZONE", "Where someone belongs: pacer (in front), engine or rocket.", Panel.WISHES
    )
    column = Column.LENIENT
    control = Control("Zone", folded=True)

    def remark(self, person: Person) -> str | None:
        return person.zone


def zone_rows(zone: Zone, crew_rows: Sequence[int]) -> Sequence[int]:
    """Of ten rows, pacers have three, the engine four and rockets three. A shorter crew shares alike."""
    outer = max(1, (3 * len(crew_rows) + 4) // 10)
    rows = {"pacer": crew_rows[:outer], "engine": crew_rows[outer:-outer], "rocket": crew_rows[-outer:]}
    return rows[zone] or crew_rows


class PreferredSide(PersonRule):
    field = "preferred_side"
    value = Choice({"left": "Left", "right": "Right", None: "No wish"}, SIDE_SPELLINGS)
    option = Option("prefer_side", "NAME=SIDE", "The side that someone likes.", Panel.WISHES)
    control = Control("Likes to paddle on", folded=True)

    def remark(self, person: Person) -> str | None:
        return f"prefers {person.preferred_side}" if person.preferred_side else None


class PreferredRows(PersonRule):
    field = "preferred_rows"
    value = Numbers(blank=())
    option = Option("prefer_rows", "NAME=ROWS", "The rows that someone likes.", Panel.WISHES)
    column = Column.LENIENT
    control = Control("Likes rows", "As in 3-6", folded=True)

    def remark(self, person: Person) -> str | None:
        return f"prefers rows {format_numbers(person.preferred_rows)}" if person.preferred_rows else None


class Maybe(PersonRule):
    field = "attendance"
    option = Option("maybe", "NAME", "Someone to seat only after those who have confirmed.", Panel.WISHES)

    def changes(self, given: list[str], lineup: Lineup) -> Iterator[Change]:
        for name in given:
            if lineup.find(name).available:
                yield Change(name, self.fields("maybe"))


RULES = (Stroke(), InZone(), PreferredSide(), PreferredRows(), Maybe())
