"""Bringing a file's people into a club that is there already."""

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Person, Roster
from dbpartition.coach.rules.rule import Fields
from dbpartition.editor import club, pairing
from dbpartition.editor.club import DUTIES, FACTS, fields_of
from dbpartition.editor.document import Document, Sheet
from dbpartition.editor.pairing import Pairs
from dbpartition.editor.uploads import Decision, Upload

People = dict[str, Person]
"""A file's, by their names in the editor. Each has the file's own name."""

LEAVERS = Decision("Remove them", "Keep them")
ANSWERS = Decision("Take its answers", "Keep the ticks")

_LASTING = FACTS | DUTIES | {"heats"}
_FEW = 3
_NOBODY = Person(name="nobody", side_given=False)


def with_people(document: Document, roster: Roster, pairs: Pairs, keys: frozenset[str]) -> Document:
    """Add whoever is new, and take what the file gives of the others' ``keys``. Nobody leaves."""
    here = document.latest.by_name
    known = {pairs[p.name]: p for p in roster.people if pairs.get(p.name) in here}
    newcomers = [p.model_copy(update={"seat": None}) for p in roster.people if pairs.get(p.name) not in here]
    document = club.added(document, newcomers)
    return club.updated(document, {name: _differing(_NOBODY, person, keys) for name, person in known.items()})


def with_first_sheet(document: Document, roster: Roster, upload: Upload) -> Document:
    """For a document that was made of this file."""
    people = {person.name: person for person in roster.people}
    heard = {"attendance": _said(people, "attendance")} if _has_answers(roster) else {}
    return _with_record(document, roster, upload, people, _given(roster)).replace(heard=heard)


def with_sheet(document: Document, roster: Roster, upload: Upload) -> tuple[Document, People]:
    """Take what the club's spreadsheet now says otherwise than before, and leave all else."""
    document, people, kept = _with_members(document, roster, upload)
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
    return _with_record(club.updated(document, news), roster, upload, as_read | kept, keys), people


def with_answers(document: Document, roster: Roster, people: People, upload: Upload) -> Document:
    """An event that has not had the sheet's answers is asked, since they may be for another day."""
    if not (_has_answers(roster) or (upload.earlier and "attendance" in document.heard)):
        return document
    here = document.latest.by_name
    differing = [name for name in people if name in here and people[name].attendance != here[name].attendance]
    if "attendance" not in document.heard and differing and upload.earlier is None:
        is_blank = ANSWERS not in upload.decided and all(
            person.attendance == "no" for person in here.values()
        )
        fact = (
            f"{upload.name} says who is coming, and differs from the ticks for {listed(differing, most=6)}."
        )
        if not (is_blank or upload.decide(ANSWERS, fact)):
            return document
    return with_heard(document, people, "attendance")


def with_heard(document: Document, people: People, key: str) -> Document:
    """Take a field that holds for one event, where the sheet says otherwise than it last did in this one."""
    before = document.heard.get(key, {})
    now = _said(people, key)
    news = {name: fields_of(p, [key]) for name, p in people.items() if now[p.name] != before.get(p.name)}
    return club.updated(document, news).replace(heard=document.heard | {key: now})


def _said(people: People, key: str) -> dict[str, str]:
    return {person.name: str(getattr(person, key)) for person in people.values()}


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


def _with_members(document: Document, roster: Roster, upload: Upload) -> tuple[Document, People, People]:
    """With the file's members and names. Also the file's people, and those whom it lacks but who are kept."""
    sheet = document.club.sheet
    if upload.earlier and upload.digest == sheet.digest and upload.settings.sheets == upload.earlier.sheets:
        pairs = pairing.paired_in_order(document, roster)
        names = {name: typed for typed, name in pairs.items() if typed != pairing.in_sheet(document, name)}
    else:
        pairs = pairing.paired(document, roster)
        names = pairing.new_names(document, pairs)
    listed_now = set(pairs.values())
    here = document.latest.by_name
    unlisted = [name for name in sheet.people or here if name in here and name not in listed_now]
    kept = {name: sheet.people[name] for name in unlisted if name in sheet.people}
    if _may_leave(unlisted, sheet, upload):
        document = club.removed(document, unlisted)
        kept = {}
    document = club.renamed(document, {old: new for old, new in names.items() if old in here})
    pairs = {typed: names.get(name, name) for typed, name in pairs.items()}
    pairing.check_distinct(pairs, roster)
    people = {pairs.get(person.name, person.name): club.with_names(person, pairs) for person in roster.people}
    newcomers = [
        _newcomer(document, person, roster) for person in people.values() if person.name not in pairs
    ]
    return club.added(document, newcomers), people, kept


def _may_leave(names: list[str], sheet: Sheet, upload: Upload) -> bool:
    """A file that lacks many may be one squad's. With no earlier one, leavers cannot be told from guests."""
    if not names or (sheet.people and len(names) <= max(_FEW, len(sheet.people) // 4)):
        return True
    whom = (
        f"{len(names)} of the {len(sheet.people)} people in {sheet.source}"
        if sheet.people
        else "some who are here"
    )
    return upload.decide(LEAVERS, f"{upload.name} lacks {whom}: {listed(names, most=6)}.")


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
    found = {key: value for key, value in fields_of(new, keys).items() if value != getattr(old, key)}
    return found | {"side": new.side} if found.get("side_given") else found


def _newcomer(document: Document, person: Person, roster: Roster) -> Person:
    """Where the coach keeps ticks, and the file has none, someone new waits for theirs."""
    waits = not _has_answers(roster) and any(other.attendance == "no" for other in document.plan.people)
    return person.model_copy(update={"seat": None} | ({"attendance": "no"} if waits else {}))
