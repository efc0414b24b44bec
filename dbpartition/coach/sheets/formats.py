"""One way in to every format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from pathlib import Path

from dbpartition.coach.legality import broken_rules
from dbpartition.coach.model.hints import GiveFont, GiveRoster
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import Member
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.problems import Note, Problem
from dbpartition.coach.sheets import list_tables, lists, tables
from dbpartition.coach.sheets.content import GENERATORS, Audience, Sheets
from dbpartition.coach.sheets.gathering import Progress, gather
from dbpartition.coach.sheets.layout import PAPERS
from dbpartition.coach.sheets.link import app_address, crew_link
from dbpartition.core.errors import InputError
from dbpartition.runtime.files import check_harmless, check_outputs, write_atomically

MEDIA_TYPES = {
    "pdf": "application/pdf",
    "html": "text/html",
    "png": "image/png",
    "svg": "image/svg+xml",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
    "txt": "text/plain",
}
SHOWN = ("boats", "day", "people", "officials")
_WITH_BACKUPS = frozenset({"pdf", "html"})
_WITH_FONTS = frozenset({"pdf", "png"})
_SIGNATURES = {
    "pdf": "/Creator ({})",
    "html": '<meta name="generator" content="{}">',
    "svg": "<metadata>{}</metadata>",
    "png": "tEXtSoftware\0{}",
}
"""Where a file of ours names its maker. Tables and text do not, since a coach may have edited them."""

_LARGEST_SHEET = 100_000_000


@dataclass(frozen=True)
class Options:
    """``weights`` and ``backups`` make a sheet the coach's own. ``font`` is for scripts that ours do not cover."""

    title: str = ""
    heat: int | None = None
    paper: str = "a4"
    weights: bool = False
    backups: bool = False
    font: Path | None = None
    progress: Progress | None = field(default=None, compare=False)
    show: str = "boats"
    """One of ``SHOWN``: the boats, the day at a glance, each person's races, or each crew's list."""
    members: Mapping[str, Member] | None = field(default=None, repr=False)
    """For the officials, from ``roster.read_members``."""


def render(saved: Lineup | Plan, kind: str, options: Options | None = None) -> bytes:
    """A lineup or a plan in one of the ``MEDIA_TYPES``."""
    options = options or Options()
    return _rendered(_content(saved, [kind], options), kind, options)


def link_to(saved: Lineup | Plan, address: str, *, title: str = "", heat: int | None = None) -> str:
    """The crew's link, which opens in the club's app at ``address``."""
    return crew_link(gather(saved, title=title, heat=heat), app_address(address), datetime.now())


def warnings(saved: Lineup | Plan, kinds: Sequence[str], options: Options | None = None) -> list[Note]:
    """What the coach should know before handing these sheets out."""
    options = options or Options()
    found = [Note(f"A rule is broken: {broken.text}") for broken in broken_rules(saved)]
    plan = as_plan(saved)
    for heat, boat, lineup in plan.to_race(options.heat):
        if not lineup.steer:
            where = "The boat" if plan.lone else plan.name_of(heat, boat)
            found.append(Note(f"{where} has no steer, and cannot launch."))
    return [*found, *map(Note, plan.shortfalls), *lacking(saved, kinds, options)]


def lacking(saved: Lineup | Plan, kinds: Sequence[str], options: Options) -> list[Note]:
    """Those of the :func:`warnings` that are about the sheets themselves: details or letters that they lack."""
    found: list[Note] = []
    if options.show == "officials":
        found += map(Note, lists.gaps_in(gather(saved, heat=options.heat), options.members or {}))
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
            for name in dict.fromkeys([sheets.title, *(boat.race for boat in sheets.boats), *names])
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
    check_outputs(list(kinds))
    for path, kind in kinds.items():
        check_harmless(path, partial(_harm, kind, _audience(kind, options)), force)
    content = _content(saved, list(kinds.values()), options)
    rendered = {path: _rendered(content, kind, options) for path, kind in kinds.items()}
    for path, data in rendered.items():
        write_atomically(path, data, private=is_private(kinds[path], options))


def is_private(kind: str, options: Options) -> bool:
    """Whether a sheet gives weights or personal details away, and so is not for the crew."""
    return _audience(kind, options) != "crew"


def _audience(kind: str, options: Options) -> Audience:
    if options.show != "boats":
        return "officials" if options.show == "officials" else "crew"
    return "coach" if options.weights or (options.backups and kind in _WITH_BACKUPS) else "crew"


def _harm(kind: str, audience: Audience, path: Path) -> str | None:
    """A sheet of ours can be made again. But a file is handed on by its name, to those whom it was made for."""
    if kind not in _SIGNATURES:
        return "exists, and could be a roster"
    with path.open("rb") as file:
        content = file.read(_LARGEST_SHEET)
    # In a PNG, the crew's signature is also the start of the others'.
    signed = [
        whom for whom, maker in GENERATORS.items() if _SIGNATURES[kind].format(maker).encode() in content
    ]
    if not signed:
        return "exists, and is not marked as a sheet of ours"
    if audience not in ("crew", signed[-1]):
        return f"may have been handed to the {signed[-1]}, and this sheet is for the {audience} alone"
    return None


def _content(saved: Lineup | Plan, kinds: list[str], options: Options) -> Sheets:
    for given, known in ((kinds, MEDIA_TYPES), ([options.paper], PAPERS), ([options.show], SHOWN)):
        if unknown := set(given) - set(known):
            raise InputError(f'"{unknown.pop()}" is not one of {", ".join(known)}.')
    if options.show != "boats":
        return _listed(gather(saved, title=options.title, heat=options.heat), options)
    backups = options.backups and not _WITH_BACKUPS.isdisjoint(kinds)
    return gather(
        saved,
        title=options.title,
        heat=options.heat,
        weights=options.weights,
        backups=backups,
        progress=options.progress,
    )


def _listed(sheets: Sheets, options: Options) -> Sheets:
    if options.show == "day":
        return replace(sheets, listing=lists.day_at_a_glance(sheets))
    if options.show == "people":
        return replace(sheets, listing=lists.own_races(sheets))
    if options.members is None:
        raise Problem(
            "A plan holds no years of birth or member numbers, so the officials' lists need the club's roster.",
            GiveRoster(),
        )
    return replace(sheets, listing=lists.crew_lists(sheets, options.members))


def _rendered(sheets: Sheets, kind: str, options: Options) -> bytes:
    sheets = replace(sheets, audience=_audience(kind, options))
    match kind:
        case "txt" if sheets.listing:
            return list_tables.chat_text(sheets, sheets.listing)
        case "csv" if sheets.listing:
            return list_tables.spreadsheet(sheets.listing)
        case "xlsx" if sheets.listing:
            return list_tables.workbook(sheets, sheets.listing, options.paper)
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
