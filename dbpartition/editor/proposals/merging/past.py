"""Merging the heats that have been raced or finished. Each is a record of what happened, so it is taken whole."""

from collections.abc import Callable, Mapping, Sequence

from dbpartition.coach.model.club import Club
from dbpartition.coach.model.event import EventHeat
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.names import listed
from dbpartition.editor.proposals.lines import Proposal
from dbpartition.editor.proposals.merging.three_ways import Three, Words, across
from dbpartition.editor.proposals.merging.values import own_value, rule_label, rule_value

Account = tuple[bool, tuple[str, ...]]
"""Whether a side has a heat as past, and what that side says of it which another does not."""

_WHERE = {(True, False): " here", (False, True): " in the copy", (True, True): ""}


def merged_past(
    proposal: Proposal,
    heats: Mapping[int, Three[EventHeat]],
    titles: Sequence[str],
    club: Club,
    words: Callable[[str, Callable[[Account], str]], Words],
) -> dict[int, EventHeat]:
    """``heats`` are by their places among ``titles``, and at least one side has each as past.

    To race a heat counts as a change to it, so any other change on the other side is a question.
    """
    layers: list[Three[dict[str, Account]]] = [Three({}, {}, {}) for _ in titles]
    for place, heat in heats.items():
        if accounts := _accounts(heat, club):
            layers[place] = _under(_WHERE[accounts.ours[0], accounts.theirs[0]], accounts)
    chosen = across(proposal, layers, titles, lambda where: words(where, _show))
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


def _under(key: str, accounts: Three[Account]) -> Three[dict[str, Account]]:
    return accounts.map(lambda account: {key: account})


def _show(account: Account) -> str:
    is_past, said = account
    if not said:
        return "as raced" if is_past else "as it was"
    return f"{'as raced, with ' if is_past else ''}{listed(said, most=4)}"


def _accounts(heat: Three[EventHeat], club: Club) -> Three[Account] | None:
    """None if the two sides agree. That someone has joined or left the club is no change to a heat."""
    rolls = [side.raced_with for side in (heat.ours, heat.theirs) if side.raced_with]
    members = [one for one in club.members if all(one in roll.members for roll in rolls)]
    facts = heat.map(lambda side: _facts(side, members, club))
    if set(facts.ours) == set(facts.theirs):
        return None
    shared = set(facts.base).intersection(facts.ours, facts.theirs)

    def account(side: EventHeat, said: list[str]) -> Account:
        return side.raced_with is not None, tuple(fact for fact in said if fact not in shared)

    return Three(
        account(heat.base, facts.base),
        account(heat.ours, facts.ours),
        account(heat.theirs, facts.theirs),
        heat.has_base,
    )


def _facts(heat: EventHeat, members: Sequence[Id], club: Club) -> list[str]:
    """All that a heat holds, in words and in an order that is the same on any device."""
    facts = []
    for number, boat in enumerate(heat.boats, 1):
        said = [
            f"{place} {club.members[boat.seats[place]].name}"
            for place in boat.rules.places
            if boat.seats.get(place) in club.members
        ]
        said += [f"{club.members[one].name} set aside" for one in members if one in boat.rules.bench]
        said += [f"{place} kept empty" for place in sorted(boat.rules.empty)]
        said += [
            f"{label}: {rule_value(value)}"
            for rule, value in boat.rules
            if rule not in ("bench", "empty") and (label := rule_label(rule))
        ]
        facts += [f"boat {number}, {fact}" for fact in said] if len(heat.boats) > 1 else said
    for member in sorted(members):
        name = club.members[member].name
        facts += [f"{name} missing"] if member in heat.missing else []
        facts += [] if member in heat.coming else [f"{name} not coming"]
        facts += [
            f"{name}: {own_value(club, member, field, value)}"
            for field, value in sorted(heat.own.get(member, {}).items())
            # The heats that someone is there for get new numbers when another race is moved.
            if field not in ("heats", "side_given")
        ]
    return facts


def _with_roll(side: EventHeat, heat: Three[EventHeat], club: Club) -> EventHeat:
    """The side that has not raced it gets the other's roll, with anyone whom it seats and who has joined since."""
    roll = heat.ours.raced_with or heat.theirs.raced_with
    if side.raced_with or roll is None:
        return side
    seated = {member for boat in side.boats for member in boat.seats.values()} - roll.members.keys()
    joined = {one: person for one, person in club.roll.in_unit(roll.unit).members.items() if one in seated}
    return side.replace(raced_with=roll.replace(members=roll.members | joined))
