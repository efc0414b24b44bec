"""The starts of a regatta that its people have yet to be told: changed, added or scratched."""

from typing import NamedTuple

from dbpartition.coach.model.clock import minutes_of
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.race import NO_RACE, NO_START, HeatKey, Race
from dbpartition.coach.model.remembering import remembered


class StartChange(NamedTuple):
    """``old`` is what was last told, and ``new`` what holds now. Each is a time, ``NO_START`` or ``NO_RACE``."""

    key: HeatKey
    old: str
    new: str
    race: Race
    heat: int | None
    """A scratched race has no number."""
    people: tuple[str, ...]
    """Those whom it touches."""

    @property
    def delay(self) -> int | None:
        """How many minutes later the race is, if it had a time and has one."""
        if {self.old, self.new} & {NO_RACE, NO_START}:
            return None
        return minutes_of(self.new) - minutes_of(self.old)

    @property
    def mark(self) -> str:
        """A few words to stand beside the race."""
        if self.new == NO_RACE:
            return "scratched"
        if self.old == NO_RACE:
            return "added"
        return "new start" if self.old == NO_START else f"was {self.old}"


@remembered
def start_changes(plan: Plan) -> list[StartChange]:
    """Return those of the races to come in their order, and then the scratched."""
    changes = []
    for number, (key, heat) in enumerate(zip(plan.keys, plan.heats, strict=True), 1):
        if number > plan.raced and heat.race and heat.race.told_start:
            changes.append(
                StartChange(
                    key, heat.race.told_start, heat.race.called, heat.race, number, tuple(heat.seated)
                )
            )
    return changes + [
        StartChange(one.key, one.race.as_told, NO_RACE, one.race, None, one.people) for one in plan.scratched
    ]
