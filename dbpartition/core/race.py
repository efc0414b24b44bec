"""Race boats: a crew with reserves and bars, either shuffled, or seated well until someone fails to come."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dbpartition.core.bars import bits_of
from dbpartition.core.boats import EITHER, LEFT, RIGHT, Boats, Ints
from dbpartition.core.errors import InputError
from dbpartition.core.gauges import Gauge
from dbpartition.core.rules import Rules
from dbpartition.core.settling import settled
from dbpartition.core.swaps import check_reserves, check_size

STARTS = ("repair", "shuffled")
ZONES = ("pacer", "engine", "rocket")
TALL_CM = 185
TARGETS: dict[str, Any] = {"trim": 0.0, "relaxation": 2.0, "balance": "moments"}
_HOPELESS_CREWS = 2000

Crews = Callable[[np.random.Generator, int, int, int], Boats]
"""Random numbers, a count, the seats and the reserves in; that many crews out, in any order."""


def mixed_crew(paddlers: int) -> Gauge:
    """Half of those aboard are women, give or take one."""
    return Gauge("women", [1] * paddlers, "woman", target=paddlers // 2, tolerance=1, hard=True)


def race_rules(paddlers: int = 20) -> Rules:
    """Those of ``DragonBoatRace-v0``: level within 2 lb, by moments, with a mixed crew."""
    return Rules(**TARGETS, extra_gauges=[mixed_crew(paddlers)])


def bars_outside(rows: range | list[int], paddlers: int) -> int:
    """Every seat that is not in these ``rows``, which count from 0."""
    return bits_of(seat for seat in range(paddlers) if seat // 2 not in rows)


def zone_bars(zone: str, paddlers: int) -> int:
    """Of ten rows, pacers have three, the engine four and rockets three. Other boats share alike."""
    rows = range(paddlers // 2)
    outer = max(1, (3 * len(rows) + 4) // 10)
    own = rows[:outer], rows[outer:-outer], rows[-outer:]
    return bars_outside(own[ZONES.index(zone)] or rows, paddlers)


def height_bars(paddlers: int) -> int:
    """The tall do not fit in the end rows, where the boat has any others."""
    rows = range(paddlers // 2)
    return bars_outside(rows[1:-1] or rows, paddlers)


def invented_crews(rng: np.random.Generator, count: int, paddlers: int, reserves: int) -> Boats:
    """Women and men with plausible figures, in whole pounds, centimetres and watts."""
    shape = count, paddlers + reserves
    woman = rng.random(shape) < 0.5
    build, reach, fitness = rng.standard_normal((3, *shape))
    weights = np.round(np.where(woman, 143 + 22 * build, 185 + 27 * build).clip(95, 300))
    height = np.round(np.where(woman, 166, 180) + 6.7 * (0.5 * build + 0.866 * reach))
    power = np.round(np.where(woman, 110, 170) * (1 + 0.08 * build + 0.12 * fitness)).clip(40)
    sides = np.array([LEFT] * 3 + [RIGHT] * 2 + [EITHER] * 5, np.int8)[rng.integers(10, size=shape)]
    # Two in five are held to a zone, as often as its share of the rows.
    zones = np.repeat([*(zone_bars(zone, paddlers) for zone in ZONES), 0], [3, 4, 3, 15])
    barred = zones[rng.integers(len(zones), size=shape)] | (height >= TALL_CM) * height_bars(paddlers)
    drummer = np.round(rng.normal(122, 14, count).clip(90, 170))
    steer = np.round(rng.normal(170, 28, count).clip(110, 250))
    traits = {"woman": woman.astype(np.float64), "height": height, "power": power}
    return Boats(weights, sides, drummer, steer, reserves, barred, traits)


@dataclass(frozen=True)
class RaceGenerator:
    """Deals boats that have a legal seating. Nearly all have a perfect one too, under :func:`race_rules`.

    A ``repair`` starts from a balanced lineup, and is the default where anyone can be replaced. A
    ``shuffled`` boat starts from none. ``no_shows`` is how many
    of that lineup may now have no seat, as a number or the least and the most: by default one or two in a
    repair, and else none. ``locks`` is how many others must keep theirs. ``kind`` names the ``crews``.
    """

    paddlers: int = 20
    reserves: int = 4
    start: str | None = None
    no_shows: int | tuple[int, int] | None = None
    locks: int = 0
    crews: Crews = invented_crews
    kind: str = "race"

    def __post_init__(self) -> None:
        check_size(self.paddlers)
        check_reserves(self.reserves)
        if self.start is None:
            can_miss = self.no_shows is None or self._no_show_range()[1]
            object.__setattr__(self, "start", "repair" if self.reserves and can_miss else "shuffled")
        if self.start not in STARTS:
            raise InputError(f'There is no start "{self.start}": use {" or ".join(STARTS)}.')
        least, most = self._no_show_range()
        if most > min(self.reserves, self.paddlers):
            raise InputError(f"There can be {most} no-shows, and the boat has {self.reserves} reserves.")
        if self.start == "repair" and most == 0:
            raise InputError('With no no-shows there is nothing to repair: use the start "shuffled".')
        if not isinstance(self.locks, int | np.integer) or not 0 <= self.locks <= self.paddlers - max(
            most, 2
        ):
            raise InputError(
                f"This boat can have from 0 to {self.paddlers - max(most, 2)} locks, not {self.locks!r}."
            )
        object.__setattr__(self, "no_shows", (least, most))
        object.__setattr__(self, "locks", int(self.locks))

    def settings(self) -> dict[str, Any]:
        """What a report says of these boats."""
        return {name: getattr(self, name) for name in ("reserves", "start", "no_shows", "locks")}

    def __call__(self, rng: np.random.Generator, count: int, rules: Rules) -> Boats:
        hands: list[Boats] = []
        drawn = dealt = 0
        while dealt < count:
            wanted = min(4096, round((count - dealt + 8) * (drawn + 1) / (dealt + 1)))
            crews = self.crews(rng, wanted, self.paddlers, self.reserves)
            if not drawn:
                rules.check_scale(crews[:256])
            hands.append(self._started(rng, crews, rules))
            drawn, dealt = drawn + wanted, dealt + len(hands[-1])
            if drawn >= _HOPELESS_CREWS and dealt < drawn / 500:
                rules.check_playable(crews[:1].checked())
                raise InputError(
                    f"Of {drawn:,} crews, {dealt} had a legal seating: ease the hard gauges, or add reserves."
                )
        return Boats.join(hands)[:count]

    def _started(self, rng: np.random.Generator, crews: Boats, rules: Rules) -> Boats:
        """Those of the crews that can be seated legally, as their episodes begin."""
        lineups, legal = settled(rng, crews, rules, balance=self.start == "repair")
        lineups = lineups[legal]
        least, most = self._no_show_range()
        places = np.arange(lineups.places)
        # The seats are put in a random order: the locks come first, and the no-shows next.
        turn = np.full(lineups.weights.shape, lineups.places)
        turn[:, : self.paddlers] = _shuffles(rng, len(lineups), self.paddlers)
        locked = turn < self.locks
        missing = ~locked & (turn < self.locks + rng.integers(least, most + 1, (len(lineups), 1)))
        locks = ((1 << lineups.places) - 1) ^ (1 << places)
        barred = lineups.own_bars() | locked * locks | missing * ((1 << self.paddlers) - 1)
        boats = replace(lineups, barred=barred)
        if most:
            boats = boats[settled(rng, boats, rules, balance=False)[1]]
        if self.start == "repair":
            return boats
        locked = boats.own_bars() == locks
        free_first = locked.argsort(axis=1, kind="stable")
        shuffled = np.where(locked, 1 + places, rng.random(locked.shape)).argsort(axis=1)
        order = np.empty_like(shuffled)
        np.put_along_axis(order, free_first, shuffled, axis=1)
        return boats.reseated(order)

    def _no_show_range(self) -> tuple[int, int]:
        if self.no_shows is None:
            return (1, max(1, min(2, self.reserves))) if self.start == "repair" else (0, 0)
        ends = self.no_shows if isinstance(self.no_shows, list | tuple) else (self.no_shows,) * 2
        if (
            len(ends) != 2
            or not all(isinstance(end, int | np.integer) for end in ends)
            or not 0 <= ends[0] <= ends[1]
        ):
            raise InputError(
                f"no_shows is {self.no_shows!r}: give a whole number, or the least and the most."
            )
        return int(ends[0]), int(ends[1])


def _shuffles(rng: np.random.Generator, count: int, length: int) -> Ints:
    return rng.permuted(np.tile(np.arange(length), (count, 1)), axis=1)
