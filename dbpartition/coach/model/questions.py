"""How a file is to be read, and the questions whose answers say so."""

import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from dbpartition.coach.model.problems import Hint

StatedUnit = Literal["kg", "lb", "jin"]
Setting = Literal[
    "unit", "columns", "sheets", "heat", "boat", "date", "encoding", "weights", "teams", "rows", "words"
]


@dataclass(frozen=True)
class Answer:
    """One choice: its words, and the value that it gives to a setting."""

    label: str
    setting: Setting
    value: Any
    option: str = ""
    """The command line's name for the setting, where it has another."""

    def __str__(self) -> str:
        values = list(map(str, self.value if isinstance(self.value, tuple) else [self.value]))
        option = self.option or self.setting.removesuffix("s")
        options = " ".join(f"--{option} {_quoted(value)}" for value in values)
        is_plain = len(values) == 1 and self.label in (values[0], values[0].partition("=")[2])
        return options if is_plain else f"{options} ({self.label})"


@dataclass(frozen=True)
class Question(Hint):
    """The ways in which a file could be read. The command line names their options, and the editor lists them."""

    answers: tuple[Answer, ...]
    lead: str = "Add"
    """The command line's words before the options."""

    def __str__(self) -> str:
        *others, last = map(str, self.answers)
        if len(others) > 1:
            return "\n  ".join([f"{self.lead} one of these:", *others, last])
        return f"{self.lead} {' or '.join([*others, last])}."


@dataclass(frozen=True)
class WordQuestion(Question):
    """What a ``word`` of a schedule means. The answers are the usual ones, and the coach may give another."""

    word: str = ""

    @classmethod
    def about(cls, word: str, meanings: Iterable[str]) -> Self:
        return cls(tuple(map(cls((), word=word).meaning, meanings)), word=word)

    def meaning(self, words: str) -> Answer:
        return Answer(words, "words", (f"{self.word}={words}",), "races-word")

    def __str__(self) -> str:
        return f"{super().__str__()}\nA meaning may have several parts, as in {self.meaning('women 50+')}."


@dataclass(frozen=True)
class Settings:
    """What the coach has said about a file.

    ``columns`` are ``"meaning=Heading"``. ``weights`` are ``"Name=61.5 kg"``, each in place of an unusual one.
    ``teams``, ``rows`` and ``words`` are for a schedule, as ``read_schedule`` takes them.
    """

    unit: StatedUnit | None = None
    columns: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    heat: int | None = None
    boat: int | None = None
    date: str | None = None
    encoding: str | None = None
    weights: tuple[str, ...] = ()
    teams: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()
    words: tuple[str, ...] = ()

    def answered(self, answer: Answer) -> Self:
        """What was said of other columns and weights still holds."""
        adds_up = answer.setting in ("columns", "weights", "rows", "words")
        value = (*getattr(self, answer.setting), *answer.value) if adds_up else answer.value
        changes: dict[str, Any] = {answer.setting: value}
        return replace(self, **changes)


def _quoted(value: str) -> str:
    """Double quotes suit every shell, as long as nothing inside them is expanded."""
    if re.search(r'["$`!\\]', value):
        return shlex.quote(value)
    return value if re.fullmatch(r"[\w.=:/-]+", value) else f'"{value}"'
