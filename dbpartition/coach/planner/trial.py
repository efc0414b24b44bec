"""One search for better seatings of some boats, by priorities 5 to 8."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.planner import balance
from dbpartition.coach.planner.day import DayModel
from dbpartition.coach.planner.goals import side_changes, transfers
from dbpartition.coach.planner.priorities import Priorities, costs_of
from dbpartition.coach.planner.search import Search
from dbpartition.coach.planner.slot import Detail, Slot
from dbpartition.solver.linear import total

LONGER = 4


class Standing(NamedTuple):
    """What a trial's goals come to. Lower is better."""

    errors: list[int]
    people: list[int]
    ties: list[int]


class Trial:
    """One model of some boats, which starts from their ``seatings`` and keeps their counts."""

    def __init__(
        self,
        slots: Sequence[Slot],
        settled: Sequence[Lineup] | None,
        detail: Detail,
        priorities: Priorities,
        seatings: Sequence[Seating],
    ) -> None:
        self.slots = slots
        self.settled = settled
        self.detail = detail
        self.priorities = priorities
        self.day = DayModel(slots, settled, detail)
        counts = costs_of(priorities.counts, self.day)
        each = [balance.error(boat, boat.rules.tolerance) for boat in self.day.boats]
        self.errors = [self.day.model.greatest_of(each), total(each)] if len(each) > 1 else each
        self.is_rough = priorities.rough_errors and len(each) > 1
        if self.is_rough:
            self.errors = [balance.roughly(self.day.boats[0], error) for error in self.errors]
        self.people = costs_of(priorities.people, self.day)
        self.ties = costs_of(priorities.ties, self.day)
        self.search = Search(self.day.model)
        self.search.start_from(self.day.choices(seatings), [*counts, *self.errors, *self.people, *self.ties])
        self.search.hold(counts)

    def seatings(self) -> list[Seating]:
        return self.day.seatings(self.search.values)

    def standing(self) -> Standing:
        value = self.search.value
        return Standing(*(list(map(value, goals)) for goals in (self.errors, self.people, self.ties)))

    def improve(self, work: float, work_on_ties: float) -> bool:
        search = self.search
        proven = search.attempt([error <= 0 for error in self.errors], self.people, work)
        if proven is None and self.detail is Detail.TRIM:
            proven = self._attempt_least_heel(work)
        if proven is None:
            proven = search.minimise([*self.errors, *self.people], work)
        self._break_ties(work_on_ties)
        return proven and not (self.is_rough and search.value(self.errors[0]))

    def _break_ties(self, work: float) -> None:
        """Between the boats of a heat, people first keep their boat, which also leaves a far smaller search."""
        search = self.search
        if side_changes in self.priorities.ties and len({slot.boat for slot in self.slots}) > 1:
            strays = transfers(self.day)
            if search.attempt([strays <= 0], self.ties[:1], LONGER * work) is None:
                search.minimise([strays], LONGER * work)
                search.minimise(self.ties[:1], LONGER * work)
        search.minimise(self.ties, work)

    def _attempt_least_heel(self, work: float) -> bool | None:
        """Heel is most often what keeps a boat out of tolerance, and a far smaller model finds its least."""
        errors_alone = replace(self.priorities, people=(), ties=())
        heel = Trial(self.slots, self.settled, Detail.HEEL, errors_alone, self.seatings())
        least_is_proven = heel.search.minimise(heel.errors, work)
        least = heel.standing().errors
        if not any(least):
            return None
        if least_is_proven:
            self.search.model.require(self.errors[0] >= least[0])
        hopes = [error <= bound for error, bound in zip(self.errors, least, strict=True)]
        proven = self.search.attempt(hopes, self.people, work)
        return proven and least_is_proven
