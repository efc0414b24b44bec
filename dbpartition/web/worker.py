"""Slow jobs, run apart from the editor, so that the page stays alive and a job can really be stopped."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from dbpartition.core.errors import InputError
from dbpartition.editor.host import Result, Stopped
from dbpartition.editor.jobs import Progress


class Died(Exception):
    """What ran a job was killed, or crashed."""


class Runner(Protocol):
    """Another Python than the editor's. After its death, a new one takes the next job."""

    async def run(self, progress: Progress, job: Callable[..., Result], *arguments: Any) -> Result:
        """The result of ``job(progress, *arguments)``, or :class:`Died`."""

    async def read(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """The result of ``function(*arguments)``, which does not wait for a job."""

    def kill(self) -> None: ...


@dataclass
class Job:
    label: str
    fraction: float | None = None
    stopped: bool = False


class Worker:
    """Runs one job at a time. ``listeners`` hear when ``job`` starts, advances and ends."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.job: Job | None = None
        self.listeners: list[Callable[[], None]] = []

    async def run(self, label: str, function: Callable[..., Result], *arguments: Any) -> Result:
        """The result of ``function(progress, *arguments)``."""
        if self.job:
            raise InputError(f"{self.job.label} is still under way. Wait for it, or stop it.")
        job = self.job = Job(label)

        def progress(done: int, total: int) -> None:
            job.fraction = done / total if total > 1 else None
            self._tell()

        try:
            self._tell()
            result = await self.runner.run(progress, function, *arguments)
        except Died:
            if not job.stopped:
                raise InputError(f"{label} ended unexpectedly. Nothing was changed.") from None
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
            self.runner.kill()

    def _tell(self) -> None:
        for listener in list(self.listeners):
            listener()


def quietly(progress: Progress, function: Callable[..., Result], *arguments: Any) -> Result:
    """Any call as a job."""
    return function(*arguments)
