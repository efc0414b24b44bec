"""The editor's own files: one event's plan, and a copy of all the work."""

import json
from contextlib import suppress

from pydantic import BaseModel, Field, ValidationError

from dbpartition.coach import members, storage
from dbpartition.coach.model.names import counted
from dbpartition.coach.model.people import MAX_NAME, Reading, Roster
from dbpartition.core.errors import InputError
from dbpartition.core.measures import MAX_WEIGHT
from dbpartition.editor import club, events, pairing, work_format
from dbpartition.editor.changes import changes_between
from dbpartition.editor.document import Document
from dbpartition.editor.season import Season
from dbpartition.editor.uploads import Decision, Upload

REPLACE = Decision("Replace my work", usual=None)
OVERRULE = Decision("Take the file's", "Keep the club's", usual=True)

_MOST_SHOWN = 5


class _Settings(BaseModel):
    """What an event has besides its plan. The commands pass it over."""

    title: str = Field(max_length=MAX_NAME)
    tolerance: float = Field(ge=0, le=MAX_WEIGHT)
    repair_tolerance: float = Field(ge=0, le=MAX_WEIGHT)


def event_copy(document: Document) -> bytes:
    settings = document.model_dump(include=set(_Settings.model_fields))
    return json.dumps(
        storage.to_dict(document.plan) | {"editor": settings}, indent=2, ensure_ascii=False
    ).encode()


def whole_copy(season: Season) -> bytes:
    return "".join(work_format.pieces([work_format.Step("", season)], [])).encode()


def opened(upload: Upload, season: Season) -> Season:
    upload.check_size()
    if stored := work_format.read(upload.data, upload.name):
        return _restored(upload, stored[0][-1].season, season)
    event = events.first_event(storage.load(upload.name, upload.data), Reading(source=upload.name))
    with suppress(ValidationError):
        event = event.replace(**dict(_Settings.model_validate(json.loads(upload.data).get("editor"))))
    if newest := pairing.club_of(_roster(event), season):
        event = _in_club(event.in_unit(newest.latest.unit), newest, upload)
    return season.showing(event.replace(origin=upload.digest, digest=upload.digest))


def _restored(upload: Upload, copy: Season, season: Season) -> Season:
    if copy.shown is None:
        raise InputError(f"{upload.name} holds no event.")
    fact = (
        f"{upload.name} is a copy of all the work, with {counted(len(copy.events), 'event')}. "
        f"It would take the place of the {counted(len(season.events), 'event')} here, and of the people."
    )
    if season.events:
        upload.decide(REPLACE, fact)
    copy = copy.at_work()
    return copy.showing(copy.events[0].document.after_reading(upload, Reading(source=upload.name)))


def _in_club(event: Document, newest: Document, upload: Upload) -> Document:
    """The plan may be older than what the club knows of its people, or newer, so the coach says which holds."""
    here = newest.latest.by_name
    fates = _fates(newest)
    pairs = {typed: name for typed, name in pairing.paired(newest, _roster(event)).items() if name in here}
    unpaired = [name for name in event.latest.by_name if name not in pairs and name in fates]
    pairs |= {typed: name for typed in unpaired if (name := fates[typed]) and name not in pairs.values()}
    returning = [name for name in unpaired if fates[name] is None]
    names = {
        name: typed
        for typed, name in pairs.items()
        if typed not in fates and typed != pairing.in_sheet(newest, name)
    }

    plan = members.rename(
        event.plan, {typed: names.get(name, name) for typed, name in pairs.items() if typed != name}
    )
    overruled = club.renamed(newest, names)
    overruled = club.updated(overruled, {p.name: club.fields_of(p, club.FACTS) for p in plan.people})
    overruled = club.added(overruled, [club.as_member(p, True) for p in plan.people if p.name in returning])
    differing = changes_between(newest, overruled)
    more = [f"And {len(differing) - _MOST_SHOWN} more."] if len(differing) > _MOST_SHOWN else []
    lines = [f"{upload.name} differs from what is known of the club:", *differing[:_MOST_SHOWN], *more]
    if differing and not upload.decide(OVERRULE, "\n".join(lines)):
        plan = members.rename(plan, {typed: name for name, typed in names.items()})
        plan = members.remove(plan, returning, plan.raced + 1)
        overruled = newest
    known = overruled.latest.by_name
    merged = club.added(overruled, [club.as_member(p, True) for p in plan.people if p.name not in known])
    event = club.caught_up(event.replace(plan=plan, club=merged.club), merged)
    return event.replace(changes=changes_between(newest, merged))


def _fates(document: Document) -> dict[str, str | None]:
    """For each name that is no longer in use: what that person is called now, or None if they were removed."""
    fates: dict[str, str | None] = {}
    for old, new in reversed(document.club.renamed):
        fates[old] = fates.get(new, new) if new else None
    here = document.latest.by_name
    return {old: new if new in here else None for old, new in fates.items() if old not in here}


def _roster(event: Document) -> Roster:
    return Roster(unit=event.latest.unit, people=event.plan.people)
