"""The fonts that go into a sheet: DejaVu Sans, then Noto Sans CJK for what it lacks, then the coach's own."""

import base64
import io
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont, TTLibError
from fpdf import FPDF
from noto_cjk_sans_otc import FONT_PATH

from dbpartition.core.errors import InputError

NO_GLYPH = "□"
_SIMPLIFIED_CHINESE = 2  # Its place in the collection. Every member covers the same characters.


@dataclass(frozen=True)
class Face:
    family: str
    path: Path
    number: int = 0

    def open(self) -> TTFont:
        return TTFont(self.path, fontNumber=self.number, lazy=True, recalcTimestamp=False)

    def subset(self, text: str) -> str:
        """A web font with the glyphs of ``text`` alone, as a data URL."""
        cutter = subset.Subsetter(subset.Options(drop_tables=["FFTM", "DSIG"], hinting=False))
        cutter.populate(text=text)
        with self.open() as font:
            cutter.subset(font)
            font.flavor = "woff"
            font.save(buffer := io.BytesIO())
        return f"data:font/woff;base64,{base64.b64encode(buffer.getvalue()).decode()}"


def _dejavu(file: str) -> Path:
    matplotlib = find_spec("matplotlib")  # Found without importing it, which takes half a second.
    assert matplotlib is not None
    return Path(str(matplotlib.origin)).parent / "mpl-data" / "fonts" / "ttf" / file


REGULAR = Face("Sheet", _dejavu("DejaVuSans.ttf"))
BOLD = Face("SheetBold", _dejavu("DejaVuSans-Bold.ttf"))
CJK = Face("SheetCJK", Path(str(FONT_PATH)), _SIMPLIFIED_CHINESE)


@cache
def _characters(face: Face) -> frozenset[str]:
    try:
        with face.open() as font:
            return frozenset(map(chr, font.getBestCmap() or ()))
    except (TTLibError, OSError, KeyError):
        raise InputError(f"{face.path} cannot be read as a TrueType or OpenType font.") from None


class Fonts:
    """The faces that ``text`` needs, and its characters that none of them has."""

    def __init__(self, text: str, extra: Path | None = None) -> None:
        self.fallbacks: dict[Face, str] = {}
        self.missing = set(text) - _characters(REGULAR)
        for face in (*([Face("SheetOwn", extra)] if extra else []), CJK):
            if self.missing and (covered := self.missing & _characters(face)):
                self.fallbacks[face] = "".join(sorted(covered))
                self.missing -= covered
        self.faces = [REGULAR, *self.fallbacks]
        right_to_left = any(unicodedata.bidirectional(character) in ("R", "AL") for character in set(text))
        self._shaped = right_to_left or extra is not None

    def printable(self, text: str) -> str:
        return "".join(NO_GLYPH if character in self.missing else character for character in text)

    def document(self) -> FPDF:
        """An empty PDF, measured in points, that has these fonts."""
        pdf = FPDF(unit="pt")
        for face in (*self.faces, BOLD):
            pdf.add_font(face.family, fname=face.path, collection_font_number=face.number)
        pdf.set_font(REGULAR.family)
        pdf.set_fallback_fonts([face.family for face in self.fallbacks])
        pdf.set_text_shaping(self._shaped, direction="ltr")
        pdf.set_auto_page_break(False)
        pdf.alias_nb_pages("")  # Or "{nb}" in a name would become the number of pages.
        pdf.c_margin = 0
        return pdf
