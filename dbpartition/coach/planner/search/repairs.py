"""Priorities 5 to 8 in a repair. It must see seats to count moves, so it searches a heat at a time, in full."""

from collections.abc import Callable
from itertools import combinations, pairwise

from dbpartition.coach.planner.encoding.boat_spec import Detail
from dbpartition.coach.planner.encoding.goals import dropped, strokes_before, strokes_lost
from dbpartition.coach.planner.encoding.priorities import (
    BETWEEN_BOATS,
    FOR_A_STROKE,
)
from dbpartition.coach.planner.limits import MOST_HEATS_AT_ONCE
from dbpartition.coach.planner.search.draft import Group
from dbpartition.coach.planner.search.groups import MOST_BOATS_IN_FULL, GroupSearch, spans
from dbpartition.coach.planner.search.shortlist import MOST_RESERVES, shortlist
from dbpartition.solver.linear import total


class RepairSearch(GroupSearch):
    """Mends the boats of each heat."""

    def run(self, heat_done: Callable[[], None]) -> None:
        draft = self.draft
        for heat in filter(draft.can_stay, draft.heats):
            self._leave_as_it_was(heat)
        changed = [heat for heat in draft.heats if draft.aboard(heat) != draft.at_home(heat)]
        work = self.budget.repair * min(len(draft.heats[0]), MOST_BOATS_IN_FULL)
        if draft.specs[0].lineup.team and len(changed) > 1:
            # The counts gave each race its reserves, and took people from races that clash, blind to weights.
            for span in spans(changed, MOST_HEATS_AT_ONCE // 2):
                self.improve_heats(span, Detail.HEEL, self.budget.one_heat_of_many)
            work = self.budget.one_crew
        repaired: dict[str, Group] = {}
        for heat in draft.heats:
            if not draft.can_stay(heat):
                # Heats that were planned alike are best repaired alike.
                alike = repaired.setdefault(repr([draft.specs[index].homes for index in heat]), heat)
                if alike is not heat:
                    self.repeat(alike, heat)
                self._repair_heat(heat, work)
            if draft.can_stay(heat):  # Any search so far may have given it back its own people.
                self._leave_as_it_was(heat)
            heat_done()

    def _leave_as_it_was(self, heat: Group) -> None:
        draft = self.draft
        draft.keep(heat, [draft.specs[index].homes for index in heat])
        draft.limit_proof(
            heat, all(draft.lineups[i].within_tolerance and not self._strokes_lost(i) for i in heat)
        )

    def _repair_heat(self, heat: Group, work: float) -> None:
        if self.draft.specs[0].lineup.rules.people_cross:
            self._repair_practice(heat, work)
        else:
            self.draft.limit_proof(heat, self._repair_race(heat, work))
            self._change_boats_for_trim(heat)
            self._make_room_for_strokes(heat[0], work)

    def _repair_race(self, heat: Group, work: float) -> bool:
        """Mend a heat's boats, and tell whether that is proven best. A huge bench is tried whole only as stand-ins."""
        draft = self.draft
        racing = draft.aboard(heat) | draft.at_home(heat)
        reserves = draft.available(heat) - racing
        if len(reserves) <= MOST_RESERVES:
            return self.improve(heat, Detail.TRIM, work)
        subproblem = self.subproblem(heat, Detail.TRIM, self.priorities)
        if (proven := subproblem.attempt_nobody_moves(work)) is not None:
            subproblem.break_ties(self.budget.ties)
            draft.keep(heat, subproblem.seatings())
            return proven
        draft.narrow_pools(heat, racing | shortlist(draft.specs[heat[0]].lineup, reserves))
        self.improve(heat, Detail.TRIM, work)
        return False

    def _repair_practice(self, heat: Group, work: float) -> None:
        """Settle who crosses and who changes boats, minding heel alone, and then mend each boat."""
        draft = self.draft
        draft.open_boats(heat)
        between = self.subproblem(heat, Detail.HEEL, BETWEEN_BOATS)
        proven = between.improve(work, work_on_ties=0)
        had_choice = any(map(between.search.value, between.last_resorts))
        draft.keep(heat, between.seatings())
        draft.fix_crossers(heat)
        if had_choice or len(heat) == 1:
            proofs = [self.improve([index], Detail.TRIM, self.budget.one_crew) for index in heat]
        else:
            draft.close_boats(heat)
            proofs = [self.improve(heat, Detail.TRIM, work)]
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
        subproblem = self.subproblem([index], Detail.TRIM, FOR_A_STROKE)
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
            if any(self.error(index, Detail.TRIM) for index in pair):
                self._level_together(pair)
        if len(heat) > 2 and any(self.error(index, Detail.HEEL) for index in heat):
            self._level_together(heat)

    def _level_together(self, group: Group) -> None:
        """Bring all of some boats within tolerance with the fewest changes of boat, or leave them as they are.

        Minding heel alone is quick. Only if those crews cannot then be trimmed is every seat looked at.
        """
        draft = self.draft
        before = draft.seatings_of(group)
        draft.open_boats(group)
        details = [Detail.HEEL] if any(self.error(index, Detail.HEEL) for index in group) else []
        if len(group) == 2:
            details.append(Detail.TRIM)
        for detail in details:
            between = self.subproblem(group, detail, BETWEEN_BOATS)
            if between.attempt_no_error(self.budget.one_crew) is None:
                return
            draft.keep(group, between.seatings())
            draft.limit_proof(group, False)
            for index in group:
                self.improve([index], Detail.TRIM, self.budget.one_crew)
            if not any(self.error(index, Detail.TRIM) for index in group):
                return
            draft.keep(group, before)

    def _strokes_lost(self, index: int) -> int:
        return max(0, strokes_before(self.draft.specs[index]) - len(self.draft.lineups[index].strokes))
