"""A file's bytes as grids of clean text."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from dbpartition.coach.model.problems import located
from dbpartition.coach.roster import unpack
from dbpartition.coach.roster.headings import HEADER_ROWS, header_score
from dbpartition.core.errors import InputError

MAX_BYTES = 10 * 2**20
MAX_TEXT_BYTES = 2 * 2**20
MAX_LINES = 10_000
MAX_COLUMNS = 500
MAX_CELL = 1000

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Not cp1250: on lists of names it wins over cp1252 for French, Spanish, Portuguese and Danish too.
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1251", "gb18030", "big5", "cp932", "cp949"]
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff]"
)
_SPACE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
_TOO_LARGE = f"{unpack.MAX_CELLS:,} cells, {MAX_LINES:,} filled rows or {MAX_COLUMNS} columns"


@dataclass(frozen=True)
class Line:
    """A row with something in it. ``number`` is the one that a spreadsheet shows."""

    number: int
    cells: tuple[str, ...]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    source: str
    lines: list[Line]
    sheet: str | None = None
    hidden: bool = False
    notes: tuple[str, ...] = ()

    @property
    def place(self) -> str:
        return f'{self.source}, sheet "{self.sheet}"' if self.sheet else self.source

    def error(self, line: Line, problem: object) -> InputError:
        return located(f"{self.place}, row {line.number}", problem)


def read_grids(path: str | Path, data: bytes | None) -> list[Grid]:
    """A grid for each sheet. The content decides the format, whatever the file is called."""
    source = Path(path).name
    if data is None:
        try:
            with open(path, "rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}.") from None
    is_workbook = data.startswith(_WORKBOOK_STARTS)
    if len(data) > (limit := MAX_BYTES if is_workbook else MAX_TEXT_BYTES):
        raise InputError(f"{source} is larger than {limit // 2**20} MB, the limit for a roster of its kind.")
    return _workbook(source, data) if is_workbook else [_text(source, data)]


def _workbook(source: str, data: bytes) -> list[Grid]:
    match unpack.unpack(data):
        case "protected":
            raise InputError(f"{source} has a password: save a copy without one.")
        case "too large":
            raise InputError(
                f"{source} is too large for a roster (over {_TOO_LARGE}): copy the people into a new workbook."
            )
        case "damaged":
            raise InputError(f"{source} is damaged, or is not an XLSX, XLS or ODS workbook.")
        case sheets:
            return [Grid(source, _lines(source, rows), _clean(name), hidden) for name, hidden, rows in sheets]


def _text(source: str, data: bytes) -> Grid:
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # The library's own first choice garbles valid UTF-8 that is full of ticks.
    reading = max(readings, key=lambda found: "utf_8" in found.could_be_from_charset, default=None)
    if reading is None or data.startswith((b"%PDF", b"{", b"<!", b"<?")):
        raise InputError(f"{source} is not a table: give a CSV, TSV, XLSX, XLS or ODS file.")
    text = str(reading)

    def rows(separator: str, strict: bool = False) -> Iterator[list[str]]:
        done = 0
        try:
            for row in csv.reader(
                io.StringIO(text, None), delimiter=separator, skipinitialspace=True, strict=strict
            ):
                done += 1
                yield row
        except csv.Error:
            if strict:
                raise InputError(
                    f"{source}, row {done + 1}: a quotation mark is out of place, or a cell never ends."
                ) from None

    def headings_known(separator: str) -> tuple[int, int]:
        top = [
            row[:MAX_COLUMNS] for row in islice(filter(any, islice(rows(separator), MAX_LINES)), HEADER_ROWS)
        ]
        return max((header_score([cell[:MAX_CELL] for cell in row]) for row in top), default=0), sum(
            len(row) > 1 for row in top
        )

    notes = []
    if not (data.isascii() or reading.encoding.startswith("utf")):
        notes.append(
            f'The text was read as {reading.encoding}. If a name looks wrong, save the file as "CSV UTF-8".'
        )
    return Grid(
        source, _lines(source, rows(max("\t;,|", key=headings_known), strict=True)), notes=tuple(notes)
    )


def _lines(source: str, rows: Iterable[list[str]]) -> list[Line]:
    lines: list[Line] = []
    count = 0
    for number, row in enumerate(rows, start=1):
        count += len(row) or 1
        if count > unpack.MAX_CELLS or len(lines) > MAX_LINES or any(row[MAX_COLUMNS:]):
            raise InputError(f"{source} is too large for a roster: the limits are {_TOO_LARGE}.")
        if any(row) and any(cells := tuple(cell and _clean(cell) for cell in row[:MAX_COLUMNS])):
            lines.append(Line(number, cells))
    return lines


def _clean(cell: str) -> str:
    text = _SPACE.sub(" ", _INVISIBLE.sub("", unicodedata.normalize("NFC", cell[:MAX_CELL]))).strip()
    # Exports, ours too, put an apostrophe before text that a spreadsheet would run as a formula.
    return re.sub(r"^'(?=[=+@-])", "", text)
