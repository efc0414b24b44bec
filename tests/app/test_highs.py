"""The app's solver against brute force, against CP-SAT, and against answers that are wrong."""

import json
import random
from itertools import product

import pytest

from benchmarks import lineup_checker as checker
from benchmarks.clubs import blank_lineup
from dbpartition.coach import planner
from dbpartition.coach.planner.search import goal_solver
from dbpartition.coach.storage import to_dict
from dbpartition.solver.linear import Linear, Model, total, weighted
from tests.app import highs_bridge
from tests.app.highs_bridge import highs


@pytest.mark.parametrize("scale", [1, 1000, 10**6])
@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_trying_every_value_where_one_unit_in_millions_decides(seed, scale):
    rng = random.Random(seed)
    model = Model()
    variables = [model.integer(-2, 2) for _ in range(4)]
    rows = [[rng.randint(-4, 4) * scale + rng.randint(-1, 1) for _ in variables] for _ in range(3)]
    low, high, cost = (weighted(zip(row, variables, strict=True)) for row in rows)
    model.require(6 * low >= 6 * scale + 1, 6 * high <= -5, total(variables).equals(seed % 3))
    points = product(range(-2, 3), repeat=len(variables))
    legal = [point for point in points if all(constraint.holds(point) for constraint in model.constraints)]
    outcome = highs.solve(model, cost, None, ())
    assert outcome.finished
    assert (outcome.values and cost.value(outcome.values)) == min(map(cost.value, legal), default=None)
    assert outcome.values is None or tuple(outcome.values) in legal


def test_constants_alone_need_no_search():
    assert highs.solve(Model(), Linear(), None, ()).values == []
    assert highs.solve(Model().given(Linear() >= 1), Linear(), None, ()).values is None


def test_a_search_that_runs_out_of_work_proves_nothing_and_repeats():
    rng = random.Random(0)
    model = Model()
    variables = [model.boolean() for _ in range(40)]
    rows = [[rng.randrange(1000) for _ in variables] for _ in range(4)]
    misses = [weighted(zip(row, variables, strict=True)) - sum(row) // 2 for row in rows]
    cost = total(map(model.size_of, misses))
    outcome = highs.solve(model, cost, 0.01, ())
    assert not outcome.finished
    assert outcome == highs.solve(model, cost, 0.01, ())


@pytest.mark.parametrize(
    ("answer", "values"),
    [
        ({"status": "optimal", "values": [2.4], "bound": 2.4}, [5]),
        ({"status": "optimal", "values": [11], "bound": 11}, [5]),
        ({"status": "optimal", "values": [6], "bound": 6}, [5]),
        ({"status": "optimal", "values": [4], "bound": 3}, [4]),
        ({"status": "infeasible", "values": None, "bound": None}, [5]),
        ({"status": "solveError", "values": None, "bound": None}, [5]),
    ],
    ids=["breaks a rule", "out of bounds", "worse than known", "a gap is left", "known to exist", "failed"],
)
def test_a_wrong_answer_is_neither_taken_nor_a_proof(monkeypatch, answer, values):
    monkeypatch.setattr(highs_bridge, "run", lambda question: json.dumps(answer | {"iterations": 0}))
    model = Model()
    amount = model.integer(0, 10)
    model.require(amount >= 3)
    outcome = highs.solve(model, amount, 1, [5])
    assert (outcome.values, outcome.finished) == (values, False)


def test_a_failure_is_not_mistaken_for_a_conflict(monkeypatch):
    failed = {"status": "solveError", "values": None, "bound": None, "iterations": 0}
    monkeypatch.setattr(highs_bridge, "run", lambda question: json.dumps(failed))
    model = Model()
    with pytest.raises(RuntimeError, match="exactly"):
        highs.solve(model, model.boolean(), None, ())


@pytest.mark.parametrize(("seed", "size"), [(2, 18), (3, 26)])
def test_it_seats_and_repairs_as_well_as_cp_sat(monkeypatch, seed, size):
    blank = blank_lineup(seed, size)
    seated = planner.seat(blank)

    def standings():
        boats = {None: planner.seat(blank), "repaired": planner.repair(seated, seated.paddlers[:1])}
        assert [checker.faults(to_dict(boat)) for boat in boats.values()] == [[], []]
        return [checker.standing(to_dict(boat), before=key and seated.seating) for key, boat in boats.items()]

    native = standings()
    monkeypatch.setattr(goal_solver, "solver", lambda: highs.solve)
    assert list(map(checker.first_difference, standings(), native)) == [None, None]
