"""The editor's work as JSON: its parts, and the steps to undo and redo, each of which names its season."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, Self

from dbpartition.core.errors import InputError
from dbpartition.editor.document import Document
from dbpartition.editor.season import Season
from dbpartition.editor.stored.parts import Part, part_of, read_parts
from dbpartition.editor.stored.releases import OldWork

FORMAT = 3
OPENING = f'{{"format": {FORMAT}, "parts": {{'

_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


class Step:
    """The work after a change, and what the change was.

    One that was read is unpacked only when it is reached: a phone would take seconds over a hundred.
    """

    def __init__(self, label: str, part: Part) -> None:
        self.label = label
        self.part = part
        self.line = f",\n{json.dumps({'label': label, 'season': part.key})}"

    @classmethod
    def of(cls, label: str, season: Season, document: Document | None = None) -> Self:
        """``document`` is the event on show, if that has been viewed already."""
        step = cls(label, part_of(season))
        step.season = season
        if document:
            step.document = document
        return step

    @cached_property
    def season(self) -> Season:
        return Season.model_validate(self.part.record)

    @cached_property
    def document(self) -> Document | None:
        return self.season.document() if self.season.events else None

    @property
    def size(self) -> int:
        """In bytes, if it were stored alone."""
        return sum(map(len, self.part.lines.values()))

    def check(self) -> None:
        try:
            _ = self.document
        except _DAMAGE:
            raise InputError("That was damaged where it was stored, so your work stays as it is.") from None


Steps = tuple[list[Step], list[Step]]
"""Those that were made, and those that were undone."""


def _lines_of(steps: Iterable[Step]) -> dict[str, str]:
    """The line of each part that any of ``steps`` needs."""
    lines: dict[str, str] = {}
    for step in steps:
        lines |= step.part.lines
    return lines


def pieces(steps: list[Step], undone: list[Step]) -> list[str]:
    return [
        OPENING,
        *_list_of(_lines_of((*steps, *undone)).values()),
        '},\n"undone": [',
        *_list_of(step.line for step in undone),
        '],\n"steps": [',
        *_list_of(step.line for step in steps),
        "]}\n",
    ]


def text_of(season: Season) -> str:
    """The work as it is, with nothing to undo."""
    return "".join(pieces([Step.of("", season)], []))


def looks_like_work(data: bytes) -> bool:
    """Whether it begins as the work of any release does."""
    return re.match(rb'\{"format": \d+, "(parts|events|undone)"', data) is not None


def read(data: bytes, source: str) -> Steps | None:
    """None if ``data`` is damaged, or never was the editor's work."""
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        return None
    return steps_in(content, source)


def steps_in(content: Any, source: str) -> Steps | None:
    """As :func:`read`, of JSON that has been parsed. A damaged step before the last costs only its own undo."""
    try:
        if content["format"] <= FORMAT:
            return _read(content)
    except _DAMAGE:
        return None
    raise InputError(
        f"{source} has format {content['format']}, and this version reads up to format {FORMAT}: upgrade."
    )


def _read(content: Any) -> Steps:
    parts = read_parts(content["parts"]) if content["format"] == FORMAT else None
    old = OldWork(content)

    def step(stored: Any) -> Step:
        label = str(stored["label"])
        return Step.of(label, old.season(stored)) if parts is None else Step(label, parts[stored["season"]])

    def sound(steps: list[Any]) -> Iterator[Step]:
        for stored in steps:
            with suppress(*_DAMAGE):
                yield step(stored)

    *earlier, last = content["steps"]
    steps = [*sound(earlier), step(last)]
    steps[-1].check()
    return steps, list(sound(content["undone"]))


def _list_of(lines: Iterable[str]) -> list[str]:
    """Each line begins with a comma, so that it is one piece wherever it stands but first."""
    found = list(lines)
    return [found[0].removeprefix(","), *found[1:]] if found else []
