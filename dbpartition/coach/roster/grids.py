"""A file's bytes as grids of clean text."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, Self

from dbpartition.coach.model.problems import Note, Problem, located
from dbpartition.coach.model.questions import Answer, Question
from dbpartition.coach.roster import decoding
from dbpartition.coach.roster.vocabulary import ANSWERS, plain
from dbpartition.coach.roster.workbook.content import MAX_CELLS, MAX_LINES, Sheet
from dbpartition.coach.roster.workbook.markup import Markup
from dbpartition.coach.roster.workbook.unpack import unpack
from dbpartition.core.errors import InputError

MAX_BYTES = 10 * 2**20
MAX_TEXT_BYTES = 2 * 2**20
MAX_COLUMNS = 500
MAX_CELL = 1000
HEADER_ROWS = 50

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff]"
)
_SPACE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_TOO_LARGE = (
    f"is too large (over {MAX_CELLS:,} cells, {MAX_LINES:,} filled rows or {MAX_COLUMNS} columns): "
    "copy the people into a new file."
)
_ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16-le": "Unicode text",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "mac-roman": "Macintosh",
}


@dataclass(frozen=True)
class Line:
    """A row with something in it. ``number`` is the one that a spreadsheet shows."""

    number: int
    cells: tuple[str, ...]
    label: str = ""
    """What the label over its group says, such as left or drum."""
    origins: tuple[int, ...] = ()
    """The sheet's column for each cell, where a line has been put together from several."""

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @cached_property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell]

    def only(self, columns: Iterable[int]) -> Self:
        """Return the line with all other cells emptied, so that these keep their places."""
        kept = set(columns)
        return replace(self, cells=tuple(cell if c in kept else "" for c, cell in enumerate(self.cells)))

    def changed(self, cells: dict[int, str]) -> Self:
        width = max([len(self.cells), *(column + 1 for column in cells)])
        return replace(self, cells=tuple(cells.get(column, self[column]) for column in range(width)))

    def address(self, column: int) -> str:
        number = (self.origins[column] if self.origins else column) + 1
        letters = ""
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.number}"


@dataclass(frozen=True)
class Grid:
    source: str
    lines: list[Line]
    sheet: str | None = None
    hidden: bool = False
    too_large: bool = False
    hidden_rows: frozenset[int] = frozenset()
    merges: tuple[tuple[range, range], ...] = ()
    """The row numbers and the columns of each."""
    formats: dict[int, str] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()

    @property
    def place(self) -> str:
        return f'{self.source}, sheet "{self.sheet}"' if self.sheet else self.source

    def check(self) -> None:
        """Refuse a grid that is empty or too large. That matters only for one that is to be read."""
        if not self.lines:
            raise InputError(f"{self.place} {_TOO_LARGE if self.too_large else 'is empty.'}")

    def error(self, line: Line, problem: object) -> InputError:
        return located(f"{self.place}, row {line.number}", problem)


Fit = Callable[[list[Line]], Any]
"""How well the first lines of a text make a table, which decides its separator."""


class File:
    """A spreadsheet or a text, told apart by its content. With ``data``, ``path`` is only the name for messages."""

    def __init__(self, path: str | Path, data: bytes | None = None) -> None:
        self.name = Path(path).name
        if data is None:
            try:
                with open(path, "rb") as file:
                    data = file.read(MAX_BYTES + 1)
            except OSError as error:
                raise InputError(f"{path}: {error.strerror}.") from None
        self.data = data
        self.is_workbook = data.startswith(_WORKBOOK_STARTS)
        if len(data) > (limit := MAX_BYTES if self.is_workbook else MAX_TEXT_BYTES):
            raise InputError(f"{self.name} is larger than {limit // 2**20} MB, the limit for its kind.")

    @property
    def is_unicode(self) -> bool:
        return self.is_workbook or _is_unicode(self.data, decoding.decode(self.data)[1])

    def unless_unicode(self, encoding: str | None) -> str | None:
        """Return an encoding that was given for several files, if it can be meant for this one."""
        return None if not encoding or self.is_unicode else encoding

    def grids(self, fit: Fit, encoding: str | None = None) -> list[Grid]:
        """Return a grid for each sheet. A text is one sheet."""
        if not self.is_workbook:
            return [self._text(fit, encoding)]
        match unpack(self.data):
            case "protected":
                raise InputError(f"{self.name} has a password: save a copy without one.")
            case "too large":
                raise InputError(f"{self.name} {_TOO_LARGE}")
            case "damaged" | []:
                raise InputError(f"{self.name} is damaged, or is not an XLSX, XLS or ODS workbook.")
            case sheets:
                return [self._sheet(sheet) for sheet in sheets]

    def _sheet(self, sheet: Sheet) -> Grid:
        grid = Grid(self.name, [], _clean(sheet["name"]), sheet["hidden"], too_large=True)
        rows = sheet["rows"]
        markup = sheet["markup"]
        if rows is None or markup is None or (lines := _lines(_as_shown(rows, markup))) is None:
            return grid
        hidden = frozenset(row + 1 for row in markup["hidden"])
        merges = tuple(
            (range(top + 1, bottom + 2), range(left, right + 1))
            for (top, left), (bottom, right) in markup["merges"]
        )
        return replace(
            grid, lines=lines, too_large=False, hidden_rows=hidden, merges=merges, formats=markup["formats"]
        )

    def _text(self, fit: Fit, encoding: str | None) -> Grid:
        text, notes = self._decoded(encoding)
        is_binary = 50 * len(re.findall("[\0-\x08\x0e-\x19]", text.rstrip("\0"))) > max(len(text), 100)
        if is_binary or text.startswith(("%PDF", "{", "<!", "<?")):
            wide = Question((Answer("utf-16-le", "encoding", "utf-16-le"),), "If it is Unicode text, add")
            fact = f"{self.name} is not a table: give a CSV, TSV, XLSX, XLS or ODS file."
            raise Problem(fact, wide if 3 * text.count("\0") > len(text) else None)

        def rows(separator: str, strict: bool = False) -> Iterator[list[str]]:
            done = 0
            file = io.StringIO(text, None)
            try:
                for row in csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict):
                    done += 1
                    yield row
            except csv.Error:
                if strict:
                    raise InputError(
                        f"{self.name}, row {done + 1}: a quotation mark is out of place, or a cell never ends."
                    ) from None

        def fitness(separator: str) -> tuple[bool, Any, int]:
            top = islice(filter(any, islice(rows(separator), MAX_LINES)), HEADER_ROWS)
            lines = _lines(row[:MAX_COLUMNS] for row in top) or []
            split = [line for line in lines if len(line.cells) > 1]
            is_in_brackets = bool(split) and all(_is_left_open(line[0]) for line in split)
            return not is_in_brackets, fit(lines), len(split)

        lines = _lines(rows(max("\t;,|", key=fitness), strict=True))
        return Grid(self.name, lines or [], too_large=lines is None, notes=notes)

    def _decoded(self, encoding: str | None) -> tuple[str, tuple[Note, ...]]:
        if encoding is None:
            text, found = decoding.decode(self.data)
            other = Question((Answer("cp1250", "encoding", "cp1250"),), "If names look wrong, give it, as in")
            note = Note(f"The text's encoding was taken to be {found}.", other)
            return text, () if _is_unicode(self.data, found) else (note,)
        try:
            return self.data.decode(encoding).removeprefix("\ufeff"), ()
        except LookupError:
            fact = f'There is no encoding "{encoding}".'
        except ValueError:
            fact = f"{self.name} is not written in {encoding}."
        answers = (Answer(label, "encoding", name) for name, label in _ENCODINGS.items())
        raise Problem(fact, Question(tuple(answers), "Try"))


def _is_unicode(data: bytes, encoding: str) -> bool:
    return data.isascii() or encoding.lower().startswith("utf")


def _is_left_open(cell: str) -> bool:
    """Whether a separator has cut into an aside, as the comma of "Ada (left, maybe)" would."""
    return cell.count("(") > cell.count(")")


def _as_shown(rows: list[list[str]], markup: Markup) -> list[list[str]]:
    """Fill in errors and merges. A merged value holds for each of its rows, and a tick for each column too."""
    width = max(map(len, rows), default=0)
    for (row, column), fault in markup["faults"].items():
        if row < len(rows) and column < MAX_COLUMNS:
            rows[row] += [""] * (column + 1 - len(rows[row]))
            rows[row][column] = fault
    own = [any(row) for row in rows]
    for (top, left), (bottom, right) in markup["merges"]:
        if top < len(rows) and left < width and (value := rows[top][left]):
            is_tick = left > 0 and ANSWERS.get(plain(value)) in ("yes", "no", "maybe")
            last = min(right, width - 1) if is_tick else left
            for row in range(top, min(bottom + 1, len(rows))):
                if own[row]:
                    rows[row][left : last + 1] = [value] * (last + 1 - left)
    return rows


def _lines(rows: Iterable[list[str]]) -> list[Line] | None:
    """Return the rows that have something in them, cleaned, or None if they are past the limits."""
    lines: list[Line] = []
    count = 0
    for number, row in enumerate(rows, start=1):
        count += len(row) or 1
        if count > MAX_CELLS or len(lines) > MAX_LINES or any(row[MAX_COLUMNS:]):
            return None
        if any(row) and any(cells := tuple(cell and _clean(cell) for cell in row[:MAX_COLUMNS])):
            lines.append(Line(number, cells))
    return lines


def _clean(cell: str) -> str:
    text = _SPACE.sub(" ", _INVISIBLE.sub("", unicodedata.normalize("NFC", cell[:MAX_CELL]))).strip()
    # Exports, ours too, put an apostrophe before text that a spreadsheet would run as a formula.
    return re.sub(r"^'(?=[=+@-])", "", text)
