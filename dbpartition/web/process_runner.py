"""A second process, as the ``Runner`` of the server's jobs."""

import asyncio
from collections.abc import Callable
from importlib import import_module
from typing import Any

from dbpartition.editor.host import Result
from dbpartition.editor.jobs import Progress
from dbpartition.runtime.processes import Process, ProcessDied
from dbpartition.web.worker import Died


class ProcessRunner:
    def __init__(self) -> None:
        self._process = Process()
        self._process.start(_load_planner)  # While the coach is still choosing a file.

    async def run(self, progress: Progress, job: Callable[..., Result], *arguments: Any) -> Result:
        loop = asyncio.get_running_loop()

        def listen(done: int, total: int) -> None:
            loop.call_soon_threadsafe(progress, done, total)

        try:
            return await asyncio.to_thread(self._process.run_reporting, listen, job, *arguments)
        except ProcessDied as error:
            raise Died from error
        except asyncio.CancelledError:
            self.kill()  # Or the next job would wait for this one.
            raise

    async def read(self, function: Callable[..., Result], *arguments: Any) -> Result:
        return await asyncio.to_thread(function, *arguments)

    def kill(self) -> None:
        self._process.kill()


def _load_planner() -> None:
    import_module("dbpartition.coach.planner")
