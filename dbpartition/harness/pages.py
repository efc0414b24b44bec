"""Putting measured figures into the manual, so that none is typed by hand."""

import os
import platform
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from dbpartition.core.errors import InputError
from dbpartition.runtime.files import write_atomically


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Sequence[object]) -> str:
        return "| " + " | ".join(re.sub(r"([|<`\[])", r"\\\1", str(cell)) for cell in cells) + " |"

    return "\n".join([line(header), "|" + "---|" * len(header), *map(line, rows)])


def machine() -> str:
    return f"{os.cpu_count()} {platform.machine()} cores, {platform.system()}, Python {platform.python_version()}"


def fill(page: Path, name: str, markdown: str) -> None:
    """Replace what stands between ``<!-- figures: NAME -->`` and ``<!-- /figures -->`` in ``page``."""
    slot = re.compile(rf"(<!-- figures: {re.escape(name)} -->\n).*?(<!-- /figures -->)", re.DOTALL)
    text, found = slot.subn(lambda m: f"{m[1]}{markdown.strip()}\n{m[2]}", page.read_text(encoding="utf-8"))
    if not found:
        raise InputError(f'{page} has no place for the figures "{name}".')
    write_atomically(page, text)
