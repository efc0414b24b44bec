"""One question to the planner, and the steps that lead from its empty boats to their lineups."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec, Detail
from dbpartition.coach.planner.encoding.priorities import LEAST_CHANGE, Priorities, for_planning, for_repair
from dbpartition.coach.planner.search.best_seats import with_best_seats
from dbpartition.coach.planner.search.budget import Budget
from dbpartition.coach.planner.search.counts import settle_counts
from dbpartition.coach.planner.search.crews import CrewSearch
from dbpartition.coach.planner.search.draft import Draft
from dbpartition.coach.planner.search.groups import GroupSearch
from dbpartition.coach.planner.search.repairs import RepairSearch

Progress = Callable[[int, int], None]
"""Hears how many steps are done, and how many there are."""


@dataclass(frozen=True)
class Request:
    """Some boats to seat, with the goals to seat them by and the work that this may take.

    ``specs`` are in the order of their heats. ``others`` are the day's other boats, or None for a boat on its own.
    """

    specs: Sequence[BoatSpec]
    others: Sequence[Lineup] | None
    priorities: Priorities
    budget: Budget

    def lineups(self, progress: Progress | None = None, best_seats: bool = True) -> list[Lineup]:
        """Return a lineup for each boat, or raise ``NoSeating``. Priorities 9 to 11 count only with ``best_seats``."""
        draft = Draft(self.specs, self.others)
        done = count()

        def step() -> None:
            if progress:
                progress(next(done), len(draft.heats) + 2)

        step()
        settle_counts(draft, self.priorities, self.budget.counts)
        step()
        search = (RepairSearch if draft.repair else CrewSearch)(draft, self.priorities, self.budget)
        search.run(step)
        for index in draft.boats if best_seats else ():
            seating = draft.same_as_before(index)
            if seating is None:
                seating = with_best_seats(draft.spec(index), draft.seatings[index], self.budget.best_seats)
            draft.keep([index], [seating])
        if isinstance(search, CrewSearch) and not all(draft.proven):
            # The last swaps may have found less error for one heat than the search did for another.
            search.repeat_better_heats()
        step()
        return [
            lineup.replace(proven=proven) for lineup, proven in zip(draft.lineups, draft.proven, strict=True)
        ]

    def at_a_glance(self, best_seats: bool = False) -> list[Lineup]:
        """Return the lineups from a short search, which breaks no ties between crews."""
        priorities = replace(self.priorities, ties=())
        return replace(self, priorities=priorities, budget=self.budget.for_a_glance()).lineups(
            best_seats=best_seats
        )

    def sketches(self) -> list[Lineup]:
        """Return lineups that show quickly how level the boats of a heat can be from left to right, and with whom."""
        draft = Draft(self.specs, self.others)
        settle_counts(draft, self.priorities, self.budget.counts)
        groups = GroupSearch(draft, replace(self.priorities, people=LEAST_CHANGE, ties=()), self.budget)
        groups.improve(draft.boats, Detail.HEEL, self.budget.one_heat_of_many)
        return draft.lineups


def empty_spec(lineup: Lineup, unlike: Sequence[Lineup] = ()) -> BoatSpec:
    """Return a boat to be seated afresh, from all who are not set aside."""
    pool = lineup.by_name.keys() - set(lineup.rules.bench)
    return BoatSpec(
        lineup.reseated({}, stand_ins={}, previous=None), pool, unlike=[other.seating for other in unlike]
    )


def planning_request(
    plan: Plan,
    time_limit: float,
    before: Sequence[Seating] = (),
    across: Collection[str] = (),
    first: int = 1,
) -> Request:
    """Return the request to seat every boat of ``plan`` afresh, from heat ``first`` on.

    ``before`` has a seating to keep for each boat of the first heat, and those ``across`` count as no crossing.
    """
    specs = []
    kept = [lineup for heat, _, lineup in plan.lineups() if heat < first]
    if kept and not plan.is_regatta:
        before = [lineup.seating for lineup in plan.heats[first - 2].boats]
    for heat, boat, lineup in list(plan.lineups())[len(kept) :]:
        earlier = before if heat == first else ()
        spec = replace(
            empty_spec(lineup.on_its_own()),
            boat=boat,
            homes=earlier[boat - 1] if boat <= len(earlier) else {},
            usual={name: place for seating in earlier for place, name in seating.items()},
            across=across,
        )
        specs.append(spec)
    return Request(specs, kept, for_planning(plan), Budget.of(time_limit))


def repair_request(
    before: Plan, plan: Plan, heats: Collection[int], time_limit: float, untouched: Collection[int] = ()
) -> Request:
    """Return the request to repair some ``heats`` of ``plan``, whose people sat as in ``before``."""
    specs = []
    for heat, boat, lineup in plan.lineups():
        if heat in heats:
            # The boats that are still to race are repaired together, since they share reserves.
            together = lineup if plan.lone else lineup.on_its_own()
            across = {name for old in before.heats[heat - 1].boats for name in old.across()}
            spec = repair_spec(before.lineup(heat, boat), together)
            specs.append(replace(spec, across=across, untouched=heat in untouched))
    others = [lineup for heat, _, lineup in plan.lineups() if heat not in heats]
    return Request(specs, None if plan.lone else others, for_repair(plan), Budget.of(time_limit))


def boat_request(plan: Plan, heat: int, boat: int, lineup: Lineup, time_limit: float) -> Request:
    """Return the request to repair one boat of ``plan`` as ``lineup``, and touch no other."""
    others = [other for *at, other in plan.lineups() if at != [heat, boat]]
    spec = repair_spec(plan.lineup(heat, boat), lineup)
    return Request([spec], None if plan.lone else others, for_repair(plan), Budget.of(time_limit))


def repair_spec(before: Lineup, lineup: Lineup) -> BoatSpec:
    everyone = lineup.by_name.keys()
    return BoatSpec(lineup, everyone, homes=before.seating, across=before.across(), repair=True, hole=True)
