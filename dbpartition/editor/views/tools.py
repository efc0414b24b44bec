"""What can be done with the heat on show, and which of those is the next step."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from dbpartition.coach.legality import Status
from dbpartition.editor.offers import Prospect
from dbpartition.editor.views.boats import BoatView
from dbpartition.editor.views.day import has_day
from dbpartition.editor.views.people import coming
from dbpartition.editor.window import Window


@dataclass(frozen=True)
class Tool:
    """A button. ``arguments`` are those of its action."""

    act: str
    label: str
    icon: str
    arguments: dict[str, str | int] = field(default_factory=dict)


@dataclass(frozen=True)
class Tools:
    """``steps`` are in view, the next one first, and the rest are behind "More"."""

    steps: list[Tool]
    more: list[Tool]


_REPAIR = Tool("repair", "Repair", "healing")
_CALL_OUT = Tool("calls", "Call out", "record_voice_over")
_TELL_OTHERS = Tool("view", "Still to tell", "record_voice_over", {"view": "day"})
_SHARE = Tool("view", "Share", "share", {"view": "share"})
_WHO_IS_COMING = Tool("view", "Who is coming", "groups", {"view": "roster"})
WHEN_OVER = [
    Tool("view", "Next event", "event_note", {"view": "events"}),
    Tool("reopen", "Reopen", "lock_open"),
]
_STEPS_IN_VIEW = 2


def seating_tool(window: Window) -> Tool:
    """Return the button that seats an event for the first time."""
    if window.plan.lone:
        return Tool("seat", "Seat the boat", "auto_awesome")
    return Tool("plan_practice" if window.plan.is_practice else "heats", "Plan", "auto_awesome")


def tools(window: Window, boats: Sequence[BoatView], needs_repair: bool, to_tell: set[int]) -> Tools:
    """``needs_repair`` says that the day as a whole has a fault to mend. The heats in ``to_tell`` have calls."""
    if window.document.event.over:
        return Tools(WHEN_OVER, [])
    steps = _steps(window, boats, needs_repair, to_tell)[:_STEPS_IN_VIEW]
    return Tools(steps, [tool for tool in _all(window) if tool not in steps])


def _steps(window: Window, boats: Sequence[BoatView], needs_repair: bool, to_tell: set[int]) -> list[Tool]:
    """A boat is seated, mended, told and raced, in that order. Finish asks nothing, so it is never under the thumb."""
    document = window.document
    plan = window.plan
    if not document.event.seated:
        return [seating_tool(window) if coming(document) else _WHO_IS_COMING]
    if window.heat <= plan.raced:
        return [Tool("heat", "Next to race", "skip_next", {"heat": document.next_heat})]
    is_racing = has_day(document)
    is_early = plan.heats[window.heat - 1].is_draft or document.event.date > date.today().isoformat()
    advised = _to_advise(boats)
    is_due = [
        (_REPAIR, needs_repair or any(boat.needs_repair for boat in boats)),
        (_CALL_OUT, window.heat in to_tell),
        (Tool("panel", "Advice", "balance", {"panel": "advice", "boat": advised}), advised),
        (_TELL_OTHERS, to_tell - {window.heat}),
        (_SHARE, not is_racing or (is_early and not plan.raced)),
        (_ending(window), is_racing),
    ]
    steps = [tool for tool, due in is_due if due]
    untried = [boat for boat in boats if boat.prospect is Prospect.UNTRIED]
    if untried and _REPAIR not in steps:
        # A day of several heats is often unproven as it comes from the planner, so there a repair is only on offer.
        is_urgent = not is_racing or any(boat.status == Status.CANNOT_LAUNCH for boat in untried)
        steps.insert(0 if is_urgent else 1, _REPAIR)
    return steps


def _to_advise(boats: Sequence[BoatView]) -> int:
    """The number of a boat that is not ready and has advice, the one on show if it is such, or else 0."""
    in_need = [
        boat
        for boat in boats
        if boat.status != Status.READY and (boat.advice or (not boat.lineup.steer and boat.end_notes))
    ]
    return max(in_need, key=lambda boat: boat.is_shown).number if in_need else 0


def _ending(window: Window) -> Tool:
    if has_day(window.document):
        return Tool("raced", "Raced", "check", {"heat": window.heat})
    return Tool("finish", "Finish", "check")


def _all(window: Window) -> list[Tool]:
    plan = window.plan
    seated = window.document.event.seated
    is_to_come = window.heat > plan.raced
    is_offered = [
        (_REPAIR, seated),
        (seating_tool(window), plan.lone),
        (Tool("heats", "Plan heats", "event_note"), plan.lone),
        (Tool("heats", "Plan again", "auto_awesome"), seated and not plan.lone),
        (Tool("heats", "Plan with options", "auto_awesome"), plan.is_practice and not seated),
        (_ending(window), seated and is_to_come),
        (Tool("start", "Change start", "schedule"), plan.is_regatta and is_to_come),
        (Tool("add_race", "Add the next round", "add"), plan.is_regatta and not is_to_come),
        (Tool("rules", "Rules", "tune"), True),
        (Tool("watch", "Watch", "play_circle"), seated and window.editor.agents is not None),
    ]
    return [tool for tool, offered in is_offered if offered]
