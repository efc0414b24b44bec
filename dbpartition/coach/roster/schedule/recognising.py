"""Telling a schedule from a list of people, where nobody has said what a file is."""

import re
from dataclasses import replace

from dbpartition.coach.roster.grids import File
from dbpartition.coach.roster.schedule import layout
from dbpartition.coach.roster.schedule.clues import has_lanes
from dbpartition.coach.roster.schedule.evidence import Evidence, lane_in
from dbpartition.coach.roster.schedule.rows import is_headed_race
from dbpartition.coach.roster.schedule.sifting import NO_EVIDENCE, by_evidence
from dbpartition.coach.roster.schedule.words import is_start, names_a_race
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import HEADINGS, plain
from dbpartition.core.errors import InputError

_OF_A_PERSON = {"name", "first_name", "last_name"}


def schedule_headings(file: File, encoding: str | None = None) -> tuple[str, ...]:
    """Return the headings by which a newer version of a schedule is known, however many lanes it has."""
    try:
        headings = _top_of(file, encoding).header.cells
    except InputError:
        return ()
    return tuple(sorted({plain(heading) for heading in headings if heading and not lane_in(heading)}))


def _top_of(file: File, encoding: str | None) -> Table:
    grid = layout.sheets_of(file, encoding)[0]
    return layout.table_in(replace(grid, lines=layout.glance(grid.lines)))


def is_schedule(file: File, encoding: str | None = None) -> bool:
    """Tell whether a file of unknown purpose lists races with their starts, and not people."""
    try:
        table = _top_of(file, encoding)
    except InputError:
        return False
    columns = [Evidence(table, place) for place in range(len(table.header.cells))]
    meanings = {column: HEADINGS.get(plain(column.heading)) for column in columns if column.named != "crew"}
    has_people = any(column.holds_teams for column in meanings if meanings[column] in _OF_A_PERSON)
    if has_people and ("seat" in meanings.values() or table.columns.keys().isdisjoint({"lane", "kind"})):
        return False
    if is_headed_race(table) and not has_people:
        return True
    if "time" not in table.columns and any(line.filled[1:] for line in table.grid.lines):
        return False
    rows = [row for row in by_evidence(table) if row.reason in ("", NO_EVIDENCE) and is_start(row.start)]
    are_stamps = any(row.day and re.search(r":\d\d:(?!00)\d\d", row.start) for row in rows)
    are_results = any(columns[place].may_be_results for place in table.columns.get("time", ()))
    races = [
        row
        for row in rows
        if not row.reason
        and (has_lanes(table) or any(map(names_a_race, row.line.cells)) or table.cell(row.line, "kind"))
    ]
    return bool(races) and 3 * len(races) >= len(rows) and not (are_stamps or are_results)
