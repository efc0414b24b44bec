"""Who is there to race."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dbpartition.coach.rules.rule import (
    Control,
    Out,
    PersonRule,
)
from dbpartition.coach.rules.values import Choice
from dbpartition.core.errors import InputError

if TYPE_CHECKING:
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.people import Person

MISSING = Out("is missing", "missing")
INACTIVE = Out("is inactive", "inactive")
NOT_COMING = Out("is not coming", "not coming")
IN_OTHER_BOAT = Out("is in another boat", "in another boat")


def check_coming(person: Person) -> None:
    """Refuse to make someone race who will not be there."""
    if not person.available:
        raise InputError(
            f"{person.name} {NOT_COMING if person.active else INACTIVE}, and cannot be made to race."
        )


class Active(PersonRule):
    field = "active"
    control = Control("Active member", folded=True)

    def absence(self, lineup: Lineup, person: Person) -> Out | None:
        return None if person.active else INACTIVE

    def remark(self, person: Person) -> str | None:
        return None if person.active else INACTIVE.label


class Attendance(PersonRule):
    field = "attendance"
    value = Choice({"confirmed": "Confirmed", "maybe": "Maybe", "no": "Not coming"})
    control = Control("Coming", folded=True)

    def absence(self, lineup: Lineup, person: Person) -> Out | None:
        return NOT_COMING if person.attendance == "no" else None

    def remark(self, person: Person) -> str | None:
        return {"no": NOT_COMING.label, "maybe": "maybe"}.get(person.attendance)


RULES = (Active(), Attendance())
