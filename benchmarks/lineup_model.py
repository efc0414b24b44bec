"""A plain model of every seat, built from JSON alone. It imports nothing from dbpartition."""

from ortools.sat.python import cp_model

from benchmarks import lineup_checker as checker


def can_be_seated(heats, raced=()):
    """Whether any seating of ``heats``, each a list of boats, keeps every hard rule after the ``raced`` heats."""
    model = cp_model.CpModel()
    last = heats[-1][0]
    races = {person["name"]: 0 for person in last["people"]}
    for boats in raced:
        for boat in boats:
            for name in checker.places(boat).values():
                races[name] += 1
    for boats in heats:
        seated = [_boat(model, boat) for boat in boats]
        for person in boats[0]["people"]:
            aboard = sum(
                sits for boat in seated for (name, _), sits in boat.items() if name == person["name"]
            )
            model.add_linear_constraint(aboard, int(checker.must_race(person, boats[0])), 1)
            races[person["name"]] += aboard
    if last["heat"]:
        for person in last["people"]:
            model.add_linear_constraint(races[person["name"]], *checker.race_limits(person, last))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    return solver.solve(model) != cp_model.INFEASIBLE


def _boat(model, lineup):
    rules = lineup["rules"]
    places = [*lineup["seats"], *checker.ENDS]
    gender = {person["name"]: person.get("gender") for person in lineup["people"]}
    sits = {
        (person["name"], place): model.new_bool_var("")
        for person in lineup["people"]
        for place in places
        if not checker.objections(person, place, lineup)
    }
    for place in places:
        model.add_at_most_one(taken for (_, at), taken in sits.items() if at == place)
    paddlers = [(gender[name], taken) for (name, place), taken in sits.items() if place not in checker.ENDS]
    model.add(sum(taken for _, taken in paddlers) <= (rules["paddlers"] or 99))
    for wanted, (least, most) in checker.gender_limits(rules).items():
        model.add(sum(taken for given, taken in paddlers if given == wanted) >= least)
        model.add(sum(taken for given, taken in paddlers if given in (wanted, None)) <= most)
    return sits
