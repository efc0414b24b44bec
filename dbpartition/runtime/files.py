"""Writing files: never half of one, and never over one whose loss the user has not agreed to."""

import glob
import os
import re
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from dbpartition.core.errors import InputError

_MARKED_BYTES = 2**16
_LONGEST_STEM = 50
"""A scratch name must fit where its target's does, at four bytes a character."""
_SECONDS_TO_WAIT = 10

Harm = Callable[[Path], str | None]
"""What would be lost or exposed by replacing a file, as words to follow its name. None if nothing would."""


@contextmanager
def atomic_path(path: str | Path, private: bool = False) -> Iterator[Path]:
    """Yield an empty scratch file, which takes the place of ``path`` if the block succeeds.

    Only its owner may read a ``private`` file, whoever could read the one before. What a killed save leaves
    behind is in plain sight, as ``NAME.1a2b3c4d.unsaved``, until the next save.
    """
    target = Path(path).resolve()
    stem = target.name[:_LONGEST_STEM]
    scratch = target.with_name(f"{stem}.{uuid.uuid4().hex[:8]}.unsaved")
    with _naming(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not target.is_file():
            raise InputError(f"{path}: cannot write here, because it is not an ordinary file.")
        for left_behind in target.parent.glob(f"{glob.escape(stem)}.{'[0-9a-f]' * 8}.unsaved"):
            left_behind.unlink(missing_ok=True)
        scratch.touch(mode=0o600 if private else target.stat().st_mode if target.exists() else 0o666)
    try:
        with _naming(path):
            yield scratch
            with scratch.open("rb+") as written:
                os.fsync(written.fileno())
        with _naming(path, " If another program has it open, close it there."):
            scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def write_atomically(path: str | Path, content: str | bytes, private: bool = False) -> None:
    """Write bytes, or text as UTF-8."""
    with atomic_path(path, private) as scratch, scratch.open("rb+") as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def locked(path: str | Path) -> Iterator[None]:
    """Take turns with other processes at checking and then replacing a file.

    ``NAME.being-saved`` is there meanwhile. One whose process has been killed is taken over.
    """
    from filelock import SoftFileLock, Timeout  # The app, which has no processes, lacks it.

    target = Path(path).resolve()
    lock = target.with_name(f"{target.name[:_LONGEST_STEM]}.being-saved")
    with _naming(path):
        try:
            turn = SoftFileLock(lock).acquire(timeout=_SECONDS_TO_WAIT)
        except Timeout:
            raise InputError(
                f"{path} is being saved by another program. If it is not, delete {lock}."
            ) from None
    with turn:
        yield


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """For libraries that write their own files: a failure that names no file, as on a full disk, names ``folder``.

    TensorBoard's thread hands its failure to the caller as well, so its own traceback is left out.
    """
    report = threading.excepthook
    threading.excepthook = lambda raised: None if isinstance(raised.exc_value, OSError) else report(raised)
    try:
        yield
    except OSError as error:
        if error.strerror and not error.filename:
            error.filename = str(folder)
        raise
    finally:
        threading.excepthook = report


@contextmanager
def _naming(path: str | Path, advice: str = "") -> Iterator[None]:
    """The user knows nothing of the scratch file, so a failure names theirs."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot write here ({error.strerror}).{advice}") from error


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None] = ()) -> None:
    """Before long work, refuse an output that cannot be written or that would replace another file of the job."""
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if (target := path.resolve()) in taken:
            raise InputError(f"{path} is named twice, so one file would replace the other.")
        taken.add(target)
        folder = next(parent for parent in target.parents if parent.exists())
        if (
            (target.exists() and not target.is_file())
            or not folder.is_dir()
            or not os.access(folder, os.W_OK)
        ):
            raise InputError(f"{path}: cannot write here.")


def check_harmless(path: Path, harm: Harm, force: bool = False) -> None:
    """The one place that decides whether a file may be replaced: it may if that does no harm, or by ``force``."""
    if not force and path.is_file() and path.stat().st_size and (found := harm(path)):
        raise InputError(f"{path} {found}. Choose another name, or replace it with --force.")


def check_replaceable(path: Path | None, mark: bytes, force: bool = False) -> None:
    """For a file that can be made again. The command's own have the pattern ``mark`` near one of their ends."""

    def harm(existing: Path) -> str | None:
        with existing.open("rb") as file:
            start = file.read(_MARKED_BYTES)
            file.seek(max(0, existing.stat().st_size - _MARKED_BYTES))
            return None if re.search(mark, start + file.read()) else "holds something else"

    if path:
        check_harmless(path, harm, force)
