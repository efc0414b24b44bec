"""Reading a regatta's schedule, as a coach types it or as its organiser hands it out.

``layout`` finds the table, whose columns are scored by ``clues``. ``rows`` tells races from other lines, ``ours``
picks the day and the team, and ``entries`` reads each race. ``words`` knows what a cell can say of a race.
"""

from dbpartition.coach.roster.schedule.entries import read_race
from dbpartition.coach.roster.schedule.reader import Schedule, is_schedule, read_schedule

__all__ = ["Schedule", "is_schedule", "read_race", "read_schedule"]
