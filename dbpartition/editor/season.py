"""All of the coach's events. Only the one on show is unpacked."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from pydantic import BaseModel

from dbpartition.coach import edits
from dbpartition.coach.legality import verdict
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.storage import parse_json
from dbpartition.core.errors import InputError
from dbpartition.editor import events
from dbpartition.editor.club import caught_up
from dbpartition.editor.document import Document

MAX_SEASON_BYTES = 8_000_000
"""With its undo, this is far below the limit for a file, so that any copy of the work opens again."""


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
    is_club: bool = False
    """It only holds a club's people."""
    work: str

    @classmethod
    def of(cls, document: Document, is_club: bool = False) -> Self:
        event = cls(
            id=document.id,
            club=document.club.id,
            made=document.made,
            origin=document.origin,
            title=document.title,
            kind=document.kind,
            seated=document.seated,
            over=document.over,
            is_club=is_club,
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

    The one on show has its club's people, unless it is over. When it is left, they are put in ``clubs``.
    """

    events: tuple[Event, ...] = ()
    clubs: tuple[Event, ...] = ()

    @property
    def shown(self) -> Document | None:
        return self.events[0].document if self.events else None

    @property
    def stored(self) -> tuple[Event, ...]:
        return (*self.events, *self.clubs)

    @cached_property
    def keys(self) -> list[str]:
        return [event.key for event in self.stored]

    @property
    def each_club(self) -> list[Document]:
        """With its people as they are now."""
        return [self._club(club) for club in dict.fromkeys(event.club for event in self.events)]

    def find(self, event_id: str) -> Event:
        for event in self.events:
            if event.id == event_id:
                return event
        raise InputError("That event has been deleted.")

    def from_file(self, digest: str) -> Event | None:
        """The event that a file gave, or else the last of the club into which it was read."""
        own = (event for event in self.events if event.origin == digest)
        clubs = (one.club.id for one in self.each_club if digest in one.club.files.values())
        return next(own, None) or next(map(self._last_of, clubs), None)

    def up_to_date(self, event: Event) -> Document:
        """As it would be if it were opened, and were not over."""
        now = self._club(event.club)
        if now is event.document:
            return now
        plan = edits.each_boat(event.document.plan, Lineup.reopened, event.document.next_heat)
        return caught_up(event.document.replace(plan=plan, over=False), now)

    def would_alter(self, event: Event) -> bool:
        """Whether bringing it up to date would show in its boats."""
        if event.over or not event.seated:
            return False
        now = self.up_to_date(event)
        return _boats(now) != _boats(event.document.in_unit(now.latest.unit))

    def at_work(self, club: str) -> Document:
        """The event that a file is for. It is a new one, unless the club has one on show or not yet seated."""
        last = self._last_of(club)
        document = self.up_to_date(last)
        is_open = not last.over and (last is self.events[0] or not last.seated)
        return document if is_open else events.following(document)

    def showing(self, document: Document) -> "Season":
        """With a new event on show, or a new version of one."""
        others = tuple(event for event in self.events if event.id != document.id)
        stays = self.events and self.events[0].club == document.club.id and not document.over
        season = Season((Event.of(document), *others), self.clubs if stays else self._clubs_on_leaving())
        if len(others) == len(self.events) and sum(len(one.text) for one in season.stored) > MAX_SEASON_BYTES:
            raise InputError(
                f"The events have reached the limit of {MAX_SEASON_BYTES // 10**6} MB. "
                "Save a copy under Events, and delete some old ones."
            )
        return season

    def opening(self, event_id: str) -> "Season":
        event = self.find(event_id)
        return self.showing(event.document if event.over else self.up_to_date(event))

    def finishing(self, event_id: str) -> "Season":
        return self.showing(self.find(event_id).document.replace(over=True, changes=()))

    def looking_at(self, event_id: str) -> "Season":
        """For where the coach is not asked: an event that would be altered is taken to be over."""
        return self.finishing(event_id) if self.would_alter(self.find(event_id)) else self.opening(event_id)

    def without(self, event_id: str) -> "Season":
        """A club goes with its last event."""
        event = self.find(event_id)
        kept = tuple(other for other in self.events if other is not event)
        season = self.looking_at(kept[0].id) if kept and event is self.events[0] else self
        clubs = tuple(club for club in season.clubs if any(other.club == club.club for other in kept))
        return Season(tuple(other for other in season.events if other.id != event_id), clubs)

    def _last_of(self, club: str) -> Event:
        return next(event for event in self.events if event.club == club)

    def _club(self, club: str) -> Document:
        on_show = () if self.events[0].over else self.events[:1]
        return next(one for one in (*on_show, *self.clubs) if one.club == club).document

    def _clubs_on_leaving(self) -> tuple[Event, ...]:
        if not self.events or (left := self.events[0]).over:
            return self.clubs
        record = Event.of(events.only_people(left.document), is_club=True)
        return (record, *(other for other in self.clubs if other.club != left.club))


def _boats(document: Document) -> list[object]:
    """What a change of the club can alter in them."""
    return [(list(one.seating), one.balance, verdict(one).status) for _, _, one in document.plan.to_race()]
