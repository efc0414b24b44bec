"""The work that every window shows, with the steps to undo and redo."""

from collections.abc import Callable
from typing import Self

from dbpartition.core.errors import InputError
from dbpartition.editor.document import Document
from dbpartition.editor.season import Season
from dbpartition.editor.stored import work_format
from dbpartition.editor.stored.work_format import Step

MAX_STEPS = 100
MAX_UNDO_BYTES = 8_000_000
MAX_SEASON_BYTES = 8_000_000
"""With its undo, this is far below the limit for a file, so that any copy of the work opens again."""


class History:
    """``listeners`` hear of every change, and whoever stores the history is the first of them.

    ``notice`` says what happened at the start, and ``unsaved`` why the last change is only in memory.
    """

    def __init__(self, steps: list[Step] | None = None, undone: list[Step] | None = None) -> None:
        self.steps = steps or [Step.of("", Season())]
        self.undone = undone or []
        self.notice = ""
        self.unsaved = ""
        self.listeners: list[Callable[[], None]] = []
        self._pieces: list[str] = []

    @classmethod
    def from_json(cls, data: bytes, source: str) -> Self | None:
        """None if ``data`` is damaged, or never was a history."""
        stored = work_format.read(data, source)
        return cls(*stored) if stored else None

    def pieces(self) -> list[str]:
        """The JSON in pieces, few of which are new after a change. Only those need be stored again."""
        self._pieces = self._pieces or work_format.pieces(self.steps, self.undone)
        return self._pieces

    def to_json(self) -> str:
        return "".join(self.pieces())

    @property
    def season(self) -> Season:
        return self.steps[-1].season

    @property
    def document(self) -> Document | None:
        """The event on show."""
        return self.steps[-1].document

    def commit(
        self, label: str, work: Document | Season, heat: int | None = None, completes: bool = False
    ) -> None:
        """``heat`` is the one in which the change was made, where the next window will open.

        A change that ``completes`` the last one takes its place, so that one Undo takes back both.
        """
        season = work if isinstance(work, Season) else self.season.showing(work)
        if heat is not None:
            season = season.replace(heat=heat)
        step = Step.of(label, season, None if isinstance(work, Season) else work)
        if step.part.key == self.steps[-1].part.key and not completes:
            return
        if len(season.events) > len(self.season.events) and step.size > MAX_SEASON_BYTES:
            raise InputError(
                f"The events have reached the limit of {MAX_SEASON_BYTES // 10**6} MB. "
                "Save a copy under Events, and delete some old ones."
            )
        step.check()
        self.steps = [*self.steps[-MAX_STEPS : -1 if completes else None], step]
        self.undone = []
        self._changed()

    def amend(self, season: Season) -> None:
        """Change only what the work remembers, which is nothing to undo."""
        last = self.steps[-1]
        self.steps[-1] = Step.of(last.label, season, last.document)
        self._changed()

    def undo(self) -> None:
        if len(self.steps) > 1:
            self.steps[-2].check()
            self.undone.append(self.steps.pop())
            self._arrive_from(self.undone[-1])

    def redo(self) -> None:
        if self.undone:
            self.undone[-1].check()
            self.steps.append(self.undone.pop())
            self._arrive_from(self.steps[-2])

    def adopt(self, other: "History") -> None:
        """Take over what another tab has stored."""
        self.steps = other.steps
        self.undone = other.undone
        self._changed()

    def follow(self, other: "History") -> None:
        """Both tabs made a change at once. This one's comes second, so that Undo leads to the other's."""
        own = self.steps[-1]
        self.adopt(other)
        if own.season.events and own.part.key != self.steps[-1].part.key:
            self.commit(own.label, own.season)
            self.notice = "Another tab made a change at the same time. Undo brings that one back."

    def _arrive_from(self, step: Step) -> None:
        season = self.season.with_sent(step.season)
        if season is self.season:
            self._changed()
        else:
            self.amend(season)

    def _changed(self) -> None:
        self.notice = ""
        self._pieces = []
        # The last change can always be undone. What a step leaves unchanged takes no room.
        while len(self.steps) > 2 and sum(map(len, self.pieces())) > self.steps[-1].size + MAX_UNDO_BYTES:
            self.steps = self.steps[1:]
            self._pieces = []
        for listener in list(self.listeners):
            listener()
