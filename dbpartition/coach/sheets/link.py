"""The crew's link: an address whose fragment carries the names and the seats, so that no server sees them.

It is a stored format, which ``docs/sheets.md`` describes. ``link_reading.js`` is its reader.
"""

import json
import re
import zlib
from base64 import b32encode
from collections.abc import Mapping, Sequence
from datetime import datetime
from ipaddress import ip_address
from itertools import groupby
from typing import Any
from urllib.parse import quote, urlsplit

from dbpartition.coach.sheets.content import BoatSheet, Sheets, Turn
from dbpartition.core.errors import InputError

VERSION = 1
FOLDER = "crew"
"""Where the link's page is, in the app's site."""
LONGEST = 16_000
"""The most characters in a fragment."""
MOST_BYTES = 200_000
"""The most that a fragment may unpack to."""
LARGEST_CODE = 32
"""The version of QR code, 145 squares wide, beyond which a square has about two points of a phone's screen."""

_HOST = re.compile(r"([a-z0-9-]+\.)+[a-z0-9-]+")


def crew_link(sheets: Sheets, address: str, made: datetime) -> str:
    """Return the link to ``sheets`` for the app at ``address``."""
    people = sheets.people
    heats = [list(boats) for _, boats in groupby(sheets.boats, lambda boat: boat.heat)]
    content = _filled(
        title=sheets.title,
        made=int(made.timestamp()) // 60,
        names=list(people),
        news=sheets.news,
        heats=[
            _heat(boats, {name: turns[number] for name, turns in people.items()})
            for number, boats in enumerate(heats)
        ],
    )
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()
    # Capitals and digits alone: no chat app takes them for markup, and a QR code packs them tightest.
    fragment = f"{VERSION}.{b32encode(zlib.compress(text, 9)).decode().rstrip('=')}"
    if len(text) > MOST_BYTES or len(fragment) > LONGEST:
        raise InputError("That is too much for one link. Share one heat at a time, or the phone page.")
    return f"{address}{FOLDER}/#{fragment}"


def qr_code(link: str) -> str:
    """Return a link's QR code, as an SVG element."""
    import segno  # It is slow to import, in the app most of all.

    page, mark, fragment = link.partition("#")
    try:
        # Each part is packed in the mode that suits it. What is compressed looks random under any mask,
        # so the other seven are not tried.
        code = segno.make_qr([page + mark, fragment], mask=2)  # type: ignore[arg-type]
    except segno.DataOverflowError:
        code = None
    if code is None or int(code.version) > LARGEST_CODE:
        raise InputError("That is too much for a QR code that scans. Share the link, or choose one heat.")
    return code.svg_inline(omitsize=True, light="white", svgclass=None, lineclass=None)


def app_address(typed: str) -> str:
    """Return the address of a club's app from what was typed or pasted. It must be one that paddlers can reach."""
    typed = typed.strip()
    try:
        parts = urlsplit(typed if "://" in typed else f"https://{typed}")
        host = (parts.hostname or "").encode("idna").decode().rstrip(".")
        port = f":{parts.port}" if parts.port else ""
    except ValueError:
        host = ""
    if host and is_local(host):
        raise InputError(
            "No paddler can reach that address. Give the one at which your club's app is published."
        )
    if not _HOST.fullmatch(host) or parts.scheme != "https" or "@" in parts.netloc:
        raise InputError("Give the address of your club's app, as in https://ourclub.github.io/.")
    # A link that the crew was sent will do as well.
    folder = parts.path.removesuffix(f"/{FOLDER}/" if parts.fragment else "/index.html")
    return f"https://{host}{port}{quote(folder.rstrip('/'), safe='/%~')}/"


def is_local(host: str) -> bool:
    """Whether a host is this computer, or on its own network."""
    try:
        return not ip_address(host).is_global
    except ValueError:
        ending = host.rpartition(".")[2]
        return ending in ("localhost", "local") or ending.isdecimal()  # A browser reads 127.1 as 127.0.0.1.


def _heat(boats: Sequence[BoatSheet], turns: Mapping[str, Turn]) -> dict[str, Any]:
    """A person is their position among the names."""
    numbers = {name: number for number, name in enumerate(turns)}
    first = boats[0]
    told = dict(first.told)
    return _filled(
        race=first.race,
        start=first.start,
        mark=first.start_mark,
        lane=first.lane,
        listing=first.listed_as,
        raced=first.raced or any(boat.result for boat in boats),
        boats=[
            _filled(
                seats=[numbers.get(place.name or "", -1) for place in boat.places],
                note=boat.note,
                result=boat.result,
            )
            for boat in boats
        ],
        reserves=[numbers[name] for name, turn in turns.items() if turn.place and not turn.is_aboard],
        changed=[[numbers[name], told.get(name, "")] for name, turn in turns.items() if turn.changed],
    )


def _filled(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
