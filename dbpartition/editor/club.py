"""The people whom a club's events share.

The event that was on show last knows them best. Any other catches up with it when it is opened, so a change
costs the same however many events there are.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

from dbpartition.coach import edits, members
from dbpartition.coach.model.people import MAX_PEOPLE, Person
from dbpartition.coach.rules.rule import Fields
from dbpartition.core.errors import InputError
from dbpartition.editor.changes import changes_between
from dbpartition.editor.document import Document

PRESENCE = frozenset({"attendance", "heats"})
DUTIES = frozenset({"locked_seat", "stroke_pair", "must_race", "must_rest", "min_races", "max_races"})
ENROLMENT = frozenset({"squads", "age_classes"})
FACTS = frozenset(Person.model_fields) - PRESENCE - DUTIES - ENROLMENT - {"name", "seat"}
"""These fields of a person hold in all of the club's events, and the others in one."""


def fields_of(person: Person, keys: Iterable[str]) -> Fields:
    return {key: getattr(person, key) for key in keys}


def as_member(person: Person, coming: bool) -> Person:
    """Someone without what held for one event."""
    return Person(name=person.name, attendance="confirmed" if coming else "no", **fields_of(person, FACTS))


def added(document: Document, people: Sequence[Person], heat: int | None = None) -> Document:
    if len(document.plan.people) + len(people) > MAX_PEOPLE:
        raise InputError(f"A club has at most {MAX_PEOPLE:,} people.")
    return document.replace(plan=edits.add_people(document.plan, people, heat or document.next_heat))


def updated(document: Document, changes: Mapping[str, Fields]) -> Document:
    """For the heats to come. A value that is there already is no change, and so costs no proof."""
    people = document.latest.by_name
    new = {name: fields for name, fields in changes.items() if fields_of(people[name], fields) != fields}
    return document.replace(plan=edits.update_people(document.plan, new, document.next_heat))


def renamed(document: Document, old: str, new: str) -> Document:
    if old == new:
        return document
    club = document.club
    in_sheet = {name: person for name, person in club.sheet.people.items() if name not in (old, new)}
    if old in club.sheet.people:
        in_sheet[new] = club.sheet.people[old]
    return document.replace(
        plan=members.rename(document.plan, old, new),
        club=club.replace(renamed=(*club.renamed, (old, new)), sheet=club.sheet.replace(people=in_sheet)),
        arrivals=tuple(new if name == old else name for name in document.arrivals),
    )


def removed(document: Document, names: Collection[str]) -> Document:
    """The sheet still has them, so that a newer copy of it does not bring them back."""
    club = document.club
    return document.replace(
        plan=members.remove(document.plan, names, document.next_heat),
        club=club.replace(renamed=(*club.renamed, *((name, None) for name in names))),
    )


def caught_up(document: Document, newest: Document) -> Document:
    """``document`` with the people of ``newest``. Whoever is new to it has not said that they are coming."""
    before = document = document.in_unit(newest.latest.unit)
    renames = newest.club.renamed[len(document.club.renamed) :]
    for old, new in renames:
        if old in document.latest.by_name:
            document = renamed(document, old, new) if new else removed(document, [old])
    known = document.latest.by_name
    people = newest.plan.people
    document = added(document, [as_member(p, coming=False) for p in people if p.name not in known])
    document = updated(document, {p.name: fields_of(p, FACTS) for p in people if p.name in known})
    return document.replace(club=newest.club, changes=changes_between(before, document))
