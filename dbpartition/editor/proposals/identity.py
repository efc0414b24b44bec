"""Which club a file is for, and which of its members each name in it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dbpartition.coach.model.club import Club
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.names import NameMatcher, listed, name_key
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.seats import SMALL_ROWS
from dbpartition.editor.habits import Habit
from dbpartition.editor.likeness import likely_members
from dbpartition.editor.proposals.lines import Group, Proposal

_MOST_TO_PAIR = 80
"""Beyond so many new names, or members who are not in a file, only the likely pairs are offered."""
_FEWEST_IN_A_CLUB = 2 * SMALL_ROWS
"""Fewer strangers than fill a boat are not asked about, where they would usually join."""


@dataclass(frozen=True)
class Identities:
    """Who the names in a file are. ``decided`` are those of which the coach has said it."""

    ids: dict[str, Id]
    decided: set[str]
    absent: dict[Id, Person]
    """The members whom it does not name."""


def club_for(proposal: Proposal, people: Sequence[Person], usual: str | None) -> Club | None:
    """The club that has most of these people. If they are mostly strangers, the coach says whether they join it."""
    season = proposal.season
    clubs = sorted(season.clubs, key=lambda club: club.id != season.find(season.shown).club)
    if not clubs:
        return None
    counts = [len(_by_name(people, club, season.habits_of(club.id))) for club in clubs]
    club = clubs[counts.index(max(counts))]
    are_guests = usual == "join" and len(people) < _FEWEST_IN_A_CLUB
    if are_guests or 2 * max(counts) >= min(len(club.members), len(people)):
        return club
    names = listed([person.name for person in people], most=3)
    text = f"Most of its people are not in your club. It has {names}."
    options = {"join": "They are of my club", "apart": "It is another club"}
    return None if proposal.choose(Group.QUESTIONS, "club", text, options, usual) == "apart" else club


def identified(
    proposal: Proposal,
    people: Sequence[Person],
    club: Club,
    habits: Sequence[Habit] = (),
    matched: Mapping[str, Id] | None = None,
) -> Identities:
    """By their names, or as the reader has ``matched`` them. The coach is asked wherever a name leaves a doubt.

    The first of ``habits`` is of the file most like this one.
    """

    def unnamed() -> dict[Id, Person]:
        named = set(ids.values())
        return {member: person for member, person in club.members.items() if member not in named}

    disputed = _disputed(proposal, people, club, habits)
    ids = {name: member for name, member in disputed.items() if member}
    others = unnamed()
    rest = [person for person in people if person.name not in disputed]
    if matched is None:
        ids |= _by_name(rest, club.replace(roll=club.roll.replace(members=others)), habits)
    else:
        ids |= {one.name: matched[one.name] for one in rest if matched.get(one.name) in others}
    alike = _by_likeness(proposal, [person for person in people if person.name not in ids], unnamed())
    ids |= alike
    return Identities(ids, {*disputed, *alike}, unnamed())


def _disputed(
    proposal: Proposal, people: Sequence[Person], club: Club, habits: Sequence[Habit]
) -> dict[str, Id]:
    """Who the coach says is meant by each name that an earlier file had for someone else. Nobody is ""."""
    before = {key: member for habit in reversed(habits) for key, member in _names_in(habit).items()}
    now = {name_key(person.name): member for member, person in club.members.items()}
    keys = {name_key(person.name): person.name for person in people}
    answers: dict[str, Id] = {}
    for key, name in keys.items():
        earlier = before.get(key, "")
        owner = now.get(key, "")
        if earlier not in club.members or earlier == owner:
            continue
        called = club.members[earlier].name
        is_listed_too = name_key(called) in keys
        has_caught_up = is_listed_too and before.get(name_key(called), earlier) == earlier
        if not has_caught_up if owner else is_listed_too:
            options = {
                earlier: f"{called}, who was {name} in an earlier file",
                owner: f"The member who is {name} now" if owner else "Someone else",
            }
            answer = proposal.choose(Group.QUESTIONS, earlier, f"Who is {name} in this file?", options)
            answers[name] = answer if answer and answer not in answers.values() else ""
    return answers


def _by_name(people: Sequence[Person], club: Club, habits: Sequence[Habit]) -> dict[str, Id]:
    """Those whose name is a member's or a former member's: here, or failing that, in an earlier file."""
    in_club = {name_key(person.name): member for member, person in club.members.items()}
    left = {name_key(name): member for member, name in club.gone.items()}
    keys = {person.name: name_key(person.name) for person in people}
    found: dict[str, Id] = {}
    for among in (club.members, club.gone):
        for names in (in_club, *map(_names_in, habits), left):
            free = among.keys() - found.values()
            found = {name: names[key] for name, key in keys.items() if names.get(key) in free} | found
    if strangers := [name for name in keys if name not in found]:
        named = set(found.values())
        others = {person.name: member for member, person in club.members.items() if member not in named}
        matcher = NameMatcher(others)
        fits = {
            name: typed for typed, name in matcher.match(strangers).items() if matcher.is_exact(typed, name)
        }
        found |= {typed: others[name] for name, typed in fits.items()}
    return found


def _by_likeness(
    proposal: Proposal, strangers: Sequence[Person], others: Mapping[Id, Person]
) -> dict[str, Id]:
    """Those whom the coach says are one of the ``others``, who are the members that a file does not name."""
    if not (strangers and others):
        return {}
    found = {
        name: member
        for name, member in likely_members(strangers, others).items()
        if proposal.tick(Group.SAME, member, f"{name} is {others[member].name}", ticked=False)
    }
    for person in strangers if max(len(strangers), len(others)) <= _MOST_TO_PAIR else ():
        options = {member: other.name for member, other in others.items() if member not in found.values()}
        if person.name not in found and options:
            options = {"": "Someone new", **options}
            if member := proposal.choose(Group.OTHER_NAME, "is", person.name, options, usual=""):
                found[person.name] = member
    return found


def _names_in(habit: Habit) -> dict[str, Id]:
    return {name_key(cells["name"]): member for member, cells in habit.said.items()}
