"""The columns that the coach or their headings explain, and those that say whose line it is and where they sit."""

import re
from collections import Counter
from dataclasses import replace

from dbpartition.coach.model.units import split_quantity
from dbpartition.coach.roster.cells import mostly, understood, whole_number
from dbpartition.coach.roster.headings import NAMES, Choices, list_of, unit_in
from dbpartition.coach.roster.meaning.clues import NAMES_BY_RACE, SEATS_BY_RACE, WHO_AND_WHERE, by_heading
from dbpartition.coach.roster.meaning.evidence import Evidence, IsMember
from dbpartition.coach.roster.scoring import judged
from dbpartition.coach.roster.tables import IGNORE, Table
from dbpartition.coach.roster.vocabulary import ANSWERS, plain

_SINGLE = ("name", "weight", "side", "seat", "attendance")
"""Of two choices for one of these, the later counts."""


def with_columns(table: Table, choices: Choices, is_member: IsMember | None) -> Table:
    """Find the columns that the layout goes by. This refuses nothing, since the table may not be the one to read."""
    table = _with_choices(table, choices)
    columns = [Evidence(table, place) for place in table.free]
    table, _ = judged(table, {column: by_heading(column) for column in columns})
    if lists_in(table):
        return table
    table = _with_rows_as_seats(_with_name_parts(table))
    # Members' names may stand under a heading that means something else, such as "Going".
    places = [c for c in range(len(table.header.cells)) if c not in table.chosen] if is_member else table.free
    table, _ = judged(table, {Evidence(table, place, is_member): WHO_AND_WHERE for place in places})
    if len(seats := table.columns.get(SEATS_BY_RACE, ())) == 1:
        table = table.having({seats[0]: "seat"})
    return _with_names(table, is_joined=bool(is_member))


def _with_choices(table: Table, choices: Choices) -> Table:
    for meaning, heading in choices:
        columns = chosen_columns(table, heading)
        if meaning == IGNORE:
            table = table.settling(dict.fromkeys(columns))
        elif columns:
            earlier = () if meaning in _SINGLE else table.columns.get(meaning, ())
            meant = {**table.columns, meaning: [*earlier, *columns]}
            table = replace(table, columns=meant, chosen=table.chosen | set(columns))
    return table


def chosen_columns(table: Table, heading: str) -> list[int]:
    """Return the columns that the coach means by a heading, or else by a number or a letter."""
    if (found := table.headed(heading)) or not re.fullmatch(r"[1-9]\d{0,2}|[A-Z]", heading):
        return found
    column = int(heading) - 1 if heading.isdigit() else ord(heading) - ord("A")
    return [column] if column < len(table.header.cells) else []


def lists_in(table: Table) -> dict[int, str]:
    """Return each column's label, if names stand under labels such as "Left" and "Cox" and have no column."""
    if table.columns.keys() & NAMES:
        return {}
    labels = {
        column: list_of(cell) for column, cell in enumerate(table.header.cells) if column not in table.chosen
    }
    labels |= {column: side for side in ("left", "right") for column in table.columns.get(side, [])}
    lists = {
        column: label
        for column, label in labels.items()
        if label and column not in table.columns.get("row", [])
    }
    has_names = any(plain(cell) not in ANSWERS for column in lists for cell in table.values(column))
    return lists if len(set(lists.values())) > 1 and has_names else {}


def is_chart(table: Table) -> bool:
    is_drawn = {"left", "right"} <= set(lists_in(table).values())
    return is_drawn or bool(table.columns.keys() & {"seat", SEATS_BY_RACE})


def _with_name_parts(table: Table) -> Table:
    """Put "Name" before "Paddler". Beside "Vorname" or "Surname" it is the other part, unless it holds that one."""
    names = sorted(table.guessed("name"), key=lambda column: "name" not in plain(table.header[column]))
    table = table.having(dict.fromkeys(names, "name"))
    for part, rest in (("first_name", "last_name"), ("last_name", "first_name")):
        if names and part in table.columns and rest not in table.columns:
            pairs = list(zip(table.cells(part), table.cells("name"), strict=True))
            if 2 * sum(plain(piece) in plain(whole) for piece, whole in pairs) < len(pairs):
                return table.having(dict.fromkeys(names, rest))
    return table


def _with_rows_as_seats(table: Table) -> Table:
    """A "Row" with two people in each gives their seats, together with their sides. Any other counts the lines."""

    def gives_seats(column: int) -> bool:
        most = max(Counter(filter(None, map(whole_number, table.values(column)))).values(), default=0)
        are_pairs = most == 2 or (most > 2 and bool(table.columns.keys() & {"heat", "boat"}))
        return column in table.chosen or (
            are_pairs and "side" in table.columns and "seat" not in table.columns
        )

    return table.having(
        {column: "seat" if gives_seats(column) else None for column in table.columns.get("row", ())}
    )


def _with_names(table: Table, is_joined: bool) -> Table:
    """Decide what the columns that hold names under no known heading are: one for each race, two parts, or one."""
    found = table.columns.get(NAMES_BY_RACE, ())
    if len(found) == 1:
        table = table.having({found[0]: "name"})
        note = f'No heading says "name", so the names were taken from {table.quoted(found[0])}.'
        return table if is_joined else table.noting(note)
    if (
        found
        and "seat" in table.columns
        and (is_joined or set.intersection(*(set(table.values(c)) for c in found)))
    ):
        return table
    if len(found) == 2 and is_joined and any(mostly(str.isalpha, table.values(column)) for column in found):
        return table.having({found[0]: "first_name", found[1]: "last_name"})
    return table.having(dict.fromkeys(found))


def require_names(table: Table) -> None:
    """Ask for the columns that no list of people can do without."""
    table.grid.check()
    filled = [column for column in range(len(table.header.cells)) if table.values(column)]
    if not (table.columns.keys() & {*NAMES, NAMES_BY_RACE} or lists_in(table)):
        if not filled:
            raise table.error(table.header, "there is nothing under this row, so there is no list of people.")
        answers = (table.answer(f"as in {table.values(c)[0][:30]}", "name", c) for c in filled[:12])
        raise table.ask("no single column of names was found.", answers)


def _may_be_weight(cell: str) -> bool:
    return bool(split_quantity(cell)) and not understood(cell)


def without_rivals(table: Table) -> Table:
    """Ask which column counts, where several could give the weight or the side and they disagree."""
    names = table.columns.get("name", [])
    if len({tuple(table.values(column)) for column in names}) > 1 and (
        len({plain(table.header[column]) for column in names}) == 1
        or len(table.columns.get("weight", [])) > 1
    ):
        fact = "several columns have names. If they are lists side by side, give them the same headings."
        raise table.ask(fact, (table.answer(f"read only column {c + 1}", "name", c) for c in names))
    table = table.having(dict.fromkeys(names[1:]))
    for meaning in ("weight", "side"):
        rivals = table.columns.get(meaning, [])
        both_units = len(rivals) == 2 and {unit_in(table.header[column]) for column in rivals} == {"kg", "lb"}
        if not both_units and any(len({line[c] for c in rivals} - {""}) > 1 for line in table.lines):
            fact = f"{' and '.join(map(table.quoted, rivals))} could each be the {meaning}."
            raise table.ask(fact, (table.answer(table.title(column), meaning, column) for column in rivals))
    if not any(table.header.cells) and "weight" not in table.columns:
        numbers = [column for column in table.free if mostly(_may_be_weight, table.values(column))]
        if numbers:
            answers = [table.answer(f"as in {table.values(c)[0]}", "weight", c) for c in numbers[:12]]
            none = table.answer("there are no weights", IGNORE, *numbers)
            raise table.ask("there are no headings. Which column has the weights?", [*answers, none])
    return table
