"""Meeting goals one after another, the same way on every run."""

from collections.abc import Sequence

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver, CpSolverStatus, IntVar, LinearExpr
from ortools.sat.python.cp_model_helper import FlatIntExpr

from dbpartition.core.errors import InputError

WORK_PER_SECOND = 0.5
"""About how many of CP-SAT's deterministic seconds one core gets through in a second."""

MAX_SECONDS = 3600

Bounds = Sequence[tuple[LinearExpr, int]]


class Budget:
    """A time limit counted in work done, so that the answer does not depend on how busy the machine is."""

    def __init__(self, seconds: float) -> None:
        if not 0 <= seconds <= MAX_SECONDS:
            raise InputError(f"The time limit is {seconds:g}: give seconds from 0 to {MAX_SECONDS}.")
        self.whole = self.left = seconds * WORK_PER_SECOND

    def share(self, part: float) -> float:
        return max(0.0, min(part * self.whole, self.left))


class Search:
    """Each goal, once minimised, becomes a rule for the goals after it. ``values`` is the latest solution."""

    def __init__(self, model: CpModel, budget: Budget) -> None:
        self.model, self.budget = model, budget
        self.values: Sequence[int] = ()

    def value(self, goal: LinearExpr) -> int:
        return _value(goal, self.values)

    def branch_on(self, variables: Sequence[IntVar]) -> None:
        """Begin each search by deciding these, which is usually quicker but can get stuck."""
        self.model.add_decision_strategy(variables, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)

    def start_from(self, choices: Sequence[tuple[IntVar, bool]], goals: Sequence[LinearExpr]) -> None:
        """Take a known seating as the solution to beat, with the least value that it gives each goal."""
        trial = self.model.clone()
        trial.add_bool_and([choice if taken else ~choice for choice, taken in choices])
        self._solve(trial, LinearExpr.sum(goals), None)

    def hold(self, goals: Sequence[LinearExpr]) -> None:
        """Let none of ``goals`` get worse than it is."""
        for goal in goals:
            self.model.add(goal <= self.value(goal))

    def minimise(self, goal: LinearExpr, part: float | None, floor: int | None = 0) -> bool:
        """Lower ``goal`` with a ``part`` of the budget, and tell whether it is proven least.

        With no ``part``, run until it is. It can be no lower than ``floor``.
        """
        if self.values and (self.value(goal) == floor or not FlatIntExpr(goal).vars):
            proven = True
        else:
            proven = bool(self._solve(self.model, goal, part, self.values))
        if self.values:
            self.hold([goal])
        return proven

    def in_order(self, goals: Sequence[LinearExpr], part: float) -> None:
        """Minimise small goals in one search, each weighed to outrank all those after it."""
        combined, variables = LinearExpr.sum([]), self.model.proto.variables
        for goal in goals:
            flat = FlatIntExpr(goal)
            domains = (variables[variable.index].domain for variable in flat.vars)
            reach = sum(abs(c) * (max(d) - min(d)) for c, d in zip(flat.coeffs, domains, strict=True))
            combined = combined * (1 + reach) + goal
        self.minimise(combined, part, floor=None)

    def ideals(self, goals: Sequence[LinearExpr], part: float) -> Bounds:
        """What each of ``goals`` would come to, in turn, if no other goal came first."""
        trial = Search(self.model.clone(), self.budget)
        trial.values = self.values
        for goal in goals:
            trial.minimise(goal, part, floor=None)
        return [(goal, trial.value(goal)) for goal in goals]

    def attempt(self, bounds: Bounds, goal: LinearExpr, part: float, hinted: bool = False) -> bool | None:
        """Minimise ``goal`` under upper ``bounds``, as ``minimise`` does; or, if none is met, return None.

        Hoping that the higher goals can be met in full saves a search for each of them.
        """
        trial = self.model.clone()
        if not hinted:
            trial.clear_hints()
        for higher, bound in bounds:
            trial.add(higher <= bound)
        met = all(self.value(higher) <= bound for higher, bound in bounds)
        proven = self._solve(trial, goal, part, self.values if met else ())
        if proven is not None:
            for higher, bound in (*bounds, (goal, self.value(goal))):
                self.model.add(higher <= bound)
        return proven

    def _solve(
        self, model: CpModel, goal: LinearExpr, part: float | None, best: Sequence[int] = ()
    ) -> bool | None:
        """Whether the solution is proven best; None if there is none, not even the ``best`` known before."""
        model.minimize(goal)
        guided = part is not None and len(model.proto.search_strategy) > 0
        for fraction, fixed in ((0.3, True), (0.7, False)) if guided else ((1.0, False),):
            status, found = self._run(model, None if part is None else part * fraction, fixed)
            if found and (not best or _value(goal, found) <= _value(goal, best)):
                self.values = best = found
                for hinted in (model, self.model):
                    hinted.clear_hints()
                    hinted.proto.solution_hint.vars.extend(range(len(best)))
                    hinted.proto.solution_hint.values.extend(best)
            if status in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
                break
        return status == cp_model.OPTIMAL if best else None

    def _run(self, model: CpModel, part: float | None, fixed: bool) -> tuple[CpSolverStatus, list[int]]:
        solver = CpSolver()
        settings = solver.parameters
        settings.num_workers = 1
        settings.linearization_level = 2
        # These models are small and solved often: cuts and deeper presolve cost more than they save.
        settings.cut_level = settings.cp_model_probing_level = settings.symmetry_level = 0
        settings.max_presolve_iterations = 1
        # Otherwise Ctrl-C would end one search early and let the command go on.
        settings.catch_sigint_signal = False
        if fixed:
            settings.search_branching = cp_model.PARTIAL_FIXED_SEARCH
        if part is not None:
            settings.max_deterministic_time = self.budget.share(part)
        status = solver.solve(model)
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(model.validate())
        self.budget.left -= solver.response_proto.deterministic_time
        solved = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
        return status, list(solver.response_proto.solution) if solved else []


def _value(goal: LinearExpr, values: Sequence[int]) -> int:
    flat = FlatIntExpr(goal)
    return flat.offset + sum(c * values[v.index] for c, v in zip(flat.coeffs, flat.vars, strict=True))
