"""Reading a regatta's schedule, as a coach types it or as its organiser hands it out.

``layout`` finds the table, which ``unfolding`` and ``blocks`` lay out with a line for each race, and whose columns are
scored by ``clues`` on their ``evidence``. ``rows`` gives each line what it takes from those above, ``sifting`` tells
races from other lines, ``days`` and ``teams`` pick ours, and ``entries`` reads each race. ``words`` knows what a cell
can say, and ``shorthand`` which of its unknown words to ask about.
"""

from dbpartition.coach.roster.schedule.clues import MEANINGS as RACE_MEANINGS
from dbpartition.coach.roster.schedule.entries import glossary_of, read_race
from dbpartition.coach.roster.schedule.reader import Schedule, read_schedule
from dbpartition.coach.roster.schedule.recognising import is_schedule, schedule_headings
from dbpartition.coach.roster.schedule.words import bare_name, rounds_in

__all__ = [
    "RACE_MEANINGS",
    "Schedule",
    "bare_name",
    "glossary_of",
    "is_schedule",
    "read_race",
    "read_schedule",
    "rounds_in",
    "schedule_headings",
]
