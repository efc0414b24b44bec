"""The columns that the coach or their headings explain, and those that say whose line it is and where they sit."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from dbpartition.coach.model.people import MAX_NAME
from dbpartition.coach.model.units import split_quantity
from dbpartition.coach.roster import cells, dates
from dbpartition.coach.roster.cells import seat_of, whole_number
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.headings import MENTIONED, NAMES, Choices, guess, list_of, topics, unit_in
from dbpartition.coach.roster.layout.header import IsMember
from dbpartition.coach.roster.tables import IGNORE, Table
from dbpartition.coach.roster.vocabulary import ANSWERS, CAN_PADDLE, SKILLS, plain

SEATS_BY_RACE = "seats_by_race"
NAMES_BY_RACE = "names_by_race"
_SINGLE = ("name", "weight", "side", "seat", "attendance")
"""Of two choices for one of these, the later counts."""
_MOST_ALIKE = 8
_SAMPLE = 100
_FEWEST_SEATS = 4


def mostly(test: Callable[[str], object], values: Sequence[str]) -> bool:
    """Whether over half of a column's cells pass. A long one is sampled evenly."""
    sample = values[:: len(values) // _SAMPLE + 1]
    return 2 * sum(bool(test(value)) for value in sample) > len(sample)


def name_in(table: Table, line: Line) -> str:
    parts = " ".join(filter(None, (table.cell(line, "first_name"), table.cell(line, "last_name"))))
    return line[table.column("name")] or parts or table.cell(line, "nickname")


def find_columns(table: Table, choices: Choices, is_member: IsMember | None = None) -> Table:
    """This refuses nothing, since the table may not be the one that is read."""
    for meaning, heading in choices:
        columns = chosen_columns(table, heading)
        table.chosen |= set(columns)
        if meaning == IGNORE:
            for column in columns:
                table.assign(column, None)
        elif columns:
            earlier = [] if meaning in _SINGLE else table.columns.get(meaning, [])
            table.columns[meaning] = [*earlier, *columns]
    table.columns = _by_headings(table) | table.columns
    if not lists_in(table):
        _join_name_parts(table)
        _find_seats(table)
        _find_names(table, is_member)
    return table


def chosen_columns(table: Table, heading: str) -> list[int]:
    """By heading, or else by number or letter."""
    if (found := table.headed(heading)) or not re.fullmatch(r"[1-9]\d{0,2}|[A-Z]", heading):
        return found
    column = int(heading) - 1 if heading.isdigit() else ord(heading) - ord("A")
    return [column] if column < len(table.header.cells) else []


def lists_in(table: Table) -> dict[int, str]:
    """Where names stand under labels such as "Left" and "Cox", and not in a column of their own: each one's label."""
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


def _by_headings(table: Table) -> dict[str, list[int]]:
    """For each meaning, the columns that have it with the least doubt. A filled one beats an empty one."""
    ranked = defaultdict(list)
    for column in table.free:
        if not (found := guess(heading := table.header[column])):
            continue
        meaning, doubt = found
        values = table.values(column)
        if meaning == "name" and values and all(plain(value) in ANSWERS for value in values):
            if plain(heading) not in CAN_PADDLE:  # "Athlete" or "Member", over ticks.
                continue
            meaning = "paddles"
        elif meaning == "name":  # "Crew" may head a team's name, and "Paddler" a running number.
            doubt = (
                4 * all(map(split_quantity, values))
                + 2 * (len(set(values)) < len(values) / 2)
                + (doubt == MENTIONED)
            )
        elif meaning == "weight":  # "Weight" beside "Current weight" is a real question.
            if (
                doubt == MENTIONED
                and values
                and (mostly(cells.understood, values) or mostly(dates.is_date, values))
            ):
                continue
            doubt = int(doubt == MENTIONED)
        ranked[meaning].append(((not values, doubt), column))
    columns = {}
    for meaning, ranks in ranked.items():
        best, _ = min(ranks)
        columns[meaning] = [column for rank, column in ranks if rank == best][:_MOST_ALIKE]
    columns.get("name", []).sort(key=lambda column: "name" not in plain(table.header[column]))
    return columns


def _join_name_parts(table: Table) -> None:
    """ "Vorname, Name" and "Name, Surname" split a name, unless the one already holds the other."""
    columns = table.columns
    for part, rest in (("first_name", "last_name"), ("last_name", "first_name")):
        if table.guessed("name") and part in columns and rest not in columns:
            pairs = list(zip(table.cells(part), table.cells("name"), strict=True))
            if 2 * sum(plain(piece) in plain(whole) for piece, whole in pairs) < len(pairs):
                columns[rest] = columns.pop("name")


def _open_columns(table: Table) -> list[int]:
    """Those that are free, or headed by a race, which may hold ticks, seats or names."""
    races = [
        column
        for meaning in table.columns
        if meaning.startswith("heat_")
        for column in table.guessed(meaning)
    ]
    return sorted([*table.free, *races])


def _find_seats(table: Table) -> None:
    """A "Position" may be a role, a "Row" a mere count of the lines, and seats may stand under any heading."""
    for column in table.guessed("seat"):
        if not any(re.search(r"\d", cell) for cell in table.values(column)):
            table.assign(column, "role")
    for column in table.guessed("row"):
        most = max(Counter(filter(None, map(whole_number, table.values(column)))).values(), default=0)
        are_pairs = most == 2 or (most > 2 and bool(table.columns.keys() & {"heat", "boat"}))
        if "seat" in table.columns or "side" not in table.columns or not are_pairs:
            table.assign(column, None)
    if "row" in table.columns:
        table.columns["seat"] = table.columns.pop("row")
    if "seat" not in table.columns:
        found = [column for column in _open_columns(table) if _holds_seats(table, column)]
        for column in found:
            table.assign(column, SEATS_BY_RACE if len(found) > 1 else "seat")


def _holds_seats(table: Table, column: int) -> bool:
    values = table.values(column)
    if "wish" in topics(table.header[column]) or not mostly(seat_of, values):
        return False
    seats = [seat for cell in values if (seat := seat_of(cell)) and seat[0].isdigit()]
    return len(set(seats)) >= _FEWEST_SEATS and (len(set(seats)) == len(seats) or "heat" in table.columns)


def _find_names(table: Table, is_member: IsMember | None) -> None:
    """Under no known heading, they are in the column that holds members' names, or the one that looks like it."""
    if table.columns.keys() & NAMES:
        return
    columns = (
        [c for c in range(len(table.header.cells)) if c not in table.chosen]
        if is_member
        else _open_columns(table)
    )
    found = [column for column in columns if _holds_names(table.values(column), is_member)]
    shared = set.intersection(*(set(table.values(column)) for column in found)) if found else set()
    if len(found) > 1 and "seat" in table.columns and (shared or is_member):
        for column in found:
            table.assign(column, NAMES_BY_RACE)
    elif len(found) == 2 and is_member and any(mostly(str.isalpha, table.values(c)) for c in found):
        table.assign(found[0], "first_name")
        table.assign(found[1], "last_name")
    elif len(found) == 1:
        table.assign(found[0], "name")
        if not is_member:
            table.note(f'No heading says "name", so the names were taken from {table.quoted(found[0])}.')


def _holds_names(values: list[str], is_member: IsMember | None) -> bool:
    if is_member:
        return 3 * sum(map(is_member, values[:_SAMPLE])) >= len(values[:_SAMPLE]) > 0
    return len(set(values)) > max(1, len(values) / 2) and mostly(_looks_like_name, values)


def _looks_like_name(cell: str) -> bool:
    is_words = len(cell) <= MAX_NAME and len(cell.split()) < 6 and not re.search(r"[\d@:/]", cell)
    return is_words and not cells.is_blank(cell) and plain(cell) not in SKILLS and not cells.understood(cell)


def require_names(table: Table) -> None:
    """Ask for the columns that no list of people can do without."""
    table.grid.check()
    filled = [column for column in range(len(table.header.cells)) if table.values(column)]
    if not (table.columns.keys() & {*NAMES, NAMES_BY_RACE} or lists_in(table)):
        if not filled:
            raise table.error(table.header, "there is nothing under this row, so there is no list of people.")
        answers = (table.answer(f"as in {table.values(c)[0][:30]}", "name", c) for c in filled[:12])
        raise table.ask("no single column of names was found.", answers)


def refuse_rivals(table: Table) -> None:
    """Ask which column counts, where several could give the weight or the side and they disagree."""
    names = table.columns.get("name", [])
    if len({tuple(table.values(column)) for column in names}) > 1 and (
        len({plain(table.header[column]) for column in names}) == 1
        or len(table.columns.get("weight", [])) > 1
    ):
        fact = "several columns have names. If they are lists side by side, give them the same headings."
        raise table.ask(fact, (table.answer(f"read only column {c + 1}", "name", c) for c in names))
    for column in names[1:]:
        table.assign(column, None)
    for meaning in ("weight", "side"):
        rivals = table.columns.get(meaning, [])
        both_units = len(rivals) == 2 and {unit_in(table.header[column]) for column in rivals} == {"kg", "lb"}
        if not both_units and any(len({line[c] for c in rivals} - {""}) > 1 for line in table.lines):
            fact = f"{' and '.join(map(table.quoted, rivals))} could each be the {meaning}."
            raise table.ask(fact, (table.answer(table.title(column), meaning, column) for column in rivals))
    if not any(table.header.cells) and "weight" not in table.columns:
        numbers = [column for column in table.free if mostly(split_quantity, table.values(column))]
        if numbers:
            answers = [table.answer(f"as in {table.values(c)[0]}", "weight", c) for c in numbers[:12]]
            none = table.answer("there are no weights", IGNORE, *numbers)
            raise table.ask("there are no headings. Which column has the weights?", [*answers, none])
