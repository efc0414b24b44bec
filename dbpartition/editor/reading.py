"""Reading a file for the editor, with what the club and the event say about how."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from dbpartition.coach.model.people import Member, Roster
from dbpartition.coach.model.problems import as_note
from dbpartition.coach.model.questions import Question, Settings
from dbpartition.coach.model.race import Entry
from dbpartition.coach.model.weighing import looks_like_other_unit
from dbpartition.coach.roster import (
    NO_DATE,
    Schedule,
    read_club,
    read_crew,
    read_entrants,
    read_members,
    read_schedule,
)
from dbpartition.core.errors import InputError
from dbpartition.editor import pairing
from dbpartition.editor.document import Document
from dbpartition.editor.season import Season
from dbpartition.editor.uploads import Upload

_OF_ONE_DAY = ("attendance", "date")
_ABSENCES = {"absent", "status"}
_INJURED = re.compile("injur|verletzt", re.I)


def as_before(upload: Upload, season: Season) -> Upload:
    """With what the coach said of the club's spreadsheet, if this is a copy of it for which that still holds."""
    if upload.is_saved or not season.events:
        return upload
    event = season.at_work(season.events[0].club)
    said = event.club.sheet.settings
    is_same = upload.digest == event.club.sheet.digest
    if said == Settings() or (is_same and upload.served):
        return replace(upload, settings=said)
    day = event.answered_as if is_same and "attendance" in event.heard else Settings()
    columns = [one for one in said.columns if not _is_of_one_day(one) and (is_same or not _is_by_number(one))]
    settings = Settings(
        unit=said.unit,
        columns=(*columns, *filter(_is_of_one_day, day.columns)),
        sheets=said.sheets,
        date=day.date,
        encoding=said.encoding if said.encoding and not upload.file.is_unicode else None,
    )
    settings = _with_weights(upload, settings, said.weights)
    try:
        club = pairing.club_of(read_crew(upload.file, settings=settings), season)
    except InputError as error:
        hint = as_note(error).hint
        asked = hint.answers[0].setting if isinstance(hint, Question) else None
        if asked == "date" and (upload.served or (event.has_ticks and said.date == NO_DATE)):
            settings = replace(settings, date=NO_DATE)
        return replace(upload, settings=settings) if asked in ("date", "columns", "weights") else upload
    return replace(upload, settings=settings) if club and club.club.id == event.club.id else upload


def _with_weights(upload: Upload, settings: Settings, earlier: Sequence[str]) -> Settings:
    """An ``earlier`` answer about an unusual weight holds only while the file's own cell would be offered it."""
    try:
        if earlier:
            read_club(upload.file, settings)
    except InputError as error:
        hint = as_note(error).hint
        for answer in hint.answers if isinstance(hint, Question) else ():
            if answer.setting == "weights" and answer.value[0] in earlier:
                rest = [other for other in earlier if other not in answer.value]
                return _with_weights(upload, settings.answered(answer), rest)
    return settings


def _is_of_one_day(column: str) -> bool:
    return column.partition("=")[0] in _OF_ONE_DAY


def _is_by_number(column: str) -> bool:
    return column.partition("=")[2].isdecimal()


def roster_in(upload: Upload, entries: Sequence[Entry]) -> Roster:
    if entries:
        return read_entrants(upload.file, None, upload.settings, entries)
    return read_crew(upload.file, settings=upload.settings, seated=True)


def as_sheet(roster: Roster, upload: Upload) -> Roster:
    """Whoever the club's spreadsheet marks as injured or away is inactive, so that no tick or answer seats them."""
    columns = roster.reading.columns
    answers = (roster.cells.get(heading, {}) for heading in columns if columns[heading] == "attendance")
    away = {name for cells in answers for name, cell in cells.items() if _INJURED.search(cell)}
    if not (roster.is_chart or _ABSENCES.isdisjoint(columns.values())):
        away |= {p.name for p in read_club(upload.file, upload.settings).people if p.attendance == "no"}
    inactive = {"active": False, "attendance": "confirmed"}
    people = (
        p.model_copy(update=inactive) if p.name in away and p.attendance == "no" else p for p in roster.people
    )
    return roster.model_copy(update={"people": tuple(people)})


def list_in(upload: Upload, document: Document) -> Roster:
    """A bare number is in the club's unit, unless it is odd for that."""
    unit = document.latest.unit
    if upload.settings.unit is None and document.has_weights:
        with suppress(InputError):
            roster = read_crew(upload.file, settings=replace(upload.settings, unit=unit))
            if not any(looks_like_other_unit(str(person.weight), unit) for person in roster.people):
                return roster.model_copy(
                    update={"reading": roster.reading.model_copy(update={"unit_from": None})}
                )
    return read_crew(upload.file, settings=upload.settings)


def members_in(upload: Upload) -> dict[str, Member]:
    """What officials ask of each person in a roster."""
    return read_members(read_club(upload.file, upload.settings))


def schedule_in(upload: Upload) -> Schedule:
    upload.check_size()
    sheet = next(iter(upload.settings.sheets), None)
    return read_schedule(upload.name, sheet=sheet, encoding=upload.settings.encoding, data=upload.data)
