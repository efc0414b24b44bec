"""What the coach is working on, and opening it from a file."""

import hashlib
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

from dbpartition.coach import edits, storage
from dbpartition.coach.instructions import charted_lineup, empty_lineup
from dbpartition.coach.model.boat import REPAIR_TOLERANCE
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import Reading, Roster
from dbpartition.coach.model.plan import Heat, Plan
from dbpartition.coach.model.seats import ENDS
from dbpartition.coach.model.units import DEFAULT_TOLERANCE, Unit
from dbpartition.coach.roster import MAX_BYTES, read_roster, read_seat_chart
from dbpartition.core.errors import InputError

MAX_UPLOAD = MAX_BYTES
TOO_LARGE = f"is larger than {MAX_UPLOAD // 2**20} MB, the limit for a file."

Saved = Lineup | Plan


class Work(BaseModel):
    model_config = ConfigDict(frozen=True)

    saved: Saved
    reading: Reading
    digest: str = Field(description="of the file that was opened, which is not kept: it may hold contacts")
    title: str = ""
    tolerance: float = Field(description="for seating afresh, since a repair leaves its own in the lineup")
    repair_tolerance: float

    @property
    def heats(self) -> list[list[Lineup]]:
        return self.saved.grid if isinstance(self.saved, Plan) else [[self.saved]]

    @property
    def next_heat(self) -> int:
        return self.saved.raced + 1 if isinstance(self.saved, Plan) else 1

    @property
    def latest(self) -> Lineup:
        """The lineup that knows every change to the people and the rules."""
        return self.heats[-1][0]

    @property
    def seated(self) -> bool:
        return any(boat.seating for boats in self.heats for boat in boats)

    def lineup(self, heat: int, boat: int = 1) -> Lineup:
        """An ``InputError`` if another tab has done away with that heat or boat."""
        plan = self.saved if isinstance(self.saved, Plan) else Plan(heats=(Heat(boats=(self.saved,)),))
        return plan.lineup(heat, boat)

    def replace(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


@dataclass(frozen=True)
class Upload:
    """A file, and the coach's answers about how to read it."""

    name: str
    data: bytes
    unit: Unit | None = None
    sheet: str | None = None
    columns: tuple[str, ...] = ()
    heat: int | None = None
    boat: int | None = None

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def is_saved(self) -> bool:
        return PurePath(self.name).suffix.lower() == ".json"


def opened(upload: Upload, current: Work | None = None) -> Work:
    """The work in a roster, a seat chart or a saved file. A chart without weights joins ``current``."""
    if len(upload.data) > MAX_UPLOAD:
        raise InputError(f"{upload.name} {TOO_LARGE}")
    if upload.is_saved:
        return _work(storage.load(upload.name, upload.data), Reading(source=upload.name), upload)
    where: dict[str, Any] = {"sheet": upload.sheet, "heat": upload.heat, "boat": upload.boat}
    roster = read_roster(upload.name, unit=upload.unit, columns=upload.columns, data=upload.data, **where)
    reading = roster.reading
    if current and _is_chart(roster) and not any(person.weight for person in roster.people):
        club = Roster(unit=current.latest.unit, people=current.latest.people, reading=current.reading)
        try:
            joined = read_seat_chart(upload.name, club, data=upload.data, **where)
        except InputError as problem:
            note = f"This chart has no weights, and does not fit the roster that was open. {problem}"
            reading = reading.model_copy(update={"notes": (note, *reading.notes)})
        else:
            chart = _lineup(joined)
            rules: dict[str, Any] = dict(current.latest.rules) | {
                "rows": chart.rules.rows,
                "empty": (),
                "bench": (),
            }
            saved = edits.update_rules(chart, **rules)
            return current.replace(saved=saved, reading=joined.reading, digest=upload.digest)
    return _work(_lineup(roster), reading, upload)


def _is_chart(roster: Roster) -> bool:
    return any(person.seat not in (None, *ENDS) for person in roster.people)


def _lineup(roster: Roster) -> Lineup:
    """The boat is sized as if everyone had a weight, since the coach is about to give the missing ones."""
    weighed = tuple(person.model_copy(update={"weight": 1.0}) for person in roster.people)
    stand_in = Roster(unit=roster.unit or "kg", people=weighed, reading=roster.reading)
    lineup = charted_lineup(stand_in) if _is_chart(roster) else empty_lineup(stand_in)
    weights = {person.name: person.weight for person in roster.people}
    return lineup.replace(
        people=tuple(person.model_copy(update={"weight": weights[person.name]}) for person in lineup.people)
    )


def _work(saved: Saved, reading: Reading, upload: Upload) -> Work:
    first = edits.lineup_at(saved, 1)
    return Work(
        saved=saved,
        reading=reading,
        digest=upload.digest,
        tolerance=first.rules.tolerance if first.previous is None else DEFAULT_TOLERANCE[first.unit],
        repair_tolerance=REPAIR_TOLERANCE[first.unit],
    )
