"""A ``Plan`` as an event stores it: by ids, and with only those facts of a person that are not the club's."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from dbpartition.coach.model.club import DUTIES, FACTS, PAIRS, Club, Roll, fields_of, fingerprint
from dbpartition.coach.model.event import Boat, Event, EventHeat, Excerpt, Kind
from dbpartition.coach.model.ids import Id, id_from, is_id
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.rules.pairs import people_named
from dbpartition.coach.viewing import People, Translation, people_of
from dbpartition.core.errors import InputError


def new_event(plan: Plan, club: Club, ids: Mapping[str, Id] | None = None, **fields: Any) -> Event:
    """``plan`` as an event. It was made of the club's own people, unless ``ids`` says who its people are.

    Then its facts may be older than the club's. The heats to come follow the club, and raced ones keep the plan's.
    """
    fields.setdefault("over", plan.over)
    to_race = [lineup for heat in plan.heats[plan.raced :] for lineup in heat.boats]
    as_planned = club if ids is None else club.replace(roll=_roll_of(to_race, club, ids), gone={})
    heats = []
    for number, heat in enumerate(plan.heats, 1):
        is_past = number <= plan.raced or fields["over"]
        raced_with = _roll_of(heat.boats, club, ids or club.roll.ids) if is_past else None
        heats.append(
            _heat(heat.boats, People(as_planned, raced_with or as_planned.roll), raced_with, plan.lone)
        )
    checked = (_checked(heat, as_planned.roll) for heat in heats)
    fields |= _progress(plan, ids or club.roll.ids)
    return Event(club=club.id, kind=_kind(plan), heats=tuple(checked), members=tuple(club.members), **fields)


def recorded(plan: Plan, club: Club, event: Event, before: Plan) -> Event:
    """``event`` with the seats and the rules of ``plan``, which was made from its view ``before``."""
    heats = []
    for place, heat in enumerate(plan.heats):
        old = event.heats[place] if place < len(event.heats) else None
        raced_with = ((old and old.raced_with) or club.roll) if place < plan.finished else None
        if old and old.raced_with is raced_with and _are_the_same(heat.boats, before.heats[place].boats):
            heats.append(old)
            continue
        roll = raced_with or club.roll
        new = _checked(_heat(heat.boats, people_of(club, roll), raced_with, plan.lone), roll)
        heats.append(old if old and old == new else new)
    first = plan.lineup(1)
    is_fitted = (
        event.fitted and plan.lone and not first.seating and first.rules.rows == before.lineup(1).rules.rows
    )
    return event.replace(heats=tuple(heats), fitted=is_fitted, **_progress(plan, club.roll.ids))


def with_partners(person: Person, lineup: Lineup, ids: Mapping[str, Id]) -> Person:
    """With ids for those whom they are kept with or from, whose names may be typed in part."""

    def found(typed: str) -> list[str]:
        with suppress(InputError):
            return [typed] if is_id(typed) else [ids[name] for name in people_named(lineup, typed)]
        return [typed]

    if not (person.together or person.apart):
        return person
    pairs = {pair: tuple(one for typed in getattr(person, pair) for one in found(typed)) for pair in PAIRS}
    return person.replace(**pairs)


def _roll_of(lineups: Sequence[Lineup], club: Club, ids: Mapping[str, Id]) -> Roll:
    """The facts that the last of ``lineups`` to know each person has of them. Duties are left to the event."""
    known = {person.name: (person, lineup) for lineup in lineups for person in lineup.people}
    ids = {name: ids.get(name) or id_from("guest", club.id, name) for name in known}
    members = {}
    for name, (person, lineup) in known.items():
        member = club.members.get(ids[name])
        lasting = fields_of(member, DUTIES) if member else {}
        members[ids[name]] = Person(
            name=name, **fields_of(with_partners(person, lineup, ids), FACTS), **lasting
        )
    roll = Roll(unit=lineups[0].unit, members=members)
    return club.roll if roll == club.roll else roll


def _heat(lineups: Sequence[Lineup], people: People, raced_with: Roll | None, is_lone: bool) -> EventHeat:
    first = lineups[0]
    ids = Translation({name: member for member, name in people.names.words.items()})
    coming = []
    own = {}
    for person in first.people:
        member = ids.words[person.name]
        is_coming = person.attendance != "no"
        if is_coming:
            coming.append(member)
        usual = people.person(member, is_coming)
        if person is not usual and (keys := _differing(person, usual)):
            own[member] = with_partners(person, first, ids.words).model_dump(mode="json", include=keys)
    excerpt = Excerpt(
        heat=first.heat,
        elsewhere=ids.each(first.elsewhere),
        busy=ids.keyed(first.busy),
        pledged=ids.keyed(first.pledged),
    )
    return EventHeat(
        unit=first.unit,
        boats=tuple(_boat(lineup, ids) for lineup in lineups),
        race=first.race,
        coming=tuple(coming),
        missing=ids.each(dict.fromkeys(name for lineup in lineups for name in lineup.missing)),
        own=own,
        raced_with=raced_with,
        excerpt=excerpt if is_lone else Excerpt(),
    )


def _differing(person: Person, usual: Person) -> set[str]:
    ours = vars(person)
    theirs = vars(usual)
    return set() if ours == theirs else {key for key in ours if ours[key] != theirs[key]} - {"seat"}


def _boat(lineup: Lineup, ids: Translation) -> Boat:
    return Boat(
        rules=lineup.rules.replace(bench=ids.each(lineup.rules.bench)),
        seats=ids.placed(lineup.seating),
        told=None if lineup.previous is None else ids.placed(lineup.previous),
        stand_ins=ids.placed(lineup.stand_ins),
        proven=lineup.proven,
        advice=tuple(map(ids.advised, lineup.advice)),
        result=lineup.result,
    )


def _checked(heat: EventHeat, roll: Roll) -> EventHeat:
    """Proof and advice lapse when the facts that they were found with change."""
    has_findings = any(boat.proven or boat.advice for boat in heat.boats)
    return heat.replace(checked_with=fingerprint(heat.raced_with or roll)) if has_findings else heat


def _are_the_same(lineups: Sequence[Lineup], others: Sequence[Lineup]) -> bool:
    return list(map(id, lineups)) == list(map(id, others))


def _kind(plan: Plan) -> Kind:
    return "practice" if plan.is_practice else "regatta" if plan.is_regatta else "race day"


def _progress(plan: Plan, ids: Mapping[str, Id]) -> dict[str, Any]:
    scratched = Translation(ids).scratched(plan.scratched)
    return {"raced": plan.raced, "lone": plan.lone, "shortfalls": plan.shortfalls, "scratched": scratched}
