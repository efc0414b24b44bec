"""Writing a file so that a reader, or a crash, never finds half of it."""

import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from dbpartition.core.errors import InputError


@contextmanager
def atomic_path(path: str | Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which takes the place of ``path`` if the block succeeds."""
    target = Path(path).resolve()
    scratch = target.with_name(f".{uuid.uuid4().hex}{target.suffix}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists() and not target.is_file():
            raise InputError(f"{path}: cannot write here, because it is not an ordinary file.")
        scratch.touch(mode=target.stat().st_mode if target.exists() else 0o666)
    except OSError as error:
        raise InputError(f"{path}: cannot write here ({error.strerror}).") from error
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def write_atomically(path: str | Path, content: str | bytes) -> None:
    """Write bytes, or text as UTF-8."""
    with atomic_path(path) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)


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
