"""Finding a schedule's table: its sheet, its row of headings if it has one, and what its columns hold."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.questions import Answer, Question
from dbpartition.coach.roster.grids import HEADER_ROWS, File, Grid, Line
from dbpartition.coach.roster.layout.columns import chosen_columns
from dbpartition.coach.roster.schedule.blocks import as_lines
from dbpartition.coach.roster.schedule.clues import MEANINGS, column_answer, with_meanings
from dbpartition.coach.roster.schedule.days import chosen_day
from dbpartition.coach.roster.schedule.evidence import Evidence, heading_score, named_by
from dbpartition.coach.roster.schedule.unfolding import (
    by_round,
    stacked,
    upright,
    with_lanes_down,
    with_one_header,
)
from dbpartition.coach.roster.schedule.words import (
    has_clock,
    is_a_race,
    is_start,
    names_a_day,
    names_a_race,
)
from dbpartition.coach.roster.tables import IGNORE, Table, best_header, named_sheet, under
from dbpartition.coach.roster.vocabulary import plain
from dbpartition.core.errors import InputError

_GLANCE_COLUMNS = 25
_GLANCE_LETTERS = 80
_ONE_HEADING = 2
"""The score of a line with a single known heading, as a title such as "Date: 6 June" has too."""


def sheets_of(file: File, encoding: str | None) -> list[Grid]:
    """Return the file's sheets, the likeliest schedule first."""
    grids = file.grids(_fit, file.unless_unicode(encoding))
    return sorted(grids, key=lambda grid: (not grid.hidden, _fit(grid.lines)), reverse=True)


def chosen_sheet(grids: list[Grid], sheet: str | None, day: str | None) -> Grid:
    """A workbook may have a sheet for each day."""
    if sheet:
        try:
            return named_sheet(grids, sheet)
        except Problem as problem:
            raise Problem(problem.fact, Question(_sheets(grids), "Use")) from None
    schedules = [grid for grid in grids if not grid.hidden and _has_starts(grid)]
    days = {grid.sheet: grid for grid in schedules if grid.sheet and names_a_day(grid.sheet)}
    if len(days) > 1:
        return days[chosen_day(grids[0].source, list(days), day)]
    if schedules[1:]:
        fact = f"{grids[0].source} has starts on {len(schedules)} sheets. Which has your races?"
        raise Problem(fact, Question(_sheets(schedules)))
    return grids[0]


def _has_starts(grid: Grid) -> bool:
    lines = (line.cells for line in glance(grid.lines))
    is_timed_race = any(any(map(is_start, cells)) and is_a_race(" ".join(cells)) for cells in lines)
    return is_timed_race or (all(_fit(grid.lines)) and names_a_day(grid.sheet or ""))


def _sheets(grids: Sequence[Grid]) -> tuple[Answer, ...]:
    return tuple(Answer(str(grid.sheet), "sheets", (grid.sheet,), "races-sheet") for grid in grids)


def table_in(grid: Grid, choices: Sequence[str] = ()) -> Table:
    """Return the lines under the headings. ``choices`` are the coach's, as ``"meaning=Heading"``."""
    grid.check()
    folded = with_one_header(_under_header(with_lanes_down(upright(grid))))
    table = _judged(by_round(stacked(folded)), choices)
    if not choices and (lines := as_lines(table)):
        return _judged(under(replace(table.grid, lines=lines), lines[0]), ())
    return table


def glance(lines: Sequence[Line]) -> list[Line]:
    """Return so much of a table as shows what it is, however large it may be."""
    return [
        Line(line.number, cells)
        for line in lines[:HEADER_ROWS]
        if any(cells := tuple(cell[:_GLANCE_LETTERS] for cell in line.cells[:_GLANCE_COLUMNS]))
    ]


def _fit(lines: list[Line]) -> tuple[int, int]:
    """How much lines look like a schedule: by their headings, and then by their starts."""
    top = glance(lines)
    return best_header(top, heading_score)[0], sum(any(map(is_start, line.cells)) for line in top)


def _under_header(grid: Grid) -> Table:
    """Unknown headings are those just above the first start. A list may also have none."""
    score, header = best_header(grid.lines, heading_score)
    timed = next((line for line in grid.lines if any(has_clock(c) or is_start(c) for c in line.cells)), None)
    if timed and (not header or (score <= _ONE_HEADING and _is_unlike_headings(header, timed))):
        above = [line for line in grid.lines if line.number < timed.number and len(line.filled) > 1]
        is_header = above and not any(names_a_day(cell) or names_a_race(cell) for cell in above[-1].cells)
        header = above[-1] if is_header else None
    table = under(grid, header or Line(0, ()))
    width = max(len(line.cells) for line in grid.lines)
    headings = list(map(plain, filter(None, table.header.cells)))
    lines = [line for line in table.lines if list(map(plain, filter(None, line.cells))) != headings]
    return replace(table, header=table.header.changed({width - 1: table.header[width - 1]}), lines=lines)


def _is_unlike_headings(line: Line, first_race: Line) -> bool:
    is_title = any(map(names_a_day, line.cells)) or (
        not any(map(named_by, line.cells)) and not line.filled[1:]
    )
    return is_title or line.number >= first_race.number or 2 * len(line.filled) < len(first_race.filled)


def _judged(table: Table, choices: Sequence[str]) -> Table:
    for choice in choices:
        typed, _, heading = (part.strip() for part in choice.partition("="))
        meaning = typed.casefold().replace("start", "time")
        if meaning not in MEANINGS or not heading:
            raise InputError(f'"{choice}" is not MEANING=HEADING. The meanings are {listed(MEANINGS, None)}.')
        if not (columns := chosen_columns(table, heading)):
            headings = listed([cell for cell in table.header.cells if cell]) or "no headings"
            raise InputError(f'{table.grid.place} has no column "{heading}". It has {headings}.')
        table = table.settling(dict.fromkeys(columns, None if meaning == IGNORE else meaning))
    return with_meanings(table)


def check_columns(table: Table) -> None:
    """Ask which of several columns has the starts, and refuse a table that names no race."""
    starts = [column for column in table.guessed("time") if table.values(column)]
    others = [c.place for c in map(partial(Evidence, table), table.free) if c.may_hold_starts]
    if starts and any(Evidence(table, column).is_beside_places for column in starts):
        starts += others
    if len({tuple(table.values(column)) for column in starts}) > 1:
        answers = (column_answer(table, table.title(column), "time", column) for column in starts)
        raise table.ask(f"{listed(list(map(table.quoted, starts)))} hold times. Which is the start?", answers)
    if others and "time" not in table.columns:
        labels = {"time": "it has the starts", IGNORE: "leave it out"}
        answers = (column_answer(table, label, meaning, others[0]) for meaning, label in labels.items())
        raise table.ask(f"{table.quoted(others[0])} holds times. Are they the starts?", answers)
    if table.lines and table.columns.keys().isdisjoint({"race", "number", "crew", "division", "distance"}):
        fact = "no column names a race. Which does?"
        if filled := [column for column in table.free if table.values(column)][:12]:
            raise table.ask(fact, (column_answer(table, table.title(c), "race", c) for c in filled))
        raise InputError(f'{table.grid.place} has no column headed "race".')
    table.refuse_errors([*table.meanings], needed=[*table.meanings])
