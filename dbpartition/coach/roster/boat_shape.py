"""A lineup drawn as a boat, two people a row, rewritten as a list with a person a line."""

from collections.abc import Iterator
from dataclasses import replace

from dbpartition.coach.model.seats import MAX_ROWS
from dbpartition.coach.model.units import split_quantity
from dbpartition.coach.roster import cells
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.headings import guess, header_score, unit_in
from dbpartition.coach.roster.seating import ENDS, seat_of, whole_number
from dbpartition.coach.roster.table import Table
from dbpartition.coach.roster.vocabulary import SECTIONS, end_of_boat, is_label, plain
from dbpartition.core.errors import InputError

DRAWN_SIDE = "(side of the boat)"
_RESERVE = "reserve"
_FULL_BOATS = (5, 10)


def as_list(table: Table) -> Table:
    """The same people under the columns name, weight, side and seat."""
    drawing = _Drawing(table)
    headings = [table.header[column] for column in drawing.weights.values()]
    if len({unit_in(heading) for heading in headings} - {None}) > 1:
        raise InputError(f"{table.grid.place} is drawn as a boat, with a different unit on each side.")
    names = " and ".join(table.header[column] for column in sorted(drawing.sides))
    weight = max(headings, key=lambda heading: bool(unit_in(heading)), default="")
    header = Line(table.header.number, (names, weight, DRAWN_SIDE, "(place in the boat)"))
    columns = {"name": [0], "side": [2], "seat": [3]} | ({"weight": [1]} if headings else {})
    return replace(
        table, header=header, lines=[*drawing.people()], columns=columns, chosen=frozenset(columns)
    )


class _Drawing:
    def __init__(self, table: Table) -> None:
        self.table = table
        if len(table.columns["left"]) > 1 or len(table.columns["right"]) > 1:
            raise InputError(f"{table.grid.place} draws boats side by side. Give each a sheet of its own.")
        self.sides = {table.columns[side][0]: side for side in ("left", "right")}
        meanings = [found and found.meaning for found in map(guess, table.header.cells)]
        weights = [column for column, meaning in enumerate(meanings) if meaning == "weight"]
        if len(weights) not in (0, 2):
            raise InputError(f"{table.grid.place} is drawn as a boat, so each side needs one weight column.")
        self.weights = dict(zip(sorted(self.sides), weights, strict=False))
        self.rows = self._numbered_rows() or self._counted_rows()

    def people(self) -> Iterator[Line]:
        table = self.table
        above = [line for line in table.grid.lines if line.number < table.header.number]
        label = None
        for line in [*(line for line in above if _label(line) in ENDS.values()), *table.lines]:
            if header_score(line.cells) >= header_score(table.header.cells):
                raise table.grid.error(line, "a second boat is drawn here. Give each a sheet of its own.")
            row = self.rows.get(line.number)
            label = None if row else _label(line) or label
            if not row and _is_total(line):
                table.pass_over(line, "it is a total")
                continue
            named = self._named(line, label, in_row=bool(row))
            if named and not (row or label):
                raise table.grid.error(
                    line, f'the sheet is drawn as a boat, but "{line[named[0]]}" is in none of its rows.'
                )
            for column in named:
                side = self.sides[column] if row else "" if label == _RESERVE else "none"
                yield Line(
                    line.number,
                    (line[column], self._weight(line, column, label), side, label or f"{row} {side}"),
                )
            for column, cell in enumerate(line.cells):
                if _is_name(cell) and column not in named and not table.header[column]:
                    table.note(f'Row {line.number}: "{cell[:40]}" is outside the boat, and was passed over.')
            # A label on a line of its own speaks for the next name, and "Reserves" for all that follow.
            if named and label != _RESERVE:
                label = None

    def _named(self, line: Line, label: str | None, in_row: bool) -> list[int]:
        """The columns that hold people. In a row of seats, even "Cox" or "Sum" is a name."""
        if in_row:
            return [c for c in sorted(self.sides) if not (_is_nobody(line[c]) or line[c] == "0")]
        named = [column for column, cell in enumerate(line.cells) if _is_name(cell)]
        if label in ENDS.values():
            return sorted(named, key=lambda column: column not in self.sides)[:1]
        return [
            column for column in named if column in self.sides or (label and not self.table.header[column])
        ]

    def _weight(self, line: Line, column: int, label: str | None) -> str:
        beside = line[column + 1] if label and self.weights and split_quantity(line[column + 1]) else ""
        return line[self.weights.get(column)] or beside

    def _numbered_rows(self) -> dict[int, int]:
        """The boat's row for each line of the sheet that has a row number."""
        table = self.table
        taken = {*self.sides, *self.weights.values()}
        for column in [*table.columns.get("row", []), *range(len(table.header.cells))]:
            numbers: dict[int, int] = {}
            for line in table.lines:
                number = whole_number(line[column])
                outside = Line(0, tuple(cell for c, cell in enumerate(line.cells) if c not in taken))
                if not number and _label(line) == _RESERVE:
                    break
                if number and not _label(outside):
                    numbers[line.number] = number
            counted = list(numbers.values())
            if (
                column not in taken
                and counted[1:]
                and counted == sorted(set(counted))
                and counted[-1] <= MAX_ROWS
            ):
                # Some count the drummer's place as row 1.
                shift = int(counted[0] == 2 and counted[-1] - 1 in _FULL_BOATS)
                return {line: number - shift for line, number in numbers.items()}
        return {}

    def _counted_rows(self) -> dict[int, int]:
        """Without numbers, the rows are the lines between the drummer and the steer or the reserves."""
        rows: dict[int, int] = {}
        waiting = False
        for line in self.table.lines:
            if label := _label(line):
                if rows or label == _RESERVE:
                    break
                waiting = not any(map(_is_name, line.cells))
            elif waiting:
                waiting = False
            elif not _is_total(line) and any(line[column] for column in self.sides):
                rows[line.number] = len(rows) + 1
        if len(rows) > MAX_ROWS:
            raise InputError(
                f"{self.table.grid.place} lists names under left and right, in more rows than a boat has. "
                "Give each person a row, with a column for their side."
            )
        return rows


def _label_of(cell: str) -> str | None:
    if len(cell) > 1 and (end := end_of_boat(cell)):
        return ENDS[end]
    return _RESERVE if is_label(cell, _RESERVE) else None


def _label(line: Line) -> str | None:
    return next(filter(None, map(_label_of, line.cells)), None)


def _is_total(line: Line) -> bool:
    return any(
        is_label(plain(cell).partition(" ")[0], "total", "total_or_name") for cell in line.cells
    ) and not _label(line)


def _is_nobody(cell: str) -> bool:
    """Na and Nan are names, unlike NA and NaN."""
    return is_label(cell, "empty") or (cells.is_blank(cell) and cell not in ("Na", "Nan"))


def _is_name(cell: str) -> bool:
    if _is_nobody(cell) or plain(cell) in SECTIONS or _label_of(cell) or split_quantity(cell):
        return False
    return whole_number(cell) is None and (len(cell) == 1 or not seat_of(cell))
