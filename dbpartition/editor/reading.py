"""Reading a file for the editor, with what the club and the event say about how."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from dbpartition.coach.model.people import Member, Roster
from dbpartition.coach.model.problems import as_note
from dbpartition.coach.model.questions import Question, Settings
from dbpartition.coach.model.race import Entry
from dbpartition.coach.model.units import likelier_unit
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


def as_before(upload: Upload, season: Season) -> Upload:
    """With what the coach said of the club's spreadsheet, if this is a copy of it for which that still holds."""
    if upload.is_saved or not season.events:
        return upload
    event = season.at_work(season.events[0].club)
    said = event.club.sheet.settings
    is_same = upload.digest == event.club.sheet.digest
    if is_same and upload.served:
        return replace(upload, settings=said)
    day = event.answered_as if is_same and "attendance" in event.heard else Settings()
    columns = [one for one in said.columns if not _is_of_one_day(one) and (is_same or not _is_by_number(one))]
    settings = Settings(
        unit=said.unit,
        columns=(*columns, *filter(_is_of_one_day, day.columns)),
        sheets=said.sheets,
        date=NO_DATE if said.date == NO_DATE else day.date,
        encoding=said.encoding if said.encoding and not upload.file.is_unicode else None,
    )
    return replace(upload, settings=settings) if _fits(upload, settings, event, season) else upload


def _is_of_one_day(column: str) -> bool:
    return column.partition("=")[0] in _OF_ONE_DAY


def _is_by_number(column: str) -> bool:
    return column.partition("=")[2].isdecimal()


def _fits(upload: Upload, settings: Settings, event: Document, season: Season) -> bool:
    """A question about a date or a column can follow the earlier answers."""
    if settings == upload.settings:
        return True
    try:
        club = pairing.club_of(read_crew(upload.file, settings=settings), season)
    except InputError as error:
        hint = as_note(error).hint
        return isinstance(hint, Question) and hint.answers[0].setting in ("date", "columns")
    return club is not None and club.club.id == event.club.id


def roster_in(upload: Upload, entries: Sequence[Entry]) -> Roster:
    """Whoever it marks as injured or away is inactive, so that no event's ticks or answers seat them."""
    if entries:
        roster = read_entrants(upload.file, None, upload.settings, entries)
    else:
        roster = read_crew(upload.file, settings=upload.settings, seated=True)
    if roster.is_chart or _ABSENCES.isdisjoint(roster.reading.columns.values()):
        return roster
    away = {
        person.name for person in read_club(upload.file, upload.settings).people if person.attendance == "no"
    }
    inactive = {"active": False, "attendance": "confirmed"}
    people = (
        person.model_copy(update=inactive) if person.name in away else person for person in roster.people
    )
    return roster.model_copy(update={"people": tuple(people)})


def list_in(upload: Upload, document: Document) -> Roster:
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


def members_in(upload: Upload) -> dict[str, Member]:
    """What officials ask of each person in a roster."""
    return read_members(read_club(upload.file, upload.settings))


def schedule_in(upload: Upload) -> Schedule:
    upload.check_size()
    sheet = next(iter(upload.settings.sheets), None)
    return read_schedule(upload.name, sheet=sheet, encoding=upload.settings.encoding, data=upload.data)
