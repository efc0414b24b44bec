"""Naming the few rules that cannot hold together, and the smallest fix."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from dbpartition.coach.model.hints import ExemptEnds, GiveWeight
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.problems import Note, Problem, as_note
from dbpartition.coach.model.seats import ENDS, side_of
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec, Detail
from dbpartition.coach.planner.encoding.day import DayModel
from dbpartition.coach.planner.search.goal_solver import is_possible
from dbpartition.coach.rules import demands, may_paddle, must_seat, objection, places_for, why_out
from dbpartition.coach.rules.boat import SideCount
from dbpartition.coach.rules.crew import GENDERS
from dbpartition.coach.rules.places import NO_WEIGHT, Lock
from dbpartition.coach.rules.rule import Demand

MOST_SHOWN = 12

Part = TypeVar("Part")


class Conflict(Problem):
    """No seating keeps every hard rule."""


def rule_conflict(specs: Sequence[BoatSpec], settled: Sequence[Lineup] | None) -> Conflict:
    """Say why ``specs`` have no seating."""
    for heat in dict.fromkeys(spec.lineup.heat for spec in specs):
        boats = [spec for spec in specs if spec.lineup.heat == heat]
        for reason in map(as_note, _counted(boats)):
            where = boats[0].lineup.title if boats[0].lineup.race else f"heat {heat}"
            return Conflict(f"In {where}: {reason.fact}" if heat else reason.fact, reason.hint)
    races = [spec.lineup.title for spec in specs if spec.lineup.team]
    within = f" in {listed(races)}" if races else ""
    rules = _demands(specs)
    possible = partial(_possible, specs, settled)
    conflicting = conflicting_rules(specs, settled)
    if not conflicting:
        return Conflict(f"These people cannot be seated under these rules{within}.")
    lines = [f"  - {rule.text}" for rule in conflicting[:MOST_SHOWN]]
    if len(conflicting) > MOST_SHOWN:
        lines.append(f"  - and {len(conflicting) - MOST_SHOWN} more like them")
    if possible(conflicting, any_side_count=True):
        lines.append(f"  - {SideCount.words}")
    cure = next(
        (rule for rule in conflicting[:MOST_SHOWN] if possible([r for r in rules if r != rule])), None
    )
    fix = (
        f"Smallest fix: {cure.fix}."
        if cure
        else f"No single change is enough. To begin with, {conflicting[0].fix}."
    )
    return Conflict("\n".join([f"These rules cannot all hold{within}:", *lines, fix]))


def conflicting_rules(specs: Sequence[BoatSpec], settled: Sequence[Lineup] | None) -> list[Demand]:
    """The fewest rules that leave ``specs`` no seating. Empty if there is none even without any."""
    rules = _demands(specs)
    possible = partial(_possible, specs, settled)
    return smallest_conflict(possible, [], rules) if rules and possible([]) else []


def smallest_conflict(
    possible: Callable[[list[Part]], bool], base: list[Part], parts: list[Part]
) -> list[Part]:
    """Find parts that cannot hold with ``base``, none of which can be spared, by halving (QuickXplain)."""
    if len(parts) == 1:
        return parts
    first = parts[: len(parts) // 2]
    second = parts[len(parts) // 2 :]
    of_second = smallest_conflict(possible, base + first, second) if possible(base + first) else []
    of_first = smallest_conflict(possible, base + of_second, first) if possible(base + of_second) else []
    return of_first + of_second


def _demands(specs: Sequence[BoatSpec]) -> list[Demand]:
    return list({rule.text: rule for spec in specs for rule in demands(spec.lineup)}.values())


def _possible(
    specs: Sequence[BoatSpec],
    settled: Sequence[Lineup] | None,
    kept: Sequence[Demand],
    any_side_count: bool = False,
) -> bool:
    """Whether there is a seating once every rule is lifted but those ``kept``."""
    texts = {rule.text for rule in kept}

    def relaxed(spec: BoatSpec) -> BoatSpec:
        lifted = [rule for rule in demands(spec.lineup) if rule.text not in texts]
        return replace(spec, lineup=_without(spec.lineup, lifted), any_side_count=any_side_count)

    return is_possible(DayModel(list(map(relaxed, specs)), settled, Detail.CREW).model)


def _counted(boats: Sequence[BoatSpec]) -> Iterator[str | Note]:
    """The conflicts that plain counting shows, which also says how many people the fix takes."""
    lineup = boats[0].lineup
    rules = lineup.rules
    pool = {name for boat in boats for name in boat.pool}
    forced = []
    for person in lineup.people:
        if duty := must_seat(lineup, person):
            forced.append(person)
            yield from _alone(person, duty, lineup, pool)
    for side in ("left", "right"):
        seats = len(boats) * sum(side_of(seat) == side for seat in rules.open_seats)
        tied = [p.name for p in forced if p.side == side and not set(places_for(lineup, p)) & set(ENDS)]
        if len(tied) > seats:
            yield (
                f"{len(tied)} people paddle only {side}, and there are {seats} {side} seats. All must race: "
                f"{listed(tied)}. Smallest fix: let {len(tied) - seats} of them rest or change sides."
            )
    paddlers = [person for person in forced if not set(places_for(lineup, person)) & set(ENDS)]
    if (extra := len(paddlers) - len(boats) * rules.capacity) > 0:
        yield (
            f"{len(paddlers)} paddlers must race, and there are {len(paddlers) - extra} seats. "
            f"Smallest fix: let {extra} of them rest."
        )
    if rules.gender_ranges:
        free = [p for p in lineup.people if p.name in pool and not why_out(lineup, p)]
        free = [person for person in free if may_paddle(lineup, person)]
        crews = "The crew takes" if len(boats) == 1 else f"{len(boats)} crews take"
        unknown = sum(person.gender is None for person in free)
        for gender, limits in rules.gender_ranges.items():
            word = GENDERS[gender]
            least, most = (len(boats) * limit for limit in limits)
            if (count := sum(person.gender == gender for person in free)) < least:
                fix = (
                    f"give the gender of the {unknown} who have none"
                    if unknown
                    else f"find {least - count} more"
                )
                fact = f"{crews} at least {least} {word}, and {count} can paddle."
                other_fix = f"widen the range of {word}" if rules.range_of(word) else "race open"
                yield f"{fact} Smallest fix: {fix}, or {other_fix}."
            if (count := sum(person.gender == gender for person in paddlers)) > most:
                fact = f"{crews} at most {most} {word}, and {count} must race."
                yield f"{fact} Smallest fix: let {count - most} of them rest."


def _alone(person: Person, duty: Demand, lineup: Lineup, pool: set[str]) -> Iterator[str | Note]:
    """Why someone who must be aboard cannot be, whoever else is."""
    seat = person.locked_seat
    if person.weight is None:
        yield Note(f"{duty.text}, but {NO_WEIGHT}. Smallest fix:", GiveWeight(person.name))
    if reason := why_out(lineup, person):
        yield f"{duty.text}, but {reason}. Smallest fix: drop one of the two rules."
    if person.name not in pool:
        yield f"{duty.text}, but is set aside as a reserve. Smallest fix: drop one of the two rules."
    if not seat or not (lock := Lock().demand(person, lineup.rules)):
        return
    if seat not in lineup.rules.places:
        yield f"{lock.text}, but the boat has {lineup.rules.rows} rows. Smallest fix: {lock.fix}."
    if seat in lineup.rules.empty:
        yield f"{lock.text}, which is to stay empty. Smallest fix: drop one of the two rules."
    if words := objection(person, seat, lineup.rules):
        exempt = lineup.rules.model_copy(update={"exempt_ends": True})
        hint = None if objection(person, seat, exempt) else ExemptEnds()
        yield Note(f"{lock.text}, but {words}. Smallest fix: {lock.fix}.", hint)


def _without(lineup: Lineup, lifted: Sequence[Demand]) -> Lineup:
    changes: dict[str | None, dict[str, Any]] = {}
    for rule in lifted:
        changes.setdefault(rule.name, {}).update(rule.lifted)
    people = tuple(person.model_copy(update=changes.get(person.name)) for person in lineup.people)
    return lineup.replace(people=people, rules=lineup.rules.model_copy(update=changes.get(None)))
