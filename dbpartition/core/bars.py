"""Bars: the places that a person may not have, as the bits of one integer. Bit 0 is place 0.

The first three functions take numbers or arrays, and are also what the compiled loops run.
"""

from collections.abc import Iterable, Sequence
from typing import Any


def is_barred(bars: Any, place: Any) -> Any:
    """1 if a person with these ``bars`` may not have this place, or else 0."""
    return (bars >> place) & 1


def strands(first_bars: Any, second_bars: Any, first: Any, second: Any) -> Any:
    """1 if a swap takes someone from a place that they may have to one that they may not. Such a swap is masked."""
    one = (first_bars >> second) & ~(first_bars >> first)
    other = (second_bars >> first) & ~(second_bars >> second)
    return (one | other) & 1


def barred_change(first_bars: Any, second_bars: Any, first: Any, second: Any) -> Any:
    """How a swap changes the number of people in places that they may not have."""
    after = ((first_bars >> second) & 1) + ((second_bars >> first) & 1)
    return after - ((first_bars >> first) & 1) - ((second_bars >> second) & 1)


def bits_of(places: Iterable[int]) -> int:
    return sum(1 << place for place in set(places))


def places_in(bits: int) -> list[int]:
    return [place for place in range(bits.bit_length()) if bits >> place & 1]


def crowded(bars: Sequence[int]) -> tuple[list[int], list[int]] | None:
    """Some people, and the too few places that they may have between them; None if all can be placed.

    ``bars`` are those of the person in each place. Whoever is barred where they are looks for a chain of
    moves that ends in a free place, and if there is none, those along the chains are the crowd.
    """
    everywhere = (1 << len(bars)) - 1
    holders = {place: place for place, own in enumerate(bars) if not own >> place & 1}
    free = everywhere & ~bits_of(holders)
    tried = 0

    def find_place(person: int) -> bool:
        nonlocal free, tried
        while options := everywhere & ~bars[person] & ~tried:
            place = (options & free or options).bit_length() - 1
            tried |= 1 << place
            if place not in holders or find_place(holders[place]):
                holders[place] = person
                free &= ~(1 << place)
                return True
        return False

    for person in places_in(free):
        tried = 0
        if not find_place(person):
            return sorted([person, *(holders[place] for place in places_in(tried))]), places_in(tried)
    return None
