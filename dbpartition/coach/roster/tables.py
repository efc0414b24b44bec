"""A grid as a table: its row of headings, the lines under it, and which column holds what."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.problems import Note, Problem, as_note
from dbpartition.coach.model.questions import Answer, Question
from dbpartition.coach.roster.cells import is_error
from dbpartition.coach.roster.grids import HEADER_ROWS, Grid, Line
from dbpartition.coach.roster.vocabulary import plain
from dbpartition.coach.roster.workbook.markup import UNCALCULATED
from dbpartition.core.errors import InputError

IGNORE = "ignore"

Score = Callable[[Sequence[str]], int]
"""How much some cells look like headings; 0 for not at all."""


@dataclass(frozen=True, eq=False)
class Table:
    """The lines under a header. A step of the reader never changes a table, but returns another."""

    grid: Grid
    header: Line
    lines: Sequence[Line]
    columns: Mapping[str, Sequence[int]] = field(default_factory=dict)
    """The columns of each meaning, likeliest first."""
    chosen: frozenset[int] = frozenset()
    """The columns whose meaning is not to be judged, mostly because the coach has given it."""
    notes: Sequence[Note] = ()
    above: Sequence[Line] = ()
    """The lines over the header, such as a title."""

    @cached_property
    def meanings(self) -> dict[int, str]:
        return dict(sorted((column, meaning) for meaning, found in self.columns.items() for column in found))

    @property
    def unused(self) -> list[str]:
        others = (column for column in range(len(self.header.cells)) if column not in self.meanings)
        return [self.title(column) for column in others if self.header[column] or self.values(column)]

    @property
    def free(self) -> list[int]:
        """The columns whose meaning is still open."""
        taken = self.chosen | self.meanings.keys()
        return [column for column in range(len(self.header.cells)) if column not in taken]

    def having(self, meanings: Mapping[int, str | None]) -> Self:
        """Return the table with these columns given other meanings, or none."""
        columns = {old: [c for c in found if c not in meanings] for old, found in self.columns.items()}
        for column, meaning in meanings.items():
            if meaning:
                columns.setdefault(meaning, []).append(column)
        return replace(self, columns={meaning: found for meaning, found in columns.items() if found})

    def settling(self, meanings: Mapping[int, str | None]) -> Self:
        """As ``having``, and no later step judges those columns again."""
        return replace(self.having(meanings), chosen=self.chosen | set(meanings))

    def with_cells(self, column: int, cells: Sequence[str]) -> Self:
        pairs = zip(self.lines, cells, strict=True)
        return replace(self, lines=[line.changed({column: cell}) for line, cell in pairs])

    def noting(self, *notes: Note | str) -> Self:
        return replace(self, notes=[*self.notes, *map(as_note, notes)])

    def guessed(self, meaning: str) -> list[int]:
        return [column for column in self.columns.get(meaning, []) if column not in self.chosen]

    def column(self, meaning: str) -> int | None:
        return self.columns[meaning][0] if meaning in self.columns else None

    def cell(self, line: Line, meaning: str) -> str:
        """Of several columns with one meaning, the first that is filled."""
        return next(filter(None, (line[column] for column in self.columns.get(meaning, []))), "")

    def cells(self, meaning: str) -> list[str]:
        return [self.cell(line, meaning) for line in self.lines]

    def name(self, line: Line) -> str:
        """Return whose line it is: by their full name, by its parts, or else by their nickname."""
        parts = " ".join(filter(None, (self.cell(line, "first_name"), self.cell(line, "last_name"))))
        return line[self.column("name")] or parts or self.cell(line, "nickname")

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
        """Refuse a spreadsheet's errors in ``columns``, and offer to leave out those that are not ``needed``."""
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


def passed_over(line: Line, reason: str) -> str:
    """Word the note on a line that is not read. It quotes only the first cell: others may hold contact details."""
    return f'Row {line.number} ("{next(filter(None, line.cells))[:40]}") was passed over: {reason}.'


def best_header(lines: Sequence[Line], score: Score) -> tuple[int, Line | None]:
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
    return Table(grid, header, lines, notes=grid.notes, above=above)


def find_sheet(grids: list[Grid], sheet: str) -> Grid | None:
    """Find a sheet by its name, in any letter case, or else by its number."""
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
