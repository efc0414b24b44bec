"""Where everything stands on a page, in points from its top left. PDF, SVG and PNG all draw this."""

from collections.abc import Callable
from dataclasses import dataclass, field

from dbpartition.coach.calls import EVERYONE_ELSE_STAYS
from dbpartition.coach.legality import Status
from dbpartition.coach.sheets.content import BACKUP_HINT, BACKUP_TITLE, Answer, BoatSheet, Place

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
INK = "#14202b"
GREY = "#55626e"
WHITE = "#ffffff"
HULL = "#e3edf4"
RED = "#b3261e"
HIGHLIGHT = "#ffe680"

_USUAL_HINT = "Whoever is not named stays, and the boat is ready unless the answer says not."
MARGIN = 36
LEADING = 1.25
BOLDER = 1.18
"""How much wider bold text is."""
_NAME_SIZES = (19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5)
_FOOT_SIZES = (12, 11, 10, 9, 8, 7, 6)


@dataclass(frozen=True)
class Text:
    """One line. ``y`` is its middle, and ``x`` its left end, or its centre if it is ``centred``."""

    x: float
    y: float
    text: str
    size: float
    colour: str = INK
    centred: bool = False
    bold: bool = False


@dataclass(frozen=True)
class Shape:
    points: tuple[tuple[float, float], ...]
    fill: str
    stroke: float


@dataclass
class Page:
    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)

    def box(self, x: float, y: float, width: float, height: float, fill: str, stroke: float) -> None:
        self.shapes.append(
            Shape(((x, y), (x + width, y), (x + width, y + height), (x, y + height)), fill, stroke)
        )

    def paragraph(
        self, x: float, top: float, lines: list[str], size: float, colour: str = INK, centred: bool = False
    ) -> float:
        """Write lines downwards from ``top``, and return their bottom."""
        step = size * LEADING
        self.texts += [
            Text(x, top + (n + 0.5) * step, line, size, colour, centred) for n, line in enumerate(lines)
        ]
        return top + len(lines) * step


@dataclass(frozen=True)
class Layout:
    """``measure`` gives the width of a text at size 1."""

    title: str
    caution: str
    width: float
    height: float
    measure: Callable[[str], float]

    @property
    def inner(self) -> float:
        return self.width - 2 * MARGIN

    def boat_page(self, boat: BoatSheet) -> Page:
        page, top = self.new_page(boat.heading)
        size, lines = self._fit([f"{boat.verdict} {boat.details}"], self.inner, 48, (14, 12, 10, 8))
        top = (
            page.paragraph(MARGIN, top, lines, size, INK if boat.verdict.status == Status.READY else RED) + 2
        )
        notes = [*boat.scratched, boat.reserve_line]
        if any(place.changed for place in boat.places):
            notes.append(" ".join(["* Changed.", *boat.changes]))
        size, lines = self._fit(notes, self.inner, self.height / 5, _FOOT_SIZES)
        bottom = self.height - MARGIN - len(lines) * size * LEADING
        self._hull(page, boat, top, bottom - 10)
        page.paragraph(MARGIN, bottom, lines, size)
        return page

    def backup_pages(self, boat: BoatSheet) -> list[Page]:
        """One page if the answers fit at a size that can be read, and more if not."""
        for size in (11, 10, 9, 8):
            pages = self._backup_pages(boat, size)
            if len(pages) == 1:
                return pages
        return self._backup_pages(boat, 10)

    def new_page(self, heading: str) -> tuple[Page, float]:
        page = Page(self.width, self.height)
        size, lines = self._fit([heading], self.inner / BOLDER, 26, (20, 17, 14, 12, 10))
        top = MARGIN + 10 - (len(lines) - 1) * size * LEADING / 2
        page.texts += [
            Text(MARGIN, top + number * size * LEADING, line, size, bold=has_bold(line))
            for number, line in enumerate(lines)
        ]
        if self.caution:
            page.texts.append(Text(MARGIN, MARGIN - 11, self.caution, 10, RED, bold=True))
        size, lines = self._fit([self.title], self.inner, 32, (13, 12, 11, 10))
        return page, page.paragraph(MARGIN, MARGIN + 26, lines, size, GREY) + 4

    def _hull(self, page: Page, boat: BoatSheet, top: float, bottom: float) -> None:
        middle = self.width / 2
        gutter = 36
        bow = 48
        stern = 26
        left = MARGIN + gutter
        right = self.width - MARGIN - gutter
        step = min((bottom - top - bow - stern) / (len(boat.rows) + 2), 88)
        first = top + bow + step
        last = top + bow + step * (len(boat.rows) + 1)
        end = last + step + stern
        quarter = (right - left) / 4
        side = [
            (quarter + 24, first - step - 6),
            (2 * quarter, first - 2),
            (2 * quarter, last + 2),
            (quarter + 24, end - stern + 4),
            (quarter / 2, end),
        ]
        outline = [
            (middle, top),
            *((middle + dx, y) for dx, y in side),
            *((middle - dx, y) for dx, y in side[::-1]),
        ]
        page.shapes.append(Shape(tuple(outline), HULL, 1.5))
        page.texts.append(Text(middle, top + 28, "▲ BOW", 15, centred=True, bold=True))
        page.texts.append(Text(middle, end - 12, "STERN", 10, GREY, centred=True, bold=True))
        width = 2 * quarter - 9
        for place, y in ((boat.drummer, first - step), (boat.steer, last)):
            self._seat(page, boat, place, middle - width / 2, y, width, step, caption=place.seat.upper())
        for number, row in enumerate(boat.rows):
            y = first + number * step
            for place, x, label_x in zip(
                row, (left + 6, middle + 3), (left - gutter / 2, right + gutter / 2), strict=True
            ):
                self._seat(page, boat, place, x, y, width, step)
                page.texts.append(Text(label_x, y + step / 2, place.seat, 13, centred=True, bold=True))

    def _seat(
        self,
        page: Page,
        boat: BoatSheet,
        place: Place,
        x: float,
        y: float,
        width: float,
        step: float,
        caption: str = "",
    ) -> None:
        # The star and the heavy frame survive a printer without colour.
        page.box(
            x, y + 2, width, step - 4, HIGHLIGHT if place.changed else WHITE, 2.5 if place.changed else 0.7
        )
        if caption:
            page.texts.append(Text(x + width / 2, y + 10, caption, 8, GREY, centred=True, bold=True))
            y += 10
            step -= 10
        label = f"{boat.label(place)} *" if place.changed else boat.label(place)
        size, lines = self._fit([label], width - 12, step - 6, _NAME_SIZES)
        top = y + (step - len(lines) * size * LEADING) / 2
        page.paragraph(x + width / 2, top, lines, size, INK if place.name else GREY, centred=True)

    def _backup_pages(self, boat: BoatSheet, size: float) -> list[Page]:
        pages: list[Page] = []
        y = self.height
        seat_width = 5.8 * size
        name_width = 125
        pad = size / 3
        for number, place in enumerate(boat.backups):
            moves = _brief(place.backup) if place.backup else ""
            name = self.wrap(place.name or "", (name_width - 8) / size)
            answer = self.wrap(moves, (self.inner - seat_width - name_width - 4) / size)
            height = max(len(name), len(answer)) * size * LEADING + 2 * pad
            if y + height > self.height - MARGIN:
                page, y = self.new_page(f"{boat.name}: {BACKUP_TITLE.lower()}")
                y = page.paragraph(MARGIN, y, [BACKUP_HINT, _USUAL_HINT], 10, GREY) + 6
                pages.append(page)
            pages[-1].box(MARGIN, y, self.inner, height, WHITE if number % 2 else HULL, 0)
            for x, lines in ((4, [place.seat]), (seat_width, name), (seat_width + name_width, answer)):
                pages[-1].paragraph(MARGIN + x, y + pad, lines, size)
            y += height
        return pages

    def _fit(
        self, texts: list[str], width: float, height: float, sizes: tuple[int, ...]
    ) -> tuple[float, list[str]]:
        """The largest size at which the texts fit a box, and their lines. What never fits is cut."""
        longest = max((self.measure(word) for text in texts for word in text.split()), default=0)
        for size in [size for size in sizes if size * longest <= width] or sizes:
            lines = [line for text in texts for line in self.wrap(text, width / size)]
            if len(lines) * size * LEADING <= height:
                return size, lines
        each = max(1, int(height / (size * LEADING)) // len(texts))
        wrapped = (self.wrap(text, width / size) for text in texts)
        return size, [
            line for lines in wrapped for line in (lines if len(lines) <= each else [*lines[: each - 1], "…"])
        ]

    def wrap(self, text: str, width: float) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self.measure(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
                continue
            lines.append("")
            for character in word:
                if lines[-1] and self.measure(lines[-1] + character) > width:
                    lines.append("")
                lines[-1] += character
        return lines


def has_bold(text: str) -> bool:
    """The bold face has no fallback, so it is kept to Latin, Greek and Cyrillic. A race may be named in any script."""
    return all(ord(character) < 0x530 for character in text)


def _brief(answer: Answer) -> str:
    """An answer without what goes for most of them."""
    lines = [line for line in answer.lines if line != EVERYONE_ELSE_STAYS]
    return " ".join(lines if answer.verdict.status == Status.READY else [str(answer.verdict), *lines])
