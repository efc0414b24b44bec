"""What a column's heading says that it holds."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from dbpartition.coach.model.units import UNIT_WORDS, Unit
from dbpartition.coach.roster.vocabulary import DISTRACTORS, FILLERS, HEADINGS, MENTIONS, QUALIFIERS, plain

HEADER_ROWS = 50
MENTIONED = 3
NAMES = ("name", "first_name", "last_name", "nickname")
_TICKS = ("left", "right", "either", "drum", "steer", "active")


class Guess(NamedTuple):
    meaning: str
    doubt: int
    """0 for a heading known as it stands; more, the more had to be left out of it."""


@lru_cache(maxsize=4096)
def guess(heading: str) -> Guess | None:
    words = plain(heading).split()
    if match := re.fullmatch(r"(?:heat|race|h) ?([1-9]\d?)", " ".join(w for w in words if w not in FILLERS)):
        return Guess(f"heat_{match[1]}", 0)
    without_units = [word for word in words if word not in UNIT_WORDS and word not in ("cm", "inches")]
    outside_brackets = plain(re.sub(r"[(\[].*", "", heading)).split()
    forms = [without_units, outside_brackets]
    forms += [[word for word in form if word not in FILLERS] for form in forms]
    for doubt, form in enumerate(forms):
        if meaning := HEADINGS.get(" ".join(form)):
            weighs_a_side = meaning in ("left", "right") and unit_in(heading)
            return Guess("weight" if weighs_a_side else meaning, doubt // 2)
    ticked = HEADINGS.get(" ".join(word for word in forms[2] if word not in QUALIFIERS))
    if ticked in _TICKS and not unit_in(heading):
        return Guess(ticked, 2)
    if unit_in(heading) and not forms[2]:
        return Guess("weight", 2)
    if DISTRACTORS.isdisjoint(outside_brackets):
        return next((Guess(MENTIONS[word], MENTIONED) for word in words if word in MENTIONS), None)
    return None


def unit_in(heading: str) -> Unit | None:
    """The unit that a heading states. One that offers both states none."""
    units = {UNIT_WORDS[word] for word in plain(heading).split() if word in UNIT_WORDS}
    return units.pop() if len(units) == 1 else None


def two_tier(upper: Sequence[str], lower: Sequence[str]) -> tuple[str, ...] | None:
    """One row of headings out of two, as where "Side" spans "Left" and "Right"; None for any other rows."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    under_names = [below for above, below in pairs if (found := guess(above)) and found.meaning in NAMES]
    meanings = [found.meaning if (found := guess(below)) else None for _, below in pairs]
    if not under_names or any(under_names) or not {"left", "right"} <= set(meanings):
        return None
    return tuple(
        below if meaning not in (None, "weight") else f"{above} {below}".strip()
        for (above, below), meaning in zip(pairs, meanings, strict=True)
    )


def header_score(cells: Sequence[str]) -> int:
    """How many kinds of column a row names; 0 unless people could be listed under it."""
    meanings = {found.meaning for cell in cells if cell and (found := guess(cell))}
    # "Ann, L, R" is a person, so a boat's left and right need another heading, or the row to themselves.
    boat = meanings >= {"left", "right"} and (len(meanings) > 2 or sum(map(bool, cells)) == 2)
    return len(meanings) if boat or meanings & set(NAMES) else 0
