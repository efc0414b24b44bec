"""The event on show: what is stored of it, its club, and the plan that is a view of the two."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from dbpartition.coach import edits
from dbpartition.coach.model.club import FACTS, Club, fields_of
from dbpartition.coach.model.event import Event, EventHeat
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.results import Result
from dbpartition.coach.recording import recorded, with_partners
from dbpartition.coach.rules.rule import Fields
from dbpartition.coach.viewing import plan_of
from dbpartition.core.errors import InputError


@dataclass(frozen=True)
class Document:
    """A changed ``plan`` changes this event alone. Methods that change the club say so."""

    club: Club
    event: Event
    plan: Plan

    @classmethod
    def of(cls, club: Club, event: Event) -> Self:
        return cls(club, event, plan_of(club, event))

    @property
    def heats(self) -> list[list[Lineup]]:
        return self.plan.grid

    @property
    def next_heat(self) -> int:
        return self.plan.raced + 1

    @property
    def latest(self) -> Lineup:
        """The lineup that knows every change to the people and the rules."""
        return self.plan.heats[-1].boats[0]

    @property
    def people(self) -> dict[Id, Person]:
        """The members, as the last heat of an event that is not over has them."""
        return dict(zip(self.club.members, self.plan.people, strict=True))

    @property
    def arrivals(self) -> tuple[str, ...]:
        """The names of those who came after the boats were seated."""
        members = self.club.members
        return tuple(members[member].name for member in self.event.arrivals if member in members)

    def id_of(self, name: str) -> Id:
        """Another tab may have changed them, and a name that is left may be part of somebody else's."""
        if member := self.club.roll.ids.get(name):
            return member
        raise InputError(f"{name} has been removed or renamed.")

    def arrivals_with(self, name: str, is_waiting: bool) -> tuple[Id, ...]:
        """Who waits for a seat, with someone or without them."""
        member = self.id_of(name)
        others = tuple(other for other in self.event.arrivals if other != member)
        return (*others, member) if is_waiting and self.event.seated else others

    def replace(self, plan: Plan | None = None, **fields: Any) -> "Document":
        """With another plan, or other ``fields`` of the event. Only the heats that differ are viewed again."""
        if plan is None or plan is self.plan:
            return Document(self.club, self.event.replace(**fields), self.plan)
        event = recorded(plan, self.club, self.event, self.plan).replace(**fields)
        pairs = enumerate(zip(event.heats, self.event.heats, strict=False), 1)
        ready = {number: plan.heats[number - 1].boats for number, (new, old) in pairs if new is old}
        return Document(self.club, event, plan_of(self.club, event, ready))

    def with_club(self, club: Club) -> "Document":
        return self if club == self.club else Document.of(club, self.event)

    def own_facts(self, member: Id, heat: int) -> Fields:
        """Those of someone's facts in ``heat`` that hold for this event alone."""
        person = self.plan.lineup(heat).by_name[self.club.members[member].name]
        own = self.event.heats[heat - 1].own.get(member, {})
        return fields_of(person, [key for key in own if key in FACTS])

    def with_facts(self, changes: Mapping[Id, Fields], keeps_own: bool = False) -> "Document":
        """A change to the club. Unless it ``keeps_own``, this event gives up its own values of the same fields."""
        ids = self.club.roll.ids
        members = {
            member: with_partners(edits.changed_person(self.club.members[member], **fields), self.latest, ids)
            for member, fields in changes.items()
        }
        heats = tuple(
            heat if heat.raced_with or keeps_own else _without_own(heat, changes) for heat in self.event.heats
        )
        return (
            Document.of(self.club.with_members(members), self.event.replace(heats=heats)) if changes else self
        )

    def with_own(self, changes: Mapping[Id, Fields], heat: int = 0) -> "Document":
        """A change for this event alone, from ``heat`` on. It passes over the heats that have been raced."""
        by_name = {self.club.members[member].name: fields for member, fields in changes.items()}
        return self.replace(edits.update_people(self.plan, by_name, max(heat, self.next_heat)))

    def with_results(self, heat: int, results: Sequence[Result | None]) -> "Document":
        """With a result, or none, for each boat of one heat. That may be raced, and the event may be over."""
        heats = list(self.event.heats)
        pairs = zip(heats[heat - 1].boats, results, strict=False)
        timed = tuple(boat.replace(result=result) for boat, result in pairs)
        heats[heat - 1] = heats[heat - 1].replace(boats=timed + heats[heat - 1].boats[len(timed) :])
        event = self.event.replace(heats=tuple(heats))
        ready = {number: one.boats for number, one in enumerate(self.plan.heats, 1) if number != heat}
        return Document(self.club, event, plan_of(self.club, event, ready))

    def finished(self, raced: int) -> "Document":
        """The event as it stays once it is over, with so many heats marked as raced."""
        return Document.of(self.club, self.event.up_to(raced, True, self.club.roll))

    def raced_up_to(self, raced: int) -> "Document":
        """With fewer heats raced, or no longer over. A heat that is opened again has today's people."""
        if raced >= self.plan.raced and not self.event.over:
            return self
        opened = Document.of(self.club, self.event.up_to(raced, False, self.club.roll))
        return opened.replace(edits.each_boat(opened.plan, Lineup.reopened, raced + 1))


def untold(plan: Plan, heat: int | None = None) -> dict[tuple[int, int], Seating]:
    """The seats of the boats to come whose crews have been told none yet, by heat and boat."""
    drafts = [found for found in plan.to_race(heat) if found[2].previous is None]
    return {(number, boat): lineup.seating for number, boat, lineup in drafts if lineup.seating}


def _without_own(heat: EventHeat, changes: Mapping[Id, Fields]) -> EventHeat:
    own = {
        member: kept
        for member, fields in heat.own.items()
        if (kept := {key: value for key, value in fields.items() if key not in changes.get(member, ())})
    }
    return heat if own == heat.own else heat.replace(own=own, checked_with="")
