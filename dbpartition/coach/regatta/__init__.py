"""A regatta's races: entering them, and changing them on the day."""

from dbpartition.coach.regatta.changing import (
    delayed,
    later_starts,
    reentered,
    relisted,
    rescheduled,
    unscratched,
    unsettled,
)
from dbpartition.coach.regatta.entering import empty_regatta, schedule_line

__all__ = [
    "delayed",
    "empty_regatta",
    "later_starts",
    "reentered",
    "relisted",
    "rescheduled",
    "schedule_line",
    "unscratched",
    "unsettled",
]
