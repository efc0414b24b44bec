"""A coach's rules, each defined once: see ``rule.py``. How the solver keeps them is in ``planner``."""

from dbpartition.coach.rules.rulebook import (
    APART,
    BOAT_RULES,
    CREW_FIELDS,
    PERSON_RULES,
    RULES,
    TOGETHER,
    demands,
    may_paddle,
    must_seat,
    objection,
    paired,
    places_for,
    remarks,
    reserves,
    why_absent,
    why_out,
)

__all__ = [
    "APART",
    "BOAT_RULES",
    "CREW_FIELDS",
    "PERSON_RULES",
    "RULES",
    "TOGETHER",
    "demands",
    "may_paddle",
    "must_seat",
    "objection",
    "paired",
    "places_for",
    "remarks",
    "reserves",
    "why_absent",
    "why_out",
]
