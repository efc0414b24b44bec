"""Reading rosters, lists of answers and seat charts as clubs keep them. ``steps`` shows how."""

from dbpartition.coach.roster.answers.attendance import NO_DATE
from dbpartition.coach.roster.grids import MAX_BYTES, File
from dbpartition.coach.roster.headings import MEANINGS
from dbpartition.coach.roster.membership import enrolled, read_entrants, read_members
from dbpartition.coach.roster.people.joining import Members, Mismatch
from dbpartition.coach.roster.reader import (
    needs_roster,
    read_club,
    read_crew,
    read_last_heat,
    read_roster,
    ticked,
)
from dbpartition.coach.roster.schedule import (
    RACE_MEANINGS,
    Schedule,
    bare_name,
    is_schedule,
    read_race,
    read_schedule,
    rounds_in,
    schedule_headings,
)
from dbpartition.coach.roster.typed import typed_answers, typed_fields, typed_table

__all__ = [
    "MAX_BYTES",
    "MEANINGS",
    "NO_DATE",
    "RACE_MEANINGS",
    "File",
    "Members",
    "Mismatch",
    "Schedule",
    "bare_name",
    "enrolled",
    "is_schedule",
    "needs_roster",
    "read_club",
    "read_crew",
    "read_entrants",
    "read_last_heat",
    "read_members",
    "read_race",
    "read_roster",
    "read_schedule",
    "rounds_in",
    "schedule_headings",
    "ticked",
    "typed_answers",
    "typed_fields",
    "typed_table",
]
