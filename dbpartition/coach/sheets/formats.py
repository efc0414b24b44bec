"""One way in to every format."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dbpartition.coach.legality import broken_rules
from dbpartition.coach.model.hints import GiveFont
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.problems import Note
from dbpartition.coach.sheets import tables
from dbpartition.coach.sheets.content import Progress, Sheets, gather
from dbpartition.coach.sheets.layout import PAPERS
from dbpartition.core.errors import InputError
from dbpartition.runtime.files import write_atomically

MEDIA_TYPES = {
    "pdf": "application/pdf",
    "html": "text/html",
    "png": "image/png",
    "svg": "image/svg+xml",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
    "txt": "text/plain",
}
_WITH_BACKUPS = frozenset({"pdf", "html"})
_WITH_FONTS = frozenset({"pdf", "png"})
_MAY_BE_ROSTERS = frozenset({"csv", "xlsx", "txt"})


@dataclass(frozen=True)
class Options:
    """``weights`` puts weights and gaps on the sheets. ``font`` is for scripts that ours do not cover."""

    title: str = ""
    heat: int | None = None
    paper: str = "a4"
    weights: bool = False
    backups: bool = True
    font: Path | None = None
    progress: Progress | None = field(default=None, compare=False)


def render(saved: Lineup | Plan, kind: str, options: Options | None = None) -> bytes:
    """A lineup or a plan in one of the ``MEDIA_TYPES``."""
    options = options or Options()
    return _rendered(_content(saved, [kind], options), kind, options)


def warnings(saved: Lineup | Plan, kinds: Sequence[str], options: Options | None = None) -> list[Note]:
    """What the coach should know before handing these sheets out."""
    options = options or Options()
    found = [Note(f"A rule is broken: {broken.text}") for broken in broken_rules(saved)]
    if _WITH_FONTS.intersection(kinds):
        from dbpartition.coach.sheets.fonts import NO_GLYPH, Fonts

        sheets = gather(saved, title=options.title, heat=options.heat)
        missing = Fonts(sheets.wording, options.font).missing
        names = (place.name or "" for boat in sheets.boats for place in (*boat.places, *boat.reserves))
        found += [
            Note(
                f'The fonts have no "{"".join(filter(missing.__contains__, name))}", so "{name}" prints '
                f"with {NO_GLYPH} in PDF and PNG.",
                GiveFont(),
            )
            for name in dict.fromkeys([sheets.title, *names])
            if missing.intersection(name)
        ]
    return found


def kind_of(path: Path) -> str:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in MEDIA_TYPES:
        raise InputError(f"{path}: the name must end in one of {', '.join(f'.{k}' for k in MEDIA_TYPES)}.")
    return kind


def export(saved: Lineup | Plan, paths: Sequence[Path], options: Options, force: bool = False) -> None:
    """Write each path in the format of its suffix. Nothing is written until all are rendered."""
    kinds = {path: kind_of(path) for path in paths}
    for path, kind in kinds.items():
        if kind in _MAY_BE_ROSTERS and path.exists() and not force:
            raise InputError(
                f"{path} exists, and could be a roster. Choose another name, or replace it with --force."
            )
    sheets = _content(saved, list(kinds.values()), options)
    for path, content in {path: _rendered(sheets, kind, options) for path, kind in kinds.items()}.items():
        write_atomically(path, content)


def _content(saved: Lineup | Plan, kinds: list[str], options: Options) -> Sheets:
    for given, known in ((kinds, MEDIA_TYPES), ([options.paper], PAPERS)):
        if unknown := set(given) - set(known):
            raise InputError(f'"{unknown.pop()}" is not one of {", ".join(known)}.')
    backups = options.backups and not _WITH_BACKUPS.isdisjoint(kinds)
    return gather(
        saved,
        title=options.title,
        heat=options.heat,
        weights=options.weights,
        backups=backups,
        progress=options.progress,
    )


def _rendered(sheets: Sheets, kind: str, options: Options) -> bytes:
    match kind:
        case "txt":
            return tables.chat_text(sheets)
        case "csv":
            return tables.seat_chart(sheets)
        case "xlsx":
            return tables.workbook(sheets, options.paper)
        case "html":
            from dbpartition.coach.sheets.markup import phone_page

            return phone_page(sheets, options.font)
    from dbpartition.coach.sheets.pictures import Printer

    printer = Printer(sheets, options.paper, options.font)
    return {"pdf": printer.pdf, "png": printer.png, "svg": printer.svg}[kind]()
