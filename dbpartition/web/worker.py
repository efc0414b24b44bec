"""A second process for slow jobs, so that the page stays alive and a job can really be stopped."""

import asyncio
import multiprocessing
import signal
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from dbpartition.core.errors import InputError

Result = TypeVar("Result")
Progress = Callable[[int, int], None]


class Stopped(Exception):
    """The job was stopped on purpose."""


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
        self._start()

    async def run(self, label: str, function: Callable[..., Result], *arguments: Any) -> Result:
        """The result of ``function(progress, *arguments)``."""
        if self.job:
            raise InputError(f"{self.job.label} is still under way. Wait for it, or stop it.")
        if not self.process.is_alive():
            self._start()
        job = self.job = Job(label)
        try:
            self._tell()
            await asyncio.to_thread(self.pipe.send, (function, arguments))
            while (message := await asyncio.to_thread(self.pipe.recv))[0] == "progress":
                job.fraction = message[1]
                self._tell()
        except (EOFError, OSError):
            self.close()
            message = ("error", f"{label} ended unexpectedly. Nothing was changed.")
        except asyncio.CancelledError:
            self.close()  # Or the next job would get this one's answer.
            raise
        finally:
            self.job = None
            self._tell()
        if job.stopped:
            raise Stopped
        if message[0] == "error":
            raise InputError(message[1])
        return message[1]

    def stop(self) -> None:
        if self.job:
            self.job.stopped = True
            self.close()

    def close(self) -> None:
        self.process.kill()
        self.process.join()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self.process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self.process.start()
        far_end.close()

    def _tell(self) -> None:
        for listener in list(self.listeners):
            listener()


def _serve(pipe: Connection) -> None:
    def progress(done: int, total: int) -> None:
        pipe.send(("progress", done / total if total > 1 else None))

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    import_module("dbpartition.coach.planner")  # While the coach is still choosing a file.
    with suppress(EOFError, ConnectionError):
        while True:
            function, arguments = pipe.recv()
            try:
                answer = "result", function(progress, *arguments)
            except InputError as error:
                answer = "error", str(error)
            except Exception as error:
                traceback.print_exc()
                answer = "error", f"That failed, and nothing was changed: {error!r}"
            pipe.send(answer)
