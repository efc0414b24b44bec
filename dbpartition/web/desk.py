"""The one copy of the work that every tab shows, with its history, saved after each change."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field

from dbpartition.core.errors import InputError
from dbpartition.runtime.files import atomic_path
from dbpartition.web.work import Work

MAX_STEPS = 100
MAX_HISTORY_BYTES = 8_000_000


class Step(BaseModel):
    """The work after a change, and what the change was."""

    label: str = ""
    work: Work | None = None

    @cached_property
    def text(self) -> str:
        return self.model_dump_json(round_trip=True)


class _File(BaseModel):
    format: Literal[1]
    undone: list[Step]
    steps: list[Step] = Field(min_length=1)


class Desk:
    """``notice`` says what happened at the start, and ``unsaved`` why the last change is only in memory."""

    def __init__(self, path: Path) -> None:
        self.path, self.spare = path, path.with_name(f"{path.name}.spare")
        self.steps, self.undone = [Step()], list[Step]()
        self.notice = self.unsaved = ""
        self.listeners: list[Callable[[], None]] = []
        self._load()

    @property
    def work(self) -> Work | None:
        return self.steps[-1].work

    def commit(self, label: str, work: Work) -> None:
        if work == self.work:
            return
        self.steps, self.undone = [*self.steps, Step(label=label, work=work)][-MAX_STEPS - 1 :], []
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
        self._save()
        for listener in list(self.listeners):
            listener()

    def _save(self) -> None:
        try:
            _write(self.path, self.steps, self.undone)
            _write(self.spare, self.steps[-2:], [])
            self.unsaved = ""
        except (OSError, InputError) as error:
            self.unsaved = f"Your changes are not being saved. Save a copy under Share. {error}"

    def _load(self) -> None:
        if not self.path.exists() or not (self.path.stat().st_size or self.spare.exists()):
            return
        found = _read(self.path)
        if found is None:
            # Without a spare copy, it may be somebody's roster and never was ours.
            if not (found := _read(self.spare) if self.spare.exists() else None):
                raise InputError(
                    f"{self.path} is damaged, or is not the editor's file, and was left alone. "
                    "Move it away, or choose another file with --work."
                )
            kept = self.path.with_name(f"{self.path.name}.damaged-{datetime.now():%Y%m%d-%H%M%S-%f}")
            self.path.rename(kept)
            _write(self.path, found.steps, [])
            self.notice = (
                "The saved file was damaged, so your work was restored from its spare copy. "
                f"The damaged file is kept as {kept}."
            )
        self.steps, self.undone = found.steps, found.undone


@contextmanager
def open_desk(path: Path) -> Iterator[Desk]:
    """The desk in ``path``, which no second editor can take meanwhile."""
    path = path.expanduser().resolve()
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not an ordinary file: give --work a name such as regatta.json.")
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(path.with_name(f".{path.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"Another editor has {path} open. Use that one, or choose another file with --work."
        ) from None
    try:
        yield Desk(path)
    finally:
        lock.release()


def _read(path: Path) -> _File | None:
    try:
        content = json.loads(path.read_bytes())
        if content["format"] <= 1:
            return _File.model_validate(content)
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    raise InputError(f"{path} has format {content['format']}, and this version reads format 1: upgrade.")


def _write(path: Path, steps: list[Step], undone: list[Step]) -> None:
    # Joined as text, so that a step is serialised once and not at every later change.
    done, ahead = (",\n".join(step.text for step in some) for some in (steps, undone))
    with atomic_path(path) as scratch:
        scratch.chmod(0o600)
        scratch.write_text(f'{{"format": 1, "undone": [{ahead}], "steps": [\n{done}]}}\n', encoding="utf-8")
