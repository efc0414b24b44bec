"""What a window shows, as values for the templates."""

from dataclasses import dataclass
from typing import Any
from unicodedata import east_asian_width

from dbpartition.coach import rules, sheets
from dbpartition.coach.calls import calls, closing_lines, is_gone
from dbpartition.coach.legality import Status, broken_rules, verdict, verdict_for_coach
from dbpartition.coach.model.club import FACTS
from dbpartition.coach.model.hints import UseTrial
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.makeup import mean_strength, paddlers_line, power_line
from dbpartition.coach.model.names import counted, listed, name_key
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.remembering import remembered
from dbpartition.coach.model.trim import Balance
from dbpartition.coach.model.units import format_weight
from dbpartition.coach.rules.advice import end_notes
from dbpartition.coach.rules.entry import entry_line
from dbpartition.coach.rules.notes import crossing_line, lineup_notes, plan_notes
from dbpartition.coach.rules.places import NO_WEIGHT
from dbpartition.coach.rules.rule import Broken
from dbpartition.editor import demo, enrolment, rankings
from dbpartition.editor.document import Document
from dbpartition.editor.forms import Widget
from dbpartition.editor.offers import Offer, offered_advice
from dbpartition.editor.proposals import purposes
from dbpartition.editor.proposals.lines import Group
from dbpartition.editor.season import Season
from dbpartition.editor.uploads import MAX_UPLOAD
from dbpartition.editor.window import Window
from dbpartition.editor.wording import day_of, worded

MOST_SHOWN = 80
"""A longer list of people is cut short, and gets a search box."""


@dataclass(frozen=True)
class Gauge:
    """``needle`` and ``band`` are percentages of the track, whose middle is the target."""

    ends: tuple[str, str]
    reading: str
    target: str
    needle: float
    band: float
    good: bool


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
        return entry_line(self.lineup.rules)


def gauges(lineup: Lineup, balance: Balance | None = None) -> list[Gauge]:
    """For the lineup as it is, or at another ``balance``."""
    balance = balance or lineup.balance
    tolerance = lineup.rules.tolerance

    def swing(offset: float) -> float:
        """Fine near the target, and never off the end."""
        return round(50 * offset / (abs(offset) + max(3 * tolerance, 4)), 2)

    def gauge(ends: tuple[str, str], gap: float, target: float, error: float) -> Gauge:
        heavy = ends[0] if gap > 0 else ends[1]
        wanted = ends[0] if target > 0 else ends[1]
        aim = f"{wanted.lower()} +{round(abs(target), 1):g}" if target else "level"
        return Gauge(
            ends=ends,
            reading=f"{heavy} +{format_weight(abs(gap), lineup.unit)}" if round(gap, 2) else "Level",
            target=f"{aim} ± {round(tolerance, 2):g}",
            needle=50 - swing(gap - target),
            band=2 * swing(tolerance),
            good=not error,
        )

    return [
        gauge(("Left", "Right"), balance.left_right, 0, balance.left_right_error),
        gauge(("Bow", "Stern"), balance.trim, lineup.rules.trim, balance.front_back_error),
    ]


def remarks(person: Person, rows: int) -> list[str]:
    """What the ``roster`` command says of someone, but for the rows that this boat lacks and what a tick says."""
    allowed = person.allowed_rows and tuple(row for row in person.allowed_rows if row <= rows)
    attendance = "confirmed" if person.attendance == "no" else person.attendance
    return rules.remarks(person.replace(allowed_rows=allowed, attendance=attendance))


def bench_label(lineup: Lineup, person: Person) -> str:
    """Why someone is ashore. A missing weight shows by itself."""
    if reason := rules.why_out(lineup, person):
        return "" if reason is NO_WEIGHT else reason.label
    return "set aside" if person.name in lineup.rules.bench else ""


def matching(names: list[str], search: str) -> list[str]:
    """Only a long list is searched."""
    key = name_key(search) if len(names) > MOST_SHOWN else ""
    return [name for name in names if key in name_key(name)]


def roster(window: Window) -> dict[str, Any]:
    """A box for a missing weight stays once it is filled, so that the next does not move from under a finger."""
    people = window.document.latest.by_name
    names = matching(list(people), window.search)
    unweighed = [name for name in names if people[name].weight is None and people[name].active][:MOST_SHOWN]
    boxes = {name: window.weighed.get(name, "") for name in names if name in (*unweighed, *window.weighed)}
    document = window.document
    here = {
        name for name, person in people.items() if person.available and name not in document.latest.missing
    }
    return {
        "names": names,
        "boxes": boxes,
        "here": here,
        "enrolment": enrolment.wanted(document, window.history.season),
        "own": _own_facts(document),
        "arrivals": _waiting(window, window.open_heat),
    }


def _own_facts(document: Document) -> dict[str, tuple[str, ...]]:
    """For each name, which of their facts hold for this event alone."""
    members = document.club.members
    return {
        members[member].name: tuple(
            key.replace("_", " ") for key in fields if key in FACTS and key != "side_given"
        )
        for member, fields in document.event.heats[-1].own.items()
        if member in members
    }


def events(window: Window) -> dict[str, Any]:
    return {"events": window.history.season.events}


def proposal(window: Window) -> dict[str, Any]:
    """What the file that is open would change."""
    pending = window.editor.pending
    assert pending is not None, "The page is shown only while there is a file."
    season = window.history.season
    made = pending.proposal(season)
    reading = pending.opened.reading
    # The proposal says which trial will be in use, since it knows the club's own too.
    on_reading = [note for note in reading.notes if not isinstance(note.hint, UseTrial)] if reading else []
    return {
        "opened": pending.opened,
        "proposal": made,
        "purposes": purposes(pending.opened, season),
        "notes": [*made.notes, *map(worded, on_reading)],
        "target": _target(season, made.season),
    }


def _target(before: Season, after: Season) -> str:
    """What to call the event that a file's ticks are for, if there could be any doubt."""
    if not (before.events and after.events):
        return ""
    event = after.find(after.shown)
    return event.title if any(old.id == event.id for old in before.events) else "a new event"


def board(window: Window) -> dict[str, Any]:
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
        "arrivals": _waiting(window, window.heat),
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


def _waiting(window: Window, heat: int) -> list[str]:
    """Late arrivals who could race in ``heat``, and have no seat in any heat to come."""
    plan = window.plan
    if not window.document.arrivals or heat <= plan.raced or window.document.event.over or window.solving:
        return []
    seated = {name for _, _, lineup in plan.to_race() for name in lineup.seating.values()}
    reserves = rules.reserves(plan.lineup(heat))
    return [name for name in window.document.arrivals if name in reserves and name not in seated]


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


def sheet_options(window: Window) -> sheets.Options:
    choices = window.sheet_choices
    return sheets.Options(
        title=window.document.event.title,
        heat=choices.heat if 1 <= choices.heat <= len(window.plan.heats) and not window.plan.lone else None,
        paper=choices.paper,
        weights=choices.weights,
        backups=choices.backups,
    )


def sharing(window: Window) -> dict[str, Any]:
    document = window.document
    chat = sheets.render(document.plan, "txt", sheet_options(window)) if document.event.seated else b""
    return {
        "faults": _faults(document.plan),
        "has_changes": any(boat.changed for _, _, boat in document.plan.to_race(sheet_options(window).heat)),
        "choices": window.sheet_choices,
        "chat": chat.decode(),
    }


def _faults(plan: Plan) -> list[str]:
    """What is wrong with the boats to come, and with the day."""
    verdicts = [(lineup.title, verdict(lineup)) for _, _, lineup in plan.to_race()]
    faults = [(title, found) for title, found in verdicts if found.status != Status.READY]
    if plan.lone:
        return [str(found) for _, found in faults]
    in_day = [broken.text for broken in broken_rules(plan) if broken.heat is None]
    return [*(f"{title}: {found}" for title, found in faults), *in_day, *plan.shortfalls]


VIEWS = {
    "events": events,
    "roster": roster,
    "boat": board,
    "share": sharing,
    "trials": rankings.trials,
    "record": rankings.record,
}
"""Each has a template of the same name."""


def page(window: Window) -> dict[str, Any]:
    values = frame(window)
    view = (VIEWS | {"proposal": proposal}).get(values["view"])
    return values | view(window) if view else values


def _view(window: Window) -> str:
    if window.view == "proposal" and window.editor.pending:
        return "proposal"
    if window.history.document is None:
        return "welcome"
    return window.view if window.view in VIEWS else "roster"


def frame(window: Window) -> dict[str, Any]:
    """What every template can use."""
    document = window.history.document
    home = window.editor.home
    letters = set("".join(document.latest.by_name)) if document and home.serves_font else set()
    return {
        "history": window.history,
        "home": home,
        "is_demo": demo.is_on(window),
        "document": document,
        "event": document and document.event,
        "view": _view(window),
        "message": window.message,
        "news": window.news or window.history.notice,
        "search": window.search,
        "wide_letters": "".join(sorted(letter for letter in letters if east_asian_width(letter) == "W")),
    }


TEMPLATE_GLOBALS = {
    "Group": Group,
    "Status": Status,
    "Widget": Widget,
    "bench_label": bench_label,
    "calls": remembered(calls),
    "closing_lines": closing_lines,
    "gauges": gauges,
    "max_upload": MAX_UPLOAD,
    "most_shown": MOST_SHOWN,
    "remarks": remarks,
    "why_absent": rules.why_absent,
}
TEMPLATE_FILTERS = {"weight": format_weight, "listed": listed, "counted": counted, "day": day_of}
