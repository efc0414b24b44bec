"""A second process for slow jobs, so that the page stays alive and a job can really be stopped."""

import asyncio
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any, TypeVar

from dbpartition.core.errors import InputError
from dbpartition.editor.window import Stopped
from dbpartition.runtime.processes import Process, ProcessDied

Result = TypeVar("Result")


@dataclass
class Job:
    label: str
    fraction: float | None = None
    stopped: bool = False


class Worker:
    """Runs one job at a time. ``listeners`` hear when ``job`` starts, advances and ends."""

    def __init__(self) -> None:
        self.job: Job | None = None
        self.listeners: list[Callable[[], None]] = []
        self._process = Process()
        self._process.start(_load_planner)  # While the coach is still choosing a file.

    async def run(self, label: str, function: Callable[..., Result], *arguments: Any) -> Result:
        """The result of ``function(progress, *arguments)``."""
        if self.job:
            raise InputError(f"{self.job.label} is still under way. Wait for it, or stop it.")
        job = self.job = Job(label)
        loop = asyncio.get_running_loop()

        def progress(done: int, total: int) -> None:
            job.fraction = done / total if total > 1 else None
            loop.call_soon_threadsafe(self._tell)

        try:
            self._tell()
            result = await asyncio.to_thread(self._process.run_reporting, progress, function, *arguments)
        except ProcessDied:
            if not job.stopped:
                raise InputError(f"{label} ended unexpectedly. Nothing was changed.") from None
        except asyncio.CancelledError:
            self.close()  # Or the next job would wait for this one.
            raise
        except InputError:
            raise
        except Exception as error:
            traceback.print_exc()
            raise InputError(f"That failed, and nothing was changed: {error!r}") from error
        finally:
            self.job = None
            self._tell()
        if job.stopped:
            raise Stopped
        return result

    def stop(self) -> None:
        if self.job:
            self.job.stopped = True
            self.close()

    def close(self) -> None:
        self._process.kill()

    def _tell(self) -> None:
        for listener in list(self.listeners):
            listener()


def _load_planner() -> None:
    import_module("dbpartition.coach.planner")
