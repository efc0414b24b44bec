"""The work that every window shows, with the steps to undo and redo."""

from collections.abc import Callable
from typing import Self

from dbpartition.editor import work_format
from dbpartition.editor.document import Document
from dbpartition.editor.season import Season
from dbpartition.editor.work_format import Step

MAX_STEPS = 100
MAX_UNDO_BYTES = 8_000_000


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
        stored = work_format.read(data, source)
        return cls(*stored) if stored else None

    def pieces(self) -> list[str]:
        """The JSON in pieces, few of which are new after a change. Only those need be stored again."""
        return work_format.pieces(self.steps, self.undone)

    def to_json(self) -> str:
        return "".join(self.pieces())

    @property
    def season(self) -> Season:
        return self.steps[-1].season

    @property
    def document(self) -> Document | None:
        """The event on show."""
        return self.season.shown

    def commit(self, label: str, work: Document | Season) -> None:
        season = work if isinstance(work, Season) else self.season.showing(work)
        if season.keys == self.season.keys:
            return
        self.steps = _affordable([*self.steps[-MAX_STEPS:], Step(label, season)])
        self.undone = []
        self._changed()

    def undo(self) -> None:
        if len(self.steps) > 1:
            self.steps[-2].check()
            self.undone.append(self.steps.pop())
            self._changed()

    def redo(self) -> None:
        if self.undone:
            self.undone[-1].check()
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
        if own.season.events and own.season.keys != self.season.keys:
            self.commit(own.label, own.season)
            self.notice = "Another tab made a change at the same time. Undo brings that one back."

    def _changed(self) -> None:
        self.notice = ""
        for listener in list(self.listeners):
            listener()


def _affordable(steps: list[Step]) -> list[Step]:
    """The last two steps, and as many before them as there is room for. An unchanged event takes none."""
    kept = set(steps[-1].season.keys)
    size = 0
    for count, step in enumerate(reversed(steps)):
        if not kept.issuperset(step.season.keys):
            size += sum(len(event.work) for event in step.season.stored if event.key not in kept)
            kept.update(step.season.keys)
        if size > MAX_UNDO_BYTES and count >= 2:
            return steps[-count:]
    return steps
