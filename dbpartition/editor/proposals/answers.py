"""What answers propose: ticks in one event, and nothing else."""

from collections.abc import Container, Mapping

from dbpartition.coach.model.club import PRESENCE, fields_of
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.seats import format_numbers
from dbpartition.coach.rules.rule import Fields
from dbpartition.editor import events
from dbpartition.editor.document import Document
from dbpartition.editor.proposals.lines import Group, Proposal
from dbpartition.editor.proposals.remembering import habits_for, remembering
from dbpartition.editor.reading import Answers, Opened
from dbpartition.editor.season import Season

GROUPS = {"confirmed": Group.COMING, "maybe": Group.MAYBE, "no": Group.NOT_COMING}


def with_answers(proposal: Proposal, opened: Opened, answers: Answers) -> Season:
    """They replace the earlier ones, and leave the seats and the rules."""
    document = events.at_work(proposal.season.document())
    if document.event.id != proposal.season.shown and not proposal.tick(
        Group.EVENTS, "next", "A new event for these answers, since the one on show is over"
    ):
        return proposal.season
    club = document.club
    members = {member: person for member, person in answers.members.items() if member in club.members}
    habits = [one for one in habits_for(opened, proposal.season, club) if one.headings == opened.headings]
    aliases = dict(habits[0].said) if habits and habits[0].purpose == opened.purpose else {}
    for name, (member, person) in answers.strangers.items():
        if member in members and proposal.tick(Group.SAME, member, f"{name} is {person.name}", ticked=False):
            members[member] = person
            aliases[member] = {"name": name}
    said = {member: fields_of(person, PRESENCE) for member, person in members.items()}
    return remembering(proposal.season, opened, with_ticks(proposal, document, said, said), aliases)


def with_ticks(
    proposal: Proposal, document: Document, said: Mapping[Id, Fields], news: Container[Id]
) -> Document:
    """Offer each answer that differs from the event's. Only those of the members in ``news`` have a tick."""
    here = document.latest.by_name
    changes = {}
    for member, fields in said.items():
        person = here[document.club.members[member].name]
        if fields_of(person, fields) == fields:
            continue
        answer = person.model_copy(update=fields)
        heats = [heat for heat in answer.heats or () if heat <= len(document.heats)]
        text = (
            f"{person.name}, for heats {format_numbers(heats)}" if answer.heats is not None else person.name
        )
        if proposal.tick(GROUPS[answer.attendance], (member, answer.attendance), text, member in news):
            changes[member] = fields
    return document.with_own(changes) if changes else document
