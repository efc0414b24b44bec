"""The scripts' database and workers, in Python's terms. Only this module and ``jobs`` know of Pyodide."""

import asyncio
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pyodide.ffi import JsException, create_proxy, to_js

from dbpartition.core.errors import InputError
from dbpartition.editor import jobs
from dbpartition.editor.host import Result
from dbpartition.editor.uploads import Upload
from dbpartition.web.device.store import Carried, StorageFailed
from dbpartition.web.worker import Died, quietly

MAX_READING_SECONDS = 60
SECONDS_TO_DRAW = 0.2
"""A worker that starts takes a core, so after Stop the page is drawn first."""

_WHY_UNREAD = {
    "memory": "{name} is too large to read: copy the people into a new file.",
    "time": "{name} took more than {seconds} seconds to read: copy the people into a new file.",
    "start": "{name} was not read, since the app's reader did not start. Close the app, and open it again.",
    "fault": "{name} was not read, since the app's reader ended unexpectedly. Try it again.",
}
"""By the causes that ``helper.js`` gives."""

_KINDS: dict[Callable[..., Any], str] = {jobs.render: "printing", quietly: "reading"}


class IndexedDatabase:
    """``database.js`` as a ``Database``."""

    def __init__(self, script: Any) -> None:
        self.script = script

    async def read(self, known: int) -> tuple[int, list[str]] | None:
        stored = await _stored(self.script.read(known))
        return (stored.revision, list(stored.pieces)) if stored else None

    async def write(self, revision: int, names: list[str], fresh: dict[str, str]) -> bool:
        return await _stored(self.script.write(revision, to_js(names), to_js(list(fresh.items()))))

    async def set_aside(self, text: str) -> None:
        await _stored(self.script.setAside(text))

    async def carry(self, revision: int, text: str) -> str:
        return await _stored(self.script.carry(revision, text))

    async def carried(self) -> list[Carried]:
        return [Carried(one.key, one.revision, one.text) for one in await _stored(self.script.carried())]

    async def drop(self, key: str) -> None:
        await _stored(self.script.drop(key))


async def _stored(promise: Any) -> Any:
    try:
        return await promise
    except JsException as error:
        raise StorageFailed(full=error.name == "QuotaExceededError") from error


class WorkerRunner:
    """A second Pyodide, as the ``Runner``. Ending its worker is the one way to stop a job on any host.

    One worker is kept ready. A job and a reading that overlap have one each, so that neither ends the other.
    """

    def __init__(self, first: Any, start: Callable[[], Any]) -> None:
        self._idle = first
        self._start = start
        self._working: Any = None
        self.needs_cjk = False

    async def run(self, progress: jobs.Progress, job: Callable[..., Result], *arguments: Any) -> Result:
        with self._helper() as self._working:
            return await self._ask(self._working, progress, job, *arguments)

    async def read(self, function: Callable[..., Result], *arguments: Any) -> Result:
        with self._helper() as helper:
            try:
                return await self._ask(
                    helper,
                    lambda done, total: None,
                    quietly,
                    function,
                    *arguments,
                    seconds=MAX_READING_SECONDS,
                )
            except Died as death:
                name = next(one.name for one in arguments if isinstance(one, Upload))
                why = _WHY_UNREAD[str(death)]
                raise InputError(why.format(name=name, seconds=MAX_READING_SECONDS)) from None

    def kill(self) -> None:
        self._working.kill()

    @contextmanager
    def _helper(self) -> Iterator[Any]:
        helper = self._living(self._idle)
        self._idle = None
        try:
            yield helper
        finally:
            if self._idle:
                helper.kill()
            else:
                self._idle = helper
                asyncio.get_running_loop().call_later(SECONDS_TO_DRAW, self._keep_one_ready)

    def _keep_one_ready(self) -> None:
        if self._idle:
            self._idle = self._living(self._idle)

    def _living(self, helper: Any) -> Any:
        return helper if helper and helper.alive else self._start()

    async def _ask(
        self,
        helper: Any,
        progress: jobs.Progress,
        job: Callable[..., Result],
        *arguments: Any,
        seconds: int | None = None,
    ) -> Result:
        task = to_js(pickle.dumps((job, arguments)))
        listener = create_proxy(progress)
        try:
            answer = await helper.run(task, _KINDS.get(job, "solving"), self.needs_cjk, listener, seconds)
        except JsException as error:
            raise Died(error.name) from error
        finally:
            listener.destroy()
        result, failure = pickle.loads(answer.to_bytes())
        if failure:
            raise failure
        return result
