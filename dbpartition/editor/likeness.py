"""Which members some unknown names may be. Likeness only suggests it: the coach decides."""

from collections.abc import Mapping, Sequence

from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.names import NameMatcher, name_key
from dbpartition.coach.model.people import Person

_MOST_GUESSES = 60
"""Each compares a name with the whole club."""


def likely_members(strangers: Sequence[Person], members: Mapping[Id, Person]) -> dict[str, Id]:
    """For each stranger's name, one member at most: by part of it, by its spelling, or by a word and a weight."""
    ids = {person.name: member for member, person in members.items()}
    matcher = NameMatcher(ids)
    found = matcher.match(person.name for person in strangers)
    for person in [person for person in strangers if person.name not in found][:_MOST_GUESSES]:
        taken = set(found.values())
        free = [member for member in members.values() if member.name not in taken]
        if name := matcher.closest(person.name, taken) or _namesake(person, free):
            found[person.name] = name
    return {typed: ids[name] for typed, name in found.items()}


def is_cut_short(typed: str, name: str) -> bool:
    """As "Ada" and "Ada F." are of "Ada Fenwold"."""

    def whole_words(text: str) -> int:
        return sum(len(word.strip(".")) > 1 for word in text.split())

    return whole_words(typed) < whole_words(name)


def _namesake(person: Person, members: Sequence[Person]) -> str | None:
    """Of those who share a first or a last name with them, as after a marriage, the nearest in weight."""
    words = set(name_key(person.name).split())
    sharing = [member for member in members if not words.isdisjoint(name_key(member.name).split())]
    nearest = min(sharing, key=lambda member: abs((member.weight or 0) - (person.weight or 0)), default=None)
    return nearest.name if nearest else None
