"""The editor's own files: a copy of one event or of all the work, and the versions that a later merge starts from.

Making a copy, and merging one, each leave a version of every club and event in it. A copy carries its versions, so
the latest one that two devices both have is what both have changed since.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dbpartition.coach import storage
from dbpartition.coach.model.club import Club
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


@dataclass(frozen=True)
class Copy:
    season: Season
    is_whole: bool


@dataclass(frozen=True)
class SavedPlan:
    """What ``--out`` wrote, or an earlier release as an event's copy. It has no ids."""

    plan: Plan
    title: str = ""


def sent(season: Season, works: Iterable[Club | Event]) -> Season:
    """Remembering ``works`` as they are now, since a copy of them may come back changed."""
    versions = list(season.memory.versions)
    for work in works:
        own = versions_of(work.id, versions)
        if not (own and own[-1].work == work):
            versions.append(Version(id=id_from(part_of(work).key, sorted(one.id for one in own)), work=work))
    return season.replace(memory=season.memory.replace(versions=_recent(versions)))


def received(season: Season, copy: Season, works: Sequence[Club | Event]) -> Season:
    """Remembering the versions of ``works`` that came in ``copy``, and then what the merge made of them."""
    merged = {work.id for work in works}
    had = {version.id for version in season.memory.versions}
    theirs = copy.memory.versions
    new = [one.replace(received=True) for one in theirs if one.work.id in merged and one.id not in had]
    return sent(season.replace(memory=season.memory.replace(versions=(*season.memory.versions, *new))), works)


def base_of(work: Id, ours: Season, theirs: Season) -> Club | Event | None:
    """The latest version that both have. Failing that, the first that either had from the other."""
    own = versions_of(work, ours.memory.versions)
    others = versions_of(work, theirs.memory.versions)
    in_copy = {version.id for version in others}
    shared = [version for version in reversed(own) if version.id in in_copy]
    found = shared or [version for version in (*others, *own) if version.received]
    return found[0].work if found else None


def versions_of(work: Id, versions: Iterable[Version]) -> list[Version]:
    return [version for version in versions if version.work.id == work]


def whole_copy(season: Season) -> tuple[bytes, Season]:
    """The file, and the work once it has been made."""
    season = sent(season, (*season.clubs, *season.events))
    return work_format.text_of(season).encode(), season


def event_copy(season: Season) -> tuple[bytes, Season]:
    """As :func:`whole_copy`, of the event on show. It is also a plan: the commands pass over its key ``editor``."""
    document = season.document()
    season = sent(season, (document.club, document.event))
    versions = tuple(one for one in season.memory.versions if one.work.id in (document.club.id, season.shown))
    alone = Season(memory=Memory(versions=versions)).showing(document)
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
    return Copy(sent(season, (*season.clubs, *season.events)), is_whole)


def _recent(versions: Sequence[Version]) -> tuple[Version, ...]:
    """Of each club and event, the first and the latest few."""
    kept: set[Id] = set()
    for work in {version.work.id for version in versions}:
        own = versions_of(work, versions)
        kept.update(version.id for version in (own[0], *own[1 - MOST_VERSIONS :]))
    return tuple(version for version in versions if version.id in kept)
