"""A regatta's races: entering them, and changing them on the day."""

from dbpartition.coach.regatta.changing import (
    delayed,
    later_starts,
    reentered,
    relisted,
    rescheduled,
    unscratched,
    unsettled,
    with_end,
    with_goal,
)
from dbpartition.coach.regatta.clashing import clash_lines, clashes
from dbpartition.coach.regatta.entering import empty_regatta, schedule_line

__all__ = [
    "clash_lines",
    "clashes",
    "delayed",
    "empty_regatta",
    "later_starts",
    "reentered",
    "relisted",
    "rescheduled",
    "schedule_line",
    "unscratched",
    "unsettled",
    "with_end",
    "with_goal",
]
