"""The work in parts, each of which is written once under the hash of its text.

A change makes a few new parts: after a swap, a heat, its event and the season. All the rest is shared by the steps
of the history, as a club is by its events and a roll by the heats that were raced with it.
"""

import hashlib
import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from dbpartition.coach.model.club import Club, Roll
from dbpartition.coach.model.event import Event, EventHeat
from dbpartition.coach.model.ids import Record
from dbpartition.coach.model.remembering import remembered
from dbpartition.editor.habits import Habit
from dbpartition.editor.season import Memory, Season, Version

_KINDS: dict[str, type[Record]] = {
    kind.__name__: kind for kind in (Season, Club, Roll, Event, EventHeat, Memory, Habit, Version)
}

Json = dict[str, Any]


class Part:
    """``content`` has a record's ``kind``, its plain ``fields``, and under ``parts`` the keys of those within it."""

    def __init__(self, content: Json, within: Mapping[str, "Part"]) -> None:
        text = json.dumps(content, separators=(",", ":"))
        self.key = hashlib.sha256(text.encode()).hexdigest()[:16]
        self.line = f',\n"{self.key}": {text}'
        self.content = content
        self.within = {key: within[key] for keys in content["parts"].values() for key in _listed(keys)}

    @cached_property
    def lines(self) -> dict[str, str]:
        """The line of JSON for this part and for each within it, by key. The innermost come first."""
        found: dict[str, str] = {}
        for part in self.within.values():
            found |= part.lines
        found[self.key] = self.line
        return found

    @cached_property
    def record(self) -> Record:
        """Damage is a ``ValueError``, a ``KeyError`` or a ``TypeError``."""
        json.dumps(self.content["fields"], ensure_ascii=False).encode()  # JSON can spell half of a character.
        inner = {
            field: self.within[keys].record
            if isinstance(keys, str)
            else [self.within[k].record for k in keys]
            for field, keys in self.content["parts"].items()
        }
        return _KINDS[self.content["kind"]](**self.content["fields"], **inner)


@remembered
def part_of(record: Record) -> Part:
    within: dict[str, Part] = {}

    def key_of(inner: Record) -> str:
        part = part_of(inner)
        within[part.key] = part
        return part.key

    parts: Json = {}
    for field, value in vars(record).items():
        if _is_part(value):
            parts[field] = key_of(value)
        elif isinstance(value, tuple) and value and _is_part(value[0]):
            parts[field] = list(map(key_of, value))
    fields = record.model_dump(mode="json", exclude=set(parts), exclude_defaults=True)
    return Part({"kind": type(record).__name__, "fields": fields, "parts": parts}, within)


def read_parts(stored: Mapping[str, Json]) -> dict[str, Part]:
    """Those that are as they were written, as is each within them."""
    found: dict[str, Part] = {}
    for key, content in stored.items():
        try:
            part = Part(content, found)
        except (KeyError, TypeError, AttributeError):
            continue
        if part.key == key:
            found[key] = part
    return found


def _is_part(value: object) -> bool:
    return _KINDS.get(type(value).__name__) is type(value)


def _listed(keys: str | list[str]) -> list[str]:
    return [keys] if isinstance(keys, str) else keys
