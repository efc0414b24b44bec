"""The heat on show: its boats, its bench and its tools."""

from typing import Any

from dbpartition.coach import rules
from dbpartition.coach.legality import Status, broken_rules, verdict
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.rules.places import NO_WEIGHT
from dbpartition.editor import rankings
from dbpartition.editor.views.boats import boats_on_show
from dbpartition.editor.views.people import matching, waiting
from dbpartition.editor.views.tools import tools
from dbpartition.editor.window import Window


def bench_label(lineup: Lineup, person: Person) -> str:
    """Why someone is ashore. A missing weight shows by itself."""
    if reason := rules.why_out(lineup, person):
        return "" if reason is NO_WEIGHT else reason.label
    return "set aside" if person.name in lineup.rules.bench else ""


def values(window: Window) -> dict[str, Any]:
    plan = window.plan
    lineup = plan.lineup(window.heat)
    broken = broken_rules(plan) if window.document.event.seated else []
    people = lineup.by_name
    # Whoever has just left the boat is not to be looked for among all those who never came.
    ashore = sorted((*lineup.bench, *lineup.missing), key=lambda name: not people[name].available)
    boats = boats_on_show(window, broken)
    is_to_come = window.heat > plan.raced
    day_faults = [fault for fault in broken if fault.heat is None and is_to_come and not plan.lone]
    offers_repair = _offers_repair(window)
    to_tell = {heat for heat, _, boat in plan.to_race() if boat.changed}
    statuses = [{verdict(boat).status for boat in heat.boats} for heat in plan.heats]
    reserves = set(rules.reserves(lineup))
    arrivals = waiting(window, window.heat)
    return {
        "plan": plan,
        "heat": window.heat,
        "chosen": window.chosen,
        "playback": window.playback,
        "races": plan.races if len(plan.heats) > 1 else {},
        "statuses": statuses,
        "to_tell": to_tell,
        "has_trouble_elsewhere": _has_trouble_elsewhere(window, statuses),
        "day_faults": day_faults,
        "boats": boats,
        "tools": tools(window, boats, bool(day_faults) or offers_repair, to_tell),
        "is_open": is_to_come and not (window.playback or window.document.event.over),
        "lineup": lineup,
        "reserves": reserves,
        "arrivals": arrivals,
        "left_out": [name for name in _left_out(window, lineup, reserves) if name not in arrivals],
        "crossing": _crossing(window),
        "reason": _reason(window),
        "results": rankings.on_the_board(window, lineup),
        "offers_repair": offers_repair,
        "ashore": ashore,
        "names": matching(ashore, window.search),
    }


def _has_trouble_elsewhere(window: Window, statuses: list[set[Status]]) -> bool:
    """Whether another heat to come cannot launch. Its tab says so too, but may be out of sight."""
    to_come = range(window.plan.finished + 1, len(statuses) + 1) if window.document.event.seated else ()
    return any(Status.CANNOT_LAUNCH in statuses[heat - 1] for heat in to_come if heat != window.heat)


def _left_out(window: Window, lineup: Lineup, reserves: set[str]) -> list[str]:
    """Who has come to a practice to paddle, and has no seat, unless the coach has set them aside."""
    event = window.document.event
    if not (lineup.is_practice and event.seated) or event.over or window.playback:
        return []
    people = lineup.by_name
    return [
        name
        for name in lineup.bench
        if people[name].can_paddle and name not in lineup.rules.bench
        if name in reserves or rules.why_out(lineup, people[name]) is NO_WEIGHT
    ]


def _crossing(window: Window) -> dict[str, str]:
    """Who is on their other side at a practice, and which side that is."""
    boats = [] if window.playback else window.plan.heats[window.heat - 1].boats
    return {name: side for boat in boats if boat.rules.people_cross for name, side in boat.across().items()}


def _reason(window: Window) -> str:
    """Why whoever is chosen is where they are, once that has been asked of the boats as they are now."""
    said = window.explanation
    if not (said and window.chosen and said.plan is window.plan):
        return ""
    return said.text if (said.heat, said.name) == (window.heat, window.chosen.name) else ""


def _offers_repair(window: Window) -> bool:
    """Whether the last merge left the event on show with a boat to mend, and it has not been changed since."""
    if window.merge is None:
        return False
    before, after = window.merge
    now = window.document
    is_as_merged = now.event in after.events and now.club in after.clubs
    was_known = any(event.id == now.event.id for event in before.events)
    return is_as_merged and was_known and _needs_mending(before.document(now.event.id).plan, now.plan)


def _needs_mending(before: Plan, after: Plan) -> bool:
    """Whether a boat to come has lost someone, or has changed and is now out of trim or against a rule."""
    earlier = {(heat, boat): lineup for heat, boat, lineup in before.lineups()}
    for heat, boat, lineup in after.to_race():
        old = earlier.get((heat, boat))
        has_lost = old is not None and len(lineup.seating) < len(old.seating)
        if (
            lineup.seating
            and lineup != old
            and (has_lost or broken_rules(lineup) or not lineup.within_tolerance)
        ):
            return True
    return False
