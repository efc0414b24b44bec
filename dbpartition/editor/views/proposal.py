"""The page on which a file's changes are ticked."""

from typing import Any

from dbpartition.coach.model.hints import UseTrial
from dbpartition.editor.proposals import purposes
from dbpartition.editor.season import Season
from dbpartition.editor.window import Window
from dbpartition.editor.wording import worded


def values(window: Window) -> dict[str, Any]:
    """What the file that is open would change."""
    pending = window.editor.pending
    assert pending is not None, "The page is shown only while there is a file."
    season = window.history.season
    made = pending.proposal(season)
    reading = pending.opened.reading
    # The proposal says which trial will be in use, since it knows the club's own too.
    on_reading = [note for note in reading.notes if not isinstance(note.hint, UseTrial)] if reading else []
    return {
        "opened": pending.opened,
        "proposal": made,
        "purposes": purposes(pending.opened, season),
        "notes": [*made.notes, *map(worded, on_reading)],
        "target": _target(season, made.season),
    }


def _target(before: Season, after: Season) -> str:
    """What to call the event that a file's ticks are for, if there could be any doubt."""
    if not (before.events and after.events):
        return ""
    event = after.find(after.shown)
    return event.title if any(old.id == event.id for old in before.events) else "a new event"
