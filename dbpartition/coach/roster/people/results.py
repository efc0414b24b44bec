"""The columns of times, scores and ranks. Each is a trial, and together they give each person's strength."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from statistics import median, median_low
from typing import TypeVar

from dbpartition.coach.model.hints import UseTrial
from dbpartition.coach.model.ids import id_from
from dbpartition.coach.model.names import listed, name_key
from dbpartition.coach.model.people import MAX_NAME
from dbpartition.coach.model.problems import Note
from dbpartition.coach.model.trials import MAX_STRENGTH, Figure, Link, Measure, Trial, as_strength
from dbpartition.coach.roster import cells
from dbpartition.coach.roster.headings import MEASURES
from dbpartition.coach.roster.people.details import not_understood
from dbpartition.coach.roster.tables import IGNORE, Table
from dbpartition.coach.roster.trial_headings import course_in, days_in, same_course
from dbpartition.core.errors import InputError

Key = TypeVar("Key")

MOST_TRIALS = 50
"""Of more columns than this, the newest are read."""
_TIMES_APART = 4
"""A time that is this many times the usual one, or as much shorter, was typed in another way."""
_SAME_COURSE = 1.15
"""Over one course, two trials' times are within this ratio. 250 m against 200 m is not."""
_HOW = {
    Link.AS_IT_STANDS: "as it stands, since fewer than five did both",
    Link.SCALED: "scaled by those who did both",
    Link.BY_STANDING: "by standing",
}


def read_results(typed: Mapping[Key, str], measure: Measure) -> dict[Key, float]:
    """Return the results of one trial as strengths. Any that cannot be read is left out."""
    times = []
    for cell in typed.values() if measure == "time" else ():
        with suppress(InputError):
            times.append(cells.seconds(cell))
    usual = median_low(times) if times else 0
    results = {}
    for key, cell in typed.items():
        with suppress(InputError):
            result = _seconds(cell, usual) if measure == "time" else cells.number(cell)
            if abs(result) <= MAX_STRENGTH:
                results[key] = as_strength(result, measure)
    return results


def _seconds(cell: str, usual: float) -> float:
    for typed_as_hours in (True, False):
        time = cells.seconds(cell, typed_as_hours)
        if usual / _TIMES_APART <= time <= usual * _TIMES_APART:
            return time
    raise InputError(cell)


def read_trials(table: Table) -> tuple[Table, list[Trial]]:
    """Return the table with its notes, and its trials with the one in use last. People go by ``name_key``."""
    measures = {column: measure for measure in MEASURES for column in table.columns.get(measure, ())}
    columns = sorted(measures)
    days = dict(zip(columns, days_in([table.header[column] for column in columns]), strict=True))
    wanted = sorted(columns, key=lambda column: (column in table.chosen, days[column]))[-MOST_TRIALS:]
    trials = {}
    for column in sorted(wanted):
        typed = {
            number: line[column]
            for number, line in enumerate(table.lines)
            if not cells.is_blank(line[column])
        }
        results = read_results(typed, measures[column])
        if unread := [table.lines[number] for number in typed if number not in results]:
            table = table.noting(not_understood(table, column, unread))
        if results:
            trials[column] = Trial(
                id=id_from(table.title(column), len(table.headed(table.header[column])) > 1 and column),
                name=table.title(column)[:MAX_NAME],
                date=days[column],
                measure=measures[column],
                course=course_in(table.header[column]),
                results={name_key(table.name(table.lines[n])): results[n] for n in reversed(results)},
            )
    if not trials:
        return table, []
    in_use = _in_use(table, trials)
    _refuse_unlinked(table, trials, in_use)
    order = sorted(trials, key=lambda column: (column == in_use, days[column]))
    return table.having({column: None for column in columns if column not in trials}), [
        trials[c] for c in order
    ]


def _in_use(table: Table, trials: Mapping[int, Trial]) -> int:
    """Return the coach's choice, or else the newest. Where dates do not tell, times come before scores and ranks."""

    def newest(columns: list[int]) -> list[int]:
        days = [trials[column].date for column in columns]
        return [column for column in columns if trials[column].date == max(days) or not all(days)]

    chosen = [column for column in trials if column in table.chosen]
    candidates = newest(chosen or list(trials))
    measure = min((trials[column].measure for column in candidates), key=MEASURES.index)
    candidates = newest([column for column in candidates if trials[column].measure == measure])
    if candidates[1:] and measure == "time" and not chosen:
        fact = "several columns hold times, and their headings do not say which is the newest. Which is to be used?"
        raise table.ask(fact, (table.answer(table.title(column), "time", column) for column in candidates))
    return candidates[0]


def _refuse_unlinked(table: Table, trials: Mapping[int, Trial], in_use: int) -> None:
    """Ask about times that lie far from all others, where neither a heading nor a person tells why."""
    trial = trials[in_use]
    others = {
        c: other for c, other in trials.items() if c != in_use and other.measure == trial.measure == "time"
    }
    if not others or any(
        (trial.course and other.course)
        or trial.results.keys() & other.results.keys()
        or _look_alike(trial, other)
        for other in others.values()
    ):
        return
    earlier = listed([f'"{other.name}"' for other in others.values()])
    fact = (
        f'the times in "{trial.name}" lie far from those in {earlier}. Nobody did both, so they may be of another '
        'distance. Name it in each heading, as in "200m March", or say which to leave out.'
    )
    answers = (
        table.answer(f'leave out "{trial.name}"', IGNORE, in_use),
        table.answer(f"leave out {earlier}", IGNORE, *others),
    )
    raise table.ask(fact, answers)


def pooled(by_table: Sequence[Sequence[Trial]]) -> tuple[Trial, ...]:
    """Return the trials of several tables as one list, with the one in use last. One heading is one trial."""
    in_use = {trials[-1].id for trials in by_table if trials}
    found: dict[str, Trial] = {}
    for trial in (trial for trials in by_table for trial in trials):
        first = found.get(trial.id, trial)
        found[trial.id] = first.replace(results=trial.results | first.results)
    settled: list[Trial] = []
    for trial in sorted(found.values(), key=lambda trial: (trial.id in in_use, trial.date)):
        settled.append(_with_course(trial, settled))
    return tuple(settled)


def _with_course(trial: Trial, earlier: Sequence[Trial]) -> Trial:
    """A trial has the course of an earlier one, unless their headings or their figures say otherwise."""
    others = [other for other in reversed(earlier) if other.measure == trial.measure]
    possible = [
        other.course for other in others if (other.course and trial.course) or _look_alike(trial, other)
    ]
    course = same_course(trial.course, possible)
    if course is None:
        course = trial.course or (trial.name if others else "")
    return trial.replace(course=course)


def _look_alike(one: Trial, other: Trial) -> bool:
    """Whether two trials' figures seem to be of one course. Of times, those who did both tell that best.

    Otherwise the gap between the two fields, if there is one, must be no wider than one of them is.
    """
    if one.measure == "time":
        both = [
            one.results[name] / result
            for name, result in other.results.items()
            if name in one.results and result
        ]
        ratio = median(both) if both else median(one.results.values()) / (median(other.results.values()) or 1)
        is_close = 1 / _SAME_COURSE <= ratio <= _SAME_COURSE
        if both or is_close:
            return is_close
    lower, upper = sorted(
        (min(trial.results.values()), max(trial.results.values())) for trial in (one, other)
    )
    return upper[0] - lower[1] <= max(lower[1] - lower[0], upper[1] - upper[0])


def notes_on_trials(trials: Sequence[Trial], found: Mapping[str, Figure]) -> Iterator[Note]:
    """Say which of several trials is in use, and what became of those who missed it."""
    if len(trials) < 2:
        return
    *others, in_use = trials
    missed = Counter((one.trial.name, one.link) for one in found.values() if one.trial is not in_use)
    is_placed = any(one.link for one in found.values() if one.trial is in_use)
    facts = [f'The trial in use is "{in_use.name}".']
    for (name, link), count in missed.most_common():
        how = "among whose results the others are placed by standing" if is_placed else _HOW[link]
        facts.append(f'For {count} who missed it, "{name}" counts, {how}.')
    yield Note(" ".join(facts), UseTrial(others[-1].measure, others[-1].name))
