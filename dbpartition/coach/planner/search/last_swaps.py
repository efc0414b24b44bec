"""The last touches to a seating, by swaps of one or two pairs, for goals that are too soft for a solver.

Those are seat partners of like weight, the heavy near the middle, and sides of equal power.
"""

import statistics
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from dbpartition.coach.model.lineup import Seating
from dbpartition.coach.model.seats import ENDS, row_of
from dbpartition.coach.model.trim import Axis, front_back, left_right
from dbpartition.coach.model.units import convert
from dbpartition.coach.planner.encoding.boat import SeatCosts
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec
from dbpartition.coach.planner.encoding.strength import weakness_costs

MOMENTS_KG = 25.0
"""How far out by moments a boat that is judged by sums may be."""

# What each blemish costs, beside 1 for each kilogram between seat partners.
PER_KG_OF_MOMENT = 4.0
PER_DEVIATION_OF_POWER = 8.0
PER_KG_FROM_MIDDLE = 0.09
"""For each square of the distance in rows, as a load's part in the boat's pitching grows."""
PER_KG_UNLEVEL = 0.5
"""This counts only in the first, rough swaps."""

MOST_STEPS = 60
NOISE = 1e-6

Swap = tuple[str, str]


class Score(NamedTuple):
    """How good a seating is. Lower is better, and each field outweighs those after it."""

    error: float
    cost: int
    unlevel: float
    chained: int
    """Those whom a repair moves other than by trading seats, which is the easiest to call out."""
    blemishes: float


class Effect(NamedTuple):
    """What a swap adds to the boat's two gaps and to the cost of its seats."""

    trim: float
    heel: float
    cost: int
    swap: Swap


class SwapSearch:
    """Takes the best swap for as long as one helps. ``costs`` holds only the seats that each paddler may take."""

    def __init__(self, spec: BoatSpec, seating: Seating, costs: SeatCosts) -> None:
        rules = spec.lineup.rules
        people = spec.lineup.by_name
        self.rules = rules
        self.costs = costs
        self.level = spec.level
        self.kg = convert(1, spec.lineup.unit, "kg")
        self.ends = {end: seating[end] for end in ENDS if end in seating}
        self.seating = {seat: seating[seat] for seat in rules.seats if seat in seating}
        self.homes = {name: place for place, name in spec.homes.items() if spec.repair}
        self.weights = {name: people[name].weight or 0.0 for name in seating.values()}
        self.end_loads = spec.stand_ins | {end: self.weights[name] for end, name in self.ends.items()}
        self.heel = left_right(rules)
        self.trim = spec.trim
        self.moments = front_back(rules, "moments")
        self.by_sums = self.trim != self.moments
        self.rows = [(seat, f"{row_of(seat)}R") for seat in self.seating if self.heel.levers[seat] > 0]
        self.rows = [row for row in self.rows if row[1] in self.seating]
        middle = statistics.fmean(map(row_of, self.seating))
        self.from_middle = {seat: (row_of(seat) - middle) ** 2 for seat in self.seating}
        self.power = _power(spec, list(self.seating.values()))

    def best(self) -> Seating:
        """By moments, few swaps leave a level boat level. So a fresh one is first sorted with less care for that."""
        start = self.seating
        if not self.homes:
            self._sort_roughly()
            self._swap_while_better()
        if self._score(self.seating) >= self._score(start):
            self.seating = start
            self._swap_while_better()
        return self.seating | self.ends

    @property
    def is_level(self) -> bool:
        return not self._score(self.seating).unlevel

    def _sort_roughly(self) -> None:
        def roughly(seating: Seating) -> float:
            loads = self._loads(seating)
            unlevel = _beyond(*self._offsets(loads), self.level)
            return self._blemishes(seating, loads) + PER_KG_UNLEVEL * self.kg * unlevel

        for _ in range(MOST_STEPS):
            swapped = (self._swapped(one.swap) for one in self._effects() if one.cost <= 0)
            best = min((self.seating, *swapped), key=roughly)
            if best is self.seating:
                return
            self.seating = best

    def _swap_while_better(self) -> None:
        score = self._score(self.seating)
        for _ in range(MOST_STEPS):
            for changes in (self._single_swaps(), self._double_swaps()):
                scored = ((self._score(seating), seating) for seating in changes)
                better, seating = min(scored, key=lambda pair: pair[0], default=(score, self.seating))
                if better < score:
                    score = better
                    self.seating = seating
                    break
            else:
                break

    def _score(self, seating: Seating) -> Score:
        loads = self._loads(seating)
        offsets = self._offsets(loads)
        return Score(
            error=_beyond(*offsets, self.rules.tolerance),
            cost=sum(self.costs[name][seat] for seat, name in seating.items()),
            unlevel=_beyond(*offsets, self.level),
            chained=self._chained(seating),
            blemishes=self._blemishes(seating, loads),
        )

    def _blemishes(self, seating: Seating, loads: dict[str, float]) -> float:
        blemishes = sum(abs(loads[left] - loads[right]) for left, right in self.rows)
        blemishes += PER_KG_FROM_MIDDLE * sum(loads[seat] * far for seat, far in self.from_middle.items())
        blemishes *= self.kg
        if self.by_sums:
            blemishes += PER_KG_OF_MOMENT * max(0.0, abs(_offset(self.moments, loads)) * self.kg - MOMENTS_KG)
        if self.power:
            uneven = sum(self.heel.levers[seat] * self.power[name] for seat, name in seating.items())
            blemishes += PER_DEVIATION_OF_POWER * abs(uneven)
        return round(blemishes, 6)

    def _chained(self, seating: Seating) -> int:
        homes = self.homes
        return sum(homes.get(seating.get(homes[n], "")) != seat for seat, n in seating.items() if n in homes)

    def _single_swaps(self) -> Iterator[Seating]:
        heel, trim = self._offsets(self._loads(self.seating))
        unlevel = _beyond(heel, trim, self.level)
        for one in self._effects():
            if (one.cost, _beyond(heel + one.heel, trim + one.trim, self.level)) <= (0, unlevel):
                yield self._swapped(one.swap)

    def _double_swaps(self) -> Iterator[Seating]:
        """Two swaps that make up for each other, or that trade two whole rows."""
        heel, trim = self._offsets(self._loads(self.seating))
        unlevel = _beyond(heel, trim, self.level)
        most_trim = self.level + unlevel + NOISE
        effects = sorted(self._effects())
        trims = [effect.trim for effect in effects]
        for index, one in enumerate(effects):
            first = max(index + 1, bisect_left(trims, -most_trim - trim - one.trim))
            for other in effects[first : bisect_right(trims, most_trim - trim - one.trim)]:
                if one.cost + other.cost > 0 or not set(one.swap).isdisjoint(other.swap):
                    continue
                if _beyond(heel + one.heel + other.heel, trim + one.trim + other.trim, self.level) > unlevel:
                    continue
                rows = {row_of(seat) for seat in (*one.swap, *other.swap)}
                if one.trim or one.heel or one.cost or len(rows) == 2:
                    yield self._swapped(one.swap, other.swap)

    def _offsets(self, loads: dict[str, float]) -> tuple[float, float]:
        return _offset(self.heel, loads), _offset(self.trim, loads)

    def _effects(self) -> Iterator[Effect]:
        seated = list(self.seating.items())
        for index, (here, one) in enumerate(seated):
            for there, other in seated[:index]:
                if there in self.costs[one] and here in self.costs[other]:
                    heavier = self.weights[one] - self.weights[other]
                    after = self.costs[one][there] + self.costs[other][here]
                    yield Effect(
                        trim=heavier * (self.trim.levers[there] - self.trim.levers[here]) / self.trim.divisor,
                        heel=heavier * (self.heel.levers[there] - self.heel.levers[here]),
                        cost=after - self.costs[one][here] - self.costs[other][there],
                        swap=(here, there),
                    )

    def _swapped(self, *swaps: Swap) -> Seating:
        seating = dict(self.seating)
        for here, there in swaps:
            seating[here] = self.seating[there]
            seating[there] = self.seating[here]
        return seating

    def _loads(self, seating: Seating) -> dict[str, float]:
        return {seat: self.weights[name] for seat, name in seating.items()} | self.end_loads


def _power(spec: BoatSpec, paddlers: list[str]) -> dict[str, float]:
    """Each paddler's strength, in standard deviations from the crew's mean. Empty if all are alike."""
    costs = weakness_costs(spec.lineup.people)
    scores = [costs.get(name, 0) for name in paddlers]
    if not (spread := statistics.pstdev(scores)):
        return {}
    mean = statistics.fmean(scores)
    return {name: (mean - score) / spread for name, score in zip(paddlers, scores, strict=True)}


def _offset(axis: Axis, loads: dict[str, float]) -> float:
    return axis.gap(loads) - axis.target


def _beyond(heel: float, trim: float, tolerance: float) -> float:
    return round(max(0.0, abs(heel) - tolerance) + max(0.0, abs(trim) - tolerance), 6)
