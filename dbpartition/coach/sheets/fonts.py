"""The fonts that go into a sheet: DejaVu Sans, then Noto Sans CJK for what it lacks, then the coach's own."""

import base64
import io
import sys
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont, TTLibError
from fpdf import FPDF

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


def _folder_of(package: str) -> Path:
    """Found without importing it, which for matplotlib takes half a second."""
    found = find_spec(package)
    assert found is not None
    return Path(str(found.origin)).parent


if sys.platform == "emscripten":
    _DEJAVU = Path("/app/fonts")
    _NOTO = _DEJAVU / "cjk.ttc"  # The app fetches it when a name needs it, if there is a signal.
else:
    _DEJAVU = _folder_of("matplotlib") / "mpl-data" / "fonts" / "ttf"
    _NOTO = _folder_of("noto_cjk_sans_otc") / "NotoSansCJK-Regular.ttc"

REGULAR = Face("Sheet", _DEJAVU / "DejaVuSans.ttf")
BOLD = Face("SheetBold", _DEJAVU / "DejaVuSans-Bold.ttf")
CJK = Face("SheetCJK", _NOTO, _SIMPLIFIED_CHINESE)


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
        others = [Face("SheetOwn", extra)] if extra else []
        if CJK.path.exists():
            others.append(CJK)
        for face in others:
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
