"""A practice: everyone who has come paddles, in as few boats as hold them."""

from collections.abc import Iterator, Sequence

from dbpartition.coach import edits
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.names import listed, name_key
from dbpartition.coach.model.people import OTHER_SIDE
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.problems import Note
from dbpartition.coach.model.race import Race
from dbpartition.coach.model.seats import ENDS, row_of, side_of
from dbpartition.coach.planner.fleet import fewest_boats
from dbpartition.coach.planner.heats import plan_day
from dbpartition.coach.planner.limits import MAX_BOATS, SECONDS, check_limits
from dbpartition.coach.planner.search.request import Progress
from dbpartition.coach.rules import why_out
from dbpartition.core.errors import InputError


def plan_practice(
    lineup: Lineup,
    boats: int | Sequence[int] | None = None,
    *,
    ranked: bool = False,
    last: Sequence[Seating] = (),
    change_over: bool = False,
    same_night: bool = False,
    time_limit: float = SECONDS,
    progress: Progress | None = None,
) -> Plan:
    """One heat for all of the lineup's people who are there, with its boats matched in strength or ``ranked``.

    ``boats`` is the most that there are of the lineup's size, or else the rows of each of the club's boats.
    ``last`` has each boat's seating of last time, which people keep; with ``change_over``, those who can swap side.
    Whoever crossed in it is spared, unless it is of the ``same_night``: then they are across already.
    """
    blank = empty_practice(lineup, boats, ranked=ranked, time_limit=time_limit)
    if change_over and not last:
        raise InputError("To change over, people need last time's lineup, which says where they sat.")
    before = _of_those_here(last, [blank])
    across = {name for seating in before for name in blank.across(seating)}
    if last and not same_night:
        spared = {person.name: {"crossed_last": person.name in across} for person in blank.people}
        blank = edits.update_people(blank, spared)
    if change_over:
        sides = _other_sides(blank, before)
        blank = edits.update_people(blank, {name: {"preferred_side": side} for name, side in sides.items()})
        before = [_changed_over(seating, sides) for seating in before]
    empty = Plan.of([fewest_boats(blank)])
    return plan_day(empty, time_limit, progress, before, across if same_night else ())


def empty_practice(
    lineup: Lineup, boats: int | Sequence[int] | None, *, ranked: bool, time_limit: float
) -> Lineup:
    """Return a boat of a practice for the lineup's people with nobody seated, if it is within the limits."""
    check_limits(lineup, time_limit)
    fleet = [lineup.rules.rows] * min(boats, MAX_BOATS + 1) if isinstance(boats, int) else boats
    if fleet is not None and not fleet:
        raise InputError("A practice needs at least one boat.")
    race = Race(
        name="Practice", goal="ranked" if ranked else "matched", fleet=tuple(fleet) if fleet else None
    )
    blank = lineup.reseated({}, race=race, heat=1, elsewhere=(), busy={}, stand_ins={})
    return edits.update_rules(blank, paddlers_drum=False, people_cross=True)


def change_over_notes(plan: Plan, last: Sequence[Seating]) -> Iterator[Note]:
    """Who changes over, and who could not."""
    lineup = plan.lineup(1)
    due = _other_sides(lineup, _of_those_here(last, plan.heats[0].boats))
    sides = {name: side_of(seat) for boat in plan.heats[0].boats for seat, name in boat.seats.items() if name}
    for side in OTHER_SIDE:
        if names := [name for name in due if due[name] == sides.get(name) == side]:
            yield Note(f"Changing over to the {side}: {listed(names, most=None)}.")
    if names := [name for name in due if sides.get(name, due[name]) != due[name]]:
        yield Note(f"Needed on the same side as last time: {listed(names, most=None)}.")


def _other_sides(lineup: Lineup, before: Sequence[Seating]) -> dict[str, str]:
    people = lineup.by_name
    return {
        name: OTHER_SIDE[side_of(place)]
        for seating in before
        for place, name in seating.items()
        if place not in ENDS and people[name].side == "either" and not people[name].locked_seat
    }


def _of_those_here(last: Sequence[Seating], boats: Sequence[Lineup]) -> list[Seating]:
    here = {name_key(p.name): p.name for boat in boats for p in boat.people if not why_out(boat, p)}
    return [
        {place: here[name_key(name)] for place, name in seating.items() if name_key(name) in here}
        for seating in last
    ]


def _changed_over(seating: Seating, sides: dict[str, str]) -> Seating:
    """Each who changes over has the other seat of their row, unless someone who stays has it."""
    across = {
        f"{row_of(seat)}{sides[name][0].upper()}": name for seat, name in seating.items() if name in sides
    }
    return across | {place: name for place, name in seating.items() if name not in sides}
