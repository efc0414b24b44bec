"""Making a document of a file that the coach has chosen."""

import hashlib
from dataclasses import dataclass
from typing import Any

from dbpartition.coach import edits, storage
from dbpartition.coach.instructions import charted_lineup, empty_lineup
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import Member, Reading, Roster
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.problems import Note
from dbpartition.coach.model.questions import Settings
from dbpartition.coach.model.units import DEFAULT_TOLERANCE
from dbpartition.coach.roster import (
    MAX_BYTES,
    File,
    Mismatch,
    needs_roster,
    read_club,
    read_crew,
    read_members,
)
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
    settings: Settings = Settings()

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()

    @property
    def is_saved(self) -> bool:
        return self.name.lower().endswith(".json")


def members_in(upload: Upload) -> dict[str, Member]:
    """What officials ask of each person in a roster."""
    _check_size(upload)
    return read_members(read_club(File(upload.name, upload.data), upload.settings))


def _check_size(upload: Upload) -> None:
    if len(upload.data) > MAX_UPLOAD:
        raise InputError(f"{upload.name} {TOO_LARGE}")


def opened(upload: Upload, current: Document | None = None) -> Document:
    """A roster or a saved file; or a chart or a list of answers, which joins ``current`` if it has no weights."""
    _check_size(upload)
    if upload.is_saved:
        return _document(storage.load(upload.name, upload.data), Reading(source=upload.name), upload)
    file = File(upload.name, upload.data)
    apart: tuple[Note, ...] = ()
    if current and current.reading.source != file.name and needs_roster(file, upload.settings):
        try:
            return _joined(file, upload, current)
        except Mismatch as problem:
            apart = (Note(f"{problem} It was opened by itself."),)
    roster = read_crew(file, settings=upload.settings, seated=True)
    reading = roster.reading.model_copy(update={"notes": (*apart, *roster.reading.notes)})
    return _document(_lineup(roster), reading, upload)


def _joined(file: File, upload: Upload, current: Document) -> Document:
    """Answers replace the earlier ones, and leave the seats and the rules. A chart replaces the seats."""
    before = current.latest.by_name
    people = tuple(
        person.model_copy(update={"attendance": "confirmed", "seat": None}) for person in before.values()
    )
    club = Roster(
        unit=current.latest.unit, people=people, reading=Reading(unit_from=current.reading.unit_from)
    )
    joined = read_crew(file, club, upload.settings, seated=True)
    if joined.is_chart:
        people = tuple(p.model_copy(update={"attendance": before[p.name].attendance}) for p in joined.people)
        chart = _lineup(joined.model_copy(update={"people": people}))
        rules: dict[str, Any] = dict(current.latest.rules) | {
            "rows": chart.rules.rows,
            "empty": (),
            "bench": (),
        }
        plan = _as_told(as_plan(edits.update_rules(chart, **rules)))
    else:
        answers = {
            person.name: {"attendance": person.attendance, "heats": person.heats} for person in joined.people
        }
        plan = edits.update_people(current.plan, answers, current.next_heat)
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
