"""The one definition of balance, error, solved and best.

The first three functions, like ``axis_error``, take numbers or arrays, and are also
what the compiled loops run (see :mod:`dbpartition.core.compiled`).
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dbpartition.core.boats import Boats, Flags, Floats, Ints, Sides
from dbpartition.core.errors import InputError
from dbpartition.core.measures import MAX_WEIGHT, NOISE, axis_error
from dbpartition.core.swaps import Phase, swap_table

WRONG_SIDE_COST = 1e5
"""More than any boat's error, so that sides always come before balance."""


def on_wrong_side(side: Any, seat: Any) -> Any:
    """Whether a paddler with this ``side`` cannot paddle in this seat."""
    return side == 1 - seat % 2


def strands(first_side: Any, second_side: Any, first: Any, second: Any) -> Any:
    """Whether swapping two seats takes someone across to a side that they cannot paddle."""
    wrong = (first_side == 1 - second % 2) | (second_side == 1 - first % 2)
    return wrong & (first % 2 != second % 2)


def standing(wrong_sided: Any, error: Any) -> Any:
    """Orders seatings: lower is better, and 0 is solved. Among equals, fewer swaps is best."""
    return wrong_sided * WRONG_SIDE_COST + error


def gaps(boats: Boats) -> Floats:
    """Left minus right, and front and drummer minus back and steer: (boats, 2)."""
    weights = boats.weights
    half = boats.paddlers // 4 * 2  # A middle row is in neither half.
    left_right = weights[:, ::2].sum(axis=1) - weights[:, 1::2].sum(axis=1)
    front_back = weights[:, :half].sum(axis=1) + boats.drummer - weights[:, -half:].sum(axis=1) - boats.steer
    return np.stack([left_right, front_back], axis=1)


def wrong_sided(boats: Boats) -> Ints:
    """How many sit on a side that they cannot paddle, (boats,)."""
    return on_wrong_side(boats.sides, np.arange(boats.paddlers)).sum(axis=1)


def action_masks(sides: Sides, phase: Phase = Phase.FULL) -> Flags:
    """True for the swaps that take nobody across to a wrong side, (boats, actions); never all false."""
    first, second = swap_table(sides.shape[1], phase).T
    masks = ~strands(sides[:, first], sides[:, second], first, second)
    masks[:, 0] |= ~masks.any(axis=1)
    return masks


@dataclass(frozen=True)
class Rules:
    """Targets and tolerance, in pounds. The defaults are the thesis's.

    ``trim`` is the front-back target (positive is bow-heavy) and ``heel`` the left-right one.
    A ``phase`` other than the full boat judges one axis, and has that axis's swaps alone.
    """

    trim: float = 30.0
    relaxation: float = 0.0
    heel: float = 0.0
    phase: Phase = Phase.FULL

    def __post_init__(self) -> None:
        for name, least in (("trim", -MAX_WEIGHT), ("heel", -MAX_WEIGHT), ("relaxation", 0.0)):
            value = getattr(self, name)
            if not isinstance(value, int | float | np.number) or not least <= value <= MAX_WEIGHT:
                raise InputError(f"The {name} is {value!r}: give pounds from {least:g} to {MAX_WEIGHT:g}.")
        if self.phase not in list(Phase):
            raise InputError(f'There is no phase "{self.phase}": use {", ".join(Phase)}.')
        object.__setattr__(self, "phase", Phase(self.phase))

    def check_playable(self, boats: Boats) -> None:
        if self.phase == Phase.FRONT_BACK and wrong_sided(boats).any():
            raise InputError("Someone is on a wrong side, which the front-back phase cannot mend.")

    def offsets(self, boats: Boats) -> Floats:
        """Each axis's gap minus its target, (boats, 2)."""
        return gaps(boats) - (self.heel, self.trim)

    def tolerances(self, boats: Boats) -> Floats:
        """The relaxation on each axis, (boats, 2); 1 lb where it is 0 and parity rules the target out."""
        tolerances = np.full((len(boats), 2), float(self.relaxation))
        if self.relaxation == 0:
            # A swap moves a gap by twice a difference of weights, so whole pounds keep its parity.
            whole = (boats.weights % 1 == 0).all(axis=1, keepdims=True)
            ruled_out = whole & (self.offsets(boats) % 2 == 1)
            if boats.paddlers % 4:
                ruled_out[:, 1] = False  # A swap with the middle row moves the trim by the difference alone.
            tolerances[ruled_out] = 1.0
        if self.phase != Phase.FULL:
            tolerances[:, int(self.phase == Phase.LEFT_RIGHT)] = 1 / NOISE
        return tolerances

    def errors(self, boats: Boats) -> Floats:
        """The left-right and the front-back error, (boats, 2)."""
        return axis_error(self.offsets(boats), self.tolerances(boats))

    def standing(self, boats: Boats) -> Floats:
        return standing(wrong_sided(boats), self.errors(boats).sum(axis=1))

    def solved(self, boats: Boats) -> Flags:
        return self.standing(boats) == 0
