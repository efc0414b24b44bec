"""Choosing the sheets of a workbook that are read. What is wrong with any other does not matter."""

from collections.abc import Sequence

from dbpartition.coach.model.names import listed, name_key
from dbpartition.coach.model.problems import Note, Problem
from dbpartition.coach.model.questions import Answer, Question
from dbpartition.coach.model.units import split_quantity
from dbpartition.coach.roster import cells
from dbpartition.coach.roster.cells import mostly
from dbpartition.coach.roster.headings import ANSWER_LABELS, NAMES, group_of, meaning_of
from dbpartition.coach.roster.layout.columns import is_chart, lists_in
from dbpartition.coach.roster.meaning.clues import NAMES_BY_RACE
from dbpartition.coach.roster.tables import Table, named_sheet
from dbpartition.coach.roster.vocabulary import LESSER_SHEETS, plain

Sheet = list[Table]
"""The tables on one sheet."""


def choose_sheets(sheets: list[Sheet], named: Sequence[str], joined: bool, wants_chart: bool) -> list[Sheet]:
    """Return the sheets that were named, or else the likeliest, with its like if it is one of several charts."""
    if named:
        grids = [named_sheet([sheet[0].grid for sheet in sheets], name) for name in named]
        return [sheet for sheet in sheets if any(sheet[0].grid is grid for grid in grids)]

    def unlikeliness(sheet: Sheet) -> tuple[object, ...]:
        table = sheet[0]
        aside = (
            not _lists_people(table),
            table.grid.hidden,
            _is_lesser(table),
            wants_chart and not is_chart(table),
        )
        if joined:
            return (
                *aside,
                not is_chart(table) and is_weighed(table),
                not (is_chart(table) or _has_answers(table)),
            )
        return (
            *aside,
            -len(table.chosen),
            not is_weighed(table),
            len(table.columns) < 2,
            not table.grid.too_large,
        )

    best = min(sheets, key=unlikeliness)
    peers = [
        sheet
        for sheet in sheets
        if unlikeliness(sheet)[:4] == unlikeliness(best)[:4] and _lists_people(sheet[0])
    ]
    chosen = [best]
    if is_chart(best[0]) and peers:
        chosen = [
            sheet
            for sheet in peers
            if is_chart(sheet[0]) and bool(lists_in(sheet[0])) == bool(lists_in(best[0]))
        ]
    elif joined and group_of(_name(best[0])) in ANSWER_LABELS:
        chosen = [sheet for sheet in peers if group_of(_name(sheet[0])) in ANSWER_LABELS]
    elif joined:
        _ask(
            [sheet for sheet in peers if unlikeliness(sheet) == unlikeliness(best) and _differs(sheet, best)],
            best,
        )
    else:
        _ask([sheet for sheet in peers if _has_other_people(sheet, best)], best)
    unread = [sheet[0] for sheet in sheets if not any(sheet is one for one in chosen)]
    if others := [_name(table) for table in unread if _lists_people(table) or table.grid.too_large]:
        another = Question((Answer(others[0], "sheets", (others[0],)),), "For another, add, as in")
        note = Note(f"Sheets not read: {listed(others)}.", another)
        return [[table.noting(note) for table in sheet] for sheet in chosen]
    return chosen


def is_weighed(table: Table) -> bool:
    return any(map(split_quantity, table.cells("weight")))


def _name(table: Table) -> str:
    return str(table.grid.sheet)


def _lists_people(table: Table) -> bool:
    return bool(table.lines and (table.columns.keys() & {*NAMES, NAMES_BY_RACE} or lists_in(table)))


def _is_lesser(table: Table) -> bool:
    return not LESSER_SHEETS.isdisjoint(plain(table.grid.sheet or "").split())


def _has_answers(table: Table) -> bool:
    return any(mostly(cells.understood, table.values(column)) for column in range(len(table.header.cells)))


def _names(sheet: Sheet) -> set[str]:
    return {name_key(table.name(line)) for table in sheet for line in table.lines} - {""}


def _differs(sheet: Sheet, best: Sheet) -> bool:
    return [line.cells for line in sheet[0].lines] != [line.cells for line in best[0].lines]


def _has_other_people(sheet: Sheet, best: Sheet) -> bool:
    """Tell whether a sheet is of the same kind as the ``best``, and no mere version or part of its list."""
    table = sheet[0]
    has_people = any(meaning_of(cell) in NAMES for cell in table.header.cells)
    is_alike = (has_people and is_weighed(table)) or table.header.cells == best[0].header.cells
    names = _names(sheet)
    return is_alike and not is_chart(sheet[0]) and 2 * len(names - _names(best)) >= len(names) > 0


def _ask(rivals: list[Sheet], best: Sheet) -> None:
    if rivals:
        names = [_name(sheet[0]) for sheet in (best, *rivals)]
        answers = (
            Answer("all of them", "sheets", tuple(names)),
            *(Answer(name, "sheets", (name,)) for name in names),
        )
        raise Problem(f"{best[0].grid.source} lists people on the sheets {listed(names)}.", Question(answers))
