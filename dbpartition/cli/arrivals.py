"""Who has come, and late arrivals, as a coach types them on the dock."""

from collections.abc import Sequence
from contextlib import suppress

from dbpartition.coach import edits
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import find_name, is_part_of, name_key
from dbpartition.coach.model.people import Person
from dbpartition.coach.rules.pairs import people_named
from dbpartition.core.errors import InputError


def arrived(saved: edits.Saved, typed: str, heat: int = 1) -> edits.Saved:
    """Make a reserve of ``"Ada"``, or of someone new, written as ``"Ola Brenn=72kg left female"``."""
    from dbpartition.coach.roster import (
        typed_fields,  # Most repairs do without the reader, which is slow to import.
    )

    lineup = edits.lineup_at(saved, heat)
    name, _, details = (part.strip() for part in typed.partition("="))
    fields = typed_fields(name, details, lineup.unit)
    try:
        # With a weight, "Sam B" is a guest, unless a member has those very words in their name.
        known = [own for own in lineup.by_name if "weight" not in fields or is_part_of(name, [own])]
        found = find_name(name, known, "the lineup")
    except InputError as error:
        if "weight" not in fields:
            raise InputError(f'{error} For someone new, write --arrive "{name}=72kg left".') from None
        person = edits.changed_person(Person(name="the late arrival", side_given=False), name=name, **fields)
        return edits.add_person(saved, person, heat)
    if fields and name_key(found) != name_key(name) and (lineup.place_of(found) or found in lineup.elsewhere):
        raise InputError(f"{found} is in a boat already. If this is someone new, give their full name.")
    return edits.update_person(edits.mark_present(saved, found, heat), found, heat, **fields)


def attending(lineup: Lineup, here: Sequence[str], also: Sequence[str]) -> Lineup:
    """With only those who are ``here``, if any are named, and those who have ``also`` come."""
    if here:
        lineup = edits.update_people(lineup, {person.name: {"attendance": "no"} for person in lineup.people})
    for typed in (*here, *also):
        for one in [typed] if "=" in typed else _known(lineup, typed):
            lineup = _come(lineup, one)
    return lineup


def _known(lineup: Lineup, typed: str) -> list[str]:
    try:
        return people_named(lineup, typed)
    except InputError as error:
        raise InputError(
            f'{error} For a guest, add their weight and side, as in "Ola Brenn=72kg left".'
        ) from None


def _come(lineup: Lineup, typed: str) -> Lineup:
    """An inactive member who has come to a practice paddles."""
    with suppress(InputError):
        lineup = edits.update_person(lineup, typed.partition("=")[0].strip(), active=True)
    return arrived(lineup, typed)
