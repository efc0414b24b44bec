"""Planning a day: a run of heats, a practice or a regatta."""

from collections.abc import Collection, Sequence

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.planner.advising import with_advice
from dbpartition.coach.planner.explain.answering import lineups_or_conflict
from dbpartition.coach.planner.explain.rule_conflicts import Conflict
from dbpartition.coach.planner.explain.schedule_conflicts import CANNOT_BE_MET, with_shortfalls
from dbpartition.coach.planner.limits import SECONDS, check_day, check_limits, check_paddlers
from dbpartition.coach.planner.search.request import Progress, planning_request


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
    plan: Plan,
    time_limit: float = SECONDS,
    progress: Progress | None = None,
    before: Sequence[Seating] = (),
    across: Collection[str] = (),
    first: int = 1,
) -> Plan:
    """Every boat of ``plan`` from heat ``first`` on seated afresh, each by its own rules and from its own people.

    Earlier heats stay as they are, and count towards everyone's share and rest.
    ``before`` has an earlier day's seating for each boat of the first heat, to be kept where it can be.
    At practice, those who are ``across`` already count as no crossing.
    """
    check_day(plan, time_limit)
    request = planning_request(plan, time_limit, before, across, first)
    seated = lineups_or_conflict(request, progress)
    in_order = iter(seated)
    afresh = [[next(in_order) for _ in heat.boats] for heat in plan.heats[first - 1 :]]
    planned = Plan.of([*plan.grid[: first - 1], *afresh], min(plan.raced, first - 1), (), plan.scratched)
    planned = with_shortfalls(planned, request.specs)
    if planned.shortfalls and not all(lineup.paddlers for lineup in seated):
        raise Conflict("\n".join([CANNOT_BE_MET, *planned.shortfalls]))
    for lineup in seated:
        check_paddlers(lineup)
    return with_advice(planned, request)
