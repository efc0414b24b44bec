"""The club's people, and who of them is coming."""

from collections.abc import Callable
from typing import Any

from dbpartition.coach import rules
from dbpartition.coach.model.club import FACTS
from dbpartition.coach.model.names import name_key
from dbpartition.coach.model.people import Person
from dbpartition.editor import enrolment
from dbpartition.editor.document import Document
from dbpartition.editor.views.people import MOST_SHOWN, coming, matching, waiting
from dbpartition.editor.views.tools import WHEN_OVER, seating_tool
from dbpartition.editor.window import Window

_SIDES = ("left", "right", "either", "none")
ORDERS: dict[str, Callable[[Person], Any]] = {
    "name": lambda person: name_key(person.name),
    "side": lambda person: (_SIDES.index(person.side), name_key(person.name)),
    "weight": lambda person: -(person.weight or 0),
    "result": lambda person: (person.strength is None, -(person.strength or 0)),
    "spreadsheet": lambda person: 0,
}
"""The heaviest come first, and so do the strongest."""


def remarks(person: Person, rows: int) -> list[str]:
    """What the ``roster`` command says of someone, but for the rows that this boat lacks and what a tick says."""
    allowed = person.allowed_rows and tuple(row for row in person.allowed_rows if row <= rows)
    attendance = "confirmed" if person.attendance == "no" else person.attendance
    return rules.remarks(person.replace(allowed_rows=allowed, attendance=attendance))


def values(window: Window) -> dict[str, Any]:
    """A box for a missing weight stays once it is filled, so that the next does not move from under a finger."""
    people = window.document.latest.by_name
    in_order = sorted(people.values(), key=ORDERS[window.order])
    names = matching([person.name for person in in_order], window.search)
    unweighed = [name for name in names if people[name].weight is None and people[name].active][:MOST_SHOWN]
    boxes = {name: window.weighed.get(name, "") for name in names if name in (*unweighed, *window.weighed)}
    document = window.document
    return {
        "names": names,
        "orders": list(ORDERS),
        "order": window.order,
        "seating_tool": seating_tool(window),
        "when_over": WHEN_OVER,
        "boxes": boxes,
        "here": coming(document),
        "enrolment": enrolment.wanted(document, window.history.season),
        "own": _own_facts(document),
        "arrivals": waiting(window, window.open_heat),
    }


def _own_facts(document: Document) -> dict[str, tuple[str, ...]]:
    """For each name, which of their facts hold for this event alone."""
    members = document.club.members
    return {
        members[member].name: tuple(
            key.replace("_", " ") for key in fields if key in FACTS and key != "side_given"
        )
        for member, fields in document.event.heats[-1].own.items()
        if member in members
    }
