"""One browser tab, as the host of a window: its three views, undo, messages and progress."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unicodedata import east_asian_width

from nicegui import ui
from nicegui.events import GenericEventArguments, UploadEventArguments

from dbpartition.editor.actions import act
from dbpartition.editor.actions.files import open_file, refuse_file
from dbpartition.editor.forms import Form
from dbpartition.editor.uploads import MAX_UPLOAD, TOO_LARGE, Upload
from dbpartition.editor.window import Editor, Result, Window
from dbpartition.web.board import BoardView
from dbpartition.web.dialog import Dialog
from dbpartition.web.regions import Region
from dbpartition.web.roster import RosterView
from dbpartition.web.sharing import SharingView
from dbpartition.web.worker import Worker


class Screen:
    def __init__(self, editor: Editor, worker: Worker, work_path: Path) -> None:
        self.history = editor.history
        self.worker = worker
        self.client = ui.context.client
        self.window = Window(editor, self)
        ui.colors(primary="#0d5c75", negative="#b3261e")
        with ui.element("header").classes("top"):
            self.bar = Region("bar")
            self.status = Region("status")
        with ui.element().classes("content"):
            self.welcome = Region("welcome")
            self.font = Region("font")
            self.picker = ui.upload(
                auto_upload=True,
                max_file_size=MAX_UPLOAD,
                on_upload=self._received,
                on_rejected=lambda: self._not_received(f"That file {TOO_LARGE}"),
            ).classes("picker")
            self.picker.on(
                "failed", lambda: self._not_received("That file did not arrive. Try it again."), []
            )
            self.views: dict[str, RosterView | BoardView | SharingView] = {
                "roster": RosterView(self.window),
                "boat": BoardView(self.window),
                "share": SharingView(self.window, work_path),
            }
        ui.on("act", self._act)
        self.history.listeners.append(self.window.follow_history)
        worker.listeners.append(self._draw_status)
        self.client.on_delete(self._leave)
        self.redraw()

    def redraw(self) -> None:
        if self.client.is_deleted:
            return
        document = self.history.document
        self.bar.draw(history=self.history, view=self.window.view)
        self._draw_status()
        self.welcome.draw(document=document)
        letters = set("".join(document.latest.by_name)) if document else set()
        self.font.draw(characters="".join(sorted(c for c in letters if east_asian_width(c) == "W")))
        for name, view in self.views.items():
            shown = name == self.window.view and document is not None
            view.root.set_visibility(shown)
            if shown:
                view.draw()

    def scroll_to_top(self) -> None:
        self.client.run_javascript("scrollTo(0, 0)")

    def ask(self, form: Form) -> None:
        with self.client:
            Dialog(self.window, form)

    def download(self, content: bytes, name: str, media_type: str) -> None:
        """Over the page's own socket, so that a sheet never has an address."""
        if not self.client.is_deleted:
            self.client.download(content, name, media_type)

    async def read(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return await asyncio.to_thread(function, *arguments)

    async def run(self, label: str, job: Callable[..., Result], *arguments: Any) -> Result:
        return await self.worker.run(label, job, *arguments)

    def stop(self) -> None:
        self.worker.stop()

    async def _act(self, event: GenericEventArguments) -> None:
        arguments = dict(event.args)
        await act(self.window, arguments.pop("act"), **arguments)

    async def _received(self, event: UploadEventArguments) -> None:
        self.picker.reset()
        await open_file(self.window, Upload(event.file.name, await event.file.read()))

    def _not_received(self, reason: str) -> None:
        self.picker.reset()
        refuse_file(self.window, reason)

    def _draw_status(self) -> None:
        news = self.window.news or self.history.notice
        self.status.draw(
            job=self.worker.job, message=self.window.message, news=news, unsaved=self.history.unsaved
        )

    def _leave(self) -> None:
        self.history.listeners.remove(self.window.follow_history)
        self.worker.listeners.remove(self._draw_status)
