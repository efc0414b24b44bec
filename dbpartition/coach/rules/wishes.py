"""What people would like. A wish that is not met breaks no rule."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from dbpartition.coach.model.seats import (
    format_numbers,
)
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

if TYPE_CHECKING:
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.people import Person


class Stroke(PersonRule):
    field = "stroke"
    option = Option("stroke", "NAME", "Someone to seat in front.", Panel.WISHES)
    control = Control("Stroke")

    def remark(self, person: Person) -> str | None:
        return "stroke" if person.stroke else None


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


RULES = (Stroke(), PreferredSide(), PreferredRows(), Maybe())
