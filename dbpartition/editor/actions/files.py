"""Opening a file or a pasted list, and asking about whatever in it cannot be guessed."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from dbpartition.coach.model.questions import Settings
from dbpartition.coach.roster import typed_answers, typed_table
from dbpartition.core.errors import InputError
from dbpartition.editor.copies import REPLACE
from dbpartition.editor.forms import Answers, Button, Form, choice, lines
from dbpartition.editor.opening import opened
from dbpartition.editor.questions import form_for, settings_form
from dbpartition.editor.reading import as_before
from dbpartition.editor.season import Season
from dbpartition.editor.uploads import Upload
from dbpartition.editor.window import Window
from dbpartition.editor.wording import worded

PASTED = "the pasted list"

Refuse = Callable[[str], None]
"""Tells the coach why a file was not opened."""


async def open_file(window: Window, upload: Upload) -> None:
    season = window.history.season
    if any(one.club.sheet.settings != Settings() for one in season.each_club):
        upload = await window.host.read(as_before, upload, season)
    await read(window, upload)


async def read(window: Window, upload: Upload, refuse: Refuse | None = None) -> None:
    before = window.history.season
    window.mention(f"Reading {upload.name}…")
    try:
        season = await window.host.read(opened, upload, before)
    except InputError as error:
        window.mention("")
        _ask_or_refuse(window, upload, error, refuse)
        return
    if window.history.season.keys != before.keys:  # The coach has changed something meanwhile.
        await read(window, upload, refuse)
        return
    window.editor.keep(upload)
    window.just_read = True
    window.message = ""
    window.history.commit(f"Open {upload.name}", season)
    document = window.document
    is_new = document.id not in (event.id for event in before.events) or document.origin == upload.digest
    window.show("boat" if is_new and document.seated else "roster", heat=0 if is_new else None)
    window.mention(what_opening_did(upload, before, season))


def what_opening_did(upload: Upload, before: Season, after: Season) -> str:
    document = after.shown
    if REPLACE in upload.decided:
        return f"Opened {upload.name}. Undo brings back what was here."
    if not (before.shown and before.shown.plan.people and document):
        return ""
    if any(document.id == event.id for event in before.events):
        result = "" if document.changes or document.origin == upload.digest else ": nobody has changed"
        return f"Opened {upload.name}{result}. Undo takes it back."
    if not any(document.club.id == event.club for event in before.events):
        return f"Opened {upload.name}, with its own people. The rest is under Events."
    changes = " Roster lists who has changed." if document.changes and document.seated else ""
    return f"Opened {upload.name} in a further event.{changes}"


def _ask_or_refuse(window: Window, upload: Upload, error: InputError, refuse: Refuse | None) -> None:
    if form := form_for(error, upload, partial(read, window, refuse=refuse)):
        window.host.ask(form)
    elif refuse:
        refuse(worded(error))
    else:
        window.say(f"{worded(error)} Your work is unchanged." if window.history.document else error)


def ask_how(window: Window, problem: str = "") -> None:
    """Whoever has filled in this form gets it back, if the file cannot be read so."""
    upload = window.editor.kept(window.document.digest)
    if upload is None:
        raise InputError("The file itself is not kept. Open it again, and then read it differently.")
    again = partial(read, window, refuse=partial(ask_how, window))
    window.host.ask(settings_form(upload, window.document.reading, problem, again))


def ask_for_list(window: Window) -> None:
    hint = 'A line each, as in "Ada Fenwold 61.5 left F" or "Ada yes". Or cells of a spreadsheet, with their headings.'
    fields = [lines("list", "Names", "", hint)]
    document = window.history.document
    if document and document.plan.people:
        fields.insert(
            0, choice("says", "The list is of", {"people": "New people", "answers": "Who is coming"}, None)
        )

    def take(given: Answers) -> Awaitable[None]:
        if not given["list"].strip():
            raise InputError("Paste or type some names first.")
        if not (says := given.get("says", "people")):
            raise InputError("Choose whether these are new people, or who is coming.")
        table = (typed_table if says == "people" else typed_answers)(given["list"])
        upload = Upload(PASTED, table.encode(errors="replace"), pasted=says)
        return read(window, upload, lambda problem: window.host.ask(form.refused(given, problem)))

    form = Form("Paste a list", "", fields, [Button("Use the list", take)])
    window.host.ask(form)


ACTIONS: dict[str, Callable[..., Any]] = {"open": open_file, "reread": ask_how, "paste": ask_for_list}
