"""Names that stand under labels, as in a boat drawn on a sheet, rewritten as a list with a person a line."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from dbpartition.coach.model.seats import MAX_ROWS
from dbpartition.coach.model.units import split_quantity
from dbpartition.coach.roster import cells
from dbpartition.coach.roster.cells import END_SEATS, seat_of, whole_number
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.headings import RESERVE, meaning_of, unit_in
from dbpartition.coach.roster.layout.columns import lists_in
from dbpartition.coach.roster.tables import Table, passed_over
from dbpartition.coach.roster.vocabulary import SECTIONS, end_of_boat, is_label, plain
from dbpartition.core.errors import InputError

DRAWN_SIDE = "(side of the boat)"
_FULL_BOATS = (5, 10)


def as_list(table: Table) -> Table:
    """The same people under the columns name, weight, side and seat. Any other table is returned as it is."""
    if not (lists := lists_in(table)):
        return table
    weights = _weight_columns(table, lists)
    headings = [table.header[column] for column in weights.values()]
    if len({unit_in(heading) for heading in headings} - {None}) > 1:
        raise InputError(f"{table.grid.place} has a different unit for each list of names.")
    beside = {column: label for column, label in lists.items() if label not in ("left", "right")}
    drawing = _Drawing(table, lists, weights)
    is_boat = _is_boat(table, lists, drawing)
    lines, notes = drawing.people() if is_boat else ([], [])
    lines += _listed(table, beside if is_boat else lists, weights, seated=is_boat)
    names = " and ".join(table.header[column] for column in sorted(lists))
    weight = max(headings, key=lambda heading: bool(unit_in(heading)), default="")
    used = {*lists, *weights.values(), drawing.numbers}
    unused = [
        cell
        for column, cell in enumerate(table.header.cells)
        if cell and column not in used and meaning_of(cell) not in ("row", "heat", "boat")
    ]
    own = (names, weight, DRAWN_SIDE, "(place in the boat)") if is_boat else (names, weight, "", "")
    header = Line(table.header.number, (*own, *unused))
    columns = (
        {"name": [0]} | ({"weight": [1]} if weights else {}) | ({"side": [2], "seat": [3]} if is_boat else {})
    )
    formats = {1: "".join(table.grid.formats.get(column, "") for column in weights.values())}
    grid = replace(table.grid, formats=formats)
    return replace(
        table.noting(*notes),
        grid=grid,
        header=header,
        lines=lines,
        above=[],
        columns=columns,
        chosen=frozenset(range(len(header.cells))),
    )


def _weight_columns(table: Table, lists: dict[int, str]) -> dict[int, int]:
    """For each list, the column of its weights."""
    columns = [column for column, cell in enumerate(table.header.cells) if meaning_of(cell) == "weight"]
    sides = sorted(column for column, label in lists.items() if label in ("left", "right"))
    for owners in (sorted(lists), sides):
        if len(columns) == len(owners):
            return dict(zip(owners, columns, strict=True))
    if columns:
        raise InputError(
            f"{table.grid.place} has several lists of names, so each needs one column of weights."
        )
    return {}


def _is_boat(table: Table, lists: dict[int, str], drawing: "_Drawing") -> bool:
    """Tell whether lists under "Left" and "Right" are a drawn boat, which they are only if they would fit one."""
    labels = Counter(lists.values())
    if labels["left"] != 1 or labels["right"] != 1 or labels.keys() - {"left", "right", RESERVE, *END_SEATS}:
        return False
    names = {column: [cell for cell in table.values(column) if _is_name(cell)] for column in lists}
    everyone = [name for own in names.values() for name in own]
    ends_fit = all(len(names[column]) < 2 for column, label in lists.items() if label in END_SEATS)
    is_numbered = drawing.numbers is not None and max(drawing.rows.values()) <= MAX_ROWS
    return ends_fit and (
        is_numbered or (len(drawing.rows) <= MAX_ROWS and len(set(everyone)) == len(everyone))
    )


def _listed(table: Table, lists: dict[int, str], weights: dict[int, int], seated: bool) -> Iterator[Line]:
    for line in table.lines:
        for column, label in lists.items():
            if _is_total_cell(line[column]) or (not _is_name(line[column]) and not end_of_boat(line[column])):
                continue
            if not seated and _label(line.only([column])):
                raise table.error(
                    line, f'"{line[column]}" is a label amid lists of names. Give it a column of its own.'
                )
            seat = END_SEATS.get(label, "") if seated else ""
            origins = (column, weights.get(column, column), column, column)
            yield Line(line.number, (line[column], line[weights.get(column)], "", seat), label, origins)


class _Drawing:
    """Two people a row, with rows labelled drummer, steer and reserves above or below."""

    def __init__(self, table: Table, lists: dict[int, str], weights: dict[int, int]) -> None:
        self.sides = {
            column: label for label in ("left", "right") for column in lists if lists[column] == label
        }
        self.weights = {column: weights[column] for column in self.sides if column in weights}
        beside = {own for column in lists.keys() - self.sides.keys() for own in (column, weights.get(column))}
        beside |= {*table.columns.get("heat", []), *table.columns.get("boat", [])}
        self.table = replace(
            table, lines=[line.only(set(range(len(line.cells))) - beside) for line in table.lines]
        )
        self.numbers: int | None = None
        self.rows = self._numbered_rows() or self._counted_rows()

    def people(self) -> tuple[list[Line], list[str]]:
        """Return a line for each person in the drawing, and notes on whatever else it holds."""
        table = self.table
        people = []
        notes = []
        label = None
        for line in [*(line for line in table.above if _label(line) in END_SEATS.values()), *table.lines]:
            row = self.rows.get(line.number)
            label = None if row else _label(line) or label
            if not row and _is_total(line):
                notes.append(passed_over(line, "it is a total"))
                continue
            named = self._named(line, label, in_row=bool(row))
            if named and not (row or label):
                raise table.error(
                    line, f'the sheet is drawn as a boat, but "{line[named[0]]}" is in none of its rows.'
                )
            for column in named:
                side = self.sides[column] if row else "" if label == RESERVE else "none"
                weight = self._weight_column(line, column, label)
                own = (line[column], line[weight], side, label or f"{row} {side}")
                origins = (column, column if weight is None else weight, column, column)
                people.append(Line(line.number, own, origins=origins))
            for column, cell in enumerate(line.cells):
                if _is_name(cell) and column not in named and not table.header[column]:
                    notes.append(
                        f'Row {line.number}: "{cell[:40]}" is outside the boat, and was passed over.'
                    )
            # A label on a line of its own speaks for the next name, and "Reserves" for all that follow.
            if named and label != RESERVE:
                label = None
        return people, notes

    def _named(self, line: Line, label: str | None, in_row: bool) -> list[int]:
        """The columns that hold people. In a row of seats, even "Cox" or "Sum" is a name."""
        if in_row:
            return [c for c in self.sides if not (_is_nobody(line[c]) or line[c] == "0")]
        named = [column for column, cell in enumerate(line.cells) if _is_name(cell)]
        if label in END_SEATS.values():
            return sorted(named, key=lambda column: column not in self.sides)[:1]
        return [
            column for column in named if column in self.sides or (label and not self.table.header[column])
        ]

    def _weight_column(self, line: Line, column: int, label: str | None) -> int | None:
        """Find someone's weight. Outside the rows it may be beside the name, and at an end on either side."""
        own = self.weights.get(column)
        if not label or not self.weights or line[own]:
            return own
        others = self.weights.values() if label != RESERVE else ()
        return next((place for place in (column + 1, *others) if split_quantity(line[place])), own)

    def _numbered_rows(self) -> dict[int, int]:
        """The boat's row for each line of the sheet that has a row number."""
        table = self.table
        taken = {*self.sides, *self.weights.values()}
        for column in [*table.columns.get("row", []), *range(len(table.header.cells))]:
            numbers: dict[int, int] = {}
            for line in table.lines:
                number = whole_number(line[column])
                outside = Line(0, tuple(cell for c, cell in enumerate(line.cells) if c not in taken))
                if not number and _label(line) == RESERVE:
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
                self.numbers = column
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
                if rows or label == RESERVE:
                    break
                waiting = not any(map(_is_name, line.cells))
            elif waiting:
                waiting = False
            elif not _is_total(line) and any(line[column] for column in self.sides):
                rows[line.number] = len(rows) + 1
        return rows


def _label_of(cell: str) -> str | None:
    if len(cell) > 1 and (end := end_of_boat(cell)):
        return END_SEATS[end]
    return RESERVE if is_label(cell, RESERVE) else None


def _label(line: Line) -> str | None:
    return next(filter(None, map(_label_of, line.cells)), None)


def _is_total_cell(cell: str) -> bool:
    first, _, rest = plain(cell).partition(" ")
    return is_label(first, "total", "total_or_name") and (not rest.isalpha() or is_label(rest, "totalled"))


def _is_total(line: Line) -> bool:
    return any(map(_is_total_cell, line.cells)) and not _label(line)


def _is_nobody(cell: str) -> bool:
    """Tell whether a cell marks an empty seat. Na and Nan are names, unlike NA and NaN."""
    return is_label(cell, "empty") or (cells.is_blank(cell) and cell not in ("Na", "Nan"))


def _is_name(cell: str) -> bool:
    if _is_nobody(cell) or plain(cell) in SECTIONS or _label_of(cell) or split_quantity(cell):
        return False
    return whole_number(cell) is None and (len(cell) == 1 or not seat_of(cell))
