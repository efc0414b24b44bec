"""Choosing and seating one crew."""

from collections.abc import Sequence

from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.seats import ENDS
from dbpartition.coach.model.trim import front_back, left_right
from dbpartition.coach.planner.boat import BoatModel, Slot
from dbpartition.coach.planner.day import DayModel
from dbpartition.coach.planner.linear import Linear
from dbpartition.coach.planner.search import Budget, Search
from dbpartition.coach.planner.stages import (
    PREFERENCE_PART,
    SECONDS,
    check_paddlers,
    check_size,
    fill_places,
    heavy_in_middle,
)
from dbpartition.core.errors import InputError

MAX_ALTERNATIVES = 10


def seat(lineup: Lineup, time_limit: float = SECONDS) -> Lineup:
    """The best seating of the lineup's people under its rules, wherever they sit now."""
    return alternatives(lineup, 1, time_limit)[0]


def alternatives(lineup: Lineup, count: int, time_limit: float = SECONDS) -> list[Lineup]:
    """The best seating, then up to ``count - 1`` others that are as full.

    Between any two, a third of the paddlers are in another quadrant or on the bench, also in a mirror.
    """
    if not 1 <= count <= MAX_ALTERNATIVES:
        raise InputError(f"Ask for 1 to {MAX_ALTERNATIVES} alternatives, not {count}.")
    check_size(lineup)
    found: list[Lineup] = []
    while len(found) < count and (other := _best(lineup, found, Budget(time_limit))):
        if found:
            other = other.replace(proven=found[0].proven and other.balance.error <= found[0].balance.error)
        found.append(other)
    check_paddlers(found[0])
    return found


def _best(lineup: Lineup, unlike: Sequence[Lineup], budget: Budget) -> Lineup | None:
    day = DayModel([Slot(lineup, lineup.by_name.keys() - set(lineup.rules.bench))])
    boat, wishes = day.boats[0], day.boats[0].wishes()
    search = fill_places(day, budget)
    if unlike:
        paddlers = len(unlike[0].paddlers)
        for likeness in _likenesses(boat, unlike):
            day.model.require(likeness <= paddlers - max(1, paddlers // 3))
        search = Search(day.model, budget)
        search.minimise(Linear(), None)
        if not search.values:
            return None
    ideals = search.ideals([boat.maybes(), boat.weakness(), wishes], PREFERENCE_PART)
    proven = search.attempt([(boat.error, 0), *ideals], Linear(), 2 * PREFERENCE_PART)
    if not proven:
        proven = search.minimise(boat.error, 1 - 8 * PREFERENCE_PART)
        for goal, _ in ideals:
            search.minimise(goal, 1.5 * PREFERENCE_PART, floor=None)
    seating = heavy_in_middle(
        boat, boat.seating(search.values), budget, held=lambda b: _likenesses(b, unlike)
    )
    return lineup.reseated(seating, proven=proven)


def _likenesses(boat: BoatModel, others: Sequence[Lineup]) -> list[Linear]:
    """How many paddlers share their quadrant with each other seating, and with its mirror images."""
    sideways, lengthways = left_right(boat.rules).levers, front_back(boat.rules, "sums").levers
    return [
        boat.alike(
            {
                name: {
                    seat
                    for seat in boat.rules.seats
                    if (across * sideways[seat], along * lengthways[seat])
                    == (sideways[place], lengthways[place])
                }
                for place, name in other.seating.items()
                if place not in ENDS
            }
        )
        for other in others
        for across in (1, -1)
        for along in (1, -1)
    ]
