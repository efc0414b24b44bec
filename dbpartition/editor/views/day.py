"""The day on one screen: every race with its start, verdict and changes, and all that is still to be told."""

from dataclasses import dataclass
from typing import Any

from dbpartition.coach.calls import EVERYONE_ELSE_STAYS, call_lines
from dbpartition.coach.legality import Status, verdict
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import counted
from dbpartition.coach.model.plan import Heat
from dbpartition.coach.model.remembering import remembered
from dbpartition.coach.model.starts import start_changes
from dbpartition.editor.document import Document
from dbpartition.editor.window import Window


@dataclass(frozen=True)
class RaceView:
    number: int
    name: str
    time: str
    listing: str
    """The organiser's number, lane and distance."""
    status: Status | None
    """That of its worst boat, or None if nobody is seated. One with too few to race is no better than out of trim."""
    verdict: str
    reason: str
    """The first thing that keeps a boat from launching."""
    marks: tuple[str, ...]
    """What its people have yet to be told."""
    result: str


@dataclass(frozen=True)
class SeatCalls:
    """The lines for one boat."""

    heat: int
    boat: int
    title: str
    lines: tuple[str, ...]


def has_day(document: Document | None) -> bool:
    """Whether an event has several races, or could have."""
    return document is not None and (document.event.kind == "regatta" or len(document.event.heats) > 1)


def values(window: Window) -> dict[str, Any]:
    """The races to come are in their order, and those that have been raced start with the latest."""
    plan = window.plan
    starts = {change.heat: change.mark for change in start_changes(plan)}
    races = [_race(number, heat, starts.get(number)) for number, heat in enumerate(plan.heats, 1)]
    raced = plan.finished
    seats = [
        SeatCalls(heat, boat, plan.name_of(heat, boat), lines)
        for heat, boat, lineup in plan.to_race()
        if (lines := _lines(lineup))
    ]
    return {
        "plan": plan,
        "to_come": races[raced:],
        "raced": races[:raced][::-1],
        "seat_calls": seats,
        "last_crew": max(raced, 1),
    }


def _race(number: int, heat: Heat, start: str | None) -> RaceView:
    race = heat.race
    worst = min(map(verdict, heat.boats), key=lambda found: list(Status).index(found.status))
    is_seated = any(boat.seating for boat in heat.boats)
    empty = sum(boat.rules.capacity - len(boat.paddlers) for boat in heat.boats)
    words = worst.status.capitalize() + (
        f", {counted(empty, 'seat')} empty" if empty and worst.can_launch else ""
    )
    status = worst.status
    if status == Status.READY and any(len(boat.paddlers) < boat.rules.fewest_to_race for boat in heat.boats):
        status, words = Status.OUT_OF_TRIM, f"Short, {counted(empty, 'seat')} empty"
    results = (
        f"Boat {boat}: {lineup.result}" if heat.boats[1:] else str(lineup.result)
        for boat, lineup in enumerate(heat.boats, 1)
        if lineup.result
    )
    return RaceView(
        number=number,
        name=race.name if race else heat.title,
        time=(race and race.time) or "",
        listing=race.listing if race else "",
        status=status if is_seated else None,
        verdict=words if is_seated else "Not seated",
        reason=worst.reasons[0] if is_seated and worst.reasons else "",
        marks=tuple(filter(None, [start, "new seats" if any(map(_lines, heat.boats)) else None])),
        result="; ".join(results),
    )


@remembered
def _lines(lineup: Lineup) -> tuple[str, ...]:
    return tuple(line for line in call_lines(lineup) if line != EVERYONE_ELSE_STAYS) if lineup.changed else ()
