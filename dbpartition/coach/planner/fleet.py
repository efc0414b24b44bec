"""Which of a club's boats go out at a practice."""

from collections.abc import Sequence

from dbpartition.coach import edits
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.seats import STEER
from dbpartition.coach.planner.limits import MAX_BOATS
from dbpartition.coach.planner.search.counts import fullest
from dbpartition.coach.planner.search.request import empty_spec
from dbpartition.coach.rules import may_paddle, places_for, reserves, why_out
from dbpartition.core.errors import InputError


def fewest_boats(blank: Lineup, afloat: Sequence[Lineup] = ()) -> list[Lineup]:
    """Return the empty boats that hold the people of ``blank``, starting with those that are ``afloat`` already.

    No boat goes out without a steer, and none for those who may not come.
    """
    fleet = [*afloat, *_ashore(blank, afloat)]
    here = [p for p in blank.people if not why_out(blank, p) and p.name not in blank.rules.bench]
    due = {p.name for p in here if may_paddle(blank, p) and p.attendance != "maybe"}
    steers = {person.name for person in here if STEER in places_for(blank, person)}
    least = max(1, len(afloat))
    most = max(least, min(len(fleet), len(steers)))

    def have_room(boats: Sequence[Lineup]) -> bool:
        at_the_oar = max(0, len(boats) - len(steers - due)) if steers else 0
        return len(due) - at_the_oar <= sum(boat.rules.capacity for boat in boats)

    def hold_all(boats: Sequence[Lineup]) -> bool:
        """Sides and rules may leave someone ashore for whom there is room."""
        if len(boats) > MAX_BOATS or not have_room(boats):
            return False
        seatings = fullest([empty_spec(boat) for boat in boats])
        return seatings is not None and due <= {name for seating in seatings for name in seating.values()}

    count = next((count for count in range(least, most) if have_room(fleet[:count])), most)
    if count > MAX_BOATS:
        raise InputError(f"These people need more than {MAX_BOATS} boats, which is the most at a practice.")
    if count < most and not hold_all(fleet[:count]) and hold_all(fleet[: count + 1]):
        count += 1
    for smaller in reversed(fleet[count:]) if count > len(afloat) else ():
        if smaller.rules.rows < fleet[count - 1].rules.rows and hold_all([*fleet[: count - 1], smaller]):
            return [*fleet[: count - 1], smaller]
    return fleet[:count]


def outgrown(plan: Plan) -> list[Lineup]:
    """Return the empty boats that a practice now needs, if they are more than are out. Otherwise return none."""
    boats = plan.heats[0].boats
    waiting = [name for name in reserves(boats[0]) if name not in boats[0].rules.bench]
    if not (plan.is_practice and waiting):
        return []
    afloat = [boat.reseated({}, elsewhere=(), stand_ins={}, previous=None) for boat in boats]
    needed = fewest_boats(afloat[0], afloat)
    return needed if len(needed) > len(afloat) else []


def _ashore(blank: Lineup, afloat: Sequence[Lineup]) -> list[Lineup]:
    """Return the club's other boats, the largest first."""
    if not (blank.race and blank.race.fleet):
        return [blank] * (MAX_BOATS + 1)
    sizes = sorted(blank.race.fleet, reverse=True)
    for boat in afloat[: len(sizes)]:
        # The coach may have changed a boat's size since it went out.
        sizes.remove(boat.rules.rows if boat.rules.rows in sizes else sizes[0])
    return [edits.update_rules(blank, rows=rows) for rows in sizes]
