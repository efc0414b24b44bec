"""Priorities 1 to 4: a legal seating with the right ends, numbers and shape, with no thought of weights."""

from dataclasses import replace

from dbpartition.coach.planner.conflicts import conflict
from dbpartition.coach.planner.day import DayModel
from dbpartition.coach.planner.draft import Draft, Group
from dbpartition.coach.planner.goals import Priorities, costs_of
from dbpartition.coach.planner.limits import SECONDS
from dbpartition.coach.planner.search import Search
from dbpartition.coach.planner.slot import Detail
from dbpartition.coach.rules.balance import judged


def settle_counts(draft: Draft, priorities: Priorities, time_limit: float) -> None:
    # However little time there is, a boat is not sent out short.
    work = max(time_limit, SECONDS)
    limited = any(p.min_races or p.max_races for slot in draft.slots for p in slot.lineup.people)
    tied = limited and len(draft.heats) > 1
    if tied:
        _count(draft, draft.boats, priorities, work)
    else:
        _count_each_heat(draft, priorities, work)
    for heat in draft.heats:
        if draft.repair:
            _narrow_repair(draft, heat)
        else:
            _fix_sizes(draft, heat)
    if tied:
        draft.keep(draft.boats, list(draft.seatings))
        # Which heat goes short was decided with no thought of weights.
        sizes = {tuple(map(draft.paddlers, heat)) for heat in draft.heats}
        draft.limit_proof(draft.boats, draft.repair or len(sizes) == 1)


def _count_each_heat(draft: Draft, priorities: Priorities, work: float) -> None:
    counted: dict[frozenset[str], Group] = {}
    for heat in draft.heats:
        alike = heat if draft.repair else counted.setdefault(frozenset(draft.available(heat)), heat)
        if alike is heat:
            _count(draft, heat, priorities, work)
        for index, source in zip(heat, alike, strict=True):
            draft.seatings[index] = draft.seatings[source]
            draft.proven[index] = draft.proven[source]


def _count(draft: Draft, group: Group, priorities: Priorities, work: float) -> None:
    slots = [draft.slots[index] for index in group]
    day = DayModel(slots, draft.settled(group), Detail.CREW)
    counts = costs_of(priorities.counts, day)
    search = Search(day.model)
    proven = search.begin(counts, work)
    if proven is None:
        raise conflict(slots, draft.settled(group))
    draft.limit_proof(group, proven)
    for index, seating in zip(group, day.seatings(search.values), strict=True):
        draft.seatings[index] = seating


def _fix_sizes(draft: Draft, heat: Group) -> None:
    """Empty boats are all alike, so the fullest may as well come first. Its size decides a boat's method."""
    fullest_first = draft.seatings_of(sorted(heat, key=draft.paddlers, reverse=True))
    for index, seating in zip(heat, fullest_first, strict=True):
        draft.seatings[index] = seating
        slot = draft.slots[index]
        size = draft.paddlers(index)
        draft.slots[index] = replace(slot, lineup=judged(slot.lineup, size), paddlers=size)


def _narrow_repair(draft: Draft, heat: Group) -> None:
    """Leave out of later models what the counts have ruled out."""
    owners = {name: index for index in heat for name in draft.slots[index].homes.values()}
    reserves = draft.available(heat) - owners.keys()
    if any(owners.get(name, index) != index for index in heat for name in draft.seatings[index].values()):
        return
    for index in heat:
        slot = draft.slots[index]
        size = draft.paddlers(index) if len(heat) == 1 else None
        draft.slots[index] = replace(slot, pool={*slot.homes.values(), *reserves}, paddlers=size)
