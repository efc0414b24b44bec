"""Changes made by hand. Each returns a new lineup or plan, which may break rules: see ``broken_rules``.

In a plan, ``heat`` and ``boat`` say where the change is made. A change to a person or a rule holds from
that heat on. In a regatta, a lock, a duty to race, or the boat's size or class changes for that race's crew alone.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar, cast

from pydantic import ValidationError

from dbpartition.coach.calls import is_gone
from dbpartition.coach.legality import broken_rules
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.moves import Berths, Chain, backwards, boats_of, made, seatings_of
from dbpartition.coach.model.names import name_key
from dbpartition.coach.model.people import Person, as_newcomer
from dbpartition.coach.model.plan import Heat, Plan, as_plan
from dbpartition.coach.model.problems import first_fault
from dbpartition.coach.model.race import HeatKey
from dbpartition.coach.model.results import Result
from dbpartition.coach.model.seats import parse_seat
from dbpartition.coach.rules import CREW_FIELDS
from dbpartition.coach.rules.places import UNBOUND
from dbpartition.core.errors import InputError

Saved = TypeVar("Saved", bound=Lineup | Plan)


def swap(
    saved: Saved, first: str, second: str, heat: int = 1, boat: int = 1, second_boat: int | None = None
) -> Saved:
    """Swap what is at two places, either of which may be empty."""
    other_boat = second_boat or boat
    plan = as_plan(saved)
    seatings = {number: plan.lineup(heat, number).seating for number in (boat, other_boat)}
    first = _place(plan.lineup(heat, boat), first)
    second = _place(plan.lineup(heat, other_boat), second)
    at_first = seatings[boat].pop(first, None)
    at_second = seatings[other_boat].pop(second, None)
    if at_first:
        seatings[other_boat][second] = at_first
    if at_second:
        seatings[boat][first] = at_second
    return _reseated(saved, heat, seatings)


def put(saved: Saved, name: str, place: str, heat: int = 1, boat: int = 1) -> Saved:
    """Put someone at a place. Whoever was there takes their old one, or the bench."""
    plan = as_plan(saved)
    lineup = plan.lineup(heat, boat)
    name = lineup.find(name).name
    for number, other in enumerate(plan.heats[heat - 1].boats, 1):
        if source := other.place_of(name):
            return swap(saved, place, source, heat, boat, number)
    return _reseated(saved, heat, {boat: lineup.seating | {_place(lineup, place): name}})


def bench(saved: Saved, name: str, heat: int = 1) -> Saved:
    """Take someone out of their boat in one heat. They stay a reserve."""
    return each_boat(saved, lambda lineup: _without(lineup, lineup.find(name).name), heat, heat)


def sit_out(saved: Saved, name: str, heat: int = 1) -> Saved:
    """Take someone out of their boat and let them rest for one heat, so that no repair puts them back."""
    name = lineup_at(saved, heat).find(name).name
    return update_people(bench(saved, name, heat), {name: UNBOUND | {"must_rest": True}}, heat, last=heat)


def let_race(saved: Saved, name: str, heat: int = 1) -> Saved:
    """Make someone a reserve again who was set aside, or who rests in ``heat``."""
    lineup = lineup_at(saved, heat)
    person = lineup.find(name)
    if person.name in lineup.rules.bench:
        saved = keep_on_bench(saved, name, False, heat)
    return (
        update_people(saved, {person.name: {"must_rest": False}}, heat, last=heat)
        if person.must_rest
        else saved
    )


def keep_on_bench(saved: Saved, name: str, kept: bool = True, heat: int = 1) -> Saved:
    """Set someone aside, so that only a repair seats them; or, with ``kept`` false, stop doing so."""

    def change(lineup: Lineup) -> Lineup:
        found = lineup.find(name).name
        others = tuple(other for other in lineup.rules.bench if other != found)
        rules = lineup.rules.replace(bench=(*others, found) if kept else others)
        return (_without(lineup, found) if kept else lineup).replace(rules=rules)

    return each_boat(saved, change, heat)


def lock(saved: Saved, name: str, heat: int = 1) -> Saved:
    """Lock someone to the place that they have in ``heat``."""
    name = lineup_at(saved, heat).find(name).name
    for lineup in as_plan(saved).heats[heat - 1].boats:
        if place := lineup.place_of(name):
            return update_person(saved, name, heat, locked_seat=place)
    raise InputError(f"{name} has no seat to be locked to.")


def unlock(saved: Saved, name: str, heat: int = 1) -> Saved:
    return update_person(saved, name, heat, locked_seat=None)


def mark_missing(saved: Saved, name: str, heat: int = 1, last: int | None = None) -> Saved:
    """Empty someone's seat and keep them out, up to heat ``last`` or for the rest of the day."""

    def change(lineup: Lineup) -> Lineup:
        found = lineup.find(name).name
        return _without(lineup, found).replace(missing=tuple(dict.fromkeys((*lineup.missing, found))))

    return each_boat(saved, change, heat, last)


def mark_present(saved: Saved, name: str, heat: int = 1) -> Saved:
    """Make someone a reserve who was missing, had said no, or was not expected for ``heat``.

    If the crew has not been told of the change that their absence made, they get their seat back instead.
    """
    first = lineup_at(saved, heat).heat or 1
    last = as_plan(saved).heats[-1].boats[0].heat or 1

    def change(lineup: Lineup) -> Lineup:
        person = lineup.find(name)
        if not person.active:
            raise InputError(f"{person.name} is an inactive member: change that in the roster first.")
        heats = person.heats
        if heats is not None and first not in heats:
            heats = tuple(sorted({*heats, *range(first, last + 1)}))
        lineup = update_person(lineup, person.name, attendance="confirmed", heats=heats)
        return lineup.replace(missing=tuple(other for other in lineup.missing if other != person.name))

    present = as_plan(each_boat(saved, change, heat))
    name = lineup_at(saved, heat).find(name).name
    grid = present.grid
    for number, before in enumerate(as_plan(saved).heats[heat - 1 :], heat):
        if any(is_gone(boat, name) for boat in before.boats if name in boat.by_name):
            grid[number - 1] = _with_seat_back(present.heats[number - 1], name)
    return saved if grid == as_plan(saved).grid else _rebuilt(saved, grid)


def _with_seat_back(heat: Heat, name: str) -> list[Lineup]:
    """Return a heat's boats without the untold line that took the seat of ``name``.

    The swaps that made up for their weight go too, where the boats are the better for that.
    """
    chains = heat.chains
    own = [chain for chain in chains if chain[0].who == name and chain[0].source]
    swaps = [chain for chain in chains if all(shift.source and shift.target for shift in chain)]

    def without(withdrawn: list[Chain]) -> list[Lineup]:
        seatings = seatings_of(made(heat.seated, map(backwards, withdrawn)), len(heat.boats))
        boats = [
            boat if seating == boat.seating else boat.reseated(seating)
            for boat, seating in zip(heat.boats, seatings, strict=True)
        ]
        return list(Heat.of(boats[0].heat or 1, boats).boats) if boats[1:] else boats

    def faults(boats: list[Lineup]) -> tuple[int, int, float]:
        broken = sum(len(broken_rules(boat)) for boat in boats)
        return -sum(len(boat.seating) for boat in boats), broken, sum(boat.balance.error for boat in boats)

    # A place that the boat has lost since cannot be given back.
    choices = [list(heat.boats)] if not own else [without(own), without(own + swaps)]
    best = min(choices, key=faults)
    return best if faults(best)[0] <= faults(list(heat.boats))[0] else list(heat.boats)


def mark_told(saved: Saved, heat: int | None = None, boat: int | None = None) -> Saved:
    """The crews now know their seats and start in ``heat``, or in every heat to come. Calls and marks start from these.

    With ``boat``, only the lines of that boat of ``heat`` are told, with any that lead to or from another.
    """
    plan = as_plan(saved)
    if heat is not None:
        plan.check_heat(heat)
    if heat and boat and heat > plan.raced:
        boats = plan.heats[heat - 1]
        return tell(saved, heat, [one for one in boats.chains if boat in boats_of(one, len(boats.boats))])
    told = set_told(saved, {(number, one): lineup.seating for number, one, lineup in plan.to_race(heat)})
    return tell_starts(told, None if heat is None else [plan.key_of(heat)])


def tell_starts(saved: Saved, races: Collection[HeatKey] | None = None) -> Saved:
    """The starts of some ``races`` have been called, or those of all. A scratched race is forgotten once it is."""
    plan = as_plan(saved)
    grid = plan.grid
    for heat, key in enumerate(plan.keys[plan.finished :], plan.finished):
        race = plan.heats[heat].race
        if race and race.told_start and (races is None or key in races):
            grid[heat] = [lineup.replace(race=race.told(race.called)) for lineup in grid[heat]]
    left = tuple(one for one in plan.scratched if races is not None and one.key not in races)
    return _rebuilt(cast(Saved, plan.replace(scratched=left)) if plan.scratched else saved, grid)


def set_result(saved: Saved, result: Result | None, heat: int = 1, boat: int = 1) -> Saved:
    """Keep a boat's time and place, or with None, forget them."""
    plan = as_plan(saved)
    lineup = plan.lineup(heat, boat)
    grid = plan.grid
    grid[heat - 1][boat - 1] = lineup.replace(result=result)
    return _rebuilt(saved, grid)


def tell(saved: Saved, heat: int, chains: Sequence[Chain]) -> Saved:
    """Some of a heat's lines have been called, and the rest have yet to be."""
    plan = as_plan(saved)
    return set_told(saved, _by_boat(plan, heat, made(plan.heats[heat - 1].told, chains)))


def still_told(plan: Plan, before: Plan) -> Plan:
    """Return heats that were planned afresh, whose people know what they were told in ``before``.

    The boats may be more, fewer or smaller than they were.
    """
    told: dict[tuple[int, int], Seating] = {}
    for number, heat in enumerate(before.heats[: len(plan.heats)], 1):
        if not heat.is_draft and number > plan.raced:
            told |= _by_boat(plan, number, heat.told)
    return set_told(plan, told)


def _by_boat(plan: Plan, heat: int, berths: Berths) -> dict[tuple[int, int], Seating]:
    seatings = seatings_of(berths, len(plan.heats[heat - 1].boats))
    return {(heat, boat): seating for boat, seating in enumerate(seatings, 1)}


def set_told(saved: Saved, seatings: Mapping[tuple[int, int], Seating]) -> Saved:
    """``seatings`` has what some crews were last told, by heat and boat. Boats that are not there are passed over."""
    grid = as_plan(saved).grid
    for heat, boat, lineup in as_plan(saved).lineups():
        if (heat, boat) in seatings:
            grid[heat - 1][boat - 1] = lineup.told(seatings[heat, boat])
    return _rebuilt(saved, grid)


def set_weight(saved: Saved, name: str, weight: float | None, heat: int = 1) -> Saved:
    """``weight`` is in the lineup's unit."""
    return update_person(saved, name, heat, weight=weight)


def update_person(saved: Saved, name: str, heat: int = 1, **fields: Any) -> Saved:
    """Change any fields of a ``Person``, as in ``side="left"``."""
    return update_people(saved, {lineup_at(saved, heat).find(name).name: fields}, heat)


def update_people(
    saved: Saved, changes: Mapping[str, Mapping[str, Any]], heat: int = 1, last: int | None = None
) -> Saved:
    """``changes`` holds fields for each full name. They hold up to heat ``last``, or for the rest of the day."""
    team = lineup_at(saved, heat).team

    def change(lineup: Lineup) -> Lineup:
        # Whoever must rest is bound to no crew.
        own = {
            name: fields if fields.get("must_rest") else _holding(fields, lineup, team)
            for name, fields in changes.items()
        }
        people = (changed_person(p, **own[p.name]) if p.name in own else p for p in lineup.people)
        return lineup.replace(people=tuple(people), proven=False) if own else lineup

    return each_boat(saved, change, heat, last)


def add_person(saved: Saved, person: Person, heat: int = 1) -> Saved:
    """Put someone new on the bench."""
    return add_people(saved, [person], heat)


def add_people(saved: Saved, people: Sequence[Person], heat: int = 1) -> Saved:
    def change(lineup: Lineup) -> Lineup:
        taken = set(map(name_key, lineup.by_name))
        for person in people:
            if name_key(person.name) in taken:
                raise InputError(f"{person.name} is in the lineup already.")
        newcomers = (as_newcomer(person, lineup.people) for person in people)
        return lineup.replace(people=(*lineup.people, *newcomers), proven=False)

    return each_boat(saved, change, heat) if people else saved


def update_rules(saved: Saved, heat: int = 1, **fields: Any) -> Saved:
    """Change any fields of ``BoatRules``. Those in rows that a smaller boat lacks go to the bench."""
    team = lineup_at(saved, heat).team

    def change(lineup: Lineup) -> Lineup:
        try:
            rules = type(lineup.rules)(**{**dict(lineup.rules), **_holding(fields, lineup, team)})
        except ValidationError as error:
            raise InputError(f"In the rules, {first_fault(error)}.") from None
        return lineup.reseated(lineup.seating, rules=rules)

    return each_boat(saved, change, heat)


def lineup_at(saved: Lineup | Plan, heat: int) -> Lineup:
    """A lineup that knows the people and rules of ``heat``."""
    return as_plan(saved).lineup(heat)


def changed_person(person: Person, **fields: Any) -> Person:
    try:
        return Person(**{**dict(person), **fields})
    except ValidationError as error:
        raise InputError(f"For {person.name}, {first_fault(error)}.") from None


def _holding(fields: Mapping[str, Any], lineup: Lineup, team: str | None) -> Mapping[str, Any]:
    """What holds for ``lineup`` of a change that was made in a race of ``team``."""
    return {key: value for key, value in fields.items() if lineup.team == team or key not in CREW_FIELDS}


def _place(lineup: Lineup, text: str) -> str:
    if (place := parse_seat(text)) not in lineup.rules.places:
        raise InputError(f"There is no seat {place}: the boat has {lineup.rules.rows} rows.")
    return place


def _without(lineup: Lineup, name: str) -> Lineup:
    seating = {place: seated for place, seated in lineup.seating.items() if seated != name}
    return lineup if seating == lineup.seating else lineup.reseated(seating)


def _reseated(saved: Saved, heat: int, seatings: Mapping[int, Seating]) -> Saved:
    """``seatings`` has a new one for some of a heat's boats, by number."""
    grid = as_plan(saved).grid
    # The boats share their reserves, so the advice for all of them lapses.
    grid[heat - 1] = [
        lineup.reseated(seatings[boat]) if boat in seatings else lineup.replace(advice=())
        for boat, lineup in enumerate(grid[heat - 1], 1)
    ]
    return _rebuilt(saved, grid)


def each_boat(saved: Saved, change: Callable[[Lineup], Lineup], first: int, last: int | None = None) -> Saved:
    """Change every boat of the heats from ``first`` to ``last``. Advice was checked without the change."""

    def changed(lineup: Lineup) -> Lineup:
        after = change(lineup)
        return lineup if after == lineup else after.replace(advice=())

    plan = as_plan(saved)
    plan.check_heat(first)
    grid = plan.grid
    grid[first - 1 : last] = [[changed(lineup) for lineup in boats] for boats in grid[first - 1 : last]]
    return saved if grid == plan.grid else _rebuilt(saved, grid)


def _rebuilt(saved: Saved, grid: list[list[Lineup]]) -> Saved:
    """A caller gets back the kind of thing that they gave."""
    return cast(Saved, saved.with_boats(grid) if isinstance(saved, Plan) else grid[0][0])
