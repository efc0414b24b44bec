"""The paddlers of a practice as if they were all in one long boat, which shows quickly how few can cross."""

from collections.abc import Sequence

from dbpartition.coach.model.lineup import Seating
from dbpartition.coach.model.seats import ENDS, side_of
from dbpartition.coach.planner.encoding.balance import PER_UNIT
from dbpartition.coach.planner.encoding.boat import BoatModel
from dbpartition.solver.linear import Linear, Model, total, weighted


def sides_model(boats: Sequence[BoatModel], seatings: Sequence[Seating]) -> tuple[Model, Linear]:
    """Return a model of everyone's side, and its number of crossings.

    Any seating of ``boats`` that has as many paddlers and ends as ``seatings``, and is within tolerance, solves it.
    """
    model = Model()
    people = {name: person for boat in boats for name, person in boat.people.items()}
    takes: dict[str, dict[str, Linear]] = {part: {} for part in ("left", "right", *ENDS)}
    for name in people:
        places = {spot[0] for boat in boats for spot in boat.sits.get(name, ())}
        for part in sorted(set(map(_part, places))):
            takes[part][name] = model.boolean()
        model.require(total(own.get(name, 0) for own in takes.values()) <= 1)
    taken = [_part(place) for seating in seatings for place in seating]
    for end in ENDS:
        model.require(total(takes[end].values()).equals(taken.count(end)))
    left = total(takes["left"].values())
    right = total(takes["right"].values())
    model.require((left + right).equals(taken.count("left") + taken.count("right")))
    lone = sum(boat.spec.paddlers is None or boat.spec.paddlers % 2 for boat in boats)
    model.require(left - right <= lone, right - left <= lone)

    heel = weighted(
        (sign * round((people[name].weight or 0) * PER_UNIT), there)
        for sign, side in ((1, "left"), (-1, "right"))
        for name, there in takes[side].items()
    )
    slack = round(sum(boat.rules.tolerance for boat in boats) * PER_UNIT)
    model.require(heel <= slack, heel >= -slack)
    crossings = total(
        takes[person.other_side].get(name, 0)
        for name, person in people.items()
        if person.other_side and name not in boats[0].spec.across
    )
    return model, crossings


def _part(place: str) -> str:
    return place if place in ENDS else side_of(place)
