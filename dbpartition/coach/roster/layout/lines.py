"""Telling a table's people from its other lines. No line that could be a person is dropped without a word."""

from collections.abc import Iterator
from dataclasses import replace

from dbpartition.coach.model.names import NameMatcher, listed
from dbpartition.coach.model.people import MAX_NAME
from dbpartition.coach.model.units import split_quantity
from dbpartition.coach.roster.cells import seat_of
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.headings import ANSWER_LABELS, NAMES, RESERVE, group_of
from dbpartition.coach.roster.tables import Table, passed_over
from dbpartition.coach.roster.typed_line import member_and_answer
from dbpartition.coach.roster.vocabulary import is_label, plain

_TELLING = ("side", "preferred_side", "role", "gender")
_HEAVIEST = 300
_LIGHTEST_TOTAL = 120


def only_people(table: Table, members: NameMatcher | None = None) -> Table:
    """Return the table without totals, labels, settings and empty seats. A label's people are marked with it."""
    names = [column for meaning in NAMES for column in table.columns.get(meaning, [])]
    table.refuse_errors(names, needed=names)
    seated = [
        line.number for line in table.lines if (seat_of(table.cell(line, "seat")) or "")[-1:] in ("L", "R")
    ]
    last_seated = max(seated, default=None)
    kept: list[Line] = []
    previous = table.header.number
    apart = False
    title = _title(table, members)
    label = first_label = group_of(title) or ""
    notes = [f'"{title}" was taken to hold for the people under it.'] if title else []
    for line in table.lines:
        apart |= last_seated is not None and previous >= last_seated and line.number > previous + 1
        if kept and kept[-1].number == previous < line.number - 1 and label not in ANSWER_LABELS:
            label = first_label
        previous = line.number
        line = _with_answer(table, line, members)
        if group := _label(line, table):
            label = group
            holds = "" if group in ("plain", RESERVE) else ", taken to hold for the people under it"
            notes.append(passed_over(line, f"it is a label{holds}"))
        elif reason := _why_nobody(table, line, apart, members):
            notes.append(passed_over(line, reason))
        elif not is_label(table.name(line), "empty"):
            notes += _notes_on_person(table, line)
            kept.append(replace(line, label=line.label or label))
        elif _described(table, line) and not table.cell(line, "seat"):
            notes.append(f"Row {line.number} was passed over: it has no name.")
    totals = _extremes(table, kept)
    notes += (passed_over(line, "it is a total") for line in totals)
    kept = [line for line in kept if line not in totals]
    if hidden := [table.name(line) for line in kept if line.number in table.grid.hidden_rows]:
        notes.append(
            f"Hidden rows were read like any others: {listed(hidden)}. Delete whoever does not belong."
        )
    return replace(table.noting(*notes), lines=kept)


def _title(table: Table, members: NameMatcher | None) -> str:
    """Return the line over the headings, or the sheet's name, if it is a label. A roster's "Away" is none."""
    titles = [line[line.filled[0]] for line in table.above[-1:] if len(line.filled) == 1]
    idle = ("plain", RESERVE, None, *(() if members else ANSWER_LABELS))
    labels = (title for title in [*titles, table.grid.sheet or ""] if group_of(title) not in idle)
    return "" if "seat" in table.columns else next(labels, "")


def _with_answer(table: Table, line: Line, members: NameMatcher | None) -> Line:
    """Take the remark off a name in a list of answers, and make its answer the line's label."""
    column = table.column("name")
    if column is None or not members or "seat" in table.columns:
        return line
    name, answer = member_and_answer(line[column], members)
    return replace(line.changed({column: name}), label=answer or line.label)


def _label(line: Line, table: Table) -> str | None:
    """What a row says of those under it, if it is a label such as "Left side (9)"."""
    label, *others = filter(None, line.cells)
    if others or line.label or label != (table.name(line) or line[0]) or table.cell(line, "seat"):
        return None
    return group_of(label)


def _extremes(table: Table, lines: list[Line]) -> list[Line]:
    """Return the lines "Max" and "Min", if they stand among totals with the greatest or least weight alone."""
    doubtful = {
        line for line in lines if is_label(table.name(line), "extreme") and not _described(table, line)
    }
    if not doubtful or (len(doubtful) == 1 and not any(_is_total(table, line) for line in table.lines)):
        return []
    weights = {line: (split_quantity(table.cell(line, "weight")) or (0,))[0] for line in lines}
    others = [weight for line, weight in weights.items() if weight and line not in doubtful]
    extremes = {"min": min(others, default=None), "max": max(others, default=None)}
    return [line for line in lines if line in doubtful and weights[line] == extremes[plain(table.name(line))]]


def _described(table: Table, line: Line) -> bool:
    """Tell whether a line has a side, a role, a gender or a seat."""
    words = (plain(table.cell(line, meaning)).replace(" ", "") for meaning in _TELLING)
    return any(word.isalpha() for word in words) or bool(seat_of(table.cell(line, "seat")))


def _why_nobody(table: Table, line: Line, under_the_chart: bool, members: NameMatcher | None) -> str | None:
    """Return what a line is, if it is neither a person nor an empty place."""
    name = table.name(line)
    weight = table.cell(line, "weight")
    is_weighed = bool((split_quantity(weight) or (0,))[0])
    if _is_total(table, line) and not (members and len(name.split()) > 1 and members.candidates(name)):
        return "it is a total"
    if is_label(name, "empty"):
        is_total = any(is_label(cell, "total", "total_or_name") for cell in line.cells)
        if is_weighed and not is_total:
            raise table.error(line, f'the weight "{weight}" has no name. Add the name, or delete the row.')
        return "it is a total" if is_total else None
    if plain(name) == plain(table.name(table.header)):
        return "it repeats the headings"
    if len(line.filled) == 1 and (name[0] == "#" or ":" in name or len(name) > MAX_NAME):
        return "it is a remark"
    if (
        split_quantity(table.cell(line, "seat"))
        and not is_weighed
        and (under_the_chart or "weight" in plain(name))
    ):
        return "it is a setting, not a person in a seat"
    if len(name) > MAX_NAME:
        raise table.error(line, f'"{name[:30]}…" is too long for a name: the limit is {MAX_NAME} characters.')
    return None


def _is_total(table: Table, line: Line) -> bool:
    """Tell whether a line is such as "Left total". Ada Total is a person if she has a side, and Sum Ying always."""
    words = plain(table.name(line)).split()
    others = [word for word in words if not is_label(word, "total", "total_or_name") and not word.isdigit()]
    if len(others) == sum(not word.isdigit() for word in words):
        return False
    if others and all(is_label(word, "totalled") for word in others):
        return True
    weight, _ = split_quantity(table.cell(line, "weight")) or (0, None)
    is_one_weight = bool(others) and "total" in words and 0 < weight < _LIGHTEST_TOTAL
    is_person = is_one_weight or (_described(table, line) and weight < _HEAVIEST)
    return not is_person and (not others or any(is_label(word, "total") for word in words))


def _notes_on_person(table: Table, line: Line) -> Iterator[str]:
    if is_label(name := table.name(line), "total"):
        yield f'Row {line.number} ("{name}") has a side, a role or a gender, and was taken as a person.'
    # A comma typed inside a cell, as in 71,5 or "Last, First", pushes the line past the last heading.
    if not any(line.cells[len(table.header.cells) :]):
        return
    weight = table.column("weight")
    if weight is not None and line[weight].isdigit() and line[weight + 1].isdigit():
        raise table.error(
            line, f'"{line[weight]},{line[weight + 1]}" is split over two columns. Write it with a point.'
        )
    yield f"Row {line.number} has more cells than there are headings. The last were passed over."
