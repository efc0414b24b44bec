import random
import subprocess
import sys
from itertools import product

import pytest

from dbpartition.coach.planner.linear import Model, weighted
from dbpartition.coach.planner.search import solver


@pytest.mark.parametrize("seed", range(20))
def test_the_solver_agrees_with_trying_every_value(seed):
    rng = random.Random(seed)
    model = Model()
    variables = [model.integer(-2, 2) for _ in range(3)]
    rows = [[rng.randint(-4, 4) for _ in variables] for _ in range(4)]
    low, high, exact, cost = (weighted(zip(row, variables, strict=True)) for row in rows)
    model.require(low + 1 >= 3, 2 - high <= 1, (2 * exact).equals(4))
    costs = []
    for point in product(range(-2, 3), repeat=3):
        sums = [sum(factor * value for factor, value in zip(row, point, strict=True)) for row in rows]
        if sums[0] >= 2 and sums[1] >= 1 and sums[2] == 2:
            costs.append(sums[3])
    outcome = solver()(model, cost, None, (), ())
    assert outcome.finished
    assert (outcome.values and cost.value(outcome.values)) == min(costs, default=None)


def test_importing_the_planner_imports_no_solver():
    code = "import sys, dbpartition.coach.planner; sys.exit('ortools' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
