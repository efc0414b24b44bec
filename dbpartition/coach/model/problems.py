"""Problems and notes whose advice depends on where it is read.

Each is a fact, which reads the same everywhere, and a typed hint. As text, a hint names options of the
command line. Another front end words it from its type and fields, and never from that text.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from dbpartition.core.errors import InputError

if TYPE_CHECKING:
    from pydantic import ValidationError


@dataclass(frozen=True)
class Hint:
    """The words that follow a fact, and point to a control."""

    def __str__(self) -> str:
        return ""


@dataclass(frozen=True)
class Note:
    """Something that the coach should know."""

    fact: str
    hint: Hint | None = None

    def __str__(self) -> str:
        return f"{self.fact} {self.hint or ''}".strip()


class Problem(InputError):
    """Bad input, with a hint on how to mend it."""

    def __init__(self, fact: str, hint: Hint | None = None) -> None:
        super().__init__(fact, hint)  # These are what a pickle carries to another process.
        self.fact = fact
        self.hint = hint

    def __str__(self) -> str:
        return str(Note(self.fact, self.hint))


def as_note(message: object) -> Note:
    """The fact and the hint of any error, note or text."""
    if isinstance(message, Problem | Note):
        return Note(message.fact, message.hint)
    return Note(str(message))


def located(place: str, message: object) -> Problem:
    """A problem, with the file or the row in which it lies."""
    note = as_note(message)
    return Problem(f"{place}: {note.fact}", note.hint)


def first_fault(error: ValidationError) -> str:
    """The first thing that pydantic found, in a line."""
    fault = error.errors()[0]
    where = ".".join(str(part) for part in fault["loc"])
    what = fault["msg"].removeprefix("Value error, ").rstrip(".")
    if fault["type"] == "extra_forbidden":
        what = "there is no such rule"
    return f"{where}: {what[0].lower()}{what[1:]}" if where and fault["type"] != "value_error" else what
