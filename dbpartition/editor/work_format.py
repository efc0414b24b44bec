"""The editor's work as JSON: each version of an event once, and steps that name those by their keys."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from pydantic import BaseModel, Field

from dbpartition.core.errors import InputError
from dbpartition.editor.season import Event, Season

FORMAT = 2
START = f'{{"format": {FORMAT}, "events": {{'


@dataclass(frozen=True)
class Step:
    """The work after a change, and what the change was."""

    label: str = ""
    season: Season = Season()

    @cached_property
    def text(self) -> str:
        return json.dumps({"label": self.label, "events": self.season.keys})

    def check(self) -> None:
        """A step is unpacked only when it is reached: a phone would take seconds over a hundred."""
        _ = self.season.shown


Steps = tuple[list[Step], list[Step]]
"""Those that were made, and those that were undone."""


class _StoredStep(BaseModel):
    label: str
    events: list[str]


class _Stored(BaseModel):
    format: Literal[2]
    events: dict[str, Event]
    undone: list[_StoredStep]
    steps: list[_StoredStep] = Field(min_length=1)


def pieces(steps: list[Step], undone: list[Step]) -> list[str]:
    events: dict[str, Event] = {}
    for step in (*steps, *undone):
        events.update(zip(step.season.keys, step.season.stored, strict=True))
    return [
        START,
        *[piece for key, event in events.items() for piece in (",\n", f'"{key}": ', event.text)][1:],
        '},\n"undone": [',
        *[piece for step in undone for piece in (",\n", step.text)][1:],
        '],\n"steps": [',
        *[piece for step in steps for piece in (",\n", step.text)][1:],
        "]}\n",
    ]


def read(data: bytes, source: str) -> Steps | None:
    """None if ``data`` is damaged, or never was the editor's work."""
    try:
        content = json.loads(data)
        if content["format"] <= FORMAT:
            steps, undone = _read(_from_format_1(content) if content["format"] == 1 else content)
            steps[-1].check()
            return steps, undone
    except (InputError, ValueError, TypeError, KeyError, RecursionError):
        return None
    raise InputError(
        f"{source} has format {content['format']}, and this version reads up to format {FORMAT}: upgrade."
    )


def _read(content: Any) -> Steps:
    stored = _Stored.model_validate(content)
    if any(stored.events[key].key != key for key in stored.steps[-1].events):
        raise ValueError("an event is not as it was written")

    def step(one: _StoredStep) -> Step:
        named = [stored.events[key] for key in one.events]
        events = tuple(event for event in named if not event.is_club)
        return Step(one.label, Season(events, tuple(event for event in named if event.is_club)))

    return list(map(step, stored.steps)), list(map(step, stored.undone))


def _from_format_1(content: dict[str, Any]) -> dict[str, Any]:
    """There, each step held one whole event."""
    events: dict[str, Event] = {}

    def step(old: dict[str, Any]) -> dict[str, Any]:
        if old["work"] is None:
            return {"label": old["label"], "events": []}
        event = Event(work=json.dumps(old["work"]))
        try:
            document = event.document
        except InputError:
            pass  # It costs only its own undo.
        else:
            event = Event.of(document.replace(club=document.club.replace(files={"": document.digest})))
        events[event.key] = event
        return {"label": old["label"], "events": [event.key]}

    steps = {key: [step(old) for old in content[key]] for key in ("steps", "undone")}
    return {"format": FORMAT, "events": events, **steps}
