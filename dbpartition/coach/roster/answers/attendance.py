"""Which answers count, where a file has several dates, or several from one person."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from dbpartition.coach.model.names import counted, listed, name_key
from dbpartition.coach.model.questions import Answer
from dbpartition.coach.roster import cells, dates
from dbpartition.coach.roster.answers.latest import (
    Identify,
    by_person,
    holds_stamps,
    latest_answers,
    timestamps,
)
from dbpartition.coach.roster.cells import mostly
from dbpartition.coach.roster.headings import meaning_of, topics
from dbpartition.coach.roster.meaning.clues import LIKELY
from dbpartition.coach.roster.tables import IGNORE, Table
from dbpartition.coach.roster.vocabulary import plain
from dbpartition.core.errors import InputError

NO_DATE = "none"
_NONE = Answer("disregard them", "date", NO_DATE)
_ABOUT_EVENTS = frozenset({"when", "event", "occasion"})


def answers_that_count(
    table: Table, doubts: Mapping[int, int], date: str | None, identify: Identify | None = None
) -> Table:
    """Return the table with one line for each person, and at most one column of attendance.

    ``doubts`` has the score of each column that only may say who is coming. A joined file has ``identify``.
    """
    joined = identify is not None
    likely = [column for column, score in doubts.items() if score == LIKELY]
    possible = [column for column in doubts if column not in likely]
    has_answers = bool(likely) or "attendance" in table.columns
    is_form = timestamps(table) is not None
    of_one_date = _one_event(table, date, has_answers, joined)
    table = latest_answers(of_one_date or table, identify or name_key)
    if not has_answers and not of_one_date and (joined or is_form or date):
        of_one_date = _one_ticked_date(table, date)
        table = of_one_date or table
    columns = _answer_columns(table)
    table = without_answers(table)
    if date and not of_one_date:
        columns = _of_date(table, columns + likely, date)
        likely = possible = []
    if columns:
        return _one_column(table, columns, is_sure=True)
    if likely or (possible and (joined or (is_form and len(possible) == 1))):
        return _one_column(table, likely or possible, is_sure=joined and len(likely) == 1)
    refused = [column for column in possible if _has_a_no(table, column)]
    return _one_column(table, refused, is_sure=False) if refused else table


def without_answers(table: Table) -> Table:
    return table.having(dict.fromkeys(table.columns.get("attendance", ())))


def _has_a_no(table: Table, column: int) -> bool:
    """Tell whether a column has both a yes and a no in words. Noughts and ones are more often a count."""
    said = {cells.understood(cell) for cell in table.values(column) if not cell.isdecimal()}
    return said >= {"yes", "no"}


def answers_in(table: Table, column: int) -> list[str | None]:
    """What each line says. In a column of ticks alone, leaving one out is the way to say no."""
    given = [cell for cell in table.values(column) if not cells.is_blank(cell)]
    only_ticks = all(cells.understood(cell) == "yes" or cells.is_bracketed(cell) for cell in given)
    empty = "no" if only_ticks else "maybe"
    return [
        cells.understood(cell) if not cells.is_blank(cell) else empty if cell in ("", "-", "–") else "maybe"
        for cell in (line[column] for line in table.lines)
    ]


def _answer_columns(table: Table) -> list[int]:
    """Return the columns of attendance: those that the coach chose, or else those that can be read."""
    columns = list(table.columns.get("attendance", ()))
    if chosen := [column for column in columns if column in table.chosen]:
        return chosen
    columns = [column for column in columns if not _is_a_label(table, column)]
    if not any(map(table.values, columns)):
        return []
    readable = [c for c in columns if not table.values(c) or any(map(cells.understood, table.values(c)))]
    return readable if any(map(table.values, readable)) else columns


def _is_a_label(table: Table, column: int) -> bool:
    """Tell whether every line has the same words and they are no answer, as with an event's name under "Sign up"."""
    said = {line[column] for line in table.lines}
    return len(table.lines) > 2 and len(said) == 1 and all(said) and not any(map(cells.understood, said))


def _of_date(table: Table, columns: list[int], date: str) -> list[int]:
    """Return those of the ``columns`` that are for ``date``, or for the date "none", those that have no date."""
    dated = {
        column: table.header[column] for column in sorted(columns) if "date" in topics(table.header[column])
    }
    if plain(date) == NO_DATE:
        return [column for column in columns if column not in dated]
    if not dated:
        raise InputError(f'{table.grid.place} has no dates, so there is no "{date}" to choose.')
    chosen = _choose(table, [*dict.fromkeys(dated.values())], date, _NONE)
    return [column for column, heading in dated.items() if heading == chosen]


def _one_column(table: Table, columns: list[int], is_sure: bool) -> Table:
    """Take one of ``columns`` for the attendance. Ask which, unless that is plain or would make no difference."""
    readings = {tuple(answers_in(table, column)) for column in columns}
    if len(readings) == 1 and is_sure:
        table = table.having({columns[0]: "attendance"})
        is_plain = meaning_of(table.header[columns[0]]) == "attendance" or columns[0] in table.chosen
        return (
            table if is_plain else table.noting(f"Who is coming was taken from {table.quoted(columns[0])}.")
        )
    if readings == {("yes",) * len(table.lines)}:
        return table
    headings = [table.header[column] for column in columns]
    if len(set(headings)) == len(columns) > 1 and all("date" in topics(heading) for heading in headings):
        _choose(table, headings, None, _NONE)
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


def _choose(table: Table, labels: Sequence[str], date: str | None, *more: Answer) -> str:
    """The label that ``date`` means. ``more`` are other ways out of the question."""
    fitting = [
        label for label in labels if date and (label == date if date in labels else dates.fits(date, label))
    ]
    if len(fitting) == 1:
        return fitting[0]
    fact = f"there are answers for {counted(len(labels), 'date')}."
    if date:
        fact = f'"{date}" fits {"several" if fitting else "none"} of its dates.'
    raise table.ask(fact, [*(Answer(label, "date", label) for label in fitting or labels), *more])


def _one_event(table: Table, date: str | None, has_answers: bool, joined: bool) -> Table | None:
    """Of a list with a line for each person and event, return one event's lines. Return None for any other."""
    repeated = [lines for lines in by_person(table) if len(lines) > 1]
    stamp = timestamps(table)

    def names_events(column: int) -> bool:
        heading = table.header[column]
        values = table.values(column)
        if column == stamp or not _is_about_events(heading) or holds_stamps(table, column):
            return False
        if any(len({line[column] for line in lines}) > 1 for lines in repeated):
            return (has_answers or (joined and stamp is None)) and not mostly(str.isdecimal, values)
        if len(set(values)) == 1:
            return mostly(dates.is_date, values)
        return (
            joined
            and has_answers
            and not repeated
            and (meaning_of(heading) == "date" or mostly(dates.is_date, values))
        )

    columns = table.columns.get("date") or [column for column in table.free if names_events(column)]
    labels = [
        " ".join({line[c].casefold(): line[c] for c in columns if line[c]}.values()) for line in table.lines
    ]
    events = list(dict.fromkeys(filter(None, labels)))
    if "seat" in table.columns or not events or (date and plain(date) == NO_DATE):
        return None
    in_headings = any(
        "date" in topics(table.header[column]) for column in table.columns.get("attendance", [])
    )
    if len(events) == 1 and (in_headings or not (date and has_answers)):
        return None
    more = [] if repeated else [_NONE]
    if repeated and len(columns) == 1 and stamp is None and mostly(dates.is_date, events):
        more = [table.answer("it is the day on which each answered", "timestamp", columns[0])]
    event = _choose(table, events, date, *more)
    lines = [line for line, label in zip(table.lines, labels, strict=True) if label in (event, "")]
    table = replace(table, lines=lines).having(dict.fromkeys(columns, "date"))
    return table.noting(f'The answers for "{event}" were read.')


def _is_about_events(heading: str, *also: str) -> bool:
    about = topics(heading)
    return not about.isdisjoint({*_ABOUT_EVENTS, *also}) and about.isdisjoint({"other", "ending"})


def _one_ticked_date(table: Table, date: str | None) -> Table | None:
    """A form's question "Which days?" lists each person's dates in one cell. It becomes a yes or a no."""
    if date and plain(date) == NO_DATE:
        return None
    for column in table.free:
        heading = table.header[column]
        if column == timestamps(table) or not _is_about_events(heading, "coming", "missing"):
            continue
        days = [[*filter(dates.mentions_date, re.split(r" ?[,;] ?", line[column]))] for line in table.lines]
        offered = list(dict.fromkeys(day for own in days for day in own))
        if not mostly(dates.mentions_date, table.values(column)) or (
            len(offered) == 1 and all(days) and not date
        ):
            continue
        chosen = offered[0] if len(offered) == 1 and not date else _choose(table, offered, date, _NONE)
        means_coming = topics(heading).isdisjoint({"negation", "missing"})
        answers = ["yes" if (chosen in own) == means_coming else "no" for own in days]
        return table.with_cells(column, answers).having({column: "attendance"})
    return None
