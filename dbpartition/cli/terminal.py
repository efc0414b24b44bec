"""Tables and progress for the researchers' commands."""

import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import box, table
from rich.cells import cell_len
from rich.console import Console
from rich.progress import Progress
from rich.text import Text

from dbpartition.harness.formats import Table

WIDTH = 100
_LABELS_WIDTH = 48
"""Names that need more than this together are folded."""
_GAP = 2


def print_table(shown: Table) -> None:
    """Within 100 columns, and with no figure cut: columns that do not fit go on in another block."""
    console = Console(highlight=False, width=WIDTH)
    header, labels = shown.header[shown.is_grouped :], shown.labels - shown.is_grouped
    rows = [row for _, group in shown.groups() for row in group]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    widths[0] = max(widths[0], *(len(f"Track: {track}") for track, _ in shown.groups()))
    widths = [max(width, *map(len, name.split())) for width, name in zip(widths, header, strict=True)]
    while sum(widths[:labels]) > _LABELS_WIDTH:
        widths[widths.index(max(widths[:labels]))] -= 1
    console.print(Text(_filled(shown.title), style="bold"))
    for columns in _blocks(widths, labels):
        block = table.Table(box=box.SIMPLE_HEAD, padding=(0, _GAP - 1, 0, 0), pad_edge=False, show_edge=False)
        for column in columns:
            side = "left" if column < labels else "right"
            block.add_column(Text(header[column]), justify=side, overflow="fold", width=widths[column])  # type: ignore[arg-type]
        for track, group in shown.groups():
            if track:
                block.add_row(Text(f"Track: {track}"), style="bold")
            for row in group:
                dim = row[0].endswith(("(thesis)", "(baseline)"))
                block.add_row(*(Text(row[column]) for column in columns), style="dim" if dim else None)
            block.add_section()
        console.print("", block)
    console.print("", Text(_filled(shown.notes)), "", sep="\n")


def _filled(text: str) -> str:
    return textwrap.fill(text, WIDTH, break_on_hyphens=False)


def _blocks(widths: list[int], labels: int) -> list[list[int]]:
    """The columns of each block. Every block starts with the labels."""
    blocks = [list(range(labels))]
    for column in range(labels, len(widths)):
        if sum(widths[own] + _GAP for own in blocks[-1]) + widths[column] > WIDTH:
            blocks.append(list(range(labels)))
        blocks[-1].append(column)
    return blocks


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with the share done. The bar shows on a terminal's standard error alone."""
    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, refresh_per_second=2, disable=not console.is_terminal
    ) as progress:
        task = progress.add_task(label, total=1)
        yield lambda share: progress.update(task, completed=share)
