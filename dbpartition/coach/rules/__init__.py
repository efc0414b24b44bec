"""A coach's rules, each defined once: see ``rule.py``. How the solver keeps them is in ``planner``."""

from dbpartition.coach.rules.rulebook import (
    BOAT_RULES,
    PERSON_RULES,
    RULES,
    demands,
    must_seat,
    objection,
    places_for,
    remarks,
    reserves,
    why_absent,
    why_out,
)

__all__ = [
    "BOAT_RULES",
    "PERSON_RULES",
    "RULES",
    "demands",
    "must_seat",
    "objection",
    "places_for",
    "remarks",
    "reserves",
    "why_absent",
    "why_out",
]
