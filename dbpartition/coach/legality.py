"""The hard rules that a lineup or a plan breaks."""

from collections.abc import Iterator
from dataclasses import replace

from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.rules import RULES, must_seat, objection, why_out
from dbpartition.coach.rules.rule import Broken


def broken_rules(saved: Lineup | Plan) -> list[Broken]:
    plan = as_plan(saved)
    if plan.lone:  # It may be one heat of a day, whose other races are not known.
        return list(_in_boat(plan.lineup(1)))
    in_boats = [
        replace(broken, heat=heat, boat=boat)
        for heat, boat, lineup in plan.lineups()
        for broken in _in_boat(lineup)
    ]
    return in_boats + [broken for rule in RULES for broken in rule.broken_in_day(plan)]


def _in_boat(lineup: Lineup) -> Iterator[Broken]:
    people = lineup.by_name
    for place, name in lineup.seating.items():
        if reason := why_out(lineup, people[name]) or objection(people[name], place, lineup.rules):
            yield Broken(f"{name} {reason}.", place)
    for name in lineup.bench:
        if duty := must_seat(lineup, people[name]):
            yield Broken(f"{duty.text}, and is on the bench.", people[name].locked_seat)
    for rule in RULES:
        yield from rule.broken(lineup)
