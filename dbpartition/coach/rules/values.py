"""The kinds of value that a rule can have. Each reads itself from text, and writes itself back."""

from dataclasses import dataclass, field
from typing import Any

from dbpartition.coach.model.seats import MAX_ROWS, format_numbers, parse_numbers, parse_seat
from dbpartition.coach.model.units import Unit, parse_quantity
from dbpartition.coach.model.weighing import parse_weight
from dbpartition.core.errors import InputError


class Value:
    """A kind that no front end knows is a line of text in all of them."""

    blank: Any = None
    """What an empty field means."""

    def parse(self, text: Any, unit: Unit, name: str = "") -> Any:
        """``unit`` is that of a bare weight, and ``name`` says whose value it is."""
        return text

    def show(self, value: Any) -> str:
        return "" if value is None else str(value)


class Tick(Value):
    """Yes or no."""


@dataclass(frozen=True)
class Choice(Value):
    """One of a few. ``labels`` is what a form calls each, and ``spellings`` what else may be typed."""

    labels: dict[Any, str]
    spellings: dict[str, str] = field(default_factory=dict)

    def tidy(self, text: object) -> str:
        word = str(text).strip().lower()
        return self.spellings.get(word, word)

    def parse(self, text: str, unit: Unit, name: str = "") -> str:
        if self.tidy(text) not in self.labels:
            raise InputError(f'"{text}" is not one of {", ".join(filter(None, self.labels))}.')
        return self.tidy(text)


@dataclass(frozen=True)
class Count(Value):
    what: str
    least: int | None = None

    def parse(self, text: str | int, unit: Unit, name: str = "") -> int:
        return text if isinstance(text, int) else parse_count(text, self.what)


@dataclass(frozen=True)
class Numbers(Value):
    """Rows or heats, as in ``"1-3, 7"``. ``blank`` stands for all of them."""

    what: str = "rows"
    most: int = MAX_ROWS
    blank: tuple[int, ...] | None = None
    may_be_none: bool = False

    def parse(self, text: str | list[int], unit: Unit, name: str = "") -> tuple[int, ...]:
        written = text if isinstance(text, str) else ",".join(map(str, text))
        return parse_numbers(written, self.what, self.most)

    def show(self, value: tuple[int, ...] | None) -> str:
        return "" if value == self.blank else format_numbers(value or ())


class Place(Value):
    """A seat, the drum or the oar."""

    def parse(self, text: str, unit: Unit, name: str = "") -> str:
        return parse_seat(text)


@dataclass(frozen=True)
class Quantity(Value):
    """A weight that may be negative."""

    what: str

    def parse(self, text: str, unit: Unit, name: str = "") -> float:
        return parse_quantity(text, unit, self.what)

    def show(self, value: float | None) -> str:
        return "" if value is None else f"{round(value, 2):g}"


class BodyWeight(Value):
    def parse(self, text: str, unit: Unit, name: str = "") -> float:
        return parse_weight(text, unit, name)

    def show(self, value: float | None) -> str:
        return "" if value is None else f"{value:g}"


def parse_count(text: str, what: str) -> int:
    digits = text.strip()
    if not (digits.isdecimal() and len(digits) < 5):
        raise InputError(f'For {what}, "{digits}" is not a whole number.')
    return int(digits)
