"""Tables that are folded to fit a page, laid out again with one row of headings and a line for each race."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from dbpartition.coach.model.problems import Note
from dbpartition.coach.roster.grids import HEADER_ROWS, Grid, Line
from dbpartition.coach.roster.schedule.evidence import Evidence, heading_score, lane_in, named_by, topics_in
from dbpartition.coach.roster.schedule.words import (
    LANE,
    has_clock,
    is_number,
    is_start,
    lane_of,
    names_a_race,
    said_in,
    split_clock,
    whole,
)
from dbpartition.coach.roster.tables import Table, best_header
from dbpartition.coach.roster.vocabulary import plain

_TURNED = 'The races stand side by side, so each "row" here is a column of the file.'


def upright(grid: Grid) -> Grid:
    """Turn a table that has its headings down the side, and a column for each race."""
    timed = [line for line in grid.lines if any(map(is_start, line.cells))]
    side = min(line.filled[0] for line in grid.lines)
    is_turned = any(
        sum(map(is_start, line.cells)) > 1 and topics_in(line[side]) & {"time", "start"} for line in timed
    )
    headings = [line[side] for line in grid.lines[:HEADER_ROWS]]
    if not is_turned or heading_score(headings) <= best_header(grid.lines, heading_score)[0]:
        return grid
    lines: list[Line] = []
    for band in _bands([line for line in grid.lines if line.filled[1:]], side):
        columns = sorted({column for line in band for column in line.filled})
        lines += (Line(column + 1, tuple(line[column] for line in band)) for column in columns)
    return replace(grid, lines=lines, notes=(*grid.notes, Note(_TURNED)))


def _bands(lines: list[Line], side: int) -> Iterator[list[Line]]:
    """Further races may follow below, under the same headings."""
    tops = [place for place, line in enumerate(lines) if line[side] == lines[0][side]]
    return (lines[top:end] for top, end in pairwise([*tops, len(lines)]))


def with_lanes_down(grid: Grid) -> Grid:
    """Give each lane a line, where every race has "Lane 1", "Lane 2" and so on over a line of its teams."""
    across = {
        lower.number: upper
        for upper, lower in pairwise(grid.lines)
        if upper.filled[1:]
        and all(LANE.fullmatch(upper[c]) for c in upper.filled)
        and set(lower.filled) <= set(upper.filled)
    }
    headings = {line.number for line in across.values()}
    lines: list[Line] = []
    for line in grid.lines:
        if upper := across.get(line.number):
            lines += (Line(line.number, (upper[column], line[column])) for column in line.filled)
        elif line.number not in headings:
            lines.append(line)
    return replace(grid, lines=lines) if len(across) > 1 else grid


def with_one_header(table: Table) -> Table:
    """Join two rows of headings, such as "Lanes" over "1", "2" and "3"."""
    if not table.header.number:
        return table
    if table.lines and _are_two_headers(table.header, table.lines[0]):
        return replace(table, header=_joined(table.header, table.lines[0]), lines=table.lines[1:])
    if table.above and _are_two_headers(table.above[-1], table.header):
        return replace(table, header=_joined(table.above[-1], table.header), above=table.above[:-1])
    return table


def _are_two_headers(upper: Line, lower: Line) -> bool:
    """The lower one divides what the upper one spans, and is empty or the same under the rest."""
    own = [column for column in lower.filled if lower[column] != upper[column]]
    divides = any(not upper[column] for column in own) and len(own) > 1
    is_kept = any(named_by(upper[column]) for column in upper.filled if column not in own)
    are_lanes = all(lane_in(lower[column]) for column in own)
    are_headings = all(topics_in(lower[column]) or lane_in(lower[column]) for column in own)
    has_a_race = any(said_in(lower[c]).crews or is_start(lower[c]) for c in own)
    return divides and is_kept and (are_lanes or are_headings) and not has_a_race


def _joined(upper: Line, lower: Line) -> Line:
    return upper.changed(
        {c: f"Lane {whole(lower[c])}" if is_number(lower[c]) else lower[c] for c in lower.filled}
    )


def stacked(table: Table) -> Table:
    """Put tables that stand side by side, such as those of two days, under each other.

    They have several headings in common, unlike the parts of "Race #, Time, Race, Lane".
    """
    headings = [plain(cell) for cell in table.header.cells]
    filled = list(filter(None, headings))
    edges = [column for column, heading in enumerate(headings) if filled and heading == filled[0]]
    spans = list(pairwise([*edges, len(headings)]))
    if len(spans) < 2 or len(set(filled).intersection(*(headings[start:end] for start, end in spans))) < 2:
        return table

    def part(lines: Sequence[Line], span: tuple[int, int]) -> list[Line]:
        cut = (Line(line.number, line.cells[slice(*span)]) for line in lines)
        return [line for line in cut if line.filled]

    first, *others = spans
    lines = part(table.lines, first)
    for span in others:
        lines += part([*table.above, *table.lines], span)
    grid = replace(table.grid, lines=[line for span in spans for line in part(table.grid.lines, span)])
    header = part([table.header], first)[0]
    return replace(table, grid=grid, header=header, lines=lines, above=part(table.above, first))


def by_round(table: Table) -> Table:
    """Give each start a line of its own, where a crew has one line with a column for each round."""
    columns = [Evidence(table, place) for place in range(len(table.header.cells))]
    rounds = [column.place for column in columns if _holds_starts_of_a_round(column)]
    if len(rounds) < 2:
        return table
    lanes = {
        start: next((c.place for c in columns[start + 1 : end] if c.mentions("lane")), None)
        for start, end in pairwise([*rounds, len(columns)])
    }
    kept = [c.place for c in columns if c.place not in (*rounds, *lanes.values()) and not c.holds_starts]
    lines = []
    for line in table.lines:
        shared = tuple(line[column] for column in kept)
        starts = [(column, *split_clock(line[column])) for column in rounds]
        lines += [
            Line(line.number, (*shared, _round(table.header[c]), clock, line[lanes[c]] or lane_of(rest)))
            for c, clock, rest in starts
            if clock
        ] or [replace(line, cells=shared)] * any(shared)
    header = (*(table.header[column] for column in kept), "round", "start", "lane")
    return replace(table, header=replace(table.header, cells=header), lines=lines)


def _round(heading: str) -> str:
    """Return "Heat 1" for "Heat 1 start time"."""
    return " ".join(word for word in heading.split() if named_by(word) not in ("time", "start"))


def _holds_starts_of_a_round(column: Evidence) -> bool:
    name = _round(column.heading)
    is_plain = names_a_race(name) and not said_in(name).others and named_by(name) != "race"
    is_named = is_plain or plain(name) == "heat"
    return is_named and column.holds(has_clock) and not column.holds_results and not column.may_be_results
