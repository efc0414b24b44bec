"""The formats that come from a template, in which all text is escaped."""

import hashlib
from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from dbpartition.coach.sheets.content import BACKUP_HINT, BACKUP_TITLE, Sheets
from dbpartition.coach.sheets.link import LONGEST, MOST_BYTES, VERSION

_TEMPLATES = Environment(
    loader=PackageLoader(__package__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def fill_template(name: str, **values: object) -> bytes:
    return _TEMPLATES.get_template(name).render(values).encode()


def phone_page(sheets: Sheets, font: Path | None) -> bytes:
    """It has no script, since the file previews of phones and chat apps often run none."""
    from dbpartition.coach.sheets.fonts import Fonts  # Its libraries are slow to import.

    first = next((boat for boat in sheets.boats if not boat.raced), sheets.boats[0])
    faces = {face.family: face.subset(text) for face, text in Fonts(sheets.wording, font).fallbacks.items()}
    if sheets.listing:
        return fill_template("lists.html.jinja", sheets=sheets, listing=sheets.listing, faces=faces)
    return fill_template(
        "phone.html.jinja",
        sheets=sheets,
        first=first,
        faces=faces,
        backup_title=BACKUP_TITLE,
        hint=BACKUP_HINT,
    )


def link_page() -> bytes:
    """The page that every link opens. It is one file, which shows the seats without waiting for any other."""
    limits = f"const VERSION = {VERSION}, LONGEST = {LONGEST}, MOST_BYTES = {MOST_BYTES};\n"
    script = limits + "".join(fill_template(name).decode() for name in ("link_reading.js", "link_page.js"))
    digest = b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return fill_template("link.html.jinja", script=script, script_hash=digest)
