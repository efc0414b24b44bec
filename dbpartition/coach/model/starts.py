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
    name: str
    """The race's, with its crew's where another crew has a race of that name."""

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
    moved = (
        StartChange(key, race.told_start, race.called, race, number, tuple(heat.seated), name_in(plan, race))
        for number, (key, heat) in enumerate(zip(plan.keys, plan.heats, strict=True), 1)
        if number > plan.finished and (race := heat.race) and race.told_start
    )
    scratched = (
        StartChange(one.key, one.race.as_told, NO_RACE, one.race, None, one.people, name_in(plan, one.race))
        for one in plan.scratched
    )
    return [*moved, *scratched]


def name_in(plan: Plan, race: Race, timed: bool = False) -> str:
    """Return a name for a race that no other crew takes for its own.

    If ``timed``, nor does its own crew take it for another race, since it then has the start that they know.
    """
    expected = [*(heat.race for heat in plan.heats[plan.finished :]), *(one.race for one in plan.scratched)]
    teams = [other.team for other in expected if other and other.name == race.name]
    name = f"{race.name} for {race.team}" if len(set(teams)) > 1 else race.name
    start = race.called if race.told_start == NO_RACE else race.as_told
    return f"{name} ({start})" if timed and teams.count(race.team) > 1 else name
