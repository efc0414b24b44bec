"""A person's weight as it was typed. One slip can tip a boat that is called level, so an unusual one is asked about."""

from collections.abc import Sequence
from statistics import median

from dbpartition.coach.model.units import Unit, convert, format_weight, parse_quantity, split_quantity
from dbpartition.core.errors import InputError

POSSIBLE: dict[Unit, tuple[float, float]] = {"kg": (15, 300), "lb": (33, 660)}
"""The least and the most that a person weighs."""

CHECKED = "checked"
"""The word after an unusual weight that says that it is right."""

_LIGHTEST_USUAL_KG = 38.5
_HEAVIEST_USUAL_KG = 150
_HEAVY_KG = 120
_SHARE_OF_MEDIAN = 0.55
"""In a club of juniors, this much of its median is still usual."""
_FEWEST_FOR_MEDIAN = 5


def is_possible(weight: float, unit: Unit) -> bool:
    return POSSIBLE[unit][0] <= weight <= POSSIBLE[unit][1]


def usual_range(unit: Unit, club: Sequence[float] = ()) -> tuple[float, float]:
    """The weights that need no question, among the ``club``'s. All are in ``unit``."""
    lightest = convert(_LIGHTEST_USUAL_KG, "kg", unit)
    heaviest = convert(_HEAVIEST_USUAL_KG, "kg", unit)
    if len(club) >= _FEWEST_FOR_MEDIAN:
        lightest = min(lightest, _SHARE_OF_MEDIAN * median(club))
        heaviest = min(heaviest, max(convert(_HEAVY_KG, "kg", unit), 2 * median(club)))
    return lightest, heaviest


def likely_meant(number: float, unit: Unit) -> list[str]:
    """The usual weights that ``number`` would be with its first two digits swapped, or in the other unit."""
    digits = f"{number:g}"
    guesses: list[tuple[float, Unit]] = [
        (float(digits[1::-1] + digits[2:]), unit),
        (number, "lb" if unit == "kg" else "kg"),
    ]
    return [
        format_weight(value, own)
        for value, own in guesses
        if (value, own) != (number, unit) and usual_range(own)[0] <= value <= usual_range(own)[1]
    ]


def parse_weight(text: str, unit: Unit, name: str) -> float:
    """The weight of the person ``name``, to two decimals, as in a roster. An unusual one must be ``CHECKED``."""
    typed = text.strip()
    is_checked = typed.lower().endswith(CHECKED)
    weight = round(
        parse_quantity(typed[: -len(CHECKED)] if is_checked else typed, unit, f"weight of {name}"), 2
    )
    shown = format_weight(weight, unit)
    if not is_possible(weight, unit):
        raise InputError(f"For {name}, {shown} is not a person's weight.")
    lightest, heaviest = usual_range(unit)
    if not (is_checked or lightest <= weight <= heaviest):
        raise InputError(
            f'For {name}, {shown} is an unusual weight. If it is right, write "{typed} {CHECKED}".'
        )
    if not is_checked and looks_like_other_unit(typed, unit):
        raise InputError(f"For {name}, {typed} could be kilograms or pounds: write its unit.")
    return weight


def looks_like_other_unit(text: str, unit: Unit) -> bool:
    """Whether a bare number is a more common weight in the other unit."""
    value, stated = split_quantity(text) or (0, unit)
    if stated:
        return False
    if unit == "kg":
        return _HEAVY_KG < value <= usual_range("lb")[1]
    return _LIGHTEST_USUAL_KG <= value < usual_range("lb")[0]
