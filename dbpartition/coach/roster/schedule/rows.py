"""Telling the races of a schedule from its other lines: a meeting, a bus, or the heading of a day."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from dbpartition.coach.model.questions import Answer
from dbpartition.coach.roster import dates
from dbpartition.coach.roster.cells import is_blank
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.schedule import words
from dbpartition.coach.roster.schedule.clues import LANES
from dbpartition.coach.roster.schedule.words import names_a_day, names_a_race, said_in, split_clock, whole
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import is_label, plain

NO_RACE = "it is no race"
NO_EVIDENCE = "nothing shows that it is a race"
_HEADING = "it is a heading"

_DESCRIBING = ("boat", "crew", "age", "division", "distance")
_OF_A_RACE = ("race", "number", "time", *_DESCRIBING)
_OF_OUR_CREW = ("squad", "goal", "steer", "drummer")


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


def rows_of(table: Table, said: Mapping[int, bool]) -> list[Row]:
    """Judge each line. ``said`` has the numbers of those of which the coach has said whether they are races."""
    rows = _without_evidence(table, by_evidence(table), said)
    return [
        replace(row, reason="" if said[row.line.number] else "you said so")
        if row.line.number in said
        else row
        for row in rows
    ]


def by_evidence(table: Table) -> list[Row]:
    """Judge each line by what it says itself."""
    rows = _in_context(table, [_row(table, line) for line in _filled_down(table)])
    # Where a meeting has a number too, a number is no evidence.
    numbered = not any(words.names_something_else(row.name) and number_of(table, row.line) for row in rows)
    return [row if row.reason else replace(row, reason=_doubt(table, row, numbered)) for row in rows]


def is_headed_race(table: Table) -> bool:
    """Whether a heading says that every line is a race, as "Event" does not."""
    return any(is_label(table.header[column], "only_races") for column in table.columns.get("race", ()))


def _filled_down(table: Table) -> list[Line]:
    """A draw may give a race's name and start once, on or above the first of its lanes."""
    if "team" not in table.columns:
        return list(table.lines)
    shared = [column for meaning in _OF_A_RACE for column in table.columns.get(meaning, ())]
    lines: list[Line] = []
    for line in table.lines:
        is_lane = table.cell(line, "team") or table.cell(line, "lane")
        if lines and is_lane and not any(line[column] for column in shared):
            above = (
                lines[-1] if table.cell(lines[-1], "team") or table.cell(lines[-1], "lane") else lines.pop()
            )
            line = line.changed({column: above[column] for column in shared})
        lines.append(line)
    return lines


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
    return Row(
        line, name, start, whole(day), team=table.cell(line, "team"), lane=whole(table.cell(line, "lane"))
    )


def _name(table: Table, line: Line) -> str:
    """Return a race's name, whose number, event and round may stand in columns of their own."""
    parts = [whole(line[column]) for column in table.columns.get("race", ())]
    if (
        all(not part or words.is_number(part) for part in parts)
        or not table.header.number
        or _is_a_round(table)
    ):
        parts += [table.cell(line, meaning) for meaning in ("division", "crew", "distance")]
    found = list(dict.fromkeys(filter(None, [whole(table.cell(line, "number")).lstrip("# "), *parts])))
    if found[1:] and found[0].isdecimal():  # In front, it would be taken for the race's number in the plan.
        found.append(f"#{found.pop(0)}")
    return " ".join(found)


def _is_a_round(table: Table) -> bool:
    """Whether the only names are those of rounds, under a heading such as "Phase"."""
    return all(is_label(table.header[column], "phase") for column in table.columns.get("race", ()))


def _in_context(table: Table, rows: list[Row]) -> list[Row]:
    """Mark the headings of days and of sections, and pass on what they say to the lines under them."""
    titles = [cell for line in table.above for cell in line.cells if cell]
    day = next(filter(names_a_day, reversed(titles)), "") if not any(row.day for row in rows) else ""
    section = titles[-1] if titles and not said_in(titles[-1]).others else ""
    are_timed = any(words.is_start(row.start) for row in rows)
    found = []
    for row, below in pairwise([*rows, None]):
        assert row
        text = " ".join(filter(None, row.line.cells))
        is_bare = not row.line.filled[2:] and not split_clock(text)[0] and not words.is_start(row.start)
        if is_bare and names_a_day(text) and (not row.name or "round" not in said_in(text).kinds):
            is_own_day = row.day and row.name
            if not is_own_day:
                day, section = text, text
                row = replace(row, reason="it is the heading of a day")
        elif is_bare and are_timed and below and _heads_a_section(table, row, text):
            section = text
            row = replace(row, reason=_HEADING)
        day = row.day if row.day and not row.reason else day
        found.append(replace(row, day=day, section=section))
    return found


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


def _doubt(table: Table, row: Row, are_races_numbered: bool) -> str:
    """Return why a line is not a race on its own evidence, or ""."""
    line = row.line
    kind = table.cell(line, "kind")
    is_described = any(said_in(table.cell(line, meaning)).is_of_a_race for meaning in _DESCRIBING)
    is_entered = any(
        not is_label(table.cell(line, meaning), "no_limit", "everyone") for meaning in _OF_OUR_CREW
    )
    if is_label(row.name, "pause") or not plain("".join(line.cells)):
        return NO_RACE
    if kind and not names_a_race(kind) and plain(kind) != "racing":
        return NO_RACE
    if words.names_something_else(row.name):
        is_drawn = words.is_number(row.lane) or bool(table.cell(line, "boat") and table.cell(line, "crew"))
        return "" if is_drawn else NO_RACE
    if not row.name and not is_described:
        is_text = any(said_in(cell).others or said_in(cell).kinds for cell in line.cells if cell != row.day)
        return NO_RACE if is_text or not row.start else ""
    is_drawn = words.is_number(row.lane) or len([c for c in table.columns.get(LANES, ()) if line[c]]) > 1
    has_cells = any(not is_blank(table.cell(line, meaning)) for meaning in ("boat", "crew", "age"))
    has_evidence = is_described or is_entered or is_drawn or kind or (has_cells and bool(row.start))
    return (
        ""
        if has_evidence or (are_races_numbered and number_of(table, line)) or names_a_race(row.name)
        else NO_EVIDENCE
    )


def _without_evidence(table: Table, rows: list[Row], said: Mapping[int, bool]) -> list[Row]:
    """Settle the lines with a name such as "Guts and Glory", by the company that they keep."""
    races = [row for row in rows if not row.reason]
    is_programme = any(
        row.reason == NO_RACE and row.start and row.name and not is_label(row.name, "pause") for row in rows
    )
    if races and (is_programme or not is_headed_race(table) or _has_numbers(table)):
        return rows
    are_timed = bool(races) and all(row.start for row in races)
    details = [m for m in _DESCRIBING if races and all(table.cell(row.line, m) for row in races)]
    doubtful = [row for row in rows if row.reason == NO_EVIDENCE and (row.start or not are_timed)]
    if details and (open_ := [row for row in doubtful if row.line.number not in said]):
        _ask(table, open_[0], details)
    return [replace(row, reason="") if row in doubtful else row for row in rows]


def _ask(table: Table, row: Row, details: Sequence[str]) -> None:
    number = row.line.number
    answers = (
        Answer("it is a race", "rows", (f"race={number}",), "races-row"),
        Answer("it is not a race", "rows", (f"ignore={number}",), "races-row"),
    )
    fact = f'row {number} ("{row.name[:40]}") may be no race, since it has no {details[0]}. Is it one?'
    raise table.ask(fact, answers)
