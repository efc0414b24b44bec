"""The words of ``vocabulary.toml``, and the plain form in which a file's words are compared with them."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files

from dbpartition.coach.rules import PERSON_RULES

_DATA = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Lower-case words with one space between them: ``"Größe(cm)"`` is ``"grosse cm"``. Ticks are words."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text)
    letters = (c for c in unicodedata.normalize("NFKD", spaced.casefold()) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+|[✓✔✅☑√✗✘❌☐←→↔]", "".join(letters)))


@cache
def _meanings(table: str) -> dict[str, str]:
    return {plain(word): meaning for meaning, words in _DATA[table].items() for word in words}


HEADINGS = _meanings("headings") | {plain(rule.field): rule.field for rule in PERSON_RULES if rule.column}
MENTIONS = _meanings("mentions")
ANSWERS = _meanings("answers")
FILLERS = frozenset(_DATA["fillers"])
QUALIFIERS = frozenset(_DATA["qualifiers"])
DISTRACTORS = frozenset(_DATA["distractors"])
NEGATIONS = frozenset(_DATA["negations"])
HELP_SHEETS = frozenset(_DATA["help_sheets"])
CAN_PADDLE = frozenset(_DATA["can_paddle"])
OPENINGS = tuple(_DATA["openings"])
SKILLS = _meanings("skills")
SECTIONS = _meanings("sections")
_LABELS = {label: frozenset(map(plain, words)) for label, words in _DATA["labels"].items()}


def is_label(text: str, *labels: str) -> bool:
    return any(plain(text) in _LABELS[label] for label in labels)


def end_of_boat(text: str) -> str | None:
    """``"drum"`` or ``"steer"``, if that is all that the text says."""
    meaning = SKILLS.get(plain(text))
    return meaning if meaning in ("drum", "steer") else None


def words_for(table: str, column: Iterable[str]) -> dict[str, str]:
    """The meaning of each word of a table, with single letters read as the rest of this column suggests."""
    meanings = _meanings(table)
    used = {plain(cell) for cell in column}
    for alphabet in _DATA["alphabets"]:
        if (
            alphabet["table"] == table
            and used & set(alphabet["beside"])
            and used.isdisjoint(alphabet["unless"])
        ):
            meanings = meanings | alphabet["means"]
    return meanings
