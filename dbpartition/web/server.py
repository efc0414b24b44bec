"""Starting the editor."""

import errno
import socket
from base64 import b64decode
from collections.abc import Callable
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Response
from nicegui import app, ui

from dbpartition.core.errors import InputError
from dbpartition.editor.actions.files import is_question
from dbpartition.editor.history import History
from dbpartition.editor.uploads import MAX_UPLOAD, Upload, opened
from dbpartition.editor.window import Agents, Editor
from dbpartition.editor.wording import worded
from dbpartition.web.guard import HOST, Guard
from dbpartition.web.screen import Screen
from dbpartition.web.work_file import open_work_file
from dbpartition.web.worker import Worker

_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">'
    '<path d="M16 1C26 10 25 24 16 31C7 24 6 10 16 1Z" fill="#a82c22"/></svg>'
)


def serve(
    work: Path, port: int, file: Path | None, agents: Agents, announce: Callable[[str, Path], None]
) -> None:
    """Run until interrupted. ``announce`` hears the address and the work's file, once the page is there."""
    with _listening(port) as listener, open_work_file(work) as work_file:
        editor_port = listener.getsockname()[1]
        upload = _open(work_file.history, file) if file else None
        with closing(Worker()) as worker, suppress(KeyboardInterrupt):
            site = _site(Editor(work_file.history, agents, upload), worker, work_file.path)
            app.on_startup(lambda: announce(f"http://{HOST}:{editor_port}/", work_file.path))
            app.on_shutdown(worker.stop)
            config = uvicorn.Config(
                Guard(site, editor_port), log_level="error", proxy_headers=False, timeout_graceful_shutdown=2
            )
            uvicorn.Server(config).run([listener])


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = (
            "is in use, perhaps by another editor" if error.errno == errno.EADDRINUSE else "is not allowed"
        )
        raise InputError(f"Port {port} {cause}. Choose another with --port.") from None


def _open(history: History, file: Path) -> Upload:
    """Starting again with the same file carries on with the work that came of it."""
    with file.open("rb") as source:
        upload = Upload(file.name.encode(errors="replace").decode(), source.read(MAX_UPLOAD + 1))
    before = history.document
    damage = history.notice
    if before is None or before.digest != upload.digest:
        try:
            history.commit(f"Open {upload.name}", opened(upload, before))
        except InputError as error:
            hint = " To do so, start without a file, and open it on the page." if is_question(error) else ""
            raise InputError(f"{worded(error)}{hint}") from None
        if before:
            history.notice = f"{damage} Opened {upload.name}. Undo brings back what was here.".strip()
    return upload


def _font(text: str) -> Response:
    """The sheets' Chinese, Japanese and Korean glyphs, for a computer that has none."""
    from dbpartition.coach.sheets.fonts import CJK

    return Response(b64decode(CJK.subset(text).partition(",")[2]), media_type="font/woff")


def _site(editor: Editor, worker: Worker, work_path: Path) -> FastAPI:
    style = files(__package__).joinpath("static", "editor.css").read_text("utf-8")
    script = files(__package__).joinpath("static", "editor.js").read_text("utf-8")
    ui.add_head_html(f'<style>{style}</style><script type="module">{script}</script>', shared=True)

    @ui.page("/")
    def page() -> None:
        Screen(editor, worker, work_path)

    site = FastAPI(openapi_url=None)
    site.get("/names.woff")(_font)
    ui.run_with(
        site,
        title="Boat editor",
        favicon=_ICON,
        language="en-US",
        tailwind=False,
        reconnect_timeout=30,
        binding_refresh_interval=None,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    return site
