"""Reading rosters and seat charts as clubs keep them."""

from dbpartition.coach.roster.grids import MAX_BYTES
from dbpartition.coach.roster.members import MAX_PEOPLE
from dbpartition.coach.roster.reader import read_crew, read_roster, read_seat_chart

__all__ = ["MAX_BYTES", "MAX_PEOPLE", "read_crew", "read_roster", "read_seat_chart"]
