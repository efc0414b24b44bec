"""Which of a club's people a file's names are."""

from collections.abc import Collection

from dbpartition.coach import members
from dbpartition.coach.model.names import name_key
from dbpartition.coach.model.people import Person, Roster
from dbpartition.coach.roster import Members
from dbpartition.core.errors import InputError
from dbpartition.editor.document import Document, Renamed
from dbpartition.editor.season import Season

Pairs = dict[str, str]
"""The name in the editor for each name in a file that has one."""
Fates = dict[str, str | None]
"""For each name that is no longer in use: what that person is called now, or None if they were removed."""

_MISTYPED = 0.87
_MOST_GUESSES = 60
_LIKE_WEIGHTS = 0.1
"""Two who share only part of a name are two people if their weights differ by more than this share."""


def in_sheet(document: Document, name: str) -> str:
    """What the spreadsheet calls someone."""
    people = document.club.sheet.people
    return people[name].name if name in people else name


def paired(document: Document, roster: Roster) -> Pairs:
    """By the same name; by a longer or a shorter one at a like weight; by another spelling at the same weight."""
    pairs = same_names(document, roster)
    taken = set(pairs.values())
    unit = document.latest.unit
    free = {person.name: person for person in document.plan.people if person.name not in taken}
    new = {
        p.name: members.weighed_in(p, roster.unit or unit, unit) for p in roster.people if p.name not in pairs
    }
    finder = Members(Roster(unit=unit, people=tuple(free.values())))
    pairs |= {
        typed: name for typed, name in finder.match(new).items() if _weigh_alike(new[typed], free[name])
    }
    for person in [person for person in new.values() if person.name not in pairs][:_MOST_GUESSES]:
        close = finder.closest(person.name, pairs.values(), _MISTYPED)
        if close and person.weight and person.weight == free[close].weight:
            pairs[person.name] = close
    return pairs


def paired_in_order(document: Document, roster: Roster) -> Pairs:
    """For the same rows, to some of which another encoding or column has given other names."""
    pairs = same_names(document, roster)
    taken = set(pairs.values())
    known = [name for name in document.club.sheet.people if name not in taken]
    typed = [person.name for person in roster.people if person.name not in pairs]
    return (
        pairs | dict(zip(typed, known, strict=True)) if len(typed) == len(known) else paired(document, roster)
    )


def new_names(document: Document, pairs: Pairs, even_shorter: bool) -> dict[str, str]:
    """A name follows a file where that has changed, unless it has only been cut short, as to "Ada F."."""

    def whole_words(text: str) -> int:
        return sum(len(word.strip(".")) > 1 for word in text.split())

    here = document.latest.by_name
    return {
        name: typed
        for typed, name in pairs.items()
        if name in here
        and typed != in_sheet(document, name)
        and (even_shorter or whole_words(typed) >= whole_words(name))
    }


def check_distinct(pairs: Pairs, roster: Roster) -> None:
    """Someone may have been given a name here that the file has for somebody else."""
    renamed = {name_key(name): typed for typed, name in pairs.items()}
    for person in roster.people:
        if person.name not in pairs and (other := renamed.get(name_key(person.name))):
            raise InputError(
                f"{roster.reading.source} has both {other} and {person.name}, and here {other} is called "
                f"{person.name}. Give {person.name} another name under Roster, and open it again."
            )


def club_of(roster: Roster, season: Season) -> Document | None:
    """The club that has most of these people, if half of the fewer are among the others."""
    clubs = [(len(paired(one, roster)), one) for one in season.each_club]
    fitting = [
        (count, one) for count, one in clubs if 0 < min(len(one.plan.people), len(roster.people)) <= 2 * count
    ]
    return max(fitting, key=lambda found: found[0])[1] if fitting else None


def fates(renamed: Renamed, in_use: Collection[str]) -> Fates:
    found: Fates = {}
    for old, new in reversed(renamed):
        found[old] = found.get(new, new) if new else None
    return {old: new if new in in_use else None for old, new in found.items() if old not in in_use}


def without_leavers(document: Document, roster: Roster) -> tuple[Roster, list[str]]:
    """An old chart or list brings nobody back. Also those whom it would have."""
    gone = {
        name_key(old) for old, new in fates(document.club.renamed, document.latest.by_name).items() if not new
    }
    people = tuple(person for person in roster.people if name_key(person.name) not in gone)
    return roster.model_copy(update={"people": people}), [
        p.name for p in roster.people if name_key(p.name) in gone
    ]


def same_names(document: Document, roster: Roster) -> Pairs:
    """Someone who was renamed or removed here is known by their name in the spreadsheet first."""
    given = {name_key(person.name): person.name for person in roster.people}
    by_sheet = {name_key(person.name): name for name, person in document.club.sheet.people.items()}
    pairs = {given[key]: name for key, name in by_sheet.items() if key in given}
    taken = set(pairs.values())
    by_editor = {name_key(name): name for name in document.latest.by_name if name not in taken}
    return {given[key]: name for key, name in by_editor.items() if key in given} | pairs


def _weigh_alike(one: Person, other: Person) -> bool:
    return not (one.weight and other.weight) or abs(one.weight - other.weight) <= _LIKE_WEIGHTS * other.weight
