"""Some of a day's boats as one model, in which to search for better crews by priorities 5 to 8."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.seats import ENDS, side_of
from dbpartition.coach.planner.encoding import balance
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec, Detail
from dbpartition.coach.planner.encoding.day import DayModel
from dbpartition.coach.planner.encoding.goals import crossings, side_changes, transfers
from dbpartition.coach.planner.encoding.priorities import BEFORE_MOVES, Priorities, costs_of
from dbpartition.coach.planner.encoding.shape import can_be_packed, packed
from dbpartition.coach.planner.encoding.sides import sides_model
from dbpartition.coach.planner.search.goal_solver import GoalSolver, proven_least
from dbpartition.solver.linear import Constraint, total

WORK_ON_KEEPING_BOATS = 4
"""How many times the work on other ties goes into keeping people in their boats and on their sides."""
WORK_ON_A_START = 0.25
"""What part of a search's work may go into finding a seating, or a bound, to start from."""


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
        self.costs = dict(zip((*priorities.last_resorts, *priorities.people), self.people, strict=True))
        self.before_moves = [
            cost for goal, cost in self.costs.items() if goal in (*priorities.last_resorts, *BEFORE_MOVES)
        ]
        self.ties = costs_of(priorities.ties, self.day)
        self.search = GoalSolver(self.day.model)
        self.search.start_from(self.day.choices(seatings), [*counts, *self.errors, *self.people, *self.ties])
        self.search.hold(counts)

    @classmethod
    def of_sides(
        cls,
        specs: Sequence[BoatSpec],
        settled: Sequence[Lineup] | None,
        priorities: Priorities,
        seatings: Sequence[Seating],
    ) -> Self:
        """Return a model of who is on which side, in which crews sit from the bow back unless a rule is about rows."""
        specs = [
            spec if spec.unlike or spec.barred else replace(spec, packed=can_be_packed(spec.lineup))
            for spec in specs
        ]
        starts = [packed(own) if spec.packed else own for spec, own in zip(specs, seatings, strict=True)]
        return cls(specs, settled, Detail.HEEL, priorities, starts)

    def seatings(self) -> list[Seating]:
        return self.day.seatings(self.search.values)

    def standing(self) -> Standing:
        value = self.search.value
        return Standing(*(list(map(value, goals)) for goals in (self.errors, self.people, self.ties)))

    def improve(self, work: float, work_on_ties: float) -> bool:
        """Lower the errors, then the goals about people, then the ties. Tell whether the first two are proven least."""
        search = self.search
        if self.detail is not Detail.TRIM:
            proven = self.attempt_no_error(work)
            if proven is None:
                search.minimise(self.last_resorts, work)
        elif self.specs[0].repair:
            proven = self.attempt_nobody_moves(work)
            proven = self._attempt_least_heel(work) if proven is None else proven
        else:
            proven = self.attempt_no_error(work)
            proven = self._attempt_least_heel(work, if_any=True) if proven is None else proven
        if proven is None:
            proven = search.minimise([*self.errors, *self.people], work)
        self.break_ties(work_on_ties)
        return proven and not (self.is_rough and search.value(self.errors[0]))

    def attempt_no_error(self, work: float, also: Sequence[Constraint] = ()) -> bool | None:
        """Lower the goals about people with every boat within tolerance, or return None if they cannot all be."""
        hopes = [*(error <= 0 for error in self.errors), *also]
        if (fewest := self._fewest_crossings(work)) is not None:
            crossing = self.last_resorts[0]
            proven = self.search.attempt([*hopes, crossing.equals(fewest)], self.people[1:], work / 2)
            if proven is not None:
                return proven
            hopes.append(crossing >= fewest)
        return self.search.attempt(hopes, self.people, work)

    def _fewest_crossings(self, work: float) -> int | None:
        """Return a bound that nearly every practice meets. Between boats, it would take a solver long to prove."""
        is_open = self.detail is Detail.HEEL and len(self.specs) > 1
        if not (
            is_open
            and crossings in self.priorities.last_resorts[:1]
            and self.specs[0].lineup.rules.people_cross
        ):
            return None
        return proven_least(*sides_model(self.day.boats, self.seatings()), WORK_ON_A_START * work)

    def break_ties(self, work: float) -> None:
        """Between the boats of a heat, people first keep their boat, which also leaves a far smaller search."""
        search = self.search
        search.model.nearly_whole = False
        if side_changes in self.priorities.ties and len({spec.boat for spec in self.specs}) > 1:
            strays = transfers(self.day)
            longer = WORK_ON_KEEPING_BOATS * work
            if search.attempt([strays <= 0], self.ties[:1], longer) is None:
                search.minimise([strays], longer)
                search.minimise(self.ties[:1], longer)
        search.minimise(self.ties, work)

    def attempt_nobody_moves(self, work: float) -> bool | None:
        """Most repairs only fill the empty places, which takes far less search than any other repair."""
        hopes = [cost <= 0 for cost in (*self.errors, *self.before_moves)]
        for boat in self.day.boats:
            homes = boat.spec.homes.items()
            hopes += [boat.at(name, [place]) >= 1 for place, name in homes if name in boat.people]
        return self.search.attempt(hopes, self.people, work)

    def _attempt_least_heel(self, work: float, if_any: bool = False) -> bool | None:
        """Hope for no more error than the least heel, which a far smaller model finds. It is most often the cause.

        With ``if_any``, the hope of no error at all has already failed.
        """
        errors_alone = replace(self.priorities, last_resorts=(), people=(), ties=())
        heel = self.of_sides(self.specs, self.settled, errors_alone, self.seatings())
        least_is_proven = heel.search.minimise(heel.errors, work)
        least = heel.standing().errors
        if if_any and not any(least):
            return None
        if least_is_proven:
            self.search.model.require(self.errors[0] >= least[0])
        hopes = [error <= bound for error, bound in zip(self.errors, least, strict=True)]
        if self.specs[0].repair:
            hopes += self._learn_from_sides(heel, hopes, work)
        proven = self.search.attempt(hopes, self.people, work)
        return proven and least_is_proven

    def _learn_from_sides(
        self, heel: "Subproblem", hopes: Sequence[Constraint], work: float
    ) -> list[Constraint]:
        """Find the fewest changes of side that reach the least heel, and start from the best seats with those.

        Return that number as a bound. Without it, a solver takes long to see that only whole people change sides.
        """
        changes = side_changes(heel.day)
        heel.search.start_from(heel.day.choices(heel.seatings()), [*heel.errors, changes])
        is_fewest = heel.search.minimise([changes], work)
        sides = [
            boat.on_side(name, side_of(place)) >= 1
            for boat, seating in zip(self.day.boats, heel.seatings(), strict=True)
            for place, name in seating.items()
            if place not in ENDS
        ]
        self.search.explore([*hopes, *sides], self.people, WORK_ON_A_START * work)
        return [side_changes(self.day) >= heel.search.value(changes)] if is_fewest else []
