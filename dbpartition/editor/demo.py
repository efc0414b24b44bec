"""An invented club to try the editor on.

It has a history of its own, which nothing stores and which one window alone shows. So it leaves no trace in the
coach's work.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from importlib.resources import files
from typing import Any

from dbpartition.core.errors import InputError
from dbpartition.editor.history import History
from dbpartition.editor.season import Memory, Season
from dbpartition.editor.shared import Editor
from dbpartition.editor.stored.work_format import Step
from dbpartition.editor.uploads import Purpose, Upload
from dbpartition.editor.window import Window

FILE = "demo.json"
"""The club with its boats seated, as the editor's work. ``python -m tests.editor.remake_demo`` writes it."""
MADE_FOR = date(2026, 6, 4)
"""The day that is today in that file."""

_SATURDAY = 5


@dataclass(kw_only=True)
class Demo(Editor):
    """``own`` is the editor with the coach's work, to which she goes back."""

    own: Editor


def is_on(window: Window) -> bool:
    return isinstance(window.editor, Demo)


def demo_season(today: date) -> Season:
    """Return the demo club with its practice ``today``, its trials in the weeks before, and its regatta on Saturday."""
    stored = History.from_json(files("dbpartition.editor").joinpath(FILE).read_bytes(), FILE)
    assert stored is not None, "The file is part of the package."
    season = stored.season
    saturday = today + timedelta((_SATURDAY - today.weekday()) % 7)

    def moved(day: str) -> str:
        return (today + (date.fromisoformat(day) - MADE_FOR)).isoformat()

    clubs = (
        club.replace(trials=tuple(trial.replace(date=moved(trial.date)) for trial in club.trials))
        for club in season.clubs
    )
    events = (
        event.replace(date=saturday.isoformat() if event.kind == "regatta" else moved(event.date))
        for event in season.events
    )
    return season.holding(clubs, events)


def enter(window: Window) -> None:
    own = window.editor
    if is_on(window):  # It was pressed twice.
        return
    # The demo would hide a question about the job's result, or the warning that work is only in memory.
    if window.solving:
        raise InputError("Your boats are still being seated. Wait for that, or stop it.")
    if own.history.unsaved and own.history.document:
        raise InputError("The demo can wait until your own changes are being saved again.")
    memory = Memory(app_address=own.history.season.memory.app_address)
    history = History([Step.of("", demo_season(date.today()).replace(memory=memory))])
    home = replace(own.home, at_risk=False)
    window.host.switch_to(Demo(history, own.agents, home, own=own))


def leave(window: Window) -> Window:
    """Return the window on the coach's own work, which is ``window`` itself outside the demo."""
    if not isinstance(window.editor, Demo):
        return window
    if window.solving:
        window.host.stop()
    return window.host.switch_to(window.editor.own)


def window_for(upload: Upload, window: Window) -> Window:
    """Return where to open a file or a pasted list. The coach's own never goes into the demo, to be lost with it."""
    if not is_on(window) or (upload.is_pasted and upload.purpose == Purpose.COMING):
        return window
    own = leave(window)
    own.history.notice = f"You have left the demo, so that what you bring in from {upload.name} is kept."
    return own


ACTIONS: dict[str, Callable[..., Any]] = {"demo": enter, "leave_demo": leave}
