"""A grid as a table: its row of headings, the lines under it, and which column holds what."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.problems import Hint, Note, Problem
from dbpartition.coach.model.questions import Answer, Question
from dbpartition.coach.roster.cells import is_error
from dbpartition.coach.roster.grids import HEADER_ROWS, File, Grid, Line
from dbpartition.coach.roster.vocabulary import plain
from dbpartition.coach.roster.workbook.markup import UNCALCULATED
from dbpartition.core.errors import InputError

IGNORE = "ignore"

Score = Callable[[Sequence[str]], int]
"""How much some cells look like headings; 0 for not at all."""


@dataclass
class Table:
    """The lines under a header. ``columns`` holds the columns of each meaning, likeliest first."""

    grid: Grid
    header: Line
    lines: list[Line]
    columns: dict[str, list[int]] = field(default_factory=dict)
    chosen: frozenset[int] = frozenset()
    """The columns whose meaning the coach has given."""
    notes: list[Note] = field(default_factory=list)
    above: list[Line] = field(default_factory=list)
    """The lines over the header, such as a title."""

    @property
    def meanings(self) -> dict[int, str]:
        return dict(sorted((column, meaning) for meaning, found in self.columns.items() for column in found))

    @property
    def unused(self) -> list[str]:
        used = self.meanings
        return [
            self.title(c)
            for c, cell in enumerate(self.header.cells)
            if c not in used and (cell or self.values(c))
        ]

    @property
    def free(self) -> list[int]:
        """The columns whose meaning is still open."""
        taken = self.chosen | self.meanings.keys()
        return [column for column in range(len(self.header.cells)) if column not in taken]

    def part(self, **changes: Any) -> Self:
        """A copy whose columns and notes are its own."""
        columns = {meaning: [*found] for meaning, found in self.columns.items()}
        return replace(self, columns=columns, notes=[*self.notes], **changes)

    def guessed(self, meaning: str) -> list[int]:
        return [column for column in self.columns.get(meaning, []) if column not in self.chosen]

    def is_chosen(self, meaning: str) -> bool:
        return not self.chosen.isdisjoint(self.columns.get(meaning, []))

    def assign(self, column: int, meaning: str | None) -> None:
        """Give a column another meaning, or none."""
        others = ((old, [c for c in found if c != column]) for old, found in self.columns.items())
        self.columns = {old: found for old, found in others if found}
        if meaning:
            self.columns.setdefault(meaning, []).append(column)

    def column(self, meaning: str) -> int | None:
        return self.columns[meaning][0] if meaning in self.columns else None

    def cell(self, line: Line, meaning: str) -> str:
        """Of several columns with one meaning, the first that is filled."""
        return next(filter(None, (line[column] for column in self.columns.get(meaning, []))), "")

    def cells(self, meaning: str) -> list[str]:
        return [self.cell(line, meaning) for line in self.lines]

    def values(self, column: int) -> list[str]:
        return [line[column] for line in self.lines if line[column]]

    def heading(self, meaning: str) -> str:
        return self.title(self.columns[meaning][0])

    def title(self, column: int) -> str:
        return self.header[column] or f"column {column + 1}"

    def quoted(self, column: int) -> str:
        return f'"{self.header[column][:80]}"' if self.header[column] else self.title(column)

    def headed(self, heading: str) -> list[int]:
        """The columns with this heading, as it stands or else in any letter case."""
        headings = list(enumerate(self.header.cells))
        exact = [column for column, cell in headings if cell == heading]
        return exact or [column for column, cell in headings if plain(cell) == plain(heading) != ""]

    def answer(self, label: str, meaning: str, *columns: int) -> Answer:
        """The answer that these columns have this meaning."""
        names = (
            self.header[c] if self.headed(self.header[c]) == [c] and self.header[c] else c + 1
            for c in columns
        )
        return Answer(label, "columns", tuple(f"{meaning}={name}" for name in names))

    def ask(self, fact: str, answers: Iterable[Answer]) -> Problem:
        return Problem(f"{self.grid.place}: {fact}", Question(tuple(answers)))

    def error(self, line: Line, problem: object) -> InputError:
        return self.grid.error(line, problem)

    def way_out(self, *columns: int) -> Question:
        label = "leave the columns out" if columns[1:] else "leave the column out"
        return Question((self.answer(label, IGNORE, *columns),), "Mend it, or add")

    def refuse_errors(self, columns: Sequence[int], needed: Sequence[int]) -> None:
        """A spreadsheet's error stands for a value that nobody knows. Columns not ``needed`` could be left out."""
        if broken := [(line, c) for line in self.lines for c in columns if is_error(line[c])]:
            spare = sorted({column for _, column in broken})
            hint = self.way_out(*spare) if set(spare).isdisjoint(needed) else None
            raise Problem(f"{self.grid.place}: {self.faults(broken)}", hint)

    def faults(self, broken: list[tuple[Line, int]]) -> str:
        shown = {UNCALCULATED: "a formula with no result"}
        cells = [
            f"{line.address(c)} ({shown.get(line[c], line[c][:30])}, under {self.quoted(c)})"
            for line, c in broken
        ]
        fact = f"there is no value in {'cells' if cells[1:] else 'cell'} {listed(cells, most=4)}."
        is_uncalculated = any(line[column] == UNCALCULATED for line, column in broken)
        return f"{fact} Open the file in a spreadsheet, and save it." if is_uncalculated else fact

    def note(self, fact: str, hint: Hint | None = None) -> None:
        self.notes.append(Note(fact, hint))

    def pass_over(self, line: Line, reason: str) -> None:
        """Only the first cell is quoted: the others may hold contact details."""
        self.note(f'Row {line.number} ("{next(filter(None, line.cells))[:40]}") was passed over: {reason}.')


def best_header(lines: list[Line], score: Score) -> tuple[int, Line | None]:
    """The line that looks most like headings, with its score. A cell alone above wider lines is a title."""
    top = lines[:HEADER_ROWS]
    best: tuple[int, Line | None] = (0, None)
    for place, line in enumerate(top):
        if (found := score(line.cells)) > best[0]:
            wider = [other for other in top[place:] if len(other.filled) > 1] if len(line.filled) == 1 else []
            if 2 * len(wider) <= len(top) - place and not any(score(other.cells) for other in wider):
                best = (found, line)
    return best


def under(grid: Grid, header: Line) -> Table:
    above = [line for line in grid.lines if line.number < header.number]
    lines = [line for line in grid.lines if line.number > header.number]
    return Table(grid, header, lines, notes=[*grid.notes], above=above)


def find_sheet(grids: list[Grid], sheet: str) -> Grid | None:
    """By its name, in any letter case, or else by its number."""
    named = [grid for grid in grids if grid.sheet is not None]
    numbered = {str(number): grid for number, grid in enumerate(named, start=1)}
    return (numbered | {str(grid.sheet).casefold(): grid for grid in named}).get(sheet.strip().casefold())


def named_sheet(grids: list[Grid], sheet: str) -> Grid:
    if found := find_sheet(grids, sheet):
        return found
    if grids[0].sheet is None:
        raise InputError(f'{grids[0].source} is not a workbook, so it has no sheet "{sheet}".')
    answers = (Answer(str(grid.sheet), "sheets", (grid.sheet,)) for grid in grids)
    raise Problem(f'{grids[0].source} has no sheet "{sheet}".', Question(tuple(answers), "Use"))


def read_table(
    path: str | Path,
    headings: Mapping[str, Sequence[str]],
    *,
    data: bytes | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Any small table. ``headings`` has the words for each meaning, of which the first is required."""
    known = {plain(word): meaning for meaning, words in headings.items() for word in (meaning, *words)}
    required = next(iter(headings))

    def meaning_of(heading: str) -> str | None:
        return known.get(plain(heading)) or known.get(plain(re.sub(r"[(\[].*", "", heading)))

    def score(cells: Sequence[str]) -> int:
        meanings = set(map(meaning_of, cells)) - {None}
        return len(meanings) if required in meanings else 0

    grids = File(path, data).grids(lambda lines: best_header(lines, score)[0], encoding)
    grids = [named_sheet(grids, sheet)] if sheet else grids
    grid = max(grids, key=lambda grid: (not grid.hidden, best_header(grid.lines, score)[0]))
    grid.check()
    if (header := best_header(grid.lines, score)[1]) is None:
        raise InputError(f'{grid.place} has no column headed "{required}".')
    table = under(grid, header)
    table.lines = [line for line in table.lines if line.cells != header.cells]
    for column, heading in enumerate(header.cells):
        table.assign(column, meaning_of(heading))
    table.refuse_errors([*table.meanings], needed=[*table.meanings])
    if len(grids) > 1:
        table.note(f'Only the sheet "{grid.sheet}" of {grid.source} was read.')
    return table
