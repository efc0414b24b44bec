"""Taking a piece of advice, for its event alone."""

from dbpartition.coach import edits
from dbpartition.coach.model.advice import Advice
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.planner.explain.concessions import conceded
from dbpartition.coach.planner.heats import plan_day
from dbpartition.coach.planner.limits import SECONDS
from dbpartition.coach.planner.repairing import repair_plan
from dbpartition.coach.planner.search.request import Progress
from dbpartition.coach.planner.seating import seat


def take_advice(
    plan: Plan, advice: Advice, time_limit: float = SECONDS, progress: Progress | None = None
) -> Plan:
    """Return the plan with the advice's change made, and seated or repaired as the advice was tried.

    No heat becomes raced, and each boat still knows what its crew was told.
    """
    changed = conceded(plan, advice, len(plan.heats[0].boats))
    if not advice.afresh:
        heat = advice.heat or plan.raced + 1
        repaired = repair_plan(changed, heat, time_limit=time_limit, progress=progress, spare_others=False)
        return repaired.with_boats(repaired.grid, plan.raced)
    if plan.lone:
        seated = as_plan(seat(changed.lineup(1), time_limit))
    else:
        boats = plan.heats[0].boats
        across = {name for boat in boats for name in boat.across()}
        seated = plan_day(changed, time_limit, progress, [boat.seating for boat in boats], across)
    return edits.still_told(seated, plan)
