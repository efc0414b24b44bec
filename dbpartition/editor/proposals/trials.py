"""What a sheet of times, scores or ranks proposes: a trial, and nothing else."""

from collections.abc import Container, Mapping
from datetime import date

from dbpartition.coach.model.club import Club
from dbpartition.coach.model.ids import Id, id_from
from dbpartition.coach.model.makeup import format_strength, measure_in
from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.people import Person, Reading, Roster
from dbpartition.coach.model.trials import Trial, strengths
from dbpartition.editor.document import Document
from dbpartition.editor.proposals.identity import identified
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
    ids = identified(proposal, timed, club, habits_for(opened, proposal.season, club)).ids
    people = {ids[person.name]: person for person in timed if ids.get(person.name) in club.members}
    if strangers := [person.name for person in timed if ids.get(person.name) not in people]:
        proposal.notes.append(f"Not in your club, and so left out: {listed(strangers)}.")
    results = _results(people)
    if not _are_in_use(results, club):
        measure = measure_in(results.values())
        # An earlier sheet may be opened again by mistake, or to go back to it.
        is_usual = _is_safe(proposal, _trial(club, roster.reading, results, results), club) and has_news(
            people, club
        )
        ticked = {
            member
            for member, result in results.items()
            if proposal.tick(
                Group.TRIALS,
                member,
                f"{club.members[member].name}: {format_strength(result, measure)}",
                is_usual,
            )
        }
        if ticked:
            document = document.with_club(club.with_trials([_trial(club, roster.reading, results, ticked)]))
    said = {member: {"name": person.name} for member, person in people.items()}
    return remembering(proposal.season, opened, document, said)


def with_column(
    proposal: Proposal, document: Document, reading: Reading, people: Mapping[Id, Person], only: Container[Id]
) -> Document:
    """The results that a list of people has for those in ``only``, as one line."""
    club = document.club
    results = _results(people)
    own = {member: result for member, result in results.items() if member in only}
    if _are_in_use(own, club):
        return document
    trial = _trial(club, reading, results, own)
    text = f"{trial.name}: {counted(len(own), 'result')}"
    is_taken = proposal.tick(Group.TRIALS, "column", text, _is_safe(proposal, trial, club))
    return document.with_club(club.with_trials([trial])) if is_taken else document


def has_news(people: Mapping[Id, Person], club: Club) -> bool:
    """Whether the club has never had their results."""
    results = _results(people)
    is_known = any(results.items() <= trial.results.items() for trial in club.trials)
    return not (is_known or _are_in_use(results, club))


def _results(people: Mapping[Id, Person]) -> dict[Id, float]:
    return {member: person.strength for member, person in people.items() if person.strength is not None}


def _are_in_use(results: dict[Id, float], club: Club) -> bool:
    return results.items() <= strengths(club.trials).items()


def _is_safe(proposal: Proposal, trial: Trial, club: Club) -> bool:
    """Results that do not compare with the club's must not leave more people without one than they give one to."""
    after = club.with_trials([trial]).members
    lost = [
        person.name for one, person in club.members.items() if person.strength and after[one].strength is None
    ]
    if lost:
        proposal.notes.append(
            f"These results do not compare with earlier ones, so taking them leaves none for {listed(lost)}."
        )
    return len(lost) <= len(trial.results)


def _trial(club: Club, reading: Reading, results: dict[Id, float], taken: Container[Id]) -> Trial:
    """A trial of those ``results`` that are ``taken``. It is the one with their heading, unless most of them differ."""
    headings = (heading for heading, meaning in reading.columns.items() if meaning in _MEANINGS)
    name = next(headings, "Earlier results")
    own = {member: result for member, result in results.items() if member in taken}
    for old in reversed(club.trials):
        agreed = len(results.items() & old.results.items())
        is_the_same = old.name == name and 2 * agreed >= len(results.keys() & old.results.keys()) > 0
        if is_the_same and not own.items() <= old.results.items():
            return old.replace(results=old.results | own)
    today = date.today().isoformat()
    return Trial(
        id=id_from(name, today, len(club.trials), sorted(own.items())), name=name, date=today, results=own
    )
