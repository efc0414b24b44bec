"""What is remembered of a file for the next one with the same headings."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from dbpartition.coach.model.club import ENROLMENT
from dbpartition.coach.model.ids import Id, Record
from dbpartition.coach.model.names import name_key
from dbpartition.coach.model.people import Person, Reading
from dbpartition.coach.model.questions import Settings
from dbpartition.coach.roster import NO_DATE
from dbpartition.editor.uploads import Purpose, Upload

Cells = dict[str, Any]
"""The fields of a person that a file fills, as JSON."""

_OF_ONE_DAY = ("attendance", "date", "ignore")


class Habit(Record):
    """What the last file with these ``headings`` said, and what the coach said of it."""

    club: Id
    headings: tuple[str, ...]
    purpose: Purpose
    is_chosen: bool = Field(default=False, description="the coach said what it was for")
    settings: Settings = Settings()
    said: dict[Id, Cells] = Field(
        default={}, description="of each member, with the name that they have there"
    )
    passed_over: tuple[str, ...] = Field(default=(), description="the names in it that were not let in")
    event: Id = Field(default="", description="the regatta that a schedule was for")

    @property
    def for_another_regatta(self) -> Settings:
        """What was said of a schedule that is not about its own regatta alone."""
        teams = () if self.settings.teams == ("all",) else self.settings.teams
        return Settings(columns=tuple(filter(_lasts, self.settings.columns)), teams=teams)

    def settings_for(self, upload: Upload) -> Settings:
        """What has been said of ``upload`` itself, and for the rest what still holds of the earlier file.

        An answer about an unusual weight is not among it, since that holds only while the cell is the same.
        """
        old = self.settings
        new = upload.settings
        return replace(
            new,
            unit=new.unit or old.unit,
            columns=(*(column for column in old.columns if _lasts(column)), *new.columns),
            sheets=new.sheets or old.sheets,
            date=new.date or (NO_DATE if old.date == NO_DATE and upload.purpose != Purpose.COMING else None),
            encoding=new.encoding or (None if upload.file.is_unicode else old.encoding),
        )


def headings_in(reading: Reading) -> tuple[str, ...]:
    """One that has a date or a number may be another next week, so it goes by its meaning, if that is a lasting one."""
    meanings = dict.fromkeys(reading.ignored, "ignore") | reading.columns
    plain = {name_key(heading) for heading in meanings if not _has_digits(heading)}
    numbered = {f"({meaning})" for heading, meaning in meanings.items() if _has_digits(heading)}
    return tuple(sorted(plain | (numbered - {f"({meaning})" for meaning in _OF_ONE_DAY})))


def filled_cells(person: Person) -> Cells:
    cells = person.model_dump(
        mode="json", exclude_defaults=True, exclude={"side_given", "strength", *ENROLMENT}
    )
    return cells | {"side": person.side} if person.side_given else cells


def _lasts(column: str) -> bool:
    """Whether "meaning=Heading" can hold for another file. One day's answers and a column's number cannot."""
    meaning, _, heading = column.partition("=")
    return not (_has_digits(heading) if meaning in _OF_ONE_DAY else heading.isdecimal())


def _has_digits(text: str) -> bool:
    return any(map(str.isdigit, text))
