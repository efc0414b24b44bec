"""The far end of a job: what runs in the second worker."""

import lzma
import pickle
import traceback
from importlib import import_module
from typing import Any

from pyodide.ffi import to_js


def prepare() -> None:
    for module in ("editor.jobs", "coach.planner", "solver.highs"):
        import_module(f"dbpartition.{module}")


def decompressed(pack: Any) -> Any:
    return to_js(lzma.decompress(pack.to_bytes()))


def answer(task: Any, progress: Any) -> Any:
    """A pickled job and its arguments in; a pickled result and error out."""
    try:
        job, arguments = pickle.loads(task.to_bytes())
        return to_js(pickle.dumps((job(progress, *arguments), None)))
    except Exception as error:
        error.add_note(f"In its own worker: {traceback.format_exc()}")
        return to_js(pickle.dumps((None, error)))
