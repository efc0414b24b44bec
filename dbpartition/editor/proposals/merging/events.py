"""Merging two copies of an event. A tick, a no-show, a rule and a boat's seating are one thing each."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import permutations
from typing import Any

from dbpartition.coach.model.boat import BoatRules
from dbpartition.coach.model.club import Club
from dbpartition.coach.model.event import Boat, Event, EventHeat, Places
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.race import Race
from dbpartition.coach.model.seats import ENDS, MAX_ROWS, seat_names
from dbpartition.editor.proposals.lines import Group, Proposal
from dbpartition.editor.proposals.merging.layout import HeatKey, Layout, keyed, merged_layout
from dbpartition.editor.proposals.merging.past import merged_past
from dbpartition.editor.proposals.merging.three_ways import ABSENT, Three, Words, across
from dbpartition.editor.proposals.merging.values import own_value, rule_label, rule_value

_LISTS = ("bench", "empty")
"""The rules that are merged item by item."""


class EventMerge:
    """``club`` has been merged already, and the three events are in its unit."""

    def __init__(self, proposal: Proposal, events: Three[Event], club: Club, is_alone: bool) -> None:
        """An event that ``is_alone`` in its copy need not be named in each line."""
        self.proposal = proposal
        self.events = events
        self.club = club
        self.prefix = "" if is_alone else f"{events.ours.name}: "
        self.names = club.gone | {member: person.name for member, person in club.members.items()}

    def merged(self) -> Event:
        events = self.events
        layout = merged_layout(events, partial(self._ask, Group.RACES))
        over = self._field("over", "The event", lambda over: "over" if over else "not over")
        if layout.raced == len(layout.races) and not over:
            over = True
            self.proposal.notes.append(f"{events.ours.name} has no race left to come, so it is over.")
        heats = self._heats(layout, len(layout.races) if over else layout.raced)
        arrivals = events.map(lambda event: dict.fromkeys(event.arrivals, True))
        event = events.ours.replace(
            heats=heats,
            lone=layout.lone,
            title=self._field("title", "The title", lambda title: title or "none"),
            fleet=self._field("fleet", "The club's boats", lambda fleet: fleet or "as many as it takes"),
            date=self._field("date", "The date", str),
            arrivals=tuple(sorted(across(self.proposal, [arrivals], [""], lambda _: None)[0])),
            shortfalls=events.map(lambda event: event.shortfalls).unasked(lambda one, other: ()),
            fitted=events.ours.fitted and events.theirs.fitted,
            enrolled=events.ours.enrolled or events.theirs.enrolled,
        )
        return event.up_to(min(layout.raced, len(heats) - 1), over, self.club.roll)

    def _heats(self, layout: Layout, past: int) -> tuple[EventHeat, ...]:
        """The first ``past`` of them have been raced or finished."""
        races = list(layout.races.values())
        sides = [self._sides(key, layout) for key in layout.races]
        titles = [_title(race, number) for number, race in enumerate(races, 1)]
        records = {
            place: heat
            for place, heat in enumerate(sides[:past])
            if heat.ours.raced_with or heat.theirs.raced_with
        }
        done = "finished" if past == len(sides) else "raced"

        def words(where: str, show: Callable[[Any], str]) -> Words:
            return self._words(Group.SEATS, f"A change to what was {done}{where}", show)

        merged = merged_past(self.proposal, records, titles, self.club, words)
        places = [place for place in range(len(sides)) if place not in records]
        to_come = self._to_come([sides[place] for place in places], [titles[place] for place in places])
        merged |= dict(zip(places, to_come, strict=True))
        return tuple(merged[place].replace(race=race) for place, race in enumerate(races))

    def _to_come(self, heats: list[Three[EventHeat]], titles: list[str]) -> list[EventHeat]:
        people = self._people(heats, titles)
        return [
            _with_findings(heat.ours.replace(boats=boats, **fields), heat)
            for heat, fields, boats in zip(heats, people, self._boats(heats, titles, people), strict=True)
        ]

    def _field(self, key: str, subject: str, show: Callable[[Any], str]) -> Any:
        return self._ask(Group.EVENTS, self.events.map(lambda event: getattr(event, key)), subject, show)

    def _ask(self, group: Group, values: Three[Any], subject: str, show: Callable[[Any], str]) -> Any:
        return values.asked(self.proposal, self._words(group, subject, show))

    def _words(self, group: Group, subject: str, show: Callable[[Any], str], about: object = None) -> Words:
        return Words(group, self.prefix + subject, show, (self.events.ours.id, about))

    def _sides(self, key: HeatKey, layout: Layout) -> Three[EventHeat]:
        """A side that lacks the heat has no say in its boats. What it says of people in its last heat holds there."""
        found = keyed(self.events.ours).get(key) or keyed(self.events.theirs)[key]
        is_new = key not in keyed(self.events.base)

        def side(event: Event) -> EventHeat:
            heats = keyed(event)
            if key not in heats and found.raced_with:
                return found
            heat = heats.get(key) or event.heats[-1].replace(
                boats=found.boats, race=found.race, raced_with=None
            )
            is_moved = event.kind == "regatta" and not heat.raced_with
            return _renumbered(heat, list(heats), list(layout.races)) if is_moved else heat

        heats = self.events.map(side)
        if is_new and all(key in keyed(event) for event in (self.events.ours, self.events.theirs)):
            empty = tuple(Boat(rules=heats.base.boats[0].rules) for _ in found.boats)
            base = heats.base.replace(boats=empty, raced_with=None)
            return Three(base, heats.ours, heats.theirs, heats.has_base)
        return heats

    def _people(self, heats: list[Three[EventHeat]], titles: list[str]) -> list[dict[str, Any]]:
        """For each heat: who is coming, who is missing, and what holds for them there alone."""

        def flags(field: str, show: Callable[[object], str]) -> list[tuple[Id, ...]]:
            def said(member: Id) -> Words | None:
                if member not in self.club.members:
                    return None
                return self._words(Group.OWN, self.names[member], show, (member, field))

            layers = [heat.map(lambda one: dict.fromkeys(getattr(one, field), True)) for heat in heats]
            return [tuple(sorted(members)) for members in across(self.proposal, layers, titles, said)]

        coming = flags("coming", _either("not coming", "coming"))
        missing = flags("missing", _either("here", "missing"))
        layers = [heat.map(_own_fields) for heat in heats]
        own = map(_by_member, across(self.proposal, layers, titles, self._own_words))
        return [
            dict(zip(("coming", "missing", "own"), one, strict=True))
            for one in zip(coming, missing, own, strict=True)
        ]

    def _own_words(self, key: tuple[Id, str]) -> Words | None:
        member, field = key
        if member not in self.club.members or field == "side_given":
            return None
        return self._words(Group.OWN, self.names[member], partial(own_value, self.club, member, field), key)

    def _boats(
        self, heats: list[Three[EventHeat]], titles: list[str], people: list[dict[str, Any]]
    ) -> list[tuple[Boat, ...]]:
        fleets = [self._same_boats(heat, title) for heat, title in zip(heats, titles, strict=True)]
        layers = [boat.map(lambda one: _rule_items(one.rules)) for fleet in fleets for boat in fleet]
        names = [
            _boats_title(title, [number], len(fleet))
            for fleet, title in zip(fleets, titles, strict=True)
            for number in range(1, len(fleet) + 1)
        ]
        rules = map(_rules_of, across(self.proposal, layers, names, self._rule_words))
        is_lone = len(layers) == len(self.events.ours.heats) == 1
        merged = []
        for heat, fleet, title, fields in zip(heats, fleets, titles, people, strict=True):
            away = set(fields["missing"]) - set(heat.base.missing if heat.has_base else ())
            away |= self.club.gone.keys()
            sides = self._seatings(fleet, away, "The boat" if is_lone else title)
            merged.append(
                tuple(
                    self._seated(boat, side, next(rules), away)
                    for boat, side in zip(fleet, sides, strict=True)
                )
            )
        return merged

    def _same_boats(self, heat: Three[EventHeat], title: str) -> list[Three[Boat]]:
        """Where the two sides have not as many boats, one side's are taken together."""
        fleets = heat.map(lambda one: tuple(boat.replace(proven=False, advice=()) for boat in one.boats))
        if len(fleets.ours) != len(fleets.theirs):
            words = self._words(Group.SEATS, title, lambda boats: counted(len(boats), "boat"))
            return [Three(boat, boat, boat) for boat in fleets.asked(self.proposal, words)]
        has_base = fleets.has_base and len(fleets.base) == len(fleets.ours)
        boats = zip(fleets.base if has_base else fleets.ours, fleets.ours, fleets.theirs, strict=True)
        return [Three(base, ours, theirs, has_base) for base, ours, theirs in boats]

    def _rule_words(self, key: tuple[str, str]) -> Words | None:
        rule, item = key
        if rule == "bench":
            words = self._words(Group.OWN, self.names.get(item, ""), _either("may race", "set aside"), key)
            return words if item in self.club.members else None
        if rule == "empty":
            return self._words(Group.SEATS, item, _either("open", "kept empty"), key)
        return self._words(Group.SEATS, label, rule_value, key) if (label := rule_label(rule)) else None

    def _seatings(self, fleet: list[Three[Boat]], away: Collection[Id], title: str) -> list[Boat]:
        """For each boat, the side whose seats it gets. Boats between which someone has moved are one thing.

        To empty the seat of someone who is ``away`` is no change of seating.
        """
        seats = {n: boat.map(lambda one: _without(one.seats, away)) for n, boat in enumerate(fleet, 1)}
        linked = {
            number
            for one, other in permutations(seats, 2)
            if not set(seats[one].ours.values()).isdisjoint(seats[other].theirs.values())
            for number in (one, other)
        }
        groups = [sorted(linked), *([number] for number in seats if number not in linked)]
        keeps_ours: dict[int, bool] = {}
        for group in filter(None, groups):
            is_ours = self._keeps_ours({n: seats[n] for n in group}, _boats_title(title, group, len(fleet)))
            keeps_ours |= dict.fromkeys(group, is_ours)
        return [boat.ours if keeps_ours[n] else boat.theirs for n, boat in enumerate(fleet, 1)]

    def _keeps_ours(self, boats: Mapping[int, Three[Places]], title: str) -> bool:
        seats = Three(
            {number: boat.base for number, boat in boats.items()},
            {number: boat.ours for number, boat in boats.items()},
            {number: boat.theirs for number, boat in boats.items()},
            all(boat.has_base for boat in boats.values()),
        )

        def show(seatings: Mapping[int, Places]) -> str:
            said = [
                f"{f'boat {number} ' if len(boats) > 1 else ''}{place} "
                f"{self.names.get(seatings[number].get(place, ''), 'empty')}"
                for number, boat in boats.items()
                for place in (*seat_names(MAX_ROWS), *ENDS)
                if boat.ours.get(place) != boat.theirs.get(place)
            ]
            return listed(said, most=4) if any(seatings.values()) else "nobody seated"

        return self._ask(Group.SEATS, seats, title, show) is seats.ours

    def _seated(self, boat: Three[Boat], side: Boat, rules: BoatRules, away: Collection[Id]) -> Boat:
        """With the seats of one ``side``."""
        chosen = _without(side.seats, away)
        differs = _without(boat.ours.seats, away) != _without(boat.theirs.seats, away)
        told = boat.map(lambda one: one.told).unasked((lambda *both: side.told) if differs else None)
        [stand_ins] = across(self.proposal, [boat.map(lambda one: one.stand_ins)], [""], lambda _: None)
        return Boat(
            rules=rules,
            seats=_within(chosen, rules),
            told=None if told is None else _within(told, rules),
            stand_ins={end: stand_ins[end] for end in ENDS if end in stand_ins and end not in chosen},
        )


def _with_findings(heat: EventHeat, sides: Three[EventHeat]) -> EventHeat:
    """Proof and advice hold only for a heat that is all as one side had it."""

    def gist(one: EventHeat) -> object:
        boats = [(_rule_items(boat.rules), boat.seats, boat.told, boat.stand_ins) for boat in one.boats]
        return set(one.coming), set(one.missing), one.own, boats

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


def _boats_title(title: str, numbers: list[int], boats: int) -> str:
    if boats == 1:
        return title
    return f"{title}, {'boats' if len(numbers) > 1 else 'boat'} {listed(list(map(str, numbers)))}"


def _title(race: Race | None, number: int) -> str:
    return race.name if race else f"Heat {number}"


def _own_fields(heat: EventHeat) -> dict[tuple[Id, str], Any]:
    return {(member, key): value for member, fields in heat.own.items() for key, value in fields.items()}


def _by_member(fields: Mapping[tuple[Id, str], Any]) -> dict[Id, dict[str, Any]]:
    own: dict[Id, dict[str, Any]] = {}
    for member, key in sorted(fields):
        own.setdefault(member, {})[key] = fields[member, key]
    return own


def _rule_items(rules: BoatRules) -> dict[tuple[str, str], Any]:
    items = {(key, item): True for key in _LISTS for item in getattr(rules, key)}
    return {(key, ""): value for key, value in rules if key not in _LISTS} | items


def _rules_of(items: Mapping[tuple[str, str], Any]) -> BoatRules:
    rules = BoatRules(**{key: value for (key, _), value in items.items() if key not in _LISTS})
    bench, empty = (sorted(item for key, item in items if key == one) for one in _LISTS)
    return rules.replace(bench=tuple(bench), empty=tuple(p for p in empty if p in rules.places))


def _either(unset: str, is_set: str) -> Callable[[object], str]:
    return lambda flag: unset if flag is ABSENT else is_set


def _without(seats: Places, members: Collection[Id]) -> Places:
    return {place: member for place, member in seats.items() if member not in members}


def _within(seats: Places, rules: BoatRules) -> Places:
    return {place: seats[place] for place in rules.places if place in seats}
