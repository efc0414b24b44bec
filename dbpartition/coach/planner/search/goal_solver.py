"""Minimising the goals of one model in their order, the same way on every run."""

import sys
from collections.abc import Iterator, Sequence

from dbpartition.solver.linear import Constraint, Linear, Model, Solver, Values, weighted

MOST_STEPS = 10**6
"""Goals share a search while their weighted sum has no more values than this, which any solver tells apart."""


def solver() -> Solver:
    """The one place that chooses the solver, which is imported only when a model needs it."""
    if sys.platform == "emscripten":
        from dbpartition.solver.highs import solve
    else:
        from dbpartition.solver.cpsat import solve
    return solve


def is_possible(model: Model, work: float | None = None) -> bool:
    return solver()(model, Linear(), work, ()).values is not None


def proven_least(model: Model, goal: Linear, work: float) -> int | None:
    """Return the least that ``goal`` can be, or None if there is no solution or the search does not finish."""
    outcome = solver()(model, goal, work, ())
    return goal.value(outcome.values) if outcome.finished and outcome.values else None


class GoalSolver:
    """Each goal, once minimised, is a rule for the goals after it. ``values`` is the best solution so far.

    ``work`` bounds each search in units of about a second, but counts steps and not time.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.values: Values = ()

    def value(self, goal: Linear) -> int:
        return goal.value(self.values)

    def start_from(self, choices: Sequence[Constraint], goals: Sequence[Linear]) -> None:
        """Take up what an earlier search found. Every model of the same boats must allow that."""
        if not self.try_from(choices, goals):
            raise RuntimeError(
                "One model of a boat refuses a seating that another found. "
                "A rule about the seats of two people must name them in its pairs()."
            )

    def try_from(self, choices: Sequence[Constraint], goals: Sequence[Linear] = ()) -> bool:
        """Take a solution that makes these ``choices``, with each goal at its true value. Tell whether there is one."""
        ranked = weighted(enumerate(reversed(goals), 1))
        found = solver()(self.model.given(*choices), ranked, None, ()).values
        if found is not None:
            self.values = found
        return found is not None

    def begin(self, goals: Sequence[Linear], work: float) -> bool | None:
        """Find a first solution, however long that takes, and ``minimise``. None means that there is none."""
        proven = self._solve_afresh([], goals, work)
        if proven is None and self.try_from([]):
            return self.minimise(goals, work)
        return proven

    def hold(self, goals: Sequence[Linear]) -> None:
        """Let none of ``goals`` get worse than it is."""
        self.model.require(*(goal <= self.value(goal) for goal in goals if goal.terms))

    def minimise(self, goals: Sequence[Linear], work: float) -> bool:
        """Lower each goal in turn, and tell whether all are proven least."""
        proven = True
        for group, combined in self._combined(goals):
            least, _ = self.model.span(combined)
            if self.value(combined) > least:
                outcome = solver()(self.model, combined, work, self.values)
                if outcome.values and combined.value(outcome.values) <= self.value(combined):
                    self.values = outcome.values
                proven &= outcome.finished
            self.hold(group)
        return proven

    def attempt(self, hopes: Sequence[Constraint], goals: Sequence[Linear], work: float) -> bool | None:
        """Make ``hopes`` rules and go on as ``minimise`` does; or, if no solution meets them, return None.

        Hoping that a higher goal can be met in full saves a search for it.
        """
        if all(hope.holds(self.values) for hope in hopes):
            self.model.require(*hopes)
            return self.minimise(goals, work)
        return self._solve_afresh(hopes, goals, work)

    def explore(self, choices: Sequence[Constraint], goals: Sequence[Linear], work: float) -> None:
        """Take a solution that makes these ``choices`` and is good by the first goals, if there is one.

        Unlike hopes, the choices do not bind later searches.
        """
        _, combined = next(self._combined(goals), ([], Linear()))
        self.values = solver()(self.model.given(*choices), combined, work, ()).values or self.values

    def _solve_afresh(self, hopes: Sequence[Constraint], goals: Sequence[Linear], work: float) -> bool | None:
        group, combined = next(self._combined(goals), ([], Linear()))
        outcome = solver()(self.model.given(*hopes), combined, work, ())
        if outcome.values is None:
            return None
        self.values = outcome.values
        self.model.require(*hopes)
        self.hold(group)
        return self.minimise(goals[len(group) :], work) and outcome.finished

    def _combined(self, goals: Sequence[Linear]) -> Iterator[tuple[list[Linear], Linear]]:
        """Split ``goals`` into runs, each with one sum in which a goal outweighs all those after it."""
        group: list[Linear] = []
        combined = Linear()
        steps = 1
        for goal in goals:
            low, high = self.model.span(goal)
            if steps > 1 and steps * (1 + high - low) > MOST_STEPS:
                yield group, combined
                group = []
                combined = Linear()
                steps = 1
            group.append(goal)
            combined = combined * (1 + high - low) + (goal - low)
            steps *= 1 + high - low
        if group:
            yield group, combined
