"""The editor's own files: a copy of one event or of all the work, and the versions that a later merge starts from.

Making a copy, and merging one, each leave a version of every club and event in it. A copy carries its versions, so
the latest one that two devices both have is what both have changed since.
"""

import json
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass

from dbpartition.coach import storage
from dbpartition.coach.model.club import Club, Roll
from dbpartition.coach.model.event import Event
from dbpartition.coach.model.ids import Id, id_from
from dbpartition.coach.model.people import MAX_NAME
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.core.errors import InputError
from dbpartition.editor.season import Memory, Season, Version
from dbpartition.editor.stored import work_format
from dbpartition.editor.stored.parts import part_of
from dbpartition.editor.uploads import Upload

MOST_VERSIONS = 8
"""Of a club or an event, so many are kept whole, besides the last that was received. Older ones leave their ids."""


@dataclass(frozen=True)
class Copy:
    season: Season
    is_whole: bool


@dataclass(frozen=True)
class SavedPlan:
    """What ``--out`` wrote, or an earlier release as an event's copy. It has no ids."""

    plan: Plan
    title: str = ""


def noted(season: Season, works: Iterable[Club | Event], is_sent: bool = False) -> Season:
    """Remembering ``works`` as they are now, since another device may have them so too."""
    versions = {version.id: version for version in season.memory.versions}
    for work in works:
        own = versions_of(work.id, versions.values())
        after = tuple(sorted(_lineage(own)))
        if own and own[-1].work == work and len(own[-1].after) == len(after) - 1:
            latest = own[-1]
        else:
            latest = Version(id=id_from(part_of(work).key, after), work=work, after=after)
        versions[latest.id] = latest.replace(sent=True) if is_sent and not latest.sent else latest
    return season.replace(memory=season.memory.replace(versions=_recent(list(versions.values()))))


def received(season: Season, copy: Season, works: Sequence[Club | Event]) -> Season:
    """Remembering the versions of ``works`` that came in ``copy``, and then what the merge made of them."""
    merged = {work.id for work in works}
    had = _lineage(season.memory.versions)
    new = [
        one.replace(received=True, sent=False)
        for one in copy.memory.versions
        if one.work.id in merged and one.id not in had
    ]
    versions = (*season.memory.versions, *new)
    return noted(season.replace(memory=season.memory.replace(versions=versions)), works)


def latest_shared(
    own: Sequence[Version], others: Sequence[Version], known: Sequence[Version]
) -> list[Version]:
    """The latest of the ``known`` versions that both ``own`` and ``others`` have or come after.

    There are two where copies have crossed, and none if it is no longer kept: an older one would undo what
    came between. If they have shared none, it is the first that either had from elsewhere.
    """
    shared = _lineage(own) & _lineage(others)
    if not shared:
        return [version for version in (*others, *own) if version.received][:1]
    kept = {version.id: version for version in known if version.id in shared}
    older = {earlier for version in kept.values() for earlier in version.after}
    return [kept[one] for one in sorted(kept.keys() - older)] if _lineage(kept.values()) == shared else []


def versions_of(work: Id, versions: Iterable[Version]) -> list[Version]:
    return [version for version in versions if version.work.id == work]


def whole_copy(season: Season) -> tuple[bytes, Season]:
    """The file, and the work once it has been made."""
    season = noted(season, (*season.clubs, *season.events), is_sent=True)
    return work_format.text_of(season).encode(), season


def event_copy(season: Season) -> tuple[bytes, Season]:
    """As :func:`whole_copy`, of the event on show. It is also a plan: the commands pass over its key ``editor``."""
    document = season.document()
    season = noted(season, (document.club, document.event), is_sent=True)
    raced = {one for heat in document.event.heats if heat.raced_with for one in heat.raced_with.members}
    gone = document.club.gone.keys() - raced
    versions = tuple(
        one.replace(work=_without(one.work, gone))
        for one in season.memory.versions
        if one.work.id in (document.club.id, season.shown)
    )
    events = (_event_without(document.event, gone),)
    alone = Season(
        clubs=(document.club,), events=events, shown=season.shown, memory=Memory(versions=versions)
    )
    content = storage.to_dict(document.plan) | {"editor": json.loads(work_format.text_of(alone))}
    return json.dumps(content, ensure_ascii=False).encode(), season


def read_saved(upload: Upload) -> Copy | SavedPlan:
    if steps := work_format.read(upload.data, upload.name):
        return _copy(upload, steps, is_whole=True)
    if work_format.looks_like_work(upload.data):
        raise InputError(f"{upload.name} is a copy of all the work, but it is damaged or cut short.")
    plan = as_plan(storage.load(upload.name, upload.data))
    match json.loads(upload.data).get("editor"):
        case {"format": _} as work:
            return _copy(upload, work_format.steps_in(work, upload.name), is_whole=False)
        case {"settings": {"title": str(title)}}:
            return SavedPlan(plan, title[:MAX_NAME])
    return SavedPlan(plan)


def _copy(upload: Upload, steps: work_format.Steps | None, is_whole: bool) -> Copy:
    if steps is None:
        raise InputError(f"{upload.name} is damaged: what the editor wrote in it has been changed.")
    season = steps[0][-1].season
    if not season.events:
        raise InputError(f"{upload.name} holds no event.")
    # A work file, or what the app hands out when it cannot start, has no version of itself as it is.
    return Copy(noted(season, (*season.clubs, *season.events)), is_whole)


def _without(work: Club | Event, gone: Set[Id]) -> Club | Event:
    """Without the facts of former members, which are not for whoever gets one event."""
    if isinstance(work, Event):
        return _event_without(work, gone)
    return work.replace(roll=_roll_without(work.roll, gone))


def _event_without(event: Event, gone: Set[Id]) -> Event:
    heats = (
        heat.replace(
            own={member: fields for member, fields in heat.own.items() if member not in gone},
            raced_with=heat.raced_with and _roll_without(heat.raced_with, gone),
        )
        for heat in event.heats
    )
    return event.replace(heats=tuple(heats)) if gone else event


def _roll_without(roll: Roll, gone: Set[Id]) -> Roll:
    members = {member: person for member, person in roll.members.items() if member not in gone}
    return roll if len(members) == len(roll.members) else roll.replace(members=members)


def _lineage(versions: Iterable[Version]) -> set[Id]:
    """The ids of these versions, and of all that came before them."""
    return {one for version in versions for one in (*version.after, version.id)}


def _recent(versions: Sequence[Version]) -> tuple[Version, ...]:
    kept: set[Id] = set()
    for work in {version.work.id for version in versions}:
        own = versions_of(work, versions)
        from_others = [version for version in own if version.received]
        kept.update(version.id for version in (*from_others[-1:], *own[-MOST_VERSIONS:]))
    return tuple(version for version in versions if version.id in kept)
