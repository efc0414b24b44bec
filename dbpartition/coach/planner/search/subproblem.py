"""Some of a day's boats as one model, in which to search for better crews by priorities 5 to 8."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.planner.encoding import balance
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec, Detail
from dbpartition.coach.planner.encoding.day import DayModel
from dbpartition.coach.planner.encoding.goals import side_changes, transfers
from dbpartition.coach.planner.encoding.priorities import Priorities, costs_of
from dbpartition.coach.planner.search.goal_solver import GoalSolver
from dbpartition.solver.linear import total

WORK_ON_KEEPING_BOATS = 4
"""How many times the work on other ties goes into keeping people in their boats and on their sides."""


class Standing(NamedTuple):
    """What a subproblem's goals come to. Lower is better."""

    errors: list[int]
    people: list[int]
    ties: list[int]


class Subproblem:
    """One model of some boats, which starts from their ``seatings`` and keeps their counts."""

    def __init__(
        self,
        specs: Sequence[BoatSpec],
        settled: Sequence[Lineup] | None,
        detail: Detail,
        priorities: Priorities,
        seatings: Sequence[Seating],
    ) -> None:
        self.specs = specs
        self.settled = settled
        self.detail = detail
        self.priorities = priorities
        self.day = DayModel(specs, settled, detail)
        counts = costs_of(priorities.counts, self.day)
        each = [balance.error(boat, boat.rules.tolerance) for boat in self.day.boats]
        self.errors = [self.day.model.greatest_of(each), total(each)] if len(each) > 1 else each
        self.is_rough = priorities.rough_errors and len(each) > 1
        if self.is_rough:
            self.errors = [balance.roughly(self.day.boats[0], error) for error in self.errors]
        self.last_resorts = costs_of(priorities.last_resorts, self.day)
        self.people = [*self.last_resorts, *costs_of(priorities.people, self.day)]
        self.ties = costs_of(priorities.ties, self.day)
        self.search = GoalSolver(self.day.model)
        self.search.start_from(self.day.choices(seatings), [*counts, *self.errors, *self.people, *self.ties])
        self.search.hold(counts)

    def seatings(self) -> list[Seating]:
        return self.day.seatings(self.search.values)

    def standing(self) -> Standing:
        value = self.search.value
        return Standing(*(list(map(value, goals)) for goals in (self.errors, self.people, self.ties)))

    def improve(self, work: float, work_on_ties: float) -> bool:
        """Lower the errors, then the goals about people, then the ties. Tell whether the first two are proven least."""
        search = self.search
        proven = self.attempt_no_error(work)
        if proven is None and self.detail is Detail.HEEL:
            search.minimise(self.last_resorts, work)
        if proven is None and self.detail is Detail.TRIM:
            proven = self._attempt_least_heel(work)
        if proven is None:
            proven = search.minimise([*self.errors, *self.people], work)
        self._break_ties(work_on_ties)
        return proven and not (self.is_rough and search.value(self.errors[0]))

    def attempt_no_error(self, work: float) -> bool | None:
        """Lower the goals about people with every boat within tolerance, or return None if they cannot all be."""
        return self.search.attempt([error <= 0 for error in self.errors], self.people, work)

    def _break_ties(self, work: float) -> None:
        """Between the boats of a heat, people first keep their boat, which also leaves a far smaller search."""
        search = self.search
        if side_changes in self.priorities.ties and len({spec.boat for spec in self.specs}) > 1:
            strays = transfers(self.day)
            longer = WORK_ON_KEEPING_BOATS * work
            if search.attempt([strays <= 0], self.ties[:1], longer) is None:
                search.minimise([strays], longer)
                search.minimise(self.ties[:1], longer)
        search.minimise(self.ties, work)

    def _attempt_least_heel(self, work: float) -> bool | None:
        """Heel is most often what keeps a boat out of tolerance, and a far smaller model finds its least."""
        errors_alone = replace(self.priorities, last_resorts=(), people=(), ties=())
        heel = Subproblem(self.specs, self.settled, Detail.HEEL, errors_alone, self.seatings())
        least_is_proven = heel.search.minimise(heel.errors, work)
        least = heel.standing().errors
        if not any(least):
            return None
        if least_is_proven:
            self.search.model.require(self.errors[0] >= least[0])
        hopes = [error <= bound for error, bound in zip(self.errors, least, strict=True)]
        proven = self.search.attempt(hopes, self.people, work)
        return proven and least_is_proven
