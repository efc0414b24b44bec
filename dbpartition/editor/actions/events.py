"""Making, opening and deleting events."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from dbpartition.coach.instructions import Instructions, blank_lineup
from dbpartition.coach.model.event import Event
from dbpartition.coach.model.names import counted
from dbpartition.coach.model.people import MAX_NAME
from dbpartition.coach.model.race import REST_MINUTES
from dbpartition.coach.roster import Schedule
from dbpartition.coach.rules.crew import RANGE_RULES
from dbpartition.coach.rules.entry import SHARING
from dbpartition.core.errors import InputError
from dbpartition.editor import enrolment, events
from dbpartition.editor.actions.opening import read
from dbpartition.editor.document import Document
from dbpartition.editor.forms import (
    Answers,
    Button,
    Field,
    Form,
    choice,
    count,
    day,
    lines,
    rule_fields,
    text,
)
from dbpartition.editor.reading import schedule_in
from dbpartition.editor.uploads import Purpose, Upload
from dbpartition.editor.window import Window
from dbpartition.editor.wording import worded

_RACES = "race, time, boat, crew, age, squad, goal\n"
_DAY_RULES = (*RANGE_RULES, SHARING)
_AN_ENTRY = "A line for each race, as in: Mixed heat 1, 9:00, standard, mixed"


def _fields(coming: bool) -> list[Field]:
    return [
        text("title", "Name, if any", ""),
        day("date", "Date", date.today().isoformat()),
        choice("coming", "Who is coming", {True: "Everyone", False: "Nobody yet"}, coming),
    ]


def _dated_title(kind: str, iso: str) -> str:
    """What an event is called if the coach gives it no name."""
    when = date.fromisoformat(iso)
    return f"{kind.capitalize()}, {when.day} {when:%b}"


def _is_named_by_date(event: Event) -> bool:
    return bool(event.date) and event.title == _dated_title(event.kind, event.date)


def _add(window: Window, document: Document, iso: str) -> None:
    title = document.event.title or _dated_title(document.event.kind, iso)
    window.history.commit(f"Make {title}", document.replace(title=title, date=iso))
    window.show("roster", heat=0)


def _club(window: Window) -> Document:
    """The event on show, for the sake of its club and its rules."""
    document = window.history.document
    if not (document and document.club.members):
        raise InputError("Add some people first, under Roster.")
    return document


def ask_about_event(window: Window, kind: str, make: Callable[..., Document], coming: bool) -> None:
    _club(window)

    def add(given: Answers) -> None:
        _add(window, make(_club(window), given["title"], given["coming"]), given["date"])

    window.host.ask(Form(f"New {kind}", "", _fields(coming), [Button("Make it", add)]))


def ask_about_regatta(
    window: Window, schedule: Schedule | None = None, when_made: Callable[[], None] = lambda: None
) -> None:
    """Without a ``schedule``, the races are typed."""
    _club(window)
    rest = count(
        "rest", "Rest (minutes)", REST_MINUTES, "the rest", hint="Closer starts share nobody", wide=True
    )
    fields = [
        *_fields(True),
        *([] if schedule else [lines("races", "Races", _RACES, _AN_ENTRY)]),
        rest,
        *_day_fields(),
    ]

    async def make(given: Answers) -> None:
        try:
            races = schedule or await window.host.read(schedule_in, _typed_races(given["races"]))
            minutes = given["rest"] or 0
            rules = Instructions.checked({rule.field: given[rule.field] for rule in _DAY_RULES}, "The rules")
            made = events.regatta(
                _club(window), given["title"], given["coming"], races.entries, minutes, rules
            )
            _add(window, made, given["date"])
        except InputError as error:
            window.host.ask(form.refused(given, worded(error)))
            return
        when_made()
        sheet = window.editor.spreadsheet
        if sheet and enrolment.entries_of(window.plan):
            await read(window, replace(sheet, purpose=Purpose.MEMBERS))
        if not schedule:  # A file's notes have been shown with its races.
            window.say("\n".join(map(worded, races.notes)))

    hint = f"The schedule has {counted(len(schedule.entries), 'race')}." if schedule else ""
    form = Form("New regatta", hint, fields, [Button("Make it", make)], fold="The event's rules")
    window.host.ask(form)


def _day_fields() -> list[Field]:
    """Return a field for each of the day's rules. It starts empty, and stays as typed for ``Instructions`` to read."""
    boat = blank_lineup((), "kg")
    fields = rule_fields(_DAY_RULES, boat.rules, boat)
    return [
        replace(field, value=type(field.value)(), parse=lambda shown: shown, wide=True) for field in fields
    ]


def _typed_races(typed: str) -> Upload:
    """Headings have no digits, and a race has its start."""
    first = typed.strip().partition("\n")[0]
    headed = _RACES + typed if any(map(str.isdigit, first)) else typed
    return Upload("The list of races", headed.encode(errors="replace"))


def open_event(window: Window, event: str) -> None:
    season = window.history.season
    found = season.find(event)
    window.history.commit(f"Go to {found.name}", season.going_to(event))
    window.show("boat" if found.seated else "roster")


def finish(window: Window) -> None:
    document = window.document
    window.history.commit(f"Finish {document.event.name}", document.finished(document.event.raced))


def reopen(window: Window) -> None:
    document = window.document
    window.history.commit(f"Reopen {document.event.name}", document.raced_up_to(document.event.raced))


def ask_about_details(window: Window, event: str) -> None:
    """A name that only said the date follows it."""
    found = window.history.season.find(event)

    def save(given: Answers) -> None:
        season = window.history.season
        now = season.find(event)
        changed = now.replace(
            date=given.get("date", now.date), title=given.get("title", now.title)[:MAX_NAME]
        )
        if changed.title == now.title and _is_named_by_date(now):
            changed = changed.replace(title=_dated_title(now.kind, changed.date))
        if changed != now:
            window.history.commit(f"Change {now.name}", season.holding([], [changed]))

    fields = [text("title", "Name", found.title), day("date", "Date", found.date)]
    buttons = [
        Button("Delete", lambda given: delete_event(window, event), main=False),
        Button("Copy", lambda given: copy_event(window, event, given), main=False),
        Button("Save", save),
    ]
    window.host.ask(Form(found.name, "", fields, buttons, only_changes=True))


def copy_event(window: Window, event: str, given: Answers) -> None:
    """The copy is for today, unless the coach has ``given`` another date. No name keeps the old date."""
    document = window.history.season.document(event)
    title = "" if _is_named_by_date(document.event) else f"Copy of {document.event.name}"
    copy = events.copy_of(document, given.get("title", title))
    _add(window, copy, given.get("date", copy.event.date))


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
    "new_race_day": partial(ask_about_event, kind="race day", make=events.race_day, coming=True),
    "new_practice": partial(ask_about_event, kind="practice", make=events.practice, coming=False),
    "new_regatta": ask_about_regatta,
    "event": open_event,
    "finish": finish,
    "reopen": reopen,
    "event_details": ask_about_details,
}
