"""The first and the last step of every search: filling the boats, and moving the heavy to the middle."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.seats import ENDS
from dbpartition.coach.planner.boat import BoatModel, Detail, Slot
from dbpartition.coach.planner.conflicts import conflict
from dbpartition.coach.planner.day import DayModel
from dbpartition.coach.planner.linear import Linear
from dbpartition.coach.planner.search import Budget, Search
from dbpartition.coach.rules import why_out
from dbpartition.core.errors import InputError

MAX_AVAILABLE = 500
SECONDS = 10.0
"""The default time limit for one boat. Nearly every search ends long before it."""

PREFERENCE_PART = 0.03
"""The part of the time limit that each preference may take: they improve little after it."""


def check_size(lineup: Lineup) -> int:
    """How many people could race, if that is within the limit."""
    available = sum(not why_out(lineup, person) for person in lineup.people)
    if available > MAX_AVAILABLE:
        raise InputError(
            f"{available} people could race, and the limit is {MAX_AVAILABLE}. "
            "Mark some as inactive, or use a sheet of those who are coming."
        )
    return available


def check_paddlers(lineup: Lineup) -> None:
    if not lineup.paddlers:
        where = f" in every boat of heat {lineup.heat}" if lineup.heat else ""
        cause = "is not listed as a woman" if lineup.rules.crew == "women" else "does not paddle"
        raise InputError(
            f"There is nobody to paddle{where}: everyone else is away, rests, has no weight or {cause}."
        )


def fill_places(day: DayModel, budget: Budget, raced: Sequence[Lineup] | None = None) -> Search:
    """A search that has filled as many places as the hard rules allow. It takes moments, and has no limit."""
    search = Search(day.model, budget)
    if not search.minimise(day.vacancies(), None):
        raise conflict([boat.slot for boat in day.boats], raced)
    for boat in day.boats:
        if boat.slot.detail >= Detail.BALANCE and search.value(boat.paddlers) < len(boat.rules.open_seats):
            # Until it is known where the empty seats are, weights bound nothing.
            search.branch_on(list(boat.count.values()))
    return search


def heavy_in_middle(
    boat: BoatModel,
    seating: Seating,
    budget: Budget,
    part: float = PREFERENCE_PART,
    held: Callable[[BoatModel], Sequence[Linear]] = lambda boat: (),
) -> Seating:
    """Rearrange a crew, at no cost in error, wishes, people at their homes, or anything that is ``held``.

    The crew stays the same: choosing it by this measure would bench the heavy.
    """
    crew = set(seating.values())
    if not crew:
        return seating
    day = DayModel(
        [replace(boat.slot, lineup=_alone(boat.slot, crew), pool=crew, kept=crew, detail=Detail.ROWS)]
    )
    rows, search = day.boats[0], Search(day.model, budget)
    goals = [rows.error, rows.wishes(), day.changes(), *held(rows)]
    day.model.require(rows.paddlers.equals(len(seating.keys() - set(ENDS))))
    for place, name in seating.items():
        if place in ENDS:
            day.model.require(rows.sits[name, place].equals(1))
    search.start_from(rows.choices(seating), goals)
    search.hold(goals)
    search.minimise(rows.spread(), part)
    return boat.dealt({name: place for place, name in rows.seating(search.values).items()})


def _alone(slot: Slot, crew: set[str]) -> Lineup:
    others = tuple(name for name in slot.lineup.by_name if name not in crew)
    return slot.lineup.replace(elsewhere=others)
