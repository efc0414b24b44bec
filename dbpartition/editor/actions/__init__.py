"""All that a coach can do in a window. A template names an action with ``data-act``."""

from collections.abc import Callable
from functools import partial
from inspect import isawaitable
from typing import Any

from dbpartition.core.errors import InputError
from dbpartition.editor import committing, demo
from dbpartition.editor.actions import (
    advice,
    crossing,
    day,
    events,
    files,
    looking,
    people,
    playback,
    races,
    repairs,
    seats,
    sharing,
    trials,
)
from dbpartition.editor.window import Window

ACTIONS: dict[str, Callable[..., Any]] = {
    "undo": committing.undo,
    "redo": committing.redo,
    "stop": lambda window: window.host.stop(),
    **advice.ACTIONS,
    **crossing.ACTIONS,
    **day.ACTIONS,
    **demo.ACTIONS,
    **events.ACTIONS,
    **files.ACTIONS,
    **looking.ACTIONS,
    **people.ACTIONS,
    **playback.ACTIONS,
    **races.ACTIONS,
    **repairs.ACTIONS,
    **seats.ACTIONS,
    **sharing.ACTIONS,
    **trials.ACTIONS,
}


_LOOKING = (*looking.ACTIONS, "release", "stop", "undo", "redo")
_WHEN_OVER = {
    *_LOOKING,
    "result",
    "add_race",
    "told_starts",
    "told_all",
    *demo.ACTIONS,
    *events.ACTIONS,
    *files.ACTIONS,
    *sharing.ACTIONS,
    *trials.ACTIONS,
} - {
    "finish",
    "handed_out",
}
"""These leave the seats of an event that is over as they were."""
_IN_A_PANEL = ("panel", "search", "results", "stop", "dismiss")
"""These leave a panel open, and all others close it."""
_MAY_CROSS = ("plan_practice", "heats", "repair", "missing", "give_seat", "advice", "cannot_cross")
"""At a practice, these may put someone on their other side."""


async def act(window: Window, action: str, /, **arguments: Any) -> None:
    """Bad input ends up on the page."""
    with window.reporting():
        if action not in _IN_A_PANEL:
            window.panel = ""
        document = window.history.document
        if document and document.event.over and action not in _WHEN_OVER:
            raise InputError(
                "This event is over, and stays as it was. Reopen it, or make a new one under Events."
            )
        do = partial(ACTIONS[action], window, **arguments)
        if document and action in _MAY_CROSS and crossing.never_asked(document):
            crossing.ask_who_keeps_their_side(window, then=do)
        elif isawaitable(result := do()):
            await result
