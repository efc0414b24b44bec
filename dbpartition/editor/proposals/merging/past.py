"""Merging the heats that have been raced or finished. Each is a record of what happened, so it is taken whole."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from dbpartition.coach.model.club import Club, Roll
from dbpartition.coach.model.event import EventHeat
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Person
from dbpartition.editor.proposals.lines import Group
from dbpartition.editor.proposals.merging.facts import Fact, of_boat, of_people, words_for
from dbpartition.editor.proposals.merging.three_ways import ABSENT, Merger, Three, Words

Account = tuple[bool, tuple[str, ...]]
"""Whether a side has a heat as past, and what that side says of it which another does not."""

_WHERE = {(True, False): " here", (False, True): " in the copy", (True, True): ""}


def merged_past(
    merger: Merger, club: Club, heats: Mapping[int, Three[EventHeat]], titles: Sequence[str], done: str
) -> dict[int, EventHeat]:
    """``heats`` are by their places among ``titles``, and at least one side has each as ``done``.

    To race a heat counts as a change to it, so any other change on the other side is a question.
    """
    layers: list[Three[dict[str, Account]]] = [
        _accounts(heats[place], club) if place in heats else Three((), {}, {}) for place in range(len(titles))
    ]
    chosen = merger.across(
        layers, titles, lambda where: Words(Group.SEATS, f"A change to what was {done}{where}", _show)
    )
    merged = {}
    for place, heat in heats.items():
        if chosen[place]:
            side = heat.ours if chosen[place] == layers[place].ours else heat.theirs
        elif heat.ours.raced_with and heat.theirs.raced_with:
            side = heat.unasked()
        else:
            side = heat.ours if heat.ours.raced_with else heat.theirs
        merged[place] = _with_roll(side, heat, club)
    return merged


def _show(account: Account) -> str:
    is_past, said = account
    if not said:
        return "as raced" if is_past else "as it was"
    return f"{'as raced, with ' if is_past else ''}{listed(said, most=4)}"


def _accounts(heat: Three[EventHeat], club: Club) -> Three[dict[str, Account]]:
    """Under the words for where it is past, unless the two sides agree.

    Where one side has yet to race it, that someone has joined or left the club, or has other facts, is no change to
    it. Nor are the numbers of someone's races.
    """
    if heat.ours == heat.theirs:
        return Three((), {}, {})
    kept = [side.raced_with.in_unit(club.unit) for side in (heat.ours, heat.theirs) if side.raced_with]
    joined = {one for one in club.members if any(one not in roll.members for roll in kept)}
    apart = _differences(*kept) if len(kept) == 2 else []

    def facts_of(side: EventHeat) -> dict[tuple[str, Fact], Any]:
        people = (
            side.raced_with.in_unit(club.unit).members if side.raced_with and len(kept) == 2 else club.members
        )
        raced_with = {("", fact): getattr(people[fact.of], fact.field) for fact in apart if fact.of in people}
        return raced_with | _facts(side, people)

    keys = {key: None for side in (*heat.bases, heat.ours, heat.theirs) for key in facts_of(side)}
    words = {
        (boat, fact): found
        for boat, fact in keys
        if fact.of not in joined and fact.field != "heats" and (found := words_for(club, fact))
    }

    def in_words(side: EventHeat) -> list[str]:
        facts = facts_of(side)
        return [
            f"{boat}{said.subject} {said.show(facts.get((boat, fact), ABSENT))}"
            for (boat, fact), said in words.items()
            if (boat, fact) in facts or fact.kind not in ("seat", "rule")
        ]

    said = heat.map(in_words)
    if said.ours == said.theirs:
        return Three((), {}, {})
    shared = set(said.base).intersection(said.ours, said.theirs)
    where = _WHERE[heat.ours.raced_with is not None, heat.theirs.raced_with is not None]
    return heat.map(
        lambda side: {
            where: (side.raced_with is not None, tuple(one for one in in_words(side) if one not in shared))
        }
    )


def _differences(ours: Roll, theirs: Roll) -> list[Fact]:
    """The facts in which two rolls differ. A heat shows its people by their present names, whatever they were."""
    return [
        Fact("own", member, key)
        for member, person in ours.members.items()
        if (other := theirs.members.get(member, person)) != person
        for key in Person.model_fields
        if key != "name" and not Three((), getattr(person, key), getattr(other, key)).stays
    ]


def _facts(heat: EventHeat, people: Container[Id]) -> dict[tuple[str, Fact], Any]:
    """All that a heat holds. Where it has several boats, a boat's facts are under the words for it."""
    facts: dict[tuple[str, Fact], Any] = {}
    for number, boat in enumerate(heat.boats, 1):
        seats = {Fact("seat", place): one for place, one in boat.seats.items() if one in people}
        lead = f"boat {number}, " if heat.boats[1:] else ""
        facts |= {(lead, fact): value for fact, value in (seats | of_boat(boat)).items()}
    return facts | {("", fact): value for fact, value in of_people(heat).items()}


def _with_roll(side: EventHeat, heat: Three[EventHeat], club: Club) -> EventHeat:
    """The side that has not raced it gets the other's roll, with anyone whom it seats and who has joined since."""
    roll = heat.ours.raced_with or heat.theirs.raced_with
    if side.raced_with or roll is None:
        return side
    seated = {member for boat in side.boats for member in boat.seats.values()} - roll.members.keys()
    joined = {one: person for one, person in club.roll.in_unit(roll.unit).members.items() if one in seated}
    return side.replace(raced_with=roll.replace(members=roll.members | joined))
