"""Following a change to a regatta's schedule, with no seat changed that need not be."""

from collections.abc import Sequence
from contextlib import suppress

from dbpartition.coach.legality import verdict
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.planner.explain.rule_conflicts import Conflict
from dbpartition.coach.planner.limits import SECONDS
from dbpartition.coach.planner.repairing import repair_plan
from dbpartition.coach.planner.search.request import Progress
from dbpartition.coach.regatta import unsettled


def adjust_plan(
    plan: Plan,
    heat: int,
    time_limit: float = SECONDS,
    progress: Progress | None = None,
    fill: bool = False,
    also: Sequence[int] = (),
) -> Plan:
    """Seat the races that were added from ``heat`` on, and repair those that clash. No heat becomes raced.

    Another race changes only if one of these could not race otherwise. With ``fill``, short boats are filled.
    The races in ``also`` are repaired too, as those with new rules must be.
    """
    races = sorted({*unsettled(plan, heat, fill), *also})
    if not races:
        return plan
    answers = []
    with suppress(Conflict):
        answers.append(repair_plan(plan, heat, time_limit=time_limit, progress=progress, only=races))
    if not answers or any(_faults(answers[0], race) for race in races):
        answers.append(repair_plan(plan, heat, time_limit=time_limit, progress=progress))
    to_race = range(heat, len(plan.heats) + 1)
    best = min(answers, key=lambda answer: sum(_faults(answer, race) for race in to_race))
    return best.with_boats(best.grid, min(plan.raced, best.raced))


def _faults(plan: Plan, heat: int) -> int:
    lineup = plan.lineup(heat)
    return (not verdict(lineup).can_launch) + (len(lineup.paddlers) < lineup.rules.fewest_to_race)
