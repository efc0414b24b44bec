"""The ``serve`` command."""

import os
import shutil
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from dbpartition.cli.options import Format, FormatOption, echo_json
from dbpartition.core.errors import InputError

WEB_EXTRA = ("starlette", "uvicorn", "websockets", "xstatic")

app = typer.Typer()


@app.command(rich_help_panel="For coaches")
def serve(
    file: Annotated[
        Path | None, typer.Argument(help="A roster, seat chart, lineup or plan to open. It is only read.")
    ] = None,
    work: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Where the work is kept. It holds weights.",
            show_default="editor.json in your settings folder",
        ),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="On 127.0.0.1. 0 takes any free port.")] = 8642,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    output: FormatOption = Format.TEXT,
) -> None:
    """Seat, repair and print in a browser, on this computer only."""
    if not all(map(find_spec, WEB_EXTRA)):
        raise InputError('The editor needs a web server. In the project\'s folder, run: pip install ".[web]"')

    from dbpartition.cli import catalogue
    from dbpartition.editor.host import Agents
    from dbpartition.web import server

    def announce(address: str, path: Path) -> None:
        if output == Format.JSON:
            echo_json({"url": address, "work": str(path)})
        else:
            typer.echo(f"The editor is at {address}\nYour work is saved in {path}\nPress Ctrl+C to stop.")
        if browser:
            _open_in_browser(address, Path(private))

    agents = Agents(catalogue.AGENTS, catalogue.ANY_SIZE_AGENTS, catalogue.load_agent)
    work = work or Path(typer.get_app_dir("dbpartition"), "editor.json")
    with TemporaryDirectory(prefix="dbpartition-", dir=_seen_by_snaps() if browser else None) as private:
        server.serve(work, port, file, agents, announce)


def _seen_by_snaps() -> Path | None:
    """A browser that is a snap, as Ubuntu's are, sees neither the temporary folder nor any hidden one."""
    return Path.home() if shutil.which("snap") and os.access(Path.home(), os.W_OK) else None


def _open_in_browser(address: str, private_folder: Path) -> None:
    """By way of a file, since every account can read a browser's command line, and so the secret in it."""
    import threading
    import webbrowser

    page = private_folder / "editor.html"
    page.write_text(
        f'<meta http-equiv="refresh" content="0; url={address}"><a href="{address}">The editor</a>'
    )
    threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
