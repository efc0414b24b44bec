"""Of several timestamped answers from one person, the latest counts."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from dbpartition.coach.model.names import listed, name_key
from dbpartition.coach.roster import dates
from dbpartition.coach.roster.cells import mostly
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.headings import meaning_of, topics
from dbpartition.coach.roster.tables import Table
from dbpartition.core.errors import InputError

Identify = Callable[[str], str]
"""Gives the same for all the names of one person."""

_KEPT_FROM_EARLIER = ("weight", "side", "preferred_side", "gender")


def by_person(table: Table, identify: Identify = name_key) -> list[list[Line]]:
    lines = defaultdict(list)
    for line in table.lines:
        lines[identify(table.name(line))].append(line)
    return list(lines.values())


def timestamps(table: Table) -> int | None:
    """The column of when each answer was given."""
    found = table.columns.get("timestamp", [])
    found = found or [c for c in table.free if meaning_of(table.header[c]) == "timestamp" and table.values(c)]
    return next(iter(found or [column for column in table.free if holds_stamps(table, column)]), None)


def holds_stamps(table: Table, column: int) -> bool:
    """Tell whether a column holds the moments of answering, which differ from line to line, unlike a start."""
    values = table.values(column)
    is_moment = mostly(lambda cell: dates.has_clock(cell) and dates.mentions_date(cell), values)
    if "when" in topics(table.header[column]):
        return is_moment and len(set(values)) == len(table.lines)
    return is_moment and 2 * len(set(values)) > len(table.lines)


def latest_answers(table: Table, identify: Identify = name_key) -> Table:
    """Of one person's timestamped lines the latest counts, with the weight or side that only an earlier one has."""
    people = by_person(table, identify)
    if len(people) == len(table.lines) or (stamp := timestamps(table)) is None:
        return table
    readings = dates.moments([line[stamp] for line in table.lines])
    # Forms list their answers as they came, which tells whether the day or the month is first.
    readings = [moments for moments in readings if _is_in_order(moments)] or readings
    times = [
        {line: moment for line, moment in zip(table.lines, moments, strict=True) if moment}
        for moments in readings
    ]
    kept = [column for meaning in _KEPT_FROM_EARLIER for column in table.columns.get(meaning, [])]
    counting = []
    notes = []
    for lines in people:
        *earlier, latest = _in_order(table, lines, times) if len(lines) > 1 else lines
        counting.append(
            latest.changed({c: line[c] for line in earlier for c in kept if line[c] and not latest[c]})
        )
        if earlier:
            notes.append(
                f"{table.name(latest)} answered more than once: the latest, in row {latest.number}, counts."
            )
    return replace(table, lines=counting).having({stamp: "timestamp"}).noting(*notes)


def _is_in_order(moments: list[datetime | None]) -> bool:
    known = [moment for moment in moments if moment]
    return known in (sorted(known), sorted(known, reverse=True))


def _in_order(table: Table, lines: list[Line], times: list[dict[Line, datetime]]) -> list[Line]:
    """Sort one person's lines by time. Every way in ``times`` to read the timestamps must agree on the latest."""
    orders = [sorted(lines, key=way.__getitem__) for way in times if all(line in way for line in lines)]
    if len({order[-1] for order in orders}) != 1:
        rows = listed([str(line.number) for line in lines])
        raise InputError(
            f"{table.grid.place}: {table.name(lines[0])} answers in rows {rows}, and the timestamps do not "
            "show which is the latest. Delete the others."
        )
    return orders[0]
