"""The lines of some tables as people. No line is merged with another without a word."""

from dataclasses import dataclass
from typing import Any

from dbpartition.coach.model.names import name_key
from dbpartition.coach.model.people import MAX_PEOPLE, Person
from dbpartition.coach.model.units import Unit
from dbpartition.coach.roster.cells import END_SEATS
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.layout.columns import name_in
from dbpartition.coach.roster.people.details import Details
from dbpartition.coach.roster.people.presence import read_presence
from dbpartition.coach.roster.people.seating import read_seats
from dbpartition.coach.roster.people.skills import Skills, as_fields
from dbpartition.coach.roster.tables import Table
from dbpartition.core.errors import InputError


@dataclass
class Entry:
    """What a line says of a person."""

    table: Table
    line: Line
    fields: dict[str, Any]
    skills: set[str]

    @property
    def name(self) -> str:
        return self.fields["name"]

    @property
    def place(self) -> str:
        return f"{self.table.grid.place}, row {self.line.number}"


def read_entries(table: Table, weights: list[float | None], unit: Unit | None) -> list[Entry]:
    """One for each person of a table."""
    skills = Skills(table)
    details = Details(table, unit)
    entries: dict[str, Entry] = {}
    taken: dict[str, Entry] = {}
    for line, weight, seat, presence in zip(
        table.lines, weights, read_seats(table), read_presence(table), strict=True
    ):
        name = name_in(table, line)
        fields = {"name": name, "weight": weight, "seat": seat} | presence | details.of(line)
        entry = Entry(
            table, line, {key: value for key, value in fields.items() if value is not None}, skills.of(line)
        )
        entry.skills |= {
            end for end, place in END_SEATS.items() if place in (seat, fields.get("locked_seat"))
        }
        if (first := entries.setdefault(name_key(name), entry)) is not entry:
            _merge(first, entry)
        if seat and (sitting := taken.setdefault(seat, first)) is not first:
            raise table.error(
                line, f"{name} and {sitting.name} (row {sitting.line.number}) both have the seat {seat}."
            )
    skills.note_unknown()
    details.note_unread()
    return list(entries.values())


def unite(entries: list[Entry]) -> list[Entry]:
    """One for each person of several tables, in which somebody may well appear more than once."""
    people: dict[str, Entry] = {}
    for entry in entries:
        if (first := people.setdefault(name_key(entry.name), entry)) is not entry:
            _merge(first, entry)
    if len(people) > MAX_PEOPLE:
        source = entries[0].table.grid.source
        raise InputError(f"{source} lists {len(people):,} people, and the limit is {MAX_PEOPLE:,}.")
    return list(people.values())


def as_people(entries: list[Entry]) -> tuple[Person, ...]:
    """Clubs that name no strokes take them from their pacers."""
    has_strokes = any("stroke" in entry.skills for entry in entries)
    for entry in entries:
        if "pacer" in entry.skills and not has_strokes:
            entry.skills.add("stroke")
    return tuple(Person(**as_fields(entry.skills) | entry.fields) for entry in entries)


def _merge(first: Entry, second: Entry) -> None:
    """In one table, someone may have a line for each side or role. Any other repeat there may be two people."""
    is_one_table = first.table is second.table
    shared = first.fields.keys() & second.fields.keys() - {"name", "strength"}
    differing = sorted(key for key in shared if first.fields[key] != second.fields[key])
    rows = f"rows {first.line.number} and {second.line.number}"
    if first.line.number == second.line.number:
        rows = f"row {first.line.number} twice"
    if differing or (is_one_table and not (first.skills and second.skills - first.skills)):
        how = f", with a different {differing[0].replace('_', ' ')}" if differing else ""
        where = (
            f'{first.table.grid.place}: "{first.name}" is in {rows}'
            if is_one_table
            else f'"{first.name}" is in {first.place} and in {second.place}'
        )
        raise InputError(f"{where}{how}. Delete one row, or if they are two people, tell their names apart.")
    first.fields = second.fields | first.fields
    first.skills |= second.skills
    if is_one_table:
        first.table.note(
            f"{first.name} is in {rows} with different sides or roles, and was taken as one person."
        )
