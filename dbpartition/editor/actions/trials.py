"""Typing, correcting, choosing and deleting the club's trials."""

from collections.abc import Callable
from typing import Any

from dbpartition.coach.model.club import Club
from dbpartition.coach.model.ids import Id, new_id
from dbpartition.coach.model.people import MAX_NAME
from dbpartition.coach.model.trials import Trial
from dbpartition.coach.roster import trial_headings
from dbpartition.coach.roster.typed_results import as_typed, typed_results
from dbpartition.core.errors import InputError
from dbpartition.editor.committing import commit
from dbpartition.editor.forms import Answers, Button, Form, choice, lines, text
from dbpartition.editor.window import Window
from dbpartition.editor.wording import day_of

_MEASURES = {"time": "Times", "score": "Scores", "rank": "Ranks"}
_A_LINE = "A line each, as in: Ada Fenwold 1:23.4. For ranks, names alone will do, the best first."
_A_COURSE = "As in OC1 200m. Figures compare as they stand only where this is the same."


def ask_about_trial(window: Window, trial: Id = "") -> None:
    """Without a ``trial``, make a new one, which starts out like the one in use."""
    club = window.document.club
    like = club.in_use or Trial(id="", name="", measure="time", results={})
    today = trial_headings.today().isoformat()
    blank = like.replace(id=new_id(), name="", date=today, results={})
    shown = club.trial(trial) if trial else blank
    named = {club.members[one].name: result for one, result in shown.results.items() if one in club.members}
    fields = [
        text("name", "Name", shown.name),
        text("date", "Date", shown.date and day_of(shown.date)),
        choice("measure", "Results are", _MEASURES, shown.measure),
        text("course", "Distance or test", shown.course, hint=_A_COURSE, wide=True),
        lines("results", "Results", as_typed(named, shown.measure), _A_LINE),
    ]

    def save(answers: Answers) -> None:
        now = window.document.club
        if "measure" in answers or not trial:
            answers.setdefault("results", fields[-1].value)
        changed = _changed(now.trial(trial) if trial else blank, answers, now)
        _commit(window, f"{'Change' if trial else 'Add'} {changed.name}", now.with_trials([changed]))

    buttons = [Button("Save", save)]
    if trial:
        buttons.insert(0, Button("Delete", lambda _: _delete(window, trial), main=False))
    window.host.ask(Form(shown.name or "New trial", "", fields, buttons, only_changes=True))


def _changed(trial: Trial, answers: Answers, club: Club) -> Trial:
    """``answers`` has only what was changed. Former members keep their results, which still link two trials."""
    if max(len(answers.get(key, "")) for key in ("name", "course")) > MAX_NAME:
        raise InputError(f"A name or a distance has at most {MAX_NAME} characters.")
    changes = {key: " ".join(answers[key].split()) for key in ("name", "course") if key in answers}
    measure = answers.get("measure", trial.measure)
    changed = trial.replace(measure=measure, **changes)
    if "date" in answers:
        changed = changed.replace(date=answers["date"] and trial_headings.typed_day(answers["date"]))
    if "results" in answers:
        ids = club.roll.ids
        typed = {ids[name]: one for name, one in typed_results(answers["results"], measure, ids).items()}
        former = {one: result for one, result in trial.results.items() if one not in club.members}
        changed = changed.replace(results=(former if measure == trial.measure else {}) | typed)
    name = changed.name or f"Trial, {day_of(changed.date) if changed.date else 'undated'}"
    others = [other.course for other in reversed(club.trials) if other.course and other.id != trial.id]
    return changed.replace(name=name, course=_course(trial, changed, others))


def _course(before: Trial, after: Trial, others: list[str]) -> str:
    """Spell a course as the ``others`` do. One that was only suggested gives way to a distance in the name."""
    course = after.course
    in_name = trial_headings.course_in(after.name)
    if not before.results and course == before.course and in_name:
        course = in_name
    elif course == before.course:
        return course
    return course and (trial_headings.same_course(course, others) or course)


def _delete(window: Window, trial: Id) -> None:
    club = window.document.club
    name = club.trial(trial).name
    _commit(window, f"Delete {name}", club.without_trial(trial))
    window.mention(f"{name} is deleted. Undo brings it back.")


def use(window: Window, trial: Id) -> None:
    club = window.document.club
    _commit(window, f"Use {club.trial(trial).name}", club.using(trial))


def _commit(window: Window, label: str, club: Club) -> None:
    commit(window, label, window.document.with_club(club))


def show_record(window: Window, member: Id) -> None:
    window.member = member
    window.show("record")


def toggle_results(window: Window) -> None:
    window.shows_results = not window.shows_results
    window.host.redraw()


ACTIONS: dict[str, Callable[..., Any]] = {
    "trial": ask_about_trial,
    "use_trial": use,
    "record": show_record,
    "results": toggle_results,
}
