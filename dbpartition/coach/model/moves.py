"""Who goes where in one heat, across all of its boats. People may go by their names or by their ids."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

_IN_ANOTHER_BOAT = re.compile(r"boat ([1-9]\d?), (.+)")


class Berth(NamedTuple):
    """A place in one boat of a heat."""

    boat: int
    place: str

    def __str__(self) -> str:
        return f"boat {self.boat}, {self.place}"

    @classmethod
    def read(cls, place: str, boat: int) -> "Berth":
        """Return the berth that ``place`` names, which is in ``boat`` unless it says otherwise."""
        match = _IN_ANOTHER_BOAT.fullmatch(place)
        return cls(int(match[1]), match[2]) if match else cls(boat, place)


class Shift(NamedTuple):
    """One person's change of berth. None is the shore."""

    who: str
    source: Berth | None
    target: Berth | None


Berths = dict[str, Berth]
"""Where everyone aboard is."""

Chain = tuple[Shift, ...]
"""Shifts that stand alone: each frees the berth that the next one takes."""


def berths_of(seatings: Iterable[Mapping[str, str] | None]) -> Berths:
    """Return where the people of a heat's boats are."""
    return {
        who: Berth.read(place, boat)
        for boat, seating in enumerate(seatings, 1)
        for place, who in (seating or {}).items()
    }


def seatings_of(berths: Berths, boats: int) -> list[dict[str, str]]:
    """Return the seating of each boat. The first also holds the berths of any boat that no longer goes out."""
    seatings: list[dict[str, str]] = [{} for _ in range(boats)]
    for who, berth in berths.items():
        if berth.boat <= boats:
            seatings[berth.boat - 1][berth.place] = who
        else:
            seatings[0][str(berth)] = who
    return seatings


def chains_between(before: Berths, after: Berths) -> list[Chain]:
    """Return every shift that leads from ``before`` to ``after``. The chains can be made in any order."""
    shifts = {
        who: Shift(who, before.get(who), after.get(who))
        for who in before | after
        if before.get(who) != after.get(who)
    }
    taken = set(before.values())
    takers: dict[Berth | None, str] = {berth: who for who, berth in after.items()}
    heads = [who for who, shift in shifts.items() if shift.target not in taken]
    chains = []
    for head in (*heads, *shifts):
        chain = []
        who = head
        while who in shifts:
            chain.append(shifts.pop(who))
            who = takers.get(chain[-1].source, "")
        if chain:
            chains.append(tuple(chain))
    return chains


def boats_of(chain: Iterable[Shift], boats: int) -> set[int]:
    """Return the boats that call a chain out. The first speaks for any boat that no longer goes out."""
    berths = (berth for shift in chain for berth in (shift.source, shift.target) if berth)
    return {berth.boat if berth.boat <= boats else 1 for berth in berths}


def made(berths: Berths, chains: Iterable[Sequence[Shift]]) -> Berths:
    """Return where everyone is after some chains."""
    after = berths | {shift.who: shift.target for chain in chains for shift in chain}
    return {who: berth for who, berth in after.items() if berth}


def backwards(chain: Chain) -> Chain:
    return tuple(Shift(shift.who, shift.target, shift.source) for shift in reversed(chain))
