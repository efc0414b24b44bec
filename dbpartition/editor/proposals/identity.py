"""Which club a file is for, and which of its members each name in it is."""

from collections.abc import Mapping, Sequence

from dbpartition.coach.model.club import Club
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.names import NameMatcher, listed, name_key
from dbpartition.coach.model.people import Person
from dbpartition.editor.habits import Habit
from dbpartition.editor.likeness import likely_members
from dbpartition.editor.proposals.lines import Group, Proposal

_MOST_TO_PAIR = 80
"""Beyond so many new names, or members who are not in a file, only the likely pairs are offered."""


def club_for(proposal: Proposal, people: Sequence[Person], usual: str | None) -> Club | None:
    """The club that has most of these people. If they are mostly strangers, the coach says whether they join it."""
    season = proposal.season
    clubs = sorted(season.clubs, key=lambda club: club.id != season.find(season.shown).club)
    if not clubs:
        return None
    counts = [len(by_name(people, club, season.habits_of(club.id))) for club in clubs]
    club = clubs[counts.index(max(counts))]
    if 2 * max(counts) >= min(len(club.members), len(people)):
        return club
    names = listed([person.name for person in people], most=3)
    text = f"Most of its people are not in your club. It has {names}."
    options = {"join": "They are of my club", "apart": "It is another club"}
    return None if proposal.choose(Group.QUESTIONS, "club", text, options, usual) == "apart" else club


def by_name(people: Sequence[Person], club: Club, habits: Sequence[Habit]) -> dict[str, Id]:
    """Those whose name leaves no doubt: it is a member's or a former member's, here or in an earlier file.

    The first of ``habits`` is of the file most like this one. Its names count before the club's own.
    """
    in_files = [{name_key(cells["name"]): member for member, cells in habit.said.items()} for habit in habits]
    in_club = {name_key(person.name): member for member, person in club.members.items()}
    left = {name_key(name): member for member, name in club.gone.items()}
    keys = {person.name: name_key(person.name) for person in people}
    found: dict[str, Id] = {}
    for among in (club.members, club.gone):
        for names in (*in_files[:1], in_club, *in_files[1:], left):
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


def by_likeness(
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
