"""Options that every coach's command spells the same way."""

from enum import StrEnum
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
