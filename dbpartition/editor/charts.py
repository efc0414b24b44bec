"""A seat chart as an event."""

from dbpartition.coach import edits
from dbpartition.coach.instructions import charted_lineup, empty_lineup
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.people import Reading, Roster
from dbpartition.coach.model.plan import as_plan
from dbpartition.editor import events
from dbpartition.editor.document import Document, untold
from dbpartition.editor.merging import People
from dbpartition.editor.uploads import Upload


def seats_of(people: People) -> Seating:
    return {person.seat: name for name, person in people.items() if person.seat}


def lineup_of(roster: Roster) -> Lineup:
    """The boat is sized as if everyone had a weight, since the coach is about to give the missing ones."""
    weighed = tuple(map(events.as_if_weighed, roster.people))
    stand_in = Roster(unit=roster.unit or "kg", people=weighed, reading=roster.reading)
    lineup = charted_lineup(stand_in) if roster.is_chart else empty_lineup(stand_in)
    weights = {person.name: person.weight for person in roster.people}
    people = (person.model_copy(update={"weight": weights[person.name]}) for person in lineup.people)
    return lineup.replace(people=tuple(people))


def with_seats(document: Document, seating: Seating, upload: Upload, reading: Reading) -> Document:
    """A chart is an event of its own, unless the one on show has nothing to lose by it."""
    is_reread = upload.earlier is not None and document.origin == upload.digest
    if document.plan.heats[0].race:
        event = events.race_day(document, "", coming=True)
    elif is_reread or (document.plan.lone and not document.seated):
        event = document
    else:
        event = events.copy_of(document, "")
    seats = {name: seat for seat, name in seating.items()}
    people = tuple(person.model_copy(update={"seat": seats.get(person.name)}) for person in event.plan.people)
    chart = lineup_of(Roster(unit=event.latest.unit, people=people, reading=reading))
    rules = event.latest.rules
    of_chart = {"rows", "empty", "bench"}
    plan = as_plan(edits.update_rules(chart, **{key: value for key, value in rules if key not in of_chart}))
    told = edits.set_told(plan, untold(plan))
    return event.replace(plan=told, origin=upload.digest, changes=document.changes, heat=0, arrivals=())
