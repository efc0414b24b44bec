"""What each seat costs each paddler, once the crew and its shape are settled. Lower is better."""

from collections.abc import Sequence

from dbpartition.coach.model.lineup import Seating
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.seats import ENDS, row_of, side_of
from dbpartition.coach.planner.encoding.boat import SeatCosts
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec
from dbpartition.coach.rules.wishes import zone_rows

UNMET_WISH = 4
TALL_CM = 185
CM_PER_POINT = 5

# From WISH_POINT on, each of these outweighs all that a whole crew can have of those before it.
UNUSUAL_SEAT = 1
NEW_SEAT = 2
PASSING_STROKE = 3
NEW_STROKE = 6
WISH_POINT = 70
STROKE_BEHIND = WISH_POINT * 1000
MOVE = STROKE_BEHIND * 3


def seat_costs(spec: BoatSpec, seating: Seating) -> SeatCosts:
    """Moves in a repair, then strokes, then wishes, then the seat of the heat before."""
    people = spec.lineup.by_name
    seats = [place for place in seating if place not in ENDS]
    rows = sorted(set(map(row_of, seats)))
    homes = {name: place for place, name in spec.homes.items()}
    stroke_seats = [seat for seat in seats if row_of(seat) == rows[0]]

    def cost(person: Person, seat: str) -> int:
        total = WISH_POINT * wish_points(person, seat, rows, spec.lineup.rules.rows)
        if person.stroke and row_of(seat) != rows[0]:
            total += STROKE_BEHIND
        home = homes.get(person.name)
        if seat in stroke_seats and seat != home and person.name in spec.leaving:
            total += PASSING_STROKE
        if home is None:
            return total if spec.usual.get(person.name, seat) == seat else total + UNUSUAL_SEAT
        if home == seat:
            return total
        if spec.repair:
            return total + MOVE
        return total + (NEW_STROKE if home in stroke_seats else NEW_SEAT)

    return {seating[own]: {seat: cost(people[seating[own]], seat) for seat in seats} for own in seats}


def wish_points(person: Person, seat: str, crew_rows: Sequence[int], boat_rows: int) -> int:
    """Return how badly a seat suits someone's wishes and height: 0 if it meets them all."""
    row = row_of(seat)
    points = _zone_points(person, row, crew_rows)
    if person.preferred_side not in (None, side_of(seat)):
        points += UNMET_WISH
    if person.preferred_rows and row not in person.preferred_rows:
        points += UNMET_WISH
    if person.height and person.height >= TALL_CM and row in (1, boat_rows):
        # The end rows are narrow, and have little room for legs.
        points += min(UNMET_WISH, 1 + int((person.height - TALL_CM) // CM_PER_POINT))
    return points


def _zone_points(person: Person, row: int, crew_rows: Sequence[int]) -> int:
    """A stroke who cannot have the first row is a pacer, and pacers take that row before anyone else."""
    zone = "pacer" if person.stroke else person.zone
    if zone is None:
        return 0
    own = zone_rows(zone, crew_rows)
    distance = min(abs(crew_rows.index(row) - crew_rows.index(other)) for other in own)
    points = UNMET_WISH - 1 + distance if distance else 0
    if zone == "pacer" and row != crew_rows[0]:
        points += 2
    return points
