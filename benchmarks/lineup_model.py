"""A plain model of every seat, built from JSON alone, to hold the planner against.

It imports nothing from dbpartition, and works another way: it has a variable for each person and seat, lists
the allowed shapes outright, and solves one priority at a time.
"""

from itertools import product

from ortools.sat.python import cp_model

from benchmarks import lineup_checker as checker
from benchmarks.lineup_checker import ENDS

WORK = 120
"""CP-SAT's deterministic seconds for each priority."""


class Unfinished(Exception):
    """The model did not prove its answer."""


def can_be_seated(heats, raced=()):
    """Whether any seating of ``heats``, each a list of boats, keeps every hard rule after the ``raced`` heats."""
    model = cp_model.CpModel()
    last = heats[-1][0]
    races = dict.fromkeys(checker.people_of(last), 0)
    for boat in (boat for boats in raced for boat in boats):
        for name in checker.places(boat).values():
            races[name] += 1
    for boats in heats:
        for seated in _heat(model, boats):
            for name in races:
                races[name] += seated.count(names=[name])
    if last["heat"]:
        for person in last["people"]:
            model.add_linear_constraint(races[person["name"]], *checker.race_limits(person, last))
    return _solver().solve(model) != cp_model.INFEASIBLE


def fullest_seatings(boats, before=()):
    """Crews for the boats of a heat that are best by priorities 1 to 3, where no rule is about rows.

    The first row's two seats stand for whole sides, so the paddlers come back under their own names.
    """
    model = cp_model.CpModel()
    seated = _heat(model, [boat | {"seats": ["1L", "1R"]} for boat in boats], boats[0]["rules"]["rows"])
    solver = _fill(model, seated, before)
    return [
        {
            place if place in ENDS else name: name
            for (name, place), sits in boat.sits.items()
            if solver.value(sits)
        }
        for boat in seated
    ]


def best_seating(lineup, before=None):
    """A seating that is best by priorities 1 to 8, for a boat whose rules force no hole in its crew."""
    model = cp_model.CpModel()
    [boat] = _heat(model, [lineup])
    paddlers = len(checker.rows_of(boat.seating(_fill(model, [boat], [before] if before else []))))
    shapes = {shape: model.new_bool_var("") for shape in allowed_shapes(lineup, paddlers, before is not None)}
    model.add_exactly_one(shapes.values())
    for seat in lineup["seats"]:
        model.add(
            boat.count(places=[seat]) == sum(chosen for shape, chosen in shapes.items() if seat in shape)
        )

    people = checker.people_of(lineup)
    strokes = [name for name in people if people[name].get("stroke")]
    stroked = model.new_int_var(0, 2, "")
    empty_row = 0
    for shape, chosen in shapes.items():
        first_row = [seat for seat in shape if seat[:-1] == shape[0][:-1]]
        model.add(stroked <= boat.count(strokes, first_row)).only_enforce_if(chosen)
        _, row = checker.shape(lineup, {seat: seat for seat in shape})
        if row and (before is None or row in checker.rows_of(before).values()):
            empty_row += chosen
    scores = checker.strengths(lineup)
    strength = sum(round(100 * scores[name]) * boat.count([name], lineup["seats"]) for name in people)
    untried = boat.count([name for name in people if "strength" not in people[name]], lineup["seats"])

    error = _error(model, boat, checker.method_for(lineup["rules"], paddlers))
    if before is None:
        goals = [error, -stroked, empty_row, untried, -strength]
    else:
        stayed = sum(boat.count([name], [place]) for place, name in before.items())
        came = boat.count(names=people.keys() - before.values())
        kept = model.new_int_var(0, checker.strokes_in(lineup, before), "")
        model.add(kept <= stroked)
        goals = [error, -kept, empty_row, came - stayed, -stroked, untried, -strength]
    return boat.seating(in_order(model, goals))


class _Boat:
    def __init__(self, model, lineup):
        self.lineup = lineup
        self.sits = {
            (person["name"], place): model.new_bool_var("")
            for person, place in product(lineup["people"], [*lineup["seats"], *ENDS])
            if not checker.objections(person, place, lineup)
        }

    def count(self, names=None, places=None):
        return sum(
            sits
            for (name, place), sits in self.sits.items()
            if (names is None or name in names) and (places is None or place in places)
        )

    def rows(self, *rows):
        return [f"{row}{side}" for row in rows for side in "LR"]

    def seating(self, solver):
        return {place: name for (name, place), sits in self.sits.items() if solver.value(sits)}


def _heat(model, boats, per_seat=1):
    seated = [_Boat(model, lineup) for lineup in boats]
    for boat in seated:
        _keep_rules(model, boat, per_seat)
    for person in boats[0]["people"]:
        aboard = sum(boat.count(names=[person["name"]]) for boat in seated)
        model.add_linear_constraint(aboard, int(checker.must_race(person, boats[0])), 1)
    return seated


def _keep_rules(model, boat, per_seat):
    lineup = boat.lineup
    seats = list(lineup["seats"])
    people = checker.people_of(lineup)
    for place in (*seats, *ENDS):
        model.add(boat.count(places=[place]) <= (1 if place in ENDS else per_seat))
    model.add(boat.count(places=seats) <= (lineup["rules"]["paddlers"] or 99))
    left, right = (boat.count(places=[seat for seat in seats if seat[-1] == side]) for side in "LR")
    model.add_linear_constraint(left - right, -1, 1)
    for gender, (least, most) in checker.gender_limits(lineup["rules"]).items():
        model.add(boat.count([n for n in people if people[n].get("gender") == gender], seats) >= least)
        model.add(boat.count([n for n in people if people[n].get("gender") in (gender, None)], seats) <= most)
    for one, other in checker.pairs(lineup, "together"):
        model.add(boat.count([one]) == boat.count([other]))
    strokes = [name for name in people if people[name].get("stroke_pair")]
    for row, second in product(range(1, lineup["rules"]["rows"] + 1), repeat=2):
        for one, other in checker.pairs(lineup, "together" if abs(row - second) > 1 else "apart"):
            model.add(boat.count([one], boat.rows(row)) + boat.count([other], boat.rows(second)) <= 1)
        for name, seat in product(strokes, boat.rows(second) if second < row else ()):
            model.add(boat.count([name], boat.rows(row)) + boat.count(places=[seat]) <= 1)


def _fill(model, seated, before):
    people = checker.people_of(seated[0].lineup)
    kept = [name for seating in before for name in seating.values()]
    confirmed = [name for name in people if people[name].get("attendance") != "maybe"]
    wanted = [{"places": ["steer"]}, {"places": ["drummer"]}, {"names": kept}, {"names": confirmed}, {}]
    return in_order(model, [-sum(boat.count(**which) for boat in seated) for which in wanted])


def allowed_shapes(lineup, paddlers, repaired):
    """Each allowed set of seats: a run of rows, less perhaps a row, a hole and one seat of the last row."""
    last_row = lineup["rules"]["rows"]
    found = {}
    for first, last in product(range(1, last_row + 1), repeat=2):
        run = [f"{row}{side}" for row in range(first, last + 1) for side in "LR"]
        holes = [None, *run] if repaired else [None]
        for row, hole, spare in product(range(first, last + 1), holes, [None, *run[-2:]]):
            empty_row = [] if row == first else [f"{row}L", f"{row}R"]
            seats = tuple(seat for seat in run if seat not in (*empty_row, hole, spare))
            if (
                len(seats) == paddlers
                and not checker.shape(lineup, {seat: seat for seat in seats}, repaired)[0]
            ):
                found[seats] = None
    return list(found)


def _error(model, boat, method):
    """In thousandths of the unit, for weights in hundredths."""
    rules = boat.lineup["rules"]
    people = checker.people_of(boat.lineup)

    def excess(lever, per_unit, target):
        load = sum(
            lever(at) * round(100 * people[name]["weight"]) * sits for (name, at), sits in boat.sits.items()
        )
        beyond = model.new_int_var(0, 10**7, "")
        model.add(per_unit * beyond >= 10 * load - round(1000 * per_unit * (target + rules["tolerance"])))
        model.add(per_unit * beyond >= round(1000 * per_unit * (target - rules["tolerance"])) - 10 * load)
        return beyond

    sideways = excess(lambda place: {"L": 1, "R": -1}.get(place[-1], 0), 1, 0)
    if method == "sums":
        return sideways + excess(lambda place: checker.half(place, rules), 1, rules["trim"])
    gear = checker.arm("drummer", rules) * (rules["drum"] - rules["oar"]) / checker.mean_arm(rules)
    per_unit = round(2 * checker.mean_arm(rules))
    return sideways + excess(
        lambda place: round(2 * checker.arm(place, rules)), per_unit, rules["trim"] - gear
    )


def in_order(model, goals):
    for goal in goals:
        model.minimize(goal)
        solver = _solver()
        if (status := solver.solve(model)) != cp_model.OPTIMAL:
            raise Unfinished(status)
        model.add(goal <= round(solver.objective_value))
        model.clear_hints()
        for index, value in enumerate(solver.response_proto.solution):
            model.add_hint(model.get_int_var_from_proto_index(index), value)
    return solver


def _solver():
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    solver.parameters.max_deterministic_time = WORK
    return solver
