"""Crews drawn from a club's own spreadsheet, which is read as the coach's commands read it."""

import sys
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from dbpartition.core.bars import bits_of
from dbpartition.core.boats import LEFT, RIGHT, SIDE_LETTERS, Boats, Floats, Ints, Sides, check_ends
from dbpartition.core.errors import InputError
from dbpartition.core.measures import LB_PER_KG, seat_name
from dbpartition.core.race import TALL_CM, bars_outside, height_bars, zone_bars
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Phase, check_size

if TYPE_CHECKING:
    from dbpartition.coach.model.people import Person


@dataclass(frozen=True, eq=False)
class Club:
    """The members who can paddle, a row each, in pounds; and the weights of those who only drum or only steer."""

    source: str
    people: tuple["Person", ...]
    weights: Floats
    sides: Sides
    traits: dict[str, Floats]
    drummers: Floats
    steers: Floats

    def race_crews(self, rng: np.random.Generator, count: int, paddlers: int, reserves: int) -> Boats:
        """Any of the members, with their bars. There are a drummer and a steer if the club has both to spare."""
        self.check_enough(paddlers + reserves)
        chosen = _choices(rng, count, len(self.people), paddlers + reserves)
        bars = np.array([_bars_of(person, paddlers, reserves) for person in self.people])
        ends = np.zeros((2, count))
        if len(self.drummers) and len(self.steers):
            ends = np.array([rng.choice(self.drummers, count), rng.choice(self.steers, count)])
        return replace(self.crews(chosen, *ends), reserves=reserves, barred=bars[chosen])

    def crews(self, chosen: Ints, drummer: Floats, steer: Floats) -> Boats:
        traits = {name: values[chosen] for name, values in self.traits.items()}
        return Boats(self.weights[chosen], self.sides[chosen], drummer, steer, traits=traits)

    def check_enough(self, places: int) -> None:
        if len(self.people) < places:
            raise InputError(
                f"{self.source} has {len(self.people)} available paddlers with a weight, and the boat has "
                f"{places} places: ask for fewer paddlers or reserves."
            )


@dataclass(frozen=True)
class RosterGenerator:
    """Deals the thesis's puzzle from a club: weights and sides, shuffled, with the drummer and steer given."""

    club: Club
    kind: str
    paddlers: int = 8
    drummer: float = 0.0
    steer: float = 0.0

    def __post_init__(self) -> None:
        check_size(self.paddlers)
        check_ends(self.drummer, self.steer)
        self.club.check_enough(self.paddlers)
        for side, other in ((LEFT, "right"), (RIGHT, "left")):
            if (able := int((self.club.sides != side).sum())) < self.paddlers // 2:
                raise InputError(
                    f"{self.club.source} has {able} who can paddle {other}, and the boat has "
                    f"{self.paddlers // 2} {other} seats."
                )

    def __call__(self, rng: np.random.Generator, count: int, rules: Rules) -> Boats:
        # Members come in a random order, and board unless their only side is full.
        club, rows = self.club, self.paddlers // 2
        queue = _choices(rng, count, len(club.people), len(club.people))
        turned_away = np.zeros(queue.shape, bool)
        for side in (LEFT, RIGHT):
            one_sided = club.sides[queue] == side
            turned_away |= one_sided & (one_sided.cumsum(axis=1) > rows)
        aboard = np.take_along_axis(queue, turned_away.argsort(axis=1, kind="stable"), axis=1)[:, : 2 * rows]
        if rules.phase == Phase.FRONT_BACK:
            left_first = np.array([0, 2, 1])[club.sides[aboard]].argsort(axis=1, kind="stable")
            by_side = np.take_along_axis(aboard, left_first, axis=1).reshape(count, 2, rows)
            aboard = rng.permuted(by_side, axis=2).transpose(0, 2, 1).reshape(count, -1)
        else:
            aboard = rng.permuted(aboard, axis=1)
        boats = club.crews(aboard, np.full(count, float(self.drummer)), np.full(count, float(self.steer)))
        rules.check_playable(boats)
        return boats


def read_club(path: Path) -> Club:
    """It is read again only when the file has changed."""
    if not path.is_file():
        raise InputError(f"There is no roster at {path}.")
    status = path.stat()
    return _read_club(path.resolve(), status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=8)
def _read_club(path: Path, modified: int, size: int) -> Club:
    from dbpartition.coach.roster import read_roster  # It is slow to import, and most puzzles do without.

    roster = read_roster(path)
    scale = LB_PER_KG if roster.unit == "kg" else 1.0
    available = [person for person in roster.people if person.available]
    weighed = [person for person in available if person.weight]
    people = [person for person in weighed if person.can_paddle]
    ashore = [person for person in weighed if not person.can_paddle]
    notes = [str(note) for note in roster.reading.notes]
    if len(weighed) < len(available):
        notes.append(f"Left out, for want of a weight: {len(available) - len(weighed)}.")
    for note in notes:
        print(f"{path.name}: {note}", file=sys.stderr)

    def pounds(group: list["Person"]) -> Floats:
        return scale * np.array([person.weight for person in group], np.float64)

    return Club(
        source=path.name,
        people=tuple(people),
        weights=pounds(people),
        sides=np.array([SIDE_LETTERS.index(person.side[0].upper()) for person in people], np.int8),
        traits=_traits(people),
        drummers=pounds([person for person in ashore if person.can_drum]),
        steers=pounds([person for person in ashore if person.can_steer]),
    )


def _traits(people: list["Person"]) -> dict[str, Floats]:
    """Those that the file gives for anyone. A missing height or strength counts as the club's median."""
    traits = {}
    if any(person.gender for person in people):
        traits["woman"] = np.array([person.gender == "female" for person in people], np.float64)
    for name in ("height", "strength"):
        values = np.array([getattr(person, name) for person in people], np.float64)
        if not np.isnan(values).all():
            traits[name] = np.where(np.isnan(values), np.nanmedian(values), values)
    return traits


def _bars_of(person: "Person", paddlers: int, reserves: int) -> int:
    """A lock settles the matter. The coach's rows go before a zone, and either of those before height."""
    seats = [seat_name(seat) for seat in range(paddlers)]
    if person.locked_seat in seats:
        return bits_of(range(paddlers + reserves)) ^ (1 << seats.index(person.locked_seat))
    bars = zone_bars(person.zone, paddlers) if person.zone else 0
    if person.allowed_rows is not None:
        bars = bars_outside([row - 1 for row in person.allowed_rows], paddlers)
    with_height = bars | height_bars(paddlers)
    is_tall = (person.height or 0) >= TALL_CM
    return with_height if is_tall and with_height != bits_of(range(paddlers)) else bars


def _choices(rng: np.random.Generator, count: int, members: int, taken: int) -> Ints:
    return rng.random((count, members)).argsort(axis=1)[:, :taken]
