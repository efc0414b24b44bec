"""OR-Tools' CP-SAT as a ``Solver``. No other module knows of OR-Tools."""

from concurrent.futures import ThreadPoolExecutor, wait

# The models are plain enough to write as protos, which spares the import of pandas by ``cp_model``.
from ortools.sat.python import cp_model_helper as sat

from dbpartition.solver.linear import Linear, Model, Outcome, Values

DETERMINISTIC_TIME_PER_WORK = 0.5
"""About how many of CP-SAT's deterministic seconds one core gets through in a second."""

NO_LIMIT = 2**63 - 1
ALL_ITERATIONS = 100_000
"""Enough steps of the simplex method to finish with any model here."""


def solve(model: Model, objective: Linear, work: float | None, hint: Values) -> Outcome:
    # A hint would hold the search near itself, and far from the solution in fractions.
    proto = _proto(model, objective, () if model.nearly_whole else hint)
    solver = sat.SolveWrapper()
    solver.set_parameters(_settings(work, model.nearly_whole))
    response = _interruptibly(solver, proto)
    if response.status == sat.MODEL_INVALID:
        raise RuntimeError(sat.CpSatHelper.validate_model(proto))
    solved = response.status in (sat.OPTIMAL, sat.FEASIBLE)
    return Outcome(
        values=list(response.solution) if solved else None,
        finished=response.status not in (sat.FEASIBLE, sat.UNKNOWN),
        work=response.deterministic_time / DETERMINISTIC_TIME_PER_WORK,
    )


def _interruptibly(solver: sat.SolveWrapper, proto: sat.CpModelProto) -> sat.CpSolverResponse:
    """Python hears Ctrl-C only between its own steps, so it waits in short ones while a thread solves."""
    with ThreadPoolExecutor(1) as thread:
        try:
            solving = thread.submit(solver.solve, proto)
            while not wait([solving], timeout=0.1).done:
                pass
            return solving.result()
        finally:
            solver.stop_search()


def _proto(model: Model, objective: Linear, hint: Values) -> sat.CpModelProto:
    proto = sat.CpModelProto()
    for bounds in model.bounds:
        proto.variables.add().domain.extend(bounds)
    for constraint in model.constraints:
        linear = proto.constraints.add().linear
        linear.vars.extend(list(constraint.terms))
        linear.coeffs.extend(list(constraint.terms.values()))
        linear.domain.append(-NO_LIMIT - 1 if constraint.low is None else constraint.low)
        linear.domain.append(NO_LIMIT if constraint.high is None else constraint.high)
    proto.objective.vars.extend(list(objective.terms))
    proto.objective.coeffs.extend(list(objective.terms.values()))
    if hint:
        proto.solution_hint.vars.extend(range(len(hint)))
        proto.solution_hint.values.extend(hint)
    return proto


def _settings(work: float | None, nearly_whole: bool) -> sat.SatParameters:
    settings = sat.SatParameters()
    settings.num_workers = 1
    settings.linearization_level = 2
    # These models are small and solved often: cuts and deeper presolve cost more than they save.
    settings.cut_level = 0
    settings.cp_model_probing_level = 0
    settings.symmetry_level = 0
    settings.max_presolve_iterations = 1
    if nearly_whole:
        settings.merge_text_format("search_branching: LP_SEARCH")
        settings.add_lp_constraints_lazily = False
        settings.root_lp_iterations = ALL_ITERATIONS
        # Rewriting a sum by another that it includes loosens the solution in fractions, and so its bound.
        settings.presolve_inclusion_work_limit = 0
    # Otherwise Ctrl-C would end one search early and let the command go on.
    settings.catch_sigint_signal = False
    if work is not None:
        settings.max_deterministic_time = work * DETERMINISTIC_TIME_PER_WORK
    return settings
