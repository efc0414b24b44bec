"""A list's tables on pages, from top to bottom and, for cards, in two columns."""

from collections.abc import Sequence
from dataclasses import dataclass

from dbpartition.coach.sheets.content import Listing, Table
from dbpartition.coach.sheets.layout import (
    BOLDER,
    GREY,
    HULL,
    INK,
    LEADING,
    MARGIN,
    WHITE,
    Layout,
    Page,
    Text,
)

_SIZES = (11, 10, 9, 8, 7.5)
_BROKEN_SIZE = 8.5
_CARD_SIZE = 9
_GUTTER = 18
_GAP = 12
_PAD = 3


@dataclass(frozen=True)
class _Row:
    """Each cell's lines."""

    cells: list[list[str]]
    height: float


def list_pages(layout: Layout, listing: Listing) -> list[Page]:
    flow = _Flow(layout, listing)
    for table in listing.tables:
        flow.add(table)
    return flow.pages


class _Flow:
    """``x`` and ``y`` are where the next thing goes."""

    column: int
    x: float
    y: float
    top: float

    def __init__(self, layout: Layout, listing: Listing) -> None:
        self.layout = layout
        self.listing = listing
        self.columns = 2 if listing.as_cards else 1
        self.width = (layout.inner - _GUTTER * (self.columns - 1)) / self.columns
        self.bottom = layout.height - MARGIN
        self.pages: list[Page] = []
        self._turn_page()

    def add(self, table: Table) -> None:
        """A table that does not fit what is left starts afresh, and a long one repeats its headings."""
        size = self._size(table)
        widths = self._widths(table, size)
        head = [] if self.listing.as_cards else [self._row(table.headings, widths, size, BOLDER)]
        rows = [self._row(cells, widths, size) for cells in table.rows]
        title = self.layout.wrap(table.title, self.width / (size + 2))
        note = self.layout.wrap(table.note, self.width / (size - 1))
        height = LEADING * ((size + 2) * len(title) + (size - 1) * len(note)) + _PAD
        height += sum(row.height for row in (*head, *rows))
        if self.y > self.top and (self.listing.page_each or self.y + height > self.bottom):
            self._next_column()
        self.y = self.pages[-1].paragraph(self.x, self.y, title, size + 2)
        if not self.listing.as_cards:
            self.y = self.pages[-1].paragraph(self.x, self.y, note, size - 1, GREY) + _PAD
        for number, row in enumerate(rows):
            overflows = self.y + row.height > self.bottom
            if overflows:
                self._next_column()
            for heading in head if overflows or not number else ():
                self._draw(heading, widths, size, table.centred, INK)
            self._draw(row, widths, size, table.centred, WHITE if number % 2 else HULL)
        if self.listing.as_cards:
            self.y = self.pages[-1].paragraph(self.x + _PAD, self.y, note, size - 1, GREY)
        self.y += _GAP

    def _size(self, table: Table) -> float:
        """The largest at which the table needs one page and no line is broken; or else a small one."""
        if self.listing.as_cards:
            return _CARD_SIZE
        room = self.bottom - self.top - 60
        wide = [size for size in _SIZES if sum(self._natural(table.headings, table.rows, size)) <= self.width]
        whole = [size for size in wide if len(table.rows) * _height(1, size) <= room]
        return next(iter(whole or wide[-3:] or [_SIZES[-1] if table.centred else _BROKEN_SIZE]))

    def _natural(self, headings: Sequence[str], rows: Sequence[Sequence[str]], size: float) -> list[float]:
        """Headings may be broken between words."""
        measure = self.layout.measure
        return [
            2 * _PAD
            + size * max(*(BOLDER * measure(word) for word in heading.split()), *map(measure, cells), 0)
            + 0.1
            for heading, *cells in zip(headings, *rows, strict=True)
        ]

    def _widths(self, table: Table, size: float) -> list[float]:
        """The widest columns give way, and all share what is left over. Cards have the same widths."""
        alike = self.listing.tables if self.listing.as_cards else [table]
        natural = self._natural(table.headings, list({row for one in alike for row in one.rows}), size)
        room = self.width
        for done, width in enumerate(sorted(natural)):
            if width > (share := room / (len(natural) - done)):
                return [min(own, share) for own in natural]
            room -= width
        return [width + room / len(natural) for width in natural]

    def _row(self, cells: Sequence[str], widths: Sequence[float], size: float, wider: float = 1) -> _Row:
        lines = [
            self.layout.wrap(cell, (width - 2 * _PAD) / (size * wider))
            for cell, width in zip(cells, widths, strict=True)
        ]
        return _Row(lines, _height(max(1, *map(len, lines)), size))

    def _draw(self, row: _Row, widths: Sequence[float], size: float, centred: bool, fill: str) -> None:
        page = self.pages[-1]
        page.box(self.x, self.y, self.width, row.height, fill, 0)
        x = self.x
        for column, (lines, width) in enumerate(zip(row.cells, widths, strict=True)):
            middle = centred and column > 0
            for number, line in enumerate(lines):
                y = self.y + (row.height - len(lines) * size * LEADING) / 2 + (number + 0.5) * size * LEADING
                colour = WHITE if fill == INK else INK
                page.texts.append(
                    Text(x + (width / 2 if middle else _PAD), y, line, size, colour, middle, fill == INK)
                )
            x += width
        self.y += row.height

    def _next_column(self) -> None:
        self.column += 1
        if self.column == self.columns:
            self._turn_page()
        self.x = MARGIN + self.column * (self.width + _GUTTER)
        self.y = self.top

    def _turn_page(self) -> None:
        page, self.top = self.layout.new_page(self.listing.heading)
        self.pages.append(page)
        self.column = 0
        self.x = MARGIN
        self.y = self.top


def _height(lines: int, size: float) -> float:
    return lines * size * LEADING + (size - 7) * 1.2
