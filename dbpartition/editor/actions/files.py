"""Opening a file, asking about whatever in it cannot be guessed, and handing out sheets."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from dbpartition.coach import edits, sheets, storage
from dbpartition.coach.model.hints import Question
from dbpartition.coach.model.problems import as_note
from dbpartition.core.errors import InputError
from dbpartition.editor import jobs
from dbpartition.editor.document import Document, untold
from dbpartition.editor.forms import Answers, Button, Form, choice, count, text
from dbpartition.editor.uploads import Upload, opened
from dbpartition.editor.views import sheet_options
from dbpartition.editor.window import Window
from dbpartition.editor.wording import worded


def is_question(error: InputError) -> bool:
    """Whether saying how to read the file could mend it."""
    return isinstance(as_note(error).hint, Question)


async def open_file(window: Window, upload: Upload, asked: bool = False) -> None:
    current = window.history.document
    window.mention(f"Reading {upload.name}…")
    try:
        document = await window.host.read(opened, upload, current)
    except InputError as error:
        window.mention("")
        if asked or is_question(error):
            ask_about_file(window, upload, worded(error))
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


def ask_about_file(window: Window, upload: Upload, problem: str = "") -> None:
    given = dict(column.partition("=")[::2] for column in upload.columns)
    others = "; ".join(column for column in upload.columns if not column.startswith(("name=", "weight=")))
    fields = [
        choice("unit", "Weights are in", {None: "Guess", "kg": "Kilograms", "lb": "Pounds"}, upload.unit),
        text("name", "Column of names", given.get("name"), hint="Heading or number"),
        text("weight", "Column of weights", given.get("weight"), hint="Heading or number"),
        text("others", "Other columns", others, hint="As in side=Hand; ignore=Notes", wide=True),
        text("sheet", "Sheet of the workbook", upload.sheet, wide=True),
        count("heat", "Heat number", upload.heat, "the heat", hint="In a chart of a day"),
        count("boat", "Boat number", upload.boat, "the boat", hint="In a chart of a day"),
    ]

    def again(answers: Answers) -> Awaitable[None]:
        columns = [f"{key}={answers[key]}" for key in ("name", "weight") if answers[key]]
        columns += filter(None, map(str.strip, answers["others"].split(";")))
        answered = replace(
            upload,
            unit=answers["unit"],
            columns=tuple(columns),
            sheet=answers["sheet"] or None,
            heat=answers["heat"],
            boat=answers["boat"],
        )
        return open_file(window, answered, asked=True)

    hint = "Leave blank whatever can be guessed."
    buttons = [Button("Read the file", again)]
    window.host.ask(Form(f"How to read {upload.name}", hint, fields, buttons, problem=problem))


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


async def export(window: Window, kind: str) -> None:
    options = sheet_options(window)
    words = re.findall(r"\w+", options.title) or ["lineup"]
    if kind == "json":
        content = storage.to_json(window.plan).encode()
        window.host.download(content, f"{'-'.join(words)}-private.json", "application/json")
        return
    printed = window.document
    content, warnings = await window.run("Making the sheets", jobs.render, printed.plan, kind, options)
    if options.heat:
        words.append(f"heat-{options.heat}")
    if sheets.is_private(kind, options):
        words.append("private")
    window.host.download(content, f"{'-'.join(words)}.{kind}", sheets.MEDIA_TYPES[kind])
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
    "reread": lambda window: ask_about_file(window, _last_upload(window)),
    "unit": lambda window, unit: open_file(window, replace(_last_upload(window), unit=unit)),
    "title": retitle,
    "sheets": choose_for_sheets,
    "export": export,
    "copied": copied,
    "handed_out": handed_out,
}
