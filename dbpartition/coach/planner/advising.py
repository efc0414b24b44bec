"""Advice for a whole event: the suggestions that help some of its boats, and harm none.

Each is tried with the very options that the coach would give, so its result is the one that they will get.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from dbpartition.coach.legality import broken_rules
from dbpartition.coach.model.advice import Advice, Suggestion
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.planner.explain.concessions import conceded, harms, helps
from dbpartition.coach.planner.explain.suggestions import given, suggestions_for
from dbpartition.coach.planner.limits import MOST_HEATS_AT_ONCE
from dbpartition.coach.planner.search.counts import NoSeating
from dbpartition.coach.planner.search.request import Request, boat_request, repair_request
from dbpartition.coach.rules import reserves

MOST_TRIED = 8
"""How many suggestions are tried on one event."""

Boats = dict[tuple[int, int], Lineup]
"""Some of a plan's lineups, by heat and boat."""


def with_advice(plan: Plan, request: Request) -> Plan:
    """Return the answer to ``request``, with advice on its next heats.

    A lone boat, or a fresh plan of one heat, is tried by that request again. Any other is tried as its repair.
    """
    adviser = _Adviser(plan, request)
    advice = adviser.advice()
    grid = plan.grid
    for (heat, boat), lineup in adviser.boats.items():
        grid[heat - 1][boat - 1] = lineup.replace(advice=tuple(advice[heat, boat]))
    return plan.with_boats(grid)


class _Adviser:
    def __init__(self, plan: Plan, request: Request) -> None:
        self.plan = plan
        self.request = request
        self.afresh = len(plan.heats) == 1 and not request.specs[0].repair and plan.lineup(1).previous is None
        self.asks_again = plan.lone or self.afresh
        self.boats: Boats = {
            (heat, boat): lineup
            for heat, boat, lineup in plan.to_race()
            if heat <= plan.raced + MOST_HEATS_AT_ONCE
        }

    def advice(self) -> dict[tuple[int, int], list[Advice]]:
        found: dict[tuple[int, int], list[Advice]] = {at: [] for at in self.boats}
        tried: set[Suggestion] = set()
        seen = set()
        for at, lineup in self.boats.items():
            # A boat that is the same in several heats, with the same reserves, has the same suggestions.
            question = repr([lineup.team, lineup.seating, reserves(lineup)])
            if found[at] or question in seen:
                continue
            seen.add(question)
            for suggestion in self._suggestions(*at):
                if len(tried) == MOST_TRIED:
                    return found
                if suggestion not in tried:
                    tried.add(suggestion)
                    for helped, advice in self._outcome(suggestion).items():
                        found[helped].append(advice)
        return found

    def _suggestions(self, heat: int, boat: int) -> Iterator[Suggestion]:
        lineup = self.boats[heat, boat]
        if self.asks_again:
            yield from suggestions_for(lineup, self._alone(boat))
            return
        request = boat_request(self.plan, heat, boat, lineup, self.request.budget.time_limit)
        for suggestion in suggestions_for(lineup, request):
            # In a regatta, a lock or a duty holds for the crew of the race that it is given in.
            is_local = suggestion.kind == "replace" or (lineup.team and suggestion.kind != "cross")
            first = self.plan.raced + 1
            comes_later = not all(self.plan.lineup(first).by_name[n].available for n in suggestion.names)
            changes: dict[str, object] = {"heat": heat if is_local or comes_later else first}
            if suggestion.side and len(self.boats) > 1:
                changes["side"] = "either"  # Another boat may need them on their own side.
            yield suggestion.model_copy(update=changes)

    def _alone(self, boat: int) -> Request:
        """Return the request for one boat of the only heat, while the others stay as they are."""
        if len(self.boats) == 1:
            return self.request
        spec = self.request.specs[boat - 1]
        own = self.boats[1, boat]
        others = [lineup for lineup in self.boats.values() if lineup is not own]
        alone = replace(spec, lineup=spec.lineup.replace(elsewhere=own.elsewhere))
        return replace(self.request, specs=[alone], others=others)

    def _outcome(self, suggestion: Suggestion) -> dict[tuple[int, int], Advice]:
        """Return the advice for each boat that the suggestion helps, or none if it harms another."""
        after: Boats = {}
        with suppress(NoSeating):
            after = self._taken(suggestion)
        helped = [at for at in after if helps(self.boats[at], after[at])]
        if any(harms(self.boats[at], after[at]) for at in after if at not in helped):
            return {}
        return {at: self._advice(suggestion, self.boats[at], after[at], len(helped) - 1) for at in helped}

    def _taken(self, suggestion: Suggestion) -> Boats:
        """Return the boats that could change, as the suggestion leaves them."""
        if self.asks_again:
            return dict(zip(self.boats, given(self.request, suggestion).lineups(), strict=True))
        plan = conceded(self.plan, suggestion)
        heats = {broken.heat for broken in broken_rules(plan)}
        heats |= {heat for (heat, _), lineup in self.boats.items() if _could_be_better(lineup)}
        places = [at for at in self.boats if at[0] in heats and at[0] >= (suggestion.heat or 1)]
        if not places:
            return {}
        request = repair_request(
            self.plan, plan, {heat for heat, _ in places}, self.request.budget.time_limit
        )
        return dict(zip(places, request.lineups(), strict=True))

    def _advice(self, suggestion: Suggestion, before: Lineup, after: Lineup, others_helped: int) -> Advice:
        return Advice(
            **dict(suggestion),
            afresh=self.afresh,
            seated=_ashore_in(after.seating.values(), before),
            unseated=_ashore_in(before.seating.values(), after),
            strokes=tuple(after.strokes) if len(after.strokes) > len(before.strokes) else (),
            paddlers=len(after.paddlers),
            balance=after.balance,
            within_tolerance=after.within_tolerance,
            others_helped=others_helped,
        )


def _could_be_better(lineup: Lineup) -> bool:
    return not lineup.within_tolerance or len(lineup.seating) < lineup.rules.capacity + 2


def _ashore_in(names: Iterable[str], lineup: Lineup) -> tuple[str, ...]:
    """Return those of ``names`` who are in no boat of the lineup's heat."""
    return tuple(name for name in names if not lineup.place_of(name) and name not in lineup.elsewhere)
