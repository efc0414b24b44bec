"""The one document that every window shows, with the steps to undo and redo."""

from collections.abc import Callable
from functools import cached_property
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from dbpartition.coach.storage import parse_json
from dbpartition.core.errors import InputError
from dbpartition.editor.document import Document

MAX_STEPS = 100
MAX_HISTORY_BYTES = 8_000_000


class Step(BaseModel):
    """The document after a change, and what the change was."""

    model_config = ConfigDict(populate_by_name=True)

    label: str = ""
    document: Document | None = Field(default=None, alias="work")

    @cached_property
    def text(self) -> str:
        return self.model_dump_json(round_trip=True, by_alias=True)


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
                return cls(stored.steps, stored.undone)
        except (ValueError, TypeError, KeyError, RecursionError):
            return None
        raise InputError(
            f"{source} has format {content['format']}, and this version reads format 1: upgrade."
        )

    def to_json(self) -> str:
        # Joined as text, so that a step is serialised once and not at every later change.
        steps = ",\n".join(step.text for step in self.steps)
        undone = ",\n".join(step.text for step in self.undone)
        return f'{{"format": 1, "undone": [{undone}], "steps": [\n{steps}]}}\n'

    @property
    def document(self) -> Document | None:
        return self.steps[-1].document

    def commit(self, label: str, document: Document) -> None:
        if document == self.document:
            return
        self.steps = [*self.steps[-MAX_STEPS:], Step(label=label, work=document)]
        self.undone = []
        while len(self.steps) > 2 and sum(len(step.text) for step in self.steps) > MAX_HISTORY_BYTES:
            del self.steps[0]
        self._changed()

    def undo(self) -> None:
        if len(self.steps) > 1:
            self.undone.append(self.steps.pop())
            self._changed()

    def redo(self) -> None:
        if self.undone:
            self.steps.append(self.undone.pop())
            self._changed()

    def _changed(self) -> None:
        self.notice = ""
        for listener in list(self.listeners):
            listener()
