"""All of the coach's events. Only the one on show is unpacked."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pydantic import BaseModel

from dbpartition.coach.storage import parse_json
from dbpartition.core.errors import InputError
from dbpartition.editor import events
from dbpartition.editor.club import caught_up
from dbpartition.editor.document import Document

MAX_SEASON_BYTES = 8_000_000
"""Below the limit for a file, so that a copy of all the work opens again."""


class Event(BaseModel):
    """A document as it is stored, with what a list of events needs to know of it."""

    id: str = ""
    club: str = ""
    made: str = ""
    origin: str = ""
    title: str = ""
    kind: str = ""
    seated: bool = False
    over: bool = False
    work: str

    @classmethod
    def of(cls, document: Document) -> Self:
        event = cls(
            id=document.id,
            club=document.club.id,
            made=document.made,
            origin=document.origin,
            title=document.title,
            kind=document.kind,
            seated=document.seated,
            over=document.over,
            work=document.model_dump_json(round_trip=True, by_alias=True),
        )
        event.document = document
        return event

    @property
    def name(self) -> str:
        return self.title or self.kind

    @cached_property
    def document(self) -> Document:
        try:
            return Document.model_validate(parse_json(self.work.encode()))
        except (ValueError, TypeError, KeyError, RecursionError):
            raise InputError("That was damaged where it was stored, so your work stays as it is.") from None

    @cached_property
    def text(self) -> str:
        return self.model_dump_json()

    @cached_property
    def key(self) -> str:
        return hashlib.sha256(self.work.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Season:
    """``events`` are in the order in which they were last shown.

    Each club has one that is not over, and the first such knows its people.
    """

    events: tuple[Event, ...] = ()

    @property
    def shown(self) -> Document | None:
        return self.events[0].document if self.events else None

    @cached_property
    def keys(self) -> list[str]:
        return [event.key for event in self.events]

    @property
    def newest_of_each_club(self) -> list[Event]:
        found: dict[str, Event] = {}
        for event in (event for event in self.events if not event.over):
            found.setdefault(event.club, event)
        return list(found.values())

    def find(self, event_id: str) -> Event:
        for event in self.events:
            if event.id == event_id:
                return event
        raise InputError("That event has been deleted.")

    def from_file(self, digest: str) -> Event | None:
        """The event that a file gave, or else the last of the club into which it was read."""
        own = (event for event in self.events if event.origin == digest)
        of_club = (
            event for event in self.newest_of_each_club if digest in event.document.club.files.values()
        )
        return next(own, None) or next(of_club, None)

    def showing(self, document: Document) -> "Season":
        """With a new event on show, or a new version of one."""
        others = tuple(event for event in self.events if event.id != document.id)
        season = Season((Event.of(document), *others))
        if len(others) == len(self.events) and sum(len(one.text) for one in season.events) > MAX_SEASON_BYTES:
            raise InputError(
                f"The events have reached the limit of {MAX_SEASON_BYTES // 10**6} MB. "
                "Save a copy under Events, and delete some old ones."
            )
        return season

    def opening(self, event_id: str) -> "Season":
        event = self.find(event_id)
        if event is self.events[0]:
            return self
        return self.showing(event.document if event.over else self.up_to_date(event))

    def at_work(self) -> "Season":
        """With an event on show that knows its club's people."""
        return self.opening(self._newest(self.events[0]).id) if self.events else self

    def up_to_date(self, event: Event) -> Document:
        """As it would be if it were not over."""
        newest = self._newest(event)
        return (
            event.document
            if newest is event
            else caught_up(event.document.replace(over=False), newest.document)
        )

    def finishing(self, event_id: str) -> "Season":
        """If it is the club's last event, an empty one takes over the people."""
        event = self.find(event_id)
        season = self
        if not self._others_at_work(event):
            season = self.showing(events.race_day(event.document, "", coming=True))
        over = Event.of(event.document.replace(over=True, changes=()))
        return Season((over, *season.without(event_id).events))

    def without(self, event_id: str) -> "Season":
        """What the event knew of its club's people passes to the club's next."""
        event = self.find(event_id)
        others = self._others_at_work(event)
        if not others and any(other.club == event.club and other.over for other in self.events):
            raise InputError(f"{event.name} holds the club's people. Make another event first.")
        kept = list(self.events)
        if others and self._newest(event) is event:
            kept[kept.index(event)] = Event.of(self.up_to_date(others[0]))
            event = others[0]
        return Season(tuple(other for other in kept if other is not event))

    def _newest(self, event: Event) -> Event:
        return next(other for other in self.events if other.club == event.club and not other.over)

    def _others_at_work(self, event: Event) -> list[Event]:
        return [
            other
            for other in self.events
            if other.club == event.club and not other.over and other is not event
        ]
