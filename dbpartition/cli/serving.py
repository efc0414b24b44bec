"""The ``serve`` command."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from dbpartition.cli.options import Format, FormatOption, echo_json
from dbpartition.core.errors import InputError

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
    if find_spec("nicegui") is None:
        raise InputError('The editor needs NiceGUI. In the project\'s folder, run: pip install ".[web]"')
    import threading
    import webbrowser

    from dbpartition.cli import catalogue
    from dbpartition.editor.window import Agents
    from dbpartition.web import server

    def announce(address: str, path: Path) -> None:
        if output == Format.JSON:
            echo_json({"url": address, "work": str(path)})
        else:
            typer.echo(f"The editor is at {address}\nYour work is saved in {path}\nPress Ctrl+C to stop.")
        if browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    agents = Agents(catalogue.AGENTS, catalogue.ANY_SIZE_AGENTS, catalogue.load_agent)
    server.serve(work or Path(typer.get_app_dir("dbpartition"), "editor.json"), port, file, agents, announce)
