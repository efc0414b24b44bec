"""Priorities 5 to 8: who is in each boat, and a seating of them that meets those.

One model of every seat of every boat is too slow, so the search goes from coarse to fine:

1. Choose the crews and their sides, minding heel but not trim. No true seating can do better than that.
2. Seat each crew. If all do as well as step 1 hoped, its proof is theirs.
3. Otherwise, search the heats that fell short again, with every seat in view and the crews free.

A repair must see seats to count moves, so it goes straight to the last step, a heat at a time.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, pairwise, zip_longest

from dbpartition.coach.planner.encoding.boat_spec import Detail
from dbpartition.coach.planner.encoding.day import DayModel
from dbpartition.coach.planner.encoding.goals import dropped, strokes_before, strokes_lost
from dbpartition.coach.planner.encoding.priorities import (
    BETWEEN_BOATS,
    FOR_A_STROKE,
    Goal,
    Priorities,
    costs_of,
)
from dbpartition.coach.planner.encoding.shape import can_be_packed, is_packed
from dbpartition.coach.planner.limits import MOST_HEATS_AT_ONCE
from dbpartition.coach.planner.search.budget import Budget
from dbpartition.coach.planner.search.draft import Draft, Group
from dbpartition.coach.planner.search.goal_solver import GoalSolver
from dbpartition.coach.planner.search.shortlist import MOST_RESERVES, shortlist
from dbpartition.coach.planner.search.subproblem import Subproblem
from dbpartition.solver.linear import total

MOST_FRUITLESS_ROUNDS = 2
MOST_RACES_TO_REPEAT = 3
MOST_BOATS_IN_FULL = 4
"""The most boats that are worth searching together with every seat in view."""


class CrewSearch:
    """Improves a ``draft`` whose counts are settled, and calls ``heat_done`` once for each heat."""

    def __init__(
        self, draft: Draft, priorities: Priorities, budget: Budget, heat_done: Callable[[], None]
    ) -> None:
        self.draft = draft
        self.priorities = priorities
        self.budget = budget
        self.heat_done = heat_done

    def run(self) -> None:
        draft = self.draft
        first, *later = draft.heats
        if draft.repair:
            self._repair()
        elif not later or self._nobody_rests():
            draft.limit_proof(draft.boats, self._plan_one_heat(first))
            for heat in draft.heats:
                draft.keep(heat, draft.seatings_of(first))
                self.heat_done()
        else:
            draft.limit_proof(draft.boats, self._plan_day())

    def sketch(self) -> None:
        """Choose the crews and their sides, minding heel alone, and leave their rows to chance."""
        self._improve(self.draft.boats, Detail.HEEL, self.budget.one_heat_of_many)

    def repeat_better_heats(self) -> list[Group]:
        """Give each heat the seatings of the one with the least error that it can. Return those that changed."""
        draft = self.draft
        changed = []
        most = MOST_RACES_TO_REPEAT if draft.specs[0].lineup.team else None
        for heat in draft.heats:
            better = [
                other for other in draft.heats_of_crew(heat[0]) if draft.errors(other) < draft.errors(heat)
            ]
            nearest = sorted(better, key=lambda other: abs(other[0] - heat[0]))[:most]
            if any(self._repeat(source, heat) for source in sorted(nearest, key=draft.errors)):
                changed.append(heat)
        return changed

    def _repair(self) -> None:
        draft = self.draft
        staying = [heat for heat in draft.heats if draft.can_stay(heat)]
        for heat in staying:
            draft.keep(heat, [draft.specs[index].homes for index in heat])
            draft.limit_proof(
                heat, all(draft.lineups[i].within_tolerance and not self._strokes_lost(i) for i in heat)
            )
            self.heat_done()
        changed = [heat for heat in draft.heats if draft.aboard(heat) != draft.at_home(heat)]
        work = self.budget.repair * min(len(draft.heats[0]), MOST_BOATS_IN_FULL)
        if draft.specs[0].lineup.team and len(changed) > 1:
            # The counts gave each race its reserves, and took people from races that clash, blind to weights.
            for span in _spans(changed, MOST_HEATS_AT_ONCE // 2):
                self._improve_heats(span, Detail.HEEL, self.budget.one_heat_of_many)
            work = self.budget.one_crew
        repaired: dict[str, Group] = {}
        for heat in (heat for heat in draft.heats if heat not in staying):
            # Heats that were planned alike are best repaired alike.
            alike = repaired.setdefault(repr([draft.specs[index].homes for index in heat]), heat)
            if alike is not heat:
                self._repeat(alike, heat)
            if draft.specs[0].lineup.rules.people_cross:
                self._repair_practice(heat, work)
            else:
                draft.limit_proof(heat, self._repair_race(heat, work))
                self._change_boats_for_trim(heat)
                self._make_room_for_strokes(heat[0], work)
            self.heat_done()

    def _repair_race(self, heat: Group, work: float) -> bool:
        """Mend a heat's boats, and tell whether that is proven best. A huge bench is tried whole only as stand-ins."""
        draft = self.draft
        racing = draft.aboard(heat) | draft.at_home(heat)
        reserves = draft.available(heat) - racing
        if len(reserves) <= MOST_RESERVES:
            return self._improve(heat, Detail.TRIM, work)
        subproblem = self._subproblem(heat, Detail.TRIM, self.priorities)
        if (proven := subproblem.attempt_nobody_moves(work)) is not None:
            subproblem.break_ties(self.budget.ties)
            draft.keep(heat, subproblem.seatings())
            return proven
        draft.narrow_pools(heat, racing | shortlist(draft.specs[heat[0]].lineup, reserves))
        self._improve(heat, Detail.TRIM, work)
        return False

    def _repair_practice(self, heat: Group, work: float) -> None:
        """Settle who crosses and who changes boats, minding heel alone, and then mend each boat."""
        draft = self.draft
        draft.open_boats(heat)
        between = self._subproblem(heat, Detail.HEEL, BETWEEN_BOATS)
        proven = between.improve(work, work_on_ties=0)
        had_choice = any(map(between.search.value, between.last_resorts))
        draft.keep(heat, between.seatings())
        draft.fix_crossers(heat)
        if had_choice or len(heat) == 1:
            proofs = [self._improve([index], Detail.TRIM, self.budget.one_crew) for index in heat]
        else:
            draft.close_boats(heat)
            proofs = [self._improve(heat, Detail.TRIM, work)]
        draft.limit_proof(heat, proven and all(proofs) and not had_choice)

    def _make_room_for_strokes(self, index: int, work: float) -> None:
        """Let paddlers step out of a race for the strongest, one for each stroke who then comes in, in trim."""
        draft = self.draft
        spec = draft.specs[index]
        lost = self._strokes_lost(index)
        reserves = draft.available([index]) - draft.aboard([index]) - draft.at_home([index])
        ashore = [person.name for person in spec.lineup.people if person.stroke and person.name in reserves]
        if not (spec.goal == "strongest" and lost and ashore):
            return
        subproblem = self._subproblem([index], Detail.TRIM, FOR_A_STROKE)
        strokes, out = subproblem.costs[strokes_lost], subproblem.costs[dropped]
        [boat] = subproblem.day.boats
        already_out = len(draft.at_home([index]) - draft.aboard([index]))
        coming_in = total(boat.at(name, boat.seats_in(boat.shape.first)) for name in ashore)
        worth_it = [strokes <= lost - 1, out <= already_out + lost - strokes, out <= already_out + coming_in]
        if (proven := subproblem.attempt_no_error(work, worth_it)) is not None:
            draft.keep([index], subproblem.seatings())
            draft.limit_proof([index], proven)

    def _change_boats_for_trim(self, heat: Group) -> None:
        """Let people change boats where that brings a boat within tolerance, and puts no other outside it."""
        for pair in combinations(heat, 2) if len(heat) <= MOST_BOATS_IN_FULL else pairwise(heat):
            if any(self._error(index, Detail.TRIM) for index in pair):
                self._level_together(pair)
        if len(heat) > 2 and any(self._error(index, Detail.HEEL) for index in heat):
            self._level_together(heat)

    def _level_together(self, group: Group) -> None:
        """Bring all of some boats within tolerance with the fewest changes of boat, or leave them as they are."""
        draft = self.draft
        before = draft.seatings_of(group)
        draft.open_boats(group)
        detail = Detail.HEEL if any(self._error(index, Detail.HEEL) for index in group) else Detail.TRIM
        between = self._subproblem(group, detail, BETWEEN_BOATS)
        if between.attempt_no_error(self.budget.one_crew) is None:
            return
        draft.keep(group, between.seatings())
        for index in group:
            self._improve([index], Detail.TRIM, self.budget.one_crew)
        if any(self._error(index, Detail.TRIM) for index in group):
            draft.keep(group, before)
        draft.limit_proof(group, False)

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
        return self._improve(heat, Detail.TRIM, self.budget.one_crew)

    def _plan_day(self) -> bool:
        """Choose and seat the crews of all the heats, and tell whether they are proven best."""
        draft = self.draft
        for heat in draft.heats:
            if before := draft.before(heat[0]):
                self._repeat(before[-1], heat)
            self._improve_heat(heat, Detail.HEEL, self.budget.one_heat_of_many)
            self.heat_done()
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
        spans = _spans(draft.heats, MOST_HEATS_AT_ONCE)
        work = self.budget.main_search if len(spans) == 1 else self.budget.stretch
        proofs = [self._improve_heats(span, detail, work) for span in spans]
        if ties := self.priorities.crew_ties:
            for heats in (*draft.rivals(), *draft.crews()):
                for span in _spans(heats, MOST_HEATS_AT_ONCE // 2):
                    self._improve_heats(span, detail, self.budget.one_crew, ties)
        proven = proofs == [True]
        if draft.has_limits and len(draft.heats[0]) > 1 and detail is Detail.HEEL:
            # Limits leave a heat no choice of people unless it can trade with the next, and so none of boats.
            for heat, following in zip_longest(draft.heats[1:], draft.heats[2:], fillvalue=()):
                self._improve([*heat, *following], detail, self.budget.one_heat_of_many)
        elif draft.seatings != before or not proven:
            for heat in draft.heats:
                self._improve(heat, detail, self.budget.one_heat_of_many)
        return proven

    def _improve_heats(
        self,
        group: Group,
        detail: Detail,
        work: float,
        ties: Sequence[Goal] = (),
    ) -> bool:
        """Search several heats at once, and tell whether that finished. Their seats are given up only for a gain."""
        priorities = replace(self.priorities, ties=ties)
        subproblem = self._subproblem(group, detail, priorities)
        before = subproblem.standing()
        proven = None
        if detail is Detail.HEEL and not ties and self._has_short_races(group):
            proven = subproblem.attempt_no_error(work)
            if proven is None and self._choose_short_races(group, work):
                subproblem = self._subproblem(group, detail, priorities)
                before = subproblem.standing()
        if proven is None:
            proven = subproblem.improve(work, work_on_ties=work)
        if subproblem.standing() < before:
            self.draft.keep(group, subproblem.seatings())
        return proven

    def _has_short_races(self, group: Group) -> bool:
        lineups = [self.draft.lineups[index] for index in group]
        return any(lineup.team and len(lineup.paddlers) < lineup.rules.capacity for lineup in lineups)

    def _choose_short_races(self, group: Group, work: float) -> bool:
        """Let other races go short, where that lessens the heel and is as good by the counts. Tell whether it did."""
        draft = self.draft
        draft.set_sizes(group, free=True)
        subproblem = self._subproblem(group, Detail.HEEL, replace(self.priorities, people=(), ties=()))
        before = subproblem.standing()
        subproblem.improve(work, work_on_ties=0)
        is_better = subproblem.standing() < before
        if is_better:
            draft.keep(group, subproblem.seatings())
        draft.set_sizes(group)
        return is_better

    def _improve_heat(self, heat: Group, detail: Detail, work: float, short: Sequence[int] = ()) -> bool:
        """Search one heat, and tell whether that finished. Where its boats are too many for that, they trade."""
        at_once = detail < Detail.TRIM or len(heat) <= MOST_BOATS_IN_FULL
        proven = at_once and self._improve(heat, detail, work)
        if not proven and len(heat) > 2 and self.budget.time_limit:
            self._trade_in_pairs(heat, detail, short)
        return proven

    def _trade_in_pairs(self, heat: Group, detail: Detail, short: Sequence[int]) -> None:
        """Search each boat that is out of trim or ``short`` with one other, in rounds, until those stop paying."""
        fruitless = 0
        for distance in range(1, len(heat)):
            before = [self._error(index, detail) for index in heat]
            for place, index in enumerate(heat):
                if self._error(index, detail) or (distance == 1 and index in short):
                    self._improve([index, heat[place - distance]], detail, self.budget.one_heat_of_many)
            if before == [self._error(index, detail) for index in heat]:
                fruitless += 1
            if fruitless == MOST_FRUITLESS_ROUNDS:
                return

    def _seat_crews(self, heat: Group) -> list[int]:
        """Seat each crew as it was chosen, and return the boats that are worse than was hoped."""
        draft = self.draft
        short = []
        for index in heat:
            heel = self._error(index, Detail.HEEL)
            crew = draft.seatings[index]
            spec = replace(draft.spec(index), crew=crew)
            subproblem = Subproblem([spec], draft.settled([index]), Detail.TRIM, self.priorities, [crew])
            hoped = subproblem.standing().people
            subproblem.improve(self.budget.one_crew, self.budget.ties)
            draft.keep([index], subproblem.seatings())
            if self._error(index, Detail.TRIM) > heel or subproblem.standing().people > hoped:
                short.append(index)
        return short

    def _repeat(self, source: Group, heat: Group) -> bool:
        """Give ``heat`` the seatings of ``source``, if they are allowed there and as full."""
        draft = self.draft
        day = DayModel([draft.specs[index] for index in heat], draft.settled(heat), Detail.CREW)
        counts = costs_of(self.priorities.counts, day)
        search = GoalSolver(day.model)
        search.start_from(day.choices(draft.seatings_of(heat)), counts)
        search.hold(counts)
        allowed = search.try_from(day.choices(draft.seatings_of(source)))
        if allowed:
            draft.keep(heat, draft.seatings_of(source))
        return allowed

    def _improve(self, group: Group, detail: Detail, work: float) -> bool:
        """Search ``group`` while the other boats stay as they are, and tell whether that finished."""
        subproblem = self._subproblem(group, detail, self.priorities)
        proven = subproblem.improve(work, self.budget.ties)
        self.draft.keep(group, subproblem.seatings())
        return proven

    def _subproblem(self, group: Group, detail: Detail, priorities: Priorities) -> Subproblem:
        draft = self.draft
        specs = []
        for index in group:
            spec = draft.spec(index)
            if detail is Detail.HEEL and len(draft.boats) > 1 and not draft.repair:
                # Heel does not depend on the shape, which is chosen when each crew is seated.
                spec = replace(spec, packed=can_be_packed(spec.lineup) and is_packed(draft.seatings[index]))
            beside = [i for i in draft.boats if i not in group and draft.specs[i].heat == spec.heat]
            # Seats in the heat before are no homes while that heat is searched too.
            homes = spec.homes if draft.repair or spec.heat == draft.specs[group[0]].heat else {}
            specs.append(replace(spec, pool=set(spec.pool) - draft.aboard(beside), homes=homes))
        if detail is Detail.HEEL and draft.repair:
            return Subproblem.of_sides(specs, draft.settled(group), priorities, draft.seatings_of(group))
        return Subproblem(specs, draft.settled(group), detail, priorities, draft.seatings_of(group))

    def _strokes_lost(self, index: int) -> int:
        return max(0, strokes_before(self.draft.specs[index]) - len(self.draft.lineups[index].strokes))

    def _error(self, index: int, detail: Detail) -> float:
        balance = self.draft.lineups[index].balance
        return balance.error if detail is Detail.TRIM else balance.left_right_error


def _spans(heats: Sequence[Group], most: int) -> list[Group]:
    """The boats of ``heats``, in as few runs of like length as have at most that many heats."""
    length = math.ceil(len(heats) / math.ceil(len(heats) / most))
    runs = (heats[start : start + length] for start in range(0, len(heats), length))
    return [[index for heat in run for index in heat] for run in runs]
