"""One tab of the app: a screen, with the browser's storage and a second worker behind it."""

import asyncio
import gc
import re
from dataclasses import replace
from typing import Any

from jinja2 import FileSystemBytecodeCache

from dbpartition.editor import views
from dbpartition.editor.document import Document
from dbpartition.editor.host import Home
from dbpartition.editor.shared import Editor
from dbpartition.editor.stored.parts import part_of
from dbpartition.editor.window import Window
from dbpartition.web.device.bridge import IndexedDatabase, WorkerRunner
from dbpartition.web.device.store import Store
from dbpartition.web.markup import TEMPLATES, render
from dbpartition.web.screen import Screen
from dbpartition.web.worker import Worker

COMPILED_TEMPLATES = "/app/templates"

_CJK = re.compile("[\u1100-\u11ff\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
_UNREAD = (
    "The work that was stored here could not be read. It has been set aside, and handed to you as a file."
)


def use_compiled_templates() -> None:
    TEMPLATES.bytecode_cache = FileSystemBytecodeCache(COMPILED_TEMPLATES)


class Tab:
    """It takes what another tab has stored when it hears of that or wakes, and stores a change before showing it.

    ``script`` is what ``editor-worker.js`` offers.
    """

    def __init__(self, script: Any) -> None:
        use_compiled_templates()
        self.script = script
        self.store = Store(IndexedDatabase(script.database))
        self.runner = WorkerRunner(script.firstHelper, script.startHelper)
        self.editor = Editor(self.store.history, home=Home(address=script.address))
        self._events: asyncio.Queue[str | None] = asyncio.Queue()
        self._messages: asyncio.Queue[str] = asyncio.Queue()
        self._followed = 0

    def receive(self, event: str | None = None) -> None:
        """With no event, only look for what another tab has stored."""
        self._events.put_nowait(event)

    def set_at_risk(self, at_risk: bool) -> None:
        self.editor.home.at_risk = at_risk
        self.screen.redraw()

    async def start(self) -> None:
        await self.store.synchronise()
        self.screen = Screen(self.editor, Worker(self.runner), self._messages.put_nowait)
        self._report_unread()
        gc.freeze()  # Or looking through all that has been loaded would hold up a tap now and then.

    async def serve(self) -> None:
        await asyncio.gather(self._take_events(), self._send_messages())

    async def _take_events(self) -> None:
        while True:
            event = await self._events.get()
            if event:
                self.screen.receive(event)
            else:
                await self._synchronise()

    async def _send_messages(self) -> None:
        while True:
            message = await self._messages.get()
            if self.store.is_behind:
                await self._synchronise()
            self.script.send(message)
            if self._messages.empty() and not self.store.is_behind and self._followed != self.store.revision:
                self._follow_stored()
                self._prepare_to_store()

    async def _synchronise(self) -> None:
        unsaved = self.editor.history.unsaved
        await self.store.synchronise()
        self._report_unread()
        if self.editor.history.unsaved != unsaved:
            self.screen.redraw()

    def _report_unread(self) -> None:
        if unread := self.store.unread:
            self.store.unread = ""
            self.screen.download(unread.encode(), "unread-work.json", "application/json")
            self.screen.window.say(_UNREAD)

    def _follow_stored(self) -> None:
        """Keep the page that the next start will draw, to be shown while Python is still loading."""
        self._followed = self.store.revision
        history = self.editor.history
        fresh = Window(replace(self.editor, pending=None), self.screen)
        html = render("page", **views.page(fresh) | {"news": ""}, form=None, job=None)
        self.runner.needs_cjk = bool(history.document and _CJK.search(_words_of(history.document)))
        self.script.stored(self._followed, html, self.runner.needs_cjk)

    def _prepare_to_store(self) -> None:
        """Writing the work is far slower the first time, so that is done before a change has to wait for it."""
        self.editor.history.pieces()
        part_of(self.editor.history.season)


def _words_of(document: Document) -> str:
    """All that a sheet may have to print."""
    titles = (heat.title for heat in document.plan.heats)
    return " ".join([document.event.title, *document.latest.by_name, *titles])
