import random
import signal
import subprocess
import sys
import threading
import time
from itertools import product

import pytest

from dbpartition.coach.planner.search.goal_solver import solver
from dbpartition.solver.linear import Model, weighted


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
    outcome = solver()(model, cost, None, ())
    assert outcome.finished
    assert (outcome.values and cost.value(outcome.values)) == min(costs, default=None)


def test_ctrl_c_stops_a_search_that_would_not_end(request):
    """Splitting many long numbers evenly in several ways at once is hopeless."""
    # A shell's background job ignores Ctrl-C.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, handler))
    rng = random.Random(0)
    model = Model()
    variables = [model.boolean() for _ in range(60)]
    for _ in range(6):
        row = [rng.randrange(1000) for _ in variables]
        model.require(weighted(zip(row, variables, strict=True)).equals(sum(row) // 2))
    solve = solver()
    threads = threading.active_count()
    interrupt = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    start = time.process_time()
    interrupt.start()
    with pytest.raises(KeyboardInterrupt):
        solve(model, variables[0], 60, ())
    interrupt.join()
    assert time.process_time() - start < 10
    assert threading.active_count() == threads


def test_importing_the_planner_imports_no_solver():
    code = "import sys, dbpartition.coach.planner; sys.exit('ortools' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
