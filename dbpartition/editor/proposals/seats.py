"""What a seat chart or a saved plan proposes: an event with its seats. Either may be older than the club's facts."""

from dbpartition.coach import edits
from dbpartition.coach.model.club import ENROLMENT, FACTS, PRESENCE, fields_of
from dbpartition.coach.model.names import counted
from dbpartition.coach.model.people import Person, Reading, Roster
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.editor import events
from dbpartition.editor.copies import SavedPlan
from dbpartition.editor.document import Document, untold
from dbpartition.editor.proposals.lines import Group, Proposal
from dbpartition.editor.proposals.members import LASTING, Intake
from dbpartition.editor.reading import Opened, lineup_of
from dbpartition.editor.season import Season


def with_plan(proposal: Proposal, opened: Opened, saved: SavedPlan) -> Season:
    """Locks and duties in a plan are for its event alone."""
    plan = saved.plan
    people = tuple(Person(name=person.name, **fields_of(person, FACTS | ENROLMENT)) for person in plan.people)
    roster = Roster(unit=plan.lineup(1).unit, people=people)
    intake = Intake(proposal, opened, roster, "apart")
    intake.update(LASTING & FACTS, is_trusted=False)
    fields = {"title": saved.title, "origin": opened.upload.digest, "enrolled": True}
    event = events.event_of(_as_told(plan), intake.document.club, intake.ids, **fields)
    if proposal.tick(Group.EVENTS, "plan", f"A new event: {event.event.name}"):
        intake.document = event
    return intake.season()


def with_chart(proposal: Proposal, opened: Opened, roster: Roster) -> Season:
    """Of a member, a chart gives only the weight: its sides may only say where people sat."""
    as_read = lineup_of(roster).by_name
    people = tuple(as_read[person.name].replace(seat=person.seat) for person in roster.people)
    intake = Intake(proposal, opened, roster.replace(people=people), "apart")
    intake.update({"weight"}, is_trusted=False)
    charted = intake.people
    document = intake.document.with_own(
        {member: fields_of(charted[member], PRESENCE) for member in intake.joined}
    )
    seats = {document.club.members[member].name: one.seat for member, one in charted.items() if one.seat}
    is_shown = document.plan.lone and document.latest.seating == {seat: name for name, seat in seats.items()}
    is_spare = document.plan.lone and not document.event.seated
    text = f"{counted(len(seats), 'seat')} as charted, in {'this event' if is_spare else 'a new event'}"
    if seats and not is_shown and proposal.tick(Group.SEATS, "chart", text):
        if not is_spare:
            document = (
                events.race_day(document, "", True) if document.latest.race else events.copy_of(document, "")
            )
        document = _seated(document, seats, roster.reading).replace(origin=opened.upload.digest)
    intake.document = document
    return intake.season()


def _seated(document: Document, seats: dict[str, str], reading: Reading) -> Document:
    """One boat, under the event's rules but for its size."""
    people = tuple(person.replace(seat=seats.get(person.name)) for person in document.plan.people)
    elsewhere = tuple(name for name in reading.elsewhere if name in document.latest.by_name)
    reading = reading.replace(elsewhere=elsewhere)
    chart = lineup_of(Roster(unit=document.club.unit, people=people, reading=reading))
    rules = {key: value for key, value in document.latest.rules if key not in ("rows", "empty", "bench")}
    return document.replace(_as_told(as_plan(edits.update_rules(chart, **rules))))


def _as_told(plan: Plan) -> Plan:
    """Seats that come from a file may have been handed out, so changes to them are marked."""
    return edits.set_told(plan, untold(plan))
