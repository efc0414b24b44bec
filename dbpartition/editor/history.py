"""The one document that every window shows, with the steps to undo and redo."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import BaseModel, Field

from dbpartition.coach.storage import parse_json
from dbpartition.core.errors import InputError
from dbpartition.editor.document import Document

MAX_STEPS = 100
MAX_HISTORY_BYTES = 8_000_000


class Step(BaseModel):
    """The document after a change, as it is stored, and what the change was.

    A stored document is checked only when it is reached: a phone would take seconds over a hundred.
    """

    label: str = ""
    work: dict[str, Any] | None = None

    @classmethod
    def of(cls, label: str, document: Document) -> Self:
        step = cls(label=label, work=document.model_dump(mode="json", round_trip=True, by_alias=True))
        step.document = document
        return step

    @cached_property
    def document(self) -> Document | None:
        return None if self.work is None else Document.model_validate(self.work)

    @cached_property
    def text(self) -> str:
        return self.model_dump_json()


class _Stored(BaseModel):
    format: Literal[1]
    undone: list[Step]
    steps: list[Step] = Field(min_length=1)


class History:
    """``listeners`` hear of every change, and whoever stores the history is the first of them.

    ``notice`` says what happened at the start, and ``unsaved`` why the last change is only in memory.
    """

    def __init__(self, steps: list[Step] | None = None, undone: list[Step] | None = None) -> None:
        self.steps = steps or [Step()]
        self.undone = undone or []
        self.notice = ""
        self.unsaved = ""
        self.listeners: list[Callable[[], None]] = []

    @classmethod
    def from_json(cls, data: bytes, source: str) -> Self | None:
        """None if ``data`` is damaged, or never was a history."""
        try:
            content = parse_json(data)
            if content["format"] <= 1:
                stored = _Stored.model_validate(content)
                return cls(stored.steps, stored.undone) if _is_whole(stored.steps[-1]) else None
        except (ValueError, TypeError, KeyError, RecursionError):
            return None
        raise InputError(
            f"{source} has format {content['format']}, and this version reads format 1: upgrade."
        )

    def pieces(self) -> list[str]:
        """The JSON in pieces, few of which are new after a change. Only those need be stored again."""
        undone = _separated(self.undone)
        steps = _separated(self.steps)
        return ['{"format": 1, "undone": [', *undone, '], "steps": [\n', *steps, "]}\n"]

    def to_json(self) -> str:
        return "".join(self.pieces())

    @property
    def document(self) -> Document | None:
        return self.steps[-1].document

    def commit(self, label: str, document: Document) -> None:
        if document == self.document:
            return
        self.steps = [*self.steps[-MAX_STEPS:], Step.of(label, document)]
        self.undone = []
        while len(self.steps) > 2 and sum(len(step.text) for step in self.steps) > MAX_HISTORY_BYTES:
            del self.steps[0]
        self._changed()

    def undo(self) -> None:
        if len(self.steps) > 1:
            _check(self.steps[-2])
            self.undone.append(self.steps.pop())
            self._changed()

    def redo(self) -> None:
        if self.undone:
            _check(self.undone[-1])
            self.steps.append(self.undone.pop())
            self._changed()

    def adopt(self, other: "History") -> None:
        """Take over what another tab has stored."""
        self.steps = other.steps
        self.undone = other.undone
        self._changed()

    def follow(self, other: "History") -> None:
        """Both tabs made a change at once. This one's comes second, so that Undo leads to the other's."""
        own = self.steps[-1]
        self.adopt(other)
        if own.document and own.document != self.document:
            self.commit(own.label, own.document)
            self.notice = "Another tab made a change at the same time. Undo brings that one back."

    def _changed(self) -> None:
        self.notice = ""
        for listener in list(self.listeners):
            listener()


def _separated(steps: list[Step]) -> list[str]:
    return [piece for step in steps for piece in (",\n", step.text)][1:]


def _is_whole(step: Step) -> bool:
    try:
        return step.work is None or step.document is not None
    except (ValueError, TypeError, KeyError):
        return False


def _check(step: Step) -> None:
    if not _is_whole(step):
        raise InputError("That step was damaged where it was stored, so your work stays as it is.")
