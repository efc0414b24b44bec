"""What all browser tabs share, and what one of them knows and does."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from nicegui import ui

from dbpartition.core.errors import InputError
from dbpartition.core.protocols import Agent
from dbpartition.web.desk import Desk
from dbpartition.web.wording import for_editor
from dbpartition.web.work import Saved, Upload, Work
from dbpartition.web.worker import Stopped, Worker

Result = TypeVar("Result")


@dataclass(frozen=True)
class Agents:
    """The names that the page may offer, and how to load one."""

    names: Sequence[str]
    any_size: Sequence[str]
    load: Callable[[str], Agent]


@dataclass
class Editor:
    """``upload`` is the last file opened, kept in memory so that it can be read differently."""

    desk: Desk
    worker: Worker
    agents: Agents
    upload: Upload | None = None


class Tab:
    """Every change starts from the desk's work as it is now, so no tab can write an older copy back."""

    def __init__(self, editor: Editor, redraw: Callable[[], None]) -> None:
        self.editor, self.desk, self.redraw = editor, editor.desk, redraw
        self.client = ui.context.client
        self.view = "boat"
        self.message = self.news = ""
        self._heat = 0

    @property
    def work(self) -> Work:
        if self.desk.work is None:
            raise InputError("Open a roster first.")
        return self.desk.work

    @property
    def heat(self) -> int:
        """The heat on show."""
        return self._heat if 1 <= self._heat <= len(self.work.heats) else self.work.next_heat

    def show(self, view: str, heat: int | None = None) -> None:
        self.view, self._heat = view, self._heat if heat is None else heat
        self.redraw()
        self.to_top()

    def to_top(self) -> None:
        self.client.run_javascript("scrollTo(0, 0)")

    def mention(self, news: str) -> None:
        self.news = news
        self.redraw()

    def download(self, content: bytes, name: str, media_type: str) -> None:
        """Over the page's own socket, so that a sheet never has an address."""
        if not self.client.is_deleted:
            self.client.download(content, name, media_type)

    def say(self, message: object) -> None:
        self.message = for_editor(message)
        self.redraw()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Clear what the last action said, and put this one's bad input on the page."""
        if self.message or self.news:
            self.message = self.news = ""
            self.redraw()
        try:
            yield
        except InputError as error:
            self.say(error)
        except Stopped:
            pass

    def change(self, label: str, saved: Saved, **settings: Any) -> None:
        self.desk.commit(label, self.work.replace(saved=saved, **settings))

    async def slowly(self, doing: str, job: Callable[..., Result], *arguments: Any) -> Result:
        self.redraw()
        return await self.editor.worker.run(doing, job, *arguments)

    async def solve(self, doing: str, label: str, job: Callable[..., Saved], *arguments: Any) -> None:
        """Replace the seating with ``job(progress, work, *arguments)``, unless it changed meanwhile."""
        before = self.work
        saved = await self.slowly(doing, job, before, *arguments)
        if self.desk.work is None or self.work.replace(title=before.title) != before:
            raise InputError(f"{doing} was overtaken by a change, which is kept. Try it again.")
        if saved == before.saved:
            self.mention("Nothing changed: this is the best seating found.")
        self.change(label, saved)
        self.to_top()
