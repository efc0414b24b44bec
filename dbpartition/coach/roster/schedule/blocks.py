"""A draw that is printed as a block of lanes for each race, with its name and start somewhere around them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.schedule.evidence import heading_score, named_by
from dbpartition.coach.roster.schedule.words import (
    has_clock,
    is_number,
    is_start,
    lane_of,
    names_a_day,
    names_a_race,
    names_a_team,
    split_clock,
    without_lane,
)
from dbpartition.coach.roster.tables import Table

BLOCK_HEADINGS = ("number", "time", "race", "lane", "team")


class Lane(NamedTuple):
    """A line of a block. ``beside`` are the cells to the left of its lane, which may be about the race."""

    row: int
    lane: str
    team: str
    beside: Sequence[str] = ()


Finder = Callable[[Line], Lane | None]


def as_lines(table: Table) -> list[Line] | None:
    """Return headings, and then a line for each lane. None if the table is not in blocks."""
    if not (find := _finder(table)):
        return None
    lines = [line for around, own in _blocks(table.grid.lines, find) for line in _flat(around, own)]
    return [Line(0, BLOCK_HEADINGS), *lines] if any(line[1] and line[4] for line in lines) else None


def _finder(table: Table) -> Finder | None:
    """Lanes stand in a column, headed so or not. Else each is a cell alone, such as "Lane 2: Reed" or "Reed"."""
    headed = table.column("lane")
    if headed is not None and _is_a_table(table, headed):
        return None
    untimed = [line for line in table.grid.lines if not any(map(has_clock, line.cells))]
    column = _counting_column(untimed) if headed is None else headed
    if column is not None:
        return _in_column(table, column)
    alone = {line.number for line in untimed if _alone(line)}
    runs = sum(
        one.number not in alone and {two.number, three.number} <= alone and names_a_race(" ".join(one.cells))
        for (one, two), (_, three) in pairwise(pairwise(table.grid.lines))
    )
    timed = len(table.grid.lines) - len(untimed)
    return (lambda line: _alone(line) if line.number in alone else None) if runs > max(1, timed / 2) else None


def _is_a_table(table: Table, lane: int) -> bool:
    """Whether starts and names have columns of their own, as well as the lanes."""
    timed = [line for line in table.lines if is_start(table.cell(line, "time"))]
    is_beside_lanes = any(lane_of(line[lane]) for line in timed) and "race" in table.columns
    is_named = not table.columns.keys().isdisjoint({"race", "number", "division", "crew"})
    return is_beside_lanes or bool(timed and is_named and table.header[lane - 1])


def _counting_column(lines: Sequence[Line]) -> int | None:
    """Find the column that counts up beside teams, and starts again."""
    for column in sorted({line.filled[0] for line in lines}):
        lanes = [
            int(lane)
            for line in lines
            if (lane := lane_of(line[column])).isdecimal()
            and any(map(names_a_team, line.cells[column + 1 :]))
        ]
        rises = [one < other for one, other in pairwise(lanes)]
        if 0 < rises.count(False) <= rises.count(True):
            return column
    return None


def _in_column(table: Table, lane: int) -> Finder | None:
    lines = [line for line in table.grid.lines if lane_of(line[lane])]
    texts = Counter(c for line in lines for c in line.filled if c > lane and names_a_team(line[c]))
    if not texts:
        return None
    team = table.column("team") if table.column("team") in texts else texts.most_common(1)[0][0]

    def find(line: Line) -> Lane | None:
        number = lane_of(line[lane])
        is_a_race = any(map(has_clock, line.cells[lane:])) and any(
            names_a_race(cell) and not names_a_team(cell) for cell in line.cells[lane:]
        )
        return Lane(line.number, number, line[team], line.cells[:lane]) if number and not is_a_race else None

    return find


def _alone(line: Line) -> Lane | None:
    cell = line[line.filled[0]]
    if line.filled[1:] or not names_a_team(cell) or names_a_day(cell):
        return None
    return Lane(line.number, *without_lane(cell))


def _blocks(lines: Sequence[Line], find: Finder) -> Iterator[tuple[list[Line], list[Lane]]]:
    """Yield the lines above each block, and its lanes."""
    around: list[Line] = []
    own: list[Lane] = []
    for line in lines:
        lane = find(line)
        if own and (not lane or (lane.lane and lane.lane.zfill(3) <= own[-1].lane.zfill(3))):
            yield around, own
            around, own = [], []
        if lane and (own or around or lane.lane):
            own.append(lane)
        else:
            around.append(line)
    yield around, own


def _flat(around: list[Line], own: list[Lane]) -> Iterator[Line]:
    """What stands nearest to the lanes counts. The other lines above them are passed on, as a day's heading is."""
    cells = [cell for lane in own for cell in lane.beside if cell]
    rest = list(around)
    while own and rest and not (any(map(names_a_race, cells)) and any(map(has_clock, cells))):
        words = [cell for cell in rest[-1].cells if cell and not named_by(cell)]
        if words and all(map(names_a_day, words)) and not any(map(names_a_race, words)):
            break
        rest.pop()
        cells = words + cells
    for line in rest:
        if heading_score(line.cells) < 4:
            yield Line(line.number, ("", *split_clock(" ".join(filter(None, line.cells)))))
    time = next((clock for cell in cells if (clock := split_clock(cell)[0])), "")
    number = next(filter(is_number, cells), "")
    name = " ".join(dict.fromkeys(split_clock(cell)[1] for cell in cells if names_a_race(cell)))
    yield from (Line(lane.row, (number, time, name, lane.lane, lane.team)) for lane in own if lane.team)
