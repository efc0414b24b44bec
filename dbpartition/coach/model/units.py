"""Kilograms and pounds."""

import re
import unicodedata
from typing import Literal

from dbpartition.core.errors import InputError
from dbpartition.core.measures import LB_PER_KG

Unit = Literal["kg", "lb"]

UNIT_WORDS: dict[str, Unit] = {
    **dict.fromkeys(("kg", "kgs", "kilo", "kilos", "kilogram", "kilograms", "公斤", "千克"), "kg"),
    **dict.fromkeys(("lb", "lbs", "pound", "pounds", "磅"), "lb"),
}
DEFAULT_TOLERANCE: dict[Unit, float] = {"kg": 5.0, "lb": 11.0}
_QUANTITY = re.compile(r"([+-]?(?:\d{1,9}(?:[.,]\d*)?|[.,]\d+))\s*([^\W\d]*)\.?")


def convert(value: float, source: Unit, target: Unit) -> float:
    if source == target:
        return value
    return value * LB_PER_KG if target == "lb" else value / LB_PER_KG


def split_quantity(text: str) -> tuple[float, Unit | None] | None:
    """The number and unit in ``"92kgs"``, ``"-30 lb"`` or ``"71,5"``; None for any other text."""
    plain = unicodedata.normalize("NFKC", text).strip().lower().replace("−", "-")
    match = _QUANTITY.fullmatch(plain)
    if not match or (match[2] and match[2] not in UNIT_WORDS):
        return None
    return float(match[1].replace(",", ".")), UNIT_WORDS.get(match[2])


def parse_quantity(text: str, unit: Unit, what: str = "weight") -> float:
    """A signed quantity such as ``"30lb"``, in ``unit``, which is also the unit of a bare number."""
    quantity = split_quantity(text)
    if quantity is None:
        raise InputError(f'The {what} "{text}" is not a weight: write it like 30lb or 2.5kg.')
    value, given = quantity
    return convert(value, given or unit, unit)


def format_weight(value: float, unit: Unit, signed: bool = False) -> str:
    """``"71.5 kg"``, with no more decimals than it needs, and two at most."""
    rounded = round(value, 2) + 0.0
    return f"{rounded:{'+' if signed and rounded else ''}g} {unit}"
