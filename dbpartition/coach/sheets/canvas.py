"""A page as a PNG in the app, which has no PDF renderer and lets the browser draw."""

import math
import struct
import zlib

import js
from pyodide.ffi import to_js

from dbpartition.coach.sheets.fonts import BOLD, REGULAR
from dbpartition.coach.sheets.layout import INK, WHITE, Page

_MAX_PIXELS = 16e6
"""An iPhone has no larger canvas."""

_RGBA = 4

for _face in (REGULAR, BOLD):
    js.fonts.add(js.FontFace.new(_face.family, to_js(_face.path.read_bytes())))


def png(page: Page, scale: float, generator: str) -> bytes:
    """What our fonts lack is drawn in the device's own."""
    scale = min(scale, math.sqrt(_MAX_PIXELS / (page.width * page.height)))
    width = round(page.width * scale)
    height = round(page.height * scale)
    pen = js.OffscreenCanvas.new(width, height).getContext("2d")
    pen.fillStyle = WHITE
    pen.fillRect(0, 0, width, height)
    pen.scale(scale, scale)
    pen.strokeStyle = INK
    for shape in page.shapes:
        outline = js.Path2D.new(f"M{' '.join(f'{x},{y}' for x, y in shape.points)}Z")
        pen.fillStyle = shape.fill
        pen.fill(outline)
        if shape.stroke:
            pen.lineWidth = shape.stroke
            pen.stroke(outline)
    for text in page.texts:
        pen.font = f"{text.size}px {(BOLD if text.bold else REGULAR).family}, sans-serif"
        pen.fillStyle = text.colour
        pen.textAlign = "center" if text.centred else "left"
        pen.fillText(text.text, text.x, text.y + 0.3 * text.size)
    return _encoded(pen.getImageData(0, 0, width, height).data.to_bytes(), width, height, generator)


def _encoded(pixels: bytes, width: int, height: int, generator: str) -> bytes:
    """The browser's own encoder answers only later, and a job cannot wait."""
    stride = width * _RGBA
    rows = b"".join(b"\0" + pixels[start : start + stride] for start in range(0, len(pixels), stride))
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0),
        b"tEXtSoftware\0" + generator.encode(),
        b"IDAT" + zlib.compress(rows, 3),
        b"IEND",
    )
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
