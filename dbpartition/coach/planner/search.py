"""Meeting goals one after another, the same way on every run."""

from collections.abc import Sequence

from dbpartition.coach.planner.linear import Constraint, Linear, Model, Solver, Values, total
from dbpartition.core.errors import InputError

MAX_SECONDS = 3600

Bounds = Sequence[tuple[Linear, int]]


def solver() -> Solver:
    """The one place that chooses the solver, which is imported only when a model needs it."""
    from dbpartition.coach.planner import cpsat

    return cpsat.solve


class Budget:
    """A time limit counted in work done, so that the answer does not depend on how busy the machine is."""

    def __init__(self, seconds: float) -> None:
        if not 0 <= seconds <= MAX_SECONDS:
            raise InputError(f"The time limit is {seconds:g}: give seconds from 0 to {MAX_SECONDS}.")
        self.whole = self.left = seconds

    def share(self, part: float) -> float:
        return max(0.0, min(part * self.whole, self.left))


class Search:
    """Each goal, once minimised, becomes a rule for the goals after it. ``values`` is the latest solution."""

    def __init__(self, model: Model, budget: Budget) -> None:
        self.model = model
        self.budget = budget
        self.values: Values = ()
        self.first: list[Linear] = []

    def value(self, goal: Linear) -> int:
        return goal.value(self.values)

    def branch_on(self, variables: Sequence[Linear]) -> None:
        """Begin each search by deciding these, which is usually quicker but can get stuck."""
        self.first.extend(variables)

    def start_from(self, choices: Sequence[Constraint], goals: Sequence[Linear]) -> None:
        """Take a known seating as the solution to beat, with the least value that it gives each goal."""
        self._solve(self.model.given(*choices), total(goals), None, self.values)

    def hold(self, goals: Sequence[Linear]) -> None:
        """Let none of ``goals`` get worse than it is."""
        for goal in goals:
            self.model.require(goal <= self.value(goal))

    def minimise(self, goal: Linear, part: float | None, floor: int | None = 0) -> bool:
        """Lower ``goal`` with a ``part`` of the budget, and tell whether it is proven least.

        With no ``part``, run until it is. It can be no lower than ``floor``.
        """
        if self.values and (self.value(goal) == floor or not goal.terms):
            proven = True
        else:
            proven = bool(self._solve(self.model, goal, part, self.values, self.values))
        if self.values:
            self.hold([goal])
        return proven

    def in_order(self, goals: Sequence[Linear], part: float) -> None:
        """Minimise small goals in one search, each weighed to outrank all those after it."""
        combined = Linear()
        for goal in goals:
            low, high = self.model.span(goal)
            combined = combined * (1 + high - low) + goal
        self.minimise(combined, part, floor=None)

    def ideals(self, goals: Sequence[Linear], part: float) -> Bounds:
        """What each of ``goals`` would come to, in turn, if no other goal came first."""
        trial = Search(self.model.given(), self.budget)
        trial.values = self.values
        trial.first = self.first
        for goal in goals:
            trial.minimise(goal, part, floor=None)
        return [(goal, trial.value(goal)) for goal in goals]

    def attempt(self, bounds: Bounds, goal: Linear, part: float, hinted: bool = False) -> bool | None:
        """Minimise ``goal`` under upper ``bounds``, as ``minimise`` does; or, if none is met, return None.

        Hoping that the higher goals can be met in full saves a search for each of them.
        """
        limits = [higher <= bound for higher, bound in bounds]
        met = all(self.value(higher) <= bound for higher, bound in bounds)
        hint = self.values if hinted else ()
        proven = self._solve(self.model.given(*limits), goal, part, hint, self.values if met else ())
        if proven is not None:
            self.model.require(*limits)
            self.hold([goal])
        return proven

    def _solve(
        self, model: Model, goal: Linear, part: float | None, hint: Values, best: Values = ()
    ) -> bool | None:
        """Whether the solution is proven best; None if there is none, not even the ``best`` known before."""
        guided = part is not None and self.first
        for fraction, first in ((0.3, self.first), (0.7, [])) if guided else ((1.0, []),):
            work = None if part is None else self.budget.share(part * fraction)
            outcome = solver()(model, goal, work, hint, first)
            self.budget.left -= outcome.work
            if outcome.values and (not best or goal.value(outcome.values) <= goal.value(best)):
                self.values = hint = best = outcome.values
            if outcome.finished:
                break
        return outcome.finished and outcome.values is not None if best else None
