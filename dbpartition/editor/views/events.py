"""The list of events."""

from typing import Any

from dbpartition.editor.window import Window


def values(window: Window) -> dict[str, Any]:
    return {"events": window.history.season.events}
