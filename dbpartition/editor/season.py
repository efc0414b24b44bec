"""All of the coach's events. Only the one on show is unpacked."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pydantic import BaseModel

from dbpartition.coach.storage import parse_json
from dbpartition.core.errors import InputError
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
    """``events`` are in the order in which they were last shown, so the first of each club knows its people."""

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
        for event in self.events:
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
        of_club = (event for event in self.newest_of_each_club if digest in event.document.club.digests)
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
        return self if event is self.events[0] else self.showing(self.up_to_date(event))

    def up_to_date(self, event: Event) -> Document:
        newest = next(other for other in self.events if other.club == event.club)
        return event.document if newest is event else caught_up(event.document, newest.document)

    def without(self, event_id: str) -> "Season":
        """What the event knew of its club's people passes to the club's next."""
        event = self.find(event_id)
        of_club = [other for other in self.events if other.club == event.club]
        events = list(self.events)
        if of_club[0] is event and len(of_club) > 1:
            events[events.index(event)] = Event.of(self.up_to_date(of_club[1]))
            event = of_club[1]
        return Season(tuple(other for other in events if other is not event))
