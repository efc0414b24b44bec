"""Single cells as values. Each reader raises an ``InputError`` that completes "FILE, row N: "."""

import re
import unicodedata

from dbpartition.coach.model.seats import MAX_HEAT_NUMBER, parse_numbers
from dbpartition.coach.model.units import Unit, split_quantity
from dbpartition.coach.roster.vocabulary import ANSWERS, OPENINGS, is_label, plain
from dbpartition.coach.rules.values import Numbers
from dbpartition.core.errors import InputError

CM_PER_INCH = 2.54
LB_PER_STONE = 14
KG_PER_JIN = 0.5


def is_blank(cell: str) -> bool:
    """Empty, a word for unknown, or a spreadsheet's error such as ``#REF!``."""
    return is_label(cell, "unknown") or bool(re.fullmatch(r"#[A-Z/0]+[!?]?", cell))


def number(cell: str) -> float:
    text = unicodedata.normalize("NFKC", cell).replace(",", ".")
    if not re.fullmatch(r"[+-]?\d{1,9}(\.\d*)?([eE][+-]?\d{1,2})?", text):
        raise InputError(f'"{cell}" is not a number.')
    return float(text)


def weight(cell: str) -> tuple[float, Unit | None] | None:
    """A weight and the unit that the cell states; None where it is unknown, as 0 is."""
    if is_blank(cell):
        return None
    if stones := re.fullmatch(r"(\d\d?) ?st(?:ones?)? ?(\d\d?)? ?(?:lbs?)?", cell.lower()):
        return int(stones[1]) * LB_PER_STONE + int(stones[2] or 0), "lb"
    if jin := re.fullmatch(r"(\d{2,3}(?:\.\d+)?) ?斤", cell):
        return float(jin[1]) * KG_PER_JIN, "kg"
    try:
        quantity = split_quantity(re.sub("#$", "lb", cell.lstrip("~≈"))) or (number(cell), None)
    except InputError:
        raise InputError(f'the weight "{cell}" is not a number.') from None
    return quantity if quantity[0] else None


def answer(cell: str) -> str:
    """``"yes"``, ``"no"``, ``"maybe"`` or ``"inactive"``."""
    word = plain(re.sub(r"(?<=\d)\.0+$", "", cell))
    found = ANSWERS.get(word) or next(
        (ANSWERS[start] for start in OPENINGS if word.startswith(f"{start} ")), None
    )
    if found is None:
        raise InputError(f'"{cell}" is not yes or no.')
    return found


def flag(cell: str) -> bool:
    return answer(cell) == "yes"


def count(cell: str) -> int:
    value = number(cell)
    if value % 1 or not 0 <= value <= MAX_HEAT_NUMBER:
        raise InputError(f'"{cell}" is not a number of races.')
    return int(value)


def numbers(cell: str, kind: Numbers) -> tuple[int, ...] | None:
    if is_label(cell, "every"):
        return kind.blank
    if kind.may_be_none and plain(cell) in ("none", "0"):
        return ()
    return parse_numbers(re.sub(r"\.0+$", "", cell), kind.what, kind.most)


def seconds(cell: str) -> float:
    """``"2:08.3"``, ``"0:02:08"`` or plain seconds."""
    total = 0.0
    for part in re.sub(r" ?s(ec)?$", "", cell).split(":"):
        total = 60 * total + number(part)
    if total <= 0:
        raise InputError(f'"{cell}" is not a time.')
    return total


def height(cell: str) -> float:
    """Centimetres, from centimetres, metres, inches, or feet and inches: no adult's could be two of these."""
    if feet := re.fullmatch(
        r"([3-7]) ?(?:['’′-]|ft|feet) ?(\d\d?(?:\.\d+)?)? ?(?:[\"”″]|''|in)?", cell.lower()
    ):
        return round((12 * int(feet[1]) + float(feet[2] or 0)) * CM_PER_INCH, 1)
    value = number(re.sub(r' ?(cm|m|in|inches|")$', "", cell.lower()))
    for least, most, scale in ((1, 2.5, 100), (40, 95, CM_PER_INCH), (100, 250, 1)):
        if least <= value <= most:
            return round(value * scale, 1)
    raise InputError(f'"{cell}" is not a height.')
