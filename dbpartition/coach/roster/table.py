"""Finding the table in a file: its sheet, its header row, and the meaning of each column."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from dbpartition.coach.model.hints import (
    ChooseColumn,
    ChooseNames,
    ChooseSheet,
    CountColumns,
    DropSheet,
    OtherSheets,
    RetypeColumn,
    SideAsWish,
)
from dbpartition.coach.model.problems import Hint, Note, Problem
from dbpartition.coach.model.units import split_quantity
from dbpartition.coach.roster.grids import Grid, Line
from dbpartition.coach.roster.headings import (
    HEADER_ROWS,
    MENTIONED,
    NAMES,
    guess,
    header_score,
    two_tier,
    unit_in,
)
from dbpartition.coach.roster.vocabulary import ANSWERS, CAN_PADDLE, HEADINGS, HELP_SHEETS, plain
from dbpartition.core.errors import InputError

MEANINGS = tuple(dict.fromkeys(HEADINGS.values()))
IGNORE = "ignore"
_MOST_ALIKE = 8

Choices = list[tuple[str, str]]


@dataclass
class Table:
    """The lines under a header. ``columns`` holds every column that has a meaning, likeliest first."""

    grid: Grid
    header: Line
    lines: list[Line]
    columns: dict[str, list[int]]
    chosen: frozenset[str] = frozenset()
    notes: list[Note] = field(default_factory=list)
    set_aside: frozenset[int] = frozenset()
    boats: set[int] = field(default_factory=set)
    """The numbers of all the boats that a chart has in this heat."""
    sections: dict[int, str] = field(default_factory=dict)
    """For a line's number, what the label over its group says, such as left or drum."""

    @property
    def drawn_as_boat(self) -> bool:
        """Under "Left" and "Right" stand names, where a list of people has ticks."""
        if self.columns.keys() & NAMES or not self.columns.keys() >= {"left", "right"}:
            return False
        return any(cell and plain(cell) not in ANSWERS for cell in self.cells("left") + self.cells("right"))

    def column(self, meaning: str) -> int | None:
        return self.columns[meaning][0] if meaning in self.columns else None

    def cell(self, line: Line, meaning: str) -> str:
        return line[self.column(meaning)]

    def cells(self, meaning: str) -> list[str]:
        return [self.cell(line, meaning) for line in self.lines]

    def heading(self, meaning: str) -> str:
        return self.title(self.columns[meaning][0])

    def title(self, column: int) -> str:
        return self.header[column] or f"column {column + 1}"

    def note(self, fact: str, hint: Hint | None = None) -> None:
        self.notes.append(Note(fact, hint))

    def pass_over(self, line: Line, reason: str) -> None:
        """Only the first cell is quoted: the others may hold contact details."""
        self.note(f'Row {line.number} ("{next(filter(None, line.cells))[:40]}") was passed over: {reason}.')


def parse_choices(options: Sequence[str]) -> Choices:
    """``--column`` options as (meaning, heading). Either may come first, and a meaning has its synonyms."""
    choices = []
    for option in options:
        first, equals, second = (part.strip() for part in option.partition("="))
        for word, heading in ((first, second), (second, first)):
            key = plain(word).replace(" ", "_")
            meaning = key if key in (*MEANINGS, IGNORE) else HEADINGS.get(plain(word))
            if equals and meaning and heading:
                choices.append((meaning, heading))
                break
        else:
            raise Problem("", RetypeColumn(option, f"{', '.join(MEANINGS)} and {IGNORE}"))
    return choices


def find_table(grids: list[Grid], choices: Choices, sheet: str | None) -> Table:
    """The table of the sheet that was asked for, or else of the first that lists people with weights."""
    if sheet is not None:
        grids = [_named_sheet(grids, sheet)]
    tables = []
    problems = []
    for grid in grids:
        try:
            tables.append(_table(grid, choices))
        except InputError as problem:
            problems.append(problem)
    if not tables:
        raise problems[0] if problems else InputError("The workbook has no sheets.")

    def unlikeliness(table: Table) -> tuple[bool, ...]:
        weighed = any(map(split_quantity, table.cells("weight")))
        is_help = not HELP_SHEETS.isdisjoint(plain(table.grid.sheet or "").split())
        return not table.lines, table.grid.hidden, is_help, not weighed, len(table.columns) < 2

    best = min(tables, key=unlikeliness)
    if others := tuple(str(table.grid.sheet) for table in tables if table is not best):
        best.note(f'Only the sheet "{best.grid.sheet}" was read.', OtherSheets(others))
    return best


def _named_sheet(grids: list[Grid], sheet: str) -> Grid:
    if grids and grids[0].sheet is None:
        raise Problem(f"{grids[0].source} is not a workbook, so it has no sheets:", DropSheet())
    numbered = {str(number): grid for number, grid in enumerate(grids, start=1)}
    known = numbered | {str(grid.sheet).casefold(): grid for grid in grids}
    if (key := sheet.strip().casefold()) not in known:
        raise Problem(f'There is no sheet "{sheet}".', ChooseSheet(tuple(str(grid.sheet) for grid in grids)))
    return known[key]


def _table(grid: Grid, choices: Choices) -> Table:
    if not grid.lines:
        raise InputError(f"{grid.place} is empty.")
    top = grid.lines[:HEADER_ROWS]
    top += [
        Line(lower.number, cells)
        for upper, lower in pairwise(top)
        if (cells := two_tier(upper.cells, lower.cells))
    ]

    def score(line: Line) -> tuple[int, int]:
        named = {plain(cell) for cell in line.cells if cell}
        return sum(plain(heading) in named for _, heading in choices), header_score(line.cells)

    header = max(top, key=score)
    if score(header) == (0, 0):
        header = max(top, key=lambda line: sum(map(bool, line.cells)))
        if any(map(split_quantity, header.cells)):  # No headings at all: --column must count the columns.
            header = Line(0, ("",) * len(header.cells))
    lines = [line for line in grid.lines if line.number > header.number]
    chosen = [(meaning, _chosen_column(grid, header, heading)) for meaning, heading in choices]
    columns = _guess_columns(header, lines, skip={column for _, column in chosen})
    for meaning, _ in chosen:
        columns[meaning] = [column for same, column in chosen if same == meaning]
    set_aside = frozenset(columns.pop(IGNORE, ()))
    table = Table(
        grid,
        header,
        lines,
        columns,
        frozenset(meaning for meaning, _ in chosen),
        [*map(Note, grid.notes)],
        set_aside,
    )
    if not (columns.keys() & NAMES or table.drawn_as_boat):
        found = ", ".join(f'"{cell[:30]}"' for cell in header.cells[:12] if cell)
        if found:
            raise Problem(f"{grid.place}: no column of names was found among {found}.", ChooseNames())
        raise Problem(f"{grid.place} has no headings.", CountColumns())
    return table


def _chosen_column(grid: Grid, header: Line, heading: str) -> int:
    matches = [column for column, cell in enumerate(header.cells) if cell == heading]
    matches = matches or [
        column for column, cell in enumerate(header.cells) if cell and plain(cell) == plain(heading)
    ]
    if len(matches) > 1:
        raise InputError(
            f'{grid.place}: several columns are headed "{heading}". Give a number, as in {matches[0] + 1}.'
        )
    if re.fullmatch(r"[1-9]\d{0,2}|[A-Z]", heading):
        matches.append(int(heading) - 1 if heading.isdigit() else ord(heading) - ord("A"))
    if not matches or matches[0] >= len(header.cells):
        found = ", ".join(f'"{cell}"' for cell in header.cells if cell)
        raise InputError(f'{grid.place} has no column "{heading}". Its headings are {found or "missing"}.')
    return matches[0]


def _guess_columns(header: Line, lines: list[Line], skip: set[int]) -> dict[str, list[int]]:
    """For each meaning, the columns that have it with the least doubt. A filled one beats an empty one."""
    ranked = defaultdict(list)
    for column, heading in enumerate(header.cells):
        if not heading or column in skip or not (found := guess(heading)):
            continue
        meaning, doubt = found
        values = {line[column] for line in lines} - {""}
        if meaning == "name" and values and all(plain(value) in ANSWERS for value in values):
            if plain(heading) not in CAN_PADDLE:  # "Athlete" or "Member", over ticks.
                continue
            meaning = "paddles"
        elif meaning == "name":  # "Crew" may head a team's name, and "Paddler" a running number.
            doubt = 2 if all(map(split_quantity, values)) else 0
            doubt += 1 if 2 * len(values) < len(lines) else 0
        elif meaning == "weight":  # "Weight" beside "Current weight" is a real question.
            doubt = int(doubt == MENTIONED)
        elif (
            meaning == "attendance"
            and doubt == MENTIONED
            and ANSWERS.keys().isdisjoint(map(_first_word, values))
        ):
            continue
        ranked[meaning].append(((not values, doubt), column))
    columns = {}
    for meaning, ranks in ranked.items():
        best, _ = min(ranks)
        columns[meaning] = [column for rank, column in ranks if rank == best][:_MOST_ALIKE]
    columns.get("name", []).sort(key=lambda column: "name" not in plain(header[column]))
    return columns


def _first_word(cell: str) -> str:
    return plain(cell).partition(" ")[0]


def settle_columns(table: Table) -> None:
    """Resolve the headings that only their neighbours or their cells explain, and refuse what stays open."""
    columns = table.columns
    header = table.header
    for meaning in NAMES:
        if len({tuple(line[column] for line in table.lines) for column in columns.get(meaning, [])}) > 1 and (
            len({plain(header[column]) for column in columns[meaning]}) == 1
            or len(columns.get("weight", [])) > 1
        ):
            raise InputError(
                f"{table.grid.place} has lists of people side by side, in columns "
                f"{' and '.join(str(column + 1) for column in columns[meaning])}. Put them one under another."
            )
    for meaning in ("weight", "side"):
        rivals = columns.get(meaning, [])
        both_units = len(rivals) == 2 and {unit_in(header[column]) for column in rivals} == {"kg", "lb"}
        if len({tuple(line[column] for line in table.lines) for column in rivals}) > 1 and not both_units:
            titles = " and ".join(f'"{table.title(column)}"' for column in rivals)
            fact = f"{table.grid.place}: {titles} could each be the {meaning}."
            raise Problem(fact, ChooseColumn(meaning, rivals[-1] + 1))
    if "name" in columns and "name" not in table.chosen:
        # "Vorname, Name" and "Name, Surname" split a name, unless the one already holds the other.
        for part, rest in (("first_name", "last_name"), ("last_name", "first_name")):
            pairs = list(zip(table.cells(part), table.cells("name"), strict=True))
            inside = sum(plain(piece) in plain(whole) for piece, whole in pairs)
            if part in columns and rest not in columns and 2 * inside < len(pairs):
                columns[rest] = columns.pop("name")
                break
    if "preferred_side" in columns.keys() - table.chosen and not columns.keys() & {"side", "left", "right"}:
        columns["side"] = columns.pop("preferred_side")
        heading = table.heading("side")
        table.note(
            f'"{heading}" is the only word on sides, so nobody is seated against it.', SideAsWish(heading)
        )
