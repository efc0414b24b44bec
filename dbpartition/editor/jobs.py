"""The slow things, which a host runs away from the page. Each is the call that the command line makes.

``before`` is the plan as it stands, and the result takes its place.
"""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from dbpartition.coach import edits, sheets
from dbpartition.coach.model.advice import Advice
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.problems import Note
from dbpartition.core.protocols import Agent

if TYPE_CHECKING:
    from dbpartition.coach.balance import Solution

Progress = Callable[[int, int], None]


def seat(progress: Progress, before: Plan, heats: int, boats: int, first: int = 1) -> Plan:
    """One boat afresh, or a day from heat ``first`` on. Everyone still knows what they were told.

    Each heat has its own people and rules, and one that is added has those of the last.
    """
    from dbpartition.coach import planner
    from dbpartition.coach.planner.limits import SECONDS, check_limits

    if heats == boats == 1:
        return edits.still_told(as_plan(planner.seat(_blank(before, 1))), before)
    check_limits(before.lineup(len(before.heats)), SECONDS, heats, boats)
    blanks = (_blank(before, min(heat, len(before.heats))) for heat in range(first, heats + 1))
    empty = [[blank.replace(race=None, busy={})] * boats for blank in blanks]
    day = Plan.of([*before.grid[: first - 1], *empty], before.raced)
    return edits.still_told(planner.plan_day(day, progress=progress, first=first), before)


def plan_again(progress: Progress, before: Plan, first: int = 1) -> Plan:
    """A regatta afresh from race ``first`` on, with the races that it has."""
    from dbpartition.coach import planner

    return edits.still_told(planner.plan_day(before, progress=progress, first=first), before)


def practice(
    progress: Progress,
    before: Plan,
    boats: int | list[int] | None,
    ranked: bool,
    last: list[Seating],
    change_over: bool,
    same_night: bool = False,
) -> Plan:
    """Whoever changes over does so this once, and keeps the side that they like."""
    from dbpartition.coach import planner

    plan = planner.plan_practice(
        _blank(before, 1),
        boats,
        ranked=ranked,
        last=last,
        change_over=change_over,
        same_night=same_night,
        progress=progress,
    )
    if change_over:
        liked = {person.name: {"preferred_side": person.preferred_side} for person in before.people}
        plan = edits.update_people(plan, liked)
    return edits.still_told(plan, before)


def _blank(before: Plan, heat: int) -> Lineup:
    """The people and rules of a heat, in an empty boat that is outside any."""
    return before.lineup(heat).reseated(
        {}, heat=None, elsewhere=(), previous=None, neighbours=None, result=None
    )


def repair(
    progress: Progress,
    before: Plan,
    heat: int,
    missing: list[str],
    last: int | None,
    raced: bool = True,
) -> Plan:
    """The heats before ``heat`` stay as they are, and with ``raced`` they count as raced from now on."""
    from dbpartition.coach import planner

    plan = planner.repair_plan(before, heat, missing, progress=progress, last=last)
    return plan if raced else plan.with_boats(plan.grid, min(before.raced, plan.raced))


def give_seat(progress: Progress, before: Plan, heat: int, name: str) -> Plan:
    """A repair in which someone must race, in this heat and this once."""

    def bound(plan: Plan, must_race: bool) -> Plan:
        return edits.update_people(plan, {name: {"must_race": must_race}}, heat, last=heat)

    plan = repair(progress, bound(before, True), heat, [], None, raced=False)
    return bound(plan, before.lineup(heat).by_name[name].must_race)


def adjust(
    progress: Progress, before: Plan, rescheduled: Plan, fill: bool, also: tuple[int, ...] = ()
) -> Plan:
    """A regatta whose schedule has changed, with its added races seated and its clashes ended."""
    from dbpartition.coach import planner

    return planner.adjust_plan(rescheduled, rescheduled.raced + 1, progress=progress, fill=fill, also=also)


def keep_side(progress: Progress, before: Plan, name: str) -> Plan:
    """A practice, repaired with someone back on their own side."""
    return repair(progress, edits.update_people(before, {name: {"keeps_side": True}}), 1, [], None)


def take_advice(progress: Progress, before: Plan, advice: Advice) -> Plan:
    from dbpartition.coach import planner

    return planner.take_advice(before, advice, progress=progress)


def why(progress: Progress, plan: Plan, name: str, heat: int) -> str:
    from dbpartition.coach import planner

    return planner.why(plan, name, heat).text


def render(progress: Progress, plan: Plan, kind: str, options: sheets.Options) -> tuple[bytes, list[Note]]:
    """A sheet, and what it lacks. What is wrong with the boats is on the screen already."""
    content = sheets.render(plan, kind, replace(options, progress=progress))
    return content, sheets.lacking(plan, [kind], options)


def watch(
    progress: Progress, lineup: Lineup, load: Callable[[str], Agent], name: str, shuffle: bool
) -> "Solution":
    from dbpartition.coach.balance import balance

    seating = lineup.seating
    if shuffle:
        seats = [seat for seat in lineup.rules.seats if seat in seating]
        seating |= zip(seats, random.sample(lineup.paddlers, len(seats)), strict=True)
    return balance(lineup.reseated(seating), load(name))
