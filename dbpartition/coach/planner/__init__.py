"""Seating, repairing and planning. The models are linear, and a solver is imported when one is solved."""

from dbpartition.coach.planner.conflicts import Conflict
from dbpartition.coach.planner.heats import plan_heats
from dbpartition.coach.planner.repairing import Backup, backups, repair, repair_plan
from dbpartition.coach.planner.seating import alternatives, seat

__all__ = ["Backup", "Conflict", "alternatives", "backups", "plan_heats", "repair", "repair_plan", "seat"]
