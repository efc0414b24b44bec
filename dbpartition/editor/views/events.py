"""The list of events."""

from datetime import date
from typing import Any

from dbpartition.editor.window import Window


def values(window: Window) -> dict[str, Any]:
    """Those to come are listed with the soonest first, and the rest with the latest first."""
    today = date.today().isoformat()
    events = window.history.season.events
    to_come = [event for event in events if event.date >= today and not event.over]
    groups = {
        "Coming up": sorted(to_come, key=lambda event: event.date),
        "Past": [event for event in events if event.date < today or event.over],
    }
    return {"groups": {title: listed for title, listed in groups.items() if listed}, "today": today}
