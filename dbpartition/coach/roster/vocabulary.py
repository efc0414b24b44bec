"""The words of ``vocabulary.toml``, and the plain form in which a file's words are compared with them."""

import re
import tomllib
from collections.abc import Container, Iterable, Iterator
from functools import cache, lru_cache
from importlib.resources import files

from dbpartition.coach.model.names import unaccented
from dbpartition.coach.rules import PERSON_RULES

_DATA = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))
_LONGEST_PHRASE = 4
HAN = "\u3400-\u9fff"
TICKS = "✓✔✅☑☒√👍✗✘✖❌☐👎❓"


@lru_cache(maxsize=16384)
def plain(text: str) -> str:
    """Lower-case words with one space between them: ``"Größe(cm)"`` is ``"grosse cm"``. Ticks are words."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", "✓" if text == "+" else text)
    return " ".join(re.findall(rf"[^\W_]+|[{TICKS}←→↔]", unaccented(spaced.casefold())))


def without_aside(heading: str) -> str:
    return re.sub(r"[(\[].*", "", heading)


def phrases(text: str, known: Container[str]) -> Iterator[str]:
    """A text cut into the longest phrases that are known, and single words. Chinese has no spaces to go by."""
    words = re.findall(rf"[{HAN}]|[^ {HAN}]+", plain(text))
    while words:
        joint = "" if re.match(f"[{HAN}]", words[0]) else " "
        size = next((n for n in range(_LONGEST_PHRASE, 1, -1) if joint.join(words[:n]) in known), 1)
        yield joint.join(words[:size])
        del words[:size]


@cache
def meanings_in(table: str) -> dict[str, str]:
    """Return the meaning of each word in one table of the vocabulary."""
    return {plain(word): meaning for meaning, words in _DATA[table].items() for word in words}


def words_in(table: str) -> dict[str, frozenset[str]]:
    """Return the words for each meaning in one table of the vocabulary."""
    return {key: frozenset(map(plain, words)) for key, words in _DATA[table].items()}


HEADINGS = meanings_in("headings") | {plain(rule.field): rule.field for rule in PERSON_RULES if rule.column}
REPLIES = meanings_in("replies")
ANSWERS = meanings_in("answers") | REPLIES
SKILLS = meanings_in("skills")
SECTIONS = meanings_in("sections")
FILLERS = frozenset(_DATA["fillers"])
QUALIFIERS = frozenset(_DATA["qualifiers"])
NEGATIONS = frozenset(_DATA["negations"])
RESERVATIONS = frozenset(_DATA["reservations"])
LESSER_SHEETS = frozenset(_DATA["lesser_sheets"])
OPENINGS = frozenset(_DATA["openings"])
CALENDAR = words_in("calendar")
MONTHS = {word: n for n, words in enumerate(_DATA["calendar"]["months"], start=1) for word in words.split()}
TOPICS = words_in("topics") | {
    "distractor": frozenset(_DATA["distractors"]),
    "other": frozenset(_DATA["other_subjects"]),
    "negation": NEGATIONS,
    "reservation": RESERVATIONS,
}
TOPIC_WORDS = frozenset().union(*TOPICS.values())
PATTERNS = {meaning: "|".join(patterns) for meaning, patterns in _DATA["patterns"].items()}
_LABELS = words_in("labels")


def is_label(text: str, *labels: str) -> bool:
    return any(plain(text) in _LABELS[label] for label in labels)


def end_of_boat(text: str) -> str | None:
    """``"drum"`` or ``"steer"``, if that is all that the text says."""
    meaning = SKILLS.get(plain(text))
    return meaning if meaning in ("drum", "steer") else None


def words_for(table: str, column: Iterable[str]) -> dict[str, str]:
    """The meaning of each word of a table, with the doubtful ones read as the rest of this column suggests."""
    meanings = meanings_in(table)
    used = {plain(cell) for cell in column}
    for alphabet in _DATA["alphabets"]:
        if (
            alphabet["table"] == table
            and used & set(alphabet["beside"])
            and used.isdisjoint(alphabet["unless"])
        ):
            meanings = meanings | alphabet["means"]
    return meanings
