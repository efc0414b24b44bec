"""The columns beyond name, weight and skills: attendance, rules and preferences."""

from collections.abc import Callable
from functools import partial

from dbpartition.coach.model.hints import IgnoreColumn
from dbpartition.coach.model.people import MAX_STRENGTH
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.seats import MAX_HEAT_NUMBER
from dbpartition.coach.model.units import Unit
from dbpartition.coach.roster import cells
from dbpartition.coach.roster.grids import Line
from dbpartition.coach.roster.seating import seat_of
from dbpartition.coach.roster.table import Table
from dbpartition.coach.roster.vocabulary import ANSWERS, plain, words_for
from dbpartition.coach.rules import PERSON_RULES
from dbpartition.coach.rules.rule import Column, Fields, PersonRule
from dbpartition.coach.rules.values import Count, Numbers, Place, Tick
from dbpartition.core.errors import InputError

Reader = Callable[[str], Fields]

_ATTENDANCE: dict[str, Fields] = {
    "yes": {},
    "maybe": {"attendance": "maybe"},
    "no": {"attendance": "no"},
    "inactive": {"active": False},
}

_SECTIONS: dict[str, Fields] = {
    "female": {"gender": "female"},
    "male": {"gender": "male"},
    "inactive": {"active": False},
}

# A rule that cannot be read stops the reading, since a boat would break it. A preference gets a note.
_PRESENCE: dict[str, Reader] = {
    "active": lambda cell: {} if cells.answer(cell) in ("yes", "maybe") else {"active": False},
    "inactive": lambda cell: {"active": False} if cells.answer(cell) in ("yes", "inactive") else {},
    "absent": lambda cell: {"attendance": "no"} if cells.flag(cell) else {},
    "attendance": lambda cell: _ATTENDANCE[cells.answer(cell)],
}
_PREFERENCES: dict[str, Reader] = {
    "status": lambda cell: _ATTENDANCE[cells.answer(cell)],
    "height": lambda cell: {"height": cells.height(cell)},
}
_STRENGTHS: dict[str, Reader] = {
    "time": lambda cell: {"strength": _strength(-cells.seconds(cell))},
    "score": lambda cell: {"strength": _strength(cells.number(cell))},
    "rank": lambda cell: {"strength": _strength(-cells.number(cell))},
}


def _strength(figure: float) -> float:
    if abs(figure) > MAX_STRENGTH:
        raise InputError("it is too large.")
    return figure


class Details:
    """Reads a line as fields of a ``Person``."""

    def __init__(self, table: Table, unit: Unit | None) -> None:
        self.table = table
        self.unit = unit or "kg"
        if "score" in table.columns.keys() - table.chosen and any(
            ":" in cell for cell in table.cells("score")
        ):
            table.columns.setdefault("time", table.columns.pop("score"))
        measures = [meaning for meaning in _STRENGTHS if meaning in table.columns]
        measures.sort(key=lambda meaning: (meaning not in table.chosen, not any(table.cells(meaning))))
        for meaning in measures[1:]:
            del table.columns[meaning]
        self.genders = words_for("gender", table.cells("gender"))
        self.heats = {}
        for meaning in [meaning for meaning in table.columns if meaning.startswith("heat_")]:
            if all(cells.is_blank(cell) or plain(cell) in ANSWERS for cell in table.cells(meaning)):
                self.heats[int(meaning.removeprefix("heat_"))] = meaning
            else:
                del table.columns[meaning]
        # In a column of nothing but ticks, a blank is the way to say no.
        self.only_ticks = {
            meaning
            for meaning in ("active", "attendance", *self.heats.values())
            if {ANSWERS.get(plain(cell)) for cell in table.cells(meaning) if not cells.is_blank(cell)}
            == {"yes"}
        }
        self.asked = any(table.cells("attendance"))
        if "attendance" in self.only_ticks and (unticked := table.cells("attendance").count("")):
            heading = table.heading("attendance")
            table.note(f'"{heading}" has only ticks, so the {unticked} without one are taken as not coming.')

    def of(self, line: Line) -> Fields:
        table = self.table
        fields = dict(_SECTIONS.get(table.sections.get(line.number, ""), {}))
        if self.asked and cells.is_blank(answer := table.cell(line, "attendance")):
            unticked = "attendance" in self.only_ticks and not answer
            fields["attendance"] = "no" if unticked else "maybe"
        if "active" in self.only_ticks and cells.is_blank(table.cell(line, "active")):
            fields["active"] = False
        if away := [heat for heat, meaning in self.heats.items() if self._away(line, meaning)]:
            fields["heats"] = tuple(heat for heat in range(1, MAX_HEAT_NUMBER + 1) if heat not in away)
        strict = _PRESENCE | self._readers(line, Column.STRICT)
        lenient = {"gender": self._gender} | _PREFERENCES | self._readers(line, Column.LENIENT) | _STRENGTHS
        for meaning, read in (lenient | strict).items():
            if cells.is_blank(cell := table.cell(line, meaning)):
                continue
            try:
                found = read(cell)
            except InputError as problem:
                heading = table.heading(meaning)
                if meaning in strict:
                    fault = Problem(f'under "{heading}", {problem}', IgnoreColumn(heading))
                    raise table.grid.error(line, fault) from None
                table.note(
                    f'Row {line.number}: "{cell}" under "{heading}" was not understood, and is left out.'
                )
            else:
                fields |= found | ({"attendance": "no"} if fields.get("attendance") == "no" else {})
        return fields

    def _readers(self, line: Line, column: Column) -> dict[str, Reader]:
        return {rule.field: partial(self._rule, rule, line) for rule in PERSON_RULES if rule.column is column}

    def _rule(self, rule: PersonRule, line: Line, cell: str) -> Fields:
        """A cell is read more forgivingly than an option."""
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

    def _away(self, line: Line, meaning: str) -> bool:
        cell = self.table.cell(line, meaning)
        return (
            meaning in self.only_ticks if cells.is_blank(cell) else cells.answer(cell) in ("no", "inactive")
        )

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
