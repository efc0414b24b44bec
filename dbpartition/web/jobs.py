"""The slow things that the worker does. Each is the call that the command line makes."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate

from dbpartition.coach import edits, sheets
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Roster
from dbpartition.coach.model.plan import Plan
from dbpartition.core.errors import InputError
from dbpartition.core.protocols import Agent
from dbpartition.core.swaps import SIZES, seat_name
from dbpartition.web.work import Saved, Work
from dbpartition.web.worker import Progress


def seat(progress: Progress, work: Work, heats: int, boats: int) -> Saved:
    """One boat or a whole day, afresh."""
    from dbpartition.coach import planner

    lineup = _blank(work, heats)
    if heats == boats == 1:
        return planner.seat(lineup)
    return planner.plan_heats(lineup, heats, boats, progress=progress)


def _blank(work: Work, heats: int) -> Lineup:
    """The latest people and rules, outside any heat. To miss some heats is to be unavailable for them."""
    lineup = work.latest.reseated({}, heat=None, elsewhere=(), missing=())
    away = [work.heats[min(index, len(work.heats) - 1)][0].missing for index in range(heats)]
    for name in dict.fromkeys(name for names in away for name in names):
        if there := [heat for heat, names in enumerate(away, 1) if name not in names]:
            allowed = lineup.find(name).heats
            kept = tuple(heat for heat in there if allowed is None or heat in allowed)
            lineup = edits.update_person(lineup, name, heats=kept)
        else:
            lineup = edits.mark_missing(lineup, name)
    return edits.update_rules(lineup, tolerance=work.tolerance)


def repair(progress: Progress, work: Work, heat: int, missing: list[str], last: int | None) -> Saved:
    from dbpartition.coach import planner

    tolerance = work.repair_tolerance
    if isinstance(work.saved, Plan):
        return planner.repair_plan(work.saved, heat, missing, tolerance, progress=progress, last=last)
    return planner.repair(work.saved, missing, tolerance)


def render(progress: Progress, saved: Saved, kind: str, options: sheets.Options) -> tuple[bytes, list[str]]:
    """A sheet, and the warnings about it."""
    content = sheets.render(saved, kind, replace(options, progress=progress))
    return content, sheets.warnings(saved, [kind], options)


@dataclass(frozen=True)
class Show:
    """An agent's swaps, and the boat before the first and after each."""

    swaps: list[tuple[str, str]]
    frames: list[Lineup]
    best: bool
    fewest_swaps: int
    least_error: float


def watch(progress: Progress, lineup: Lineup, load: Callable[[str], Agent], name: str, shuffle: bool) -> Show:
    from dbpartition.coach import balance
    from dbpartition.coach.crew import seated_crew

    seats, rules = lineup.rules.seats, lineup.rules
    if len(seats) not in SIZES:
        sizes = listed([str(size // 2) for size in SIZES]).replace(" and ", " or ")
        raise InputError(f"Agents balance boats of {sizes} rows, and this one has {rules.rows}.")
    if empty := [seat for seat in seats if seat not in lineup.seating]:
        raise InputError(f"Agents balance a full boat, and nobody sits at {listed(empty, most=6)}.")
    seating = lineup.seating
    if shuffle:
        seating |= zip(seats, random.sample(lineup.paddlers, len(seats)), strict=True)
    people, free = lineup.by_name, {"locked_seat": None, "allowed_rows": None}
    aboard = tuple(people[who].model_copy(update={"seat": at, **free}) for at, who in seating.items())
    crew = seated_crew(Roster(unit=lineup.unit, people=aboard))
    targets = balance.rules_for(lineup.unit, f"{rules.trim:f}", f"{rules.tolerance:f}")
    result = balance.balance(crew, load(name), targets)
    swaps = [(seat_name(first), seat_name(second)) for first, second in result.swaps]
    frames = accumulate(swaps, lambda boat, swap: edits.swap(boat, *swap), initial=lineup.reseated(seating))
    return Show(swaps, list(frames), result.best, len(result.best_swaps), result.least_error)
