"""Choosing a file, and asking about whatever in it cannot be guessed."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from nicegui import ui
from nicegui.events import UploadEventArguments

from dbpartition.core.errors import InputError
from dbpartition.web.form import Form, whole
from dbpartition.web.tab import Tab
from dbpartition.web.wording import for_editor
from dbpartition.web.work import MAX_UPLOAD, TOO_LARGE, Upload, opened

_UNTOUCHED = "Your work is unchanged."
_QUESTIONS = ("--unit", "--sheet", "--column", "--heat", "--boat", "no sheet")


class Opener:
    def __init__(self, tab: Tab) -> None:
        self.tab = tab
        self.picker = ui.upload(
            auto_upload=True,
            max_file_size=MAX_UPLOAD,
            on_upload=self.received,
            on_rejected=lambda: self.refuse(f"That file {TOO_LARGE}"),
        ).classes("picker")
        self.actions: dict[str, Callable[..., Any]] = {
            "reread": lambda: self.ask(self.last_upload()),
            "unit": lambda unit: self.open(replace(self.last_upload(), unit=unit)),
        }
        self.picker.on("failed", lambda: self.refuse("That file did not arrive. Try it again."), [])

    def refuse(self, reason: object) -> None:
        self.picker.reset()
        self.tab.say(f"{reason} {_UNTOUCHED}" if self.tab.desk.work else reason)

    async def received(self, event: UploadEventArguments) -> None:
        self.picker.reset()
        await self.open(Upload(event.file.name, await event.file.read()))

    async def open(self, upload: Upload, asked: bool = False) -> None:
        tab, current = self.tab, self.tab.desk.work
        tab.mention(f"Reading {upload.name}…")
        try:
            work = await asyncio.to_thread(opened, upload, current)
        except InputError as error:
            tab.mention("")
            if not upload.is_saved and (asked or any(word in str(error) for word in _QUESTIONS)):
                self.ask(upload, error)
            else:
                self.refuse(error)
            return
        tab.editor.upload, tab.message = upload, ""
        tab.desk.commit(f"Open {upload.name}", work)
        tab.show("boat" if work.seated else "roster", heat=0)
        tab.mention(f"Opened {upload.name}. Undo brings back what was here." if current else "")

    def last_upload(self) -> Upload:
        upload = self.tab.editor.upload
        if upload is None or upload.digest != self.tab.work.digest:
            raise InputError("The file itself is not kept. Open it again, and then read it differently.")
        return upload

    def ask(self, upload: Upload, problem: InputError | None = None) -> None:
        form = Form(self.tab, f"How to read {upload.name}", "Leave blank whatever can be guessed.")
        form.problem.text = for_editor(problem or "")
        form.problem.move(target_index=1)
        given = dict(column.partition("=")[::2] for column in upload.columns)
        others = "; ".join(c for c in upload.columns if not c.startswith(("name=", "weight=")))
        with form.body:
            units = {"": "Guess", "kg": "Kilograms", "lb": "Pounds"}
            form.choice("unit", "Weights are in", units, upload.unit or "")
            form.text("name", "Column of names", given.get("name"), hint="Heading or number")
            form.text("weight", "Column of weights", given.get("weight"), hint="Heading or number")
            form.text("others", "Other columns", others, hint="As in side=Hand; ignore=Notes").classes("wide")
            form.text("sheet", "Sheet of the workbook", upload.sheet).classes("wide")
            form.text("heat", "Heat number", upload.heat, whole("the heat"), "In a chart of a day")
            form.text("boat", "Boat number", upload.boat, whole("the boat"), "In a chart of a day")

        def again() -> Awaitable[None]:
            answers = form.values()
            columns = [f"{key}={heading}" for key in ("name", "weight") if (heading := answers.pop(key))]
            columns += filter(None, map(str.strip, answers.pop("others").split(";")))
            where: dict[str, Any] = {key: None if value == "" else value for key, value in answers.items()}
            return self.open(replace(upload, columns=tuple(columns), **where), asked=True)

        form.button("Read the file", again)
