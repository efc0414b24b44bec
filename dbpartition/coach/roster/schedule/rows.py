"""The lines of a schedule, each with its name and start, and with what it takes from the lines above it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from dbpartition.coach.model.seats import SMALL_ROWS
from dbpartition.coach.roster import dates
from dbpartition.coach.roster.cells import is_blank
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.schedule import words
from dbpartition.coach.roster.schedule.words import names_a_day, names_a_race, said_in, split_clock, whole
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import is_label, plain

HEADING_OF_A_DAY = "it is the heading of a day"
DESCRIBING = ("boat", "crew", "age", "division", "distance")

_HEADING = "it is a heading"
_OF_A_RACE = ("race", "number", "time", *DESCRIBING)
_DITTO_MARKS = ('"', "''", "〃", "”", "“")


@dataclass(frozen=True)
class Row:
    """A line, with what it takes from those above it. With a ``reason``, it is passed over."""

    line: Line
    name: str
    start: str = ""
    """As it was typed."""
    day: str = ""
    section: str = ""
    """The heading over its group of lines, such as "Women 500m"."""
    team: str = ""
    lane: str = ""
    reason: str = ""


def rows_in(table: Table) -> list[Row]:
    """Return a row for each line. Only headings have a reason to be passed over yet."""
    lines = _under_their_groups(table, _under_their_races(table, _without_dittos(table.lines)))
    return _in_context(table, _with_days_from_names([_row(table, line) for line in lines]))


def is_headed_race(table: Table) -> bool:
    """Whether a heading says that every line is a race, as "Event" does not."""
    return any(_says_race(table, column) for column in table.columns.get("race", ()))


def _without_dittos(lines: Sequence[Line]) -> list[Line]:
    found = list(lines[:1])
    for line in lines[1:]:
        dittos = [c for c in line.filled if line[c] in _DITTO_MARKS or is_label(line[c], "ditto")]
        found.append(line.changed({column: found[-1][column] or line[column] for column in dittos}))
    return found


def _under_their_races(table: Table, lines: list[Line]) -> list[Line]:
    """A draw may give a race's name or start once, on or above the first of its lanes."""
    if "team" not in table.columns:
        return lines
    shared = [column for meaning in _OF_A_RACE for column in table.columns.get(meaning, ())]

    def is_lane(line: Line) -> bool:
        return bool(table.cell(line, "team") or table.cell(line, "lane"))

    # Where every race has just one line, what follows the last is a footnote.
    has_race = [any(line[column] for column in shared) for line in lines]
    if "lane" not in table.columns and sum(has_race) > 1 and has_race == sorted(has_race, reverse=True):
        return lines

    found: list[Line] = []
    for line in lines:
        is_bare = not any(line[column] for column in shared)
        is_drawn = is_bare or "lane" in table.columns
        if found and is_lane(line) and is_drawn and all(line[c] in ("", found[-1][c]) for c in shared):
            above = found[-1] if is_lane(found[-1]) else found.pop()
            line = line.changed({column: above[column] for column in shared})
        found.append(line)
    return found


def _under_their_groups(table: Table, lines: list[Line]) -> list[Line]:
    """A division may be given once, to the left of its rounds, as in a merged cell.

    That is not so under our own headings, where an empty cell has a meaning.
    """
    names = table.columns.get("race", ())
    groups = [
        column
        for meaning in ("race", *DESCRIBING)
        for column in table.columns.get(meaning, ())
        if column < max(names, default=0) and plain(table.header[column]) not in ("boat", "crew", "age")
    ]
    found = []
    above: dict[int, str] = {}
    for line in lines:
        said = said_in(" ".join(line[column] for column in names))
        if line.filled[1:] and said.is_of_a_race and not (said.describes or "programme" in said.kinds):
            line = line.changed({column: cell for column, cell in above.items() if not line[column]})
        stated = [column for column in groups if names_a_race(line[column])]
        above = {column: line[column] for column in stated} if stated else above
        found.append(line)
    return found


def _row(table: Table, line: Line) -> Row:
    start, day = table.cell(line, "time"), table.cell(line, "day")
    name = _name(table, line)
    if "time" not in table.columns:
        start, name = split_clock(name)
    clock, rest = split_clock(start)
    if clock:
        start = clock
    elif dates.mentions_date(rest := start.rpartition(" ")[0]):
        start = start.rpartition(" ")[2]
    if names_a_day(rest):
        day = rest
    lane = table.cell(line, "lane")
    return Row(line, name, start, whole(day), team=table.cell(line, "team"), lane=words.lane_of(lane) or lane)


def _name(table: Table, line: Line) -> str:
    """Return a race's name, whose number, event and round may stand in columns of their own."""
    columns = table.columns.get("race", ())
    parts = [whole(line[column]) for column in columns]
    described = [table.cell(line, meaning) for meaning in ("division", "crew", "distance")]
    if not table.header.number:
        parts += described
    elif all(_is_only_a_round(table, line, column) for column in columns):
        parts = described + parts
    number = whole(table.cell(line, "number")).lstrip("# ") or number_of(table, line)
    found = list(dict.fromkeys(filter(None, [number, *parts])))
    found = [part for part in found if not is_blank(part)] or found
    if found[1:] and found[0].isdecimal():  # In front, it would be taken for the race's number in the plan.
        found.append(f"#{found.pop(0)}")
    return " ".join(found)


def _is_only_a_round(table: Table, line: Line, column: int) -> bool:
    """Whether a part of a name does not tell who races, as a number or a cell under "Phase" does not."""
    return not line[column] or words.is_number(line[column]) or is_label(table.header[column], "phase")


def _in_context(table: Table, rows: list[Row]) -> list[Row]:
    """Mark the headings of days and of sections, and pass on what they say to the lines under them."""
    titles = [cell for line in table.above for cell in line.cells if cell]
    day = next(filter(names_a_day, reversed(titles)), "") if not any(row.day for row in rows) else ""
    section = _from_titles(titles, rows)
    are_timed = any(words.is_start(row.start) for row in rows)
    found = []
    for row, below in pairwise([*rows, None]):
        assert row
        text = " ".join(filter(None, row.line.cells))
        is_bare = not row.line.filled[2:] and not words.has_clock(text) and not words.is_start(row.start)
        if below and _heads_a_day(table, row, text, is_bare):
            day, section = text, text
            row = replace(row, reason=HEADING_OF_A_DAY)
        elif is_bare and are_timed and below and _heads_a_section(table, row, text):
            section = text
            row = replace(row, reason=_HEADING)
        elif is_bare and are_timed and words.names_a_team(text) and not row.line.filled[1:]:
            section = "" if said_in(section).describes else section
        day = row.day if row.day and not row.reason else day
        found.append(replace(row, day=day, section=section))
    return found


def _heads_a_day(table: Table, row: Row, text: str, is_bare: bool) -> bool:
    """Tell "Sunday" and "Day 2: first race at 8:30" from "Sunday final" and from a race with its own day."""
    cells = [row.line[column] for column in row.line.filled]
    if words.is_start(row.start) or not names_a_day(text):
        return False
    if all(map(names_a_day, cells)) and cells[1:]:
        return True
    is_alone = is_bare or (not cells[1:] and "time" in table.columns)
    is_a_race = row.name and (row.day or ("round" in said_in(text).kinds and not words.counts_days(text)))
    return is_alone and not is_a_race


def _with_days_from_names(rows: list[Row]) -> list[Row]:
    """The day may stand in front of each race's name, as in "Sat - Mixed heat"."""
    firsts = [re.split(r"[-–:,]| (?!\d\b)", row.name)[0].strip() if row.start else "" for row in rows]
    days = [first if names_a_day(first) else "" for first in firsts]
    if any(row.day for row in rows) or len(set(map(plain, days)) - {""}) < 2:
        return rows
    return [replace(row, day=day) for row, day in zip(rows, days, strict=True)]


def _from_titles(titles: Sequence[str], rows: Sequence[Row]) -> str:
    """Return what the titles say of the races under them.

    The last may be the heading of a section. Others, such as "Reed Senior B Women", give a class and an age only
    where they name just one, and no line names any.
    """
    if titles and not said_in(titles[-1]).others:
        return titles[-1]
    text = " ".join(titles)
    title = said_in(text)
    facts = ["small boat"] if title.rows == {SMALL_ROWS} and "boat" in plain(text) else []
    cells = [
        said_in(cell) for row in rows if not words.names_something_else(row.name) for cell in row.line.cells
    ]
    if not any(said.crews or said.ages or "any_age" in said.kinds for said in cells):
        crews = title.crews if "men" not in title.kinds else ()
        facts += (fact for own in (crews, title.ages) if len(own) == 1 for fact in own)
    return ", ".join(facts)


def _heads_a_section(table: Table, row: Row, text: str) -> bool:
    """Tell "200m heats" from a race that has no start yet."""
    kinds = said_in(text).kinds
    if row.line.filled[1:] or not names_a_race(text) or words.names_something_else(text):
        return False
    is_out_of_place = not row.name or bool(row.line[table.column("number")]) or _has_numbers(table)
    return is_out_of_place or "rounds" in kinds or not ("round" in kinds or is_headed_race(table))


def _has_numbers(table: Table) -> bool:
    return any(words.is_number(number_of(table, line)) for line in table.lines)


def number_of(table: Table, line: Line) -> str:
    """Return the organiser's number for a race, or "". Under "Heat", it counts only in front of the name."""
    places = table.columns.get("race", ())
    columns = [
        *table.columns.get("number", ()),
        *(c for c in places if c == places[0] or _says_race(table, c)),
    ]
    return next((whole(line[c]).lstrip("# ") for c in columns if words.is_number(line[c])), "")


def _says_race(table: Table, column: int) -> bool:
    return is_label(table.header[column], "only_races")
