"""Finding the headings of a list of people: under a title, over several rows, unknown, or not there."""

from dataclasses import replace
from itertools import takewhile
from statistics import median_low, mode

from dbpartition.coach.model.units import split_quantity
from dbpartition.coach.roster import cells, dates
from dbpartition.coach.roster.cells import seat_of
from dbpartition.coach.roster.grids import HEADER_ROWS, Grid, Line
from dbpartition.coach.roster.headings import NAMES, Choices, header_score, meaning_of, topics, unit_in
from dbpartition.coach.roster.meaning.evidence import IsMember
from dbpartition.coach.roster.tables import Table, best_header, under
from dbpartition.coach.roster.vocabulary import MONTHS, SKILLS, plain

_PER_CHOICE = 1000


def best_headings(lines: list[Line], choices: Choices) -> tuple[int, Line | None]:
    """Return the likeliest line of headings, with its score. Those that the coach named count for most."""
    named = {plain(heading) for _, heading in choices if not heading.isdecimal() and len(heading) > 1}
    return best_header(lines, lambda row: _PER_CHOICE * len(named & set(map(plain, row))) + header_score(row))


def find_table(grid: Grid, choices: Choices, is_member: IsMember | None) -> Table:
    top = grid.lines[:HEADER_ROWS]
    header = best_headings(top, choices)[1] or _unknown_headings(top, is_member)
    below = [line for line in top if line.number > header.number]
    if _heads_numbers(header, below):
        header = best_headings(below, choices)[1] or header
    table = _with_tiers_joined(under(grid, header))
    # A column needs no heading to count. Past the last heading, a stray cell is no column.
    widths = [line.filled[-1] + 1 for line in table.lines] or [0]
    width = max(widths) if not any(header.cells) else 0 if header[0] else median_low(widths)
    headings = table.header.cells + ("",) * (width - len(table.header.cells))
    return replace(table, header=replace(table.header, cells=headings))


def _heads_numbers(header: Line, below: list[Line]) -> bool:
    """Tell whether a heading such as "Crew list" stands over running numbers, with the real ones further down."""
    named = [column for column in header.filled if meaning_of(header[column]) in NAMES]
    values = [line[column] for line in below for column in named if line[column]]
    return 2 * sum(map(str.isdecimal, values)) > len(values) and len(named) == 1


def _unknown_headings(top: list[Line], is_member: IsMember | None) -> Line:
    """The fullest line that holds no values, above the fullest of all."""

    def has_member(line: Line) -> bool:
        return is_member is not None and any(is_member(line[column]) for column in line.filled)

    def has_values(line: Line) -> bool:
        filled = [line[column] for column in line.filled]
        if has_member(line):
            return True
        # "Attending" is an answer, but over other answers it is their heading.
        is_first = line is top[0]
        return any(_is_value(cell) and not (is_first and meaning_of(cell) == "attendance") for cell in filled)

    fullest = max(top, key=lambda line: (has_member(line), len(line.filled)))
    corner = fullest.filled[0]
    above = [line for line in top if line.number <= fullest.number and not has_values(line)]
    above = [line for line in above if len(line.filled) > 1 or not line[corner]]
    header = max(reversed(above), key=lambda line: len(line.filled), default=Line(0, ()))
    # Over an empty row and the members, a line such as "Place, Lake" is a preamble.
    is_apart = header.number + 1 not in {line.number for line in top}
    if is_member and is_apart and header[corner] and not any(map(topics, header.cells[corner + 1 :])):
        return Line(header.number, ())
    return header


def _is_value(cell: str) -> bool:
    """Tell whether a cell is an answer, a side, a number or a seat, unlike "Sat 6" or "Can you come?"."""
    if dates.mentions_date(cell) or cell.endswith("?"):
        return False
    is_answer = cells.understood(cell) and len(cell.split()) < 3
    is_side = SKILLS.get(plain(cell)) in ("left", "right")
    return bool(is_answer or is_side or split_quantity(cell) or seat_of(cell))


def _with_tiers_joined(table: Table) -> Table:
    """Headings go on over the lines that have nobody's name: with a unit, with "Left" and "Right", or a date."""
    header = table.header
    named = [column for column, cell in enumerate(header.cells) if meaning_of(cell) in NAMES]
    if not table.lines or not any(header.cells) or (not named and header_score(header.cells)):
        return table
    corner = named[0] if named else mode(line.filled[0] for line in table.lines)

    def is_tier(line: Line) -> bool:
        own = [line[column] for column in line.filled if line[column] != header[column]]
        if {"left", "right"} <= set(map(meaning_of, own)):
            return line[corner] in ("", header[corner])
        if own and all(unit_in(cell) and not split_quantity(cell) for cell in own):
            return True
        return line[corner] in ("", header[corner]) and bool(own) and all(map(_is_when, own))

    upper = [*takewhile(is_tier, reversed(table.above))][::-1]
    upper = [line for line in upper if not line[corner] and any(map(_is_when, line.cells))]
    lower = [*takewhile(is_tier, table.lines)]
    tiers = [*upper, header, *lower]
    headings = []
    for column in range(max(len(tier.cells) for tier in tiers)):
        parts = [
            tier[column] or _spanning(tier, column, tiers[place + 1 :]) for place, tier in enumerate(tiers)
        ]
        last = next(filter(None, reversed(parts)), "")
        stands_alone = meaning_of(last) not in (None, "weight")
        headings.append(last if stands_alone else " ".join(dict.fromkeys(filter(None, parts))))
    return replace(table, header=Line(tiers[-1].number, tuple(headings)), lines=table.lines[len(lower) :])


def _is_when(cell: str) -> bool:
    is_day = cell.isdecimal() and len(cell) < 3 and 1 < int(cell) <= 31
    return is_day or plain(cell) in MONTHS or dates.mentions_date(cell) or dates.has_clock(cell)


def _spanning(tier: Line, column: int, lower: list[Line]) -> str:
    """Return the month or the day that is written once, further left, over this column too."""
    before = next(filter(None, reversed(tier.cells[:column])), "")
    return before if _is_when(before) and any(line[column] for line in lower) else ""
