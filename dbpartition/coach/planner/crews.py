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
from itertools import zip_longest

from dbpartition.coach.planner.day import DayModel
from dbpartition.coach.planner.draft import Draft, Group
from dbpartition.coach.planner.limits import MOST_HEATS_AT_ONCE
from dbpartition.coach.planner.priorities import Goal, Priorities, costs_of
from dbpartition.coach.planner.search import Search
from dbpartition.coach.planner.shape import can_be_packed, is_packed
from dbpartition.coach.planner.slot import Detail
from dbpartition.coach.planner.trial import Trial

# The part of the time limit that one search may take.
TIES = 0.01
ONE_HEAT_OF_MANY = 0.03
ONE_CREW = 0.05
ALL_THERE_IS = 0.2

MOST_FRUITLESS_ROUNDS = 2
MOST_RACES_TO_REPEAT = 3
MOST_BOATS_IN_FULL = 4
"""The most boats that are worth searching together with every seat in view."""


class CrewSearch:
    """Improves a ``draft`` whose counts are settled, and calls ``heat_done`` once for each heat."""

    def __init__(
        self, draft: Draft, priorities: Priorities, time_limit: float, heat_done: Callable[[], None]
    ) -> None:
        self.draft = draft
        self.priorities = priorities
        self.time_limit = time_limit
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

    def repeat_better_heats(self) -> list[Group]:
        """Give each heat the seatings of the one with the least error that it can. Return those that changed."""
        draft = self.draft
        changed = []
        most = MOST_RACES_TO_REPEAT if draft.slots[0].lineup.team else None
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
        changed = [heat for heat in draft.heats if draft.aboard(heat) != draft.at_home(heat)]
        part = ALL_THERE_IS
        if draft.slots[0].lineup.team and len(changed) > 1:
            # The counts gave each race its reserves, and took people from races that clash, blind to weights.
            for span in _spans(changed, MOST_HEATS_AT_ONCE // 2):
                self._improve_heats(span, Detail.HEEL, (), 0, ONE_HEAT_OF_MANY)
            part = max(ONE_CREW, ALL_THERE_IS / len(changed))
        repaired: dict[str, Group] = {}
        for heat in draft.heats:
            # Heats that were planned alike are best repaired alike.
            alike = repaired.setdefault(repr([draft.slots[index].homes for index in heat]), heat)
            if alike is not heat:
                self._repeat(alike, heat)
            draft.limit_proof(heat, self._improve(heat, Detail.TRIM, part))
            self.heat_done()

    def _nobody_rests(self) -> bool:
        """Then there are no races to share, and the best heat is best every time."""
        draft = self.draft
        sizes = {tuple(map(draft.paddlers, heat)) for heat in draft.heats}
        return len(sizes) == 1 and all(
            draft.aboard(heat) == draft.available(heat) and draft.are_alike(heat, draft.heats[0])
            for heat in draft.heats
        )

    def _plan_one_heat(self, heat: Group) -> bool:
        proven = self._improve_heat(heat, Detail.HEEL, ALL_THERE_IS)
        short = self._seat_crews(heat)
        if not short:
            return proven
        race = self.draft.slots[heat[0]].lineup.race
        if not (race and race.is_practice):
            return self._improve_heat(heat, Detail.TRIM, ALL_THERE_IS, short)
        # People are waiting on the dock, and a long search of every seat seldom pays.
        if len(heat) > 2:
            self._trade_in_pairs(heat, Detail.TRIM, short)
            return False
        return self._improve(heat, Detail.TRIM, ONE_CREW)

    def _plan_day(self) -> bool:
        draft = self.draft
        for heat in draft.heats:
            if before := draft.before(heat[0]):
                self._repeat(before[-1], heat)
            self._improve_heat(heat, Detail.HEEL, ONE_HEAT_OF_MANY)
            self.heat_done()
        proven = self._improve_day(Detail.HEEL)
        fell_short = False
        for heat in draft.heats:
            if short := self._seat_crews(heat):
                fell_short = True
                self._improve_heat(heat, Detail.TRIM, ONE_HEAT_OF_MANY, short)
        if fell_short:
            proven = len(draft.boats) <= MOST_BOATS_IN_FULL and self._improve_day(Detail.TRIM)
        if not proven:
            for heat in self.repeat_better_heats():
                self._improve_heat(heat, Detail.TRIM, ONE_HEAT_OF_MANY)
        return proven

    def _improve_day(self, detail: Detail) -> bool:
        """Search many heats at once. That ignores who sat where the heat before, so each is then gone over."""
        draft = self.draft
        before = list(draft.seatings)
        spans = _spans(draft.heats, MOST_HEATS_AT_ONCE)
        proofs = [self._improve_heats(span, detail, (), 0) for span in spans]
        if ties := self.priorities.crew_ties:
            for heats in (*draft.rivals(), *draft.crews()):
                for span in _spans(heats, MOST_HEATS_AT_ONCE // 2):
                    self._improve_heats(span, detail, ties, ONE_CREW, part=ONE_CREW)
        proven = proofs == [True]
        if draft.has_limits and len(draft.heats[0]) > 1 and detail is Detail.HEEL:
            # Limits leave a heat no choice of people unless it can trade with the next, and so none of boats.
            for heat, following in zip_longest(draft.heats[1:], draft.heats[2:], fillvalue=()):
                self._improve([*heat, *following], detail, ONE_HEAT_OF_MANY)
        elif draft.seatings != before or not proven:
            for heat in draft.heats:
                self._improve(heat, detail, ONE_HEAT_OF_MANY)
        return proven

    def _improve_heats(
        self,
        group: Group,
        detail: Detail,
        ties: Sequence[Goal],
        part_for_ties: float,
        part: float = ALL_THERE_IS,
    ) -> bool:
        """Their seats are given up only for a gain."""
        trial = self._trial(group, detail, replace(self.priorities, ties=ties))
        before = trial.standing()
        proven = trial.improve(part * self.time_limit, part_for_ties * self.time_limit)
        if trial.standing() < before:
            self.draft.keep(group, trial.seatings())
        return proven

    def _improve_heat(self, heat: Group, detail: Detail, part: float, short: Sequence[int] = ()) -> bool:
        """Where a heat's boats are too many to solve together, each one in trouble trades with the others."""
        at_once = detail < Detail.TRIM or len(heat) <= MOST_BOATS_IN_FULL
        proven = at_once and self._improve(heat, detail, part)
        if not proven and len(heat) > 2 and self.time_limit:
            self._trade_in_pairs(heat, detail, short)
        return proven

    def _trade_in_pairs(self, heat: Group, detail: Detail, short: Sequence[int]) -> None:
        """Each round tries other partners, until the rounds stop paying."""
        fruitless = 0
        for distance in range(1, len(heat)):
            before = [self._error(index, detail) for index in heat]
            for place, index in enumerate(heat):
                if self._error(index, detail) or (distance == 1 and index in short):
                    self._improve([index, heat[place - distance]], detail, ONE_HEAT_OF_MANY)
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
            slot = replace(draft.slot(index), crew=crew)
            trial = Trial([slot], draft.settled([index]), Detail.TRIM, self.priorities, [crew])
            hoped = trial.standing().people
            trial.improve(ONE_CREW * self.time_limit, TIES * self.time_limit)
            draft.keep([index], trial.seatings())
            if self._error(index, Detail.TRIM) > heel or trial.standing().people > hoped:
                short.append(index)
        return short

    def _repeat(self, source: Group, heat: Group) -> bool:
        """Give ``heat`` the seatings of ``source``, if they are allowed there and as full."""
        draft = self.draft
        day = DayModel([draft.slots[index] for index in heat], draft.settled(heat), Detail.CREW)
        counts = costs_of(self.priorities.counts, day)
        search = Search(day.model)
        search.start_from(day.choices(draft.seatings_of(heat)), counts)
        search.hold(counts)
        allowed = search.start_from(day.choices(draft.seatings_of(source)))
        if allowed:
            draft.keep(heat, draft.seatings_of(source))
        return allowed

    def _improve(self, group: Group, detail: Detail, part: float) -> bool:
        """Search ``group`` while the other boats stay as they are, and tell whether that finished."""
        trial = self._trial(group, detail, self.priorities)
        proven = trial.improve(part * self.time_limit, TIES * self.time_limit)
        self.draft.keep(group, trial.seatings())
        return proven

    def _trial(self, group: Group, detail: Detail, priorities: Priorities) -> Trial:
        draft = self.draft
        slots = []
        for index in group:
            slot = draft.slot(index)
            if detail is Detail.HEEL and len(draft.boats) > 1 and not draft.repair:
                # Heel does not depend on the shape, which is chosen when each crew is seated.
                slot = replace(slot, packed=can_be_packed(slot.lineup) and is_packed(draft.seatings[index]))
            beside = [i for i in draft.boats if i not in group and draft.slots[i].heat == slot.heat]
            # Seats in the heat before are no homes while that heat is searched too.
            homes = slot.homes if draft.repair or slot.heat == draft.slots[group[0]].heat else {}
            slots.append(replace(slot, pool=set(slot.pool) - draft.aboard(beside), homes=homes))
        return Trial(slots, draft.settled(group), detail, priorities, draft.seatings_of(group))

    def _error(self, index: int, detail: Detail) -> float:
        balance = self.draft.lineups[index].balance
        return balance.error if detail is Detail.TRIM else balance.left_right_error


def _spans(heats: Sequence[Group], most: int) -> list[Group]:
    """The boats of ``heats``, in as few runs of like length as have at most that many heats."""
    length = math.ceil(len(heats) / math.ceil(len(heats) / most))
    runs = (heats[start : start + length] for start in range(0, len(heats), length))
    return [[index for heat in run for index in heat] for run in runs]
