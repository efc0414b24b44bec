"""The file that keeps the editor's history, saved after each change, with a spare copy beside it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from dbpartition.core.errors import InputError
from dbpartition.editor.history import History
from dbpartition.runtime.files import write_privately


class WorkFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.spare = path.with_name(f"{path.name}.spare")
        self.history = self._load()
        self.history.listeners.append(self._save)

    def _save(self) -> None:
        try:
            if self.path.is_file():  # It may have been made empty, for anyone to read.
                self.path.chmod(0o600)
            write_privately(self.path, self.history.to_json())
            write_privately(self.spare, History(self.history.steps[-2:]).to_json())
            self.history.unsaved = ""
        except (OSError, InputError) as error:
            self.history.unsaved = f"Your changes are not being saved. {error}"

    def _load(self) -> History:
        if not self.path.exists() or not (self.path.stat().st_size or self.spare.exists()):
            return History()
        if history := _read(self.path):
            return history
        # Without a spare copy, it may be somebody's roster and never was ours.
        if not (self.spare.exists() and (history := _read(self.spare))):
            raise InputError(
                f"{self.path} is damaged, or is not the editor's file, and was left alone. "
                "Move it away, or choose another file with --work."
            )
        kept = self.path.with_name(f"{self.path.name}.damaged-{datetime.now():%Y%m%d-%H%M%S-%f}")
        self.path.rename(kept)
        write_privately(self.path, history.to_json())
        history.notice = (
            "The saved file was damaged, so your work was restored from its spare copy. "
            f"The damaged file is kept as {kept}."
        )
        return history


@contextmanager
def open_work_file(path: Path) -> Iterator[WorkFile]:
    """No second editor can take it meanwhile."""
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
        yield WorkFile(path)
    finally:
        lock.release()


def _read(path: Path) -> History | None:
    return History.from_json(path.read_bytes(), str(path))
