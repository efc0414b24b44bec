"""Priorities 5 to 8 in a fresh plan: who is in each boat, and a seating of them that meets those.

One model of every seat of every boat is too slow, so the search goes from coarse to fine:

1. Choose the crews and their sides, minding heel but not trim. No true seating can do better than that.
2. Seat each crew. If all do as well as step 1 hoped, its proof is theirs.
3. Otherwise, search the heats that fell short again, with every seat in view and the crews free.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest

from dbpartition.coach.planner.encoding.boat_spec import Detail
from dbpartition.coach.planner.limits import MOST_HEATS_AT_ONCE, STRETCH
from dbpartition.coach.planner.search.draft import Group
from dbpartition.coach.planner.search.groups import MOST_BOATS_IN_FULL, GroupSearch, spans
from dbpartition.coach.planner.search.subproblem import Subproblem

MOST_FRUITLESS_ROUNDS = 2
MOST_RACES_TO_REPEAT = 3


class CrewSearch(GroupSearch):
    """Chooses and seats the crews of each heat."""

    def run(self, heat_done: Callable[[], None]) -> None:
        draft = self.draft
        first, *later = draft.heats
        if not later or self._nobody_rests():
            draft.limit_proof(draft.boats, self._plan_one_heat(first))
            for heat in draft.heats:
                draft.keep(heat, draft.seatings_of(first))
                heat_done()
        else:
            draft.limit_proof(draft.boats, self._plan_day(heat_done))

    def repeat_better_heats(self) -> list[Group]:
        """Give each heat the seatings of the one with the least error that it can. Return those that changed."""
        draft = self.draft
        changed = []
        most = MOST_RACES_TO_REPEAT if draft.specs[0].lineup.team else None
        errors = {heat[0]: draft.errors(heat) for heat in draft.heats}
        for heat in draft.heats:
            better = [other for other in draft.heats_of_crew(heat[0]) if errors[other[0]] < errors[heat[0]]]
            nearest = sorted(better, key=lambda other: abs(other[0] - heat[0]))[:most]
            if any(self.repeat(source, heat) for source in sorted(nearest, key=draft.errors)):
                errors[heat[0]] = draft.errors(heat)
                changed.append(heat)
        return changed

    def _nobody_rests(self) -> bool:
        """Tell whether the same people fill every heat. Then one heat serves for all."""
        draft = self.draft
        sizes = {tuple(map(draft.paddlers, heat)) for heat in draft.heats}
        return len(sizes) == 1 and all(
            draft.aboard(heat) == draft.available(heat) and draft.are_alike(heat, draft.heats[0])
            for heat in draft.heats
        )

    def _plan_one_heat(self, heat: Group) -> bool:
        """Choose and seat the crews of a day's only heat, and tell whether they are proven best."""
        proven = self._improve_heat(heat, Detail.HEEL, self.budget.main_search)
        self.draft.fix_crossers(heat)
        short = self._seat_crews(heat)
        if not short:
            return proven
        if not self.draft.specs[heat[0]].lineup.is_practice:
            return self._improve_heat(heat, Detail.TRIM, self.budget.main_search, short)
        # People are waiting on the dock, and a long search of every seat seldom pays.
        if len(heat) > 2:
            self._trade_in_pairs(heat, Detail.TRIM, short)
            return False
        return self.improve(heat, Detail.TRIM, self.budget.one_crew)

    def _plan_day(self, heat_done: Callable[[], None]) -> bool:
        """Choose and seat the crews of all the heats, and tell whether they are proven best."""
        draft = self.draft
        for heat in draft.heats:
            if before := draft.before(heat[0]):
                self.repeat(before[-1], heat)
            self._improve_heat(heat, Detail.HEEL, self.budget.one_heat_of_many)
            heat_done()
        proven = self._improve_day(Detail.HEEL)
        fell_short = False
        for heat in draft.heats:
            if short := self._seat_crews(heat):
                fell_short = True
                self._improve_heat(heat, Detail.TRIM, self.budget.one_heat_of_many, short)
        if fell_short:
            proven = len(draft.boats) <= MOST_BOATS_IN_FULL and self._improve_day(Detail.TRIM)
        if not proven:
            for heat in self.repeat_better_heats():
                self._improve_heat(heat, Detail.TRIM, self.budget.one_heat_of_many)
        return proven

    def _improve_day(self, detail: Detail) -> bool:
        """Search many heats at once. That ignores who sat where the heat before, so each is then gone over."""
        draft = self.draft
        before = list(draft.seatings)
        stretches = [draft.boats] if len(draft.heats) <= MOST_HEATS_AT_ONCE else spans(draft.heats, STRETCH)
        work = self.budget.main_search if len(stretches) == 1 else self.budget.stretch
        proofs = [self.improve_heats(span, detail, work) for span in stretches]
        if ties := self.priorities.crew_ties:
            for heats in (*draft.rivals(), *draft.crews()):
                for span in spans(heats, MOST_HEATS_AT_ONCE // 2):
                    self.improve_heats(span, detail, self.budget.one_crew, ties)
        proven = proofs == [True]
        if draft.has_limits and len(draft.heats[0]) > 1 and detail is Detail.HEEL:
            # Limits leave a heat no choice of people unless it can trade with the next, and so none of boats.
            for heat, following in zip_longest(draft.heats[1:], draft.heats[2:], fillvalue=()):
                self.improve([*heat, *following], detail, self.budget.one_heat_of_many)
        elif draft.seatings != before or not proven:
            for heat in draft.heats:
                self.improve(heat, detail, self.budget.one_heat_of_many)
        return proven

    def _improve_heat(self, heat: Group, detail: Detail, work: float, short: Sequence[int] = ()) -> bool:
        """Search one heat, and tell whether that finished. Where its boats are too many for that, they trade."""
        at_once = detail < Detail.TRIM or len(heat) <= MOST_BOATS_IN_FULL
        proven = at_once and self.improve(heat, detail, work)
        if not proven and len(heat) > 2 and self.budget.time_limit:
            self._trade_in_pairs(heat, detail, short)
        return proven

    def _trade_in_pairs(self, heat: Group, detail: Detail, short: Sequence[int]) -> None:
        """Search each boat that is out of trim or ``short`` with one other, in rounds, until those stop paying."""
        fruitless = 0
        for distance in range(1, len(heat)):
            before = [self.error(index, detail) for index in heat]
            for place, index in enumerate(heat):
                if self.error(index, detail) or (distance == 1 and index in short):
                    self.improve([index, heat[place - distance]], detail, self.budget.one_heat_of_many)
            if before == [self.error(index, detail) for index in heat]:
                fruitless += 1
            if fruitless == MOST_FRUITLESS_ROUNDS:
                return

    def _seat_crews(self, heat: Group) -> list[int]:
        """Seat each crew as it was chosen, and return the boats that are worse than was hoped."""
        draft = self.draft
        short = []
        for index in heat:
            heel = self.error(index, Detail.HEEL)
            crew = draft.seatings[index]
            spec = replace(draft.spec(index), crew=crew)
            subproblem = Subproblem([spec], draft.settled([index]), Detail.TRIM, self.priorities, [crew])
            hoped = subproblem.standing().people
            subproblem.improve(self.budget.one_crew, self.budget.ties)
            draft.keep([index], subproblem.seatings())
            if self.error(index, Detail.TRIM) > heel or subproblem.standing().people > hoped:
                short.append(index)
        return short
