"""What a window shows, as values for the templates."""

from datetime import date
from typing import Any
from unicodedata import east_asian_width

from dbpartition.coach import rules
from dbpartition.coach.calls import calls, closing_lines, start_calls
from dbpartition.coach.legality import Status
from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.remembering import remembered
from dbpartition.coach.model.units import format_weight
from dbpartition.editor import demo, rankings
from dbpartition.editor.forms import Widget
from dbpartition.editor.proposals.lines import Group
from dbpartition.editor.uploads import MAX_UPLOAD
from dbpartition.editor.views import board, day, events, gauges, proposal, roster, sharing
from dbpartition.editor.views.people import MOST_SHOWN
from dbpartition.editor.window import Window
from dbpartition.editor.wording import day_of

VIEWS = {
    "events": events.values,
    "roster": roster.values,
    "day": day.values,
    "boat": board.values,
    "share": sharing.values,
    "trials": rankings.trials,
    "record": rankings.record,
}
"""Each has a template of the same name."""


def page(window: Window) -> dict[str, Any]:
    values = frame(window)
    view = (VIEWS | {"proposal": proposal.values}).get(values["view"])
    return values | view(window) if view else values


def _view(window: Window) -> str:
    if window.view == "proposal" and window.editor.pending:
        return "proposal"
    if window.history.document is None:
        return "welcome"
    if window.view == "day" and not day.has_day(window.history.document):
        return "boat"
    return window.view if window.view in VIEWS else "roster"


def frame(window: Window) -> dict[str, Any]:
    """What every template can use."""
    document = window.history.document
    home = window.editor.home
    letters = set("".join(document.latest.by_name)) if document and home.serves_font else set()
    return {
        "history": window.history,
        "home": home,
        "is_demo": demo.is_on(window),
        "document": document,
        "has_day": day.has_day(document),
        "event": document and document.event,
        "view": _view(window),
        "message": window.message,
        "news": window.news or window.history.notice,
        "search": window.search,
        "panel": window.panel,
        "wide_letters": "".join(sorted(letter for letter in letters if east_asian_width(letter) == "W")),
    }


TEMPLATE_GLOBALS = {
    "Group": Group,
    "Status": Status,
    "Widget": Widget,
    "bench_label": board.bench_label,
    "calls": remembered(calls),
    "closing_lines": closing_lines,
    "gauges": gauges.gauges,
    "max_upload": MAX_UPLOAD,
    "most_shown": MOST_SHOWN,
    "remarks": roster.remarks,
    "start_calls": remembered(start_calls),
    "why_absent": rules.why_absent,
}
TEMPLATE_FILTERS = {
    "weight": format_weight,
    "listed": listed,
    "counted": counted,
    "day": day_of,
    "date": date.fromisoformat,
}
