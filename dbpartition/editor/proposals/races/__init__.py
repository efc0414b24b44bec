"""What a schedule proposes: the races of a new regatta, or the changes to the one on show."""

from dbpartition.coach.regatta import schedule_line
from dbpartition.coach.roster import Schedule
from dbpartition.editor.proposals.lines import Group, Proposal
from dbpartition.editor.proposals.races.changes import Changes
from dbpartition.editor.reading import Opened
from dbpartition.editor.wording import worded

_NEWER, _NEW = "newer", "new"


def with_schedule(proposal: Proposal, opened: Opened, schedule: Schedule) -> None:
    """Give the proposal its ``races`` for a new regatta, or else its ``revision``."""
    proposal.notes += map(worded, schedule.notes)
    document = proposal.season.document() if proposal.season.events else None
    if document and document.event.kind == "regatta" and not document.event.over:
        changes = Changes(proposal, document, schedule)
        options = {_NEWER: f"Changes to {document.event.name}", _NEW: "A new regatta"}
        # A file that was chosen as "Regatta from a file" has its purpose already.
        usual = _NEWER if changes.is_the_same_day and not opened.upload.purpose else _NEW
        if proposal.choose(Group.QUESTIONS, "schedule", "The schedule is for", options, usual) == _NEWER:
            proposal.revision = changes.proposed()
            return
    proposal.races = [
        entry
        for group, entries in ((Group.RACES, schedule.entries), (Group.NO_RACES, schedule.doubtful))
        for number, entry in enumerate(entries)
        if proposal.tick(group, (group, number), schedule_line(entry), group == Group.RACES)
    ]
