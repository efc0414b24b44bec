"""What a schedule proposes: the races of a new regatta, or the changes to the one on show."""

from dbpartition.coach.regatta import schedule_line
from dbpartition.coach.roster import Schedule
from dbpartition.editor.proposals.lines import Group, Proposal
from dbpartition.editor.proposals.races.changes import Changes
from dbpartition.editor.reading import Opened
from dbpartition.editor.wording import worded

_NEWER, _NEW = "newer", "new"


def _usual(opened: Opened, likeness: float) -> str | None:
    """A file that was chosen for a new regatta has its purpose already. One that is a little alike is asked about."""
    if opened.upload.purpose or not likeness:
        return _NEW
    return _NEWER if likeness >= 0.5 else None


def with_schedule(proposal: Proposal, opened: Opened, schedule: Schedule) -> None:
    """Give the proposal its ``races`` for a new regatta, or else its ``revision``."""
    proposal.notes += map(worded, schedule.notes)
    document = proposal.season.document() if proposal.season.events else None
    if document and document.event.kind == "regatta" and not document.event.over:
        changes = Changes(proposal, document, schedule)
        options = {_NEWER: f"Changes to {document.event.name}", _NEW: "A new regatta"}
        usual = _usual(opened, changes.likeness)
        if proposal.choose(Group.QUESTIONS, "schedule", "The schedule is for", options, usual) == _NEWER:
            proposal.revision = changes.proposed()
            return
    proposal.races = [
        entry
        for group, entries in ((Group.RACES, schedule.entries), (Group.NO_RACES, schedule.doubtful))
        for number, entry in enumerate(entries)
        if proposal.tick(group, (group, number), schedule_line(entry), group == Group.RACES)
    ]
