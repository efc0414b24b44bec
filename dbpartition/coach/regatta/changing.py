"""Changes to the schedule of a regatta. They move nobody: the planner mends what they leave."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from dbpartition.coach import edits
from dbpartition.coach.calls import is_gone
from dbpartition.coach.instructions import Instructions
from dbpartition.coach.model.clock import MINUTES_A_DAY, clock, parse_time
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.problems import located
from dbpartition.coach.model.race import (
    NO_RACE,
    Entry,
    Race,
    RaceGoal,
    Scratch,
    by_start,
    keys_of,
    minutes_apart,
)
from dbpartition.coach.model.shortfalls import after_delay
from dbpartition.coach.regatta import rounds
from dbpartition.coach.regatta.entering import (
    check_count,
    check_rest,
    entered_in,
    team_for,
    unbound_where_barred,
    with_ends,
    with_named_end,
)
from dbpartition.coach.rules.places import UNBOUND
from dbpartition.core.errors import InputError


def rescheduled(
    plan: Plan,
    heat: int,
    starts: Mapping[int, str],
    scratched: Sequence[int] = (),
    added: Sequence[Entry] = (),
    rest_minutes: int | None = None,
) -> Plan:
    """Change the races from ``heat`` on: new ``starts``, none of those ``scratched``, more ``added``, another rest.

    The races are then put in order and numbered again, and so are the heats that anyone is available for. No seat
    changes, and an added race has those of its crew's race before: ``planner.adjust_plan`` does the rest.
    To add a race when all have been raced, ``heat`` is one more than the last. With no race left, the day is over.
    """
    _check_regatta(plan)
    races = _with_keys(plan)
    for number in (*starts, *scratched):
        plan.check_heat(number)
    if raced := [number for number in (*starts, *scratched) if number < heat]:
        raise InputError(f"{races[raced[0]].title} comes before the next race, so it stays as raced.")
    is_news = any(lineup.seating or lineup.previous for lineup in races.values())
    for number, typed in starts.items():
        race = _race(races[number])
        moved = race.replace(time=parse_time(typed))
        _check_start(race.title, moved.time, plan, heat)
        races[number] = races[number].replace(race=moved.told(race.as_told) if is_news else moved)
    dropped = [_scratch(races.pop(number)) for number in dict.fromkeys(scratched)]
    untold = [*plan.scratched, *(one for one in dropped if is_news and one.race.told_start != NO_RACE)]
    for number, entry in enumerate(added, len(plan.heats) + 1):
        _check_start(entry.name, entry.time, plan, heat)
        try:
            lineup = _further(plan, heat, entry, list(races.values()))
            if is_news:
                rounds.check_members(lineup, entry)
        except InputError as problem:
            raise located(f"In {entry.name}", problem) from None
        known = [*map(_race, races.values()), *(one.race for one in (*untold, *dropped))]
        repeat = max((other.repeat + 1 for other in known if other.name == entry.name), default=0)
        if scratch := _taken_back(_race(lineup), untold, list(races.values())):
            repeat = scratch.race.repeat
            lineup = lineup.reseated(_starting_seats(lineup, scratch.race, scratch.seats), stand_ins={})
        race = _race(lineup).replace(repeat=repeat, told_start=NO_RACE if is_news else None)
        races[number] = lineup.replace(race=race)
    if rest_minutes is not None:
        check_rest(rest_minutes)
        for number in (number for number in races if number >= heat):
            races[number] = races[number].replace(race=_race(races[number]).replace(rest=rest_minutes))
    changed = _in_order(plan, heat, races, starts)
    only_starts = not (scratched or added or rest_minutes is not None)
    shortfalls = _delayed_shortfalls(plan, changed) if only_starts else ()
    return Plan.of(changed.grid, changed.raced, shortfalls, untold, changed.over)


def unscratched(plan: Plan) -> Plan:
    """Return the plan without the scratch of any race that has been added again, and seated, before it was told.

    Its people hear only how it differs from the start and the seats that they know.
    """
    keys = plan.keys
    back = [one for one in plan.scratched if one.key in keys]
    grid = plan.grid
    for scratch in back:
        [lineup] = boats = grid[keys.index(scratch.key)]
        told = {place: name for place, name in scratch.seats.items() if name in lineup.by_name}
        boats[0] = lineup.told(told).replace(race=_race(lineup).told(scratch.race.as_told))
    left = tuple(one for one in plan.scratched if one not in back)
    return plan.replace(scratched=left).with_boats(grid) if back else plan


def reentered(plan: Plan, heat: int, entry: Entry) -> Plan:
    """Give one race the class, age, boat and squad of ``entry``. Whoever may keep their seat does."""
    races = [lineup for _, _, lineup in plan.lineups()]
    lineup = entered_in(races.pop(heat - 1), entry, Instructions())
    race = _race(lineup)
    alike = (one.rules for one in races if (one.rules.crew, one.rules.rows) == (entry.crew, entry.rows))
    if model := next(alike, None):
        lineup = edits.update_rules(lineup, mixed=model.mixed, women=model.women, men=model.men)
    if not race.team_is_named:
        race = race.replace(team=team_for(race, lineup.rules, races))
    entered = rounds.without_barred(lineup.replace(race=race))
    return edits.each_boat(plan, lambda _: entered, heat, heat)


def relisted(plan: Plan, heat: int, **listing: Any) -> Plan:
    """Give one race another name, number, lane or distance."""
    return edits.each_boat(
        plan, lambda lineup: lineup.replace(race=_race(lineup).replace(**listing)), heat, heat
    )


def with_goal(plan: Plan, heat: int, goal: RaceGoal) -> Plan:
    """Give one race another goal. If that is to be the strongest, its seats are emptied for the planner."""

    def change(lineup: Lineup) -> Lineup:
        changed = lineup.replace(race=_race(lineup).replace(goal=goal))
        if _starting_seats(changed, _race(lineup), lineup.seating) == lineup.seating:
            return changed
        return changed.told(lineup.as_told).reseated({}, stand_ins={})

    return edits.each_boat(plan, change, heat, heat)


def with_end(plan: Plan, heat: int, end: str, name: str | None) -> Plan:
    """Name the steer or the drummer of one race, or nobody. Whoever was named before is free again."""

    def change(lineup: Lineup) -> Lineup:
        freed = edits.update_people(lineup, {p.name: UNBOUND for p in lineup.people if p.locked_seat == end})
        return with_named_end(freed, end, name)

    return edits.each_boat(plan, change, heat, heat)


def later_starts(plan: Plan, heat: int, minutes: int) -> dict[int, str]:
    """Return the ``starts`` by which race ``heat`` and all after it are so much later, or below 0, earlier.

    A race with no start keeps none.
    """
    _check_regatta(plan)
    starts = {}
    for number, _, lineup in list(plan.lineups())[heat - 1 :]:
        if (start := _race(lineup).start) is not None:
            if not 0 <= start + minutes < MINUTES_A_DAY:
                raise InputError(f"That would move {lineup.title} past midnight, and a regatta is one day.")
            starts[number] = clock(start + minutes)
    if not starts:
        raise InputError("No race from there on has a start to delay.")
    return starts


def delayed(plan: Plan, heat: int, minutes: int) -> Plan:
    """Return the plan in which race ``heat`` and all after it start so much later. No seat changes."""
    return rescheduled(plan, heat, later_starts(plan, heat, minutes))


def unsettled(plan: Plan, heat: int, fill: bool = False) -> list[int]:
    """Return the races from ``heat`` on that need the planner: those just added, and those with a clash.

    So does one that has been moved to a time when someone aboard is missing.
    With ``fill``, add those that lack a paddler or a steer.
    """
    return [
        number
        for number, _, lineup in plan.to_race()
        if number >= heat
        if lineup.awaits_crew
        or any(lineup.busy.get(name) or name in lineup.missing for name in lineup.seating.values())
        or (fill and not (lineup.steer and len(lineup.paddlers) >= lineup.rules.capacity))
    ]


def _delayed_shortfalls(before: Plan, after: Plan) -> Sequence[str]:
    """Return what still holds of the shortfalls. That is nothing unless all races from some one on moved alike."""
    if not before.shortfalls or before.keys != after.keys:
        return ()
    races = [lineup for _, _, lineup in before.lineups()]
    delays = {}
    for (heat, _, lineup), old in zip(after.lineups(), races, strict=True):
        start, old_start = _race(lineup).start, _race(old).start
        if start is not None and old_start is not None:
            delays[heat] = start - old_start
        elif start != old_start:
            return ()
    first = next((heat for heat, minutes in delays.items() if minutes), None)
    if first is None:
        return before.shortfalls
    is_general = all(minutes == delays[first] for heat, minutes in delays.items() if heat > first)
    return after_delay(before.shortfalls, races, first, delays[first]) if is_general else ()


def _race(lineup: Lineup) -> Race:
    assert lineup.race is not None, "Every boat of a regatta has its race."
    return lineup.race


def _check_regatta(plan: Plan) -> None:
    if not plan.is_regatta:
        raise InputError(
            "Only the races of a regatta have starts and a rest to change, or can be added or scratched."
        )


def _check_start(title: str, time: str | None, plan: Plan, heat: int) -> None:
    for earlier in reversed(plan.heats[: heat - 1]):
        if time and earlier.race and (earlier.race.time or "") > time:
            raise InputError(f"{title} cannot start at {time}, before {earlier.title}, which has been raced.")


def _with_keys(plan: Plan) -> dict[int, Lineup]:
    """Return the races by number. Those of one name are marked, to be told apart in any order."""
    return {
        heat: lineup.replace(race=_race(lineup).replace(repeat=repeat)) if repeat else lineup
        for (heat, _, lineup), (_, repeat) in zip(plan.lineups(), plan.keys, strict=True)
    }


def _scratch(lineup: Lineup) -> Scratch:
    expecting = dict.fromkeys((*lineup.as_told.values(), *lineup.seating.values()))
    people = tuple(name for name in expecting if not is_gone(lineup, name))
    return Scratch(race=_race(lineup), people=people, seats=lineup.as_told)


def _taken_back(race: Race, scratched: Sequence[Scratch], races: Sequence[Lineup]) -> Scratch | None:
    """Return the scratch that adding ``race`` to ``races`` undoes: the nearest of its name and its crew."""
    keys = keys_of(map(_race, races))
    alike = (one for one in scratched if (one.race.name, one.race.team) == (race.name, race.team))
    untaken = (one for one in alike if one.seats and one.key not in keys)
    return min(untaken, key=lambda one: minutes_apart(one.race, race) or 0, default=None)


def _starting_seats(lineup: Lineup, before: Race, seats: Seating) -> Seating:
    """A race for the strongest is chosen afresh, unless the one ``before``, with those ``seats``, was too."""
    if _race(lineup).goal == "strongest" != before.goal:
        return {}
    return {place: name for place, name in seats.items() if name in lineup.by_name}


def _further(plan: Plan, heat: int, entry: Entry, races: Sequence[Lineup]) -> Lineup:
    """Return a race to add to ``races``, with the rules and the seats of its crew's race before, if there is one."""
    ours = (_race(other) for other in races if entry.team in (None, other.team))
    if any((other.name, other.time) == (entry.name, entry.time) for other in ours):
        raise InputError(f"the plan has that race already{f', at {entry.time}' if entry.time else ''}.")
    day = rounds.as_things_stand(plan, heat, entry.time)
    race = Race(**entry.model_dump(include=set(Race.model_fields)), rest=_race(plan.heats[-1].boats[0]).rest)
    if crew := rounds.races_of_crew(plan, entry):
        earlier = [one for one in crew if not entry.time or (_race(one).time or "") <= entry.time]
        model = earlier[-1] if earlier else crew[0]
        race = race.replace(team=model.team, team_is_named=_race(model).team_is_named)
        lineup = with_ends(rounds.for_crew(day, model), entry).replace(race=race)
        return lineup.reseated(_starting_seats(lineup, _race(model), model.seating), stand_ins={})
    if entry.shorthand:
        raise InputError(
            f'"{entry.shorthand}" may be a class, an age or a boat, and no crew has a race of that name. '
            'Say who it is for, as in "women 50+" or "open".'
        )
    lineup = entered_in(rounds.for_new_crew(day, plan, entry), entry, Instructions())
    team = entry.team or team_for(race, lineup.rules, races)
    is_named = next((_race(other).team_is_named for other in races if other.team == team), bool(entry.team))
    return lineup.replace(race=race.replace(team=team, team_is_named=is_named))


def _in_order(plan: Plan, heat: int, races: Mapping[int, Lineup], moved: Collection[int]) -> Plan:
    """Return the plan of ``races``, which go by their numbers in ``plan``. Those past its last are new."""
    to_race = [number for number in races if number >= heat]
    if not races:
        raise InputError("That leaves the regatta with no race at all.")
    check_count(len(races))
    order = [
        *range(1, heat),
        *(to_race[place] for place in by_start([_race(races[n]).time for n in to_race])),
    ]
    new = [number for number in order if number > len(plan.heats)]
    # Someone is there for a new race if they are there for those around it.
    needs = [rounds.races_around(plan, _race(races[n]).time) if n in new else [n] for n in order]
    known: dict[str, Person] = {}
    grid = plan.grid[: heat - 1]
    for number in order[heat - 1 :]:
        # Someone who arrived for one race is there for all that now follow it.
        own = races[number].by_name
        known = own | {name: person for name, person in known.items() if name not in own}
        people = tuple(_renumbered(person, needs) for person in known.values())
        away = _away_then(plan, order[heat - 1 :], number, moved)
        missing = tuple(dict.fromkeys((*races[number].missing, *(name for name in away if name in known))))
        grid.append([races[number].replace(people=people, missing=missing, proven=False, advice=())])
    raced = heat - 1 if heat > len(plan.heats) or not to_race else min(plan.finished, heat - 1)
    for place in map(order.index, new):
        grid[place] = [rounds.without_barred(unbound_where_barred(Plan.of(grid, raced).lineup(place + 1)))]
    return Plan.of(grid, raced)


def _away_then(plan: Plan, order: Sequence[int], number: int, moved: Collection[int]) -> list[str]:
    """Return who is missing on both sides of a race that has been ``moved`` past others.

    ``order`` has the races to come, by their numbers in ``plan``.
    """
    if number not in moved:
        return []
    fixed = [one for one in order if one == number or (one not in moved and one <= len(plan.heats))]
    place = fixed.index(number)
    if place == sorted(fixed).index(number):
        return []
    beside = [plan.lineup(one).missing for one in fixed[max(0, place - 1) : place + 2] if one != number]
    return [name for name in beside[0] if name in beside[-1]]


def _renumbered(person: Person, needs: Sequence[Sequence[int]]) -> Person:
    """``needs`` has, for each race in its new order, the old numbers of those that someone must be there for."""
    if person.heats is None:
        return person
    heats = tuple(new for new, old in enumerate(needs, 1) if set(old) <= set(person.heats))
    return person.replace(heats=heats)
