"""The drawn sheets: PDF, and all the boats in one SVG or PNG."""

import io
import math
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path

from fpdf import FPDF

from dbpartition.coach.sheets.content import Sheets
from dbpartition.coach.sheets.fonts import BOLD, REGULAR, Fonts
from dbpartition.coach.sheets.layout import INK, PAPERS, Layout, Page
from dbpartition.coach.sheets.list_layout import list_pages
from dbpartition.coach.sheets.markup import fill_template

_PIXELS_PER_POINT = 2
_MAX_PIXELS = 30e6


class Printer:
    """Lays the sheets out with the fonts that they need, and draws them once."""

    def __init__(self, sheets: Sheets, paper: str, font: Path | None) -> None:
        self.sheets = sheets
        self.fonts = Fonts(sheets.wording, font)
        self.document = self.fonts.document()
        width_of = cache(lambda character: self._width(self.fonts.printable(character)))
        self.layout = Layout(
            sheets.title, sheets.caution, *PAPERS[paper], measure=lambda text: sum(map(width_of, text))
        )

    def pdf(self) -> bytes:
        """Each boat's backup page follows it, so that it prints on the back."""
        layout = self.layout
        if self.sheets.listing:
            return self._drawn(list_pages(layout, self.sheets.listing))
        return self._drawn(
            [
                page
                for boat in self.sheets.boats
                for page in (layout.boat_page(boat), *layout.backup_pages(boat))
            ]
        )

    def png(self) -> bytes:
        page = self._poster()
        if sys.platform == "emscripten":
            from dbpartition.coach.sheets import canvas

            return canvas.png(page, _PIXELS_PER_POINT, self.sheets.generator)
        import pypdfium2
        from PIL.PngImagePlugin import PngInfo

        about = PngInfo()
        about.add_text("Software", self.sheets.generator)
        scale = min(_PIXELS_PER_POINT, math.sqrt(_MAX_PIXELS / (page.width * page.height)))
        with pypdfium2.PdfDocument(self._drawn([page])) as document:
            document[0].render(scale=scale).to_pil().save(buffer := io.BytesIO(), "PNG", pnginfo=about)
        return buffer.getvalue()

    def svg(self) -> bytes:
        """Names stay as they are: a viewer may have a glyph that the embedded fonts lack."""
        page = self._poster()
        used = "".join(text.text for text in page.texts)
        faces = {face.family: face.subset(used) for face in (*self.fonts.faces, BOLD)}
        families = [face.family for face in self.fonts.faces]
        return fill_template(
            "boats.svg.jinja",
            generator=self.sheets.generator,
            page=page,
            faces=faces,
            families=families,
            bold=BOLD.family,
            ink=INK,
        )

    def _width(self, text: str) -> float:
        self.document.set_font(REGULAR.family, size=100)
        return self.document.get_string_width(text) / 100

    def _poster(self) -> Page:
        """The boats' pages side by side: a heat a row where it has several boats, and else up to three."""
        if self.sheets.listing:
            pages = list_pages(self.layout, self.sheets.listing)
            boats = 0
        else:
            pages = [self.layout.boat_page(boat) for boat in self.sheets.boats]
            boats = max(boat.boat or 0 for boat in self.sheets.boats)
        across = boats or min(len(pages), 2 if len(pages) == 4 else 3)
        width = self.layout.width
        height = self.layout.height
        poster = Page(across * width, math.ceil(len(pages) / across) * height)
        for number, page in enumerate(pages):
            dx = number % across * width
            dy = number // across * height
            poster.shapes += [
                replace(s, points=tuple((x + dx, y + dy) for x, y in s.points)) for s in page.shapes
            ]
            poster.texts += [replace(text, x=text.x + dx, y=text.y + dy) for text in page.texts]
        return poster

    def _drawn(self, pages: list[Page]) -> bytes:
        pdf: FPDF = self.document
        pdf.set_title(self.sheets.title or "Lineup")
        pdf.set_creator(self.sheets.generator)
        pdf.set_draw_color(INK)
        for page in pages:
            pdf.add_page(format=(page.width, page.height))
            for shape in page.shapes:
                pdf.set_fill_color(shape.fill)
                pdf.set_line_width(shape.stroke)
                pdf.polygon(list(shape.points), style="DF" if shape.stroke else "F")
            for text in page.texts:
                pdf.set_font((BOLD if text.bold else REGULAR).family, size=text.size)
                pdf.set_text_color(text.colour)
                line = self.fonts.printable(text.text)
                left = text.x - pdf.get_string_width(line) / 2 if text.centred else text.x
                pdf.set_xy(left, text.y - text.size / 2)
                pdf.cell(h=text.size, text=line)
        return bytes(pdf.output())
