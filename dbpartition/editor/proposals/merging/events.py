"""Merging two copies of an event. A tick, a no-show, a rule and a boat's seating are one thing each."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import Any

from dbpartition.coach.edits import changed_person
from dbpartition.coach.model.boat import BoatRules
from dbpartition.coach.model.club import Club, fingerprint
from dbpartition.coach.model.event import Boat, Event, EventHeat, Places
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.race import Race
from dbpartition.coach.model.seats import ENDS, seat_names
from dbpartition.coach.rules import BOAT_RULES
from dbpartition.editor.proposals.lines import Group, Proposal
from dbpartition.editor.proposals.merging.three_ways import ABSENT, Three, Words, across
from dbpartition.editor.proposals.words import in_names, value_of

HeatKey = tuple[str, int]
"""A race's name, which is empty for a plain heat, and how many before it have that name."""

_LISTS = ("bench", "empty")
"""The rules that are merged item by item."""
_RULES = {rule.field: rule.control.label for rule in BOAT_RULES if rule.control}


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
        layouts = events.map(lambda event: (event.lone, tuple(_keyed(event))))
        lone, keys = layouts.asked(self.proposal, self._words(Group.SEATS, "The races", _layout))
        heats = [self._with_leavers(self._sides(key)) for key in keys]
        titles = [_title(heat.ours.race, number) for number, heat in enumerate(heats, 1)]
        people = self._people(heats, titles)
        merged = [
            _with_findings(heat.ours.replace(boats=boats, **fields, **self._start(heat, title)), heat)
            for heat, title, fields, boats in zip(
                heats, titles, people, self._boats(heats, titles, people), strict=True
            )
        ]
        arrivals = events.map(lambda event: dict.fromkeys(event.arrivals, True))
        event = events.ours.replace(
            heats=tuple(merged),
            lone=lone,
            title=self._field("title", "The title", lambda title: title or "none"),
            fleet=self._field("fleet", "The club's boats", lambda fleet: fleet or "as many as it takes"),
            date=self._field("date", "The date", str),
            arrivals=tuple(sorted(across(self.proposal, [arrivals], [""], lambda _: None)[0])),
            shortfalls=events.map(lambda event: event.shortfalls).unasked(lambda one, other: ()),
            fitted=events.ours.fitted and events.theirs.fitted,
            enrolled=events.ours.enrolled or events.theirs.enrolled,
        )
        raced = events.map(lambda event: event.raced)
        progress = raced.unasked(max) if raced.is_contested else self._field("raced", "Heats raced", str)
        over = self._field("over", "The event", lambda over: "over" if over else "not over")
        event = event.up_to(min(progress, len(merged) - 1), over, self.club.roll)
        return event.replace(heats=tuple(map(self._with_everyone, event.heats)))

    def _field(self, key: str, subject: str, show: Callable[[Any], str]) -> Any:
        values = self.events.map(lambda event: getattr(event, key))
        return values.asked(self.proposal, self._words(Group.EVENTS, subject, show))

    def _words(self, group: Group, subject: str, show: Callable[[Any], str], about: object = None) -> Words:
        return Words(group, self.prefix + subject, show, (self.events.ours.id, about))

    def _sides(self, key: HeatKey) -> Three[EventHeat]:
        """A side that lacks the heat has no say in its boats. What it says of people in its last heat holds there."""
        found = _keyed(self.events.ours).get(key) or _keyed(self.events.theirs)[key]
        boats = {"boats": found.boats, "race": found.race, "raced_with": found.raced_with}
        heats = self.events.map(lambda event: _keyed(event).get(key) or event.heats[-1].replace(**boats))
        is_new = key not in _keyed(self.events.base)
        is_on_both = all(key in _keyed(event) for event in (self.events.ours, self.events.theirs))
        if is_new and is_on_both:
            empty = tuple(Boat(rules=heats.base.boats[0].rules) for _ in found.boats)
            return Three(heats.base.replace(boats=empty), heats.ours, heats.theirs, heats.has_base)
        return heats

    def _with_leavers(self, heat: Three[EventHeat]) -> Three[EventHeat]:
        """Someone who was removed on one side stays in a heat that the other side has raced."""
        base = heat.base
        gone = self.club.gone

        def restored(side: EventHeat) -> EventHeat:
            if side.raced_with or len(side.boats) != len(base.boats):
                return side
            boats = (
                new.replace(
                    seats=_only(old.seats, gone) | _without(new.seats, gone),
                    told=new.told and _only(old.told or {}, gone) | _without(new.told, gone),
                )
                for old, new in zip(base.boats, side.boats, strict=True)
            )
            return side.replace(
                boats=tuple(boats),
                coming=(*side.coming, *gone.keys() & base.coming),
                missing=(*side.missing, *gone.keys() & base.missing),
                own={member: fields for member, fields in base.own.items() if member in gone} | side.own,
            )

        return heat.map(restored) if gone and _is_past(heat) else heat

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

        def show(value: Any) -> str:
            person = changed_person(self.club.members[member], **{} if value is ABSENT else {field: value})
            return value_of(in_names(person, self.club), field, self.club.unit) or "as usual"

        return self._words(Group.OWN, self.names[member], show, key)

    def _start(self, heat: Three[EventHeat], title: str) -> dict[str, Any]:
        """Its start, and the roll that it was raced with."""

        def show(race: Race | None) -> str:
            return "a plain heat" if race is None else race.time or race.goal

        race = heat.map(lambda one: one.race).asked(self.proposal, self._words(Group.RACES, title, show))
        rolls = heat.map(lambda one: one.raced_with)
        roll = rolls.unasked(lambda *both: min(filter(None, both), key=fingerprint))
        return {"race": race, "raced_with": roll}

    def _boats(
        self, heats: list[Three[EventHeat]], titles: list[str], people: list[dict[str, Any]]
    ) -> list[tuple[Boat, ...]]:
        boats: list[tuple[int, str, Three[Boat]]] = []
        for place, (heat, title) in enumerate(zip(heats, titles, strict=True)):
            sides = self._same_boats(heat, title)
            several = len(sides) > 1
            boats += [
                (place, f"{title}, boat {n}" if several else title, one) for n, one in enumerate(sides, 1)
            ]
        layers = [boat.map(lambda one: _rule_items(one.rules)) for _, _, boat in boats]
        rules = across(self.proposal, layers, [title for _, title, _ in boats], self._rule_words)
        merged: list[list[Boat]] = [[] for _ in heats]
        for (place, title, boat), items in zip(boats, rules, strict=True):
            base = heats[place].base
            away = set(people[place]["missing"]) - set(base.missing if heats[place].has_base else ())
            away |= set() if _is_past(heats[place]) else self.club.gone.keys()
            seated = self._seated(boat, _rules_of(items), away, title if len(boats) > 1 else "The boat")
            # Someone may have been put in one boat here, and in another there.
            aboard = {member for other in merged[place] for member in other.seats.values()}
            merged[place].append(seated.replace(seats=_without(seated.seats, aboard)))
        return list(map(tuple, merged))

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
        if rule == "sums_as_raced":
            return None
        if rule == "empty":
            return self._words(Group.SEATS, item, _either("open", "kept empty"), key)
        return self._words(
            Group.SEATS, _RULES.get(rule, rule.replace("_", " ").capitalize()), _rule_value, key
        )

    def _seated(self, boat: Three[Boat], rules: BoatRules, away: Collection[Id], title: str) -> Boat:
        """To empty the seat of someone who is ``away`` is no change of seating."""
        seats = boat.map(lambda one: _without(one.seats, away))
        places = [*seat_names(max(boat.ours.rules.rows, boat.theirs.rules.rows)), *ENDS]
        differing = [place for place in places if seats.ours.get(place) != seats.theirs.get(place)]

        def show(seating: Places) -> str:
            said = [f"{place} {self.names.get(seating.get(place, ''), 'empty')}" for place in differing]
            return listed(said, most=4) if seating else "nobody seated"

        chosen = seats.asked(self.proposal, self._words(Group.SEATS, title, show))
        side = boat.ours if chosen is seats.ours else boat.theirs
        told = boat.map(lambda one: one.told).unasked((lambda *both: side.told) if differing else None)
        [stand_ins] = across(self.proposal, [boat.map(lambda one: one.stand_ins)], [""], lambda _: None)
        return Boat(
            rules=rules,
            seats=_within(chosen, rules),
            told=None if told is None else _within(told, rules),
            stand_ins={end: stand_ins[end] for end in ENDS if end in stand_ins and end not in chosen},
        )

    def _with_everyone(self, heat: EventHeat) -> EventHeat:
        """A heat that was raced on one side may have been given someone who joined on the other."""
        if heat.raced_with is None:
            return heat
        roll = heat.raced_with
        seated = {member for boat in heat.boats for member in boat.seats.values()} - roll.members.keys()
        joined = {
            one: person for one, person in self.club.roll.in_unit(roll.unit).members.items() if one in seated
        }
        return heat.replace(raced_with=roll.replace(members=roll.members | joined)) if joined else heat


def _with_findings(heat: EventHeat, sides: Three[EventHeat]) -> EventHeat:
    """Proof and advice hold only for a heat that is all as one side had it."""

    def gist(one: EventHeat) -> object:
        boats = [(_rule_items(boat.rules), boat.seats, boat.told, boat.stand_ins) for boat in one.boats]
        return set(one.coming), set(one.missing), one.own, one.race, boats

    alike = [side for side in (sides.ours, sides.theirs) if gist(side) == gist(heat)]
    found = max(alike, key=lambda side: side.checked_with) if alike else heat.replace(checked_with="")
    return found.replace(raced_with=heat.raced_with)


def _is_past(heat: Three[EventHeat]) -> bool:
    return bool(heat.ours.raced_with or heat.theirs.raced_with)


def _keyed(event: Event) -> dict[HeatKey, EventHeat]:
    seen: Counter[str] = Counter()
    heats = {}
    for heat in event.heats:
        name = heat.race.name if heat.race else ""
        heats[name, seen[name]] = heat
        seen[name] += 1
    return heats


def _layout(layout: tuple[bool, tuple[HeatKey, ...]]) -> str:
    is_lone, keys = layout
    names = [name for name, _ in keys if name]
    return listed(names, most=30) or ("one boat" if is_lone else counted(len(keys), "heat"))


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
    return rules.model_copy(
        update={"bench": tuple(bench), "empty": tuple(p for p in empty if p in rules.places)}
    )


def _rule_value(value: object) -> str:
    match value:
        case None:
            return "not set"
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:g}"
        case (least, most):
            return f"{least}-{most}"
    return str(value)


def _either(unset: str, is_set: str) -> Callable[[object], str]:
    return lambda flag: unset if flag is ABSENT else is_set


def _without(seats: Places, members: Collection[Id]) -> Places:
    return {place: member for place, member in seats.items() if member not in members}


def _only(seats: Places, members: Collection[Id]) -> Places:
    return {place: member for place, member in seats.items() if member in members}


def _within(seats: Places, rules: BoatRules) -> Places:
    return {place: seats[place] for place in rules.places if place in seats}
