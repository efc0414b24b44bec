"""What a coach should know about a lineup or a plan, beyond who sits where."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from dbpartition.coach.model.boat import GENDERS
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.seats import ENDS, side_of

if TYPE_CHECKING:
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.plan import Plan

MAY_RACE_SHORT = 2


def lineup_notes(lineup: "Lineup") -> Iterator[str]:
    people, rules = lineup.by_name, lineup.rules
    bench = [people[name] for name in lineup.bench]
    if unweighed := [person.name for person in bench if lineup.why_out(person) == "has no weight"]:
        yield (
            f"Benched for want of a weight: {listed(unweighed, most=None)}. Add it to the roster, "
            f'or give it as in --weight "{unweighed[0]}=WEIGHT".'
        )
    if nobody := [end for end in ENDS if end not in lineup.seating]:
        yield f"There is no {' and no '.join(nobody)}, so the trim leaves them out."
    if unsure := [name for name in lineup.seating.values() if people[name].attendance == "maybe"]:
        yield f"Not confirmed yet: {listed(unsure)}."
    if len(lineup.paddlers) < (least := 2 * rules.rows - MAY_RACE_SHORT):
        yield f"A boat of {rules.rows} rows usually races with {least} paddlers or more."
    if lineup.proven and lineup.balance.left_right_error and (tied := _tied_to_heavy_side(lineup)):
        yield f"{tied} on the heavy side can paddle only there. Letting one cross may level the boat."
    if len(lineup.paddlers) < rules.capacity:
        yield from _why_short(lineup)


def _tied_to_heavy_side(lineup: "Lineup") -> int:
    people, heavy = lineup.by_name, "left" if lineup.balance.left_right > 0 else "right"
    return sum(people[name].side == heavy for name in lineup.paddlers)


def _why_short(lineup: "Lineup") -> Iterator[str]:
    people, rules = lineup.by_name, lineup.rules
    idle = [p for p in map(people.__getitem__, lineup.bench) if p.can_paddle and not lineup.why_out(p)]
    idle = [person for person in idle if person.name not in rules.bench]
    paddlers = [people[name] for name in lineup.paddlers]
    for side in ("left", "right"):
        tied = sum(person.side == side for person in (*paddlers, *idle))
        if tied > (seats := sum(side_of(seat) == side for seat in rules.open_seats)):
            yield f"{tied} people paddle only {side}, and there are {seats} {side} seats."
    if rules.crew == "mixed":
        for gender, word in GENDERS.items():
            if (count := sum(p.gender == gender for p in (*paddlers, *idle))) > (
                most := rules.gender_limits[1]
            ):
                yield f"{count} {word} could paddle, and a mixed crew takes {most}."
    if rules.crew != "open" and (unknown := [p.name for p in idle if p.gender is None]):
        yield f"Giving the gender of {listed(unknown)} may fill more seats."


def plan_notes(plan: "Plan") -> Iterator[str]:
    """Say so if paddlers who could share the races to within one do not."""
    lineups, races = [lineup for _, _, lineup in plan.lineups()], plan.races
    shares = defaultdict(list)
    everyone = {person.name for person in plan.people}
    # Late arrivals and those set aside have no claim to an even share.
    aside = {name for one in lineups for name in (*one.rules.bench, *(everyone - one.by_name.keys()))}
    for person in plan.people:
        reasons = {lineup.why_out(person) for lineup in lineups} - {None, "is in another boat"}
        fixed = person.locked_seat or person.must_race or person.min_races or person.max_races
        if not (reasons or fixed or person.name in aside) and set(lineups[-1].places_for(person)) - set(ENDS):
            shares[races[person.name]].append(person.name)
    if shares and max(shares) - min(shares) > 1:
        causes = (
            "sides, genders and balance" if lineups[-1].rules.crew == "mixed" else "sides, roles and balance"
        )
        yield (
            f"Races could not be shared evenly, given {causes}: some race in {max(shares)} heats, "
            f"but {listed(shares[min(shares)])} in {min(shares)}."
        )
