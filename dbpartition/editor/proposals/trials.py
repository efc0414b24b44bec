"""What columns of times, scores or ranks propose: trials, and nothing else."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial

from dbpartition.coach.model.club import Club
from dbpartition.coach.model.ids import Id, id_from
from dbpartition.coach.model.makeup import format_strength, measure_of
from dbpartition.coach.model.names import counted, listed, name_key
from dbpartition.coach.model.people import Person, Roster
from dbpartition.coach.model.trials import EARLIER, FEWEST_TO_SCALE, Trial
from dbpartition.coach.roster import trial_headings
from dbpartition.editor.document import Document
from dbpartition.editor.proposals.identity import identified
from dbpartition.editor.proposals.lines import Group, Proposal
from dbpartition.editor.proposals.remembering import habits_for, remembering
from dbpartition.editor.reading import Opened
from dbpartition.editor.season import Season

Ticked = Callable[[Trial, Club], Collection[Id]]
"""Puts a column's results to the coach, and returns whose she takes."""


def with_sheet(proposal: Proposal, opened: Opened, roster: Roster) -> Season:
    """Each column is a trial, with a line for each result that is new."""
    document = proposal.season.document()
    club = document.club
    timed = [person for person in roster.people if person.strength is not None]
    ids = identified(proposal, timed, club, habits_for(opened, proposal.season, club)).ids
    people = {ids[person.name]: person for person in timed if ids.get(person.name) in club.members}
    if strangers := [person.name for person in timed if ids.get(person.name) not in people]:
        proposal.notes.append(f"Not in your club, and so left out: {listed(strangers)}.")
    columns = list(_columns(roster, people, is_todays=True))
    after = _with_columns(
        proposal, club, columns, partial(_each_result, proposal, len(columns) > 1), asks=True
    )
    said = {member: {"name": person.name} for member, person in people.items()}
    return remembering(proposal.season, opened, document.with_club(after), said)


def with_list(
    proposal: Proposal,
    document: Document,
    roster: Roster,
    people: Mapping[Id, Person],
    only: Collection[Id],
    is_todays: bool,
) -> Document:
    """The results that a list of people has for those in ``only``, as a line for each column.

    Unless it ``is_todays``, a column with no date is of unknown age, and any dated trial comes after it.
    """

    def ticked(column: Trial, club: Club) -> Collection[Id]:
        own = column.results.keys() & only
        is_new = any(club.members[member].strength != column.results[member] for member in own)
        text = f"{column.name}: {counted(len(own), 'result')}"
        is_wanted = own and (is_new or len(roster.trials) > 1)
        return own if is_wanted and proposal.tick(Group.TRIALS, column.id, text) else ()

    columns = list(_columns(roster, people, is_todays))
    return document.with_club(_with_columns(proposal, document.club, columns, ticked, asks=False))


def has_news(roster: Roster, people: Mapping[Id, Person], club: Club) -> bool:
    """Whether the club has never had some column's results."""
    return not all(_is_known(column, club) for column in _columns(roster, people, is_todays=False))


def _columns(roster: Roster, people: Mapping[Id, Person], is_todays: bool) -> Iterator[Trial]:
    """Yield a file's trials by members' ids, with the one that it uses last. A saved plan has only strengths."""
    keys = {member: name_key(person.name) for member, person in people.items()}
    strengths = {keys[one]: person.strength for one, person in people.items() if person.strength is not None}
    trials = roster.trials or (
        Trial(id="", name=EARLIER, measure=measure_of(roster.people), results=strengths),
    )
    for trial in trials:
        results = {member: trial.results[key] for member, key in keys.items() if key in trial.results}
        today = trial_headings.today().isoformat() if is_todays and trial is trials[-1] else ""
        if results:
            yield trial.replace(results=results, date=trial.date or today)


def _with_columns(proposal: Proposal, club: Club, columns: list[Trial], ticked: Ticked, asks: bool) -> Club:
    """Take the ticked results. Of a file's own trials, the one that it uses goes first, whatever their dates."""
    trials: list[Trial] = []
    for column in columns:
        if taken := ticked(column, club):
            own = column.replace(results={one: column.results[one] for one in column.results if one in taken})
            old = _corrected_by(column, club)
            trials.append(
                old.replace(results=old.results | own.results)
                if old and not own.results.items() <= old.results.items()
                else _as_new(proposal if asks else None, own, club, column.results, trials)
            )
    after = club.with_trials(trials)
    uses_another = after.in_use in trials[:-1] and trials[-1].name == columns[-1].name
    after = after.using(trials[-1].id) if uses_another else after
    if trials and after.in_use and len(after.trials) > 1:
        proposal.notes.append(f"The trial in use will be “{after.in_use.name}”. Change that under Trials.")
    return after


def _each_result(proposal: Proposal, is_one_of_several: bool, column: Trial, club: Club) -> list[Id]:
    """A sheet that the club has had may be opened by mistake, or to go back to it, so its lines have no tick."""
    old = _corrected_by(column, club)
    is_known = _is_known(column, club)
    is_in_use = all(club.members[one].strength == result for one, result in column.results.items())
    if is_known and (is_in_use or is_one_of_several or column.date < trial_headings.today().isoformat()):
        return []
    prefix = f"{column.name}, " if is_one_of_several else ""
    return [
        member
        for member, result in column.results.items()
        if is_known or not (old and old.results.get(member) == result)
        if proposal.tick(
            Group.TRIALS,
            (column.id, member),
            f"{prefix}{club.members[member].name}: {format_strength(result, column.measure)}",
            not is_known,
        )
    ]


def _is_known(column: Trial, club: Club) -> bool:
    return any(column.results.items() <= trial.results.items() for trial in club.trials)


def _corrected_by(column: Trial, club: Club) -> Trial | None:
    """Return the trial of which a column is a newer version: most of the results that both have agree.

    With none in common, it must have the same heading, and that must name its day.
    """
    for old in reversed(club.trials):
        both = column.results.keys() & old.results.keys()
        agreed = len(column.results.items() & old.results.items())
        is_named = old.name == column.name
        is_same_day = old.date == column.date and trial_headings.days_in([column.name]) != [""]
        is_mostly_same = 2 * agreed >= len(both) > 0 and (is_named or agreed >= FEWEST_TO_SCALE)
        if old.measure == column.measure and (
            (is_named and is_same_day) or (is_mostly_same and (is_named or old.measure == "time"))
        ):
            return old
    return None


def _as_new(
    proposal: Proposal | None, trial: Trial, club: Club, column: Collection[Id], beside: list[Trial]
) -> Trial:
    """Give a new trial its id, and the course of an earlier one if it has the same. ``beside`` are of the same file.

    Where that matters and the headings leave it open, the ``proposal`` asks.
    """
    trial = trial.replace(id=id_from(trial.name, trial.date, len(club.trials), sorted(trial.results.items())))
    alike = [old for old in reversed(club.in_order_of_use) if old.measure == trial.measure != "rank"]
    course = trial_headings.same_course(trial.course, (old.course for old in alike))
    if course is None or any(other.measure == trial.measure for other in beside):
        return trial
    old = next(old for old in alike if old.course == course)
    if course and trial.course:
        return trial.replace(course=course)
    is_scaled = trial.measure == "time" and len(old.results.keys() & column) >= FEWEST_TO_SCALE
    if is_scaled or old.results.keys() <= set(column):
        return trial.replace(course=trial.course or course)
    what = "distance" if trial.measure == "time" else "test"
    text = f"Is “{trial.name}” over the same {what} as “{old.name}”?"
    options = {"same": f"The same {what}", "other": "Another"}
    is_other = proposal and proposal.choose(Group.QUESTIONS, "course", text, options) == "other"
    return trial.replace(course=trial.name if is_other else course)
