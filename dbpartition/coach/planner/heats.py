"""Planning a day: a run of heats, a practice or a regatta."""

from collections.abc import Sequence
from dataclasses import replace

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec
from dbpartition.coach.planner.encoding.priorities import for_planning
from dbpartition.coach.planner.explain.answering import lineups_or_conflict
from dbpartition.coach.planner.explain.rule_conflicts import Conflict
from dbpartition.coach.planner.explain.schedule_conflicts import CANNOT_BE_MET, with_shortfalls
from dbpartition.coach.planner.limits import SECONDS, check_day, check_limits, check_paddlers
from dbpartition.coach.planner.repairing import with_advice
from dbpartition.coach.planner.search.budget import Budget
from dbpartition.coach.planner.search.request import Progress, Request
from dbpartition.coach.planner.seating import empty_spec


def plan_heats(
    lineup: Lineup, heats: int, boats: int = 1, time_limit: float = SECONDS, progress: Progress | None = None
) -> Plan:
    """A day for the lineup's people under its rules."""
    return plan_day(empty_heats(lineup, heats, boats, time_limit), time_limit, progress)


def empty_heats(lineup: Lineup, heats: int, boats: int, time_limit: float) -> Plan:
    """Return a day of ``heats`` heats of ``boats`` boats with nobody seated, if it is within the limits."""
    check_limits(lineup, time_limit, heats, boats)
    blank = lineup.reseated({}, race=None, busy={})
    return Plan.of([[blank] * boats] * heats)


def plan_day(
    plan: Plan, time_limit: float = SECONDS, progress: Progress | None = None, before: Sequence[Seating] = ()
) -> Plan:
    """Every boat of ``plan`` seated afresh, each by its own rules and from its own people.

    ``before`` has an earlier day's seating for each boat of the first heat, to be kept where it can be.
    """
    check_day(plan, time_limit)
    specs = [_spec(lineup, boat, before if heat == 1 else ()) for heat, boat, lineup in plan.lineups()]
    seated = lineups_or_conflict(Request(specs, [], for_planning(plan), Budget.of(time_limit)), progress)
    in_order = iter(seated)
    planned = Plan.of([[next(in_order) for _ in heat.boats] for heat in plan.heats])
    planned = with_shortfalls(planned, specs)
    if planned.shortfalls and not all(lineup.paddlers for lineup in seated):
        raise Conflict("\n".join([CANNOT_BE_MET, *planned.shortfalls]))
    for lineup in seated:
        check_paddlers(lineup)
    return with_advice(planned, planned, 1, time_limit)


def _spec(lineup: Lineup, boat: int, before: Sequence[Seating]) -> BoatSpec:
    return replace(
        empty_spec(lineup.replace(elsewhere=(), busy={})),
        boat=boat,
        homes=before[boat - 1] if boat <= len(before) else {},
        usual={name: place for seating in before for place, name in seating.items()},
    )
