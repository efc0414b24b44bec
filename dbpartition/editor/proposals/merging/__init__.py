"""What a copy of the work, or of one event, proposes. It is merged by id, from the latest version that both have."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from dbpartition.coach import regatta
from dbpartition.coach.model.club import Club
from dbpartition.coach.model.event import Event
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.names import counted, listed
from dbpartition.editor import copies
from dbpartition.editor.copies import Copy
from dbpartition.editor.document import Document
from dbpartition.editor.proposals import identity
from dbpartition.editor.proposals.lines import Group, Proposal
from dbpartition.editor.proposals.merging.bases import bases_of
from dbpartition.editor.proposals.merging.clubs import merged_club
from dbpartition.editor.proposals.merging.events import merged_event, restored
from dbpartition.editor.proposals.merging.three_ways import Merger, Three
from dbpartition.editor.season import Season


def replaced(proposal: Proposal, copy: Copy) -> Season:
    """A whole copy takes the place of all the work, and an event's copy that of its event."""
    if not copy.is_whole:
        return merged(proposal, copy, overrules=True)
    theirs = copy.season
    here = len(proposal.season.events)
    text = f"All the work in the copy: {counted(len(theirs.events), 'event')}"
    if not proposal.tick(
        Group.EVENTS, "all", f"{text}, in place of the {here} here and of the people" if here else text
    ):
        return proposal.season
    fresh = theirs.replace(memory=theirs.memory.replace(versions=()))
    return copies.received(fresh, theirs, [*theirs.clubs, *theirs.events])


def merged(proposal: Proposal, copy: Copy, overrules: bool = False) -> Season:
    """With ``overrules``, an event that both have is taken as the copy has it."""
    ours = proposal.season
    if copy.is_whole and not any(club.members for club in ours.clubs):
        return replaced(proposal, copy)
    theirs = copy.season
    aliases = {club.id: _aliases(proposal, theirs, club) for club in theirs.clubs}
    theirs = _reidentified(theirs, {old: new for found in aliases.values() for old, new in found.items()})
    clubs = {
        club.id: _club(proposal, theirs, club, found)
        for club, found in zip(theirs.clubs, aliases.values(), strict=True)
    }
    merging = (
        _event(proposal, theirs, one, clubs[one.club], copy.is_whole, overrules) for one in theirs.events
    )
    events = list(filter(None, merging))
    known = {club.id for club in ours.clubs}
    kept = [club for club in clubs.values() if club.id in known or any(one.club == club.id for one in events)]
    season = ours.holding(kept, events)
    for habit in reversed(theirs.memory.habits):
        season = season.remembering(habit) if habit.club in {club.id for club in kept} - known else season
    is_taken = theirs.shown in (event.id for event in events)
    if is_taken and not (copy.is_whole and ours.events):
        season = season.going_to(theirs.shown)
    for event in ours.events if copy.is_whole else ():
        if event.id in theirs.memory.deleted and proposal.tick(
            Group.EVENTS, event.id, f"Delete {event.name}", False
        ):
            season = season.without(event.id)
    alive = {event.id for event in season.events}
    for event in ours.events:
        if event.kind == "regatta" and event.id in alive and event not in season.events:
            proposal.notes += _new_clashes(ours.document(event.id), season.document(event.id))
    return copies.received(season, theirs, [*kept, *(event for event in events if event.id in alive)])


def _new_clashes(before: Document, after: Document) -> Iterator[str]:
    """Name the clashes that a merge would make: one side's delay and the other's added race may each be fine alone."""
    known = {frozenset(map(before.plan.key_of, heats)) for heats in regatta.clashes(before.plan)}
    for heats, people in regatta.clashes(after.plan).items():
        if frozenset(map(after.plan.key_of, heats)) not in known:
            races = listed([after.plan.lineup(heat).title for heat in heats])
            who = f"{len(people)} people" if people[2:] else listed(people)
            yield (
                f"In {after.event.name}, {races} would share {who}, and start too close together for that. "
                "Untick one of the changes, or press Repair after Apply."
            )


def _aliases(proposal: Proposal, copy: Season, theirs: Club) -> dict[Id, Id]:
    """Our id for their club and for each of its members and events, where we know them by another."""
    ours = _counterpart(proposal, theirs)
    if ours is None:
        return {}
    here = _ids(proposal.season, ours)
    there = _ids(copy, theirs)
    agreed = {own: other for other, own in theirs.also.items()} | ours.also | {theirs.id: ours.id}
    found = {old: new for old, new in agreed.items() if old in there - here and new in here - there}
    found |= _twins(
        proposal,
        [
            one
            for one in proposal.season.events
            if one.club == ours.id and one.id not in {*there, *found.values()}
        ],
        [one for one in copy.events if one.club == theirs.id and one.id not in {*here, *found}],
    )
    strangers = {
        one: person for one, person in theirs.members.items() if one not in here and one not in found
    }
    others = {one: person for one, person in ours.members.items() if one not in {*there, *found.values()}}
    unnamed = Club(id=ours.id, roll=ours.roll.replace(members=others))
    ids = identity.identified(proposal, list(strangers.values()), unnamed).ids
    return found | {member: ids[person.name] for member, person in strangers.items() if person.name in ids}


def _ids(season: Season, club: Club) -> set[Id]:
    return {
        club.id,
        *club.members,
        *club.gone,
        *(event.id for event in season.events),
        *season.memory.deleted,
    }


def _twins(proposal: Proposal, ours: list[Event], theirs: list[Event]) -> dict[Id, Id]:
    """Of the events that only one side knows, those that the coach says were made on both.

    A title may come back every week, so the line has a tick only if the dates agree too.
    """
    found: dict[Id, Id] = {}
    for event in theirs:
        alike = [
            one
            for one in ours
            if (one.title, one.kind) == (event.title, event.kind) and one.id not in found.values()
        ]
        same_day = [one for one in alike if one.date == event.date]
        for twin in (same_day or (alike if event.title else []))[:1]:
            text = f"{event.name} is your {twin.name}"
            text += f" of {twin.date}" if twin.date and not same_day else ""
            if proposal.tick(Group.EVENTS, event.id, text, bool(event.title and same_day)):
                found[event.id] = twin.id
    return found


def _counterpart(proposal: Proposal, theirs: Club) -> Club | None:
    for club in proposal.season.clubs:
        if club.id in (theirs.id, club.also.get(theirs.id)) or club.id in theirs.also:
            return club
    return identity.club_for(proposal, list(theirs.members.values()), usual="apart")


def _club(proposal: Proposal, copy: Season, theirs: Club, aliases: Mapping[Id, Id]) -> Club:
    ours = next((club for club in proposal.season.clubs if club.id == theirs.id), None)
    if ours is None:
        return theirs
    ours = ours if ours.members else ours.in_unit(theirs.unit)
    unit = ours.unit

    def merge(asked: Proposal, clubs: Three[Club]) -> Club:
        clubs = replace(clubs, bases=clubs.bases or (Club(id=theirs.id),))
        return merged_club(asked, clubs.map(lambda club: club.in_unit(unit)))

    club = merge(proposal, Three(bases_of(ours, proposal.season, copy, merge), ours, theirs))
    return club.replace(also={**ours.also, **aliases})


def _event(
    proposal: Proposal, copy: Season, theirs: Event, club: Club, is_whole: bool, overrules: bool
) -> Event | None:
    """None for one that is not wanted."""
    season = proposal.season
    ours = next((event for event in season.events if event.id == theirs.id), None)
    if ours is None:
        was_deleted = is_whole and theirs.id in season.memory.deleted
        text = f"A new event: {theirs.name}{' (was deleted here)' if was_deleted else ''}"
        return theirs if proposal.tick(Group.EVENTS, theirs.id, text, not was_deleted) else None
    if ours == theirs:
        return ours
    if overrules:
        return theirs if proposal.tick(Group.EVENTS, theirs.id, f"{ours.name}, as the copy has it") else ours
    prefix = f"{ours.name}: " if is_whole else ""

    def merge(asked: Proposal, events: Three[Event]) -> Event:
        return merged_event(Merger(asked, theirs.id, prefix), events, club)

    bases = bases_of(ours, season, copy, merge)
    if Three(bases, ours, theirs).stays:
        return ours
    sides = (restored(one, bases, _lacking(work, club)) for one, work in ((ours, season), (theirs, copy)))
    return merge(proposal, Three(bases, *sides))


def _lacking(season: Season, club: Club) -> set[Id]:
    """The members of the merged ``club`` whom one side had removed."""
    return {
        member for own in season.clubs if own.id == club.id for member in own.gone if member in club.members
    }


def _reidentified(season: Season, ids: Mapping[Id, Id]) -> Season:
    """With other ids, wherever they stand."""

    def changed(data: Any) -> Any:
        match data:
            case str():
                return ids.get(data, data)
            case list():
                return list(map(changed, data))
            case dict():
                return {changed(key): changed(value) for key, value in data.items()}
        return data

    return Season.model_validate(changed(season.model_dump(mode="json"))) if ids else season
