"""What a file would do to the work, as lines for the coach to tick.

A proposal is made afresh from the file, the work and her answers so far, so its result is always what its lines say.
"""

from collections.abc import Mapping

from dbpartition.coach.roster import Schedule
from dbpartition.core.errors import InputError
from dbpartition.editor.copies import Copy, SavedPlan
from dbpartition.editor.proposals import answers, members, merging, races, seats, trials
from dbpartition.editor.proposals.lines import Answer, Proposal
from dbpartition.editor.reading import Answers, Opened, People
from dbpartition.editor.season import Season
from dbpartition.editor.uploads import Purpose
from dbpartition.editor.wording import worded

_OF_A_COPY = (Purpose.MERGE, Purpose.REPLACE)


def propose(opened: Opened, season: Season, given: Mapping[str, Answer] | None = None) -> Proposal:
    proposal = Proposal(season, given or {})
    try:
        proposal.season = _changed(proposal, opened)
    except InputError as error:
        proposal.problem = worded(error)
    return proposal


def purposes(opened: Opened, season: Season) -> list[Purpose]:
    """What the coach can say that a file is for."""
    if not any(club.members for club in season.clubs) or isinstance(opened.contents, SavedPlan):
        return [opened.purpose]
    if isinstance(opened.contents, Copy):
        return list(_OF_A_COPY)
    return [opened.purpose] if opened.upload.is_pasted else [one for one in Purpose if one not in _OF_A_COPY]


def _changed(proposal: Proposal, opened: Opened) -> Season:
    match opened.contents, opened.purpose:
        case Copy() as copy, Purpose.REPLACE:
            return merging.replaced(proposal, copy)
        case Copy() as copy, _:
            return merging.merged(proposal, copy)
        case SavedPlan() as saved, _:
            return seats.with_plan(proposal, opened, saved)
        case People() as people, Purpose.SEATS:
            return seats.with_chart(proposal, opened, people.roster)
        case People() as people, Purpose.TRIAL:
            return trials.with_sheet(proposal, opened, people.roster)
        case People() as people, _:
            return members.with_list(proposal, opened, people)
        case Answers() as said, _:
            return answers.with_answers(proposal, opened, said)
        case Schedule() as schedule, _:
            races.with_schedule(proposal, opened, schedule)
    return proposal.season
