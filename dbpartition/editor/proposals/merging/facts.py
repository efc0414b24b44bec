"""A heat as separate facts, each of which is merged by itself; their words; and the way back."""

from typing import Any, Literal, NamedTuple

from dbpartition.coach.edits import changed_person
from dbpartition.coach.model.boat import BoatRules
from dbpartition.coach.model.club import Club
from dbpartition.coach.model.event import Boat, EventHeat, Places
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.seats import ENDS
from dbpartition.coach.rules import BOAT_RULES
from dbpartition.coach.rules.crew import GenderRanges
from dbpartition.editor.proposals.lines import Group
from dbpartition.editor.proposals.merging.three_ways import ABSENT, Words
from dbpartition.editor.proposals.words import in_names, value_of

_FLAGS = {
    "coming": ("not coming", "coming"),
    "missing": ("here", "missing"),
    "bench": ("may race", "set aside"),
    "empty": ("open", "kept empty"),
}
"""The lists whose items are facts, with the words for someone or something that is not in one, and is."""
_LABELS = {rule.field: rule.control.label for rule in BOAT_RULES if rule.control}


class Fact(NamedTuple):
    """``of`` is a member, a place or a rule. Only what is someone's ``own`` has a ``field``."""

    kind: Literal["coming", "missing", "own", "rule", "bench", "empty", "stand_in", "seat"]
    of: str
    field: str = ""


Facts = dict[Fact, Any]


def of_people(heat: EventHeat) -> Facts:
    return (
        {Fact("coming", member): True for member in heat.coming}
        | {Fact("missing", member): True for member in heat.missing}
        | {Fact("own", one, key): value for one, fields in heat.own.items() for key, value in fields.items()}
    )


def of_boat(boat: Boat) -> Facts:
    """All but its seats, which go together."""
    return (
        {Fact("rule", rule): value for rule, value in boat.rules if rule not in _FLAGS}
        | {Fact("bench", member): True for member in boat.rules.bench}
        | {Fact("empty", place): True for place in boat.rules.empty}
        | {Fact("stand_in", end): member for end, member in boat.stand_ins.items()}
    )


def heat_with(heat: EventHeat, facts: Facts) -> EventHeat:
    own: dict[Id, dict[str, Any]] = {}
    for fact in sorted(fact for fact in facts if fact.kind == "own"):
        own.setdefault(fact.of, {})[fact.field] = facts[fact]
    return heat.replace(coming=tuple(_of("coming", facts)), missing=tuple(_of("missing", facts)), own=own)


def boat_with(facts: Facts, seats: Places, told: Places | None) -> Boat:
    """One side may have made it smaller than the other's seats."""
    rules = BoatRules(**_of("rule", facts), bench=tuple(_of("bench", facts)))
    stand_ins = _of("stand_in", facts)
    return Boat(
        rules=rules.replace(empty=tuple(place for place in _of("empty", facts) if place in rules.places)),
        seats=rules.within(seats),
        told=told,
        stand_ins={end: stand_ins[end] for end in ENDS if end in stand_ins and end not in seats},
    )


def words_for(club: Club, fact: Fact) -> Words | None:
    """None for what the coach does not set, and for whoever has left the club."""
    kind, of, field = fact

    def flag(value: object) -> str:
        return _FLAGS[kind][value is not ABSENT]

    def own(value: object) -> str:
        person = changed_person(club.members[of], **{} if value is ABSENT else {field: value})
        return value_of(in_names(person, club), field, club.unit) or "as usual"

    if kind == "seat":
        return Words(Group.SEATS, of, lambda member: club.names.get(member, "empty"))
    if kind == "empty":
        return Words(Group.SEATS, of, flag)
    if kind == "rule" and of != "sums_as_raced":
        return Words(Group.SEATS, _LABELS.get(of, of.replace("_", " ").capitalize()), _rule_value)
    if of in club.members and field != "side_given":
        return Words(Group.OWN, club.members[of].name, own if kind == "own" else flag)
    return None


def _of(kind: str, facts: Facts) -> dict[str, Any]:
    """In an order that is the same on any device."""
    return {fact.of: facts[fact] for fact in sorted(facts) if fact.kind == kind}


def _rule_value(value: object) -> str:
    match value:
        case None:
            return "not set"
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:g}"
        case (int(least), int(most)):
            return f"{least}-{most}"
        case tuple():
            return GenderRanges().show(dict(value)) or "not set"
    return str(value)
