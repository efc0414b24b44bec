"""A gauge: the one form that every rule of balance or of a crew's make-up takes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from numbers import Real
from typing import Any

import numpy as np

from dbpartition.core.errors import InputError
from dbpartition.core.swaps import MAX_PLACES

MAX_GAUGES = 16
MAX_NUMBER = 1e7
"""The largest lever, trait, target, tolerance or reading. Below it, sums are exact to far better than 0.0001."""

WEIGHT = "weight"


@dataclass(frozen=True)
class Gauge:
    """Reads the sum, over the places, of the place's lever times a quantity of the person there.

    ``levers`` has one number for each place, or one for each seat, in which case the reserves count for
    nothing. ``quantity`` is the weight in pounds, or one of the boats' traits. The gauge's error is how far
    its reading lies outside ``target`` ± ``tolerance``. A ``hard`` gauge must be met, as a bar must.
    """

    name: str
    levers: Sequence[float]
    quantity: str = WEIGHT
    target: float = 0
    tolerance: float = 0
    hard: bool = False

    def __post_init__(self) -> None:
        if not is_name(self.name):
            raise InputError(
                f"A gauge's name is a text of 1 to 40 printable characters, not {self.name!r:.60}."
            )
        about = f'The gauge "{self.name}"'
        levers = self.levers.tolist() if isinstance(self.levers, np.ndarray) else self.levers
        if not isinstance(levers, Sequence) or not all(map(is_number, levers)):
            raise InputError(f"{about} needs a list of levers, each a number within ±{MAX_NUMBER:,.0f}.")
        if len(levers) > MAX_PLACES:
            raise InputError(f"{about} has {len(levers)} levers, and a boat at most {MAX_PLACES} places.")
        if not any(levers):
            raise InputError(f"{about} has no lever other than 0, so it reads nothing.")
        if not is_name(self.quantity):
            raise InputError(f'{about} reads {self.quantity!r:.60}: name "{WEIGHT}" or a trait.')
        if not is_number(self.target):
            raise InputError(
                f"{about} has the target {self.target!r:.60}: give a number within ±{MAX_NUMBER:,.0f}."
            )
        if not is_number(self.tolerance) or self.tolerance < 0:
            raise InputError(
                f"{about} has the tolerance {self.tolerance!r:.60}: give a number from 0 to {MAX_NUMBER:,.0f}."
            )
        if not isinstance(self.hard, bool | np.bool_):
            raise InputError(f"{about} has hard={self.hard!r:.60}: give true or false.")
        object.__setattr__(self, "levers", tuple(map(float, levers)))
        object.__setattr__(self, "target", float(self.target))
        object.__setattr__(self, "tolerance", float(self.tolerance))
        object.__setattr__(self, "hard", bool(self.hard))

    @classmethod
    def of(cls, given: Any) -> "Gauge":
        """A gauge as it is, or from the mapping that a config or a boats file has for it."""
        if isinstance(given, cls):
            return given
        if not isinstance(given, Mapping) or not {"name", "levers"} <= given.keys():
            raise InputError(f'A gauge needs a "name" and "levers", and this is {given!r:.60}.')
        known = [field.name for field in fields(cls)]
        for key in given.keys() - known:
            raise InputError(f'A gauge has no "{key}": use {", ".join(known)}.')
        return cls(**given)

    def as_dict(self) -> dict[str, Any]:
        return asdict(self) | {"levers": list(self.levers)}


def as_gauges(given: Any) -> tuple[Gauge, ...]:
    if isinstance(given, Gauge | Mapping | str) or not isinstance(given, Iterable):
        raise InputError(f"Gauges come in a list, even if there is one, and this is {given!r:.60}.")
    return tuple(map(Gauge.of, given))


def is_number(value: object) -> bool:
    """Whether a value is a real number within the limit. NaN and truth values are not."""
    return isinstance(value, Real) and not isinstance(value, bool) and abs(value) <= MAX_NUMBER  # type: ignore[operator]


def is_name(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value) <= 40 and value.isprintable()
