"""Reading a file or a pasted list, and asking about whatever in it cannot be guessed. Nothing is changed yet."""

from collections.abc import Callable
from functools import partial

from dbpartition.coach.roster import Schedule
from dbpartition.core.errors import InputError
from dbpartition.editor import demo
from dbpartition.editor.enrolment import entries_of
from dbpartition.editor.history import History
from dbpartition.editor.questions import form_for
from dbpartition.editor.reading import Known, Opened, read_upload
from dbpartition.editor.shared import Pending
from dbpartition.editor.uploads import Upload
from dbpartition.editor.window import Window
from dbpartition.editor.wording import worded

Refuse = Callable[[str], None]
"""Tells the coach why a file was not opened."""


def known_to(history: History, waiting: Opened | None = None) -> Known:
    """The races of a schedule that is ``waiting`` count with the regatta's own."""
    if (document := history.document) is None:
        return Known()
    entries = [] if document.event.over else entries_of(document.plan)
    if waiting and isinstance(waiting.contents, Schedule):
        entries += (entry for entry in waiting.contents.entries if entry.age or entry.squad)
    season, club, event = history.season, document.club, document.event
    return Known(
        club, season.habits_of(club.id), entries, season.schedules_of(club.id), "" if event.over else event.id
    )


async def read(
    window: Window, upload: Upload, refuse: Refuse | None = None, waiting: Opened | None = None
) -> None:
    """Show what the file proposes. A schedule that is ``waiting`` for it comes back once it is applied."""
    window = demo.window_for(upload, window)
    window.mention(f"Reading {upload.name}…")
    try:
        opened = await window.host.read(read_upload, upload, known_to(window.history, waiting))
    except InputError as error:
        if form := form_for(error, upload, partial(read, window, refuse=refuse, waiting=waiting)):
            window.host.ask(form)
        elif refuse:
            refuse(worded(error))
        else:
            window.say(f"{worded(error)} Your work is unchanged." if window.history.document else error)
    else:
        window.editor.pending = Pending(opened, waiting=waiting)
        window.show("proposal")
    finally:
        window.mention("")
