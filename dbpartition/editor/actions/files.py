"""Opening a file, asking about whatever in it cannot be guessed, and handing out sheets."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from dbpartition.coach import edits, sheets, storage
from dbpartition.coach.model.people import Member
from dbpartition.coach.model.problems import as_note
from dbpartition.coach.model.questions import Question, Settings
from dbpartition.coach.model.units import Unit
from dbpartition.core.errors import InputError
from dbpartition.editor import jobs
from dbpartition.editor.document import Document, untold
from dbpartition.editor.questions import question_form, settings_form
from dbpartition.editor.uploads import Upload, members_in, opened
from dbpartition.editor.views import sheet_options
from dbpartition.editor.window import Window
from dbpartition.editor.wording import worded


def is_question(error: InputError) -> bool:
    """Whether saying how to read the file could mend it."""
    return isinstance(as_note(error).hint, Question)


async def open_file(window: Window, upload: Upload, asked: bool = False) -> None:
    """``asked`` says that the coach has just filled in how to read it, and so gets that form back."""
    current = window.history.document
    window.mention(f"Reading {upload.name}…")
    try:
        document = await window.host.read(opened, upload, current)
    except InputError as error:
        window.mention("")
        note = as_note(error)
        if isinstance(note.hint, Question):
            window.host.ask(
                question_form(upload, note.fact, note.hint, partial(_open_as, window, upload, False))
            )
        elif asked:
            _ask_how(window, upload, worded(error))
        else:
            refuse_file(window, worded(error))
        return
    window.editor.upload = upload
    window.message = ""
    window.history.commit(f"Open {upload.name}", document)
    window.show("boat" if document.seated else "roster", heat=0)
    window.mention(f"Opened {upload.name}. Undo brings back what was here." if current else "")


def refuse_file(window: Window, reason: str) -> None:
    window.say(f"{reason} Your work is unchanged." if window.history.document else reason)


def _open_as(window: Window, upload: Upload, asked: bool, settings: Settings) -> Awaitable[None]:
    return open_file(window, replace(upload, settings=settings), asked)


def _ask_how(window: Window, upload: Upload, problem: str = "") -> None:
    reading = window.document.reading
    window.host.ask(settings_form(upload, reading, problem, partial(_open_as, window, upload, True)))


def _use_unit(window: Window, unit: Unit) -> Awaitable[None]:
    upload = _last_upload(window)
    return _open_as(window, upload, False, replace(upload.settings, unit=unit))


def _last_upload(window: Window) -> Upload:
    upload = window.editor.upload
    if upload is None or upload.digest != window.document.digest:
        raise InputError("The file itself is not kept. Open it again, and then read it differently.")
    return upload


def retitle(window: Window, value: str) -> None:
    window.change("Change the title", window.plan, title=value.strip())


def choose_for_sheets(window: Window, choice: str, value: str | bool) -> None:
    chosen: dict[str, Any] = {choice: int(value) if choice == "heat" else value}
    window.sheet_choices = replace(window.sheet_choices, **chosen)
    window.host.redraw()


def copied(window: Window) -> None:
    _first_shared(window, window.document)
    window.mention("Copied.")


async def export_for_officials(window: Window, upload: Upload) -> None:
    """The roster is read for these lists alone, and nothing of it is kept."""
    await export(window, "pdf", "officials", await window.host.read(members_in, upload))


async def export(
    window: Window, kind: str, show: str = "boats", members: dict[str, Member] | None = None
) -> None:
    options = replace(sheet_options(window), show=show, members=members)
    words = re.findall(r"\w+", options.title) or ["lineup"]
    if kind == "json":
        content = storage.to_json(window.plan).encode()
        window.host.download(content, f"{'-'.join(words)}-private.json", "application/json")
        return
    printed = window.document
    content, warnings = await window.run("Making the sheets", jobs.render, printed.plan, kind, options)
    if show != "boats":
        words.append(show)
    if options.heat:
        words.append(f"heat-{options.heat}")
    if sheets.is_private(kind, options):
        words.append("private")
    window.host.download(content, f"{'-'.join(words)}.{kind}", sheets.MEDIA_TYPES[kind])
    if show != "officials":
        _first_shared(window, printed)
    window.say("\n".join(map(worded, warnings)))


def _first_shared(window: Window, printed: Document) -> None:
    """From its first sheet on, a boat's changes are marked. Marks are cleared only when the coach says so."""
    still_untold = untold(window.plan)
    seatings = {
        key: seats
        for key, seats in untold(printed.plan, sheet_options(window).heat).items()
        if key in still_untold
    }
    if seatings and window.document.digest == printed.digest:
        window.change("Share the seats", edits.set_told(window.plan, seatings))


def handed_out(window: Window) -> None:
    window.change("Hand out the sheets", edits.mark_told(window.plan, sheet_options(window).heat))


ACTIONS: dict[str, Callable[..., Any]] = {
    "open": open_file,
    "reread": lambda window: _ask_how(window, _last_upload(window)),
    "unit": _use_unit,
    "title": retitle,
    "sheets": choose_for_sheets,
    "export": export,
    "officials": export_for_officials,
    "copied": copied,
    "handed_out": handed_out,
}
