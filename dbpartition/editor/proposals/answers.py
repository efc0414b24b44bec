"""What answers propose: ticks in one event, and nothing else."""

from dbpartition.coach.model.club import fields_of
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.seats import format_numbers
from dbpartition.editor import events
from dbpartition.editor.proposals.identity import identified
from dbpartition.editor.proposals.lines import Group, Proposal
from dbpartition.editor.proposals.remembering import habits_for, remembering
from dbpartition.editor.reading import Answers, Opened
from dbpartition.editor.season import Season

_GROUPS = {"confirmed": Group.COMING, "maybe": Group.MAYBE, "no": Group.NOT_COMING}


def starts_next_event(proposal: Proposal) -> bool:
    return proposal.tick(Group.EVENTS, "next", "A new event, since the one on show is over")


def with_answers(proposal: Proposal, opened: Opened, answers: Answers) -> Season:
    """They replace the earlier ones, and leave the seats and the rules."""
    document = events.at_work(proposal.season.document())
    if document.event.id != proposal.season.shown and not starts_next_event(proposal):
        return proposal.season
    club = document.club
    replies = answers.replies
    habits = habits_for(opened, proposal.season, club)
    people = [Person.model_construct(name=name) for name in replies.said]
    found = identified(proposal, people, club, habits, answers.ids)
    said = {member: replies.said[name] for name, member in found.ids.items()}
    changes = {}
    for member, person in document.people.items():
        fields = {"attendance": "confirmed", "heats": None} | said.get(member, replies.unlisted)
        if fields == fields_of(person, fields):
            continue
        answer = person.replace(**fields)
        text = person.name
        if answer.heats is not None:
            text += (
                f", for heats {format_numbers(heat for heat in answer.heats if heat <= len(document.heats))}"
            )
        if proposal.tick(_GROUPS[answer.attendance], (member, answer.attendance), text):
            changes[member] = fields
    earlier = [one.said for one in habits if (one.headings, one.purpose) == (opened.headings, opened.purpose)]
    aliases = {member: {"name": name} for name, member in found.ids.items() if name in found.decided}
    kept = {
        one: cells for said in earlier for one, cells in said.items() if cells["name"] not in found.decided
    }
    return remembering(proposal.season, opened, document.with_own(changes), kept | aliases)
