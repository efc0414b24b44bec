"""Cutting a sheet into its tables, where lists or boats stand side by side or one under another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from dbpartition.coach.model.problems import Note
from dbpartition.coach.roster.cells import seat_of, whole_number
from dbpartition.coach.roster.grids import HEADER_ROWS, MAX_COLUMNS, Grid, Line
from dbpartition.coach.roster.headings import NAMES, Choices, meaning_of, topics
from dbpartition.coach.roster.layout.columns import is_chart, lists_in, with_columns
from dbpartition.coach.roster.layout.header import find_table
from dbpartition.coach.roster.meaning.evidence import IsMember
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import plain
from dbpartition.coach.roster.workbook.content import MAX_CELLS

_TITLED_SIDE = re.compile(r"(?i)((?:heat|race|boat) ?\w\d?|final)\W+(left|right|l|r)\W*")
_FEWEST_ACROSS = 3
_RACE_TITLE = re.compile(r"\b((heat|race|lauf|rennen|boat|boot) ?(\d+|[a-h])|(semi ?)?finale?s?)\b")


def tables_in(grid: Grid, choices: Choices, is_member: IsMember | None) -> list[Table]:
    """Return the tables on a sheet, in reading order."""
    if not grid.lines:
        return [Table(grid, Line(0, ()), [])]
    grid = _upright(grid, is_member) if is_member else grid
    grid = replace(grid, lines=[*_titles_apart(grid.lines[:HEADER_ROWS]), *grid.lines[HEADER_ROWS:]])
    strips = _side_by_side(find_table(grid, choices, is_member))
    tables = [part for strip in strips for part in _stacked(with_columns(strip, choices, is_member))]
    return sorted(tables, key=lambda table: table.header.number)


def _titles_apart(lines: list[Line]) -> Iterator[Line]:
    """Headings such as "Heat 1 left" are a title over a heading."""
    for line in lines:
        found = {c: match for c in line.filled if (match := _TITLED_SIDE.fullmatch(line[c]))}
        if len(found) > 1:
            yield Line(line.number - 1, ()).changed({column: match[1] for column, match in found.items()})
            yield line.changed({column: match[2] for column, match in found.items()})
        else:
            yield line


def _upright(grid: Grid, is_member: IsMember) -> Grid:
    """Turn a sheet that has its names along one row."""
    top = grid.lines[:HEADER_ROWS]
    counts = [sum(is_member(line[column]) for column in line.filled) for line in top]
    if max(counts) < _FEWEST_ACROSS or sum(counts) > max(counts):
        return grid
    width = max(len(line.cells) for line in grid.lines)
    turned = (
        Line(column + 1, tuple(line[column] for line in grid.lines[:MAX_COLUMNS])) for column in range(width)
    )
    note = Note("The names run along a row, so columns are counted as rows.")
    return replace(
        grid,
        lines=[line for line in turned if line.filled],
        hidden_rows=frozenset(),
        notes=(*grid.notes, note),
    )


def _side_by_side(table: Table) -> list[Table]:
    """Cut where the headings start again. Columns before the first table, such as row numbers, serve them all."""
    headings = [plain(cell) for cell in table.header.cells]
    meanings = [meaning_of(cell) for cell in table.header.cells]
    has_names = not set(meanings).isdisjoint(NAMES)
    key = next(
        (c for c, found in enumerate(meanings) if found in (NAMES if has_names else ("left", "right"))), None
    )
    keys = [column for column, heading in enumerate(headings) if key is not None and heading == headings[key]]
    if len(keys) < 2:
        return [table]

    def repeats(back: int) -> bool:
        first = keys[0] - back
        is_same = first >= 0 and all(meanings[k - back] == meanings[first] for k in keys)
        return is_same and all(headings[k - back] or table.values(k - back) for k in keys)

    lead = next(back for back in range(1, keys[1] + 2) if keys[1] - back == keys[0] or not repeats(back)) - 1
    starts = [key - lead for key in keys]
    spans = [range(*ends) for ends in pairwise([*starts, max(len(line.cells) for line in table.grid.lines)])]
    kinds = [set(meanings[span.start : span.stop]) - {None} for span in spans]
    are_alike = all(found == kinds[0] for found in kinds) or all(
        found >= {"left", "right"} for found in kinds
    )
    # Amid contact details alone, the second "Name" may be an emergency contact's.
    is_contact = kinds[0] == {"name"} and any("other" in topics(cell) for cell in table.header.cells)
    if not are_alike or is_contact:
        return [table]

    if len(spans) * spans[-1].stop * len(table.lines) > MAX_CELLS:  # Each table is as wide as the sheet.
        return [Table(replace(table.grid, lines=[], too_large=True), Line(0, ()), [])]

    def strip(span: range) -> Table:
        kept = [*range(starts[0]), *span]

        def cut(lines: Sequence[Line]) -> list[Line]:
            return [part for line in lines if (part := line.only(kept)).filled]

        return replace(table, header=table.header.only(kept), lines=cut(table.lines), above=cut(table.above))

    return [strip(span) for span in spans]


def _stacked(table: Table) -> list[Table]:
    """Cut a chart at each title of a race, and where its headings come again."""
    keys = list(lists_in(table)) or table.columns.get("seat", [])
    seats = [seat_of(cell) or whole_number(cell) for cell in table.cells("seat")]
    taken = list(filter(None, seats))
    if not is_chart(table) or not keys or (not lists_in(table) and len(set(taken)) == len(taken)):
        return [table]

    parts = []
    header, above = table.header, list(table.above)
    lines: list[Line] = []
    first = next(iter(taken), None)
    for line, next_seat in zip(table.lines, [*seats[1:], None], strict=True):
        is_alone = len(line.filled) == 1 and not seat_of(line[line.filled[0]])
        if all(plain(line[column]) == plain(table.header[column]) for column in keys):
            if "heat" in table.columns:
                continue
            end = len(lines) - _lead_length(lines, table.above)
            lines, lead = lines[:end], lines[end:]
        elif _is_race_title(line, table) or (is_alone and first and next_seat == first):
            lead = [line]
        else:
            lines.append(line)
            continue
        if lines:
            parts.append(replace(table, header=header, above=above, lines=lines))
            above, lines = [], []
        above += lead
        header = line if line not in lead else replace(table.header, number=line.number)
    parts.append(replace(table, header=header, above=above, lines=lines))
    return [part for part in parts if part.lines] or [table]


def _is_race_title(line: Line, table: Table) -> bool:
    is_short = len(line.filled) < 3 and not table.columns.keys() & {"heat", "boat"}
    return is_short and bool(_RACE_TITLE.search(plain(line[line.filled[0]])))


def _lead_length(lines: Sequence[Line], first_lead: Sequence[Line]) -> int:
    """Count how many of the last ``lines`` are laid out like those above the first headings."""

    def is_like(line: Line, model: Line) -> bool:
        first = line[line.filled[0]]
        is_other_seat = (seat_of(first) or whole_number(first)) and plain(first) != plain(
            model[model.filled[0]]
        )
        return line.filled == model.filled and not is_other_seat

    return sum(takewhile(bool, map(is_like, reversed(lines), reversed(first_lead))))
