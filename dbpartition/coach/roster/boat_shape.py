"""A lineup drawn as a boat, two people a row, rewritten as a list with a person a line."""

from dataclasses import replace

from dbpartition.coach.roster import cells
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.headings import NAMES, guess, header_score, unit_in
from dbpartition.coach.roster.seating import ENDS, seat_of, whole_number
from dbpartition.coach.roster.table import Table
from dbpartition.coach.roster.vocabulary import end_of_boat, is_label, plain
from dbpartition.coach.units import split_quantity
from dbpartition.core.errors import InputError

_RESERVE = "reserve"
_FULL_BOATS = (5, 10)


def is_boat_shaped(table: Table) -> bool:
    """Under "Left" and "Right" stand names, where a list of people has ticks."""
    return table.columns.keys() >= {"left", "right"} and not table.columns.keys() & NAMES


def as_list(table: Table) -> Table:
    if len(table.columns["left"]) > 1 or len(table.columns["right"]) > 1:
        raise InputError(f"{table.grid.place} draws boats side by side. Give each boat a sheet of its own.")
    sides = {table.columns[side][0]: side for side in ("left", "right")}
    weights = [
        c
        for c, heading in enumerate(table.header.cells)
        if (found := guess(heading)) and found.meaning == "weight"
    ]
    if len(weights) not in (0, 2):
        raise InputError(
            f"{table.grid.place} is drawn as a boat, and so needs one weight column for each side."
        )
    weight_of = dict(zip(sorted(sides), weights, strict=False))
    above = [
        line
        for line in table.grid.lines
        if line.number < table.header.number and _label(line) in ENDS.values()
    ]
    row_numbers = _row_numbers(table, [*sides, *weights])
    people: list[Line] = []
    waiting = None  # A label on a line of its own speaks for what follows.
    rows = 0
    for line in [*above, *table.lines]:
        if header_score(line.cells) >= header_score(table.header.cells):
            raise table.grid.error(line, "a second boat is drawn here. Give each boat a sheet of its own.")
        if any(
            is_label(cell, "total") or is_label(plain(cell).partition(" ")[0], "total") for cell in line.cells
        ):
            table.pass_over(line, "it is a total")
            continue
        label = _label(line) or (None if line.number in row_numbers and waiting != _RESERVE else waiting)
        named = [
            c
            for c, cell in enumerate(line.cells)
            if _is_name(cell) and (c in sides or (label and not table.header[c]) or label in ENDS.values())
        ]
        if label in ENDS.values():
            named = sorted(named, key=lambda column: column not in sides)[:1]
        waiting = label if label == _RESERVE or not named else None
        if label is None and (line.number in row_numbers or (named and not row_numbers)):
            rows = row_numbers.get(line.number, rows + 1)
        elif label is None and named:
            raise table.grid.error(
                line, f'the sheet is drawn as a boat, but "{line[named[0]]}" is in no numbered row.'
            )
        elif label is None and not row_numbers and any(is_label(line[c], "empty") and line[c] for c in sides):
            rows += 1
        for column in named:
            weight = line[weight_of.get(column)] if column in sides else ""
            if weights and not weight and label and split_quantity(line[column + 1]):
                weight = line[column + 1]
            side = {"drummer": "none", "steer": "none", _RESERVE: ""}[label] if label else sides[column]
            people.append(Line(line.number, (line[column], weight, side, label or f"{rows} {side}")))
        stray = [
            cell
            for c, cell in enumerate(line.cells)
            if _is_name(cell) and c not in named and not table.header[c]
        ]
        if stray:
            table.notes.append(
                f'Row {line.number}: "{stray[0]}" stands outside the boat, and was passed over.'
            )
    units = {unit_in(table.header[column]) for column in weights} - {None}
    if len(units) > 1:
        raise InputError(f"{table.grid.place} is drawn as a boat, with a different unit on each side.")
    table.notes.append(
        "The sheet is drawn as a boat. Each paddler is taken to paddle only the side where they sit."
    )
    names = " and ".join(table.header[column] for column in sorted(sides))
    weight_heading = max((table.header[c] for c in weights), key=lambda text: bool(unit_in(text)), default="")
    columns = {"name": [0], "side": [2], "seat": [3]} | ({"weight": [1]} if weights else {})
    header = Line(
        table.header.number, (names, weight_heading, "(the side of the boat)", "(the place in the boat)")
    )
    return replace(table, header=header, lines=people, columns=columns, chosen=frozenset(columns))


def _label(line: Line) -> str | None:
    for cell in line.cells:
        if len(cell) > 1 and (end := end_of_boat(cell)):
            return ENDS[end]
        if is_label(cell, _RESERVE):
            return _RESERVE
    return None


def _is_name(cell: str) -> bool:
    if cells.is_blank(cell) or is_label(cell, "empty", _RESERVE, "group") or split_quantity(cell):
        return False
    return whole_number(cell) is None and (len(cell) == 1 or not seat_of(cell))


def _row_numbers(table: Table, taken: list[int]) -> dict[int, int]:
    """The boat's row for each line of the sheet that is numbered."""
    boat = []
    for line in table.lines:
        if _label(line) == _RESERVE:
            break
        if not _label(line):
            boat.append(line)
    for column in [*table.columns.get("row", []), *range(len(table.header.cells))]:
        numbers = {line.number: number for line in boat if (number := whole_number(line[column]))}
        counted = list(numbers.values())
        if column not in taken and len(counted) > 1 and counted == sorted(set(counted)) and counted[0] <= 2:
            # Some count the drummer's place as row 1.
            shift = int(counted[0] == 2 and counted[-1] - 1 in _FULL_BOATS)
            return {line: number - shift for line, number in numbers.items()}
    return {}
