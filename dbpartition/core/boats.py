"""A batch of seatings, as arrays."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dbpartition.core.bars import bits_of, crowded, is_barred
from dbpartition.core.errors import InputError
from dbpartition.core.gauges import MAX_GAUGES, MAX_NUMBER, WEIGHT, is_name
from dbpartition.core.measures import MAX_WEIGHT
from dbpartition.core.swaps import Swap, check_reserves, check_size, place_name

LEFT, RIGHT, EITHER = 0, 1, 2
NO_SEAT = 3  # Pads a small boat to the size of a large one.
SIDE_LETTERS = "LRE"

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Sides = NDArray[np.int8]


def check_ends(drummer: float, steer: float) -> None:
    if not (0 <= drummer <= MAX_WEIGHT and 0 <= steer <= MAX_WEIGHT):
        raise InputError(f"The drummer and the steer must weigh from 0 to {MAX_WEIGHT:g} lb.")


def side_bars(sides: Sides, paddlers: int) -> Ints:
    """The bars that people's sides give them, (boats, places). What pads a boat is locked where it is."""
    table, columns = _bars_by_side(sides.shape[1], paddlers)
    return table.take(columns + sides)


@cache
def _bars_by_side(places: int, paddlers: int) -> tuple[Ints, Ints]:
    """The bars of each side's code at each place, in one row, and where each place's begin."""
    left_seats = ((1 << paddlers) - 1) // 3
    table = np.array([[left_seats << 1, left_seats, 0, ~(1 << place)] for place in range(places)])
    return table.ravel(), np.arange(places) * table.shape[1]


@dataclass(frozen=True, eq=False)
class Boats:
    """Boats of one size, weighed in pounds. Place ``2 * row + side`` is a seat; row 0 is at the bow, side 0 is left.

    The last ``reserves`` places are ashore. ``weights``, ``sides`` and each of the ``traits`` describe the
    person in each place, (boats, places). So does ``barred``, whose bits are the places that this person may
    not have, with or without those of the wrong side. ``drummer`` and ``steer`` are (boats,), 0 for nobody.
    ``bench_differs`` says that someone may have one reserve's place and not another.

    The constructor trusts its arrays: make boats from outside data with :meth:`one` or :meth:`checked`.
    """

    weights: Floats
    sides: Sides
    drummer: Floats
    steer: Floats
    reserves: int = 0
    barred: Ints | None = None
    traits: Mapping[str, Floats] = field(default_factory=dict)
    bench_differs: bool = False

    def __post_init__(self) -> None:
        for array in (self.weights, self.sides, self.drummer, self.steer, self.barred, *self.traits.values()):
            if isinstance(array, np.ndarray):
                array.flags.writeable = False

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A stored checkpoint may hold boats that have no entry for traits."""
        vars(self).update({"traits": {}} | state)

    @classmethod
    def one(
        cls,
        weights: ArrayLike,
        sides: str | Sequence[str],
        drummer: float = 0.0,
        steer: float = 0.0,
        paddlers: int | None = None,
        barred: Sequence[Sequence[int]] | None = None,
        traits: Mapping[str, ArrayLike] | None = None,
    ) -> "Boats":
        """One checked boat, with ``sides`` such as ``"LEEREERL"`` (left only, either, right only).

        People past ``paddlers`` are reserves. ``barred`` lists, for each person, the places that they may not have.
        """
        try:
            pounds = np.array(weights, dtype=np.float64)
            ends = np.array([drummer, steer], dtype=np.float64)
            letters = [letter.upper() for letter in sides]
        except (TypeError, ValueError, AttributeError, OverflowError):
            raise InputError("Weights must be numbers, and sides the letters L, R and E.") from None
        if pounds.ndim != 1 or len(pounds) != len(letters):
            raise InputError(f"There are {pounds.size} weights and {len(letters)} sides: give one a seat.")
        paddlers = len(pounds) if paddlers is None else paddlers
        check_size(paddlers)
        if paddlers > len(pounds):
            raise InputError(f"The boat has {paddlers} seats, and there are only {len(pounds)} people.")
        check_reserves(reserves := len(pounds) - paddlers)
        for place, (weight, letter) in enumerate(zip(pounds.tolist(), letters, strict=True)):
            if not 0 < weight <= MAX_WEIGHT:
                raise InputError(
                    f"The weight at {place_name(place, paddlers)} is {weight:g} lb: "
                    f"it must be above 0 and at most {MAX_WEIGHT:g}."
                )
            if letter not in tuple(SIDE_LETTERS):
                raise InputError(f'The side at {place_name(place, paddlers)} is "{letter}": use L, R or E.')
        check_ends(*ends)
        for letter, side in (("L", "left"), ("R", "right")):
            if not reserves and (count := letters.count(letter)) > paddlers // 2:
                raise InputError(
                    f"{count} people paddle only {side}, and there are {paddlers // 2} {side} seats."
                )
        codes = np.array([SIDE_LETTERS.index(letter) for letter in letters], dtype=np.int8)
        boat = cls(pounds[None], codes[None], ends[:1], ends[1:], int(reserves))
        if not reserves and barred is None and traits is None:
            return boat
        if not isinstance(traits, Mapping | None):
            raise InputError("The traits are a mapping from each one's name to a number for each person.")
        bars = None if barred is None else _bars_from_lists(barred, len(pounds), paddlers)
        return boat._with_checked(bars, {name: [values] for name, values in (traits or {}).items()})

    @classmethod
    def join(cls, batches: Sequence["Boats"]) -> "Boats":
        first = batches[0]
        if len({(boats.paddlers, boats.reserves, frozenset(boats.traits)) for boats in batches}) > 1:
            raise InputError("Boats in one batch need the same seats, reserves and traits.")
        any_barred = any(boats.barred is not None for boats in batches)
        return cls(
            weights=np.concatenate([boats.weights for boats in batches]),
            sides=np.concatenate([boats.sides for boats in batches]),
            drummer=np.concatenate([boats.drummer for boats in batches]),
            steer=np.concatenate([boats.steer for boats in batches]),
            reserves=first.reserves,
            barred=np.concatenate([boats.own_bars() for boats in batches]) if any_barred else None,
            traits={name: np.concatenate([boats.traits[name] for boats in batches]) for name in first.traits},
            bench_differs=any(boats.bench_differs for boats in batches),
        )

    def checked(self) -> "Boats":
        """A copy in the right types, if :meth:`one` would accept every boat.

        ``barred`` may also be given as truth values, (boats, people, places).
        """
        weights, drummer, steer = (
            np.array(part, np.float64) for part in (self.weights, self.drummer, self.steer)
        )
        sides = np.array(self.sides)
        if (
            weights.ndim != 2
            or sides.shape != weights.shape
            or {drummer.shape, steer.shape} != {(len(weights),)}
        ):
            raise InputError("Weights and sides must be (boats, seats), and drummer and steer (boats,).")
        if not np.isin(sides, (LEFT, RIGHT, EITHER)).all():
            raise InputError("A side must be 0 (left only), 1 (right only) or 2 (either).")
        check_reserves(self.reserves)
        boats = Boats(weights, sides.astype(np.int8), drummer, steer, int(self.reserves))
        # If any boat is at fault, one of these extremes is.
        measures = (
            weights.min(axis=1),
            weights.max(axis=1),
            drummer,
            steer,
            (sides == LEFT).sum(axis=1),
            (sides == RIGHT).sum(axis=1),
        )
        for boat in {pick(measure) for measure in measures for pick in (np.argmin, np.argmax)}:
            Boats.one(
                weights[boat], boats.side_letters(int(boat)), drummer[boat], steer[boat], boats.paddlers
            )
        bars = None if self.barred is None else _bars_from_array(self.barred, *weights.shape)
        checked = boats._with_checked(bars, self.traits)
        return replace(checked, bench_differs=True) if self.bench_differs else checked

    @property
    def places(self) -> int:
        return self.weights.shape[1]

    @property
    def paddlers(self) -> int:
        return self.weights.shape[1] - self.reserves

    def __len__(self) -> int:
        return len(self.weights)

    def __getitem__(self, index: Any) -> "Boats":
        """Some of the boats. A single index gives a batch of one."""
        if isinstance(index, int | np.integer):
            index = [index]
        return self._mapped(lambda people: people[index], self.drummer[index], self.steer[index])

    def side_letters(self, boat: int = 0) -> str:
        return "".join(SIDE_LETTERS[side] for side in self.sides[boat])

    def own_bars(self) -> Ints:
        """``barred``, or zeros if there is none."""
        return np.zeros(self.weights.shape, np.int64) if self.barred is None else self.barred

    def bars(self) -> Ints:
        """Every bar of the person in each place, their side's included, as bits: (boats, places)."""
        bars = side_bars(self.sides, self.paddlers)
        return bars if self.barred is None else bars | self.barred

    def misplaced(self) -> Flags:
        """Whether the person in each place is barred from it, (boats, places)."""
        return is_barred(self.bars(), np.arange(self.places)).astype(bool)

    def quantity(self, name: str) -> Floats:
        """The weight or a trait of the person in each place, (boats, places)."""
        return self.weights if name == WEIGHT else self.traits[name]

    def reseated(self, order: NDArray[np.integer]) -> "Boats":
        """Boats in which place ``p`` holds whoever was at ``order[boat, p]``."""
        flat = order + self.places * np.arange(len(self))[:, None]
        return self._mapped(lambda people: people.take(flat), self.drummer, self.steer)

    def arrangements(self, orders: NDArray[np.integer]) -> "Boats":
        """The first boat in each of these ``orders``, (boats, places)."""
        ends = (end[:1].repeat(len(orders)) for end in (self.drummer, self.steer))
        return self._mapped(lambda people: people[0].take(orders), *ends)

    def swapped(self, seats: NDArray[np.integer]) -> "Boats":
        """The boats after one swap each; ``seats`` is (boats, 2)."""
        order = np.tile(np.arange(self.places), (len(self), 1))
        order[np.arange(len(self))[:, None], seats] = seats[:, ::-1]
        return self.reseated(order)

    def after(self, swaps: Sequence[Sequence[Swap]]) -> "Boats":
        """The boats after a list of swaps each."""
        orders = [list(range(self.places)) for _ in range(len(self))]
        for order, moves in zip(orders, swaps, strict=True):
            for first, second in moves:
                order[first], order[second] = order[second], order[first]
        return self.reseated(np.array(orders, dtype=np.int64).reshape(self.weights.shape))

    def _mapped(self, pick: Callable[[Any], Any], drummer: Floats, steer: Floats) -> "Boats":
        """The boats with ``pick`` applied to every array that describes people."""
        return Boats(
            pick(self.weights),
            pick(self.sides),
            drummer,
            steer,
            self.reserves,
            None if self.barred is None else pick(self.barred),
            {name: pick(values) for name, values in self.traits.items()},
            self.bench_differs,
        )

    def _with_checked(self, barred: Ints | None, traits: Mapping[str, Any]) -> "Boats":
        """These boats with bars and traits, if those are well formed and leave everyone a place."""
        if len(traits) > MAX_GAUGES:
            raise InputError(f"There are {len(traits)} traits, and the limit is {MAX_GAUGES}.")
        checked = {name: _checked_trait(name, values, self.weights.shape) for name, values in traits.items()}
        boats = replace(self, barred=barred, traits=checked)
        if barred is None and not self.reserves:
            return boats
        for bars in boats.bars().tolist():
            if crowd := crowded(bars):
                raise InputError(f"The bars leave no legal seating: {self._describe_crowd(*crowd)}.")
        ashore = boats.own_bars() >> self.paddlers
        return replace(boats, bench_differs=bool(((ashore != 0) & (ashore != 2**self.reserves - 1)).any()))

    def _describe_crowd(self, people: list[int], places: list[int]) -> str:
        who, where = (
            ", ".join(place_name(place, self.paddlers) for place in group) for group in (people, places)
        )
        if not places:
            return f"the person at {who} is barred from every place"
        return f"the {len(people)} people at {who} have only {len(places)} between them ({where})"


def _bars_from_lists(barred: Any, places: int, paddlers: int) -> Ints:
    try:
        lists = [list(own) for own in barred]
    except TypeError:
        raise InputError(
            '"barred" has a list of places for each person, such as [[0, 1], [], ...].'
        ) from None
    if len(lists) != places:
        raise InputError(
            f'"barred" has {len(lists)} lists for {places} people: give one each, even if empty.'
        )
    for person, own in enumerate(lists):
        for place in own:
            if isinstance(place, bool) or not isinstance(place, Integral) or not 0 <= int(place) < places:
                raise InputError(
                    f"The person at {place_name(person, paddlers)} is barred from {place!r:.20}, "
                    f"and the places are 0 to {places - 1}."
                )
    return np.array([[bits_of(map(int, own)) for own in lists]], np.int64)


def _bars_from_array(barred: Any, count: int, places: int) -> Ints:
    given = np.array(barred)
    if given.dtype == bool and given.shape == (count, places, places):
        return given @ (1 << np.arange(places))
    if given.dtype.kind not in "iu" or given.shape != (count, places) or (given >> places).any():
        raise InputError(
            '"barred" must be truth values, (boats, people, places), or the bits of places, (boats, people).'
        )
    return given.astype(np.int64)


def _checked_trait(name: Any, values: Any, shape: tuple[int, ...]) -> Floats:
    if not is_name(name) or name == WEIGHT:
        raise InputError(f'A trait cannot be called {name!r:.60}: give a short text other than "{WEIGHT}".')
    try:
        numbers = np.array(values, np.float64)
    except (TypeError, ValueError, OverflowError):
        numbers = np.empty(0)
    if numbers.shape != shape or not (np.abs(numbers) <= MAX_NUMBER).all():
        raise InputError(
            f'The trait "{name}" needs a number within ±{MAX_NUMBER:,.0f} for each of the {shape[1]} people.'
        )
    return numbers
