"""What a coach should know about a lineup or a plan, beyond who sits where."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from dbpartition.coach.model.boat import MAY_RACE_SHORT
from dbpartition.coach.model.hints import AddWeight, NameForEnd
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.problems import Note
from dbpartition.coach.model.seats import ENDS, STEER, side_of
from dbpartition.coach.rules.boat import SideCount, paddlers_by_side
from dbpartition.coach.rules.crew import GENDERS
from dbpartition.coach.rules.places import NO_WEIGHT
from dbpartition.coach.rules.presence import IN_OTHER_BOAT
from dbpartition.coach.rules.rulebook import TOGETHER, may_paddle, places_for, why_out


def lineup_notes(lineup: Lineup) -> list[Note]:
    people = lineup.by_name
    notes = [Note(fact) for fact in _facts(lineup)]
    if unweighed := [name for name in lineup.bench if why_out(lineup, people[name]) is NO_WEIGHT]:
        fact = f"Benched for want of a weight: {listed(unweighed, most=None)}."
        notes.insert(0, Note(fact, AddWeight(unweighed[0])))
    return notes


def _facts(lineup: Lineup) -> Iterator[str]:
    people = lineup.by_name
    rules = lineup.rules
    is_race = not lineup.is_practice
    if nobody := [end for end in (ENDS if is_race else [STEER]) if end not in lineup.seating]:
        yield f"There is no {' and no '.join(nobody)}, so the trim leaves them out."
    if unsure := [name for name in lineup.seating.values() if people[name].attendance == "maybe"]:
        yield f"Not confirmed yet: {listed(unsure)}."
    if is_race and len(lineup.paddlers) < (least := 2 * rules.rows - MAY_RACE_SHORT):
        yield f"A boat of {rules.rows} rows usually races with {least} paddlers or more."
    if len(lineup.paddlers) < rules.capacity:
        yield from _why_short(lineup)
    yield from _other_strokes(lineup)
    yield from _untried(lineup)


def crossing_line(boats: Sequence[Lineup]) -> str:
    """Name those in the boats of a practice who take their other side. It is empty if nobody does."""
    across = {name: side for boat in boats if boat.rules.people_cross for name, side in boat.across().items()}
    ways = {side: [name for name in across if across[name] == side] for side in ("left", "right")}
    parts = [f"{listed(names, most=None)} to the {side}" for side, names in ways.items() if names]
    return f"Crossing for this practice only: {'; '.join(parts)}." if parts else ""


def idle_strokes(lineup: Lineup) -> list[str]:
    """Return the marked strokes who are aboard or free to be, and could have the seat of someone else who strokes."""
    people = lineup.by_name
    others = [lineup.place_of(name) or "" for name in lineup.first_row if not people[name].stroke]
    return [
        person.name
        for person in lineup.people
        if person.stroke and person.name not in lineup.first_row and not why_out(lineup, person)
        if any(seat in places_for(lineup, person) and side_of(seat) != person.other_side for seat in others)
    ]


def _other_strokes(lineup: Lineup) -> Iterator[str]:
    people = lineup.by_name
    others = [name for name in lineup.first_row if not (people[name].stroke or people[name].stroke_pair)]
    if others and any(person.stroke for person in lineup.people):
        verb = (
            "strokes, and is not marked as a stroke"
            if len(others) == 1
            else "stroke, and are not marked as strokes"
        )
        yield f"{listed(others)} {verb}."


def _untried(lineup: Lineup) -> Iterator[str]:
    """Name those who have no result, where the strongest are chosen."""
    by_strength = lineup.race.goal in ("strongest", "ranked") if lineup.race else lineup.heat is None
    paddlers = [
        p for p in _here(lineup) if may_paddle(lineup, p) and p.name not in (lineup.steer, lineup.drummer)
    ]
    untried = [person.name for person in paddlers if person.strength is None]
    if by_strength and 0 < len(untried) < len(paddlers) > len(lineup.paddlers) > 0:
        fact = f"With no result, and so picked after all who have one: {listed(untried, most=30)}."
        needed = [name for name in untried if name in lineup.paddlers]
        yield f"{fact} Of those, the boat has {listed(needed, most=30)}." if needed else fact


def _why_short(lineup: Lineup) -> Iterator[str]:
    people = lineup.by_name
    rules = lineup.rules
    bench = [people[name] for name in lineup.bench if name not in rules.bench]
    idle = [person for person in bench if person.can_paddle and not why_out(lineup, person)]
    eligible = [person for person in idle if may_paddle(lineup, person)]
    willing = [*(people[name] for name in lineup.paddlers), *eligible]
    counts = paddlers_by_side(lineup)
    for side in ("left", "right"):
        tied = sum(person.side == side and not _crosses(lineup, person) for person in willing)
        seats = sum(side_of(seat) == side for seat in rules.open_seats)
        if tied > seats:
            yield f"{tied} people paddle only {side}, and there are {seats} {side} seats."
        ashore = [person.name for person in eligible if person.side == side and not _crosses(lineup, person)]
        if ashore and len(lineup.paddlers) - counts[side] < counts[side] < seats:
            yield f"Ashore, since {SideCount.words}: {listed(ashore, most=None)}."
    for gender, (_, most) in rules.gender_ranges.items():
        count = sum(person.gender == gender for person in willing)
        if count > most:
            yield f"{count} {GENDERS[gender]} could paddle, and the crew takes at most {most}."
    for one, other in TOGETHER.pairs(lineup):
        if {one, other} <= set(lineup.bench):
            yield f"{one} and {other} are kept together, and there is no such place for both."
    if rules.crew != "open" and (unknown := [person.name for person in idle if person.gender is None]):
        yield f"Giving the gender of {listed(unknown)} may fill more seats."


def _crosses(lineup: Lineup, person: Person) -> bool:
    return lineup.rules.people_cross and person.may_cross


def plan_notes(plan: Plan) -> list[Note]:
    if plan.is_regatta:
        return [Note(fact) for fact in (*plan.shortfalls, *_regatta_facts(plan))]
    if plan.is_practice:
        boats = plan.heats[0].boats
        crossing = filter(None, [crossing_line(boats)])
        return [*map(Note, crossing), *_no_steer(boats[0]), *map(Note, _practice_facts(boats))]
    return _uneven_shares(plan)


def _regatta_facts(plan: Plan) -> Iterator[str]:
    to_race = [lineup for _, _, lineup in plan.to_race()]
    untimed = [lineup.title for lineup in to_race if lineup.race and not lineup.race.time]
    if untimed and len(plan.heats) > 1:
        which = "any race" if len(untimed) == len(to_race) else listed(untimed)
        yield f"No start is given for {which}, so no rest is kept before or after."
    wanted = [lineup.title for lineup in to_race if lineup.race and lineup.race.goal == "strongest"]
    if wanted and all(person.strength is None for person in plan.people):
        yield f"The roster gives no times or scores, so strength has no part in {listed(wanted)}."


def _here(lineup: Lineup) -> list[Person]:
    return [person for person in lineup.people if why_out(lineup, person) in (None, IN_OTHER_BOAT)]


def _no_steer(lineup: Lineup) -> Iterator[Note]:
    if lineup.paddlers and not any(STEER in places_for(lineup, person) for person in _here(lineup)):
        yield Note("Nobody who has come is marked as able to steer.", NameForEnd(STEER, lineup.paddlers[-1]))


def _practice_facts(boats: Sequence[Lineup]) -> Iterator[str]:
    lineup = boats[0]
    people = lineup.by_name
    here = _here(lineup)
    waiting = [
        person for person in here if person.name in lineup.bench and person.name not in lineup.rules.bench
    ]
    if ashore := [p.name for p in waiting if may_paddle(lineup, p) and p.attendance != "maybe"]:
        fact = f"No seat for {listed(ashore, most=None)}."
        if any(len(boat.paddlers) < boat.rules.capacity for boat in boats):
            # Whoever has only just come is ashore for want of a repair.
            is_tried = all(boat.proven for boat in boats)
            yield f"{fact} Sides or rules keep them from the empty ones." if is_tried else fact
        elif sum(STEER in places_for(lineup, person) for person in here) > len(boats):
            yield f"{fact} That would take another boat."
        else:
            yield f"{fact} Another boat would need another steer."
    if maybes := [person.name for person in waiting if person.attendance == "maybe"]:
        yield f"No further boat goes out for those who have not confirmed: {listed(maybes, most=None)}."
    if len(boats) > 1 and all(people[name].strength is None for boat in boats for name in boat.paddlers):
        yield "The roster gives no times or scores, so the boats are neither matched nor ranked."


def _uneven_shares(plan: Plan) -> list[Note]:
    """Say so if paddlers who could share the races to within one do not."""
    lineups = [lineup for _, _, lineup in plan.lineups()]
    races = plan.races
    everyone = {person.name for person in plan.people}
    # Late arrivals and those set aside have no claim to an even share.
    aside = {name for one in lineups for name in (*one.rules.bench, *(everyone - one.by_name.keys()))}
    shares = defaultdict(list)
    for person in plan.people:
        if person.name not in aside and _shares_races(person, lineups):
            shares[races[person.name]].append(person.name)
    if not shares or max(shares) - min(shares) <= 1:
        return []
    causes = "sides, genders and balance" if lineups[-1].rules.crew == "mixed" else "sides, roles and balance"
    fact = (
        f"Races could not be shared evenly, given {causes}: some race in {max(shares)} heats, "
        f"but {listed(shares[min(shares)])} in {min(shares)}."
    )
    return [Note(fact)]


def _shares_races(person: Person, lineups: list[Lineup]) -> bool:
    if person.locked_seat or person.stroke_pair or person.must_race or person.min_races or person.max_races:
        return False
    always_free = all(why_out(lineup, person) in (None, IN_OTHER_BOAT) for lineup in lineups)
    return always_free and may_paddle(lineups[-1], person)
