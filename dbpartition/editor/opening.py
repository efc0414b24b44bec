"""What a spreadsheet or a pasted list does to the work: it updates a club, says who is coming, or seats a boat."""

from contextlib import suppress
from dataclasses import replace

from dbpartition.coach import edits, members
from dbpartition.coach.instructions import charted_lineup, empty_lineup
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Member, Reading, Roster
from dbpartition.coach.model.plan import as_plan
from dbpartition.coach.model.problems import Note, as_note
from dbpartition.coach.model.questions import Question, Settings
from dbpartition.coach.model.units import likelier_unit
from dbpartition.coach.roster import (
    NO_DATE,
    Mismatch,
    Schedule,
    enrolled,
    needs_roster,
    read_club,
    read_crew,
    read_entrants,
    read_members,
    read_schedule,
)
from dbpartition.core.errors import InputError
from dbpartition.editor import club, copies, events, merging, pairing
from dbpartition.editor.changes import changes_between
from dbpartition.editor.document import Document, untold
from dbpartition.editor.enrolment import entries_of
from dbpartition.editor.season import Season
from dbpartition.editor.uploads import Decision, Upload
from dbpartition.editor.wording import worded

STRANGERS = Decision("Add them to the club", "It is another club")

_OF_ONE_DAY = ("attendance", "absent", "date")


def opened(upload: Upload, season: Season = Season()) -> Season:
    """The work with the file's event on show."""
    season = season.at_work()
    if season.shown and not (season.shown.plan.people or season.shown.club.renamed or upload.pasted):
        season = season.without(season.shown.id)  # It was begun, and left empty.
    if upload.is_saved:
        return copies.opened(upload, season)
    current = season.shown
    if current and upload.pasted == "people":
        return season.showing(_with_list(upload, _read_list(upload, current), current))
    apart: tuple[Note, ...] = ()
    if current and (upload.pasted or _only_names_people(upload, current)):
        try:
            return season.showing(_joined(upload, current))
        except Mismatch as problem:
            if upload.pasted:
                raise
            apart = (Note(f"{problem} It was opened by itself."),)
    return season.showing(_with_roster(upload, season, apart))


def as_before(upload: Upload, season: Season) -> Upload:
    """With what the coach said of the club's spreadsheet, if this is a copy of it for which that still holds."""
    season = season.at_work()
    if upload.is_saved or season.shown is None or (sheet := season.shown.club.sheet).settings == Settings():
        return upload
    said = sheet.settings
    is_same = upload.digest == sheet.digest
    if is_same and ("attendance" in season.shown.heard or upload.served):
        return replace(upload, settings=said)
    columns = [column.partition("=") for column in said.columns]
    lasting = [
        "".join(one) for one in columns if one[0] not in _OF_ONE_DAY and (is_same or not one[2].isdecimal())
    ]
    encoding = None if upload.file.is_unicode else said.encoding
    date = said.date if said.date == NO_DATE else None
    settings = Settings(said.unit, tuple(lasting), said.sheets, date=date, encoding=encoding)
    try:
        fits = pairing.club_of(read_crew(upload.file, settings=settings), season) is season.shown
    except InputError as error:
        hint = as_note(error).hint
        fits = isinstance(hint, Question) and hint.answers[0].setting in ("date", "columns")
    return replace(upload, settings=settings) if fits else upload


def members_in(upload: Upload) -> dict[str, Member]:
    """What officials ask of each person in a roster."""
    return read_members(read_club(upload.file, upload.settings))


def schedule_in(upload: Upload) -> Schedule:
    upload.check_size()
    sheet = next(iter(upload.settings.sheets), None)
    return read_schedule(upload.name, sheet=sheet, encoding=upload.settings.encoding, data=upload.data)


def _only_names_people(upload: Upload, current: Document) -> bool:
    sheet = current.club.sheet
    is_sheet = upload.digest == sheet.digest or upload.name == sheet.source
    return not is_sheet and needs_roster(upload.file, upload.settings)


def _with_roster(upload: Upload, season: Season, notes: tuple[Note, ...]) -> Document:
    current = season.shown
    entries = entries_of(current.plan) if current else []
    if entries:
        roster = read_entrants(upload.file, None, upload.settings, entries)
    else:
        roster = read_crew(upload.file, settings=upload.settings, seated=True)
    lineup = _lineup(roster)
    seats = {person.name: person.seat for person in roster.people}
    people = tuple(person.model_copy(update={"seat": seats[person.name]}) for person in lineup.people)
    roster = roster.model_copy(update={"people": people})
    before = current if upload.earlier is not None else pairing.club_of(roster, season)
    if (
        before is None
        and current
        and not notes
        and upload.decide(STRANGERS, _about_strangers(upload, roster))
    ):
        return _with_list(upload, roster, current)
    if before is None:
        document = events.first_event(lineup, Reading()).replace(
            origin=upload.digest if roster.is_chart else ""
        )
        if not upload.pasted:
            document = merging.with_first_sheet(document, roster, upload)
        return _as_read(document, upload, roster.reading, notes)
    if not before.club.sheet.digest and upload.digest == before.digest and upload.earlier is None:
        # The first release kept no record of its file, so whatever differs from that was typed.
        return _as_read(merging.with_first_sheet(before, roster, upload), upload, roster.reading)
    if roster.is_chart and not _charted(before):
        return _with_weighed_chart(upload, roster, before)
    return _with_sheet(upload, roster, before, enrol=bool(entries) and before is current)


def _about_strangers(upload: Upload, roster: Roster) -> str:
    names = listed([person.name for person in roster.people], most=4)
    return f"Most of the people in {upload.name} are not in your club. It has {names}."


def _with_sheet(upload: Upload, roster: Roster, before: Document, enrol: bool) -> Document:
    notes: tuple[Note, ...] = ()
    document = before.in_unit(roster.unit or before.latest.unit)
    if enrol:
        document = document.replace(enrolled=upload.digest)
        try:
            roster = enrolled(roster, entries_of(before.plan))
        except InputError as problem:
            notes = (as_note(problem),)
    document, people = merging.with_sheet(document, roster, upload)
    document = merging.with_answers(document, roster, people, upload)
    for key in sorted(club.ENROLMENT) if enrol and not notes else ():
        document = merging.with_heard(document, people, key)
    document = document.replace(changes=changes_between(before, document))
    names = document.names_since(before)
    earlier = {seat: names.get(name, name) for seat, name in _charted(before).items()}
    if roster.is_chart and _charted(document) != {seat: name for seat, name in earlier.items() if name}:
        document = _with_seats(document, _charted(document), upload, roster.reading)
    return _as_read(document, upload, roster.reading, notes)


def _charted(document: Document) -> Seating:
    return {person.seat: name for name, person in document.club.sheet.people.items() if person.seat}


def _with_weighed_chart(upload: Upload, roster: Roster, before: Document) -> Document:
    """Its sides may only say where people sat, so of those who are known it gives the weights alone."""
    document, roster = _in_one_unit(before, roster, upload)
    pairs = pairing.paired(document, roster)
    document = merging.with_people(document, roster, pairs, frozenset({"weight"}))
    document = document.replace(changes=changes_between(before, document))
    if upload.earlier is None or _seats(read_crew(upload.file, None, upload.earlier, True)) != _seats(roster):
        seating = {seat: pairs.get(name, name) for seat, name in _seats(roster).items()}
        document = _with_seats(document, seating, upload, roster.reading)
    return _as_read(document, upload, roster.reading)


def _with_list(upload: Upload, roster: Roster, before: Document) -> Document:
    document, roster = _in_one_unit(before, roster, upload)
    document = merging.with_people(document, roster, pairing.paired(document, roster), club.FACTS)
    return _as_read(document.replace(changes=changes_between(before, document)), upload, roster.reading)


def _read_list(upload: Upload, document: Document) -> Roster:
    """A bare number is in the club's unit, unless it is odd for that."""
    unit = document.latest.unit
    if upload.settings.unit is None and any(person.weight for person in document.plan.people):
        with suppress(InputError):
            roster = read_crew(upload.file, settings=replace(upload.settings, unit=unit))
            if not any(likelier_unit(str(person.weight), unit) for person in roster.people):
                return roster.model_copy(
                    update={"reading": roster.reading.model_copy(update={"unit_from": None})}
                )
    return read_crew(upload.file, settings=upload.settings)


def _in_one_unit(document: Document, roster: Roster, upload: Upload) -> tuple[Document, Roster]:
    """The club's, unless it has no weights yet but those of this list, which is being read differently."""
    unit = document.latest.unit
    own = {person.name for person in roster.people if upload.earlier is not None}
    if roster.unit and not any(person.weight for person in document.plan.people if person.name not in own):
        return document.in_unit(roster.unit), roster
    people = tuple(members.weighed_in(person, roster.unit or unit, unit) for person in roster.people)
    return document, roster.model_copy(update={"people": people, "unit": unit})


def _joined(upload: Upload, before: Document) -> Document:
    """Answers replace the earlier ones, and leave the seats and the rules. A chart gives seats alone."""
    people = tuple(p.model_copy(update={"attendance": "confirmed"}) for p in before.plan.people)
    reading = Reading(source=before.club.sheet.source or "your club", unit_from=before.reading.unit_from)
    known = Roster(unit=before.latest.unit, people=people, reading=reading)
    joined = read_crew(upload.file, known, upload.settings, seated=True)
    document = before
    if upload.earlier is None or read_crew(upload.file, known, upload.earlier, True).people != joined.people:
        if joined.is_chart:
            document = _with_seats(before, _seats(joined), upload, joined.reading)
        else:
            document = club.updated(before, {p.name: club.fields_of(p, club.PRESENCE) for p in joined.people})
    changes = () if joined.is_chart else changes_between(before, document)
    return _as_read(document.replace(changes=changes), upload, joined.reading)


def _with_seats(document: Document, seating: Seating, upload: Upload, reading: Reading) -> Document:
    """A chart is an event of its own, unless the one on show has nothing to lose by it."""
    is_reread = upload.earlier is not None and document.origin == upload.digest
    if document.plan.heats[0].race:
        event = events.race_day(document, "", coming=True)
    elif is_reread or (document.plan.lone and not document.seated):
        event = document
    else:
        event = events.copy_of(document, "")
    seats = {name: seat for seat, name in seating.items()}
    people = tuple(person.model_copy(update={"seat": seats.get(person.name)}) for person in event.plan.people)
    chart = _lineup(Roster(unit=event.latest.unit, people=people, reading=reading))
    rules = event.latest.rules
    of_chart = {"rows", "empty", "bench", *(["balance"] if rules.balance_by_crew else [])}
    plan = as_plan(edits.update_rules(chart, **{key: value for key, value in rules if key not in of_chart}))
    told = edits.set_told(plan, untold(plan))
    return event.replace(plan=told, origin=upload.digest, changes=document.changes, heat=0, arrivals=())


def _seats(roster: Roster) -> Seating:
    return {person.seat: person.name for person in roster.people if person.seat}


def _lineup(roster: Roster) -> Lineup:
    """The boat is sized as if everyone had a weight, since the coach is about to give the missing ones."""
    weighed = tuple(map(events.as_if_weighed, roster.people))
    stand_in = Roster(unit=roster.unit or "kg", people=weighed, reading=roster.reading)
    lineup = charted_lineup(stand_in) if roster.is_chart else empty_lineup(stand_in)
    weights = {person.name: person.weight for person in roster.people}
    return lineup.replace(
        people=tuple(person.model_copy(update={"weight": weights[person.name]}) for person in lineup.people)
    )


def _as_read(document: Document, upload: Upload, reading: Reading, notes: tuple[Note, ...] = ()) -> Document:
    """A document keeps its notes as text, so they are worded now."""
    in_words = tuple(Note(worded(note)) for note in (*notes, *reading.notes))
    return document.after_reading(upload, reading.model_copy(update={"notes": in_words}))
