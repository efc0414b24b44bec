"""Merging two copies of an event: first which heats it has, then those that are past, then those to come."""

from collections.abc import Sequence, Set
from dataclasses import replace
from functools import partial

from dbpartition.coach.model.club import Club
from dbpartition.coach.model.event import Boat, Event, EventHeat, Places, keyed
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.race import HeatKey
from dbpartition.editor.proposals.lines import Group
from dbpartition.editor.proposals.merging.boats import merged_boats
from dbpartition.editor.proposals.merging.facts import boat_with, heat_with, of_boat, of_people, words_for
from dbpartition.editor.proposals.merging.layout import merged_layout
from dbpartition.editor.proposals.merging.past import merged_past
from dbpartition.editor.proposals.merging.three_ways import ABSENT, Merger, Three, Words

_FIELDS = {
    "over": Words(Group.EVENTS, "The event", lambda over: "over" if over else "not over"),
    "title": Words(Group.EVENTS, "The title", lambda title: title or "none"),
    "fleet": Words(Group.EVENTS, "The club's boats", lambda fleet: fleet or "as many as it takes"),
    "date": Words(Group.EVENTS, "The date"),
}


def merged_event(merger: Merger, events: Three[Event], club: Club) -> Event:
    """``club`` has been merged already."""
    events = events.map(
        lambda event: event.replace(heats=tuple(heat.in_unit(club.unit) for heat in event.heats))
    )
    layout = merged_layout(merger, events)
    fields = merger.each(events.map(lambda event: {key: getattr(event, key) for key in _FIELDS}), _FIELDS.get)
    races = list(layout.races.values())
    over = fields.pop("over") and not layout.goes_on
    if layout.raced == len(races) and not over:
        over = True
        merger.proposal.notes.append(f"{events.ours.name} has no race left to come, so it is over.")
    sides = [_sides(events, key, list(layout.races)) for key in layout.races]
    titles = [race.name if race else f"Heat {number}" for number, race in enumerate(races, 1)]
    if layout.lone and len(events.ours.heats) == 1:
        titles = ["The boat"]
    past = {
        place: heat
        for place, heat in enumerate(sides if over else sides[: layout.raced])
        if heat.ours.raced_with or heat.theirs.raced_with
    }
    heats = merged_past(merger, club, past, titles, "finished" if over else "raced")
    rest = [place for place in range(len(races)) if place not in past]
    to_come = _to_come(merger, club, [sides[place] for place in rest], [titles[place] for place in rest])
    heats |= zip(rest, to_come, strict=True)
    arrivals = merger.each(events.map(lambda event: dict.fromkeys(event.arrivals)), lambda _: None)
    event = events.ours.replace(
        **fields,
        heats=tuple(
            _with_results(merger, heats[place].replace(race=race), sides[place], titles[place])
            for place, race in enumerate(races)
        ),
        scratched=layout.scratched,
        lone=layout.lone,
        arrivals=tuple(sorted(arrivals)),
        shortfalls=events.map(lambda event: event.shortfalls).unasked(lambda one, other: ()),
        fitted=events.ours.fitted and events.theirs.fitted,
        enrolled=events.ours.enrolled or events.theirs.enrolled,
    )
    return event.up_to(min(layout.raced, len(races) - 1), over, club.roll)


def restored(event: Event, bases: Sequence[Event], members: Set[Id]) -> Event:
    """With what the base says of ``members``, whom this side removed and who stay after all."""

    def with_places(seats: Places, old: Places) -> Places:
        return {
            place: one for place, one in old.items() if one in members and one not in seats.values()
        } | seats

    def in_boat(boat: Boat, old: Boat) -> Boat:
        facts = {fact: value for fact, value in of_boat(old).items() if fact.of in members}
        told = boat.told and with_places(boat.told, old.told or {})
        return boat_with(facts | of_boat(boat), with_places(boat.seats, old.seats), told)

    def in_heat(heat: EventHeat, old: EventHeat | None) -> EventHeat:
        if old is None or heat.raced_with or len(old.boats) != len(heat.boats):
            return heat
        facts = {fact: value for fact, value in of_people(old).items() if fact.of in members}
        return heat_with(heat, facts | of_people(heat)).replace(
            boats=tuple(map(in_boat, heat.boats, old.boats))
        )

    if not (members and bases):
        return event
    before = keyed(bases[0])
    return event.replace(heats=tuple(in_heat(heat, before.get(key)) for key, heat in keyed(event).items()))


def _sides(events: Three[Event], key: HeatKey, order: list[HeatKey]) -> Three[EventHeat]:
    """A side that lacks the heat has no say in its seats. What its last heat says of people holds there.

    So do that heat's rules, in a plain heat that the other side has added.
    """
    all_heats = events.map(keyed)
    found = all_heats.ours.get(key) or all_heats.theirs[key]

    def side(event: Event) -> EventHeat:
        heats = keyed(event)
        if key not in heats and found.raced_with:
            return found
        last = event.heats[-1]
        is_added = key not in all_heats.base and found.race is None
        boats = (
            tuple(_under_rules_of(last.boats[0], boat) for boat in found.boats) if is_added else found.boats
        )
        heat = heats.get(key) or last.replace(boats=boats, race=found.race, raced_with=None)
        is_moved = event.kind == "regatta" and not heat.raced_with
        return _renumbered(heat, list(heats), order) if is_moved else heat

    heats = events.map(side)
    if key not in all_heats.base and key in all_heats.ours and key in all_heats.theirs:
        empty = tuple(Boat(rules=heats.base.boats[0].rules) for _ in found.boats)
        return replace(heats, bases=tuple(base.replace(boats=empty, raced_with=None) for base in heats.bases))
    return heats


def _under_rules_of(model: Boat, boat: Boat) -> Boat:
    seats = {place: member for place, member in boat.seats.items() if member not in model.rules.bench}
    return boat.replace(rules=model.rules, seats=seats)


def _to_come(merger: Merger, club: Club, sides: list[Three[EventHeat]], titles: list[str]) -> list[EventHeat]:
    facts = merger.across([heat.map(of_people) for heat in sides], titles, partial(words_for, club))
    heats = [heat_with(heat.ours, merged) for heat, merged in zip(sides, facts, strict=True)]
    away = [
        set(heat.missing) - set(three.base.missing if three.has_base else ()) | club.gone.keys()
        for heat, three in zip(heats, sides, strict=True)
    ]
    fleets = merged_boats(merger, club, sides, titles, away)
    return [
        _with_findings(heat.replace(boats=boats), three)
        for heat, boats, three in zip(heats, fleets, sides, strict=True)
    ]


def _with_results(merger: Merger, heat: EventHeat, sides: Three[EventHeat], title: str) -> EventHeat:
    """A boat's result is a fact of its own, whichever side its seats are taken from."""

    def words(number: int) -> Words:
        subject = f"The result of {title}{f', boat {number}' if heat.boats[1:] else ''}"
        return Words(Group.RACES, subject, lambda result: "none" if result is ABSENT else str(result))

    results = sides.map(lambda side: {n: boat.result for n, boat in enumerate(side.boats, 1) if boat.result})
    merged = Merger(merger.proposal, f"{merger.about} {title}", merger.prefix).each(results, words)
    return heat.replace(
        boats=tuple(boat.replace(result=merged.get(n)) for n, boat in enumerate(heat.boats, 1))
    )


def _with_findings(heat: EventHeat, sides: Three[EventHeat]) -> EventHeat:
    """Proof and advice hold only for a heat that is all as one side had it."""

    def gist(one: EventHeat) -> object:
        return of_people(one), [(of_boat(boat), boat.seats, boat.told) for boat in one.boats]

    alike = [side for side in (sides.ours, sides.theirs) if gist(side) == gist(heat)]
    return max(alike, key=lambda side: side.checked_with) if alike else heat.replace(checked_with="")


def _renumbered(heat: EventHeat, old: list[HeatKey], new: list[HeatKey]) -> EventHeat:
    """With the numbers that the races which someone is there for have in the ``new`` order."""

    def numbers(heats: list[int]) -> list[int]:
        keys = {key for number, key in enumerate(old, 1) if number in heats}
        return [number for number, key in enumerate(new, 1) if key in keys]

    limited = {
        member: fields | {"heats": numbers(fields["heats"])}
        for member, fields in heat.own.items()
        if fields.get("heats")
    }
    return heat.replace(own=heat.own | limited) if limited and old != new else heat
