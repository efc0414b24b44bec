"""The searches that plans and repairs are both made of: each of some boats, while the rest stay as they are."""

import math
from collections.abc import Sequence
from dataclasses import replace

from dbpartition.coach.planner.encoding.boat_spec import Detail
from dbpartition.coach.planner.encoding.day import DayModel
from dbpartition.coach.planner.encoding.priorities import (
    Goal,
    Priorities,
    costs_of,
)
from dbpartition.coach.planner.encoding.shape import can_be_packed, is_packed
from dbpartition.coach.planner.search.budget import Budget
from dbpartition.coach.planner.search.draft import Draft, Group
from dbpartition.coach.planner.search.goal_solver import GoalSolver
from dbpartition.coach.planner.search.subproblem import Subproblem

MOST_BOATS_IN_FULL = 4
"""The most boats that are worth searching together with every seat in view."""


class GroupSearch:
    """Improves a ``draft`` whose counts are settled, a group of its boats at a time."""

    def __init__(self, draft: Draft, priorities: Priorities, budget: Budget) -> None:
        self.draft = draft
        self.priorities = priorities
        self.budget = budget

    def improve(self, group: Group, detail: Detail, work: float) -> bool:
        """Search ``group`` while the other boats stay as they are, and tell whether that finished."""
        subproblem = self.subproblem(group, detail, self.priorities)
        proven = subproblem.improve(work, self.budget.ties)
        self.draft.keep(group, subproblem.seatings())
        return proven

    def improve_heats(
        self,
        group: Group,
        detail: Detail,
        work: float,
        ties: Sequence[Goal] = (),
    ) -> bool:
        """Search several heats at once, and tell whether that finished. Their seats are given up only for a gain."""
        priorities = replace(self.priorities, ties=ties)
        subproblem = self.subproblem(group, detail, priorities)
        before = subproblem.standing()
        proven = None
        if detail is Detail.HEEL and not ties and self._has_short_races(group):
            proven = subproblem.attempt_no_error(work)
            if proven is None and self._choose_short_races(group, work):
                subproblem = self.subproblem(group, detail, priorities)
                before = subproblem.standing()
        if proven is None:
            proven = subproblem.improve(work, work_on_ties=work)
        if subproblem.standing() < before:
            self.draft.keep(group, subproblem.seatings())
        return proven

    def repeat(self, source: Group, heat: Group) -> bool:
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

    def subproblem(self, group: Group, detail: Detail, priorities: Priorities) -> Subproblem:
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

    def error(self, index: int, detail: Detail) -> float:
        balance = self.draft.lineups[index].balance
        return balance.error if detail is Detail.TRIM else balance.left_right_error

    def _has_short_races(self, group: Group) -> bool:
        lineups = [self.draft.lineups[index] for index in group]
        return any(lineup.team and len(lineup.paddlers) < lineup.rules.capacity for lineup in lineups)

    def _choose_short_races(self, group: Group, work: float) -> bool:
        """Let other races go short, where that lessens the heel and is as good by the counts. Tell whether it did."""
        draft = self.draft
        draft.set_sizes(group, free=True)
        subproblem = self.subproblem(group, Detail.HEEL, replace(self.priorities, people=(), ties=()))
        before = subproblem.standing()
        subproblem.improve(work, work_on_ties=0)
        is_better = subproblem.standing() < before
        if is_better:
            draft.keep(group, subproblem.seatings())
        draft.set_sizes(group)
        return is_better


def spans(heats: Sequence[Group], most: int) -> list[Group]:
    """The boats of ``heats``, in as few runs of like length as have at most that many heats."""
    length = math.ceil(len(heats) / math.ceil(len(heats) / most))
    runs = (heats[start : start + length] for start in range(0, len(heats), length))
    return [[index for heat in run for index in heat] for run in runs]
