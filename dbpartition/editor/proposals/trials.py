"""What a sheet of times, scores or ranks proposes: a trial, and nothing else."""

from collections.abc import Mapping
from datetime import date

from dbpartition.coach.model.club import Club
from dbpartition.coach.model.ids import Id, id_from
from dbpartition.coach.model.makeup import format_strength, measure_in
from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.people import Person, Reading, Roster
from dbpartition.coach.model.trials import Trial, strengths
from dbpartition.editor.document import Document
from dbpartition.editor.proposals import identity
from dbpartition.editor.proposals.lines import Group, Proposal
from dbpartition.editor.proposals.remembering import habits_for, remembering
from dbpartition.editor.reading import Opened
from dbpartition.editor.season import Season

_MEANINGS = ("time", "rank", "score")


def with_sheet(proposal: Proposal, opened: Opened, roster: Roster) -> Season:
    """A trial of its own, with a line for each result."""
    document = proposal.season.document()
    club = document.club
    timed = [person for person in roster.people if person.strength is not None]
    ids = identity.identified(proposal, timed, club, habits_for(opened, proposal.season, club))
    others = {member: person for member, person in club.members.items() if member not in ids.values()}
    ids |= identity.by_likeness(proposal, [person for person in timed if person.name not in ids], others)
    people = {ids[person.name]: person for person in timed if ids.get(person.name) in club.members}
    if strangers := [person.name for person in timed if ids.get(person.name) not in people]:
        proposal.notes.append(f"Not in your club, and so left out: {listed(strangers)}.")
    results = _results(people)
    if _is_new(results, club):
        measure = measure_in(results.values())
        is_safe = _is_safe(results, club)
        ticked = {
            member: result
            for member, result in results.items()
            if proposal.tick(
                Group.TRIALS,
                member,
                f"{club.members[member].name}: {format_strength(result, measure)}",
                is_safe,
            )
        }
        document = _with_trial(proposal, document, _trial(roster.reading, ticked)) if ticked else document
    said = {member: {"name": person.name} for member, person in people.items()}
    return remembering(proposal.season, opened, document, said)


def with_column(
    proposal: Proposal,
    document: Document,
    reading: Reading,
    people: Mapping[Id, Person],
    is_trusted: bool = True,
) -> Document:
    """The results in a list of members or in a plan, as one line.

    They correct the trial that has their heading, unless most of them are new.
    """
    trials = document.club.trials
    results = _results(people)
    if not _is_new(results, document.club):
        return document
    trial = _trial(reading, results)
    for old in trials:
        if old.name == trial.name and 2 * len(results.items() & old.results.items()) >= len(results):
            trial = old.replace(results=old.results | results)
    text = f"{trial.name}: {counted(len(results), 'result')}"
    is_taken = proposal.tick(
        Group.TRIALS, "column", text, (is_trusted and _is_safe(trial.results, document.club)) or not trials
    )
    return _with_trial(proposal, document, trial) if is_taken else document


def _with_trial(proposal: Proposal, document: Document, trial: Trial) -> Document:
    club = document.club.with_trials([trial])
    timed = strengths(club.trials)
    if lost := [
        person.name for one, person in document.club.members.items() if person.strength and one not in timed
    ]:
        proposal.notes.append(
            f"Earlier results do not compare with these, which leaves none for {listed(lost)}."
        )
    return document.with_club(club)


def _results(people: Mapping[Id, Person]) -> dict[Id, float]:
    return {member: person.strength for member, person in people.items() if person.strength is not None}


def _is_new(results: dict[Id, float], club: Club) -> bool:
    known = (strengths(club.trials), *(trial.results for trial in club.trials))
    return not any(results.items() <= earlier.items() for earlier in known)


def _is_safe(results: dict[Id, float], club: Club) -> bool:
    """A few results of another kind would leave more people without one than they give one to."""
    after = strengths([*club.trials, Trial(id="", name="", results=results)])
    return len(strengths(club.trials).keys() - after.keys()) <= len(results)


def _trial(reading: Reading, results: dict[Id, float]) -> Trial:
    headings = (heading for heading, meaning in reading.columns.items() if meaning in _MEANINGS)
    name = next(headings, "Earlier results")
    today = date.today().isoformat()
    return Trial(id=id_from(name, today, sorted(results.items())), name=name, date=today, results=results)
