"""What can be done with the heat on show, and which of those is the next step."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from dbpartition.coach.legality import Status
from dbpartition.editor.views.boats import BoatView
from dbpartition.editor.views.day import has_day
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
_ADVICE = Tool("panel", "Advice", "balance", {"panel": "advice"})
_SHARE = Tool("view", "Share", "share", {"view": "share"})
_STEPS_IN_VIEW = 2


def seating_tool(window: Window) -> Tool:
    """Return the button that seats an event for the first time."""
    if window.plan.lone:
        return Tool("seat", "Seat the boat", "auto_awesome")
    return Tool("plan_practice" if window.plan.is_practice else "heats", "Plan", "auto_awesome")


def tools(window: Window, boats: Sequence[BoatView], needs_repair: bool) -> Tools:
    """``needs_repair`` says that the day as a whole has a fault to mend."""
    if window.document.event.over:
        return Tools([Tool("reopen", "Reopen", "lock_open")], [])
    steps = _steps(window, boats, needs_repair)[:_STEPS_IN_VIEW]
    return Tools(steps, [tool for tool in _all(window) if tool not in steps])


def _steps(window: Window, boats: Sequence[BoatView], needs_repair: bool) -> list[Tool]:
    """A boat is seated, mended, told and raced, in that order."""
    if not window.document.event.seated:
        return [seating_tool(window)]
    if window.heat <= window.plan.raced:
        return [Tool("heat", "Next to race", "skip_next", {"heat": window.document.next_heat})]
    heat = window.plan.heats[window.heat - 1]
    is_due = [
        (_REPAIR, needs_repair or any(boat.needs_repair for boat in boats)),
        (_CALL_OUT, any(boat.lineup.changed for boat in boats)),
        (_ADVICE, any(boat.advice and boat.status != Status.READY for boat in boats if boat.is_shown)),
        (_SHARE, (heat.is_draft and not window.plan.raced) or window.plan.is_practice),
        (_ending(window), True),
    ]
    steps = [tool for tool, due in is_due if due]
    if _REPAIR not in steps and any(boat.may_gain_by_repair for boat in boats):
        # A day of several heats is often unproven as it comes from the planner, so there a repair is only on offer.
        steps.insert(1 if len(window.plan.heats) > 1 else 0, _REPAIR)
    return steps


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
