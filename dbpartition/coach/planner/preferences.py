"""What the coach would like, as whole-number costs. Lower is better."""

from collections.abc import Sequence

from dbpartition.coach.model.boat import BoatRules
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.seats import ENDS, row_of, side_of

STRENGTH_SCALE = 200
UNMET_WISH = 4
STROKE_ROWS = {1: -8, 2: -4}
TALL_CM, CM_PER_POINT = 185, 5


def weakness(people: Sequence[Person]) -> dict[str, int]:
    """What it costs to have each paddle: 0 for the strongest. No score counts as the middle one."""
    scores = sorted(person.strength for person in people if person.strength is not None)
    if not scores or scores[0] == scores[-1]:
        return {}
    best, middle, span = scores[-1], scores[len(scores) // 2], scores[-1] - scores[0]
    return {
        person.name: round(
            STRENGTH_SCALE * (best - (middle if person.strength is None else person.strength)) / span
        )
        for person in people
    }


def discomfort(person: Person, place: str, rules: BoatRules) -> int:
    """What it costs to have ``person`` at ``place``: wishes, strokes in front, and room for long legs."""
    if place in ENDS:
        return 0
    row = row_of(place)
    cost = STROKE_ROWS.get(row, 0) if person.stroke else 0
    cost += UNMET_WISH * (person.preferred_side not in (None, side_of(place)))
    cost += UNMET_WISH * (bool(person.preferred_rows) and row not in person.preferred_rows)
    if person.height and person.height >= TALL_CM and row in (1, rules.rows):
        cost += min(UNMET_WISH, 1 + int((person.height - TALL_CM) // CM_PER_POINT))
    return cost


def from_middle(place: str, rules: BoatRules) -> int:
    """How many rows lie between a seat and the middle of the boat."""
    return 0 if place in ENDS else abs(rules.rows + 1 - 2 * row_of(place)) // 2
