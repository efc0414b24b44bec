"""The frame of the page: its three steps, undo, messages and progress."""

from collections.abc import Callable
from inspect import isawaitable
from typing import Any
from unicodedata import east_asian_width

from nicegui import ui
from nicegui.events import GenericEventArguments

from dbpartition.web.board import Board
from dbpartition.web.markup import Region
from dbpartition.web.opening import Opener
from dbpartition.web.people import People
from dbpartition.web.sharing import Sharing
from dbpartition.web.tab import Editor, Tab


class Page:
    """Templates mark a control with ``data-act``, which names its handler in some view's ``actions``."""

    def __init__(self, editor: Editor) -> None:
        tab = self.tab = Tab(editor, self.redraw)
        desk, worker = editor.desk, editor.worker
        ui.colors(primary="#0d5c75", negative="#b3261e")
        with ui.element("header").classes("top"):
            self.bar, self.status = Region("bar"), Region("status")
        with ui.element().classes("content"):
            self.welcome, self.font = Region("welcome"), Region("font")
            opener = Opener(tab)
            self.views: dict[str, People | Board | Sharing] = {
                "roster": People(tab),
                "boat": Board(tab),
                "share": Sharing(tab),
            }
        self.actions: dict[str, Callable[..., Any]] = {
            "view": lambda view: tab.show(view),
            "undo": desk.undo,
            "redo": desk.redo,
            "stop": worker.stop,
            "dismiss": self.dismiss,
            **opener.actions,
        }
        for view in self.views.values():
            self.actions |= view.actions
        ui.on("act", self.act)
        desk.listeners.append(self.redraw)
        worker.listeners.append(self.draw_status)
        tab.client.on_delete(self.leave)
        self.redraw()

    async def act(self, event: GenericEventArguments) -> None:
        arguments = dict(event.args)
        with self.tab.reporting():
            if isawaitable(result := self.actions[arguments.pop("act")](**arguments)):
                await result

    def dismiss(self) -> None:
        self.tab.desk.notice = ""
        self.tab.say("")

    def redraw(self) -> None:
        tab, desk = self.tab, self.tab.desk
        if tab.client.is_deleted:
            return
        self.bar.draw(desk=desk, view=tab.view)
        self.draw_status()
        self.welcome.draw(desk=desk)
        letters = set("".join(desk.work.latest.by_name)) if desk.work else set()
        self.font.draw(characters="".join(sorted(c for c in letters if east_asian_width(c) == "W")))
        for name, view in self.views.items():
            view.root.set_visibility(shown := name == tab.view and desk.work is not None)
            if shown:
                view.draw()

    def draw_status(self) -> None:
        tab = self.tab
        self.status.draw(
            job=tab.editor.worker.job, message=tab.message, news=tab.news or tab.desk.notice, desk=tab.desk
        )

    def leave(self) -> None:
        self.tab.desk.listeners.remove(self.redraw)
        self.tab.editor.worker.listeners.remove(self.draw_status)
