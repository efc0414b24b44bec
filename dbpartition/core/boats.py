"""A batch of seatings, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dbpartition.core.errors import InputError
from dbpartition.core.measures import MAX_WEIGHT, seat_name
from dbpartition.core.swaps import Swap, check_size

LEFT, RIGHT, EITHER = 0, 1, 2
NO_SEAT = 3  # Pads a small boat to the size of a large one.
SIDE_LETTERS = "LRE"

Floats = NDArray[np.float64]
Singles = NDArray[np.float32]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Sides = NDArray[np.int8]


@dataclass(frozen=True, eq=False)
class Boats:
    """Boats of one size, weighed in pounds. Seat ``2 * row + side``; row 0 is at the bow, side 0 is left.

    ``weights`` and ``sides`` are (boats, seats); ``drummer`` and ``steer`` are (boats,), 0 for nobody.
    The constructor trusts its arrays: make boats from outside data with :meth:`one`.
    """

    weights: Floats
    sides: Sides
    drummer: Floats
    steer: Floats

    def __post_init__(self) -> None:
        for array in self._arrays():
            array.flags.writeable = False

    @classmethod
    def one(
        cls, weights: ArrayLike, sides: str | Sequence[str], drummer: float = 0.0, steer: float = 0.0
    ) -> "Boats":
        """One checked boat, with ``sides`` such as ``"LEEREERL"`` (left only, either, right only)."""
        try:
            pounds = np.array(weights, dtype=np.float64)
            ends = np.array([drummer, steer], dtype=np.float64)
            letters = [letter.upper() for letter in sides]
        except (TypeError, ValueError, AttributeError, OverflowError):
            raise InputError("Weights must be numbers, and sides the letters L, R and E.") from None
        if pounds.ndim != 1 or len(pounds) != len(letters):
            raise InputError(f"There are {pounds.size} weights and {len(letters)} sides: give one a seat.")
        check_size(len(pounds))
        for seat, (weight, letter) in enumerate(zip(pounds, letters, strict=True)):
            if not 0 < weight <= MAX_WEIGHT:
                raise InputError(
                    f"The weight at {seat_name(seat)} is {weight:g} lb: "
                    f"it must be above 0 and at most {MAX_WEIGHT:g}."
                )
            if letter not in tuple(SIDE_LETTERS):
                raise InputError(f'The side at {seat_name(seat)} is "{letter}": use L, R or E.')
        if not ((ends >= 0) & (ends <= MAX_WEIGHT)).all():
            raise InputError(f"The drummer and the steer must weigh from 0 to {MAX_WEIGHT:g} lb.")
        for letter, side in (("L", "left"), ("R", "right")):
            if (count := letters.count(letter)) > len(letters) // 2:
                raise InputError(
                    f"{count} people paddle only {side}, and there are {len(letters) // 2} {side} seats."
                )
        codes = np.array([SIDE_LETTERS.index(letter) for letter in letters], dtype=np.int8)
        return cls(pounds[None], codes[None], ends[:1], ends[1:])

    @classmethod
    def join(cls, batches: Sequence["Boats"]) -> "Boats":
        return cls(*(np.concatenate(parts) for parts in zip(*(b._arrays() for b in batches), strict=True)))

    def checked(self) -> "Boats":
        """A copy in the right types, if :meth:`one` would accept every boat."""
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
        boats = Boats(weights, sides.astype(np.int8), drummer, steer)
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
            Boats.one(weights[boat], boats.side_letters(int(boat)), drummer[boat], steer[boat])
        return boats

    @property
    def paddlers(self) -> int:
        return self.weights.shape[1]

    def __len__(self) -> int:
        return len(self.weights)

    def __getitem__(self, index: Any) -> "Boats":
        """Some of the boats. A single index gives a batch of one."""
        if isinstance(index, int | np.integer):
            index = [index]
        return Boats(*(array[index] for array in self._arrays()))

    def side_letters(self, boat: int = 0) -> str:
        return "".join(SIDE_LETTERS[side] for side in self.sides[boat])

    def reseated(self, order: NDArray[np.integer]) -> "Boats":
        """Boats in which seat ``s`` holds whoever sat at ``order[boat, s]``."""
        rows = np.arange(len(self))[:, None]
        return Boats(self.weights[rows, order], self.sides[rows, order], self.drummer, self.steer)

    def swapped(self, seats: NDArray[np.integer]) -> "Boats":
        """The boats after one swap each; ``seats`` is (boats, 2)."""
        order = np.tile(np.arange(self.paddlers), (len(self), 1))
        order[np.arange(len(self))[:, None], seats] = seats[:, ::-1]
        return self.reseated(order)

    def after(self, swaps: Sequence[Sequence[Swap]]) -> "Boats":
        """The boats after a list of swaps each."""
        orders = [list(range(self.paddlers)) for _ in range(len(self))]
        for order, moves in zip(orders, swaps, strict=True):
            for first, second in moves:
                order[first], order[second] = order[second], order[first]
        return self.reseated(np.array(orders, dtype=np.int64).reshape(self.weights.shape))

    def _arrays(self) -> tuple[NDArray[Any], ...]:
        return self.weights, self.sides, self.drummer, self.steer
