"""The options that spread work over cores or machines."""

from typing import Annotated

import typer

Jobs = Annotated[int | None, typer.Option(help="Worker processes to use. The results do not depend on it.")]
Ray = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help='A Ray cluster to work on; "local" starts a private one.'),
]
