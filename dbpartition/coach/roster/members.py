"""The lines of a table as people. No line is dropped or merged without a word."""

from dataclasses import dataclass, replace
from typing import Any

from dbpartition.coach.model.names import name_key
from dbpartition.coach.model.people import MAX_NAME, Person
from dbpartition.coach.model.units import Unit, split_quantity
from dbpartition.coach.roster.details import Details
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.headings import guess, unit_in
from dbpartition.coach.roster.seating import ENDS, read_seats, seat_of
from dbpartition.coach.roster.skills import Skills, as_fields
from dbpartition.coach.roster.table import Table
from dbpartition.coach.roster.vocabulary import SECTIONS, is_label, plain
from dbpartition.core.errors import InputError

MAX_PEOPLE = 2000

_TELLING = ("side", "role", "gender")
_TOTALLED = ("weight", "left", "right", "name")


@dataclass
class _Entry:
    line: Line
    fields: dict[str, Any]
    skills: set[str]


def name_in(table: Table, line: Line) -> str:
    parts = " ".join(filter(None, (table.cell(line, "first_name"), table.cell(line, "last_name"))))
    return table.cell(line, "name") or parts or table.cell(line, "nickname")


def keep_people(table: Table) -> None:
    """Take out the lines that are not people: units, totals, labels, settings and empty seats."""
    if table.lines and (column := table.column("weight")) is not None:
        under = table.lines[0][column]
        if unit_in(under) and not any(map(str.isdigit, under)):
            headings = list(table.header.cells)
            headings[column] += f" {under}"
            table.header = replace(table.header, cells=tuple(headings))
            table.lines = table.lines[1:]
    seated = [
        line.number for line in table.lines if (seat_of(table.cell(line, "seat")) or "")[-1:] in ("L", "R")
    ]
    last_seated = max(seated, default=None)
    kept: list[Line] = []
    previous = table.header.number
    apart = False
    section = "plain"
    for line in table.lines:
        apart |= last_seated is not None and previous >= last_seated and line.number > previous + 1
        if kept and kept[-1].number == previous < line.number - 1:
            section = "plain"
        previous = line.number
        if label := _section(line, table):
            section = label
            meant = "a label" if label == "plain" else "a label, taken to hold for the people under it"
            table.pass_over(line, f"it is {meant}")
        elif _is_person(table, line, apart):
            kept.append(line)
            table.sections[line.number] = section
    table.lines = kept = _without_extremes(table, kept)
    if not kept:
        raise InputError(f"{table.grid.place} lists nobody under its headings.")
    if len(kept) > MAX_PEOPLE:
        raise InputError(f"{table.grid.place} lists {len(kept):,} people, and the limit is {MAX_PEOPLE:,}.")


def _section(line: Line, table: Table) -> str | None:
    """What a row says of those under it, if it is a label such as "Left side (9)"."""
    label, *others = filter(None, line.cells)
    if others or label != (name_in(table, line) or line[0]) or table.cell(line, "seat"):
        return None
    words = plain(label).rstrip("0123456789 ")
    return "plain" if is_label(words, "reserve") else SECTIONS.get(words)


def _without_extremes(table: Table, lines: list[Line]) -> list[Line]:
    """Max and Min are names, unless they stand among totals with the greatest or least weight alone."""
    doubtful = {
        line for line in lines if is_label(name_in(table, line), "extreme") and not _described(table, line)
    }
    if not doubtful or (
        len(doubtful) == 1 and not any(_is_total(name_in(table, line)) for line in table.lines)
    ):
        return lines
    weights = {line: (split_quantity(table.cell(line, "weight")) or (0,))[0] for line in lines}
    others = [weight for line, weight in weights.items() if weight and line not in doubtful]
    extremes = {"min": min(others, default=None), "max": max(others, default=None)}
    totals = [
        line for line in lines if line in doubtful and weights[line] == extremes[plain(name_in(table, line))]
    ]
    for line in totals:
        table.pass_over(line, "it is a total")
    return [line for line in lines if line not in totals]


def _described(table: Table, line: Line) -> bool:
    """With a side, a role, a gender or a seat."""
    words = (plain(table.cell(line, meaning)).replace(" ", "") for meaning in _TELLING)
    return any(word.isalpha() for word in words) or bool(seat_of(table.cell(line, "seat")))


def _is_person(table: Table, line: Line, under_the_chart: bool) -> bool:
    name = name_in(table, line)
    weight = table.cell(line, "weight")
    seat = table.cell(line, "seat")
    alone = sum(map(bool, line.cells)) == 1
    weighed = bool((split_quantity(weight) or (0,))[0])
    reason = None
    described = _described(table, line)
    if _is_total(name) or (_may_be_total(name) and not described):
        reason = "it is a total"
    elif is_label(name, "empty"):
        if any(is_label(cell, "total", "total_or_name") for cell in line.cells):
            reason = "it is a total"
        elif weighed:
            raise table.grid.error(
                line, f'the weight "{weight}" has no name. Add the name, or delete the row.'
            )
        elif described and not seat:
            table.note(f"Row {line.number} was passed over: it has no name.")
    elif plain(name) == plain(name_in(table, table.header)):
        reason = "it repeats the headings"
    elif alone and (name[0] == "#" or ":" in name or len(name) > MAX_NAME):
        reason = "it is a remark"
    elif seat and split_quantity(seat) and not weighed and (under_the_chart or "weight" in plain(name)):
        reason = "it is a setting, not a person in a seat"
    elif len(name) > MAX_NAME:
        raise table.grid.error(
            line, f'"{name[:30]}…" is too long for a name: the limit is {MAX_NAME} characters.'
        )
    else:
        _check_length(table, line)
        return True
    if reason:
        table.pass_over(line, reason)
    return False


def _is_total(name: str) -> bool:
    return any(is_label(word, "total") for word in plain(name).split())


def _may_be_total(name: str) -> bool:
    """True of "Sum" and "Mean weight", but not of "Sum Ying", who is a person."""
    first, _, rest = plain(name).partition(" ")
    totalled = guess(rest)
    return is_label(first, "total_or_name") and (not rest or bool(totalled and totalled.meaning in _TOTALLED))


def _check_length(table: Table, line: Line) -> None:
    """A comma typed inside a cell, as in 71,5 or "Last, First", pushes the line past the last heading."""
    width = len(table.header.cells)
    if not any(line.cells[width:]):
        return
    weight = table.column("weight")
    if weight is not None and line[weight].isdigit() and line[weight + 1].isdigit():
        raise table.grid.error(
            line, f'"{line[weight]},{line[weight + 1]}" is split over two columns. Write it with a point.'
        )
    table.note(f"Row {line.number} has more cells than there are headings. The last were passed over.")


def read_people(table: Table, weights: list[float | None], unit: Unit | None) -> list[Person]:
    skills = Skills(table)
    details = Details(table, unit)
    entries: dict[str, _Entry] = {}
    taken: dict[str, _Entry] = {}
    for line, weight, seat in zip(table.lines, weights, read_seats(table), strict=True):
        name = name_in(table, line)
        fields = {"name": name, "weight": weight, "seat": seat} | details.of(line)
        entry = _Entry(
            line, {key: value for key, value in fields.items() if value is not None}, skills.of(line)
        )
        entry.skills |= {end for end, place in ENDS.items() if place in (seat, fields.get("locked_seat"))}
        if (first := entries.setdefault(name_key(name), entry)) is not entry:
            _merge(table, first, entry)
        if seat and (sitting := taken.setdefault(seat, first)) is not first:
            raise table.grid.error(
                line,
                f"{name} and {sitting.fields['name']} (row {sitting.line.number}) both have the seat {seat}.",
            )
    if skills.unknown:
        words = ", ".join(f'"{word[:30]}"' for word in list(skills.unknown)[:10])
        table.note(f"Not understood, or only in part, as a side or a role: {words}.")
    if not any("stroke" in entry.skills for entry in entries.values()):
        # Clubs that name no strokes take them from their pacers.
        for entry in entries.values():
            if "pacer" in entry.skills:
                entry.skills.add("stroke")
    return [Person(**as_fields(entry.skills) | entry.fields) for entry in entries.values()]


def _merge(table: Table, first: _Entry, second: _Entry) -> None:
    """Join the lines of someone who has one for each side or role. Any other repeat may be two people."""
    name = first.fields["name"]
    rows = f"{first.line.number} and {second.line.number}"
    shared = first.fields.keys() & second.fields.keys() - {"name", "strength"}
    differing = sorted(key for key in shared if first.fields[key] != second.fields[key])
    if differing or not first.skills or not second.skills - first.skills:
        how = f", with a different {differing[0].replace('_', ' ')}" if differing else ""
        raise InputError(
            f'{table.grid.place}: "{name}" is in rows {rows}{how}. '
            "Delete one row, or if they are two people, tell their names apart."
        )
    first.fields = second.fields | first.fields
    first.skills |= second.skills
    table.note(f"{name} is in rows {rows} with different sides or roles, and was taken as one person.")
