"""The one way to run a task in another process, which can report as it goes and can be killed.

loky starts the process. Unlike ``multiprocessing``, it does not run the user's script a second time.
Its pool is not used, as that waits for ever on a process that is killed halfway through sending a result.
"""

import os
import pickle
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any, Self

import cloudpickle
from loky.backend.process import LokyProcess

_KILL = getattr(signal, "SIGKILL", signal.SIGTERM)  # On Windows, the second cannot be ignored.
_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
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
        self._process: LokyProcess | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def start(self, prepare: Callable[[], object] | None = None) -> None:
        """Start ahead of the first task, and ``prepare`` for it meanwhile."""
        self._pipe, far_end = Pipe()
        far_lifeline, self._lifeline = Pipe(duplex=False)
        arguments = far_end, far_lifeline, prepare
        self._process = LokyProcess(target=_server(), args=arguments, daemon=True, env=_ENVIRONMENT)
        self._process.start()
        # Each side then sees the other's death as the end of a pipe.
        far_end.close()
        far_lifeline.close()

    def run(self, function: Callable[..., Any], *arguments: Any, timeout: float | None = None) -> Any:
        """The result of ``function(*arguments)``. After ``timeout`` seconds, a ``TimeoutError``."""
        return self._run(function, arguments, None, timeout)

    def run_reporting(self, listen: Callable[..., Any], function: Callable[..., Any], *arguments: Any) -> Any:
        """The result of ``function(report, *arguments)``. Calling ``report`` there calls ``listen`` here."""
        return self._run(function, arguments, listen, None)

    def kill(self) -> None:
        """End the process now, from any thread. A task under way raises :class:`ProcessDied`."""
        process, self._process = self._process, None
        if process and process.is_alive():
            with suppress(ProcessLookupError):
                os.kill(process.pid, _KILL)
            process.join()

    def _run(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], listen: Any, timeout: float | None
    ) -> Any:
        task = cloudpickle.dumps((function, arguments, listen is not None))
        if self._process is None or not self._process.is_alive():
            self.start()
        try:
            kind, content = self._exchange(task, timeout)
            while kind == "news":
                kind, content = self._exchange(pickle.dumps(listen(*content)), timeout)
        except BaseException:
            self.kill()  # Or the next task would get this one's answer.
            raise
        if kind == "error":
            raise content
        return content

    def _exchange(self, message: bytes, timeout: float | None) -> tuple[str, Any]:
        try:
            self._pipe.send_bytes(message)
            answer = self._pipe.recv_bytes() if self._pipe.poll(timeout) else None
        except (EOFError, OSError) as error:
            raise ProcessDied("Its process was killed, or crashed.") from error
        if answer is None:
            raise TimeoutError
        return pickle.loads(answer)


def _server() -> Callable[..., None]:
    """A local function travels as code, so a process imports this package only if its task does."""

    def serve(pipe: Connection, lifeline: Connection, prepare: Callable[[], object] | None) -> None:
        def end_with_parent() -> None:
            with suppress(EOFError, OSError):
                lifeline.recv()
            os._exit(1)

        def report(*news: Any) -> Any:
            pipe.send(("news", news))
            return pipe.recv()

        def answer(task: bytes) -> bytes:
            try:
                function, arguments, reports = pickle.loads(task)
                result = function(report, *arguments) if reports else function(*arguments)
                return cloudpickle.dumps(("result", result))
            except Exception as error:
                error.add_note(f"In its own process: {traceback.format_exc()}")
                return cloudpickle.dumps(("error", error))

        signal.signal(signal.SIGINT, signal.SIG_IGN)
        threading.Thread(target=end_with_parent, daemon=True).start()
        if prepare:
            prepare()
        with suppress(EOFError, OSError):
            while True:
                pipe.send_bytes(answer(pipe.recv_bytes()))

    return serve
