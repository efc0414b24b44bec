"""The heat on show: its boats, its bench and its tools."""

from dataclasses import dataclass
from typing import Any

from dbpartition.coach import rules
from dbpartition.coach.calls import is_gone
from dbpartition.coach.legality import Status, broken_rules, verdict, verdict_for_coach
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.makeup import mean_strength, paddlers_line, power_line
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.rules.advice import end_notes
from dbpartition.coach.rules.entry import race_line
from dbpartition.coach.rules.notes import crossing_line, lineup_notes, plan_notes
from dbpartition.coach.rules.places import NO_WEIGHT
from dbpartition.coach.rules.rule import Broken
from dbpartition.editor import rankings
from dbpartition.editor.offers import Offer, offered_advice
from dbpartition.editor.views.people import matching, waiting
from dbpartition.editor.window import Window
from dbpartition.editor.wording import worded


@dataclass(frozen=True)
class BoatView:
    number: int
    lineup: Lineup
    broken: list[Broken]
    notes: list[str]
    repair_mends: bool = False

    @property
    def status(self) -> Status:
        return verdict(self.lineup).status

    @property
    def is_weighed(self) -> bool:
        """Whether the gauges mean anything."""
        return bool(self.lineup.seating) and self.lineup.is_weighed

    @property
    def gone(self) -> list[str]:
        """Who had a seat when the crew was last told, and has not come."""
        told = (self.lineup.previous or {}).values()
        return [name for name in told if is_gone(self.lineup, name)]

    @property
    def verdict(self) -> str:
        return f"{verdict_for_coach(self.lineup)} {paddlers_line(self.lineup)}"

    @property
    def advice(self) -> list[Offer]:
        return offered_advice(self.lineup)

    @property
    def end_notes(self) -> list[str]:
        return [worded(note) for note in end_notes(self.lineup)]

    @property
    def power(self) -> str:
        return power_line(self.lineup)

    @property
    def strength(self) -> str:
        """What the boats of a practice are matched or ranked by."""
        return mean_strength(self.lineup) if self.lineup.race else ""

    @property
    def entry(self) -> str:
        return race_line(self.lineup.rules, self.lineup.race)


def bench_label(lineup: Lineup, person: Person) -> str:
    """Why someone is ashore. A missing weight shows by itself."""
    if reason := rules.why_out(lineup, person):
        return "" if reason is NO_WEIGHT else reason.label
    return "set aside" if person.name in lineup.rules.bench else ""


def values(window: Window) -> dict[str, Any]:
    """The heat on show: its boats, its bench and its tools."""
    plan = window.plan
    lineup = plan.lineup(window.heat)
    broken = broken_rules(plan) if window.document.event.seated else []
    ashore = [*lineup.bench, *lineup.missing]
    return {
        "plan": plan,
        "heat": window.heat,
        "chosen": window.chosen,
        "playback": window.playback,
        "races": plan.races if len(plan.heats) > 1 else {},
        "statuses": [{verdict(boat).status for boat in heat.boats} for heat in plan.heats],
        "day_faults": [] if plan.lone or window.heat <= plan.raced else [b for b in broken if b.heat is None],
        "boats": _boats(window, broken),
        "lineup": lineup,
        "reserves": set(rules.reserves(lineup)),
        "arrivals": waiting(window, window.heat),
        "crossing": _crossing(window),
        "reason": _reason(window),
        "results": rankings.on_the_board(window, lineup),
        "offers_repair": _offers_repair(window),
        "ashore": ashore,
        "names": matching(ashore, window.search),
        "can_watch": window.editor.agents is not None,
    }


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


def _boats(window: Window, broken: list[Broken]) -> list[BoatView]:
    """A note that holds for the first boat is not repeated."""
    if playback := window.playback:
        kept = window.plan.lineup(playback.heat, playback.boat).reseated(playback.lineup.seating)
        return [BoatView(playback.boat, kept, broken_rules(kept), [])]
    views: list[BoatView] = []
    for number, lineup in enumerate(window.plan.heats[window.heat - 1].boats, 1):
        own = [
            fault for fault in broken if (fault.heat, fault.boat) == (window.heat, number) or window.plan.lone
        ]
        notes = [worded(note) for note in lineup_notes(lineup)]
        if views:
            notes = [note for note in notes if note not in views[0].notes]
        else:
            has_own_card = crossing_line(window.plan.heats[0].boats)
            notes += (worded(note) for note in plan_notes(window.plan) if note.fact != has_own_card)
        mends = window.ready_seatings.can_mend((window.document.event.id, window.heat, number), lineup)
        views.append(BoatView(number, lineup, own, notes, mends))
    return views
