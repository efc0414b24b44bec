"""Mending a boat with the fewest moves, now or ahead of time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dbpartition.coach import edits
from dbpartition.coach.calls import call_lines, with_calls
from dbpartition.coach.model.boat import REPAIR_TOLERANCE
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.seats import ENDS
from dbpartition.coach.planner.boat import BoatModel, Slot
from dbpartition.coach.planner.conflicts import Conflict
from dbpartition.coach.planner.day import DayModel
from dbpartition.coach.planner.linear import weighted
from dbpartition.coach.planner.search import Budget
from dbpartition.coach.planner.stages import (
    PREFERENCE_PART,
    SECONDS,
    check_size,
    fill_places,
    heavy_in_middle,
)


@dataclass(frozen=True)
class Backup:
    """What to do if ``name`` is missing: a repaired lineup, or the ``problem`` that leaves no legal one."""

    name: str
    place: str
    lineup: Lineup | None
    problem: str | None = None

    @property
    def lines(self) -> list[str]:
        return call_lines(self.lineup) if self.lineup else str(self.problem).splitlines()

    @property
    def within_tolerance(self) -> bool:
        return bool(self.lineup and self.lineup.within_tolerance)


def repair(
    lineup: Lineup, missing: Iterable[str] = (), tolerance: float | None = None, time_limit: float = SECONDS
) -> Lineup:
    """The fullest legal boat with the least error that the fewest moves reach.

    For a sore shoulder or a late arrival, change the lineup with ``edits`` first.
    """
    return repair_boats([lineup], [ready_for_repair(lineup, missing, tolerance)], Budget(time_limit))[0]


def backups(
    saved: Lineup | Plan, heat: int = 1, boat: int = 1, time_limit: float = SECONDS
) -> dict[str, Backup]:
    """The repair for each person in a boat, should they alone be missing."""
    day = as_plan(saved)
    lineup = day.lineup(heat, boat)
    plan = None if day.lone else day
    found = {}
    for place, name in lineup.seating.items():
        try:
            [repaired] = repair_boats(
                [lineup], [ready_for_repair(lineup, [name], None)], Budget(time_limit), plan
            )
            found[name] = Backup(name, place, repaired)
        except Conflict as error:
            found[name] = Backup(name, place, None, str(error))
    return found


def ready_for_repair(lineup: Lineup, missing: Iterable[str], tolerance: float | None) -> Lineup:
    """The lineup without the missing, and under a repair's tolerance."""
    for name in missing:
        lineup = edits.mark_missing(lineup, name)
    return edits.update_rules(
        lineup, tolerance=REPAIR_TOLERANCE[lineup.unit] if tolerance is None else tolerance
    )


def repair_boats(
    before: Sequence[Lineup], boats: Sequence[Lineup], budget: Budget, plan: Plan | None = None
) -> list[Lineup]:
    """Repair boats of one heat together, since they share reserves. Nobody changes boats."""
    check_size(boats[0])
    races = plan.races if plan else {}
    slots = [_slot(lineup, plan) for lineup in boats]
    day = DayModel(slots)
    error, changes, wishes = day.error(), day.changes(), day.each(lambda boat: boat.wishes())
    search = fill_places(day, budget)
    proven = search.attempt([(error, 0)], changes, 0.4)
    if proven is None:
        proven = search.minimise(error, 0.3)
        proven &= search.minimise(changes, 0.3)
    if search.value(changes):
        # Among equals: nobody loses their race, drum and oar stay, and who has raced least comes in.
        turns = weighted(
            (races.get(name, 0), aboard) for boat in day.boats for name, aboard in boat.aboard.items()
        )
        ends = weighted((-1, b.stays()[n]) for b in day.boats for p, n in b.slot.homes.items() if p in ENDS)
        search.in_order(
            [day.each(BoatModel.newcomers), ends, day.each(BoatModel.maybes), turns], 3 * PREFERENCE_PART
        )
        search.in_order([day.each(BoatModel.weakness), wishes], PREFERENCE_PART)
    seatings = [
        heavy_in_middle(boat, seating, budget) if seating.items() - boat.slot.homes.items() else seating
        for boat, seating in zip(day.boats, day.seatings(search.values), strict=True)
    ]
    aboard = [name for seating in seatings for name in seating.values()]
    ours = {name for lineup in boats for name in lineup.seating.values()}
    repaired = []
    for old, lineup, seating in zip(before, boats, seatings, strict=True):
        others = [
            name
            for name in (*(n for n in lineup.elsewhere if n not in ours), *aboard)
            if name not in seating.values()
        ]
        repaired.append(
            with_calls(
                old, with_reserves_called_up(lineup.reseated(seating, proven=proven, elsewhere=tuple(others)))
            )
        )
    return repaired


def with_reserves_called_up(lineup: Lineup, called_up: Sequence[str] = ()) -> Lineup:
    """A reserve who has been seated, here or in an earlier heat, is no longer set aside."""
    bench = tuple(name for name in lineup.rules.bench if not lineup.place_of(name) and name not in called_up)
    return lineup.replace(rules=lineup.rules.model_copy(update={"bench": bench}))


def _slot(lineup: Lineup, plan: Plan | None) -> Slot:
    """In a plan, a repair keeps to the least and the most races that each person has."""
    if plan is None:
        return Slot(lineup, lineup.by_name, lineup.seating)
    earlier = [
        name
        for heat, _, other in plan.lineups()
        if heat < (lineup.heat or 1)
        for name in other.seating.values()
    ]
    pool = {p.name for p in lineup.people if p.max_races is None or earlier.count(p.name) < p.max_races}
    kept = {
        p.name
        for p in lineup.people
        if p.min_races and lineup.place_of(p.name) and plan.races.get(p.name, 0) <= p.min_races
    }
    return Slot(lineup, pool, lineup.seating, kept=kept)
