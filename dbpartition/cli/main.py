"""The ``dbpartition`` command."""

import io
import sys

import typer

from dbpartition.cli import (
    crews,
    episodes,
    events,
    experiments,
    planning,
    research,
    serving,
    sharing,
    training,
    why,
)
from dbpartition.core.errors import InputError

app = typer.Typer(
    help="Seat and balance a dragon boat crew, and train and compare agents that do.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for commands in (crews, planning, events, why, sharing, serving, training, research, episodes, experiments):
    app.add_typer(commands.app)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output would otherwise be in the locale's code page, which lacks many names.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="dbpartition")
    except InputError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename}: {error.strerror}." if error.filename else f"Error: {error}")
