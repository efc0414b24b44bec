"""What the answers say: who is coming, who is active, and for which heats."""

from collections.abc import Callable, Iterator

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.seats import MAX_HEAT_NUMBER
from dbpartition.coach.roster import cells, dates
from dbpartition.coach.roster.answers.attendance import answers_in
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.headings import PRESENCE
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.rules.rule import Fields
from dbpartition.core.errors import InputError

_SAID: dict[str | None, Fields] = {
    "maybe": {"attendance": "maybe"},
    "no": {"attendance": "no"},
    "inactive": {"active": False},
}
_READERS: dict[str, Callable[[str], Fields]] = {
    "attendance": lambda cell: _SAID.get(cells.answer(cell), {}),
    "status": lambda cell: _SAID.get(cells.understood(cell), {}),
    "absent": lambda cell: (
        _SAID["no"] if cells.flag(cell) or (cells.is_reply(cell) and cells.answer(cell) == "no") else {}
    ),
    "active": lambda cell: {} if cells.answer(cell) in ("yes", "maybe") else _SAID["inactive"],
    "inactive": lambda cell: _SAID["inactive"] if _has_left(cell) else {},
}


def read_presence(table: Table) -> list[Fields]:
    """For each line: its attendance, whether the person is active, and the heats that they can race."""
    found: list[Fields] = [dict(_SAID.get(line.label, {})) for line in table.lines]
    away: list[set[int]] = [set() for _ in table.lines]
    for column, meaning in table.meanings.items():
        if meaning not in PRESENCE and not meaning.startswith("heat_"):
            continue
        answers = answers_in(table, column)
        is_asked = bool(table.values(column)) or meaning == "attendance"
        for line, answer, fields, heats in zip(table.lines, answers, found, away, strict=True):
            is_blank = cells.is_blank(line[column])
            if meaning.startswith("heat_"):
                if is_asked and answer in ("no", "inactive"):
                    heats.add(int(meaning.removeprefix("heat_")))
            elif not is_blank or (is_asked and meaning in ("attendance", "active")):
                was_no = fields.get("attendance") == "no"
                fields |= _read(table, line, column, str(answer) if is_blank else line[column])
                fields |= _SAID["no"] if was_no else {}
    for fields, heats in zip(found, away, strict=True):
        if heats:
            fields["heats"] = tuple(heat for heat in range(1, MAX_HEAT_NUMBER + 1) if heat not in heats)
    return found


def notes_on_presence(table: Table) -> Iterator[str]:
    for column in table.columns.get("attendance", []):
        answers = zip(table.lines, answers_in(table, column), strict=True)
        if unticked := sum(not line[column] and answer == "no" for line, answer in answers):
            yield f"{table.quoted(column)} has only ticks, so the {unticked} without one are taken as not coming."
    for column in table.columns.get("status", []):
        if odd := list(
            dict.fromkeys(c for c in table.values(column) if not (cells.is_blank(c) or cells.understood(c)))
        ):
            words = listed([f'"{word[:30]}"' for word in odd], most=6)
            yield f"Under {table.quoted(column)}, {words} did not keep anyone out of the boat."


def _has_left(cell: str) -> bool:
    """Tell whether a cell under "Inactive" has a tick, or a date of leaving that has passed."""
    return not dates.is_to_come(cell) if dates.has_year(cell) else cells.answer(cell) in ("yes", "inactive")


def _read(table: Table, line: Line, column: int, cell: str) -> Fields:
    try:
        return _READERS[table.meanings[column]](cell)
    except InputError as problem:
        raise table.error(
            line, Problem(f"under {table.quoted(column)}, {problem}", table.way_out(column))
        ) from None
