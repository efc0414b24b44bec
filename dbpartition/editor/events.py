"""New events: the first of a club, and further ones for its people."""

from collections.abc import Sequence
from datetime import datetime
from secrets import token_hex
from typing import Any

from dbpartition.coach import edits
from dbpartition.coach.instructions import blank_lineup, empty_lineup
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import Person, Reading, Roster
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.race import Entry, Race
from dbpartition.coach.model.units import Unit
from dbpartition.coach.regatta import empty_regatta
from dbpartition.editor.club import DUTIES, ENROLMENT, as_member, fields_of, levelled
from dbpartition.editor.document import Club, Document, untold

_RULES_OF_A_CLUB = ("trim", "tolerance", "drum", "oar", "exempt_ends")


def first_event(saved: Lineup | Plan, reading: Reading) -> Document:
    """Seats that come from a file may have been handed out, so changes to them are marked."""
    plan = as_plan(saved)
    return Document(
        **_identity(),
        plan=edits.set_told(plan, untold(plan)),
        club=Club(id=token_hex(8)),
        reading=reading,
        digest="",
    )


def empty_club(unit: Unit) -> Document:
    return first_event(blank_lineup((), unit), Reading())


def only_people(document: Document) -> Document:
    people = [as_member(person, coming=True) for person in document.plan.people]
    plan = as_plan(blank_lineup(people, document.latest.unit))
    return _next_event(document, "", plan).replace(id=document.club.id, made="")


def copy_of(document: Document, title: str) -> Document:
    """Its seats, rules and ticks, for another day: nothing is raced or told, and nobody is missing."""
    plan = levelled(document.plan, document.plan.people, 0) if document.plan.raced else document.plan
    plan = edits.each_boat(plan, lambda lineup: lineup.replace(missing=(), previous=None), 1)
    enrolment = {key: said for key, said in document.heard.items() if key in ENROLMENT}
    return _next_event(document, title, plan).replace(enrolled=document.enrolled, heard=enrolment)


def following(document: Document) -> Document:
    """For a file that is opened when no event is at work."""
    if document.plan.is_practice:
        return practice(document, "", coming=False)
    return race_day(document, "", coming=True)


def race_day(document: Document, title: str, coming: bool) -> Document:
    """One boat, which Plan heats turns into a day."""
    blank = _blank(document, coming)
    if document.plan.is_regatta or document.plan.is_practice:
        lineup = edits.update_rules(blank, rows=_rows_for(blank.people, blank.unit))
    else:
        rules = document.latest.rules
        same_crew = {key: getattr(rules, key) for key in ("rows", "crew", "mixed", "women", "men")}
        lineup = edits.update_rules(blank, **same_crew)
    return _next_event(document, title, as_plan(lineup))


def practice(document: Document, title: str, coming: bool) -> Document:
    lineup = edits.update_rules(_blank(document, coming), paddlers_drum=False)
    return _next_event(
        document, title, Plan.of([[lineup.replace(race=Race(name="Practice", goal="matched"))]])
    )


def regatta(document: Document, title: str, coming: bool, entries: Sequence[Entry], rest: int) -> Document:
    blank = _blank(document, coming=True)
    club = Roster(unit=blank.unit, people=tuple(map(as_if_weighed, blank.people)))
    plan = empty_regatta(club, entries, rest_minutes=rest)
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
    return _next_event(document, title, plan)


def as_if_weighed(person: Person) -> Person:
    """For what refuses people without weights, which the coach is about to give."""
    return person.model_copy(update={"weight": person.weight or 1.0})


def _rows_for(people: Sequence[Person], unit: Unit) -> int:
    everyone = (as_if_weighed(person).model_copy(update={"attendance": "confirmed"}) for person in people)
    return empty_lineup(Roster(unit=unit, people=tuple(everyone))).rules.rows


def _blank(document: Document, coming: bool) -> Lineup:
    """Of locks and duties, only those that the spreadsheet gives outlast an event."""
    in_sheet = document.club.sheet.people
    typed = ENROLMENT - document.heard.keys()  # Squads from the spreadsheet are read for each regatta.
    people = []
    for person in document.plan.people:
        duties = fields_of(in_sheet[person.name], DUTIES) if person.name in in_sheet else {}
        people.append(as_member(person, coming).model_copy(update=duties | fields_of(person, typed)))
    return edits.update_rules(blank_lineup(people, document.latest.unit), **_club_rules(document))


def _club_rules(document: Document) -> dict[str, Any]:
    rules = document.latest.rules
    return {key: getattr(rules, key) for key in _RULES_OF_A_CLUB}


def _next_event(document: Document, title: str, plan: Plan) -> Document:
    return document.replace(
        **_identity(),
        title=title,
        origin="",
        changes=(),
        heard={},
        received=None,
        plan=plan,
        reading=Reading(),
        digest="",
        heat=0,
        arrivals=(),
        enrolled="",
    )


def _identity() -> dict[str, Any]:
    return {"id": token_hex(8), "made": datetime.now().isoformat(timespec="milliseconds")}
