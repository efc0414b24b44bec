"""Seating many boats, one at a time.

One model of a whole day, with every boat's balance in it, is too slow. So a draft settles how fair the day
can be, with no thought of weights. Each boat is then seated in a model that still holds the crews to come,
so that the choice of who rests can serve balance and steady seats and yet stay fair. Where that leaves a
boat out of balance or the day less fair than the draft, boats are solved again in small groups.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.planner.boat import BoatModel, Detail, Slot
from dbpartition.coach.planner.day import DayModel
from dbpartition.coach.planner.linear import Linear
from dbpartition.coach.planner.search import Budget, Search
from dbpartition.coach.planner.stages import PREFERENCE_PART, fill_places, heavy_in_middle

Progress = Callable[[int, int], None]
"""Hears how many steps are done, and how many there are."""

WHOLE_DAY = 4
"""The most boats that are worth balancing in one model."""

WHOLE_DRAFT = 12
"""The most boats that are drafted in one model. A longer day is improved heat by heat, twice over."""

LOOK_AHEAD = 5
"""How many later crews may change to suit a boat, unless more are left in its own heat."""


class RollingPlanner:
    """Seats ``blanks``, which follow ``raced``. With heats raced, the blanks hold the seatings to keep to."""

    def __init__(
        self, blanks: Sequence[Lineup], raced: Sequence[Lineup], time_limit: float, progress: Progress | None
    ) -> None:
        self.blanks, self.raced, self.time_limit = blanks, raced, time_limit
        self.progress = progress or (lambda done, steps: None)
        self.indices = range(len(blanks))
        self.seatings: list[Seating] = []
        # The values of _fullness and _goals that the seatings reach.
        self.full: list[int] = []
        self.reached: list[int] = []
        self.proven = False

    def lineups(self) -> list[Lineup]:
        steps = len(self.blanks) + 2
        self.progress(0, steps)
        self._draft()
        ideal, troubled = self.reached, []
        for index in self.indices:
            self.progress(index + 1, steps)
            before = self.reached
            rest_of_heat = sum(blank.heat == self.blanks[index].heat for blank in self.blanks[index + 1 :])
            self._seat(index, self.indices[index + 1 :][: max(LOOK_AHEAD, rest_of_heat)])
            if self.reached > before or self._error(index):
                troubled.append(index)
        self.progress(steps - 1, steps)
        if troubled:
            self._regroup(troubled, ideal)
        self.progress(steps, steps)
        return [
            blank.reseated(self.seatings[index], proven=self.proven or not self._error(index))
            for index, blank in enumerate(self.blanks)
        ]

    def _draft(self) -> None:
        day = self._model(dict.fromkeys(self.indices, Detail.CREW), lambda index: {})
        (vacancies, shortfalls), goals = self._fullness(day), self._goals(day)
        search = fill_places(day, Budget(self.time_limit * len(self.blanks)), self.raced)
        at_once = len(self.blanks) <= WHOLE_DRAFT
        for goal in (shortfalls, *goals) if at_once else (shortfalls,):
            search.minimise(goal, 0.08)
        self.full = [search.value(vacancies), search.value(shortfalls)]
        self._take(day, search, goals, self.indices)
        if not at_once:
            heats = [list(boats) for _, boats in groupby(self.indices, lambda index: self.blanks[index].heat)]
            for boats in 2 * heats:
                day = self._model(dict.fromkeys(boats, Detail.CREW), lambda index: {})
                search = self._search(day, Budget(self.time_limit), goals := self._goals(day))
                search.in_order(goals, 0.1)
                self._take(day, search, goals, boats)

    def _seat(self, index: int, to_come: Sequence[int]) -> None:
        """Seat one boat for good. The crews ``to_come`` may change to suit it."""
        details = dict.fromkeys(to_come, Detail.CREW) | {index: Detail.WISHES}
        day, budget = self._model(details, lambda other: self._homes(other, details)), Budget(self.time_limit)
        boat, goals, wishes = day.boats[index], self._goals(day), day.boats[index].wishes()
        moves = day.changes() if self.raced else day.seat_changes(self.blanks[index].heat or 1)
        search = self._search(day, budget, [*goals, boat.error, wishes])
        fair = list(zip(goals, self.reached, strict=True))
        if search.attempt([(boat.error, 0), *fair], moves, 0.25, hinted=True) is None:
            if search.attempt([(boat.error, 0), *fair], Linear(), 0.1) is None:
                search.minimise(boat.error, 0.15)
            for goal, reached in fair:
                search.minimise(goal, 0.08, floor=reached)
            search.minimise(moves, 0.15)
        search.hold([boat.error, *goals])
        search.in_order([day.each(BoatModel.weakness), wishes], PREFERENCE_PART)
        self._take(day, search, goals, list(details))
        self.seatings[index] = heavy_in_middle(boat, self.seatings[index], budget)

    def _regroup(self, troubled: Sequence[int], ideal: list[int]) -> None:
        budget, changed = Budget(self.time_limit * (1 + len(self.blanks) / 10)), set()
        for group in self._groups(troubled):
            standing = self._standing()
            if standing == (0, ideal) or budget.left <= 0:
                break
            day = self._model(dict.fromkeys(group, Detail.BALANCE), self.seatings.__getitem__)
            error, goals, changes = day.error(), self._goals(day), day.changes()
            search = self._search(day, budget, [error, *goals])
            whole = len(group) == len(self.blanks)
            part = 0.25 if whole else 0.05
            if search.attempt([(error, 0), *zip(goals, ideal, strict=True)], changes, part) is None:
                self.proven = search.minimise(error, part) and whole
                for goal, floor in zip(goals, ideal, strict=True):
                    search.minimise(goal, part / 2, floor=floor)
                search.minimise(changes, part / 2)
            kept = list(self.seatings), self.reached
            self._take(day, search, goals, group)
            if self._standing() < standing:
                changed |= set(group)
            else:
                self.seatings, self.reached = kept
        for index in self.indices[min(changed, default=len(self.blanks)) :]:
            self._seat(index, ())

    def _groups(self, troubled: Sequence[int]) -> Iterator[Sequence[int]]:
        if len(self.blanks) <= WHOLE_DAY:
            yield self.indices
            return
        for distance in range(1, len(self.blanks)):
            yield from ((index, (index - distance) % len(self.blanks)) for index in troubled)

    def _model(self, details: Mapping[int, Detail], homes: Callable[[int], Seating]) -> DayModel:
        """The day, in which the boats without ``details`` keep their crews."""
        slots = []
        for index, blank in enumerate(self.blanks):
            if index in details:
                pool = blank.by_name.keys() - set(() if self.raced else blank.rules.bench)
                slots.append(Slot(blank, pool, homes(index), details[index]))
            else:
                crew = set(self.seatings[index].values())
                slots.append(Slot(blank, crew, {}, Detail.CREW, kept=crew))
        return DayModel(slots, self.raced)

    def _homes(self, index: int, unsettled: Mapping[int, Detail]) -> Seating:
        """What was planned for this boat, or else its seating in the heat before."""
        earlier = index - sum(blank.heat == self.blanks[index].heat for blank in self.blanks)
        if self.raced or earlier < 0 or earlier in unsettled:
            return self.blanks[index].seating
        return self.seatings[earlier]

    def _fullness(self, day: DayModel) -> list[Linear]:
        return [day.vacancies(), day.shortfalls()]

    def _goals(self, day: DayModel) -> list[Linear]:
        """What ranks between balance and steady seats. A repair changes no heat for a lesser reason."""
        if self.raced:
            return [day.each(BoatModel.set_aside), day.unfairness()]
        return [day.unfairness(), day.each(BoatModel.maybes), day.back_to_back()]

    def _search(self, day: DayModel, budget: Budget, goals: Sequence[Linear]) -> Search:
        for goal, bound in zip(self._fullness(day), self.full, strict=True):
            day.model.require(goal <= bound)
        search = Search(day.model, budget)
        search.start_from(day.choices(self.seatings), goals)
        return search

    def _take(self, day: DayModel, search: Search, goals: Sequence[Linear], changed: Sequence[int]) -> None:
        found = day.seatings(search.values)
        self.seatings = [found[index] if index in changed else self.seatings[index] for index in self.indices]
        self.reached = [search.value(goal) for goal in goals]

    def _error(self, index: int) -> float:
        return self.blanks[index].reseated(self.seatings[index]).balance.error

    def _standing(self) -> tuple[float, list[int]]:
        return round(sum(map(self._error, self.indices)), 4), self.reached
