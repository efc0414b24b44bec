"""The exact solver beside a plain CP-SAT model, on the same planted boats of 20 paddlers."""

import time

import numpy as np
from ortools.sat.python import cp_model
from recording import parser, publish

from dbpartition import Boats, Rules
from dbpartition.agents.exact import ExactAgent
from dbpartition.core.generators import Generator
from dbpartition.core.rules import on_wrong_side
from dbpartition.harness.pages import markdown_table
from dbpartition.harness.suites import drawn_suite

RULES = Rules()


def cp_sat(boat: Boats) -> None:
    """Put each paddler in a quadrant, meet both targets, and move the fewest people."""
    model, weights, seats = cp_model.CpModel(), boat.weights[0].astype(int).tolist(), range(boat.paddlers)
    sits = [[model.new_bool_var("") for _ in range(4)] for _ in seats]
    for seat in seats:
        model.add_exactly_one(sits[seat])
        model.add(sum(sits[seat][q] for q in range(4) if on_wrong_side(boat.sides[0, seat], q)) == 0)
    for quadrant in range(4):
        model.add(sum(row[quadrant] for row in sits) == boat.paddlers // 4)
    load = [sum(weights[seat] * sits[seat][quadrant] for seat in seats) for quadrant in range(4)]
    model.add(load[0] + load[2] == load[1] + load[3])
    model.add(load[0] + load[1] - load[2] - load[3] == int(RULES.trim))
    model.maximize(sum(sits[seat][2 * (2 * seat >= boat.paddlers) + seat % 2] for seat in seats))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    if solver.solve(model) != cp_model.OPTIMAL:
        raise SystemExit("CP-SAT found no seating for a planted boat.")


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--boats", type=int, default=100)
    arguments = options.parse_args()
    boats, agent = drawn_suite(Generator(paddlers=20), RULES, arguments.boats).groups[0].boats, ExactAgent()
    times = {}
    for name, solve in (("exact", lambda boat: agent.solve(boat, RULES)), ("CP-SAT, one worker", cp_sat)):
        solve(boats[0])
        seconds = []
        for boat in map(boats.__getitem__, range(len(boats))):
            start = time.perf_counter()
            solve(boat)
            seconds.append(time.perf_counter() - start)
        times[name] = 1000 * np.array(seconds)
    rows = [[name, f"{np.median(ms):.2f}", f"{ms.max():.1f}"] for name, ms in times.items()]
    ours, theirs = map(np.median, times.values())
    table = markdown_table(["Solver", "Median ms", "Slowest ms"], rows)
    publish(
        arguments,
        "speed.md",
        "exact",
        f"{table}\n\nOn {len(boats)} boats, the median is {theirs / ours:.0f} times faster.",
    )


if __name__ == "__main__":
    main()
