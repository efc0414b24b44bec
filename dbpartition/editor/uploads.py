"""Making a document of a file that the coach has chosen."""

import hashlib
from dataclasses import dataclass
from typing import Any

from dbpartition.coach import edits, storage
from dbpartition.coach.instructions import charted_lineup, empty_lineup
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import Reading, Roster
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.problems import Note
from dbpartition.coach.model.units import DEFAULT_TOLERANCE, Unit
from dbpartition.coach.roster import MAX_BYTES, read_roster, read_seat_chart
from dbpartition.core.errors import InputError
from dbpartition.editor.document import Document, untold
from dbpartition.editor.wording import worded

MAX_UPLOAD = MAX_BYTES
TOO_LARGE = f"is larger than {MAX_UPLOAD // 2**20} MB, the limit for a file."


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
        return self.name.lower().endswith(".json")


def opened(upload: Upload, current: Document | None = None) -> Document:
    """A roster, a seat chart or a saved file. A chart without weights joins ``current``."""
    if len(upload.data) > MAX_UPLOAD:
        raise InputError(f"{upload.name} {TOO_LARGE}")
    if upload.is_saved:
        return _document(storage.load(upload.name, upload.data), Reading(source=upload.name), upload)
    roster = read_roster(upload.name, unit=upload.unit, columns=upload.columns, **_where(upload))
    reading = roster.reading
    if current and roster.is_chart and not any(person.weight for person in roster.people):
        try:
            return _joined(upload, current)
        except InputError as problem:
            fact = f"This chart has no weights, and does not fit the roster that was open. {worded(problem)}"
            reading = reading.model_copy(update={"notes": (Note(fact), *reading.notes)})
    return _document(_lineup(roster), reading, upload)


def _where(upload: Upload) -> dict[str, Any]:
    return {"data": upload.data, "sheet": upload.sheet, "heat": upload.heat, "boat": upload.boat}


def _joined(upload: Upload, current: Document) -> Document:
    club = Roster(unit=current.latest.unit, people=current.latest.people, reading=current.reading)
    joined = read_seat_chart(upload.name, club, **_where(upload))
    chart = _lineup(joined)
    rules: dict[str, Any] = dict(current.latest.rules) | {"rows": chart.rules.rows, "empty": (), "bench": ()}
    plan = _as_told(as_plan(edits.update_rules(chart, **rules)))
    return current.replace(plan=plan, reading=_for_editor(joined.reading), digest=upload.digest)


def _lineup(roster: Roster) -> Lineup:
    """The boat is sized as if everyone had a weight, since the coach is about to give the missing ones."""
    weighed = tuple(person.model_copy(update={"weight": 1.0}) for person in roster.people)
    stand_in = Roster(unit=roster.unit or "kg", people=weighed, reading=roster.reading)
    lineup = charted_lineup(stand_in) if roster.is_chart else empty_lineup(stand_in)
    weights = {person.name: person.weight for person in roster.people}
    return lineup.replace(
        people=tuple(person.model_copy(update={"weight": weights[person.name]}) for person in lineup.people)
    )


def _as_told(plan: Plan) -> Plan:
    """Seats that come from a file may have been handed out, so changes to them are marked."""
    return edits.set_told(plan, untold(plan))


def _for_editor(reading: Reading) -> Reading:
    """A document keeps its notes as text, so they are worded now."""
    return reading.model_copy(update={"notes": tuple(Note(worded(note)) for note in reading.notes)})


def _document(saved: Lineup | Plan, reading: Reading, upload: Upload) -> Document:
    plan = as_plan(saved)
    first = plan.lineup(1)
    return Document(
        plan=_as_told(plan),
        reading=_for_editor(reading),
        digest=upload.digest,
        tolerance=first.rules.tolerance if first.previous is None else DEFAULT_TOLERANCE[first.unit],
        repair_tolerance=DEFAULT_TOLERANCE[first.unit],
    )
