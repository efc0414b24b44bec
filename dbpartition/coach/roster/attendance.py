"""Which answers count, where a file has several dates, or several from one person."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime

from dbpartition.coach.model.names import listed, name_key
from dbpartition.coach.model.questions import Answer, Question
from dbpartition.coach.roster import cells, dates
from dbpartition.coach.roster.columns import mostly, name_in
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.headings import meaning_of, topics
from dbpartition.coach.roster.judging import LIKELY, POSSIBLE
from dbpartition.coach.roster.presence import answers_in
from dbpartition.coach.roster.tables import IGNORE, Table
from dbpartition.coach.roster.vocabulary import plain
from dbpartition.core.errors import InputError

Identify = Callable[[str], str]
"""Gives the same for all the names of one person."""

NO_DATE = "none"

_KEPT_FROM_EARLIER = ("weight", "side", "preferred_side", "gender")


def settle_answers(table: Table, date: str | None, identify: Identify | None = None) -> None:
    """Leave one line for each person, and at most one column of attendance. A joined file has ``identify``."""
    joined = identify is not None
    likely = table.columns.pop(LIKELY, [])
    possible = table.columns.pop(POSSIBLE, [])
    stamp = _timestamps(table)
    has_answers = bool(likely) or "attendance" in table.columns
    is_dated = _one_event(table, date, stamp, has_answers, joined)
    keep_latest(table, identify or name_key)
    if not has_answers and (joined or stamp is not None or date):
        is_dated = is_dated or _one_ticked_date(table, date)
    if (
        "attendance" in table.columns
        and not any(table.cells("attendance"))
        and not table.is_chosen("attendance")
    ):
        del table.columns["attendance"]
    columns = table.columns.pop("attendance", [])
    if dated := [c for c in sorted(columns + likely) if "date" in topics(table.header[c])]:
        if date and not is_dated:
            chosen = _choose(table, [table.header[c] for c in dated], date)
            columns = [c for c in dated if table.header[c] == chosen]
            likely = possible = []
    elif date and not is_dated and date != NO_DATE:
        raise InputError(f'{table.grid.place} has no dates, so there is no "{date}" to choose.')
    if columns:
        _one_column(table, columns, is_sure=True)
    elif likely or (possible and (joined or (stamp is not None and len(possible) == 1))):
        _one_column(table, likely or possible, is_sure=joined and len(likely) == 1)
    elif plain_no := [c for c in possible if "no" in map(cells.understood, table.values(c))]:
        answer = table.answer(table.title(plain_no[0]), "attendance", plain_no[0])
        fact = (
            f"Yes and no under {listed([*map(table.quoted, plain_no)])} were not taken to say who is coming."
        )
        table.note(fact, Question((answer,), "If they do, add"))


def drop_answers(table: Table) -> None:
    """For a roster whose answers come from another file."""
    for meaning in ("attendance", LIKELY, POSSIBLE):
        table.columns.pop(meaning, None)
    keep_latest(table)


def _one_column(table: Table, columns: list[int], is_sure: bool) -> None:
    """Ask, unless it is plain which column counts, or it would make no difference."""
    readings = {tuple(answers_in(table, column)) for column in columns}
    if len(readings) == 1 and (is_sure or readings == {("yes",) * len(table.lines)}):
        if is_sure:
            table.assign(columns[0], "attendance")
            if meaning_of(table.header[columns[0]]) != "attendance" and columns[0] not in table.chosen:
                table.note(f"Who is coming was taken from {table.quoted(columns[0])}.")
        return
    headings = [table.header[column] for column in columns]
    if len(set(headings)) == len(columns) > 1 and all("date" in topics(heading) for heading in headings):
        _choose(table, headings, None)
    titles = listed([*map(table.quoted, columns)])
    answers = [table.answer(table.title(column), "attendance", column) for column in columns]
    if len(columns) == 1:
        fact = f"does {titles} say who is coming?"
        raise table.ask(
            fact, [replace(answers[0], label="it does"), table.answer("it does not", IGNORE, *columns)]
        )
    raise table.ask(
        f"which of {titles} says who is coming?", [*answers, table.answer("none", IGNORE, *columns)]
    )


def _choose(table: Table, labels: Sequence[str], date: str | None, *more: Answer) -> str | None:
    """The label that ``date`` means; None if no date is to count."""
    if date and plain(date) == NO_DATE:
        return None
    fitting = [label for label in labels if label == date] or [
        label for label in labels if date and dates.fits(date, label)
    ]
    if len(fitting) == 1:
        return fitting[0]
    answers = [Answer(label, "date", label) for label in fitting or labels]
    fact = (
        f'"{date}" is not just one of its dates.' if date else f"there are answers for {len(labels)} dates."
    )
    raise table.ask(fact, [*answers, *(more or [Answer("disregard them", "date", NO_DATE)])])


def _by_person(table: Table, identify: Identify = name_key) -> list[list[Line]]:
    lines = defaultdict(list)
    for line in table.lines:
        lines[identify(name_in(table, line))].append(line)
    return list(lines.values())


def _timestamps(table: Table) -> int | None:
    """The column of when each answer was given."""
    found = table.columns.get("timestamp", [])
    found = found or [c for c in table.free if meaning_of(table.header[c]) == "timestamp" and table.values(c)]
    return next(iter(found or [column for column in table.free if _holds_stamps(table, column)]), None)


def _holds_stamps(table: Table, column: int) -> bool:
    """Unlike the start of an event, these differ from line to line."""
    values = table.values(column)
    is_moment = mostly(lambda cell: dates.has_clock(cell) and dates.mentions_date(cell), values)
    return is_moment and 2 * len(set(values)) > len(table.lines)


def _one_event(table: Table, date: str | None, stamp: int | None, has_answers: bool, joined: bool) -> bool:
    """Of a list with a line for each person and event, keep one event. Returns whether it is such a list."""
    repeated = [lines for lines in _by_person(table) if len(lines) > 1]

    def names_events(column: int) -> bool:
        about = topics(table.header[column])
        values = table.values(column)
        if column == stamp or about.isdisjoint({"when", "event", "occasion"}) or about & {"other", "ending"}:
            return False
        if _holds_stamps(table, column):
            return False
        if any(len({line[column] for line in lines}) > 1 for lines in repeated):
            return (has_answers or (joined and stamp is None)) and not mostly(str.isdecimal, values)
        is_shared = len(set(values)) == 1 or (joined and has_answers and not repeated)
        return is_shared and mostly(dates.is_date, values)

    columns = table.columns.get("date") or [column for column in table.free if names_events(column)]
    labels = [" ".join(filter(None, (line[column] for column in columns))) for line in table.lines]
    events = list(dict.fromkeys(filter(None, labels)))
    if "seat" in table.columns or not events or (len(events) == 1 and not (date and has_answers)):
        return False
    if len(events) == 1 and any(
        "date" in topics(table.header[c]) for c in table.columns.get("attendance", [])
    ):
        return False
    sent = [table.answer("it is the day on which each answered", "timestamp", columns[0])]
    is_day = len(columns) == 1 and meaning_of(table.header[columns[0]]) == "date" and stamp is None
    if event := _choose(table, events, date, *(sent if is_day else [])):
        table.lines = [line for line, label in zip(table.lines, labels, strict=True) if label in (event, "")]
        table.columns["date"] = columns
    return True


def _one_ticked_date(table: Table, date: str | None) -> bool:
    """A form's question "Which days?" lists each person's dates in one cell. It becomes a yes or a no."""
    for column in table.free:
        about = topics(table.header[column])
        days = [
            [day for part in re.split("[,;]", line[column]) if dates.mentions_date(day := part.strip())]
            for line in table.lines
        ]
        offered = list(dict.fromkeys(day for own in days for day in own))
        is_asked = about & {"coming", "when", "event", "occasion"} and not about & {"other", "ending"}
        if is_asked and column != _timestamps(table) and mostly(dates.mentions_date, table.values(column)):
            if len(offered) == 1 and all(days) and not date:
                continue
            if about & {"negation", "missing"}:
                chosen, answers = _choose(table, offered, date), ("yes", "no")
            else:
                chosen, answers = (
                    _choose(table, offered, date or (None if offered[1:] else offered[0])),
                    ("no", "yes"),
                )
            if chosen:
                table.lines = [
                    _with(line, {column: answers[chosen in own]})
                    for line, own in zip(table.lines, days, strict=True)
                ]
                table.assign(column, "attendance")
            return True
    return False


def _with(line: Line, changes: dict[int, str]) -> Line:
    width = max([len(line.cells), *(column + 1 for column in changes)])
    return replace(line, cells=tuple(changes.get(column, line[column]) for column in range(width)))


def keep_latest(table: Table, identify: Identify = name_key) -> None:
    """Of one person's timestamped lines the latest counts, with the weight or side that only an earlier one has."""
    people = _by_person(table, identify)
    if len(people) == len(table.lines) or (stamp := _timestamps(table)) is None:
        return
    readings = dates.moments([line[stamp] for line in table.lines])
    # Forms list their answers as they came, which tells whether the day or the month is first.
    readings = [moments for moments in readings if _is_in_order(moments)] or readings
    times = [
        {line: moment for line, moment in zip(table.lines, moments, strict=True) if moment}
        for moments in readings
    ]
    kept = [column for meaning in _KEPT_FROM_EARLIER for column in table.columns.get(meaning, [])]
    table.lines = []
    for lines in people:
        *earlier, latest = _in_order(table, lines, times) if len(lines) > 1 else lines
        table.lines.append(
            _with(latest, {c: line[c] for line in earlier for c in kept if line[c] and not latest[c]})
        )
        if earlier:
            table.note(
                f"{name_in(table, latest)} answered more than once: the latest, in row {latest.number}, counts."
            )
    table.assign(stamp, "timestamp")


def _is_in_order(moments: list[datetime | None]) -> bool:
    known = [moment for moment in moments if moment]
    return known in (sorted(known), sorted(known, reverse=True))


def _in_order(table: Table, lines: list[Line], times: list[dict[Line, datetime]]) -> list[Line]:
    """``times`` has each way to read the timestamps. They must agree on the latest line."""
    orders = [sorted(lines, key=way.__getitem__) for way in times if all(line in way for line in lines)]
    if len({order[-1] for order in orders}) != 1:
        rows = listed([str(line.number) for line in lines])
        raise InputError(
            f"{table.grid.place}: {name_in(table, lines[0])} answers in rows {rows}, and the timestamps do not "
            "show which is the latest. Delete the others."
        )
    return orders[0]
