"""Naming in the page every script that its scripts import. Each round of imports would put off the boat."""

import re
from collections.abc import Iterator
from pathlib import Path

_MODULE = re.compile(r'<script type="module" src="([^"]+)"></script>')
_IMPORT = re.compile(r'^import [^"]*"\./([^"]+)";', re.MULTILINE)


def add_preloads(page: Path) -> None:
    """Each script is followed by what it imports, unless an earlier one has that."""
    named: set[str] = set()

    def imported_by(script: str) -> Iterator[str]:
        named.add(script)
        for name in _IMPORT.findall(page.with_name(script).read_text("utf-8")):
            if name not in named:
                yield name
                yield from imported_by(name)

    def with_links(tag: re.Match[str]) -> str:
        links = (f'<link rel="modulepreload" href="{name}">' for name in imported_by(tag[1]))
        return "\n".join([tag[0], *links])

    page.write_text(_MODULE.sub(with_links, page.read_text("utf-8")), "utf-8")
