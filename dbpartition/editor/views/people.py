"""What the roster and the bench both say of people."""

from dbpartition.coach import rules
from dbpartition.coach.model.names import name_key
from dbpartition.editor.document import Document
from dbpartition.editor.window import Window

MOST_SHOWN = 80
"""A longer list of people is cut short, and the rest are found by searching."""


def matching(names: list[str], search: str) -> list[str]:
    key = name_key(search)
    return [name for name in names if key in name_key(name)] if key else names


def coming(document: Document) -> set[str]:
    """Who has a tick."""
    lineup = document.latest
    return {person.name for person in lineup.people if person.available and person.name not in lineup.missing}


def waiting(window: Window, heat: int) -> list[str]:
    """Late arrivals who could race in ``heat``, and have no seat in any heat to come."""
    plan = window.plan
    if not window.document.arrivals or heat <= plan.raced or window.document.event.over or window.solving:
        return []
    seated = {name for _, _, lineup in plan.to_race() for name in lineup.seating.values()}
    reserves = rules.reserves(plan.lineup(heat))
    return [name for name in window.document.arrivals if name in reserves and name not in seated]
