"""Options that the researchers' commands share."""

from typing import Annotated

import typer

Jobs = Annotated[int | None, typer.Option(help="Worker processes to use. The results do not depend on it.")]
Ray = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help='A Ray cluster to work on; "local" starts a private one.'),
]
Force = Annotated[
    bool, typer.Option("--force", help="Replace a file that this command could not have written.")
]
