"""The view of a heat: its boats, its bench and its tools."""

from functools import partial

from nicegui import ui

from dbpartition.editor import views
from dbpartition.editor.actions.playback import step
from dbpartition.editor.window import Window
from dbpartition.web.regions import Region

SECONDS_A_SWAP = 1.4


class BoardView:
    def __init__(self, window: Window) -> None:
        self.window = window
        with ui.element().classes("board") as self.root:
            self.tools = Region("tools")
            self.boats = Region("boats")
            with ui.element("aside").classes("shore"):
                self.search = ui.input("Find on the bench", on_change=window.host.redraw).props(
                    "outlined dense"
                )
                self.bench = Region("bench")
            self.dock = Region("dock")
        self.timer = ui.timer(SECONDS_A_SWAP, partial(step, window, 1, True), active=False, immediate=False)

    def draw(self) -> None:
        values = views.board(self.window)
        self.tools.draw(**values)
        self.boats.draw(**values)
        self.search.set_visibility(len(values["ashore"]) > views.MOST_SHOWN)
        self.bench.draw(**values, names=views.matching(values["ashore"], self.search.value))
        self.dock.draw(**values)
        self.timer.active = bool(self.window.playback and self.window.playback.playing)
