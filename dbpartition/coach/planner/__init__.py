"""Seating, repairing and planning. The models are linear, and a solver is imported when one is solved."""

from dbpartition.coach.planner.conflicts import Conflict
from dbpartition.coach.planner.heats import empty_heats, plan_day, plan_heats
from dbpartition.coach.planner.practice import change_over_notes, plan_practice
from dbpartition.coach.planner.repairing import Backup, backups, repair, repair_plan
from dbpartition.coach.planner.seating import alternatives, seat

__all__ = [
    "Backup",
    "Conflict",
    "alternatives",
    "backups",
    "change_over_notes",
    "empty_heats",
    "plan_day",
    "plan_heats",
    "plan_practice",
    "repair",
    "repair_plan",
    "seat",
]
