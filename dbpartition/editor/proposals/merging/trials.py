"""Merging the trials of two copies of a club. Each result is one thing, as is a trial's name, and which is in use."""

from typing import Any

from dbpartition.coach.model.club import Club
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.makeup import format_strength
from dbpartition.coach.model.names import counted
from dbpartition.coach.model.trials import Trial
from dbpartition.editor.proposals.lines import Group, Proposal
from dbpartition.editor.proposals.merging.three_ways import ABSENT, Merger, Three, Words

_FIELDS = ("name", "date", "course")


def with_merged_trials(proposal: Proposal, clubs: Three[Club], club: Club) -> Club:
    """``club`` has the merged members. The same results, entered on both sides, are one trial."""
    twins = _twins(clubs.ours, clubs.theirs)
    trials = clubs.map(lambda side: {trial.id: trial for trial in side.trials if trial.id not in twins})
    merger = Merger(proposal, club.id)
    merged = (_merged(merger, trials.at(key), club) for key in trials.ours | trials.theirs)
    # Trials of one day come in an order that is the same on both devices.
    shared = {key: place for place, key in enumerate(key for key in trials.ours if key in trials.theirs)}
    places = {key: place for side in (trials.theirs, trials.ours) for place, key in enumerate(side)} | shared
    kept = sorted(filter(None, merged), key=lambda trial: (trial.date, places[trial.id], trial.id))
    names = {key: trial.name for key, trial in (trials.theirs | trials.ours).items()}
    chosen = clubs.map(lambda side: twins.get(side.chosen_trial, side.chosen_trial))
    words = Words(Group.TRIALS, "The trial in use", lambda key: names.get(key, "the newest"))
    return club.replace(trials=tuple(kept)).using(merger.one(chosen, words))


def _twins(ours: Club, theirs: Club) -> dict[Id, Id]:
    """For each trial that only they have, any that only we have with the same results."""
    shared = {trial.id for trial in ours.trials} & {trial.id for trial in theirs.trials}
    return {
        other.id: own.id
        for other in theirs.trials
        for own in ours.trials
        if shared.isdisjoint((other.id, own.id)) and other.results == own.results
    }


def _merged(merger: Merger, three: Three[Any], club: Club) -> Trial | None:
    """A trial that one side lacks, or has as another kind of result, is taken or left whole."""
    either = three.theirs if three.ours is ABSENT else three.ours
    if three.stays or ABSENT in (three.ours, three.theirs) or three.ours.measure != three.theirs.measure:
        whole = merger.one(three, Words(Group.TRIALS, either.name, _summary), either.id)
        return None if whole is ABSENT else whole

    def words(key: str) -> Words:
        if key in _FIELDS:
            return Words(Group.TRIALS, f"{either.name}, its {key}", lambda value: value or "none")
        return Words(
            Group.TRIALS,
            f"{either.name}, {club.names.get(key, 'a former member')}",
            lambda result: "none" if result is ABSENT else format_strength(float(result), either.measure),
        )

    # Results are merged as text, since two that differ by a hundredth are not the same, as two weights would be.
    facts = three.map(lambda trial: {} if trial is ABSENT else _facts(trial))
    found = Merger(merger.proposal, either.id).each(facts, words)
    fields = {key: found.pop(key) for key in _FIELDS}
    return either.replace(**fields, results={member: float(result) for member, result in found.items()})


def _facts(trial: Trial) -> dict[str, str]:
    return {key: getattr(trial, key) for key in _FIELDS} | {one: repr(r) for one, r in trial.results.items()}


def _summary(trial: Any) -> str:
    return "none" if trial is ABSENT else counted(len(trial.results), trial.measure)
