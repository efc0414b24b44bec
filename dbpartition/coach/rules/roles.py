"""Who drums and who steers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from dbpartition.coach.model.seats import (
    DRUMMER,
    STEER,
)
from dbpartition.coach.rules.rule import (
    Change,
    Control,
    Option,
    Panel,
    PersonRule,
)

if TYPE_CHECKING:
    from dbpartition.coach.model.boat import BoatRules
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.people import Person


class _Role(PersonRule):
    """The field says who can. The option names who does, which is a lock."""

    place: str
    verb: str

    def changes(self, given: str, lineup: Lineup) -> Iterator[Change]:
        if given:
            yield Change(given, {"locked_seat": self.place})

    def objection(self, person: Person, place: str, boat: BoatRules) -> str | None:
        # A lock to this place says that they can, and a lock to another has its own objection.
        able = self.current(person) or person.locked_seat
        return f"does not {self.verb}" if place == self.place and not able else None

    def remark(self, person: Person) -> str | None:
        return f"can {self.verb}" if self.current(person) else None


class Drummer(_Role):
    field = "can_drum"
    place = DRUMMER
    verb = "drum"
    option = Option("drummer", "WHO", "Name the drummer.", Panel.HARD)
    control = Control("Can drum")


class Steer(_Role):
    field = "can_steer"
    place = STEER
    verb = "steer"
    option = Option("steer", "WHO", "Name the steer.", Panel.HARD)
    control = Control("Can steer")


RULES = (Drummer(), Steer())
