"""Starting the editor on this computer."""

import asyncio
import errno
import secrets
import socket
from base64 import b64decode
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.websockets import WebSocket

from dbpartition.coach.model.problems import as_note
from dbpartition.coach.model.questions import Question
from dbpartition.core.errors import InputError
from dbpartition.editor.actions.opening import known_to
from dbpartition.editor.host import Agents, Home
from dbpartition.editor.reading import read_upload
from dbpartition.editor.shared import Editor, Pending
from dbpartition.editor.uploads import MAX_UPLOAD, Purpose, Upload
from dbpartition.editor.wording import worded
from dbpartition.web.guard import HOST, Guard
from dbpartition.web.markup import render, static_files
from dbpartition.web.process_runner import ProcessRunner
from dbpartition.web.screen import Screen
from dbpartition.web.work_file import open_work_file
from dbpartition.web.worker import Worker

MAX_EVENT = 2 * MAX_UPLOAD
"""A file travels inside an event, as Base64."""

# Windows may have other ideas, in its registry.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


def serve(
    work: Path, port: int, file: Path | None, agents: Agents, announce: Callable[[str, Path], None]
) -> None:
    """Run until interrupted. ``announce`` hears the address and the work's file, once the page is there."""
    with _listening(port) as listener, open_work_file(work) as work_file:
        editor_port = listener.getsockname()[1]
        secret = secrets.token_urlsafe(16)
        home = Home("computer", kept_in=str(work_file.path), serves_font=True, licences="")
        editor = Editor(work_file.history, agents, home)
        if file:
            open_at_start(editor, file)
        worker = Worker(ProcessRunner())

        @asynccontextmanager
        async def lifespan(site: Starlette) -> AsyncIterator[None]:
            announce(f"http://{HOST}:{editor_port}/{secret}/", work_file.path)
            yield
            worker.stop()

        site = Starlette(routes=[Mount(f"/{secret}", routes=_routes(editor, worker))], lifespan=lifespan)
        config = uvicorn.Config(
            Guard(site, editor_port, secret),
            log_level="error",
            proxy_headers=False,
            timeout_graceful_shutdown=2,
            ws_max_size=MAX_EVENT,
            ws_per_message_deflate=False,
        )
        try:
            with suppress(KeyboardInterrupt):
                uvicorn.Server(config).run([listener])
        finally:
            worker.runner.kill()


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = (
            "is in use, perhaps by another editor" if error.errno == errno.EADDRINUSE else "is not allowed"
        )
        raise InputError(f"Port {port} {cause}. Choose another with --port.") from None


def open_at_start(editor: Editor, file: Path) -> None:
    """The first file starts the work. Any later one waits on the page, unless it has nothing new."""
    with file.open("rb") as source:
        upload = Upload(file.name.encode(errors="replace").decode(), source.read(MAX_UPLOAD + 1))
    history = editor.history
    season = history.season
    notices = [history.notice]
    try:
        if known := next((event for event in season.events if event.origin == upload.digest), None):
            history.commit(f"Go to {known.name}", season.going_to(known.id))
        else:
            _offer(editor, Pending(read_upload(upload, known_to(history))))
    except InputError as error:
        note = as_note(error)
        if not isinstance(note.hint, Question):
            raise InputError(worded(error)) from None
        if not season.events:
            raise InputError(
                f"{note.fact} To answer that, start without a file, and open it on the page."
            ) from None
        notices.append(
            f"{upload.name} was not read, since there is a question about it. Open it here to answer."
        )
    history.notice = " ".join(filter(None, notices))


def _offer(editor: Editor, pending: Pending) -> None:
    history = editor.history
    proposal = pending.proposal(history.season)
    if not (history.season.events or proposal.problem):
        history.commit(f"Open {pending.opened.upload.name}", proposal.season)
    elif (
        proposal.problem
        or proposal.notes
        or proposal.open_questions
        or any(line.answer for line in proposal.lines.values())
    ):
        editor.pending = pending
    if pending.opened.purpose == Purpose.MEMBERS:
        editor.spreadsheet = pending.opened.upload


def _routes(editor: Editor, worker: Worker) -> list[BaseRoute]:
    files = static_files()

    def shell(request: Request) -> Response:
        return HTMLResponse(render("shell", app=False))

    def static(request: Request) -> Response:
        path = files.get(request.path_params["name"])
        return FileResponse(path, media_type=_MEDIA_TYPES[path.suffix]) if path else Response(status_code=404)

    async def events(websocket: WebSocket) -> None:
        await websocket.accept()
        outbox: asyncio.Queue[str] = asyncio.Queue()
        screen = Screen(editor, worker, outbox.put_nowait)
        sending = asyncio.create_task(_send_all(outbox, websocket))
        try:
            async for event in websocket.iter_text():
                screen.receive(event)
        finally:
            screen.close()
            sending.cancel()
            await asyncio.gather(sending, return_exceptions=True)  # The tab may have left in mid-message.

    return [
        Route("/", shell),
        Route("/names.woff", _font),
        Route("/{name}", static),
        WebSocketRoute("/events", events),
    ]


async def _send_all(outbox: asyncio.Queue[str], websocket: WebSocket) -> None:
    while True:
        await websocket.send_text(await outbox.get())


def _font(request: Request) -> Response:
    """The sheets' Chinese, Japanese and Korean glyphs, for a computer that has none."""
    from dbpartition.coach.sheets.fonts import CJK

    font = CJK.subset(request.query_params.get("text", ""))
    return Response(b64decode(font.partition(",")[2]), media_type="font/woff")
