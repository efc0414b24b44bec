"""What a practice could be at best, from the roster's own cells. It imports nothing from dbpartition.

Everyone has confirmed, the boats have ten rows, and the only rules are sides and roles.
"""

from itertools import product

from ortools.sat.python import cp_model

from benchmarks import lineup_checker as checker
from benchmarks.lineup_model import Unfinished, allowed_shapes, in_order

ROWS = 10
TOLERANCE = 5
DRUM = 14
OAR = 7


def paddles(person):
    return person["side"] != "none"


def own_side(person):
    """``"L"`` or ``"R"``, or None for someone who has both or neither."""
    return {"left": "L", "right": "R"}.get(person["side"].removesuffix(" only"))


def fewest_boats(roster):
    """How many boats it takes to seat every paddler, each boat with a steer."""
    spare_steers = sum(person["role"] == "steer" and not paddles(person) for person in roster)
    paddlers = sum(map(paddles, roster))
    return next(boats for boats in range(1, 9) if paddlers - max(0, boats - spare_steers) <= 2 * ROWS * boats)


def fewest_crossing(roster, boats, with_trim):
    """The fewest who must cross for all boats to be within tolerance, or None if they cannot be.

    The boats are as equally full as full rows allow. Without ``with_trim``, only left and right count, which gives
    a lower bound.
    """
    model = cp_model.CpModel()
    rows = range(1, ROWS + 1) if with_trim else [0]
    seats = list(product(rows, "LR"))
    sits = {
        (index, boat, place): model.new_bool_var("")
        for (index, person), boat in product(enumerate(roster), range(boats))
        for place in _places(person, seats)
    }

    def total(boat, factor):
        return sum(
            factor(roster[who], place) * there for (who, at, place), there in sits.items() if at == boat
        )

    for index, person in enumerate(roster):
        model.add_linear_constraint(
            sum(v for key, v in sits.items() if key[0] == index), int(paddles(person)), 1
        )
    for boat, size in enumerate(_sizes(roster, boats)):
        model.add(total(boat, lambda _, place: place == "steer") == 1)
        model.add(total(boat, lambda _, place: place == "drummer") <= 1)
        model.add(total(boat, lambda _, place: place in seats) == size)
        model.add_linear_constraint(total(boat, lambda _, place: _across(place)), -1, 1)
        heel = total(boat, lambda person, place: _across(place) * _tenths(person))
        model.add_linear_constraint(heel, -10 * TOLERANCE, 10 * TOLERANCE)
        if with_trim:
            taken = {seat: total(boat, lambda _, place, seat=seat: place == seat) for seat in seats}
            _keep_shape(model, taken, size)
            # In half rows, and tenths of a kilogram. The front half's mean distance is five half rows.
            moment = total(boat, lambda person, place: _ahead(place) * _tenths(person)) + 120 * (DRUM - OAR)
            model.add_linear_constraint(moment, -50 * TOLERANCE, 50 * TOLERANCE)
    drummers = min(boats, sum(person["role"] == "drummer" for person in roster))
    model.add(sum(there for (_, _, place), there in sits.items() if place == "drummer") == drummers)
    crossing = sum(
        there
        for (who, _, place), there in sits.items()
        if place in seats and own_side(roster[who]) not in (None, place[1])
    )
    try:
        return in_order(model, [crossing]).value(crossing)
    except Unfinished as unfinished:
        if unfinished.args == (cp_model.INFEASIBLE,):
            return None
        raise


def _places(person, seats):
    keeps = own_side(person) if person["side"].endswith("only") else None
    ends = [person["role"]] if person["role"] else []
    return [*ends, *(seat for seat in seats if paddles(person) and keeps in (None, seat[1]))]


def _sizes(roster, boats):
    spare_steers = sum(person["role"] == "steer" and not paddles(person) for person in roster)
    paddlers = sum(map(paddles, roster)) - max(0, boats - spare_steers)
    sizes = [0] * boats
    for index in range(paddlers):
        sizes[index // 2 % boats] += 1
    return sizes


def _keep_shape(model, taken, size):
    """A run of full rows, with perhaps an empty one inside it, and a lone paddler in the last."""
    boat = {"seats": [f"{row}{side}" for row, side in taken], "rules": {"rows": ROWS, "empty": []}}
    shapes = {shape: model.new_bool_var("") for shape in allowed_shapes(boat, size, repaired=False)}
    model.add_exactly_one(shapes.values())
    for (row, side), count in taken.items():
        model.add(count == sum(chosen for shape, chosen in shapes.items() if f"{row}{side}" in shape))


def _tenths(person):
    return round(10 * float(person["weight (kg)"]))


def _across(place):
    return 0 if place in checker.ENDS else {"L": 1, "R": -1}[place[1]]


def _ahead(place):
    return {"drummer": ROWS + 2, "steer": -ROWS - 2}.get(place) or ROWS + 1 - 2 * place[0]
