"""Running tasks here, on several cores, or on a Ray cluster, through one code path.

A task and its result travel as bytes, so workers need the package but none of the driver's files.
"""

import logging
import pickle
import socket
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from importlib.util import find_spec
from typing import Any, Self
from urllib.parse import urlsplit

import cloudpickle

from dbpartition.core.errors import InputError
from dbpartition.runtime.private_ray import on_loopback
from dbpartition.runtime.processes import Process

ATTEMPTS = 3
_MAX_IN_FLIGHT = 512


class Workers:
    """A context manager. ``ray`` is a cluster's address, or ``"local"`` for a private one of ``jobs`` cores."""

    def __init__(self, jobs: int | None = None, ray: str | None = None) -> None:
        if jobs is not None and not 1 <= jobs <= _MAX_IN_FLIGHT:
            raise InputError(f"--jobs is {jobs}: it must be from 1 to {_MAX_IN_FLIGHT}.")
        if ray and find_spec("ray") is None:
            raise InputError('--ray needs Ray. In the project\'s folder, run: pip install ".[ray]"')
        self.count = jobs or 1
        self._jobs = jobs
        self._address = ray
        self._threads: ThreadPoolExecutor | None = None
        self._own = threading.local()
        self._processes: list[Process] = []
        self._closing: Future[None] = Future()

    def __enter__(self) -> Self:
        if self._address:
            self.count = _connect(self._address, self._jobs)
        if self._address or self.count > 1:
            # Each thread waits for one task. Ray queues for itself, and may gain nodes as it goes.
            self._threads = ThreadPoolExecutor(self._jobs or _MAX_IN_FLIGHT)
        return self

    def __exit__(self, *error: object) -> None:
        self._closing.set_result(None)
        if self._threads:
            self._threads.shutdown(wait=False, cancel_futures=True)
        for process in self._processes:
            process.kill()
        if self._address and self._threads:
            self._threads.shutdown()
            sys.modules["ray"].shutdown()

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future:
        """Start a task. One that keeps failing ends in its last exception. With no workers, it is done here and now."""
        if self._threads:
            call = self._on_ray if self._address else self._on_core
            return self._threads.submit(self._retry, call, cloudpickle.dumps((function, arguments)))
        future: Future = Future()
        try:
            future.set_result(self._retry(function, *arguments))
        except Exception as error:
            future.set_exception(error)
        return future

    def outcomes(
        self, function: Callable[..., Any], tasks: Sequence[tuple[Any, ...]]
    ) -> Iterator[tuple[int, Any]]:
        """Yield each task's place and result as it ends; for one that keeps failing, the last exception."""
        places = {}
        for place, task in enumerate(tasks):
            if (future := self.submit(function, *task)).done():
                yield place, future.exception() or future.result()
            else:
                places[future] = place
        for future in as_completed(places):
            yield places.pop(future), future.exception() or future.result()

    def map(self, function: Callable[..., Any], tasks: Sequence[tuple[Any, ...]]) -> list[Any]:
        """The results in order. A task that keeps failing raises its exception."""
        futures = [self.submit(function, *task) for task in tasks]
        return [future.result() for future in futures]

    def _retry(self, call: Callable[..., Any], *arguments: Any) -> Any:
        for _ in range(ATTEMPTS - 1):
            try:
                return call(*arguments)
            except Exception as error:
                if isinstance(error, InputError) or self._closing.done():
                    raise
        return call(*arguments)

    def _on_core(self, task: bytes) -> Any:
        # A process to a thread, since a death breaks a whole pool and would count against its neighbours.
        if not hasattr(self._own, "process"):
            self._own.process = Process()
            self._processes.append(self._own.process)
        return self._own.process.run(_run, task)

    def _on_ray(self, task: bytes) -> Any:
        import ray

        answer = ray.remote(max_retries=0)(_run).remote(task).future()
        # Ray never answers once it is shut down, and Python waits at its exit for every thread.
        wait([answer, self._closing], return_when=FIRST_COMPLETED)
        try:
            return answer.result(timeout=0)
        except ray.exceptions.RayTaskError as error:
            raise error.cause from error


def _run(task: bytes) -> Any:
    function, arguments = pickle.loads(task)
    return function(*arguments)


def _connect(address: str, jobs: int | None) -> int:
    """Join or start a cluster, and return how many tasks to expect at once."""
    import ray

    quiet: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
    try:
        if address == "local":
            with on_loopback():
                ray.init("local", num_cpus=jobs, include_dashboard=False, **quiet)
        else:
            _knock(address)
            ray.init(address, **quiet)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"Cannot reach a Ray cluster at {address}: {error}") from error
    return jobs or max(1, int(ray.cluster_resources().get("CPU", 1)))


def _knock(address: str) -> None:
    """Ray would retry a wrong address for many minutes."""
    if address != "auto":
        place = urlsplit(address if "//" in address else f"//{address}")
        if place.port is None:
            raise ValueError('give HOST:PORT, ray://HOST:PORT, "auto" or "local"')
        socket.create_connection((place.hostname, place.port), timeout=10).close()
