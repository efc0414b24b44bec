"""Finding the members whom another file names."""

import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from dbpartition.coach.model.names import name_key
from dbpartition.coach.model.people import Roster
from dbpartition.coach.roster.vocabulary import plain


def _words(name: str) -> list[str]:
    """Without the number that a list in a chat puts before it."""
    words = plain(name_key(re.sub(r"^\d+ ?[.)-]", "", name))).split()
    return [word for word in words if word.isalnum()]


def _full(words: list[str]) -> list[str]:
    """Without initials."""
    return [word for word in words if len(word) > 1 or not word.isalpha()]


def _is_part(part: list[str], whole: list[str]) -> bool:
    """Each word is in the other name, or is the initial of one that is left."""
    rest = [word for word in whole if word not in part]
    return all(word in whole or (word.isalpha() and any(other[0] == word for other in rest)) for word in part)


class Members:
    def __init__(self, roster: Roster) -> None:
        self._exact = {name_key(person.name): person.name for person in roster.people}
        self._words = {person.name: _words(person.name) for person in roster.people}
        self._spellings: dict[str, set[str]] = defaultdict(set)
        self._by_word: dict[str, set[str]] = defaultdict(set)
        for name, words in self._words.items():
            for spelling in ("".join(words), " ".join(sorted(words))):
                self._spellings[spelling].add(name)
            for word in words:
                self._by_word[word].add(name)
        # A name that is part of a longer one has its rarest word in it.
        self._by_rarest: dict[str, set[str]] = defaultdict(set)
        for name, words in self._words.items():
            self._by_rarest[min(_full(words), key=lambda word: len(self._by_word[word]), default="")].add(
                name
            )
        for heading, meaning in roster.reading.columns.items():
            for name, nickname in roster.cells.get(heading, {}).items() if meaning == "nickname" else ():
                self._spellings["".join(_words(nickname))].add(name)

    def __call__(self, typed: str) -> bool:
        return bool(self.candidates(typed))

    def identify(self, typed: str) -> str:
        """The same for all the ways in which one member's name is written."""
        return fits[0] if len(fits := self.candidates(typed)) == 1 else name_key(typed)

    def is_whole(self, typed: str, name: str) -> bool:
        """Whether it is the same name, but for its case, spacing, accents or order."""
        return sorted("".join(_words(typed))) == sorted("".join(self._words[name]))

    def candidates(self, typed: str) -> list[str]:
        """Whom it could mean: by their whole name or nickname, or else by a shorter or a longer one."""
        if exact := self._exact.get(name_key(typed)):
            return [exact]
        if not (words := _words(typed)):
            return []
        whole = self._spellings.get("".join(words)) or self._spellings.get(" ".join(sorted(words)), set())
        longer = min((self._by_word.get(word, set()) for word in _full(words)), key=len, default=set())
        near = longer.union(*(self._by_rarest.get(word, ()) for word in words))
        partial = {n for n in near if _is_part(words, self._words[n]) or _is_part(self._words[n], words)}
        return sorted({name for name in whole if self.is_whole(typed, name)} or whole | partial)

    def match(self, typed: Iterable[str]) -> dict[str, str]:
        """The member for each name that fits only one. A part of a name does not claim someone who is taken."""
        found = {name: fits[0] for name in set(typed) if len(fits := self.candidates(name)) == 1}
        claims = Counter({name_key(name): member for name, member in found.items()}.values())
        return {
            name: member
            for name, member in found.items()
            if claims[member] == 1 or self.is_whole(name, member)
        }

    def closest(self, typed: str, taken: Iterable[str], likeness: float) -> str | None:
        """Someone not yet taken, of whose name this could be a misspelling."""
        free = {" ".join(self._words[name]): name for name in self._words.keys() - set(taken)}
        close = difflib.get_close_matches(" ".join(_words(typed)), free, n=1, cutoff=likeness)
        return free[close[0]] if close else None
