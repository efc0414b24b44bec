"""The editor's own files: one event's plan, and a copy of all the work."""

import json

from pydantic import BaseModel, Field, ValidationError

from dbpartition.coach import members, storage
from dbpartition.coach.model.names import counted
from dbpartition.coach.model.people import MAX_NAME, Reading, Roster
from dbpartition.coach.model.problems import first_fault
from dbpartition.coach.rules.rule import Fields
from dbpartition.core.errors import InputError
from dbpartition.editor import club, events, merging, pairing, work_format
from dbpartition.editor.changes import changes_between
from dbpartition.editor.document import Document, Renamed
from dbpartition.editor.pairing import Fates, Pairs
from dbpartition.editor.season import Season
from dbpartition.editor.uploads import Decision, Upload

REPLACE = Decision("Replace my work", usual=None)


class _Settings(BaseModel):
    title: str = Field(max_length=MAX_NAME)


class _Extra(BaseModel):
    """What an event's file has besides its plan. The commands pass it over."""

    settings: _Settings | None = None
    renamed: Renamed = ()
    touched: dict[str, list[str]] = Field(
        default={},
        description="of a plan that is sent back: which facts of those who came with it have changed",
    )


def event_copy(document: Document) -> bytes:
    settings = _Settings.model_validate(document, from_attributes=True)
    received = document.received or {}
    touched = {
        name: sorted(key for key in club.FACTS if facts.get(key) != received[name].get(key))
        for name, facts in _facts(document).items()
        if name in received
    }
    extra = _Extra(settings=settings, renamed=document.club.renamed, touched=touched).model_dump()
    return json.dumps(
        storage.to_dict(document.plan) | {"editor": extra}, indent=2, ensure_ascii=False
    ).encode()


def _facts(document: Document) -> dict[str, Fields]:
    keys = set(club.FACTS)
    return {
        p.name: p.model_dump(mode="json", include=keys, exclude_defaults=True) for p in document.plan.people
    }


def whole_copy(season: Season) -> bytes:
    return "".join(work_format.pieces([work_format.Step("", season)], [])).encode()


def opened(upload: Upload, season: Season) -> Season:
    upload.check_size()
    if stored := work_format.read(upload.data, upload.name):
        return _restored(upload, stored[0][-1].season, season)
    if upload.data.startswith(work_format.START.encode()):
        raise InputError(f"{upload.name} is a copy of all the work, but it is damaged or cut short.")
    event = events.first_event(storage.load(upload.name, upload.data), Reading(source=upload.name))
    try:
        extra = _Extra.model_validate(json.loads(upload.data).get("editor", {}))
    except ValidationError as error:
        raise InputError(f"{upload.name} is damaged: {first_fault(error)}.") from None
    event = event.replace(**dict(extra.settings or ()), origin=upload.digest, digest=upload.digest)
    if known := pairing.club_of(_roster(event), season):
        event = _in_club(event.in_unit(known.latest.unit), known, extra, upload)
    return season.showing(event.replace(received=_facts(event)))


def _restored(upload: Upload, copy: Season, season: Season) -> Season:
    if copy.shown is None:
        raise InputError(f"{upload.name} holds no event.")
    fact = (
        f"{upload.name} is a copy of all the work, with {counted(len(copy.events), 'event')}. "
        f"It would take the place of the {counted(len(season.events), 'event')} here, and of the people."
    )
    if season.events:
        upload.decide(REPLACE, fact)
    return copy.showing(copy.shown.replace(origin=upload.digest))


def _in_club(event: Document, known: Document, extra: _Extra, upload: Upload) -> Document:
    """The plan may be older than what the club knows of its people, or newer, so the coach says which holds."""

    def touched(name: str) -> frozenset[str]:
        return club.FACTS.intersection(extra.touched.get(name, club.FACTS))

    here = known.latest.by_name
    there = event.latest.by_name
    ours = pairing.fates(known.club.renamed, here)
    theirs = {old: new for old, new in pairing.fates(extra.renamed, there).items() if old in here}
    pairs = _pairs(event, known, ours, theirs)
    returning = [name for name in there if name in ours and name not in pairs]
    new_names = {
        name: typed
        for typed, name in pairs.items()
        if typed not in (*ours, name, pairing.in_sheet(known, name))
    }
    plan = members.rename(event.plan, {typed: new_names.get(name, name) for typed, name in pairs.items()})

    merged = club.removed(
        known, [old for old, new in theirs.items() if not new and old not in pairs.values()]
    )
    merged = club.renamed(merged, new_names)
    merged = club.updated(
        merged, {person.name: club.fields_of(person, touched(person.name)) for person in plan.people}
    )
    merged = club.added(
        merged, [club.as_member(there[name], coming=True) for name in returning if touched(name)]
    )
    if not merging.overrules(upload, known, merged):
        plan = members.rename(plan, {typed: name for name, typed in new_names.items()})
        merged = known
    in_club = merged.latest.by_name
    plan = members.remove(plan, set(returning) - in_club.keys(), plan.raced + 1)
    newcomers = [person for person in plan.people if person.name not in in_club]
    merged = club.added(merged, [club.as_member(person, coming=True) for person in newcomers])
    event = club.caught_up(event.replace(plan=plan, club=merged.club), merged)
    return event.replace(changes=changes_between(known, merged))


def _pairs(event: Document, known: Document, ours: Fates, theirs: Fates) -> Pairs:
    """By the same name, by a change of name here or there, or else as for any file."""
    here = known.latest.by_name
    there = event.latest.by_name
    pairs = {name: name for name in there if name in here}
    guesses = [
        *((typed, ours.get(typed)) for typed in there),
        *((new, old) for old, new in theirs.items()),
        *pairing.paired(known, _roster(event)).items(),
    ]
    for typed, name in guesses:
        if typed and name and name in here and typed not in pairs and name not in pairs.values():
            pairs[typed] = name
    return pairs


def _roster(event: Document) -> Roster:
    return Roster(unit=event.latest.unit, people=event.plan.people)
