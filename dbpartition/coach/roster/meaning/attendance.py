"""Which answers count, where a file has several dates, or several from one person."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dbpartition.coach.model.names import counted, listed, name_key
from dbpartition.coach.model.questions import Answer
from dbpartition.coach.roster import cells, dates
from dbpartition.coach.roster.headings import meaning_of, topics
from dbpartition.coach.roster.layout.columns import mostly
from dbpartition.coach.roster.meaning.answers import LIKELY, POSSIBLE
from dbpartition.coach.roster.meaning.latest import Identify, by_person, holds_stamps, keep_latest, timestamps
from dbpartition.coach.roster.tables import IGNORE, Table
from dbpartition.coach.roster.vocabulary import plain
from dbpartition.core.errors import InputError

NO_DATE = "none"
_NONE = Answer("disregard them", "date", NO_DATE)
_ABOUT_EVENTS = frozenset({"when", "event", "occasion"})


def settle_answers(table: Table, date: str | None, identify: Identify | None = None) -> None:
    """Leave one line for each person, and at most one column of attendance. A joined file has ``identify``."""
    joined = identify is not None
    likely = table.columns.pop(LIKELY, [])
    possible = table.columns.pop(POSSIBLE, [])
    has_answers = bool(likely) or "attendance" in table.columns
    is_form = timestamps(table) is not None
    is_dated = _one_event(table, date, has_answers, joined)
    keep_latest(table, identify or name_key)
    if not has_answers and not is_dated and (joined or is_form or date):
        is_dated = _one_ticked_date(table, date)
    columns = _answer_columns(table)
    if date and not is_dated:
        columns = _of_date(table, columns + likely, date)
        likely = possible = []
    if columns:
        _one_column(table, columns, is_sure=True)
    elif likely or (possible and (joined or (is_form and len(possible) == 1))):
        _one_column(table, likely or possible, is_sure=joined and len(likely) == 1)
    elif refused := [column for column in possible if _has_a_no(table, column)]:
        _one_column(table, refused, is_sure=False)


def _has_a_no(table: Table, column: int) -> bool:
    """Beside a yes. Noughts and ones are more often a count."""
    said = {cells.understood(cell) for cell in table.values(column) if not cell.isdecimal()}
    return said >= {"yes", "no"}


def drop_answers(table: Table) -> None:
    """For a roster whose answers come from another file."""
    for meaning in ("attendance", LIKELY, POSSIBLE):
        table.columns.pop(meaning, None)
    keep_latest(table)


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
    """Take out the columns of attendance. Any that the coach chose come first, then any that can be read."""
    columns = table.columns.pop("attendance", [])
    if chosen := [column for column in columns if column in table.chosen]:
        return chosen
    if not any(map(table.values, columns)):
        return []
    readable = [c for c in columns if not table.values(c) or any(map(cells.understood, table.values(c)))]
    return readable if any(map(table.values, readable)) else columns


def _of_date(table: Table, columns: list[int], date: str) -> list[int]:
    """The columns for one date; or with none, those that have no date."""
    dated = {
        column: table.header[column] for column in sorted(columns) if "date" in topics(table.header[column])
    }
    if plain(date) == NO_DATE:
        return [column for column in columns if column not in dated]
    if not dated:
        raise InputError(f'{table.grid.place} has no dates, so there is no "{date}" to choose.')
    chosen = _choose(table, [*dict.fromkeys(dated.values())], date, _NONE)
    return [column for column, heading in dated.items() if heading == chosen]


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


def _one_event(table: Table, date: str | None, has_answers: bool, joined: bool) -> bool:
    """Of a list with a line for each person and event, keep one event. Returns whether it is such a list."""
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
        return False
    in_headings = any(
        "date" in topics(table.header[column]) for column in table.columns.get("attendance", [])
    )
    if len(events) == 1 and (in_headings or not (date and has_answers)):
        return False
    more = [] if repeated else [_NONE]
    if repeated and len(columns) == 1 and stamp is None and mostly(dates.is_date, events):
        more = [table.answer("it is the day on which each answered", "timestamp", columns[0])]
    event = _choose(table, events, date, *more)
    table.lines = [line for line, label in zip(table.lines, labels, strict=True) if label in (event, "")]
    table.columns["date"] = columns
    table.note(f'The answers for "{event}" were read.')
    return True


def _is_about_events(heading: str, *also: str) -> bool:
    about = topics(heading)
    return not about.isdisjoint({*_ABOUT_EVENTS, *also}) and about.isdisjoint({"other", "ending"})


def _one_ticked_date(table: Table, date: str | None) -> bool:
    """A form's question "Which days?" lists each person's dates in one cell. It becomes a yes or a no."""
    if date and plain(date) == NO_DATE:
        return False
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
        table.lines = [
            line.changed({column: answer}) for line, answer in zip(table.lines, answers, strict=True)
        ]
        table.assign(column, "attendance")
        return True
    return False
