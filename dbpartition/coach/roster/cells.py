"""Single cells as values. Each reader raises an ``InputError`` that completes "FILE, row N: "."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from dbpartition.coach.model.seats import DRUMMER, MAX_HEAT_NUMBER, STEER, parse_numbers, parse_seat
from dbpartition.coach.model.units import Unit, split_quantity
from dbpartition.coach.model.weighing import CHECKED
from dbpartition.coach.roster.vocabulary import (
    ANSWERS,
    HAN,
    NEGATIONS,
    OPENINGS,
    REPLIES,
    RESERVATIONS,
    end_of_boat,
    is_label,
    phrases,
    plain,
)
from dbpartition.coach.rules.values import Numbers
from dbpartition.core.errors import InputError

SIDES = frozenset({"left", "right", "either"})
WAYS = SIDES - {"either"}
END_SEATS = {"drum": DRUMMER, "steer": STEER}
ENDS = frozenset(END_SEATS)
ZONES = ("pacer", "engine", "rocket")
PLACES = frozenset({"stroke", *ZONES})

CM_PER_INCH = 2.54
LB_PER_STONE = 14
KG_PER_JIN = 0.5
SAMPLE = 100


def mostly(test: Callable[[str], object], values: Sequence[str]) -> bool:
    """Tell whether over half of a column's cells pass. A long column is sampled evenly."""
    sample = values[:: len(values) // SAMPLE + 1]
    return 2 * sum(bool(test(value)) for value in sample) > len(sample)


@lru_cache(maxsize=4096)
def is_blank(cell: str) -> bool:
    """Tell whether a cell is empty, or has a word for unknown."""
    return is_label(cell, "unknown") and not is_error(cell)


@lru_cache(maxsize=4096)
def is_error(cell: str) -> bool:
    """Tell whether a cell is a spreadsheet's error, such as ``#REF!``, in any language."""
    return bool(re.fullmatch(r"#[A-ZÄ¡¿/0]+[!?]|#N/?[ABDV]|#{3,}|Err:\d{3}", cell))


def number(cell: str) -> float:
    text = unicodedata.normalize("NFKC", cell).replace(",", ".")
    if not re.fullmatch(r"[+-]?\d{1,9}(\.\d*)?([eE][+-]?\d{1,2})?", text):
        raise InputError(f'"{cell}" is not a number.')
    return float(text)


def weight(cell: str) -> tuple[float, Unit | None] | None:
    """A weight and the unit that the cell states; None where it is unknown, as 0 is."""
    if is_blank(cell):
        return None
    cell = re.sub(f"(?i) {CHECKED}$", "", cell)
    if stones := re.fullmatch(r"(\d\d?) ?st(?:ones?)? ?(\d\d?)? ?(?:lbs?)?", cell.lower()):
        return int(stones[1]) * LB_PER_STONE + int(stones[2] or 0), "lb"
    if jin := re.fullmatch(r"(\d{2,3}(?:\.\d+)?) ?斤", cell):
        return float(jin[1]) * KG_PER_JIN, "kg"
    try:
        quantity = split_quantity(re.sub("#$", "lb", cell.lstrip("~≈"))) or (number(cell), None)
    except InputError:
        raise InputError(f'the weight "{cell}" is not a number.') from None
    return quantity if quantity[0] else None


@lru_cache(maxsize=4096)
def understood(cell: str) -> str | None:
    """``"yes"``, ``"no"``, ``"maybe"`` or ``"inactive"``, for a word or a sentence that says just one of them."""
    if found := ANSWERS.get(plain(re.sub(r"(?<=\d)\.0+$", "", cell)).removeprefix("status ")):
        return "maybe" if found == "yes" and is_bracketed(cell) else found
    words = list(phrases(cell, ANSWERS))
    if words and words[0] in OPENINGS:
        return ANSWERS[words[0]]
    said: set[str | None] = set()
    for place, word in enumerate(words):
        meaning = ANSWERS.get(word)
        if meaning == "yes" and word in REPLIES:
            said.add("yes" if NEGATIONS.isdisjoint(" ".join(words[:place]).split()) else "no")
        elif word in REPLIES or (meaning == "maybe" and len(word) > 1):
            said.add(None if place and words[place - 1] in NEGATIONS else meaning)
    return "maybe" if "maybe" in said else said.pop() if len(said) == 1 else None


def is_bracketed(cell: str) -> bool:
    """Tell whether a cell is in brackets, which is how a poll writes "if need be"."""
    return cell.startswith("(") and cell.endswith(")")


def is_reply(cell: str) -> bool:
    """Tell whether a cell is an answer that can only be about coming, such as "declined"."""
    return bool(understood(cell)) and any(word in REPLIES for word in phrases(cell, ANSWERS))


def answer(cell: str) -> str:
    if (found := understood(cell)) is None:
        raise InputError(f'"{cell[:60]}" is not yes or no.')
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


def seconds(cell: str, typed_as_hours: bool = True) -> float:
    """Read ``2:08.3``, ``0:02:08``, ``2'08`` or plain seconds. Excel keeps a typed 2:08 as ``2:08:00``."""
    text = re.sub(r" ?(s|secs?|min|am|\")$", "", cell.lower())
    parts = [number(part) for part in re.split(r"[:'’]|m ?", text)]
    if typed_as_hours and len(parts) == 3 and parts[0] and not parts[2]:
        parts.pop()
    total = 0.0
    for part in parts:
        total = 60 * total + part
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


def seat_of(cell: str) -> str | None:
    """The seat that a cell names, if it names one."""
    if end := end_of_boat(cell):
        return END_SEATS[end]
    try:
        return parse_seat(plain(cell))
    except InputError:
        return None


def whole_number(cell: str) -> int | None:
    match = re.fullmatch(r"(?:row |seat |reihe )?(\d{1,3})(?: 0+)?", plain(cell))
    return int(match[1]) if match else None


def parse_skills(text: str, meanings: dict[str, str]) -> tuple[set[str], bool]:
    """The skills that a text names, and whether it has words that are not understood."""
    words = list(phrases(text, meanings))
    if len(words) > 1 and not (NEGATIONS | RESERVATIONS).isdisjoint(words):
        return set(), True
    # A Chinese phrase that names a side or an end is taken whole, as its other characters are no words.
    is_named = any(meanings.get(word) in SIDES | ENDS for word in words)
    unknown = any(word not in meanings and not (is_named and re.match(f"[{HAN}]", word)) for word in words)
    found = [(meanings.get(word), word) for word in words]
    # Beside unknown words, a single letter is no abbreviation.
    order = [
        meaning
        for meaning, phrase in found
        if meaning and not (unknown and len(phrase) == 1 and phrase.isascii())
    ]
    order = [meaning for meaning in order if meaning != "other"]
    skills = set(order) - {"prefer"}
    if "prefer" in order:
        at = order.index("prefer")
        side = next((word for word in (*order[at:], *order[at::-1]) if word in ("left", "right")), None)
        skills |= {"either", f"prefers {side}"} if side else set()
    return skills, unknown
