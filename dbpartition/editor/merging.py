"""Bringing a file's people into a club that is there already."""

import re

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Person, Roster
from dbpartition.coach.rules.rule import Fields
from dbpartition.editor import club, pairing
from dbpartition.editor.changes import changes_between
from dbpartition.editor.club import DUTIES, FACTS, fields_of
from dbpartition.editor.document import Document, Sheet
from dbpartition.editor.pairing import Pairs
from dbpartition.editor.uploads import Decision, Upload

People = dict[str, Person]
"""A file's, by their names in the editor. Each has the file's own name."""

LEAVERS = Decision("Remove them", "Keep them")
ANSWERS = Decision("Take its answers", "Keep the ticks")
OVERRULE = Decision("Take the file's", "Keep the club's", usual=True)

_LASTING = FACTS | DUTIES | {"heats"}
_FEW = 3
_MOST_SHOWN = 5
_LIKE_COLUMNS = 0.75
_NOBODY = Person(name="nobody", side_given=False)


def is_the_sheet(document: Document, roster: Roster, upload: Upload) -> bool:
    """Whether a file is the club's spreadsheet, and not a weigh-in or one squad's list."""
    sheet = document.club.sheet
    if not sheet.people or _has_its_name(sheet, upload):
        return True
    columns = set(sheet.meanings)
    if len(columns.intersection(roster.reading.columns.values())) < _LIKE_COLUMNS * len(columns):
        return False
    unlisted = _unlisted(document, _pairs(document, roster, upload))
    return not unlisted or _may_leave(unlisted, sheet, upload)


def _has_its_name(sheet: Sheet, upload: Upload) -> bool:
    """As "club (1).xlsx" and "Club 2027-03.csv" have that of "club.csv"."""

    def words(name: str) -> list[str]:
        return [
            word for word in re.findall(r"[^\W\d_]+", name.casefold().rpartition(".")[0]) if word != "copy"
        ]

    return words(upload.name) == words(sheet.source)


def _may_leave(unlisted: list[str], sheet: Sheet, upload: Upload) -> bool:
    """Only a few, and only by a copy of the same file, leave unasked. With no earlier one, they may be guests."""
    if sheet.people and _has_its_name(sheet, upload) and len(unlisted) <= max(_FEW, len(sheet.people) // 4):
        return True
    whom = (
        f"{len(unlisted)} of the {len(sheet.people)} people in {sheet.source}"
        if sheet.people
        else "some who are here"
    )
    return upload.decide(LEAVERS, f"{upload.name} lacks {whom}: {listed(unlisted, most=6)}.")


def overrules(upload: Upload, before: Document, after: Document) -> bool:
    """For a file that may be older than what is known of the club, or newer. ``after`` is what it would do."""
    differing = changes_between(before, after)
    more = [f"And {len(differing) - _MOST_SHOWN} more."] if len(differing) > _MOST_SHOWN else []
    lines = [f"{upload.name} differs from what is known of the club:", *differing[:_MOST_SHOWN], *more]
    return not differing or upload.decide(OVERRULE, "\n".join(lines))


def with_people(
    document: Document, roster: Roster, pairs: Pairs, keys: frozenset[str]
) -> tuple[Document, People]:
    """Add whoever is new, and take what the file gives of the others' ``keys``. Nobody leaves."""
    here = document.latest.by_name
    pairs = {typed: name for typed, name in pairs.items() if name in here}
    document, people = _with_newcomers(document, roster, pairs)
    news = {name: _differing(_NOBODY, people[name], keys) for name in pairs.values()}
    return club.updated(document, news), people


def with_first_sheet(document: Document, roster: Roster, upload: Upload) -> Document:
    """For a document that was made of this file."""
    people = {person.name: person for person in roster.people}
    return with_answers(
        _with_record(document, roster, upload, people, _given(roster)), roster, people, upload
    )


def with_sheet(document: Document, roster: Roster, upload: Upload) -> tuple[Document, People]:
    """Take what the club's spreadsheet now says otherwise than before, and leave all else."""
    is_first = not document.club.sheet.people
    document, people = _with_members(document, roster, upload)
    sheet = document.club.sheet
    keys = _spoken_of(roster, sheet, upload)
    news = {}
    as_read = {}
    for name, person in people.items():
        before = sheet.people.get(name, _NOBODY)
        # An empty cell does not undo a weight that is known, but a misreading's weight goes.
        own = keys if person.weight or upload.earlier is not None else keys - {"weight"}
        news[name] = _differing(before, person, own)
        as_read[name] = person.model_copy(update=fields_of(before, _LASTING - own))
    updated = club.updated(document, news)
    if is_first and not overrules(upload, filled := _filled_in(document, news), updated):
        updated = filled
    return _with_record(updated, roster, upload, as_read, keys), people


def with_answers(document: Document, roster: Roster, people: People, upload: Upload) -> Document:
    """An event that has ticks of its own is asked, since the file's answers may be for another day."""
    has_heard = "attendance" in document.heard
    if not (_has_answers(roster) or (upload.earlier and has_heard)):
        return document
    here = document.latest.by_name
    said = _said(people, "attendance")
    differing = [name for name in people if name in here and people[name].attendance != here[name].attendance]
    if ANSWERS not in upload.decided and not document.has_ticks:
        document = document.replace(heard=document.heard | {"attendance": {}})
    elif differing and not has_heard and upload.earlier is None:
        fact = (
            f"{upload.name} says who is coming, and differs from the ticks for {listed(differing, most=6)}."
        )
        if said == document.heard.get("declined") or not upload.decide(ANSWERS, fact):
            return document.replace(heard=document.heard | {"declined": said})
    return with_heard(document, people, "attendance").replace(answered_as=upload.settings)


def with_heard(document: Document, people: People, key: str) -> Document:
    """Take a field that holds for one event, where a file says otherwise than it last did in this one."""
    before = document.heard.get(key, {})
    now = _said(people, key)
    news = {name: fields_of(p, [key]) for name, p in people.items() if now[p.name] != before.get(p.name)}
    return club.updated(document, news).replace(heard=document.heard | {key: now})


def _said(people: People, key: str) -> dict[str, str]:
    return {person.name: str(getattr(person, key)) for person in people.values()}


def _filled_in(document: Document, news: dict[str, Fields]) -> Document:
    """With only that news which replaces nothing."""
    here = document.latest.by_name
    known = {name: _differing(_NOBODY, person, _LASTING) for name, person in here.items()}
    blanks = {
        name: {k: v for k, v in news[name].items() if k not in known[name]} for name in news if name in here
    }
    return club.updated(document, blanks)


def _with_record(
    document: Document, roster: Roster, upload: Upload, people: People, keys: frozenset[str]
) -> Document:
    return document.with_sheet(
        source=upload.name,
        digest=upload.digest,
        settings=upload.settings,
        meanings=tuple(roster.reading.columns.values()),
        keys=tuple(sorted(keys)),
        people=people,
    )


def _is_reread(sheet: Sheet, upload: Upload) -> bool:
    """Whether its rows are the very ones that were read before."""
    return bool(
        upload.earlier and upload.digest == sheet.digest and upload.settings.sheets == upload.earlier.sheets
    )


def _pairs(document: Document, roster: Roster, upload: Upload) -> Pairs:
    return (pairing.paired_in_order if _is_reread(document.club.sheet, upload) else pairing.paired)(
        document, roster
    )


def _unlisted(document: Document, pairs: Pairs) -> list[str]:
    """Of the spreadsheet's people, or with none on record, of all."""
    here = document.latest.by_name
    listed_now = set(pairs.values())
    return [name for name in document.club.sheet.people or here if name in here and name not in listed_now]


def _with_members(document: Document, roster: Roster, upload: Upload) -> tuple[Document, People]:
    sheet = document.club.sheet
    pairs = _pairs(document, roster, upload)
    names = pairing.new_names(document, pairs, even_shorter=_is_reread(sheet, upload))
    unlisted = _unlisted(document, pairs)
    if unlisted and _may_leave(unlisted, sheet, upload):
        document = club.removed(document, unlisted)
    pairs = {typed: names.get(name, name) for typed, name in pairs.items()}
    return _with_newcomers(club.renamed(document, names), roster, pairs)


def _with_newcomers(document: Document, roster: Roster, pairs: Pairs) -> tuple[Document, People]:
    """Where the coach keeps ticks, and the file has none, someone new waits for theirs."""
    pairing.check_distinct(pairs, roster)
    people = {pairs.get(person.name, person.name): club.with_names(person, pairs) for person in roster.people}
    waits = not _has_answers(roster) and any(person.attendance == "no" for person in document.plan.people)
    unseated: Fields = {"seat": None, "attendance": "no"} if waits else {"seat": None}
    newcomers = [person.model_copy(update=unseated) for person in people.values() if person.name not in pairs]
    return club.added(document, newcomers), people


def _spoken_of(roster: Roster, sheet: Sheet, upload: Upload) -> frozenset[str]:
    """The fields that the file speaks of. A column that it lacks takes nothing away, and one that is emptied does."""
    has_all_columns = set(sheet.meanings) <= set(roster.reading.columns.values())
    return _given(roster).union(sheet.keys if has_all_columns or upload.earlier is not None else ())


def _given(roster: Roster) -> frozenset[str]:
    return frozenset(key for person in roster.people for key in _differing(_NOBODY, person, _LASTING))


def _has_answers(roster: Roster) -> bool:
    is_asked = "attendance" in roster.reading.columns.values()
    return is_asked or any(person.attendance != "confirmed" for person in roster.people)


def _differing(old: Person, new: Person, keys: frozenset[str]) -> Fields:
    found = club.differences(old, new, keys)
    return found | {"side": new.side} if found.get("side_given") else found
