"""The words of ``vocabulary.toml``, and the plain form in which a file's words are compared with them."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files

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


HEADINGS, MENTIONS, ANSWERS = _meanings("headings"), _meanings("mentions"), _meanings("answers")
FILLERS, QUALIFIERS, DISTRACTORS, NEGATIONS, HELP_SHEETS, CAN_PADDLE = (
    frozenset(_DATA[key])
    for key in ("fillers", "qualifiers", "distractors", "negations", "help_sheets", "can_paddle")
)
OPENINGS = tuple(_DATA["openings"])
SKILLS, SECTIONS = _meanings("skills"), _meanings("sections")
_LABELS = {label: frozenset(map(plain, words)) for label, words in _DATA["labels"].items()}


def is_label(text: str, *labels: str) -> bool:
    return any(plain(text) in _LABELS[label] for label in labels)


def end_of_boat(text: str) -> str | None:
    """``"drum"`` or ``"steer"``, if that is all that the text says."""
    meaning = SKILLS.get(plain(text))
    return meaning if meaning in ("drum", "steer") else None


def words_for(table: str, column: Iterable[str]) -> dict[str, str]:
    """The meaning of each word of a table, with single letters read as the rest of this column suggests."""
    meanings, used = _meanings(table), {plain(cell) for cell in column}
    for alphabet in _DATA["alphabets"]:
        if (
            alphabet["table"] == table
            and used & set(alphabet["beside"])
            and used.isdisjoint(alphabet["unless"])
        ):
            meanings = meanings | alphabet["means"]
    return meanings
