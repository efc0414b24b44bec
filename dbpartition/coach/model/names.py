"""Finding a person by a name as someone typed it, and writing lists of names."""

import difflib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from dbpartition.core.errors import InputError

SIMILAR = 0.7
"""How alike two spellings are, from 0 to 1, before one is worth suggesting for the other."""
_SIMILAR_WORD = 0.75


def name_key(name: str) -> str:
    """Return the same text for names that differ only in case, spacing, how accents are encoded or "Last, First"."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
    last, _, first = plain.partition(",")
    return " ".join(f"{first} {last}".split())


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


class NameMatcher:
    """Finds who, of some ``names``, is meant by a name from another file or from the keyboard.

    A name fits *exactly* if it is the same but for case, accents, spacing or order. It fits *loosely* if it is a
    nickname, or a shorter or longer form, as "Ada F." is of "Ada Fenwold". A name that is merely alike fits nobody:
    it may be another person's, so ``closest`` and ``suggestions`` are only for asking the coach.
    """

    def __init__(self, names: Iterable[str], nicknames: Iterable[tuple[str, str]] = ()) -> None:
        """``nicknames`` are pairs of a name and its nickname."""
        self._words = {name: _words(name) for name in names}
        self._by_key = {name_key(name): name for name in self._words}
        self._by_spelling: dict[str, set[str]] = defaultdict(set)
        self._by_word: dict[str, set[str]] = defaultdict(set)
        for name, words in self._words.items():
            for spelling in ("".join(words), " ".join(sorted(words))):
                self._by_spelling[spelling].add(name)
            for word in words:
                self._by_word[word].add(name)
        for name, nickname in nicknames:
            self._by_spelling["".join(_words(nickname))].add(name)
        # A name that is part of a longer one has its rarest word in it.
        self._by_rarest: dict[str, set[str]] = defaultdict(set)
        for name, words in self._words.items():
            rarest = min(_without_initials(words), key=lambda word: len(self._by_word[word]), default="")
            self._by_rarest[rarest].add(name)

    def is_exact(self, typed: str, name: str) -> bool:
        """Tell whether ``typed`` fits one of its ``candidates`` exactly, and not just loosely."""
        return sorted("".join(_words(typed))) == sorted("".join(self._words[name]))

    def candidates(self, typed: str, may_be_longer: bool = True) -> list[str]:
        """Return those whom ``typed`` fits exactly, or if there are none, those whom it fits loosely."""
        if same := self._by_key.get(name_key(typed)):
            return [same]
        if not (words := _words(typed)):
            return []
        spelled = self._by_spelling.get("".join(words)) or self._by_spelling.get(
            " ".join(sorted(words)), set()
        )
        near = min(
            (self._by_word.get(word, set()) for word in _without_initials(words)), key=len, default=set()
        )
        near = near.union(*(self._by_rarest.get(word, ()) for word in words))
        loose = {name for name in near if _is_part(words, self._words[name])}
        loose |= {name for name in near if may_be_longer and _is_part(self._words[name], words)}
        return sorted({name for name in spelled if self.is_exact(typed, name)} or spelled | loose)

    def identify(self, typed: str) -> str:
        """Return the same text for all the ways in which one person's name is written."""
        return fits[0] if len(fits := self.candidates(typed)) == 1 else name_key(typed)

    def match(self, typed: Iterable[str]) -> dict[str, str]:
        """Return the person for each of a file's names that fits only one.

        A loose fit counts only if no other name in the file fits that person too.
        """
        found = {name: fits[0] for name in typed if len(fits := self.candidates(name)) == 1}
        claims = Counter({name_key(name): person for name, person in found.items()}.values())
        return {
            name: person
            for name, person in found.items()
            if claims[person] == 1 or self.is_exact(name, person)
        }

    def closest(self, typed: str, taken: Iterable[str] = (), likeness: float = SIMILAR) -> str | None:
        """Return someone who is not ``taken``, of whose name ``typed`` could be a misspelling."""
        free = {" ".join(self._words[name]): name for name in sorted(self._words.keys() - set(taken))}
        close = difflib.get_close_matches(" ".join(_words(typed)), free, n=1, cutoff=likeness)
        return free[close[0]] if close else None

    def suggestions(self, typed: str) -> list[str]:
        """Return whom to ask the coach about: those it fits, or else the closest, or else any with a like word."""
        if found := self.candidates(typed) or [*filter(None, [self.closest(typed)])]:
            return found
        alike = (
            difflib.get_close_matches(word, self._by_word, cutoff=_SIMILAR_WORD)
            for word in _without_initials(_words(typed))
        )
        return list(
            dict.fromkeys(name for words in alike for word in words for name in sorted(self._by_word[word]))
        )


def find_name(typed: str, names: Iterable[str], where: str = "the roster") -> str:
    """Return the one of ``names`` that ``typed`` is, or is short for. Anything else is an ``InputError``."""
    known = list(names)
    if typed in known:
        return typed
    matcher = NameMatcher(known)
    fits = matcher.candidates(typed, may_be_longer=False)
    if len(fits) == 1:
        return fits[0]
    if fits:
        raise InputError(f'"{typed}" could be {_either(sorted(fits, key=known.index))}: give the full name.')
    near = matcher.suggestions(typed)
    hint = f" Did you mean {_either(near[:3])}?" if near else ""
    raise InputError(f'Nobody in {where} is called "{typed}".{hint}')


def is_part_of(typed: str, names: Iterable[str]) -> bool:
    """Tell whether one of ``names`` has every word of ``typed``."""
    return any(set(_plain_words(typed)) <= set(_plain_words(name)) for name in names)


def _words(name: str) -> list[str]:
    """Split a name into plain words, without the number that a list in a chat puts before it."""
    return _plain_words(re.sub(r"^\d+ ?[.)-]", "", name))


def _plain_words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unaccented(name_key(text)))


def _without_initials(words: list[str]) -> list[str]:
    return [word for word in words if len(word) > 1 or not word.isalpha()]


def _is_part(part: list[str], whole: list[str]) -> bool:
    """Tell whether each word of ``part`` is in ``whole``, or is the initial of one of its other words."""
    rest = [word for word in whole if word not in part]
    return all(word in whole or (word.isalpha() and any(other[0] == word for other in rest)) for word in part)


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
