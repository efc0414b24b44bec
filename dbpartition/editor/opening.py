"""What a spreadsheet or a pasted list does to the work: it updates a club, says who is coming, or seats a boat."""

from dbpartition.coach import members
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Reading, Roster
from dbpartition.coach.model.problems import Note, as_note
from dbpartition.coach.roster import Mismatch, enrolled, needs_roster, read_crew
from dbpartition.core.errors import InputError
from dbpartition.editor import charts, club, copies, events, merging, pairing
from dbpartition.editor.changes import changes_between
from dbpartition.editor.document import Document
from dbpartition.editor.enrolment import entries_of
from dbpartition.editor.reading import as_sheet, list_in, roster_in
from dbpartition.editor.season import Season
from dbpartition.editor.uploads import Decision, Upload
from dbpartition.editor.wording import worded

STRANGERS = Decision("Add them to the club", "It is another club")
NAMESAKES = Decision("Yes, the same", "No, someone new")

_IN_SHEET = ""
"""The heading under which a joined file finds people by the names that the spreadsheet has for them."""


def opened(upload: Upload, season: Season = Season()) -> Season:
    """The work with the file's event on show."""
    if season.shown and not (season.shown.plan.people or season.shown.club.renamed or upload.pasted):
        season = season.without(season.shown.id)  # It was begun, and left empty.
    if upload.is_saved:
        return copies.opened(upload, season)
    current = season.at_work(season.events[0].club) if season.events else None
    if current and upload.pasted == "people":
        return season.showing(_with_typed(upload, current))
    apart: tuple[Note, ...] = ()
    if current and (upload.pasted or _only_names_people(upload, current)):
        try:
            return season.showing(_joined(upload, current))
        except Mismatch as problem:
            if upload.pasted:
                raise
            apart = (Note(f"{problem} It was opened by itself."),)
    return season.showing(_with_roster(upload, season, current, apart))


def _only_names_people(upload: Upload, current: Document) -> bool:
    sheet = current.club.sheet
    is_sheet = upload.digest == sheet.digest or upload.name == sheet.source
    return not is_sheet and needs_roster(upload.file, upload.settings)


def _with_roster(
    upload: Upload, season: Season, current: Document | None, notes: tuple[Note, ...]
) -> Document:
    roster = roster_in(upload, entries_of(current.plan) if current else [])
    seats = {person.name: person.seat for person in roster.people}
    spelled_out = charts.lineup_of(roster).people
    people = tuple(person.model_copy(update={"seat": seats[person.name]}) for person in spelled_out)
    roster = roster.model_copy(update={"people": people})
    if known := current if upload.earlier is not None else pairing.club_of(roster, season):
        return _updated(upload, roster, season.at_work(known.club.id))
    fact = f"Most of the people in {upload.name} are not in your club. It has {listed(list(seats), most=4)}."
    if current and not notes and upload.decide(STRANGERS, fact):
        return _with_list(upload, roster, current)
    roster = as_sheet(roster, upload)
    document = events.first_event(charts.lineup_of(roster), Reading()).replace(
        origin=upload.digest if roster.is_chart else ""
    )
    if not upload.pasted:
        document = merging.with_first_sheet(document, roster, upload)
    return _as_read(document, upload, roster.reading, notes)


def _updated(upload: Upload, roster: Roster, before: Document) -> Document:
    is_further_chart = roster.is_chart and not charts.seats_of(before.club.sheet.people)
    if is_further_chart or not merging.is_the_sheet(before, roster, upload):
        return _with_list(upload, roster, before)
    return _with_sheet(upload, as_sheet(roster, upload), before)


def _with_sheet(upload: Upload, roster: Roster, before: Document) -> Document:
    notes: tuple[Note, ...] = ()
    document, roster = _in_one_unit(before, roster, is_reread=upload.earlier is not None)
    if entries := entries_of(before.plan):
        document = document.replace(enrolled=upload.digest)
        try:
            roster = enrolled(roster, entries)
        except InputError as problem:
            notes = (as_note(problem),)
    document, people = merging.with_sheet(document, roster, upload)
    document = merging.with_answers(document, roster, people, upload)
    for key in sorted(club.ENROLMENT) if entries and not notes else ():
        document = merging.with_heard(document, people, key)
    document = document.replace(changes=changes_between(before, document))
    names = document.names_since(before)
    earlier = {
        seat: names.get(name, name) for seat, name in charts.seats_of(before.club.sheet.people).items()
    }
    if roster.is_chart and charts.seats_of(people) != {seat: name for seat, name in earlier.items() if name}:
        document = charts.with_seats(document, charts.seats_of(people), upload, roster.reading)
    return _as_read(document, upload, roster.reading, notes)


def _with_list(upload: Upload, roster: Roster, before: Document) -> Document:
    """A file besides the club's spreadsheet. A chart may be old, and its sides may only say where people sat."""
    is_news = roster.is_chart and _has_other_seats(upload, roster)
    start, roster = _in_one_unit(before, roster, is_reread=False)
    roster, gone = pairing.without_leavers(start, roster)
    pairs = pairing.paired(start, roster)
    document, people = merging.with_people(
        start, roster, pairs, frozenset({"weight"}) if roster.is_chart else club.FACTS
    )
    if roster.is_chart:
        as_known, _ = merging.with_people(start, roster, pairs, frozenset())
        document = document if merging.overrules(upload, as_known, document) else as_known
    document = merging.with_answers(document, roster, people, upload)
    document = document.replace(changes=changes_between(before, document))
    if is_news and roster.is_chart:
        document = charts.with_seats(document, charts.seats_of(people), upload, roster.reading)
    notes = (Note(f"No longer in the club, and so left out: {listed(gone)}."),) if gone else ()
    return _as_read(document, upload, roster.reading, notes)


def _has_other_seats(upload: Upload, roster: Roster) -> bool:
    """Than when it was read before, if it was."""
    if upload.earlier is None:
        return True
    earlier = read_crew(upload.file, None, upload.earlier, seated=True)
    return [(p.name, p.seat) for p in earlier.people] != [(p.name, p.seat) for p in roster.people]


def _with_typed(upload: Upload, before: Document) -> Document:
    """Whoever is typed in is taken to be coming, as with Add someone."""
    roster = list_in(upload, before)
    is_all = upload.earlier is not None and len(roster.people) == len(before.plan.people)
    document, roster = _in_one_unit(before, roster, is_reread=is_all)
    pairs = pairing.same_names(document, roster)
    alike = {typed: name for typed, name in pairing.paired(document, roster).items() if typed not in pairs}
    guesses = listed([f"“{typed}” {name}" for typed, name in alike.items()], most=4)
    if alike and upload.decide(NAMESAKES, f"Is {guesses}?"):
        pairs |= alike
    document, people = merging.with_people(document, roster, pairs, club.FACTS)
    new = people.keys() - before.latest.by_name.keys()
    document = club.updated(document, {name: {"attendance": people[name].attendance} for name in new})
    return _as_read(document.replace(changes=changes_between(before, document)), upload, roster.reading)


def _in_one_unit(document: Document, roster: Roster, is_reread: bool) -> tuple[Document, Roster]:
    """The club keeps its unit, unless it has no weights yet, or its own list ``is_reread``."""
    unit = document.latest.unit
    if roster.unit and (is_reread or not document.has_weights):
        return document.in_unit(roster.unit), roster
    people = tuple(members.weighed_in(person, roster.unit or unit, unit) for person in roster.people)
    return document, roster.model_copy(update={"people": people, "unit": unit})


def _joined(upload: Upload, before: Document) -> Document:
    """Answers replace the earlier ones, and leave the seats and the rules. A chart gives seats alone."""
    people = tuple(p.model_copy(update={"attendance": "confirmed"}) for p in before.plan.people)
    reading = Reading(source=before.club.sheet.source or "your club", columns={_IN_SHEET: "nickname"})
    in_sheet = {person.name: pairing.in_sheet(before, person.name) for person in people}
    known = Roster(unit=before.latest.unit, people=people, reading=reading, cells={_IN_SHEET: in_sheet})
    joined = read_crew(upload.file, known, upload.settings, seated=True)
    if upload.earlier and read_crew(upload.file, known, upload.earlier, seated=True).people == joined.people:
        document = before
    elif joined.is_chart:
        seating = charts.seats_of({person.name: person for person in joined.people})
        document = charts.with_seats(before.replace(changes=()), seating, upload, joined.reading)
    else:
        document = club.updated(before, {p.name: club.fields_of(p, club.PRESENCE) for p in joined.people})
        document = document.replace(changes=changes_between(before, document))
    columns = {
        heading: meaning for heading, meaning in joined.reading.columns.items() if heading != _IN_SHEET
    }
    return _as_read(document, upload, joined.reading.model_copy(update={"columns": columns}))


def _as_read(document: Document, upload: Upload, reading: Reading, notes: tuple[Note, ...] = ()) -> Document:
    """A document keeps its notes as text, so they are worded now."""
    in_words = tuple(Note(worded(note)) for note in (*notes, *reading.notes))
    return document.after_reading(upload, reading.model_copy(update={"notes": in_words}))
