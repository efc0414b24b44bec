"""Tables and progress for the researchers' commands."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text


def print_table(title: str, header: Sequence[str], cells: Sequence[Sequence[str]], notes: str) -> None:
    """No figure is ever cut: in a narrow terminal the cells wrap, and in a pipe the table is as wide as it needs."""
    console = Console(highlight=False)
    if not console.is_terminal or console.width < 100:
        console.width = 100 if console.is_terminal else 250
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for column, name in enumerate(header):
        table.add_column(Text(name), justify="right" if column else "left", overflow="fold")
    for row in cells:
        table.add_row(*map(Text, row), style="dim" if row[0].endswith(("(thesis)", "(baseline)")) else None)
    for part in (Text(title, style="bold"), table, Text(notes)):
        console.print(part)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with the share done. The bar shows on a terminal's standard error alone."""
    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, refresh_per_second=2, disable=not console.is_terminal
    ) as progress:
        task = progress.add_task(label, total=1)
        yield lambda share: progress.update(task, completed=share)
