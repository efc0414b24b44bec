"""Planning a race day."""

from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.planner.goals import SHARED
from dbpartition.coach.planner.limits import SECONDS, check_limits, check_paddlers
from dbpartition.coach.planner.repairing import with_advice
from dbpartition.coach.planner.seating import empty_slot
from dbpartition.coach.planner.task import Progress, Task


def plan_heats(
    lineup: Lineup, heats: int, boats: int = 1, time_limit: float = SECONDS, progress: Progress | None = None
) -> Plan:
    """A day for the lineup's people under its rules."""
    check_limits(lineup, time_limit, heats, boats)
    blanks = [lineup.replace(heat=heat, elsewhere=()) for heat in range(1, heats + 1)]
    slots = [empty_slot(blank) for blank in blanks for _ in range(boats)]
    seated = Task(slots, [], SHARED, time_limit).lineups(progress)
    for boat in seated:
        check_paddlers(boat)
    plan = Plan.of([seated[start : start + boats] for start in range(0, len(seated), boats)])
    return with_advice(plan, plan, 1, time_limit)
