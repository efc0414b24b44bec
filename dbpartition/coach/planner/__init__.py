"""Seating, repairing and planning.

The modules here take a coach's questions. They rest on three packages, each of which uses only those after it:
``explain`` says why there is no better answer, ``search`` finds the best one, and ``encoding`` states the rules
and the goals as linear models, which ``dbpartition.solver`` solves.
"""

from dbpartition.coach.planner.adjusting import adjust_plan
from dbpartition.coach.planner.explain.rule_conflicts import Conflict
from dbpartition.coach.planner.heats import empty_heats, plan_day, plan_heats
from dbpartition.coach.planner.practice import change_over_notes, empty_practice, plan_practice
from dbpartition.coach.planner.reasons import Reason, why
from dbpartition.coach.planner.repairing import Backup, backups, repair, repair_plan
from dbpartition.coach.planner.seating import alternatives, seat
from dbpartition.coach.planner.taking_advice import take_advice

__all__ = [
    "Backup",
    "Conflict",
    "Reason",
    "adjust_plan",
    "alternatives",
    "backups",
    "change_over_notes",
    "empty_heats",
    "empty_practice",
    "plan_day",
    "plan_heats",
    "plan_practice",
    "repair",
    "repair_plan",
    "seat",
    "take_advice",
    "why",
]
