"""Mending boats with the fewest moves, now or ahead of time."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest

from dbpartition.coach import edits
from dbpartition.coach.calls import call_lines, with_calls
from dbpartition.coach.legality import broken_rules
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.planner.advising import with_advice
from dbpartition.coach.planner.encoding.priorities import ANOTHER_BOAT
from dbpartition.coach.planner.explain.answering import lineups_or_conflict
from dbpartition.coach.planner.explain.rule_conflicts import Conflict
from dbpartition.coach.planner.explain.schedule_conflicts import with_shortfalls
from dbpartition.coach.planner.explain.suggestions import other_answer
from dbpartition.coach.planner.fleet import outgrown
from dbpartition.coach.planner.limits import SECONDS, check_limits
from dbpartition.coach.planner.search.request import (
    Progress,
    Request,
    boat_request,
    planning_request,
    repair_request,
)
from dbpartition.coach.regatta import unscratched, unsettled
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
    only: Collection[int] | None = None,
    spare_others: bool | None = None,
) -> Plan:
    """Repair ``heat`` and the later heats, and leave the earlier ones as they were raced.

    The missing are out up to heat ``last``, or for the rest of the day. Each boat keeps its tolerance,
    unless another is given. A practice brings out another boat if its people need one. With ``only``, no
    other heats than those are seated again.

    With ``spare_others``, a regatta's race that is legal and has lost nobody changes only if it gains or gives up
    someone, and never for its trim alone. That is the default where someone is missing, or races clash or are new.
    """
    check_limits(plan.lineup(heat), time_limit)
    if last is not None and last < heat:
        raise InputError(f"Someone missing from heat {heat} cannot be missing only until heat {last}.")
    if heat <= plan.finished:
        plan = plan.with_boats(plan.grid, heat - 1)
    short = plan
    missing = list(missing)
    for name in missing:
        short = edits.mark_missing(short, name, heat, last)
    if tolerance is not None:
        short = edits.update_rules(short, heat, tolerance=tolerance)

    if spare_others is None:
        spare_others = tolerance is None and bool(missing or (plan.is_regatta and unsettled(plan, heat)))
    to_race = range(heat, len(plan.heats) + 1)
    heats = only or to_race
    spared = heats if spare_others and plan.is_regatta and not plan.lone else ()
    untouched = [number for number in spared if _is_untouched(plan.lineup(number), short.lineup(number))]
    request = _with_another_boat(plan, short, time_limit)
    request = request or repair_request(plan, short, heats, time_limit, untouched)
    repaired = lineups_or_conflict(request, None if plan.lone else progress)

    grid = short.grid
    called_up: set[str] = set()
    for number, seated in groupby(repaired, lambda one: 1 if plan.lone else one.heat or 1):
        boats = plan.heats[number - 1].boats
        # A boat that has just been brought out has nobody who was told a seat in it.
        pairs = list(zip_longest(boats, seated, fillvalue=boats[0].reseated({}, previous=None)))
        called_up.update(name for _, after in pairs for name in after.seating.values())
        grid[number - 1] = [with_calls(old, _no_longer_reserves(new, called_up)) for old, new in pairs]
    mended = with_advice(unscratched(plan.with_boats(grid, heat - 1)), request)
    if only:  # A race that was not seated again may be short too, or have people to lend.
        request = repair_request(mended, mended, to_race, time_limit)
    return with_shortfalls(mended, request.specs)


def backups(
    saved: Lineup | Plan, heat: int = 1, boat: int = 1, time_limit: float = SECONDS
) -> dict[str, Backup]:
    """The repair for each person in a boat, should they alone be missing. No other boat is touched."""
    plan = as_plan(saved)
    lineup = plan.lineup(heat, boat)
    check_limits(lineup, time_limit)

    def called(repaired: Lineup) -> Lineup:
        return with_calls(lineup, _no_longer_reserves(repaired, repaired.seating.values()))

    found = {}
    for place, name in lineup.seating.items():
        short = edits.mark_missing(lineup, name)
        request = boat_request(plan, heat, boat, short, time_limit)
        try:
            [repaired] = lineups_or_conflict(request)
        except Conflict as error:
            found[name] = Backup(name, place, None, str(error))
        else:
            other = other_answer(repaired, request)
            found[name] = Backup(name, place, called(repaired), other=called(other) if other else None)
    return found


def _is_untouched(before: Lineup, lineup: Lineup) -> bool:
    """Tell whether a race is seated and legal in itself, and has lost nobody: now, or since its crew was told."""
    # A draft does not know whether those who were missing already had a seat in it.
    may_have_lost = before.missing and before.previous is None
    has_lost = may_have_lost or len(lineup.seating) < max(len(before.seating), len(before.as_told))
    return bool(lineup.paddlers) and not (has_lost or lineup.awaits_crew or broken_rules(lineup.on_its_own()))


def _with_another_boat(plan: Plan, short: Plan, time_limit: float) -> Request | None:
    """Return the request to seat a practice in more boats, if it has outgrown those that are out."""
    if not (needed := outgrown(short)):
        return None
    boats = short.heats[0].boats
    across = {name for boat in plan.heats[0].boats for name in boat.across()}
    request = planning_request(Plan.of([needed]), time_limit, [boat.seating for boat in boats], across)
    return replace(request, priorities=ANOTHER_BOAT)


def _no_longer_reserves(lineup: Lineup, called_up: Collection[str]) -> Lineup:
    bench = tuple(name for name in lineup.rules.bench if name not in called_up)
    return lineup.replace(rules=lineup.rules.model_copy(update={"bench": bench}))
