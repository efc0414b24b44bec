"""Integer linear models, and what a solver of them is. Every model is stated in these terms."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from operator import mul
from typing import Protocol

Values = Sequence[int]
"""A solution: one value for each variable, in the order in which they were made."""


class Linear:
    """A constant plus whole multiples of variables. ``terms`` maps a variable's number to its multiple."""

    __slots__ = ("constant", "terms")

    def __init__(self, terms: Mapping[int, int] | None = None, constant: int = 0) -> None:
        self.terms = terms or {}
        self.constant = constant

    def __add__(self, other: "Linear | int") -> "Linear":
        return weighted([(1, self), (1, other)])

    def __sub__(self, other: "Linear | int") -> "Linear":
        if isinstance(other, int):  # Most constraints are made so, and no terms ever change.
            return Linear(self.terms, self.constant - other)
        return weighted([(1, self), (-1, other)])

    def __rsub__(self, other: int) -> "Linear":
        return weighted([(-1, self), (1, other)])

    def __mul__(self, factor: int) -> "Linear":
        return weighted([(factor, self)])

    def __neg__(self) -> "Linear":
        return weighted([(-1, self)])

    __radd__ = __add__
    __rmul__ = __mul__

    def __le__(self, other: "Linear | int") -> "Constraint":
        difference = self - other
        return Constraint(difference.terms, None, -difference.constant)

    def __ge__(self, other: "Linear | int") -> "Constraint":
        difference = self - other
        return Constraint(difference.terms, -difference.constant, None)

    def equals(self, other: "Linear | int") -> "Constraint":
        difference = self - other
        return Constraint(difference.terms, -difference.constant, -difference.constant)

    def value(self, values: Values) -> int:
        return self.constant + _sum_of(self.terms, values)


def _sum_of(terms: Mapping[int, int], values: Values) -> int:
    products: Iterable[int] = map(mul, terms.values(), map(values.__getitem__, terms))
    return sum(products)


def weighted(parts: Iterable[tuple[int, Linear | int]]) -> Linear:
    """The sum of each factor times its part."""
    terms: dict[int, int] = {}
    constant = 0
    for factor, part in parts:
        if isinstance(part, int):
            constant += factor * part
        elif factor:
            constant += factor * part.constant
            for variable, multiple in part.terms.items():
                terms[variable] = terms.get(variable, 0) + factor * multiple
    if not all(terms.values()):
        terms = {variable: factor for variable, factor in terms.items() if factor}
    return Linear(terms, constant)


def total(parts: Iterable[Linear | int]) -> Linear:
    return weighted(zip(repeat(1), parts))


@dataclass(slots=True)
class Constraint:
    """The sum of ``terms`` lies from ``low`` to ``high``. None is no limit."""

    terms: Mapping[int, int]
    low: int | None
    high: int | None

    def holds(self, values: Values) -> bool:
        value = _sum_of(self.terms, values)
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)


@dataclass
class Model:
    """``bounds`` holds each variable's least and greatest value."""

    bounds: list[tuple[int, int]] = field(default_factory=list)
    constraints: list[Constraint] = field(default_factory=list)
    nearly_whole: bool = False
    """Its best solution in fractions is close to one in whole numbers, so a solver had best start from that."""

    def integer(self, low: int, high: int) -> Linear:
        self.bounds.append((low, high))
        return Linear({len(self.bounds) - 1: 1})

    def boolean(self) -> Linear:
        return self.integer(0, 1)

    def require(self, *constraints: Constraint) -> None:
        self.constraints.extend(constraints)

    def greatest_of(self, expressions: Sequence[Linear]) -> Linear:
        """No less than any of ``expressions``, and so their maximum once a goal presses it down."""
        lows, highs = zip(*map(self.span, expressions), strict=True)
        if max(lows) == max(highs):
            return Linear(constant=max(lows))
        greatest = self.integer(max(lows), max(highs))
        self.require(*(greatest >= expression for expression in expressions))
        return greatest

    def size_of(self, expression: Linear) -> Linear:
        """The absolute value, in the manner of ``greatest_of``."""
        return self.greatest_of([Linear(), expression, -expression])

    def parity_of(self, count: Linear) -> Linear:
        """1 if ``count`` is odd."""
        low, high = self.span(count)
        odd = self.boolean()
        self.require(count.equals(2 * self.integer(low // 2, high // 2) + odd))
        return odd

    def given(self, *constraints: Constraint) -> "Model":
        """A copy with further constraints."""
        return Model(list(self.bounds), [*self.constraints, *constraints], self.nearly_whole)

    def span(self, expression: Linear) -> tuple[int, int]:
        """The least and the most that ``expression`` can be, by its variables' bounds alone."""
        low = high = expression.constant
        for variable, factor in expression.terms.items():
            least, most = self.bounds[variable]
            low += factor * (least if factor > 0 else most)
            high += factor * (most if factor > 0 else least)
        return low, high


@dataclass(frozen=True)
class Outcome:
    """``finished`` means that ``values`` is proven best or, if it is None, that there is no solution."""

    values: Values | None
    finished: bool
    work: float


class Solver(Protocol):
    def __call__(self, model: Model, objective: Linear, work: float | None, hint: Values) -> Outcome:
        """Minimise ``objective``, with the same outcome on every run.

        ``work`` bounds the search, in units of about a second; None lets it finish. ``hint`` is a known
        solution, or empty, and may be ignored.
        """
