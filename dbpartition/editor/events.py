"""New events: the first of a club, and further ones for its people."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from dbpartition.coach import edits
from dbpartition.coach.instructions import Instructions, blank_lineup
from dbpartition.coach.model.boat import RANGES
from dbpartition.coach.model.club import ENROLMENT, Club, Roll, fields_of
from dbpartition.coach.model.ids import Id, new_id
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import MAX_NAME, Roster
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.race import Entry, Race
from dbpartition.coach.model.units import Unit
from dbpartition.coach.recording import new_event
from dbpartition.coach.regatta import empty_regatta
from dbpartition.coach.viewing import as_if_weighed, people_of
from dbpartition.editor.document import Document

_RULES_OF_A_CLUB = ("trim", "tolerance", "drum", "oar", "exempt_ends")
_RULES_OF_A_CREW = ("rows", "crew", *RANGES, *(f"{key}_by_size" for key in RANGES))


def event_of(plan: Plan, club: Club, ids: Mapping[str, Id] | None = None, **fields: Any) -> Document:
    """``plan`` as a new event of today's. ``ids`` says who its people are, if their names do not."""
    return Document.of(club, new_event(plan, club, ids, **_identity(), **fields))


def empty_club(unit: Unit = "kg") -> Document:
    return event_of(as_plan(blank_lineup((), unit)), Club(id=new_id(), roll=Roll(unit=unit)), fitted=True)


def copy_of(document: Document, title: str) -> Document:
    """Its seats, rules and ticks, for another day: nothing is raced or told, and nobody is missing."""
    fresh = document.raced_up_to(0)
    known = edits.tell_starts(fresh.plan)
    plan = edits.each_boat(known, lambda lineup: lineup.replace(missing=(), previous=None, result=None), 1)
    members = tuple(document.club.members)
    return fresh.replace(plan, **_identity(), title=title[:MAX_NAME], origin="", arrivals=(), members=members)


def at_work(document: Document) -> Document:
    """The event that a file is for: the one on show, or if that is over, the next of its kind."""
    if not document.event.over:
        return document
    if document.event.kind == "practice":
        return practice(document, "", coming=False)
    return race_day(document, "", coming=True)


def race_day(document: Document, title: str, coming: bool) -> Document:
    """One boat, which Plan heats turns into a day. After another race day, it is for the same kind of crew."""
    is_alike = document.event.kind == "race day"
    crew = {key: getattr(document.latest.rules, key) for key in _RULES_OF_A_CREW} if is_alike else {}
    lineup = edits.update_rules(_blank(document, coming), **crew)
    return _following(document, as_plan(lineup), title, fitted=document.event.fitted or not is_alike)


def practice(document: Document, title: str, coming: bool) -> Document:
    lineup = edits.update_rules(_blank(document, coming), paddlers_drum=False, people_cross=True)
    return _following(
        document, Plan.of([[lineup.replace(race=Race(name="Practice", goal="matched"))]]), title
    )


def regatta(
    document: Document,
    title: str,
    coming: bool,
    entries: Sequence[Entry],
    rest: int,
    rules: Instructions | None = None,
) -> Document:
    """It starts with the squads and the age classes that the event on show knows."""
    blank = _blank(document, coming=True)
    known = document.latest.by_name
    entrants = (
        as_if_weighed(person).replace(**fields_of(known.get(person.name, person), ENROLMENT))
        for person in blank.people
    )
    plan = empty_regatta(Roster(unit=blank.unit, people=tuple(entrants)), entries, rules, rest)
    # A steer or a drummer whom the schedule names is coming.
    named = {p.name for _, _, lineup in plan.lineups() for p in lineup.people if p.must_race}
    people = {
        person.name: {
            "weight": person.weight,
            "attendance": "confirmed" if coming or person.name in named else "no",
        }
        for person in blank.people
    }
    plan = edits.update_rules(edits.update_people(plan, people), **_club_rules(document))
    return _following(document, plan, title)


def _blank(document: Document, coming: bool) -> Lineup:
    club = document.club
    people = people_of(club, club.roll)
    lineup = blank_lineup((people.person(member, coming) for member in club.members), club.unit)
    return edits.update_rules(lineup, **_club_rules(document))


def _club_rules(document: Document) -> dict[str, Any]:
    return {key: getattr(document.latest.rules, key) for key in _RULES_OF_A_CLUB}


def _following(document: Document, plan: Plan, title: str, fitted: bool = False) -> Document:
    return event_of(plan, document.club, title=title[:MAX_NAME], fleet=document.event.fleet, fitted=fitted)


def _identity() -> dict[str, Any]:
    return {"id": new_id(), "date": date.today().isoformat()}
