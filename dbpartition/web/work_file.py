"""The file that keeps the editor's history, saved after each change, with a spare copy beside it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from dbpartition.core.errors import InputError
from dbpartition.editor.history import History
from dbpartition.runtime.files import write_atomically


class WorkFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.spare = path.with_name(f"{path.name}.spare")
        self.history = self._load()
        self.history.listeners.append(self._save)

    def _save(self) -> None:
        try:
            write_atomically(self.path, self.history.to_json(), private=True)
            write_atomically(self.spare, History(self.history.steps[-2:]).to_json(), private=True)
            self.history.unsaved = ""
        except (OSError, InputError) as error:
            self.history.unsaved = f"Your changes are not being saved. {error}"

    def _load(self) -> History:
        """Whatever is in either file is used, kept under another name, or left alone."""
        if not (_has_content(self.path) or _has_content(self.spare)):
            return History()
        if history := _read(self.path):
            return history
        # Without a spare copy, it may be somebody's roster and never was ours.
        if not (history := _read(self.spare)):
            raise InputError(
                f"{self.path if _has_content(self.path) else self.spare} is damaged, or is not the editor's "
                "file, and was left alone. Move it away, or choose another file with --work."
            )
        restored = "so your work was restored from its spare copy."
        if self.path.exists():
            kept = self.path.with_name(f"{self.path.name}.damaged-{datetime.now():%Y%m%d-%H%M%S-%f}")
            self.path.rename(kept)
            history.notice = f"The saved file was damaged, {restored} The damaged file is kept as {kept}."
        else:
            history.notice = f"The saved file was gone, {restored}"
        write_atomically(self.path, history.to_json(), private=True)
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


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _read(path: Path) -> History | None:
    return History.from_json(path.read_bytes(), str(path)) if path.exists() else None
