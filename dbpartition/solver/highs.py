"""HiGHS, in WebAssembly, as a ``Solver``: the app's, since CP-SAT does not run in a browser.

It reckons in floating point. So a model is brought down to its smallest whole numbers, the tolerance is set
too fine to hide one of them, and an answer counts only once it meets every constraint exactly.
"""

import json
import math
from collections.abc import Iterator, Mapping
from typing import Any

import highs_js

from dbpartition.solver.linear import Constraint, Linear, Model, Outcome, Values

ITERATIONS_PER_WORK = 24_000
"""With this many simplex steps, a search of one boat gets about as far as CP-SAT does in a second."""

COARSEST_TOLERANCE = 1e-6
FINEST_TOLERANCE = 1e-9

_OPTIONS = {
    "output_flag": False,
    "mip_rel_gap": 0,
    "mip_abs_gap": 0.5,
    # These models are small and solved often: the rest costs more than it saves.
    "mip_allow_restart": False,
    "mip_detect_symmetry": False,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_root_reduced_cost": False,
    "mip_pool_soft_limit": 1,  # Of cuts.
    "mip_pscost_minreliable": 0,  # No strong branching.
}


def solve(model: Model, objective: Linear, work: float | None, hint: Values) -> Outcome:
    if not all(constraint.holds(()) for constraint in model.constraints if not constraint.terms):
        return Outcome(None, finished=True, work=0)
    if not model.bounds:
        return Outcome([], finished=True, work=0)
    rows = [_reduced(constraint) for constraint in model.constraints if constraint.terms]
    cost = Linear(_divided(objective.terms, math.gcd(*objective.terms.values())))
    question = {
        "model": _described(model, rows, cost),
        "hint": list(hint),
        "iterations": None if work is None else work * ITERATIONS_PER_WORK,
    }
    # Rounding the solution in fractions pays only where that is nearly whole.
    settings = _OPTIONS | {"mip_heuristic_run_rens": model.nearly_whole}
    done = 0.0
    for care in _ever_more_careful(rows, cost):
        answer = json.loads(highs_js.run(json.dumps(question | {"options": settings | care})))
        done += answer["iterations"] / ITERATIONS_PER_WORK
        if believed := _believed(answer, model, cost, hint):
            return Outcome(*believed, work=done)
    if work is None:  # The caller would take no solution to mean that there is none.
        raise RuntimeError("HiGHS gave no answer that is exactly right.")
    return Outcome(hint or None, finished=False, work=done)


def _ever_more_careful(rows: list[Constraint], cost: Linear) -> Iterator[dict[str, Any]]:
    """A variable may be off by the tolerance, and its largest multiple must still be well within a unit."""
    factors = set(cost.terms.values()).union(*(row.terms.values() for row in rows))
    largest = max(map(abs, factors), default=1)
    tolerance = min(COARSEST_TOLERANCE, max(FINEST_TOLERANCE, 0.01 / largest))
    yield {"mip_feasibility_tolerance": tolerance}
    yield {"mip_feasibility_tolerance": FINEST_TOLERANCE, "presolve": "off"}


def _believed(
    answer: dict[str, Any], model: Model, cost: Linear, hint: Values
) -> tuple[Values | None, bool] | None:
    """The solution and whether the search finished, or None if exact arithmetic contradicts the answer."""
    status = answer["status"]
    if answer["values"] is None:
        if status == "infeasible" and not (hint and _is_solution(model, hint)):
            return None, True
        return (None, False) if status == "interrupted" else None
    values = [round(value) for value in answer["values"]]
    if not _is_solution(model, values):
        return None
    if status != "optimal":
        return values, False
    if hint and cost.value(hint) < cost.value(values) and _is_solution(model, hint):
        return None
    # Costs are whole numbers, so a bound above the next lower one is a proof.
    return values, answer["bound"] is not None and answer["bound"] > cost.value(values) - 0.9


def _is_solution(model: Model, values: Values) -> bool:
    in_bounds = all(low <= value <= high for value, (low, high) in zip(values, model.bounds, strict=True))
    return in_bounds and all(constraint.holds(values) for constraint in model.constraints)


def _divided(terms: Mapping[int, int], divisor: int) -> dict[int, int]:
    return {variable: factor // divisor for variable, factor in terms.items()}


def _reduced(constraint: Constraint) -> Constraint:
    """The same whole-number solutions, in the smallest numbers."""
    divisor = math.gcd(*constraint.terms.values())
    if divisor == 1:
        return constraint
    low = None if constraint.low is None else -(-constraint.low // divisor)
    high = None if constraint.high is None else constraint.high // divisor
    return Constraint(_divided(constraint.terms, divisor), low, high)


def _described(model: Model, rows: list[Constraint], cost: Linear) -> dict[str, Any]:
    size = {"numCols": len(model.bounds), "numRows": len(rows)}
    starts = [0]
    indices: list[int] = []
    factors: list[int] = []
    for row in rows:
        indices += row.terms
        factors += row.terms.values()
        starts.append(len(indices))
    return {
        **size,
        "colCost": [cost.terms.get(variable, 0) for variable in range(len(model.bounds))],
        "colLower": [low for low, _ in model.bounds],
        "colUpper": [high for _, high in model.bounds],
        "integrality": [1] * len(model.bounds),
        "rowLower": [row.low for row in rows],
        "rowUpper": [row.high for row in rows],
        "matrix": {**size, "format": "csr", "starts": starts, "indices": indices, "values": factors},
    }
