"""Finding a person by a name as someone typed it."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence

from dbpartition.core.errors import InputError


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing, how accents are encoded or "Last, First"."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    last, _, first = plain.partition(",")
    return " ".join(f"{first} {last}".split())


def _words(name: str) -> set[str]:
    unaccented = (c for c in unicodedata.normalize("NFKD", name_key(name)) if not unicodedata.combining(c))
    return set(re.findall(r"\w+", "".join(unaccented)))


def find_name(typed: str, names: Iterable[str], where: str = "the roster", partial: bool = True) -> str:
    """The one of ``names`` that ``typed`` means.

    With ``partial``, a first or last name will do, or a name without its accents, if it fits one person.
    """
    known = list(names)
    if typed in known:
        return typed
    key = name_key(typed)
    words = _words(typed)
    loose = [name for name in known if words and words <= _words(name)]
    matches = [name for name in known if name_key(name) == key] or (loose if partial else [])
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise InputError(f'"{typed}" could be {_either(matches)}: give the full name.')
    by_key = {name_key(name): name for name in known}
    near = loose or [by_key[close] for close in difflib.get_close_matches(key, by_key, cutoff=0.7)]
    near = near or [name for name in known if difflib.get_close_matches(key, _words(name), cutoff=0.75)]
    hint = f" Did you mean {_either(near[:3])}?" if near else ""
    raise InputError(f'Nobody in {where} is called "{typed}".{hint}')


def is_part_of(typed: str, names: Iterable[str]) -> bool:
    """Whether it is all or part of any of these names."""
    return any(_words(typed) <= _words(name) for name in names)


def listed(names: Sequence[str], most: int | None = 12, last: str = "and") -> str:
    """``"Ann, Bo and Cy"``, with semicolons if a name has a comma, and the names after ``most`` counted."""
    shown = [*names[:most], f"{len(names) - most} others"] if most and len(names) > most + 1 else list(names)
    separator = "; " if any("," in name for name in shown) else ", "
    return f" {last} ".join(filter(None, [separator.join(shown[:-1]), *shown[-1:]]))


def counted(count: int, thing: str) -> str:
    """``"1 race"`` or ``"2 races"``."""
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def _either(names: list[str]) -> str:
    return " or ".join(f'"{name}"' for name in names)
