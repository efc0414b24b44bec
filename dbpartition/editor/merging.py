"""Bringing a file's people into a club that is there already."""

from dbpartition.coach.model.names import listed, name_key
from dbpartition.coach.model.people import Person, Roster
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.roster import Members
from dbpartition.coach.rules.rule import Fields
from dbpartition.editor import club
from dbpartition.editor.club import DUTIES, ENROLMENT, FACTS, PRESENCE, fields_of
from dbpartition.editor.document import Document, Sheet
from dbpartition.editor.season import Season
from dbpartition.editor.uploads import Overrule, Upload

Pairs = dict[str, str]
"""The name in the editor for each name in a file that has one."""
People = dict[str, Person]
"""By their names in the editor."""

_MISTYPED = 0.87
_MOST_GUESSES = 60
_FEW = 3
_NOBODY = Person(name="nobody", side_given=False)


def same_names(document: Document, roster: Roster) -> Pairs:
    """Someone who was renamed or removed here is still known by their name in the spreadsheet."""
    known = {name_key(name): name for name in document.latest.by_name}
    known |= {name_key(person.name): name for name, person in document.club.sheet.people.items()}
    pairs = {p.name: known[name_key(p.name)] for p in roster.people if name_key(p.name) in known}
    taken = {name_key(name) for name in pairs}
    return {
        typed: name
        for typed, name in pairs.items()
        if name_key(typed) == name_key(_in_sheet(document, name))
        or name_key(_in_sheet(document, name)) not in taken
    }


def like_names(document: Document, roster: Roster) -> Pairs:
    """Also a longer or a shorter name, and another spelling for someone of the same weight."""
    pairs = same_names(document, roster)
    paired = set(pairs.values())
    free = {person.name: person for person in document.plan.people if person.name not in paired}
    finder = Members(Roster(unit=document.latest.unit, people=tuple(free.values())))
    pairs |= finder.match(person.name for person in roster.people if person.name not in pairs)
    for person in [person for person in roster.people if person.name not in pairs][:_MOST_GUESSES]:
        close = finder.closest(person.name, pairs.values(), _MISTYPED)
        if close and person.weight and person.weight == free[close].weight:
            pairs[person.name] = close
    return pairs


def club_of(roster: Roster, season: Season) -> Document | None:
    """The last event of the club whose people these are: half of the fewer are among the others."""

    def share(document: Document) -> float:
        return len(like_names(document, roster)) / max(1, min(len(document.plan.people), len(roster.people)))

    best = max((event.document for event in season.newest_of_each_club), key=share, default=None)
    return best if best and share(best) >= 0.5 else None


def with_people(document: Document, roster: Roster, pairs: Pairs, keys: frozenset[str]) -> Document:
    """Add whoever is new, and take what the file gives of the others' ``keys``. Nobody leaves."""
    here = document.latest.by_name
    known = {pairs[p.name]: p for p in roster.people if pairs.get(p.name) in here}
    newcomers = [p.model_copy(update={"seat": None}) for p in roster.people if pairs.get(p.name) not in here]
    document = club.added(document, newcomers)
    return club.updated(document, {name: _differing(_NOBODY, person, keys) for name, person in known.items()})


def with_sheet(document: Document, roster: Roster, upload: Upload, is_enrolled: bool) -> Document:
    """Take what the club's spreadsheet now says otherwise than before, and leave all else."""
    document, people, kept = _with_members(document, roster, upload)
    sheet = document.club.sheet
    keys = _spoken_of(roster, sheet, upload) | (ENROLMENT if is_enrolled else frozenset())
    if is_enrolled and upload.digest == sheet.digest and upload.earlier is None:
        keys -= PRESENCE  # It was opened again for its squads, and its answers may be for another day.
    here = document.latest.by_name
    news = {name: _news(document, name, people[name], keys, upload) for name in people if name in here}
    if sheet.event != document.id:  # This event has not had the sheet's answers or squads.
        own = keys & (ENROLMENT | PRESENCE if _has_answers(roster) else ENROLMENT)
        news = {name: fields | fields_of(people[name], own) for name, fields in news.items()}
    unsaid = (FACTS | PRESENCE | DUTIES | ENROLMENT) - keys
    as_read = {
        name: person.model_copy(update=fields_of(sheet.people.get(name, person), unsaid))
        for name, person in people.items()
    }
    return as_sheet(club.updated(document, news), roster, upload, kept | as_read, keys - ENROLMENT)


def as_sheet(
    document: Document, roster: Roster, upload: Upload, people: People, keys: frozenset[str] | None = None
) -> Document:
    return document.with_sheet(
        source=upload.name,
        digest=upload.digest,
        settings=upload.settings,
        meanings=tuple(roster.reading.columns.values()),
        keys=tuple(sorted(_given(roster) if keys is None else keys)),
        people=people,
        event=document.id,
    )


def _with_members(document: Document, roster: Roster, upload: Upload) -> tuple[Document, People, People]:
    """With the file's members and names. Also the file's people, and those whom it lacks but who are kept."""
    sheet = document.club.sheet
    is_reread = upload.earlier is not None and upload.digest == sheet.digest
    pairs = (is_reread and _in_order(sheet, roster, upload)) or like_names(document, roster)
    paired = set(pairs.values())
    unlisted = [name for name in sheet.people if name in document.latest.by_name and name not in paired]
    kept = {name: sheet.people[name] for name in unlisted}
    if is_reread or _may_leave(unlisted, sheet, upload):
        document = club.removed(document, unlisted)
        kept = {}
    document, pairs = _renamed(document, pairs, is_reread)
    people = {pairs.get(person.name, person.name): _spelled(person, pairs) for person in roster.people}
    newcomers = [
        _newcomer(document, person, roster) for person in people.values() if person.name not in pairs
    ]
    return club.added(document, newcomers), people, kept


def _in_sheet(document: Document, name: str) -> str:
    return document.club.sheet.people[name].name if name in document.club.sheet.people else name


def _in_order(sheet: Sheet, roster: Roster, upload: Upload) -> Pairs:
    """The same rows are the same people, even if another encoding or column gives them other names."""
    if upload.settings.sheets != sheet.settings.sheets or len(sheet.people) != len(roster.people):
        return {}
    return {person.name: name for person, name in zip(roster.people, sheet.people, strict=True)}


def _may_leave(names: list[str], sheet: Sheet, upload: Upload) -> bool:
    """A file that lacks many may be one squad's."""
    if len(names) <= max(_FEW, len(sheet.people) // 4):
        return True
    if upload.overrules is None:
        fact = f"{upload.name} lacks {len(names)} of the {len(sheet.people)} people in {sheet.source}"
        raise Problem(f"{fact}: {listed(names, most=6)}.", Overrule("Remove them", "Keep them"))
    return upload.overrules


def _renamed(document: Document, pairs: Pairs, is_reread: bool) -> tuple[Document, Pairs]:
    """A name follows the spreadsheet where that has changed, unless it has only been cut short."""
    new = dict(pairs)
    for typed, name in pairs.items():
        if typed == _in_sheet(document, name) or name not in document.latest.by_name:
            continue
        if is_reread or not _is_cut_short(typed, name):
            document = club.renamed(document, name, typed)
            new[typed] = typed
    return document, new


def _is_cut_short(typed: str, name: str) -> bool:
    """As "Ada" and "Ada F." are of "Ada Fenwold"."""

    def whole_words(text: str) -> int:
        return sum(len(word.strip(".")) > 1 for word in text.split())

    return whole_words(typed) < whole_words(name)


def _spelled(person: Person, pairs: Pairs) -> Person:
    """With the editor's names for those whom they are kept with, or from."""
    others = {
        key: tuple(pairs.get(name, name) for name in getattr(person, key)) for key in ("together", "apart")
    }
    return person.model_copy(update=others)


def _spoken_of(roster: Roster, sheet: Sheet, upload: Upload) -> frozenset[str]:
    """The fields that the file speaks of. A column that it lacks takes nothing away, and one that is emptied does."""
    has_all_columns = set(sheet.meanings) <= set(roster.reading.columns.values())
    return _given(roster).union(sheet.keys if has_all_columns or upload.earlier is not None else ())


def _given(roster: Roster) -> frozenset[str]:
    keys = FACTS | PRESENCE | DUTIES
    given = frozenset(key for person in roster.people for key in _differing(_NOBODY, person, keys))
    return given | {"attendance"} if _has_answers(roster) else given


def _has_answers(roster: Roster) -> bool:
    is_asked = "attendance" in roster.reading.columns.values()
    return is_asked or any(person.attendance != "confirmed" for person in roster.people)


def _news(document: Document, name: str, person: Person, keys: frozenset[str], upload: Upload) -> Fields:
    sheet = document.club.sheet
    before = sheet.people.get(name, _NOBODY)
    if sheet.event != document.id:  # This event has not had what the sheet says of one event.
        before = before.model_copy(update=fields_of(_NOBODY, PRESENCE | DUTIES | ENROLMENT))
    news = _differing(before, person, keys)
    if upload.earlier is None:  # An empty cell does not undo what is known.
        news = {key: value for key, value in news.items() if key != "weight" or value}
    return news


def _differing(old: Person, new: Person, keys: frozenset[str]) -> Fields:
    found = {key: value for key, value in fields_of(new, keys).items() if value != getattr(old, key)}
    return found | {"side": new.side} if found.get("side_given") else found


def _newcomer(document: Document, person: Person, roster: Roster) -> Person:
    """Where the coach keeps ticks, and the file has none, someone new waits for theirs."""
    waits = not _has_answers(roster) and any(other.attendance == "no" for other in document.plan.people)
    return person.model_copy(update={"seat": None} | ({"attendance": "no"} if waits else {}))
