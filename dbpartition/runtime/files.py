"""Writing a file so that a reader, or a crash, never finds half of it."""

import glob
import os
import re
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from dbpartition.core.errors import InputError

_MARKED_BYTES = 2**16
_LONGEST_STEM = 50
"""A scratch name must fit where its target's does, at four bytes a character."""


@contextmanager
def atomic_path(path: str | Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which takes the place of ``path`` if the block succeeds."""
    with _replacing(path, f".{uuid.uuid4().hex}{Path(path).resolve().suffix}", 0o666) as scratch:
        yield scratch


def write_atomically(path: str | Path, content: str | bytes) -> None:
    """Write bytes, or text as UTF-8."""
    with atomic_path(path) as scratch, _naming(path):
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)


def write_privately(path: str | Path, content: str | bytes) -> None:
    """The same for a file that holds weights, which only its owner may read if it is new.

    What a killed save leaves behind is in plain sight, as ``NAME.1a2b3c4d.unsaved``, until the next save.
    """
    target = Path(path).resolve()
    stem = target.name[:_LONGEST_STEM]
    with _replacing(path, f"{stem}.{uuid.uuid4().hex[:8]}.unsaved", 0o600) as scratch, _naming(path):
        for left_behind in target.parent.glob(f"{glob.escape(stem)}.{'[0-9a-f]' * 8}.unsaved"):
            if left_behind != scratch:
                left_behind.unlink(missing_ok=True)
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)


@contextmanager
def _replacing(path: str | Path, scratch_name: str, new_mode: int) -> Iterator[Path]:
    target = Path(path).resolve()
    scratch = target.with_name(scratch_name)
    with _naming(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not target.is_file():
            raise InputError(f"{path}: cannot write here, because it is not an ordinary file.")
        scratch.touch(mode=target.stat().st_mode if target.exists() else new_mode)
    try:
        yield scratch
        with _naming(path), scratch.open("rb+") as written:
            os.fsync(written.fileno())
        with _naming(path, " If another program has it open, close it there."):
            scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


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


def check_replaceable(path: Path | None, mark: bytes, force: bool = False) -> None:
    """Refuse to replace a file whose two ends lack the pattern ``mark``, which the command's own files have."""
    if force or path is None or not path.is_file() or not path.stat().st_size:
        return
    with path.open("rb") as file:
        start = file.read(_MARKED_BYTES)
        file.seek(max(0, path.stat().st_size - _MARKED_BYTES))
        if not re.search(mark, start + file.read()):
            raise InputError(f"{path} holds something else. Choose another name, or replace it with --force.")
