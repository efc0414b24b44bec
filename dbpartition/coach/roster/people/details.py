"""The columns beyond name, weight, skills and attendance: rules and preferences."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.units import Unit
from dbpartition.coach.roster import cells
from dbpartition.coach.roster.cells import seat_of
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.headings import MEASURES
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import ANSWERS, plain, words_for
from dbpartition.coach.rules import PERSON_RULES
from dbpartition.coach.rules.rule import Column, Fields, PersonRule
from dbpartition.coach.rules.values import Count, Numbers, Place, Tick
from dbpartition.core.errors import InputError

Reader = Callable[[str], Fields]

LENIENT = frozenset(
    {
        "gender",
        "height",
        "notes",
        *MEASURES,
        *(rule.field for rule in PERSON_RULES if rule.column is Column.LENIENT),
    }
)
"""A preference that cannot be read gets a note. Anything else stops the reading, since a boat could break it."""


def not_understood(table: Table, column: int, lines: Sequence[Line]) -> str:
    which = listed([f'"{line[column][:30]}" in {line.address(column)}' for line in lines], most=5)
    return f"Not understood under {table.quoted(column)}, and left out: {which}."


class Details:
    """Reads a line as fields of a ``Person``."""

    def __init__(self, table: Table, unit: Unit | None) -> None:
        self.table = table
        self.unit = unit or "kg"
        self.genders = words_for("gender", table.cells("gender"))
        self.unread: dict[int, list[Line]] = defaultdict(list)

    def of(self, line: Line) -> Fields:
        table = self.table
        fields: Fields = {"gender": line.label} if line.label in ("female", "male") else {}
        readers: dict[str, Reader] = {
            "gender": self._gender,
            "height": lambda cell: {"height": cells.height(cell)},
            **{rule.field: partial(self._rule, rule, line) for rule in PERSON_RULES if rule.column},
        }
        for meaning, read in readers.items():
            for column in reversed(table.columns.get(meaning, [])):
                try:
                    fields |= {} if cells.is_blank(line[column]) else read(line[column])
                except InputError as problem:
                    if meaning not in LENIENT:
                        fault = Problem(f"under {table.quoted(column)}, {problem}", table.way_out(column))
                        raise table.error(line, fault) from None
                    self.unread[column].append(line)
        return fields

    def notes(self) -> Iterator[str]:
        return (not_understood(self.table, column, lines) for column, lines in self.unread.items())

    def _rule(self, rule: PersonRule, line: Line, cell: str) -> Fields:
        """Read a rule's cell, more forgivingly than its option is read."""
        match rule.value:
            case Tick():
                return rule.fields(cells.flag(cell))
            case Count():
                return rule.fields(cells.count(cell))
            case Numbers() as kind:
                return rule.fields(cells.numbers(cell, kind))
            case Place():
                return rule.fields(self._place(line, cell))
        return rule.fields(rule.value.parse(cell, self.unit))

    def _gender(self, cell: str) -> Fields:
        if plain(cell) not in self.genders:
            raise InputError(cell)
        return {"gender": self.genders[plain(cell)]}

    def _place(self, line: Line, cell: str) -> str | None:
        """A seat, or a tick for the person's present one."""
        answer = ANSWERS.get(plain(cell))
        if answer == "no":
            return None
        if seat := seat_of(self.table.cell(line, "seat") if answer == "yes" else cell):
            return seat
        raise InputError(f'"{cell}" is not a seat such as 1L, drummer or steer.')
