"""Making, opening and deleting events."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from dbpartition.coach.model.names import counted
from dbpartition.coach.model.people import MAX_NAME
from dbpartition.coach.model.race import REST_MINUTES
from dbpartition.coach.roster import Schedule, unstated_classes
from dbpartition.core.errors import InputError
from dbpartition.editor import enrolment, events
from dbpartition.editor.actions import files
from dbpartition.editor.document import Document
from dbpartition.editor.forms import Answers, Button, Field, Form, choice, count, lines, text
from dbpartition.editor.merging import ANSWERS
from dbpartition.editor.questions import form_for
from dbpartition.editor.reading import schedule_in
from dbpartition.editor.season import Season
from dbpartition.editor.uploads import Upload
from dbpartition.editor.window import Window
from dbpartition.editor.wording import worded

_MOST_CHANGES = 6
_RACES = "race, time, boat, crew, age, squad, goal\n"
_AN_ENTRY = "A line for each race, as in: Mixed heat 1, 9:00, standard, mixed"


def _fields(kind: str, coming: bool) -> list[Field]:
    today = date.today()
    return [
        text("title", "Name", f"{kind}, {today.day} {today:%b}", wide=True),
        choice("coming", "Who is coming", {True: "Everyone", False: "Nobody yet"}, coming),
    ]


def _add(window: Window, document: Document) -> None:
    window.history.commit(
        f"Make {document.title or 'an event'}", document.replace(title=document.title[:MAX_NAME])
    )
    window.show("roster", heat=0)


def _club(window: Window) -> Document:
    """The event on show, with today's people even if it is over."""
    season = window.history.season
    if not (season.events and (document := season.up_to_date(season.events[0])).plan.people):
        raise InputError("Add some people first, under Roster.")
    return document


def ask_about_event(window: Window, kind: str, make: Callable[..., Document], coming: bool) -> None:
    _club(window)
    button = Button("Make it", lambda given: _add(window, make(_club(window), **given)))
    window.host.ask(Form(f"New {kind.lower()}", "", _fields(kind, coming), [button]))


async def open_schedule(window: Window, upload: Upload) -> None:
    try:
        schedule = await window.host.read(schedule_in, upload)
    except InputError as error:
        if not (form := form_for(error, upload, partial(open_schedule, window))):
            raise
        window.host.ask(form)
    else:
        ask_about_regatta(window, schedule)


def ask_about_regatta(window: Window, schedule: Schedule | None = None) -> None:
    """Without a ``schedule``, the races are typed."""
    _club(window)
    rest = count(
        "rest", "Rest (minutes)", REST_MINUTES, "the rest", hint="Closer starts share nobody", wide=True
    )
    fields = [
        *_fields("Regatta", True),
        *([] if schedule else [lines("races", "Races", _RACES, _AN_ENTRY)]),
        rest,
    ]

    async def make(given: Answers) -> None:
        try:
            races = schedule or await window.host.read(schedule_in, _typed_races(given["races"]))
            minutes = given["rest"] or 0
            _add(
                window, events.regatta(_club(window), given["title"], given["coming"], races.entries, minutes)
            )
        except InputError as error:
            window.host.ask(form.refused(given, worded(error)))
            return
        sheet = window.editor.kept(window.document.club.sheet.digest)
        if sheet and enrolment.entries_of(window.plan):
            await files.read(window, replace(sheet, earlier=None, decided={ANSWERS: False}))
        window.say("\n".join(map(worded, (*unstated_classes(races), *races.notes))))

    hint = f"The schedule has {counted(len(schedule.entries), 'race')}." if schedule else ""
    form = Form("New regatta", hint, fields, [Button("Make it", make)])
    window.host.ask(form)


def _typed_races(typed: str) -> Upload:
    """Headings have no digits, and a race has its start."""
    first = typed.strip().partition("\n")[0]
    headed = _RACES + typed if any(map(str.isdigit, first)) else typed
    return Upload("The list of races", headed.encode(errors="replace"))


def open_event(window: Window, event: str) -> None:
    """Looking at a past event must not change it."""
    season = window.history.season
    found = season.find(event)

    def go(after: Season) -> None:
        window.history.commit(f"Go to {found.name}", after)
        window.show("boat" if window.document.seated else "roster")
        if found is not season.events[0] and window.document.changes:
            window.mention("Its people have changed since it was last open. Roster lists who.")

    if not season.would_alter(found):
        go(season.opening(event))
        return
    changes = season.up_to_date(found).changes[:_MOST_CHANGES]
    said = [
        "Some of its crew have changed since it was last open:",
        *changes,
        "An event that is over stays as it was.",
    ]
    buttons = [
        Button("It is over", lambda _: go(window.history.season.finishing(event)), main=False),
        Button("Update it", lambda _: go(window.history.season.opening(event))),
    ]
    window.host.ask(Form(found.name, "\n".join(said), [], buttons))


def finish(window: Window) -> None:
    season = window.history.season
    window.history.commit(f"Finish {season.events[0].name}", season.finishing(window.document.id))


def reopen(window: Window) -> None:
    season = window.history.season
    window.history.commit(f"Reopen {season.events[0].name}", season.up_to_date(season.events[0]))


def copy_event(window: Window, event: str) -> None:
    season = window.history.season
    found = season.find(event)
    _add(window, events.copy_of(season.up_to_date(found), f"Copy of {found.name}"))


def delete_event(window: Window, event: str) -> None:
    season = window.history.season
    found = season.find(event)

    def delete(answers: Answers) -> None:
        window.history.commit(f"Delete {found.name}", window.history.season.without(event))
        window.mention(f"{found.name} is deleted. Undo brings it back.")

    if sum(other.club == found.club for other in season.events) > 1:
        delete({})
    else:
        hint = "It is the only event with its people, so they go too."
        window.host.ask(Form(f"Delete {found.name}?", hint, [], [Button("Delete", delete)]))


ACTIONS: dict[str, Callable[..., Any]] = {
    "new_race_day": partial(ask_about_event, kind="Race day", make=events.race_day, coming=True),
    "new_practice": partial(ask_about_event, kind="Practice", make=events.practice, coming=False),
    "new_regatta": ask_about_regatta,
    "schedule": open_schedule,
    "event": open_event,
    "finish": finish,
    "reopen": reopen,
    "copy_event": copy_event,
    "delete_event": delete_event,
}
