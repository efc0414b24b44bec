"""What would be lost if one plan took the place of another.

A plan that is fresh from the planner can be made again, so another for the same club and races may replace
it. Once it has been repaired or told to the crew, it is the only record of that.
"""

from collections.abc import Iterator

from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import counted, listed, name_key
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.units import convert

REWEIGHED_KG = 5.0
"""Namesakes whose weights differ by more are taken for two people."""


def lacking(old: Plan, new: Plan) -> str | None:
    """The people or the boats that ``old`` is for, and ``new`` is not. Neither needs to be seated."""
    if _is_another_club(old, new):
        return f"a {'lineup' if old.lone else 'plan'} for other people"
    if old.lone or (old.is_practice and new.is_practice):
        return None
    heats = len(old.heats)
    boats = len(old.heats[0].boats)
    if new.lone or len(new.heats) < heats or len(new.heats[0].boats) < boats:
        return f"a plan for {counted(heats, 'heat')} of {counted(boats, 'boat')}"
    races = {heat.race.name for heat in new.heats if heat.race}
    others = [heat.race.name for heat in old.heats if heat.race and heat.race.name not in races]
    return f"a plan for {listed(others, most=3)}" if others else None


def undone(old: Plan, new: Plan) -> str | None:
    """What has happened to ``old`` since it was planned, and has not to ``new``."""
    if new.finished < old.finished:
        return f"a plan with {counted(old.finished, 'heat')} raced"
    boats = {(heat, boat): lineup for heat, boat, lineup in new.lineups()}
    for heat, boat, lineup in old.lineups():
        after = boats.get((heat, boat))
        if heat <= old.finished and (after is None or after.seating != lineup.seating):
            return f"the seats that {old.name_of(heat, boat)} was raced with"
        if lineup.result and (after is None or after.result is None):
            return f"the result of {old.name_of(heat, boat)}"
        if lineup.previous is not None and (change := next(_changes_undone(lineup, after), None)):
            return change
    return None


def _changes_undone(old: Lineup, new: Lineup | None) -> Iterator[str]:
    if new is None or new.previous not in (old.previous, old.seating):
        yield "seats that have been repaired, or told to the crew"
        return
    if present := [name for name in old.missing if name not in new.missing]:
        yield f"a repair without {listed(present, most=3)}"
    people = new.by_name
    if changed := [person.name for person in old.people if people.get(person.name) != person]:
        yield f"a repair in which the details or rules for {listed(changed, most=3)} differ"
    # A repair takes whoever it calls up off the bench.
    if old.race != new.race or old.rules != new.rules.replace(bench=old.rules.bench):
        yield "a repair under other rules, or for another start"


def _is_another_club(old: Plan, new: Plan) -> bool:
    """Members come and go, so it is the same club while half of them are left."""
    theirs = _kilograms(old)
    ours = _kilograms(new)
    left = sum(name in ours and abs(ours[name] - weight) <= REWEIGHED_KG for name, weight in theirs.items())
    return 2 * left < len(theirs)


def _kilograms(plan: Plan) -> dict[str, float]:
    unit = plan.lineup(1).unit
    return {
        name_key(person.name): convert(person.weight, unit, "kg") for person in plan.people if person.weight
    }
