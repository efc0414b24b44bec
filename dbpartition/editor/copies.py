"""The editor's own files: one event's plan, and a copy of all the work."""

from dbpartition.coach import members, storage
from dbpartition.coach.model.names import counted
from dbpartition.coach.model.people import Reading, Roster
from dbpartition.coach.model.problems import Problem
from dbpartition.editor import club, events, merging, work_format
from dbpartition.editor.changes import changes_between
from dbpartition.editor.document import Document
from dbpartition.editor.season import Season
from dbpartition.editor.uploads import Overrule, Replace, Upload

_MOST_SHOWN = 5


def whole_copy(season: Season) -> bytes:
    return "".join(work_format.pieces([work_format.Step("", season)], [])).encode()


def opened(upload: Upload, season: Season) -> Season:
    upload.check_size()
    if stored := work_format.read(upload.data, upload.name):
        return _restored(upload, stored[0][-1].season, season)
    event = events.first_event(storage.load(upload.name, upload.data), Reading())
    people = Roster(unit=event.latest.unit, people=event.plan.people)
    if newest := merging.club_of(people, season):
        event = _in_club(event.in_unit(newest.latest.unit), newest, upload)
    return season.showing(
        event.replace(origin=upload.digest, digest=upload.digest, reading=Reading(source=upload.name))
    )


def _restored(upload: Upload, copy: Season, season: Season) -> Season:
    if copy.shown is None:
        raise Problem(f"{upload.name} holds no event.")
    if season.events and not upload.replaces:
        fact = (
            f"{upload.name} is a copy of all the work, with {counted(len(copy.events), 'event')}. "
            f"It would take the place of the {counted(len(season.events), 'event')} here, and of the people."
        )
        raise Problem(fact, Replace())
    return copy.showing(copy.shown.after_reading(upload.digest, Reading(source=upload.name)))


def _in_club(event: Document, newest: Document, upload: Upload) -> Document:
    """The plan may be older than what the club knows of its people, or newer, so the coach says which holds."""
    pairs = merging.same_names(newest, Roster(unit=event.latest.unit, people=event.plan.people))
    here = newest.latest.by_name
    plan = event.plan
    for typed, name in pairs.items():
        if typed != name and name in here:
            plan = members.rename(plan, typed, name)
    facts = {person.name: club.fields_of(person, club.FACTS) for person in plan.people if person.name in here}
    overruled = club.updated(newest, facts)
    if (differing := changes_between(newest, overruled)) and upload.overrules is None:
        more = [f"And {len(differing) - _MOST_SHOWN} more."] if len(differing) > _MOST_SHOWN else []
        lines = [f"{upload.name} differs from what is known of the club:", *differing[:_MOST_SHOWN], *more]
        raise Problem("\n".join(lines), Overrule("Take the file's", "Keep the club's"))
    newcomers = [club.as_member(person, coming=True) for person in plan.people if person.name not in here]
    merged = club.added(overruled if upload.overrules else newest, newcomers)
    event = club.caught_up(event.replace(plan=plan, club=newest.club), merged)
    return event.replace(changes=changes_between(newest, merged))
