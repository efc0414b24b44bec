"""Starting the editor on this computer."""

import asyncio
import errno
import secrets
import socket
from base64 import b64decode
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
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
from dbpartition.editor.actions.files import what_opening_did
from dbpartition.editor.history import History
from dbpartition.editor.opening import opened
from dbpartition.editor.reading import as_before
from dbpartition.editor.uploads import MAX_UPLOAD, Decision, Upload
from dbpartition.editor.window import Agents, Editor, Home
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
        uploads = [_open(work_file.history, file)] if file else []
        home = Home("computer", kept_in=str(work_file.path), serves_font=True)
        editor = Editor(work_file.history, agents, uploads, home)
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


def _open(history: History, file: Path) -> Upload:
    """Starting again with a file that has been opened carries on with the work that came of it."""
    with file.open("rb") as source:
        upload = Upload(file.name.encode(errors="replace").decode(), source.read(MAX_UPLOAD + 1), served=True)
    before = history.season
    damage = history.notice
    try:
        upload = as_before(upload, before)
        if known := before.from_file(upload.digest):
            history.commit(f"Go to {known.name}", before.looking_at(known.id))
        else:
            history.commit(f"Open {upload.name}", opened(upload, before))
        history.notice = (
            f"{damage} {'' if known else what_opening_did(upload, before, history.season)}".strip()
        )
    except InputError as error:
        note = as_note(error)
        where = "To answer that, start without a file, and open it on the page."
        is_question = isinstance(note.hint, Question | Decision)
        raise InputError(f"{note.fact} {where}" if is_question else worded(error)) from None
    return replace(upload, served=False)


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
