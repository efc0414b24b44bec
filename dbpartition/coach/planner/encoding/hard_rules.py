"""The hard rules of a boat as a whole, for the solver. Who may take which place is in ``BoatModel``."""

from collections.abc import Iterator
from itertools import product

from dbpartition.coach.model.seats import ENDS
from dbpartition.coach.model.trim import front_back, left_right
from dbpartition.coach.planner.encoding.boat import BoatModel
from dbpartition.coach.rules import APART, TOGETHER, places_for
from dbpartition.coach.rules.boat import MOST_EXTRA_ON_A_SIDE
from dbpartition.coach.rules.crew import may_count_as
from dbpartition.coach.rules.pairs import rows_near
from dbpartition.solver.linear import Constraint, Linear, total, weighted


def hard_rules(boat: BoatModel) -> Iterator[Constraint]:
    for rule in (_size, _side_count, _genders, _stroke_pair, _together, _apart, _unlike, _concession):
        yield from rule(boat)


def conceded(boat: BoatModel) -> Linear:
    """How many people sit where only the spec's concession lets them."""
    if not boat.spec.concession:
        return Linear()
    return total(
        boat.aboard[name] - boat.at(name, places_for(boat.spec.lineup, person))
        for name, person in boat.people.items()
    )


def _size(boat: BoatModel) -> Iterator[Constraint]:
    yield boat.paddlers <= boat.rules.capacity


def _side_count(boat: BoatModel) -> Iterator[Constraint]:
    if boat.spec.any_side_count:
        return
    levers = left_right(boat.rules).levers
    extra_on_left = weighted((levers[seat], taken) for seat, taken in boat.shape.taken.items())
    yield extra_on_left <= MOST_EXTRA_ON_A_SIDE
    yield extra_on_left >= -MOST_EXTRA_ON_A_SIDE


def _genders(boat: BoatModel) -> Iterator[Constraint]:
    people = boat.people.items()
    for gender, (least, most) in boat.rules.gender_ranges.items():
        yield total(boat.paddles[name] for name, person in people if person.gender == gender) >= least
        yield total(boat.paddles[name] for name, person in people if may_count_as(person, gender)) <= most


def _stroke_pair(boat: BoatModel) -> Iterator[Constraint]:
    named = [name for name, person in boat.people.items() if person.stroke_pair]
    for name, row in product(named, range(1, boat.rules.rows + 1)):
        yield boat.at(name, boat.seats_in([row])) <= boat.shape.first.get(row, 0)


def _together(boat: BoatModel) -> Iterator[Constraint]:
    for one, other in TOGETHER.pairs(boat.spec.lineup):
        yield boat.aboard.get(one, Linear()).equals(boat.aboard.get(other, 0))
        for row in range(1, boat.rules.rows + 1):
            yield boat.at(one, boat.seats_in([row])) <= boat.at(
                other, {*boat.seats_in(rows_near(row)), *ENDS}
            )


def _apart(boat: BoatModel) -> Iterator[Constraint]:
    for (one, other), row in product(APART.pairs(boat.spec.lineup), range(1, boat.rules.rows + 1)):
        yield boat.at(one, boat.seats_in([row])) + boat.at(other, boat.seats_in(rows_near(row))) <= 1


def _unlike(boat: BoatModel) -> Iterator[Constraint]:
    """A third of the paddlers leave the quadrant that they have in each other seating, and in its mirrors."""
    sideways = left_right(boat.rules).levers
    lengthways = front_back(boat.rules, "sums").levers
    for seating, across, along in product(boat.spec.unlike, (1, -1), (1, -1)):
        alike = []
        for place, name in seating.items():
            if place not in ENDS:
                quadrant = (across * sideways[place], along * lengthways[place])
                seats = {seat for seat in boat.shape.taken if (sideways[seat], lengthways[seat]) == quadrant}
                alike.append(boat.at(name, seats))
        yield total(alike) <= len(alike) - max(1, len(alike) // 3)


def _concession(boat: BoatModel) -> Iterator[Constraint]:
    if boat.spec.concession:
        yield conceded(boat) <= boat.spec.concession.most
