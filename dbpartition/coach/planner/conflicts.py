"""Naming the few rules that cannot hold together, and the smallest fix."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from dbpartition.coach.model.boat import GENDERS, objection
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.seats import ENDS, format_numbers, side_of
from dbpartition.coach.planner.boat import Detail, Slot
from dbpartition.coach.planner.day import DayModel
from dbpartition.coach.planner.linear import Linear
from dbpartition.coach.planner.search import Budget, Search
from dbpartition.core.errors import InputError

MOST_SHOWN = 12


class Conflict(InputError):
    """No seating keeps every hard rule."""


@dataclass(frozen=True)
class Rule:
    """A rule in words, and the fields that lift it: those of the person ``name``, or else of the boat."""

    text: str
    fix: str
    name: str | None = None
    lifted: dict[str, Any] = field(default_factory=dict)


def conflict(slots: Sequence[Slot], raced: Sequence[Lineup] | None = None) -> Conflict:
    """Say why ``slots`` have no seating."""
    for heat in dict.fromkeys(slot.lineup.heat for slot in slots):
        boats = [slot for slot in slots if slot.lineup.heat == heat]
        for reason in _counted(boats):
            return Conflict(f"In heat {heat}: {reason}" if heat else reason)
    rules = list({rule.text: rule for slot in slots for rule in _rules(slot.lineup)}.values())

    def possible(kept: Sequence[Rule]) -> bool:
        texts = {rule.text for rule in kept}
        lifted = [rule for rule in rules if rule.text not in texts]
        loosened = [replace(slot, lineup=_without(slot.lineup, lifted), detail=Detail.CREW) for slot in slots]
        search = Search(DayModel(loosened, raced).model, Budget(0))
        return search.minimise(Linear(), None)

    clash = _smallest_clash(possible, [], rules) if rules and possible([]) else []
    if not clash:
        return Conflict("These people cannot be seated under these rules.")
    lines = [f"  - {rule.text}" for rule in clash[:MOST_SHOWN]]
    lines += [f"  - and {len(clash) - MOST_SHOWN} more like them"] * (len(clash) > MOST_SHOWN)
    cure = next((rule for rule in clash[:MOST_SHOWN] if possible([r for r in rules if r != rule])), None)
    fix = (
        f"Smallest fix: {cure.fix}."
        if cure
        else f"No single change is enough. To begin with, {clash[0].fix}."
    )
    return Conflict("\n".join(["These rules cannot all hold:", *lines, fix]))


def _smallest_clash(
    possible: Callable[[Sequence[Rule]], bool], base: list[Rule], rules: list[Rule]
) -> list[Rule]:
    """Rules that clash with ``base``, none of which can be spared, found by halving (QuickXplain)."""
    if len(rules) == 1:
        return rules
    first, second = rules[: len(rules) // 2], rules[len(rules) // 2 :]
    of_second = _smallest_clash(possible, base + first, second) if possible(base + first) else []
    of_first = _smallest_clash(possible, base + of_second, first) if possible(base + of_second) else []
    return of_first + of_second


def _counted(boats: Sequence[Slot]) -> Iterator[str]:
    """The conflicts that plain counting shows, which also says how many people the fix takes."""
    lineup, rules = boats[0].lineup, boats[0].lineup.rules
    pool = {name for boat in boats for name in boat.pool}
    forced = [person for person in lineup.people if lineup.must_seat(person)]
    for person in forced:
        yield from _alone(person, lineup, pool)
    for side in ("left", "right"):
        seats = len(boats) * sum(side_of(seat) == side for seat in rules.open_seats)
        tied = [p.name for p in forced if p.side == side and not set(lineup.places_for(p)) & set(ENDS)]
        if len(tied) > seats:
            yield (
                f"{len(tied)} people paddle only {side}, and there are {seats} {side} seats. All must race: "
                f"{listed(tied)}. Smallest fix: let {len(tied) - seats} of them rest or change sides."
            )
    paddlers = [person for person in forced if not set(lineup.places_for(person)) & set(ENDS)]
    if (extra := len(paddlers) - len(boats) * rules.capacity) > 0:
        yield (
            f"{len(paddlers)} paddlers must race, and there are {len(paddlers) - extra} seats. "
            f"Smallest fix: let {extra} of them rest."
        )
    if rules.crew == "mixed":
        free = [p for p in lineup.people if p.name in pool and not lineup.why_out(p)]
        free = [person for person in free if set(lineup.places_for(person)) - set(ENDS)]
        least, most = (len(boats) * limit for limit in rules.gender_limits)
        crews = "A mixed crew takes" if len(boats) == 1 else f"{len(boats)} mixed crews take"
        unknown = sum(person.gender is None for person in free)
        for gender, word in GENDERS.items():
            if (count := sum(person.gender == gender for person in free)) < least:
                fix = (
                    f"give the gender of the {unknown} who have none"
                    if unknown
                    else f"find {least - count} more"
                )
                fact = f"{crews} at least {least} {word}, and {count} can paddle."
                yield f"{fact} Smallest fix: {fix}, or race open."
            if (count := sum(person.gender == gender for person in paddlers)) > most:
                fact = f"{crews} at most {most} {word}, and {count} must race."
                yield f"{fact} Smallest fix: let {count - most} of them rest."


def _alone(person: Person, lineup: Lineup, pool: set[str]) -> Iterator[str]:
    name, seat = person.name, person.locked_seat
    demand, fix = (f"is locked to {seat}", f"unlock {name}") if seat else ("must race", f"let {name} rest")
    if person.weight is None:
        yield f'{name} {demand}, but has no weight. Smallest fix: give it, as in --weight "{name}=WEIGHT".'
    if reason := lineup.why_out(person) or (None if name in pool else "is set aside as a reserve"):
        yield f"{name} {demand}, but {reason}. Smallest fix: drop one of the two rules."
    if seat and seat not in lineup.rules.places:
        yield f"{name} {demand}, but the boat has {lineup.rules.rows} rows. Smallest fix: {fix}."
    if seat in lineup.rules.empty:
        yield f"{name} {demand}, which is to stay empty. Smallest fix: drop one of the two rules."
    if seat and (reason := objection(person, seat, lineup.rules)):
        yield f"{name} {demand}, but {reason}. Smallest fix: {fix}."


def _rules(lineup: Lineup) -> Iterator[Rule]:
    """Every hard rule, with those that a coach can most easily give up first."""
    rules = lineup.rules
    for person in lineup.people:
        name = person.name
        if person.locked_seat:
            yield Rule(
                f"{name} is locked to {person.locked_seat}", f"unlock {name}", name, {"locked_seat": None}
            )
        if person.must_race:
            yield Rule(f"{name} must race", f"let {name} rest", name, {"must_race": False})
        if person.min_races:
            text = f"{name} must race in at least {person.min_races} heats"
            yield Rule(text, f"lower the least number of races for {name}", name, {"min_races": None})
    if rules.empty:
        yield Rule(f"{listed(rules.empty)} must stay empty", "use the empty seats", None, {"empty": ()})
    if rules.paddlers:
        yield Rule(f"a boat takes {rules.paddlers} paddlers", "allow more paddlers", None, {"paddlers": None})
    for person in lineup.people:
        name = person.name
        if person.allowed_rows is not None:
            within = [row for row in person.allowed_rows if row <= rules.rows]
            rows = format_numbers(within) if within else "beyond the boat"
            yield Rule(
                f"{name} may sit only in rows {rows}", f"allow {name} more rows", name, {"allowed_rows": None}
            )
        if person.max_races is not None:
            text = f"{name} may race in at most {person.max_races} heats"
            yield Rule(text, f"allow {name} more races", name, {"max_races": None})
        if person.must_rest:
            yield Rule(f"{name} must rest", f"let {name} race", name, {"must_rest": False})
        if person.heats is not None:
            text = f"{name} is available for heats {format_numbers(person.heats)}"
            yield Rule(text, f"ask {name} to come for more heats", name, {"heats": None})
    if rules.crew != "open":
        text = "a mixed crew has {} to {} of each gender".format(*rules.gender_limits)
        yield Rule(
            text if rules.crew == "mixed" else "the crew is a women's crew",
            "race open",
            None,
            {"crew": "open"},
        )
    for person in lineup.people:
        name = person.name
        if person.side != "either":
            text = f"{name} paddles only {person.side}" if person.can_paddle else f"{name} does not paddle"
            yield Rule(text, f"let {name} paddle on either side", name, {"side": "either"})
        if person.weight is None:
            yield Rule(f"{name} has no weight", f"give the weight of {name}", name, {"weight": 1.0})


def _without(lineup: Lineup, lifted: Sequence[Rule]) -> Lineup:
    changes: dict[str | None, dict[str, Any]] = {}
    for rule in lifted:
        changes.setdefault(rule.name, {}).update(rule.lifted)
    people = tuple(person.model_copy(update=changes.get(person.name)) for person in lineup.people)
    return lineup.replace(people=people, rules=lineup.rules.model_copy(update=changes.get(None)))
