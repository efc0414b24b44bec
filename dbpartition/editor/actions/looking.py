"""Looking around. None of these changes the work."""

from collections.abc import Callable
from typing import Any

from dbpartition.editor.window import Window


def show_heat(window: Window, heat: str, boat: str = "1") -> None:
    window.boat = int(boat)
    window.chosen = None
    window.playback = None
    window.show("boat", int(heat))


def show_boat(window: Window, boat: str) -> None:
    """Whoever is chosen stays so, to be swapped with someone in this boat."""
    window.boat = int(boat)
    window.host.redraw()


def open_panel(window: Window, panel: str = "", boat: str = "") -> None:
    """A panel's own button closes it again. One that belongs to a ``boat`` brings that on show."""
    if boat:
        window.boat = int(boat)
    if panel == "bench":
        window.search = ""
    window.panel = "" if panel == window.panel else panel
    window.host.redraw()


def search(window: Window, value: str) -> None:
    window.search = value
    window.host.redraw()


def sort(window: Window, value: str) -> None:
    window.order = value
    window.host.redraw()


def dismiss(window: Window) -> None:
    window.history.notice = ""
    window.say("")


ACTIONS: dict[str, Callable[..., Any]] = {
    "view": lambda window, view: window.show(view),
    "heat": show_heat,
    "boat": show_boat,
    "panel": open_panel,
    "calls": Window.show_calls,
    "search": search,
    "sort": sort,
    "dismiss": dismiss,
}
