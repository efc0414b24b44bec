"""The people whom a club's events share.

Only the event on show follows a change to them. Any other catches up when it is opened, so a change costs
the same however many events there are.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

from dbpartition.coach import edits, members
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import name_key
from dbpartition.coach.model.people import MAX_PEOPLE, Person
from dbpartition.coach.model.plan import Plan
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


def differences(old: Person, new: Person, keys: Iterable[str]) -> Fields:
    """Those of the fields in which ``new`` is otherwise."""
    return {key: value for key, value in fields_of(new, keys).items() if value != getattr(old, key)}


def as_member(person: Person, coming: bool) -> Person:
    """Someone without what held for one event."""
    return Person(name=person.name, attendance="confirmed" if coming else "no", **fields_of(person, FACTS))


def added(document: Document, people: Sequence[Person], heat: int | None = None) -> Document:
    """Someone who had been removed starts afresh, and takes all that the next spreadsheet says of them."""
    if len(document.plan.people) + len(people) > MAX_PEOPLE:
        raise InputError(f"A club has at most {MAX_PEOPLE:,} people.")
    new = {name_key(person.name) for person in people}
    others = {name: one for name, one in document.club.sheet.people.items() if name_key(name) not in new}
    plan = edits.add_people(document.plan, people, heat or document.next_heat)
    return document.with_sheet(people=others).replace(plan=plan)


def updated(document: Document, changes: Mapping[str, Fields]) -> Document:
    return document.replace(plan=_updated(document.plan, changes))


def renamed(document: Document, names: Mapping[str, str]) -> Document:
    """``names`` has the new for the old."""
    names = {old: new for old, new in names.items() if old != new}
    club = document.club
    taken = set(names.values()) - names.keys()
    in_sheet = {
        names.get(name, name): with_names(person, names)
        for name, person in club.sheet.people.items()
        if name not in taken
    }
    return document.replace(
        plan=members.rename(document.plan, names),
        club=club.replace(renamed=(*club.renamed, *names.items()), sheet=club.sheet.replace(people=in_sheet)),
        arrivals=tuple(names.get(name, name) for name in document.arrivals),
    )


def with_names(person: Person, names: Mapping[str, str]) -> Person:
    """With new names for those whom they are kept with, or from."""
    pairs = {
        key: tuple(names.get(name, name) for name in getattr(person, key)) for key in ("together", "apart")
    }
    return person.model_copy(update=pairs)


def removed(document: Document, names: Collection[str]) -> Document:
    """The sheet still has them, so that a newer copy of it does not bring them back."""
    club = document.club
    return document.replace(
        plan=members.remove(document.plan, names, document.next_heat),
        club=club.replace(renamed=(*club.renamed, *((name, None) for name in names))),
    )


def caught_up(document: Document, newest: Document) -> Document:
    """``document`` with the people of ``newest``. Whoever is new to it has not said that they are coming."""
    before = document.in_unit(newest.latest.unit)
    names = newest.names_since(before)
    plan = members.remove(before.plan, {old for old, new in names.items() if not new}, before.next_heat)
    plan = members.rename(plan, {old: new for old, new in names.items() if new})
    known = {person.name: person for person in plan.people}
    changed = [p for p in newest.plan.people if p.name not in known or _facts(p) != _facts(known[p.name])]
    plan = _updated(plan, {person.name: _facts(person) for person in changed})
    plan = _joined(plan, [as_member(person, coming=False) for person in changed if person.name not in known])
    plan = _updated(plan, _new_duties(before.club.sheet.people, newest.club.sheet.people, names))
    after = before.replace(plan=plan, club=newest.club)
    return after.replace(changes=changes_between(before, after))


def _new_duties(
    then: Mapping[str, Person], now: Mapping[str, Person], names: Mapping[str, str | None]
) -> dict[str, Fields]:
    """The locks and duties that the spreadsheet has changed between two readings."""
    earlier = {names.get(name, name): person for name, person in then.items()}
    return {
        name: differences(earlier.get(name) or Person(name=name), new, DUTIES) for name, new in now.items()
    }


def levelled(plan: Plan, people: Sequence[Person], raced: int) -> Plan:
    """For a plan whose raced heats are opened again, or whose races change order: ``people`` are the club's.

    Only the last heat is sure to know the club as it is, and raced heats know it as it was.
    """
    plan = plan.with_boats(plan.grid, raced)
    names = {person.name for person in people}
    gone = {name for _, _, lineup in plan.to_race() for name in lineup.by_name if name not in names}
    plan = _updated(members.remove(plan, gone, raced + 1), {person.name: _facts(person) for person in people})
    return _joined(plan, people, len(plan.heats))


def _facts(person: Person) -> Fields:
    return fields_of(person, FACTS)


def _updated(plan: Plan, changes: Mapping[str, Fields]) -> Plan:
    """For the heats to come. A value that all of them have already is no change, and so costs no proof."""
    new = {
        person.name: changes[person.name]
        for _, _, lineup in plan.to_race()
        for person in lineup.people
        if person.name in changes and fields_of(person, changes[person.name]) != changes[person.name]
    }
    return edits.update_people(plan, new, plan.raced + 1) if new else plan


def _joined(plan: Plan, people: Sequence[Person], heat: int | None = None) -> Plan:
    """Each boat to come, or each from ``heat`` on, gains those whom it lacks."""

    def change(lineup: Lineup) -> Lineup:
        known = lineup.by_name
        return edits.add_people(lineup, [person for person in people if person.name not in known])

    return edits.each_boat(plan, change, heat or plan.raced + 1) if people else plan
