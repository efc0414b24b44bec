"""The slow things, which a host runs away from the page. Each is the call that the command line makes."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from dbpartition.coach import edits, sheets
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.problems import Note
from dbpartition.coach.regatta import rescheduled
from dbpartition.core.protocols import Agent
from dbpartition.editor.document import Document

if TYPE_CHECKING:
    from dbpartition.coach.balance import Solution

Progress = Callable[[int, int], None]


def seat(progress: Progress, document: Document, heats: int, boats: int) -> Plan:
    """One boat or a whole day, afresh. Each boat still knows what its crew was told."""
    from dbpartition.coach import planner

    lineup = _blank(document, heats)
    if heats == boats == 1:
        plan = as_plan(planner.seat(lineup))
    else:
        plan = planner.plan_heats(lineup, heats, boats, progress=progress)
    return _still_told(plan, document) if plan.lone == document.plan.lone else plan


def plan_again(progress: Progress, document: Document) -> Plan:
    """A practice or a regatta afresh, with the boats and races that it has."""
    from dbpartition.coach import planner

    blank = edits.update_rules(document.plan, tolerance=document.tolerance)
    return _still_told(planner.plan_day(blank, progress=progress), document)


def _still_told(plan: Plan, document: Document) -> Plan:
    told = {
        (heat, boat): old.previous for heat, boat, old in document.plan.lineups() if old.previous is not None
    }
    return edits.set_told(plan, told)


def _blank(document: Document, heats: int) -> Lineup:
    """The latest people and rules, outside any heat. To miss some heats is to be unavailable for them."""
    lineup = document.latest.reseated(
        {}, heat=None, elsewhere=(), missing=(), previous=None, previous_elsewhere=()
    )
    planned = len(document.heats)
    away = [document.plan.lineup(min(heat, planned)).missing for heat in range(1, heats + 1)]
    for name in dict.fromkeys(name for names in away for name in names):
        if there := [heat for heat, names in enumerate(away, 1) if name not in names]:
            allowed = lineup.find(name).heats
            kept = tuple(heat for heat in there if allowed is None or heat in allowed)
            lineup = edits.update_person(lineup, name, heats=kept)
        else:
            lineup = edits.mark_missing(lineup, name)
    return edits.update_rules(lineup, tolerance=document.tolerance)


def repair(progress: Progress, document: Document, heat: int, missing: list[str], last: int | None) -> Plan:
    from dbpartition.coach import planner

    tolerance = document.repair_tolerance
    return planner.repair_plan(document.plan, heat, missing, tolerance, progress=progress, last=last)


def reschedule(progress: Progress, document: Document, heat: int, race: int, start: str | None) -> Plan:
    """Give a race another start, or scratch it for None, and repair the day from ``heat`` on."""
    if start is None:
        plan = rescheduled(document.plan, heat, {}, [race])
    else:
        plan = rescheduled(document.plan, heat, {race: start})
    return repair(progress, document.replace(plan=plan), heat, [], None)


def render(progress: Progress, plan: Plan, kind: str, options: sheets.Options) -> tuple[bytes, list[Note]]:
    """A sheet, and the warnings about it."""
    content = sheets.render(plan, kind, replace(options, progress=progress))
    return content, sheets.warnings(plan, [kind], options)


def watch(
    progress: Progress, lineup: Lineup, load: Callable[[str], Agent], name: str, shuffle: bool
) -> "Solution":
    from dbpartition.coach.balance import balance

    seating = lineup.seating
    if shuffle:
        seats = [seat for seat in lineup.rules.seats if seat in seating]
        seating |= zip(seats, random.sample(lineup.paddlers, len(seats)), strict=True)
    return balance(lineup.reseated(seating), load(name))
