"""Telling a table's people from its other lines. No line that could be a person is dropped without a word."""

import re
from dataclasses import replace

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import MAX_NAME
from dbpartition.coach.model.units import split_quantity
from dbpartition.coach.roster.cells import seat_of, understood
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.headings import ANSWER_LABELS, NAMES, RESERVE, group_of
from dbpartition.coach.roster.layout.columns import name_in
from dbpartition.coach.roster.layout.header import IsMember
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import TICKS, is_label, plain

_TELLING = ("side", "preferred_side", "role", "gender")
_HEAVIEST = 300
_LIGHTEST_TOTAL = 120


def keep_people(table: Table, is_member: IsMember | None = None) -> None:
    """Take out totals, labels, settings and empty seats. A label's people are marked with it."""
    names = [column for meaning in NAMES for column in table.columns.get(meaning, [])]
    table.refuse_errors(names, needed=names)
    seated = [
        line.number for line in table.lines if (seat_of(table.cell(line, "seat")) or "")[-1:] in ("L", "R")
    ]
    last_seated = max(seated, default=None)
    kept: list[Line] = []
    previous = table.header.number
    apart = False
    label = first_label = _title_label(table, is_member)
    for line in table.lines:
        apart |= last_seated is not None and previous >= last_seated and line.number > previous + 1
        if kept and kept[-1].number == previous < line.number - 1 and label not in ANSWER_LABELS:
            label = first_label
        previous = line.number
        line = _with_answer(table, line, is_member)
        if group := _label(line, table):
            label = group
            meant = (
                "a label" if group in ("plain", RESERVE) else "a label, taken to hold for the people under it"
            )
            table.pass_over(line, f"it is {meant}")
        elif _is_person(table, line, apart, is_member):
            kept.append(replace(line, label=line.label or label))
    table.lines = _without_extremes(table, kept)
    if hidden := [line for line in table.lines if line.number in table.grid.hidden_rows]:
        who = listed([name_in(table, line) for line in hidden])
        table.note(f"Hidden rows were read like any others: {who}. Delete whoever does not belong.")


def _title_label(table: Table, is_member: IsMember | None) -> str:
    """What the line over the headings, or the sheet's name, says of a list. A roster called "Away" says nothing."""
    titles = [line[line.filled[0]] for line in table.above[-1:] if len(line.filled) == 1]
    for title in [*titles, table.grid.sheet or ""]:
        label = group_of(title)
        if (
            label in ("plain", RESERVE, None)
            or "seat" in table.columns
            or (label in ANSWER_LABELS and not is_member)
        ):
            continue
        table.note(f'"{title}" was taken to hold for the people under it.')
        return str(label)
    return ""


def _with_answer(table: Table, line: Line, is_member: IsMember | None) -> Line:
    """A list from a chat has the answer beside the name: "Ann ❌", "Bo (maybe)" or "Cy - can't make it"."""
    column = table.column("name")
    if column is None or not is_member or "seat" in table.columns:
        return line
    typed = line[column]
    splits = [(re.sub(f"[{TICKS}]", "", typed), "".join(re.findall(f"[{TICKS}]", typed)))]
    splits += [(typed[: gap.start()], typed[gap.end() :]) for gap in re.finditer(r"\(|:| [-–—] ", typed)]
    for name, rest in splits:
        if (
            (answer := understood(rest.rstrip(")")))
            and len(rest.rstrip(")")) + (not rest.isascii()) > 1
            and is_member(name)
        ):
            return replace(line.changed({column: name.strip()}), label=answer)
    return line


def _label(line: Line, table: Table) -> str | None:
    """What a row says of those under it, if it is a label such as "Left side (9)"."""
    label, *others = filter(None, line.cells)
    if others or line.label or label != (name_in(table, line) or line[0]) or table.cell(line, "seat"):
        return None
    return group_of(label)


def _without_extremes(table: Table, lines: list[Line]) -> list[Line]:
    """Max and Min are names, unless they stand among totals with the greatest or least weight alone."""
    doubtful = {
        line for line in lines if is_label(name_in(table, line), "extreme") and not _described(table, line)
    }
    if not doubtful or (len(doubtful) == 1 and not any(_is_total(table, line) for line in table.lines)):
        return lines
    weights = {line: (split_quantity(table.cell(line, "weight")) or (0,))[0] for line in lines}
    others = [weight for line, weight in weights.items() if weight and line not in doubtful]
    extremes = {"min": min(others, default=None), "max": max(others, default=None)}
    totals = [
        line for line in lines if line in doubtful and weights[line] == extremes[plain(name_in(table, line))]
    ]
    for line in totals:
        table.pass_over(line, "it is a total")
    return [line for line in lines if line not in totals]


def _described(table: Table, line: Line) -> bool:
    """With a side, a role, a gender or a seat."""
    words = (plain(table.cell(line, meaning)).replace(" ", "") for meaning in _TELLING)
    return any(word.isalpha() for word in words) or bool(seat_of(table.cell(line, "seat")))


def _is_person(table: Table, line: Line, under_the_chart: bool, is_member: IsMember | None) -> bool:
    name = name_in(table, line)
    weight = table.cell(line, "weight")
    seat = table.cell(line, "seat")
    alone = sum(map(bool, line.cells)) == 1
    weighed = bool((split_quantity(weight) or (0,))[0])
    reason = None
    described = _described(table, line)
    if _is_total(table, line) and not (is_member and len(name.split()) > 1 and is_member(name)):
        reason = "it is a total"
    elif is_label(name, "empty"):
        if any(is_label(cell, "total", "total_or_name") for cell in line.cells):
            reason = "it is a total"
        elif weighed:
            raise table.error(line, f'the weight "{weight}" has no name. Add the name, or delete the row.')
        elif described and not seat:
            table.note(f"Row {line.number} was passed over: it has no name.")
    elif plain(name) == plain(name_in(table, table.header)):
        reason = "it repeats the headings"
    elif alone and (name[0] == "#" or ":" in name or len(name) > MAX_NAME):
        reason = "it is a remark"
    elif seat and split_quantity(seat) and not weighed and (under_the_chart or "weight" in plain(name)):
        reason = "it is a setting, not a person in a seat"
    elif len(name) > MAX_NAME:
        raise table.error(line, f'"{name[:30]}…" is too long for a name: the limit is {MAX_NAME} characters.')
    else:
        if is_label(name, "total"):
            table.note(
                f'Row {line.number} ("{name}") has a side, a role or a gender, and was taken as a person.'
            )
        _check_length(table, line)
        return True
    if reason:
        table.pass_over(line, reason)
    return False


def _is_total(table: Table, line: Line) -> bool:
    """ "Left total" is one. Ada Total is a person if she has a side, and Sum Ying in any case."""
    words = plain(name_in(table, line)).split()
    others = [word for word in words if not is_label(word, "total", "total_or_name") and not word.isdigit()]
    if len(others) == sum(not word.isdigit() for word in words):
        return False
    if others and all(is_label(word, "totalled") for word in others):
        return True
    weight, _ = split_quantity(table.cell(line, "weight")) or (0, None)
    is_one_weight = bool(others) and "total" in words and 0 < weight < _LIGHTEST_TOTAL
    is_person = is_one_weight or (_described(table, line) and weight < _HEAVIEST)
    return not is_person and (not others or any(is_label(word, "total") for word in words))


def _check_length(table: Table, line: Line) -> None:
    """A comma typed inside a cell, as in 71,5 or "Last, First", pushes the line past the last heading."""
    width = len(table.header.cells)
    if not any(line.cells[width:]):
        return
    weight = table.column("weight")
    if weight is not None and line[weight].isdigit() and line[weight + 1].isdigit():
        raise table.error(
            line, f'"{line[weight]},{line[weight + 1]}" is split over two columns. Write it with a point.'
        )
    table.note(f"Row {line.number} has more cells than there are headings. The last were passed over.")
