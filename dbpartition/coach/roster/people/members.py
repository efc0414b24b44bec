"""The lines of some tables as people. No line is merged with another without a word."""

from dataclasses import dataclass
from typing import Any

from dbpartition.coach.model.names import name_key
from dbpartition.coach.model.people import MAX_PEOPLE, Person
from dbpartition.coach.model.units import Unit
from dbpartition.coach.roster.cells import END_SEATS
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.people.details import Details
from dbpartition.coach.roster.people.presence import read_presence
from dbpartition.coach.roster.people.seating import read_seats
from dbpartition.coach.roster.people.skills import Skills, as_fields
from dbpartition.coach.roster.tables import Table
from dbpartition.core.errors import InputError


@dataclass(frozen=True)
class Entry:
    """What a line says of a person."""

    table: Table
    line: Line
    fields: dict[str, Any]
    skills: set[str]
    notes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.fields["name"]

    @property
    def place(self) -> str:
        return f"{self.table.grid.place}, row {self.line.number}"


def read_entries(
    table: Table, weights: list[float | None], unit: Unit | None
) -> tuple[list[Entry], list[str]]:
    """Return an entry for each person of a table, and the notes on them."""
    skills = Skills(table)
    details = Details(table, unit)
    entries = []
    lines = zip(table.lines, weights, read_seats(table), read_presence(table), strict=True)
    for line, weight, seat, presence in lines:
        fields = {"name": table.name(line), "weight": weight, "seat": seat} | presence | details.of(line)
        given = {key: value for key, value in fields.items() if value is not None}
        ends = {end for end, place in END_SEATS.items() if place in (seat, fields.get("locked_seat"))}
        entries.append(Entry(table, line, given, skills.of(line) | ends))
    entries = united(entries)
    taken: dict[str, Entry] = {}
    for entry in entries:
        if (seat := entry.fields.get("seat")) and (other := taken.setdefault(seat, entry)) is not entry:
            fact = f"{entry.name} and {other.name} (row {other.line.number}) both have the seat {seat}."
            raise table.error(entry.line, fact)
    return entries, [*(note for entry in entries for note in entry.notes), *skills.notes(), *details.notes()]


def united(entries: list[Entry]) -> list[Entry]:
    """Return one entry for each person, who may well be in several tables."""
    people: dict[str, Entry] = {}
    for entry in entries:
        key = name_key(entry.name)
        people[key] = _merged(people[key], entry) if key in people else entry
    if len(people) > MAX_PEOPLE:
        source = entries[0].table.grid.source
        raise InputError(f"{source} lists {len(people):,} people, and the limit is {MAX_PEOPLE:,}.")
    return list(people.values())


def as_people(entries: list[Entry]) -> tuple[Person, ...]:
    """Make a person of each entry. In a club that names no strokes, the pacers are strokes."""
    has_strokes = any("stroke" in entry.skills for entry in entries)

    def skills(entry: Entry) -> set[str]:
        return entry.skills | {"stroke"} if "pacer" in entry.skills and not has_strokes else entry.skills

    return tuple(Person(**as_fields(skills(entry)) | entry.fields) for entry in entries)


def _merged(first: Entry, second: Entry) -> Entry:
    """In one table, someone may have a line for each side or role. Any other repeat there may be two people."""
    is_one_table = first.table is second.table
    shared = first.fields.keys() & second.fields.keys() - {"name"}
    differing = sorted(key for key in shared if first.fields[key] != second.fields[key])
    rows = f"rows {first.line.number} and {second.line.number}"
    if first.line.number == second.line.number:
        rows = f"row {first.line.number} twice"
    if differing or (is_one_table and not (first.skills and second.skills - first.skills - {"only"})):
        how = f", with a different {differing[0].replace('_', ' ')}" if differing else ""
        where = (
            f'{first.table.grid.place}: "{first.name}" is in {rows}'
            if is_one_table
            else f'"{first.name}" is in {first.place} and in {second.place}'
        )
        raise InputError(f"{where}{how}. Delete one row, or if they are two people, tell their names apart.")
    note = f"{first.name} is in {rows} with different sides or roles, and was taken as one person."
    notes = (*first.notes, note) if is_one_table else first.notes
    return Entry(first.table, first.line, second.fields | first.fields, first.skills | second.skills, notes)
