"""Opening a workbook in a process of its own.

The workbook library allocates a sheet's whole rectangle, and aborts the process when it cannot. A few
kilobytes with one far-away cell ask for gigabytes, so the reading is done elsewhere, under a cap.
"""

import contextlib
import os
import sys
import time
from collections.abc import Callable
from typing import Any

from dbpartition.coach.roster.workbook import content, markup
from dbpartition.coach.roster.workbook.content import Failure, Sheet

MAX_MEMORY = 400 * 2**20
MAX_SECONDS = 20


def unpack(data: bytes) -> list[Sheet] | Failure:
    if sys.platform == "emscripten":  # A browser has no processes, and caps the worker that runs this.
        return content.read_sheets(data)
    import cloudpickle

    from dbpartition.runtime.processes import Process, ProcessDied

    # As code, since importing the package there would take longer than the reading, and half of the cap.
    for module in (sys.modules[__name__], content, markup):
        cloudpickle.register_pickle_by_value(module)
    deadline = time.monotonic() + MAX_SECONDS

    def read(only: list[str] | None) -> Any:
        if (left := deadline - time.monotonic()) > 0:
            with contextlib.suppress(ProcessDied, TimeoutError, MemoryError):
                return process.run(_under_cap, content.read_sheets, data, only, timeout=left / 2)
        return "too large"

    with Process() as process:
        if (sheets := read(None)) != "too large" or isinstance(unread := read([]), str):
            return sheets
        # One sheet has brought the process down, which is no reason to give up the others.
        alone = [read([sheet["name"]]) for sheet in unread]
    return [unread[n] if isinstance(found, str) else found[n] for n, found in enumerate(alone)]


def _under_cap(function: Callable[..., Any], *arguments: Any) -> Any:
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())  # An abort would print there.
    with contextlib.suppress(ImportError, ValueError):  # Windows has no such cap, and macOS refuses it.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    return function(*arguments)
