"""Mending boats with the fewest moves, now or ahead of time."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from dbpartition.coach import edits
from dbpartition.coach.calls import call_lines, with_calls
from dbpartition.coach.model.advice import Advice
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec
from dbpartition.coach.planner.encoding.priorities import for_repair
from dbpartition.coach.planner.explain.advice import advice_on, other_answer
from dbpartition.coach.planner.explain.answering import lineups_or_conflict
from dbpartition.coach.planner.explain.rule_conflicts import Conflict
from dbpartition.coach.planner.explain.schedule_conflicts import with_shortfalls
from dbpartition.coach.planner.limits import SECONDS, check_limits
from dbpartition.coach.planner.search.budget import Budget
from dbpartition.coach.planner.search.request import Progress, Request
from dbpartition.coach.rules import reserves
from dbpartition.core.errors import InputError


@dataclass(frozen=True)
class Backup:
    """What to do if ``name`` is missing: a repaired lineup, or the ``problem`` that leaves no legal one."""

    name: str
    place: str
    lineup: Lineup | None
    problem: str | None = None
    other: Lineup | None = None
    """Where ``lineup`` is out of trim: a repair that is in trim because someone steps out, if there is one."""

    @property
    def lines(self) -> list[str]:
        return call_lines(self.lineup) if self.lineup else str(self.problem).splitlines()

    @property
    def within_tolerance(self) -> bool:
        return bool(self.lineup and self.lineup.within_tolerance)


def repair(
    lineup: Lineup, missing: Iterable[str] = (), tolerance: float | None = None, time_limit: float = SECONDS
) -> Lineup:
    """The boat in which nobody loses their place, with the least error that the fewest moves reach.

    For a sore shoulder or a late arrival, change the lineup with ``edits`` first.
    """
    return repair_plan(as_plan(lineup), 1, missing, tolerance, time_limit).lineup(1)


def repair_plan(
    plan: Plan,
    heat: int,
    missing: Iterable[str] = (),
    tolerance: float | None = None,
    time_limit: float = SECONDS,
    progress: Progress | None = None,
    last: int | None = None,
) -> Plan:
    """Repair ``heat`` and the later heats, and leave the earlier ones as they were raced.

    The missing are out up to heat ``last``, or for the rest of the day. Each boat keeps its tolerance,
    unless another is given.
    """
    check_limits(plan.lineup(heat), time_limit)
    if last is not None and last < heat:
        raise InputError(f"Someone missing from heat {heat} cannot be missing only until heat {last}.")
    if heat <= plan.raced:
        plan = plan.with_boats(plan.grid, heat - 1)
    short = plan
    for name in missing:
        short = edits.mark_missing(short, name, heat, last)
    if tolerance is not None:
        short = edits.update_rules(short, heat, tolerance=tolerance)

    specs = []
    for number, boat, lineup in short.lineups():
        if number >= heat:
            # The boats that are still to race are repaired together, since they share reserves.
            together = lineup if plan.lone else lineup.replace(elsewhere=(), busy={})
            specs.append(_spec(plan.lineup(number, boat), together))
    grid = plan.grid[: heat - 1]
    request = _request(plan, specs, [lineup for boats in grid for lineup in boats], time_limit)
    repaired = iter(lineups_or_conflict(request, None if plan.lone else progress))

    called_up: set[str] = set()
    for boats in plan.grid[heat - 1 :]:
        pairs = [(before, next(repaired)) for before in boats]
        called_up.update(name for _, after in pairs for name in after.seating.values())
        grid.append([with_calls(before, _no_longer_reserves(after, called_up)) for before, after in pairs])
    mended = with_advice(plan.with_boats(grid, heat - 1), short, heat, time_limit)
    return with_shortfalls(mended, specs)


def backups(
    saved: Lineup | Plan, heat: int = 1, boat: int = 1, time_limit: float = SECONDS
) -> dict[str, Backup]:
    """The repair for each person in a boat, should they alone be missing. No other boat is touched."""
    plan = as_plan(saved)
    lineup = plan.lineup(heat, boat)
    check_limits(lineup, time_limit)
    others = _all_but(plan, heat, boat)

    def called(repaired: Lineup) -> Lineup:
        return with_calls(lineup, _no_longer_reserves(repaired, repaired.seating.values()))

    found = {}
    for place, name in lineup.seating.items():
        short = edits.mark_missing(lineup, name)
        request = _request(plan, [_spec(lineup, short)], others, time_limit)
        try:
            [repaired] = lineups_or_conflict(request)
        except Conflict as error:
            found[name] = Backup(name, place, None, str(error))
        else:
            other = other_answer(repaired, request)
            found[name] = Backup(name, place, called(repaired), other=called(other) if other else None)
    return found


def with_advice(plan: Plan, start: Plan, first_heat: int, time_limit: float) -> Plan:
    """Add advice from ``first_heat`` on. A concession is tried as a repair of one boat, as it is in ``start``."""
    grid = plan.grid
    known: dict[str, tuple[Advice, ...]] = {}
    for heat, boat, lineup in plan.lineups():
        if heat < first_heat:
            continue
        before = start.lineup(heat, boat).replace(elsewhere=lineup.elsewhere, busy=lineup.busy)
        # A boat that is the same in several heats, with the same reserves, needs the same advice.
        question = repr([lineup.team, before.seating, lineup.seating, reserves(lineup)])
        if question not in known:
            request = _request(plan, [_spec(before, before)], _all_but(plan, heat, boat), time_limit)
            known[question] = advice_on(lineup, request)
        grid[heat - 1][boat - 1] = lineup.replace(advice=known[question])
    return plan.with_boats(grid)


def _spec(before: Lineup, lineup: Lineup) -> BoatSpec:
    return BoatSpec(lineup, lineup.by_name.keys(), homes=before.seating, repair=True)


def _request(plan: Plan, specs: Sequence[BoatSpec], others: Sequence[Lineup], time_limit: float) -> Request:
    return Request(specs, None if plan.lone else others, for_repair(plan), Budget.of(time_limit))


def _all_but(plan: Plan, heat: int, boat: int) -> list[Lineup]:
    return [lineup for *at, lineup in plan.lineups() if at != [heat, boat]]


def _no_longer_reserves(lineup: Lineup, called_up: Collection[str]) -> Lineup:
    bench = tuple(name for name in lineup.rules.bench if name not in called_up)
    return lineup.replace(rules=lineup.rules.model_copy(update={"bench": bench}))
