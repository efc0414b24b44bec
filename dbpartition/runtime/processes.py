"""The one way to run a task in another process, which can report as it goes and can be killed.

loky starts the process. Unlike ``multiprocessing``, it does not run the user's script a second time.
"""

import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any, Self

import loky
from loky.process_executor import ShutdownExecutorError

_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # A task that imports torch would pass for a leak, and have its process restarted.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e10",
    # A file in the working folder must not stand in for a module that starting up imports.
    "PYTHONSAFEPATH": "1",
}


class ProcessDied(Exception):
    """The process crashed or was killed before its task ended."""


class Process:
    """Runs one task at a time. It starts with its first task, and again with the first after its death.

    It leaves Ctrl-C to this process, and ends when this one does.
    """

    def __init__(self) -> None:
        self._executor: loky.ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def start(self, function: Callable[..., Any], *arguments: Any) -> Future:
        """Hand over a task without waiting for it."""
        if self._executor is None:
            far_end, self._lifeline = Pipe(duplex=False)
            self._executor = loky.ProcessPoolExecutor(
                1, initializer=_initializer(), initargs=(far_end,), env=_ENVIRONMENT
            )
        try:
            return self._executor.submit(function, *arguments)
        except loky.BrokenProcessPool:  # It died while idle.
            self.kill()
            return self.start(function, *arguments)

    def run(self, function: Callable[..., Any], *arguments: Any, timeout: float | None = None) -> Any:
        """The result of ``function(*arguments)``. After ``timeout`` seconds, a ``TimeoutError``."""
        return self._result(self.start(function, *arguments), timeout)

    def run_reporting(self, listen: Callable[..., Any], function: Callable[..., Any], *arguments: Any) -> Any:
        """The result of ``function(report, *arguments)``. Calling ``report`` there calls ``listen`` here."""
        near_end, far_end = Pipe()
        future = self.start(function, partial(_report, far_end), *arguments)
        future.add_done_callback(lambda _: far_end.send(None))
        for news in iter(near_end.recv, None):
            near_end.send(listen(*news))
        return self._result(future)

    def kill(self) -> None:
        """End the process now, from any thread. A task under way raises :class:`ProcessDied`."""
        executor, self._executor = self._executor, None
        if executor:
            executor.shutdown(kill_workers=True)

    def _result(self, future: Future, timeout: float | None = None) -> Any:
        try:
            return future.result(timeout)
        except (loky.BrokenProcessPool, ShutdownExecutorError) as error:
            raise ProcessDied("Its process was killed, or crashed.") from error
        finally:
            if not future.done():
                self.kill()


def _report(pipe: Connection, *news: Any) -> Any:
    pipe.send(news)
    return pipe.recv()


def _initializer() -> Callable[[Connection], None]:
    """A local function travels as code, so a process imports this package only if its task does."""

    def initialise(lifeline: Connection) -> None:
        def end_with_parent() -> None:
            try:
                lifeline.recv()
            finally:
                os._exit(1)

        signal.signal(signal.SIGINT, signal.SIG_IGN)
        threading.Thread(target=end_with_parent, daemon=True).start()

    return initialise
