"""A practice: everyone who has come paddles, in as few boats as hold them."""

from collections.abc import Iterator, Sequence

from dbpartition.coach import edits
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.names import listed, name_key
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.problems import Note
from dbpartition.coach.model.race import Race
from dbpartition.coach.model.seats import ENDS, STEER, row_of, side_of
from dbpartition.coach.planner.heats import plan_day
from dbpartition.coach.planner.limits import MAX_BOATS, SECONDS, check_limits
from dbpartition.coach.planner.search.counts import fullest
from dbpartition.coach.planner.search.request import Progress
from dbpartition.coach.planner.seating import empty_spec
from dbpartition.coach.rules import may_paddle, places_for, why_out
from dbpartition.core.errors import InputError

_OTHER_SIDE = {"left": "right", "right": "left"}


def plan_practice(
    lineup: Lineup,
    boats: int | Sequence[int] | None = None,
    *,
    ranked: bool = False,
    last: Sequence[Seating] = (),
    change_over: bool = False,
    time_limit: float = SECONDS,
    progress: Progress | None = None,
) -> Plan:
    """One heat for all of the lineup's people who are there, with its boats matched in strength or ``ranked``.

    ``boats`` is the most that there are of the lineup's size, or else the rows of each of the club's boats.
    ``last`` has each boat's seating of last time, which people keep; with ``change_over``, those who can swap side.
    """
    if change_over and not last:
        raise InputError("To change over, people need last time's lineup, which says where they sat.")
    check_limits(lineup, time_limit)
    race = Race(name="Practice", goal="ranked" if ranked else "matched")
    blank = edits.update_rules(
        lineup.reseated({}, race=race, heat=1, elsewhere=(), busy={}), paddlers_drum=False
    )
    before = _of_those_here(last, [blank])
    if change_over:
        sides = _other_sides(blank, before)
        blank = edits.update_people(blank, {name: {"preferred_side": side} for name, side in sides.items()})
        before = [_changed_over(seating, sides) for seating in before]
    launched = _fewest_boats(blank, _fleet(blank, boats))
    if len(launched) > MAX_BOATS:
        raise InputError(f"These people need {len(launched)} boats, and a practice has at most {MAX_BOATS}.")
    return plan_day(Plan.of([launched]), time_limit, progress, before)


def change_over_notes(plan: Plan, last: Sequence[Seating]) -> Iterator[Note]:
    """Who changes over, and who could not."""
    lineup = plan.lineup(1)
    due = _other_sides(lineup, _of_those_here(last, plan.heats[0].boats))
    sides = {name: side_of(seat) for boat in plan.heats[0].boats for seat, name in boat.seats.items() if name}
    for side in _OTHER_SIDE:
        if names := [name for name in due if due[name] == sides.get(name) == side]:
            yield Note(f"Changing over to the {side}: {listed(names, most=None)}.")
    if names := [name for name in due if sides.get(name, due[name]) != due[name]]:
        yield Note(f"Needed on the same side as last time: {listed(names, most=None)}.")


def _other_sides(lineup: Lineup, before: Sequence[Seating]) -> dict[str, str]:
    people = lineup.by_name
    return {
        name: _OTHER_SIDE[side_of(place)]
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


def _fleet(blank: Lineup, boats: int | Sequence[int] | None) -> list[Lineup]:
    """The boats that could go out, the largest first."""
    if isinstance(boats, Sequence):
        fleet = [edits.update_rules(blank, rows=rows) for rows in sorted(boats, reverse=True)]
    else:
        fleet = [blank] * min(len(blank.people) if boats is None else boats, len(blank.people))
    if not fleet:
        raise InputError("A practice needs at least one boat.")
    return fleet


def _fewest_boats(blank: Lineup, fleet: Sequence[Lineup]) -> list[Lineup]:
    """No boat goes out without a steer, and none for those who may not come."""
    here = [p for p in blank.people if not why_out(blank, p) and p.name not in blank.rules.bench]
    paddlers = {person.name for person in here if may_paddle(blank, person)}
    due = {person.name for person in here if person.name in paddlers and person.attendance != "maybe"}
    steers = {person.name for person in here if STEER in places_for(blank, person)}
    most = min(len(fleet), max(1, len(steers)))

    def have_room(boats: Sequence[Lineup]) -> bool:
        at_the_oar = max(0, len(boats) - len(steers - due)) if steers else 0
        return len(due) - at_the_oar <= sum(boat.rules.capacity for boat in boats)

    def hold_all(boats: Sequence[Lineup]) -> bool:
        """Sides and rules may leave someone ashore for whom there is room."""
        if len(boats) > MAX_BOATS or not have_room(boats):
            return False
        seatings = fullest([empty_spec(boat) for boat in boats])
        return seatings is not None and due <= {name for seating in seatings for name in seating.values()}

    count = next((count for count in range(1, most) if have_room(fleet[:count])), most)
    if count < most and not hold_all(fleet[:count]) and hold_all(fleet[: count + 1]):
        count += 1
    for smaller in reversed(fleet[count:]):
        if smaller.rules.rows < fleet[count - 1].rules.rows and hold_all([*fleet[: count - 1], smaller]):
            return [*fleet[: count - 1], smaller]
    return list(fleet[:count])
