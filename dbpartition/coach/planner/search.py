"""Meeting goals one after another, the same way on every run."""

from collections.abc import Sequence

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr
from ortools.sat.python.cp_model_helper import FlatIntExpr

from dbpartition.core.errors import InputError

WORK_PER_SECOND = 0.5
"""About how many of CP-SAT's deterministic seconds one core gets through in a second."""

MAX_SECONDS = 3600


class Budget:
    """A time limit counted in work done, so that the answer does not depend on how busy the machine is."""

    def __init__(self, seconds: float) -> None:
        if not 0 <= seconds <= MAX_SECONDS:
            raise InputError(f"The time limit is {seconds:g}: give seconds from 0 to {MAX_SECONDS}.")
        self.whole = self.left = seconds * WORK_PER_SECOND

    def share(self, part: float) -> float:
        return max(0.0, min(part * self.whole, self.left))


class Search:
    """Each goal, once minimised, becomes a rule for the goals after it."""

    def __init__(self, model: CpModel, budget: Budget) -> None:
        self.model, self.budget = model, budget
        self.values: Sequence[int] = ()
        self._solver = cp_model.CpSolver()

    def value(self, goal: LinearExpr) -> int:
        return self._solver.value(goal)

    def start_from(self, choices: Sequence[tuple[IntVar, bool]], goals: Sequence[LinearExpr]) -> None:
        """Take a known seating as the solution to beat, with the least value that it gives each goal."""
        trial = self.model.clone()
        trial.add_bool_and([choice if taken else ~choice for choice, taken in choices])
        self._solve(trial, LinearExpr.sum(goals), None, improve=False)

    def hold(self, goals: Sequence[LinearExpr]) -> None:
        """Let none of ``goals`` get worse than it is."""
        for goal in goals:
            self.model.add(goal <= self.value(goal))

    def minimise(self, goal: LinearExpr, part: float | None, floor: int | None = 0) -> bool:
        """Lower ``goal`` with a ``part`` of the budget, and tell whether it is proven least.

        With no ``part``, run until it is. ``values`` stays empty if there is no solution.
        """
        proven = bool(self.values) and self.value(goal) == floor
        proven = proven or self._solve(self.model, goal, part, improve=True) == cp_model.OPTIMAL
        if self.values:
            self.hold([goal])
        return proven

    def in_order(self, goals: Sequence[LinearExpr], part: float) -> None:
        """Minimise small goals in one search, each weighed to outrank all those after it."""
        combined, domains = LinearExpr.sum([]), self.model.proto.variables
        for goal in goals:
            flat = FlatIntExpr(goal)
            widths = [max(domains[var.index].domain) - min(domains[var.index].domain) for var in flat.vars]
            combined = (
                combined * (1 + sum(abs(c) * w for c, w in zip(flat.coeffs, widths, strict=True))) + goal
            )
        self.minimise(combined, part, floor=None)

    def ideals(self, goals: Sequence[LinearExpr], part: float) -> list[tuple[LinearExpr, int]]:
        """What each of ``goals`` would come to, in turn, if no other goal came first. Needs a solution."""
        trial = Search(self.model.clone(), self.budget)
        trial.values, trial._solver = self.values, self._solver
        for goal in goals:
            trial.minimise(goal, part, floor=None if FlatIntExpr(goal).vars else self.value(goal))
        return [(goal, trial.value(goal)) for goal in goals]

    def attempt(
        self, bounds: Sequence[tuple[LinearExpr, int]], goal: LinearExpr, part: float, hinted: bool = False
    ) -> bool | None:
        """Minimise ``goal`` under upper ``bounds``, as ``minimise`` does; or, if none is met, return None.

        Hoping that the higher goals can be met in full saves a search for each of them.
        """
        trial = self.model.clone()
        if not hinted:
            trial.clear_hints()
        for higher, bound in bounds:
            trial.add(higher <= bound)
        status = self._solve(trial, goal, part, improve=False)
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return None
        for higher, bound in (*bounds, (goal, self.value(goal))):
            self.model.add(higher <= bound)
        return status == cp_model.OPTIMAL

    def _solve(self, model: CpModel, goal: LinearExpr, part: float | None, improve: bool) -> object:
        model.minimize(goal)
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = 2
        # These models are small and solved often: deeper presolve costs more than it saves.
        solver.parameters.cp_model_probing_level = 0
        solver.parameters.symmetry_level = 0
        solver.parameters.max_presolve_iterations = 1
        solver.parameters.catch_sigint_signal = False
        if part is not None:
            solver.parameters.max_deterministic_time = self.budget.share(part)
        status = solver.solve(model)
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(model.validate())
        self.budget.left -= solver.response_proto.deterministic_time
        found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
        if found and not (improve and self.values and solver.value(goal) > self.value(goal)):
            self._solver, self.values = solver, list(solver.response_proto.solution)
            self.model.clear_hints()
            self.model.proto.solution_hint.vars.extend(range(len(self.values)))
            self.model.proto.solution_hint.values.extend(self.values)
        return status
