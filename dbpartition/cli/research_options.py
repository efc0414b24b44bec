"""Options that the researchers' commands share."""

from typing import Annotated, Literal

import typer

Jobs = Annotated[int | None, typer.Option(help="Worker processes to use. The results do not depend on it.")]
Ray = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help='A Ray cluster to work on; "local" starts a private one.'),
]
Force = Annotated[
    bool, typer.Option("--force", help="Replace a file that this command could not have written.")
]
Plots = Annotated[Literal["png", "pdf", "svg"], typer.Option(help="The format of the plots that are saved.")]
Trust = Annotated[
    bool,
    typer.Option(
        "--trust", help="Let a zip be unpickled, which runs its code, if it cannot be loaded safely."
    ),
]
Settings = Annotated[
    list[str] | None, typer.Option("--set", help="Change a setting of that puzzle, as in locks=2.")
]
