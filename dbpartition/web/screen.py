"""One browser tab, as the host of a window: events come in and HTML goes out, in either home.

Both travel as JSON. An event is ``{"act": NAME, …}``, with the arguments of an action. What goes out is
``{"html", "scroll"}``, which is the whole page and the part to bring into view, or
``{"file": {"name", "type", "data"}}``.
"""

import asyncio
import json
import traceback
from base64 import b64decode, b64encode
from collections.abc import Callable
from inspect import isawaitable
from typing import Any

from dbpartition.core.errors import InputError
from dbpartition.editor import views
from dbpartition.editor.actions import act
from dbpartition.editor.actions.playback import SECONDS_A_SWAP, step
from dbpartition.editor.forms import Form, Posted
from dbpartition.editor.host import Result
from dbpartition.editor.shared import Editor
from dbpartition.editor.uploads import Upload
from dbpartition.editor.window import Window
from dbpartition.editor.wording import worded
from dbpartition.web.markup import render
from dbpartition.web.worker import Worker


class Screen:
    """It draws at most once for all that happens in one turn of the event loop."""

    def __init__(self, editor: Editor, worker: Worker, send: Callable[[str], None]) -> None:
        self.window = Window(editor, self)
        self.worker = worker
        self.send = send
        self.form: Form | None = None
        self.form_number = 0
        self.form_problem = ""
        self._no_form = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()
        self._drawing: asyncio.Handle | None = None
        self._next_swap: asyncio.Handle | None = None
        self._scroll = ""
        self._closed = False
        editor.history.listeners.append(self.window.follow_history)
        worker.listeners.append(self.redraw)
        self.redraw()

    def close(self) -> None:
        """A job that this tab began still ends, and the other tabs get its result."""
        self._closed = True
        self.ask(None)
        self.window.history.listeners.remove(self.window.follow_history)
        self.worker.listeners.remove(self.redraw)

    def receive(self, event: str) -> None:
        """Events begin in the order in which they came, and none waits for another's job."""
        task = self._loop.create_task(self._handle(**json.loads(event)))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def switch_to(self, editor: Editor) -> Window:
        self.window.history.listeners.remove(self.window.follow_history)
        self.window = Window(editor, self)
        editor.history.listeners.append(self.window.follow_history)
        self.ask(None)
        self.scroll_to_top()
        return self.window

    def redraw(self) -> None:
        if self._drawing is None:
            self._drawing = self._loop.call_soon(self._draw)

    def scroll_to_top(self) -> None:
        self._scroll = "top"
        self.redraw()

    def scroll_to_calls(self) -> None:
        self._scroll = "calls"
        self.redraw()

    def ask(self, form: Form | None) -> None:
        self.form = form
        self.form_number += 1
        self.form_problem = ""
        if form is None:
            self._no_form.set()
        self.redraw()

    async def until_no_form(self) -> None:
        while self.form:
            self._no_form.clear()
            await self._no_form.wait()

    def download(self, content: bytes, name: str, media_type: str) -> None:
        """As a message, so that a sheet never has an address."""
        self.send(
            json.dumps({"file": {"name": name, "type": media_type, "data": b64encode(content).decode()}})
        )

    async def read(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return await self.worker.runner.read(function, *arguments)

    async def run(self, label: str, job: Callable[..., Result], *arguments: Any) -> Result:
        return await self.worker.run(label, job, *arguments)

    def stop(self) -> None:
        self.worker.stop()

    async def _handle(self, **event: Any) -> None:
        self.redraw()  # Even if nothing changes: a tick that was refused must go back.
        try:
            match event.pop("act"):
                case "answer":
                    await self._answer(int(event["form"]), int(event["button"]), event["posted"])
                case "cancel":
                    self.ask(None)
                case action:
                    if file := event.pop("file", None):
                        event["upload"] = Upload(file["name"], b64decode(file["data"]))
                    await act(self.window, action, **event)
        except Exception as error:
            traceback.print_exc()
            self.window.say(f"That failed: {error!r}")

    async def _answer(self, number: int, button: int, posted: Posted) -> None:
        form = self.form
        if form is None or number != self.form_number:  # It was pressed twice.
            return
        try:
            rest = form.buttons[button].action(form.answers(form.shown(posted)))
        except InputError as error:
            self.form_problem = worded(error)
            return
        if self.form is form:
            self.ask(None)
        if isawaitable(rest):
            with self.window.reporting():
                await rest

    def _draw(self) -> None:
        self._drawing = None
        if self._closed:
            return
        dialog = {"form": self.form, "form_number": self.form_number, "form_problem": self.form_problem}
        try:
            html = render("page", **views.page(self.window), **dialog, job=self.worker.job)
        except Exception as error:
            traceback.print_exc()
            failed = views.frame(self.window) | {"view": "failed", "reason": repr(error)}
            html = render("page", **failed, form=None, job=self.worker.job)
        self.send(json.dumps({"html": html, "scroll": self._scroll}))
        self._scroll = ""
        self._keep_playing()

    def _keep_playing(self) -> None:
        playing = self.window.playback and self.window.playback.playing
        if playing and self._next_swap is None:
            self._next_swap = self._loop.call_later(SECONDS_A_SWAP, self._swap)
        elif self._next_swap and not playing:
            self._next_swap.cancel()
            self._next_swap = None

    def _swap(self) -> None:
        self._next_swap = None
        step(self.window, 1, playing=True)
