"""A draw that is printed as a block of lanes for each race, with its name and start somewhere around them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.schedule.clues import heading_score, named_by
from dbpartition.coach.roster.schedule.words import (
    is_number,
    is_start,
    names_a_day,
    names_a_race,
    said_in,
    split_clock,
    whole,
)
from dbpartition.coach.roster.tables import Table

_HEADINGS = ("number", "time", "race", "lane", "team")


def as_lines(table: Table) -> list[Line] | None:
    """Return headings, and then a line for each lane. None if the table is not in blocks."""
    lane = table.column("lane")
    lanes = [line for line in table.lines if is_number(line[lane])]
    if lane is None or (
        any(is_start(table.cell(line, "time")) for line in lanes) and "race" in table.columns
    ):
        return None
    texts = Counter(c for line in lanes for c in line.filled if c > lane and said_in(line[c]).others)
    if not texts or any(is_start(table.cell(line, "time")) for line in table.lines if table.header[lane - 1]):
        return None
    team = table.column("team") or texts.most_common(1)[0][0]
    lines = [
        line for around, own in _blocks(table.grid.lines, lane) for line in _flat(around, own, lane, team)
    ]
    return [Line(0, _HEADINGS), *lines] if any(line[1] and line[3] for line in lines) else None


def _blocks(lines: Sequence[Line], lane: int) -> Iterator[tuple[list[Line], list[Line]]]:
    """Yield the lines above each block, and its lanes."""
    around: list[Line] = []
    own: list[Line] = []
    for line in lines:
        is_lane = is_number(line[lane])
        if own and (not is_lane or whole(line[lane]).zfill(3) <= whole(own[-1][lane]).zfill(3)):
            yield around, own
            around, own = [], []
        (own if is_lane else around).append(line)
    yield around, own


def _flat(around: list[Line], own: list[Line], lane: int, team: int) -> Iterator[Line]:
    """What stands nearest to the lanes counts. The other lines above them are passed on, as a day's heading is."""
    cells = [cell for line in own for cell in line.cells[:lane] if cell]
    name = next((cell for cell in cells if names_a_race(cell)), "")
    rest = list(around)
    while own and rest and not (name and any(split_clock(cell)[0] for cell in cells)):
        words = [cell for cell in rest[-1].cells if cell and not named_by(cell)]
        if words and all(map(names_a_day, words)) and not any(map(names_a_race, words)):
            break
        rest.pop()
        cells += words
        name = name or " ".join(cell for cell in words if names_a_race(cell))
    for line in rest:
        if heading_score(line.cells) < 4:
            yield Line(line.number, ("", "", " ".join(filter(None, line.cells))))
    time = next((clock for cell in cells if (clock := split_clock(cell)[0])), "")
    number = next(filter(is_number, cells), "")
    for line in own:
        if line[team]:
            yield Line(line.number, (number, time, split_clock(name)[1], line[lane], line[team]))
