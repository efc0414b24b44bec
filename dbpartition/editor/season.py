"""All of the coach's work: each club once, its events, and what is remembered of files and copies."""

from collections.abc import Iterable
from typing import Self, TypeVar

from pydantic import Field, model_validator

from dbpartition.coach.model.club import Club
from dbpartition.coach.model.event import Event
from dbpartition.coach.model.ids import Id, Record
from dbpartition.core.errors import InputError
from dbpartition.editor.document import Document
from dbpartition.editor.habits import Habit

MOST_HABITS = 4
"""For each club and purpose, so that the weeks' answers never push the spreadsheet out."""

Identified = TypeVar("Identified", bound=Club | Event)


class Version(Record):
    """A club or an event as it was when a copy of it was made or opened. A later merge starts from it."""

    id: Id
    work: Club | Event
    after: tuple[Id, ...] = Field(default=(), description="every earlier version, kept or not")
    received: bool = Field(default=False, description="it came from another device")
    sent: bool = Field(default=False, description="a copy of it was made on this device")


class Memory(Record):
    habits: tuple[Habit, ...] = Field(default=(), description="the latest first")
    versions: tuple[Version, ...] = Field(default=(), description="the oldest first")
    deleted: tuple[Id, ...] = Field(default=(), description="the deleted events of which there are copies")
    app_address: str = Field(default="", description="where the club's app is, for links made by ``serve``")


class Season(Record):
    clubs: tuple[Club, ...] = ()
    events: tuple[Event, ...] = Field(default=(), description="the newest first")
    shown: Id = Field(default="", description="the event on show")
    heat: int = Field(
        default=0, description="the heat of it that was changed last, or 0 for the next to race"
    )
    memory: Memory = Memory()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not {event.club for event in self.events} <= {club.id for club in self.clubs}:
            raise ValueError("an event has no club")
        if self.events and self.shown not in (event.id for event in self.events):
            raise ValueError("no event is on show")
        return self

    def find(self, event_id: Id) -> Event:
        for event in self.events:
            if event.id == event_id:
                return event
        raise InputError("That event has been deleted.")

    def document(self, event_id: Id | None = None) -> Document:
        """One event, by default the one on show, with its club."""
        event = self.find(event_id or self.shown)
        return Document.of(next(club for club in self.clubs if club.id == event.club), event)

    def document_in(self, club: Id) -> Document:
        """The event on show if it is this club's, and otherwise the club's newest."""
        events = [event.id for event in self.events if event.club == club]
        return self.document(self.shown if self.shown in events else events[0])

    def habits_of(self, club: Id) -> list[Habit]:
        """What is remembered of a club's files of people."""
        return [habit for habit in self.memory.habits if habit.club == club and not habit.event]

    def schedules_of(self, club: Id) -> list[Habit]:
        """What is remembered of the schedules of a club's regattas."""
        return [habit for habit in self.memory.habits if habit.club == club and habit.event]

    def showing(self, document: Document) -> Self:
        """With a new event on show, or a new version of one and of its club."""
        return self.holding([document.club], [document.event]).going_to(document.event.id)

    def going_to(self, event_id: Id) -> Self:
        return self if event_id == self.shown else self.replace(shown=self.find(event_id).id, heat=0)

    def holding(self, clubs: Iterable[Club], events: Iterable[Event]) -> Self:
        newest_first = sorted(_updated(self.events, events), key=lambda event: event.date, reverse=True)
        return self.replace(clubs=_updated(self.clubs, clubs), events=tuple(newest_first))

    def remembering(self, habit: Habit) -> Self:
        habits = [habit, *self.memory.habits]
        alike = [one for one in habits[1:] if (one.club, one.purpose) == (habit.club, habit.purpose)]
        kept = [one for one in alike if (one.headings, one.event) != (habit.headings, habit.event)][
            : MOST_HABITS - 1
        ]
        habits = [one for one in habits if one is habit or one in kept or one not in alike]
        return self.replace(memory=self.memory.replace(habits=tuple(habits)))

    def with_sent(self, other: "Season") -> Self:
        """With the versions that were sent in ``other``, since no undo calls a copy back."""
        works = {club.id for club in self.clubs} | {event.id for event in self.events}
        sent = [one for one in other.memory.versions if one.sent and one.work.id in works]
        versions = tuple({one.id: one for one in (*self.memory.versions, *sent)}.values())
        if versions == self.memory.versions:
            return self
        return self.replace(memory=self.memory.replace(versions=versions))

    def without(self, event_id: Id) -> Self:
        """A club goes with its last event, and so does all that is remembered of either."""
        events = tuple(event for event in self.events if event is not self.find(event_id))
        kept = {identity for event in events for identity in (event.id, event.club)}
        old = self.memory
        is_copied = any(version.work.id == event_id for version in old.versions)
        memory = old.replace(
            habits=tuple(habit for habit in old.habits if habit.club in kept),
            versions=tuple(version for version in old.versions if version.work.id in kept),
            deleted=(*old.deleted, event_id) if is_copied else old.deleted,
        )
        season = self.replace(
            clubs=tuple(c for c in self.clubs if c.id in kept), events=events, memory=memory
        )
        if event_id != self.shown:
            return season
        return season.replace(shown=events[0].id if events else "", heat=0)


def _updated(old: tuple[Identified, ...], changed: Iterable[Identified]) -> tuple[Identified, ...]:
    """Each takes the place of the one with its id, or else comes first."""
    by_id = {one.id: one for one in changed}
    kept = [by_id.pop(one.id, one) for one in old]
    return (*by_id.values(), *kept)
