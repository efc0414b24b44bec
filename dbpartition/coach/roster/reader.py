"""Opening a file, or two that are joined, with what the coach has said about them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from dbpartition.coach.model.lineup import Seating
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Roster
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.questions import Question, Settings, StatedUnit
from dbpartition.coach.roster import cells
from dbpartition.coach.roster.grids import File, Grid
from dbpartition.coach.roster.headings import Choices, parse_choices
from dbpartition.coach.roster.layout.columns import chosen_columns, is_chart
from dbpartition.coach.roster.layout.header import best_headings
from dbpartition.coach.roster.layout.panels import tables_in
from dbpartition.coach.roster.layout.sheets import Sheet, choose_sheets, is_weighed
from dbpartition.coach.roster.meaning.evidence import IsMember
from dbpartition.coach.roster.people.joining import Join
from dbpartition.coach.roster.steps import WHERE_AND_WHEN, joined_people, own_people
from dbpartition.coach.roster.tables import find_sheet
from dbpartition.coach.roster.vocabulary import plain
from dbpartition.core.errors import InputError


def read_roster(
    path: str | Path,
    *,
    unit: StatedUnit | None = None,
    columns: Sequence[str] | None = None,
    sheet: str | Sequence[str] | None = None,
    heat: int | None = None,
    boat: int | None = None,
    date: str | None = None,
    encoding: str | None = None,
    weights: Mapping[str, str] | None = None,
    data: bytes | None = None,
) -> Roster:
    """Read a CSV, TSV, XLSX, XLS or ODS file. With ``data``, ``path`` is only the name for messages.

    ``columns`` are ``"meaning=Heading"``. ``heat`` and ``boat`` choose from a chart of several boats.
    ``weights`` are for those whose cell has an unusual one, as in ``{"Ada": "36 kg checked"}``.
    """
    given = tuple(f"{name}={weight}" for name, weight in (weights or {}).items())
    sheets = (sheet,) if isinstance(sheet, str) else tuple(sheet or ())
    settings = Settings(unit, tuple(columns or ()), sheets, heat, boat, date, encoding, given)
    return read_crew(File(path, data), settings=settings, seated=True)


def read_crew(
    file: str | Path | File,
    roster: str | Path | Roster | None = None,
    settings: Settings = Settings(),
    seated: bool = False,
) -> Roster:
    """A file's own people, or all of ``roster`` with the file's answers.

    With ``seated``, a chart gives the seats of one boat. Without, it is only a list of people.
    """
    if settings.unit not in (None, "kg", "lb", "jin"):
        raise InputError(f'The unit "{settings.unit}" is not kg, lb or jin.')
    file = file if isinstance(file, File) else File(file)
    if roster is not None and not isinstance(roster, Roster):
        return _read_both(file, File(roster), settings, seated)
    if roster is None:
        return own_people(_opened(file, settings), settings, seated)
    join = Join(roster)
    return joined_people(_opened(file, settings, join.members), join, settings, seated)


def read_club(file: str | Path | File, settings: Settings = Settings()) -> Roster:
    """Read a roster's people, with no thought of who is coming."""
    sheets = _opened(file if isinstance(file, File) else File(file), settings)
    return own_people(sheets, settings, seated=False, answered=True)


def read_last_heat(chart: str | Path | File, club: Roster, settings: Settings = Settings()) -> list[Seating]:
    """Return the seating of each boat in a chart's last heat."""
    try:
        people = read_crew(chart, club, settings, seated=True).people
    except Problem as problem:
        answers = problem.hint.answers if isinstance(problem.hint, Question) else ()
        if not answers or answers[0].setting not in ("heat", "boat"):
            raise
        chosen = answers[-1:] if answers[0].setting == "heat" else answers
        return [
            seating for answer in chosen for seating in read_last_heat(chart, club, settings.answered(answer))
        ]
    return [{person.seat: person.name for person in people if person.seat}]


def needs_roster(file: File, settings: Settings) -> bool:
    """Whether a file only seats people or says who is coming, and does not describe them."""
    choices = parse_choices(settings.columns)
    sheets = _sheets(_grids(file, choices, settings.encoding), choices)
    table = choose_sheets(sheets, settings.sheets, joined=False, wants_chart=False)[0][0]
    is_described = not table.columns.keys().isdisjoint({"weight", "side", "preferred_side", "left", "gender"})
    return not is_weighed(table) and (is_chart(table) or not is_described)


def ticked(roster: Roster, heading: str) -> set[str]:
    """Who has a yes in a further column of the roster's file."""
    found = [known for known in roster.cells if known == heading]
    found = found or [known for known in roster.cells if plain(known) == plain(heading)]
    if not found:
        raise InputError(
            f'{roster.reading.source} has no column "{heading}". Its headings are {_all(roster.cells)}.'
        )
    column = {name: cell for name, cell in roster.cells[found[0]].items() if not cells.is_blank(cell)}
    for name, cell in column.items():
        if not cells.understood(cell):
            raise InputError(f'{roster.rows[name]}: "{cell[:60]}" under "{found[0]}" is not yes or no.')
    return {name for name, cell in column.items() if cells.flag(cell)}


def _all(headings: Iterable[str]) -> str:
    return listed([f'"{heading}"' for heading in headings], most=40) or "missing"


def _opened(file: File, settings: Settings, is_member: IsMember | None = None) -> list[Sheet]:
    choices = parse_choices(settings.columns)
    sheets = _sheets(_grids(file, choices, settings.encoding), choices, is_member)
    _check_choices(choices, sheets)
    return sheets


def _grids(file: File, choices: Choices, encoding: str | None) -> list[Grid]:
    return file.grids(lambda lines: best_headings(lines, choices)[0], encoding)


def _sheets(grids: list[Grid], choices: Choices, is_member: IsMember | None = None) -> list[Sheet]:
    return [tables_in(grid, choices, is_member) for grid in grids]


def _check_choices(choices: Choices, sheets: list[Sheet]) -> None:
    tables = [table for sheet in sheets for table in sheet]
    for _, heading in choices:
        if not any(chosen_columns(table, heading) for table in tables):
            sources = " or ".join(dict.fromkeys(table.grid.source for table in tables))
            headings = [*dict.fromkeys(cell for table in tables for cell in table.header.cells if cell)]
            raise InputError(
                f'There is no column "{heading}" in {sources}. The headings are {_all(headings)}.'
            )


def _read_both(file: File, club_file: File, settings: Settings, seated: bool) -> Roster:
    """Join two files. Each setting is for the one that it fits, and a column's number is mostly the roster's."""
    choices = parse_choices(settings.columns)
    of_club = [choice for choice in choices if choice[0] not in WHERE_AND_WHEN or not _is_number(choice[1])]
    of_file = [choice for choice in choices if choice[0] in WHERE_AND_WHEN or not _is_number(choice[1])]
    club_grids = _grids(club_file, of_club, club_file.unless_unicode(settings.encoding))
    grids = _grids(file, of_file, file.unless_unicode(settings.encoding))
    club_sheets = _sheets(club_grids, of_club)
    _check_choices(choices, [*club_sheets, *_sheets(grids, of_file)])
    weighed = [sheet[0].grid for sheet in club_sheets if is_weighed(sheet[0])]
    own = tuple(
        name
        for name in settings.sheets
        if not find_sheet(grids, name) or find_sheet(club_grids, name) in weighed
    )
    about_club = Settings(settings.unit, sheets=own, date=settings.date, weights=settings.weights)
    about_file = replace(settings, sheets=tuple(name for name in settings.sheets if name not in own))
    join = Join(own_people(club_sheets, about_club, seated=False, answered=True))
    sheets = _sheets(grids, of_file, join.members)
    joined = joined_people(sheets, join, about_file, seated)
    if not (seated and any(person.seat for person in joined.people)):
        return joined
    # A chart has no answers, so the roster's own say who can stand in.
    join = Join(own_people(club_sheets, about_club, seated=False))
    return joined_people(sheets, join, about_file, seated)


def _is_number(heading: str) -> bool:
    return heading.isdecimal() or len(heading) == 1
