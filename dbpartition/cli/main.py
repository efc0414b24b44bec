"""The ``dbpartition`` command."""

import sys

import typer

from dbpartition.cli import crews, planning, research, sharing
from dbpartition.core.errors import InputError

app = typer.Typer(
    help="Seat and balance a dragon boat crew, and train and compare agents that do.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for commands in (crews, planning, sharing, research):
    app.add_typer(commands.app)


def main() -> None:
    try:
        app(prog_name="dbpartition")
    except InputError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename}: {error.strerror}." if error.filename else f"Error: {error}")
