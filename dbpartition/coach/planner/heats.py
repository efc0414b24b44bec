"""Planning a race day, and mending a plan."""

from collections.abc import Iterable

from dbpartition.coach import edits
from dbpartition.coach.calls import with_calls
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.plan import Heat, Plan, as_plan
from dbpartition.coach.planner.repairing import (
    ready_for_repair,
    repair,
    repair_boats,
    with_reserves_called_up,
)
from dbpartition.coach.planner.rolling import Progress, RollingPlanner
from dbpartition.coach.planner.search import Budget
from dbpartition.coach.planner.stages import SECONDS, check_paddlers, check_size
from dbpartition.core.errors import InputError

MAX_HEATS, MAX_BOATS = 12, 8
MAX_PLACINGS = 4000
"""The most that heats times boats times people may come to."""


def plan_heats(
    lineup: Lineup, heats: int, boats: int = 1, time_limit: float = SECONDS, progress: Progress | None = None
) -> Plan:
    """A day for the lineup's people under its rules. ``time_limit`` is for each boat of each heat."""
    if not (1 <= heats <= MAX_HEATS and 1 <= boats <= MAX_BOATS):
        raise InputError(
            f"A day has 1 to {MAX_HEATS} heats of 1 to {MAX_BOATS} boats, not {heats} of {boats}."
        )
    people = check_size(lineup)
    if heats * boats * people > MAX_PLACINGS:
        raise InputError(
            f"{heats} heats x {boats} boats x {people} people is {heats * boats * people}, and the "
            f"limit is {MAX_PLACINGS}. Plan each squad, or each half of the day, on its own."
        )
    blanks = [
        lineup.reseated({}, heat=heat, elsewhere=()) for heat in range(1, heats + 1) for _ in range(boats)
    ]
    seated = RollingPlanner(blanks, [], time_limit, progress).lineups()
    for boat in seated:
        check_paddlers(boat)
    return Plan.of([seated[start : start + boats] for start in range(0, len(seated), boats)])


def repair_plan(
    plan: Plan,
    heat: int,
    missing: Iterable[str] = (),
    tolerance: float | None = None,
    time_limit: float = SECONDS,
    progress: Progress | None = None,
    last: int | None = None,
) -> Plan:
    """Repair ``heat``, update the later heats, and leave the earlier ones as they were raced.

    The missing are out up to heat ``last``, or for the rest of the day.
    """
    plan.lineup(heat)
    if last is not None and last < heat:
        raise InputError(f"Someone missing from heat {heat} cannot be missing only until heat {last}.")
    if plan.lone:
        return as_plan(repair(plan.lineup(1), missing, tolerance, time_limit))
    before = plan.grid
    for name in missing:
        plan = edits.mark_missing(plan, name, heat, last)
    now, *later = (
        [ready_for_repair(boat, (), tolerance) for boat in boats] for boats in plan.grid[heat - 1 :]
    )
    grid = [*before[: heat - 1], repair_boats(before[heat - 1], now, Budget(time_limit), plan)]
    if later:
        called_up = [name for boat in grid[-1] for name in boat.seating.values()]
        open_ = [
            with_reserves_called_up(boat, called_up).replace(elsewhere=())
            for boats in later
            for boat in boats
        ]
        raced = [boat for boats in grid for boat in boats]
        seated = iter(RollingPlanner(open_, raced, time_limit, progress).lineups())
        for number, old in enumerate(before[heat:], heat + 1):
            new = Heat.of(number, [with_reserves_called_up(next(seated)) for _ in old]).boats
            grid.append([with_calls(*pair) for pair in zip(old, new, strict=True)])
    return Plan.of(grid, raced=heat - 1)
