"""Priorities 1 to 4: a legal seating with the right ends, numbers and shape, with no thought of weights."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.seats import ENDS
from dbpartition.coach.planner.encoding import goals
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec, Detail
from dbpartition.coach.planner.encoding.day import DayModel
from dbpartition.coach.planner.encoding.priorities import Goal, Priorities, costs_of
from dbpartition.coach.planner.encoding.shape import can_be_packed
from dbpartition.coach.planner.limits import MOST_HEATS_AT_ONCE, SECONDS, STRETCH
from dbpartition.coach.planner.search.draft import Draft, Group
from dbpartition.coach.planner.search.goal_solver import GoalSolver
from dbpartition.coach.rules import may_paddle, places_for, why_out

LOOK_AHEAD = 3
"""How many of the races after a stretch must still have a seating."""
GOLDEN_RATIO = 1.618
"""Its multiples spread evenly between whole numbers, and so share out who is rounded up."""


@dataclass
class NoSeating(Exception):
    """The hard rules leave the boats of ``specs`` no seating beside the ``settled`` ones.

    ``day`` holds all the boats that a change of the schedule would have to suit.
    """

    specs: Sequence[BoatSpec]
    settled: Sequence[Lineup] | None
    day: Sequence[BoatSpec]


class _Counted(NamedTuple):
    seatings: list[Seating]
    proven: bool


def settle_counts(draft: Draft, priorities: Priorities, work: float) -> None:
    """Give every boat of ``draft`` a legal seating that is as full as can be, or raise ``NoSeating``."""
    counted: list[Group] = []
    for heats in draft.tied_heats():
        boats = [index for heat in heats for index in heat]
        if len(heats) > MOST_HEATS_AT_ONCE:
            _count_in_stretches(draft, boats, priorities, work)
        elif len(heats) > 1:
            _count(draft, boats, priorities, work)
        else:
            _count_once(draft, boats, counted, priorities, work)
        for heat in heats:
            if draft.repair:
                _narrow_repair(draft, heat)
            else:
                _fix_sizes(draft, heat)
        if len(heats) > 1:
            draft.keep(boats, draft.seatings_of(boats))
            draft.limit_proof(boats, draft.repair or _had_no_choice(draft, heats))


def fullest(specs: Sequence[BoatSpec]) -> list[Seating] | None:
    """Seat one heat with the most steers, and then the most people. Return None if the rules allow no seating."""
    found = _best_counts(specs, None, [goals.no_steer, goals.confirmed_ashore, goals.empty_seats], SECONDS)
    return found.seatings if found else None


def _count_once(draft: Draft, heat: Group, counted: list[Group], priorities: Priorities, work: float) -> None:
    """Count a heat, unless it is like one in ``counted``, whose answer it then takes."""
    alike = None if draft.repair else next((other for other in counted if draft.are_alike(heat, other)), None)
    if alike is None:
        _count(draft, heat, priorities, work)
        counted.append(heat)
        return
    for index, source in zip(heat, alike, strict=True):
        draft.seatings[index] = draft.seatings[source]
        draft.proven[index] = draft.proven[source]


def _count(draft: Draft, group: Group, priorities: Priorities, work: float) -> None:
    specs = [draft.specs[index] for index in group]
    found = _best_counts(specs, draft.settled(group), priorities.counts, work)
    if found is None:
        raise NoSeating(specs, draft.settled(group), draft.given)
    draft.limit_proof(group, found.proven)
    for index, seating in zip(group, found.seatings, strict=True):
        draft.seatings[index] = seating


def _count_in_stretches(draft: Draft, races: Group, priorities: Priorities, work: float) -> None:
    """Each stretch of a long regatta looks a few races ahead. Only a dead end calls for the whole day at once."""
    draft.limit_proof(races, False)
    for start in range(0, len(races), STRETCH):
        stretch = races[start : start + STRETCH + LOOK_AHEAD]
        if draft.repair:
            specs = [draft.specs[index] for index in stretch]
            settled = draft.settled(stretch)
        else:
            specs = _with_limits_so_far(draft, [*stretch, *_crews_to_come(draft, stretch[-1])], stretch[-1])
            settled = [*(draft.others or ()), *draft.lineups[: stretch[0]]]
        if found := _best_counts(specs, settled, priorities.counts, work):
            draft.keep(stretch[:STRETCH], found.seatings[:STRETCH])
            continue
        alone = [_with_limits(draft.specs[index], lambda *_: {"min_races": None}) for index in stretch]
        if _best_counts(alone, draft.others, (), work) is None:
            raise NoSeating(alone, draft.others, alone)
        _count(draft, races, priorities, work)
        return


def _crews_to_come(draft: Draft, last: int) -> Group:
    """Return the first race of each crew that starts after ``last``, and must be left paddlers of its own."""
    firsts = sorted(heats[0][0] for heats in draft.crews())
    return [index for index in firsts if index > last and draft.specs[index].lineup.division]


def _with_limits_so_far(draft: Draft, stretch: Group, last: int) -> list[BoatSpec]:
    """Scale each person's limits on races to the day up to ``last``, or the morning would use them all up."""
    chances: Counter[str] = Counter()
    so_far: Counter[str] = Counter()
    for index, spec in enumerate(draft.specs):
        able = [
            p.name for p in spec.lineup.people if places_for(spec.lineup, p) and not why_out(spec.lineup, p)
        ]
        chances.update(able)
        so_far.update(able if index <= last or index in stretch else ())

    def limits(place: int, person: Person) -> dict[str, int | None]:
        part = Fraction(so_far[person.name], chances[person.name]) if chances[person.name] else 1
        # Were everyone's rounded up, the last stretch would pay for all. Those at the ends are too few to spare.
        rounding = 0.999 if person.can_steer or person.can_drum else place * GOLDEN_RATIO % 1
        return {
            "min_races": person.min_races and math.floor(part * person.min_races),
            "max_races": person.max_races and math.floor(part * person.max_races + rounding),
        }

    return [_with_limits(draft.specs[index], limits) for index in stretch]


def _with_limits(spec: BoatSpec, limits: Callable[[int, Person], Mapping[str, int | None]]) -> BoatSpec:
    people = (
        person.model_copy(update=limits(place, person)) for place, person in enumerate(spec.lineup.people)
    )
    return replace(spec, lineup=spec.lineup.replace(people=tuple(people)))


def _best_counts(
    specs: Sequence[BoatSpec], settled: Sequence[Lineup] | None, counts: Sequence[Goal], work: float
) -> _Counted | None:
    """Return the seatings that do best by the goals in ``counts``, or None if the rules allow none."""
    if len(specs) > 1:  # Between boats, most of the search would go into shapes that make no difference.
        specs = [replace(spec, packed=can_be_packed(spec.lineup)) for spec in specs]
    day = DayModel(specs, settled, Detail.CREW)
    costs = costs_of(counts, day)
    search = GoalSolver(day.model)
    proven = search.begin(costs, work)
    return None if proven is None else _Counted(day.seatings(search.values), proven)


def _had_no_choice(draft: Draft, heats: Sequence[Group]) -> bool:
    """Tell whether no other heat could have gone short. If one could, only heel had a say in which."""

    def takes_all_it_can(heat: Group) -> bool:
        lineup = draft.specs[heat[0]].lineup
        people = lineup.by_name
        waiting = any(may_paddle(lineup, people[name]) for name in draft.available(heat) - draft.aboard(heat))
        return not waiting or all(draft.paddlers(i) == draft.specs[i].lineup.rules.capacity for i in heat)

    return len({tuple(map(draft.paddlers, heat)) for heat in heats}) == 1 or all(map(takes_all_it_can, heats))


def _fix_sizes(draft: Draft, heat: Group) -> None:
    """Settle each boat's number of paddlers. Of like boats, the fullest is the first, or has the most homes."""
    for rules in dict.fromkeys(draft.specs[index].lineup.rules for index in heat):
        boats = [index for index in heat if draft.specs[index].lineup.rules == rules]
        fullest_first = draft.seatings_of(sorted(boats, key=draft.paddlers, reverse=True))
        if not draft.specs[boats[0]].chooses_first:
            boats.sort(key=lambda index: -len(draft.specs[index].homes.keys() - set(ENDS)))
        for index, seating in zip(boats, fullest_first, strict=True):
            draft.seatings[index] = seating
    draft.set_sizes(heat)


def _narrow_repair(draft: Draft, heat: Group) -> None:
    """Leave out of later models what the counts have ruled out."""
    draft.close_boats(heat)
    for index in heat:
        spec = draft.specs[index]
        # Which of several boats goes short is left open, unless that decides how they are judged.
        if len(heat) == 1 or spec.lineup.rules.balance == "sums":
            spec = replace(spec, paddlers=draft.paddlers(index))
            draft.limit_proof(heat, draft.paddlers(index) == draft.paddlers(heat[0]))
        draft.specs[index] = spec
