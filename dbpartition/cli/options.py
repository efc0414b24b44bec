"""Options that every coach's command spells the same way."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

import typer


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


_FILE = "Reading the roster"

FormatOption = Annotated[Format, typer.Option("--format", help="json prints JSON and nothing else.")]
UnitOption = Annotated[
    Literal["kg", "lb"] | None,
    typer.Option(
        "--unit", case_sensitive=False, help="The unit of weights that state none.", rich_help_panel=_FILE
    ),
]
ColumnOption = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="MEANING=HEADING",
        help='Say what a column holds, as in weight="Race kg". Repeat it for several.',
        rich_help_panel=_FILE,
    ),
]
SheetOption = Annotated[
    str | None,
    typer.Option(
        "--sheet", metavar="NAME", help="The workbook's sheet, by name or number.", rich_help_panel=_FILE
    ),
]
RosterOption = Annotated[
    Path | None,
    typer.Option(
        "--roster",
        help="Take weights and sides from this roster, and only seats from the file.",
        rich_help_panel=_FILE,
    ),
]
HeatOption = Annotated[
    int | None, typer.Option("--heat", min=1, help="The heat, in a file that has several.")
]
BoatOption = Annotated[
    int | None, typer.Option("--boat", min=1, help="The boat, in a file that has several.")
]


def echo_json(content: object) -> None:
    typer.echo(json.dumps(content, indent=2))
