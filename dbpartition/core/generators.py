"""Random boats: planted with a perfect seating (the thesis's Algorithm 3.1), or not."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dbpartition.core.boats import EITHER, LEFT, RIGHT, Boats, Floats, Sides, check_ends
from dbpartition.core.compiled import compiled, helper, lean
from dbpartition.core.errors import InputError, blamed_on
from dbpartition.core.measures import LB_PER_KG, NOISE
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Phase, check_size

KINDS = ("planted", "odd", "unplanted", "realistic")
LIGHTEST, HEAVIEST = 110, 270
EVALUATION, VALIDATION, DEMONSTRATION, FROZEN, _FIRST_EVALUATION = 1, 2, 3, 4, 5
_MAX_DRAWS = 20_000

Draw = Callable[[np.random.Generator, int, Rules], Boats]
"""Any generator: random numbers, a count and the rules in, that many boats out."""


def stream(purpose: int, seed: int) -> np.random.Generator:
    """Random numbers that no other purpose shares, and that no environment gets from any seed."""
    if seed < 0:
        raise InputError(f"The seed is {seed}: it cannot be negative.")
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(0xB0A7, purpose)))


def evaluation_stream(seed: int) -> np.random.Generator:
    """The first frozen suites took ``stream(EVALUATION, 0)``, so that seed is given other numbers."""
    return stream(EVALUATION if seed else _FIRST_EVALUATION, seed)


@dataclass(frozen=True)
class Generator:
    """Draws shuffled boats. ``drummer`` and ``steer`` are in pounds; realistic crews draw their own.

    ``unit`` is what paddlers were weighed in: whole pounds, or whole kilograms. Planting adds fractions
    where a target is not whole in that unit.
    """

    kind: str = "planted"
    paddlers: int = 8
    drummer: float = 0.0
    steer: float = 0.0
    unit: str = "lb"

    def __post_init__(self) -> None:
        check_size(self.paddlers)
        if self.kind not in KINDS:
            raise InputError(
                f'There is no generator "{self.kind}": use {", ".join(KINDS)}, race, roster:FILE or module:object.'
            )
        if self.unit not in ("lb", "kg") or (self.kind, self.unit) == ("odd", "kg"):
            raise InputError(f'{self.kind.capitalize()} boats cannot be weighed in "{self.unit}".')
        check_ends(self.drummer, self.steer)

    def __call__(self, rng: np.random.Generator, count: int, rules: Rules) -> Boats:
        if self.kind in ("planted", "odd") and (
            rules.gauges or rules.extra_gauges or rules.balance != "sums"
        ):
            raise InputError(
                f"{self.kind.capitalize()} boats have a perfect seating for the thesis's two sums alone: "
                "with moments or gauges, use the generator unplanted, realistic or race."
            )
        step = LB_PER_KG if self.unit == "kg" else 1.0
        drummer, steer = np.full(count, float(self.drummer)), np.full(count, float(self.steer))
        if self.kind == "realistic":
            weights, sides = _club_crews(rng, count, self.paddlers, step)
            drummer = np.round(rng.normal(122, 14, count).clip(90, 170) / step) * step
            steer = np.round(rng.normal(170, 28, count).clip(110, 250) / step) * step
        else:
            weights, sides = np.empty((count, self.paddlers)), np.empty((count, self.paddlers), np.int8)
            limits = int(np.ceil(LIGHTEST / step)), int(HEAVIEST / step)
            targets = rules.heel / step, (rules.trim - self.drummer + self.steer) / step
            plant, odd = self.kind != "unplanted", self.kind == "odd"
            if odd and any(target % 1 for target in targets):
                raise InputError("Odd boats need the targets, the drummer and the steer in whole pounds.")
            if not _draw(rng, weights, sides, limits, targets, plant, odd, self.unit == "lb"):
                raise InputError(
                    f"{self.paddlers} paddlers of {LIGHTEST} to {HEAVIEST} lb can hardly ever reach a trim "
                    f"of {rules.trim:g} lb and a heel of {rules.heel:g} lb: choose smaller targets."
                )
            weights *= step
        _shuffle(rng, weights, sides, 2 if rules.phase == Phase.FRONT_BACK else 1)
        boats = Boats(weights, sides, drummer, steer)
        rules.check_playable(boats)
        return boats


@dataclass(frozen=True)
class OwnGenerator:
    """A user's generator, whose boats are checked before anything trusts them."""

    draw: Draw
    kind: str

    def __call__(self, rng: np.random.Generator, count: int, rules: Rules) -> Boats:
        with blamed_on(f"The generator {self.kind} failed"):
            boats = self.draw(rng, count, rules)
        if not isinstance(boats, Boats) or len(boats) != count:
            raise InputError(
                f"The generator {self.kind} must return one Boats of the {count} that it is asked for."
            )
        try:
            boats = boats.checked()
            rules.check_playable(boats)
        except InputError as error:
            raise InputError(
                f"The generator {self.kind} dealt a boat that cannot be played. {error}"
            ) from None
        return boats


def _club_crews(rng: np.random.Generator, count: int, paddlers: int, step: float) -> tuple[Floats, Sides]:
    """Women and men at invented but plausible weights, more of them left-only than right-only."""
    shape = (count, paddlers)
    pounds = np.where(rng.random(shape) < 0.5, rng.normal(143, 22, shape), rng.normal(185, 27, shape))
    own_side = np.tile(np.array([LEFT, RIGHT], dtype=np.int8), paddlers // 2)
    one_sided = rng.random(shape) < np.where(own_side == LEFT, 0.6, 0.4)
    return np.round(pounds.clip(95, 300) / step) * step, np.where(one_sided, own_side, np.int8(EITHER))


@lean
def _gap(crew: Floats, one: int, other: int, count: int, step: int) -> float:
    """The weight in ``count`` seats from ``one`` on, minus that from ``other`` on."""
    first = second = 0.0
    for seat in range(0, count * step, step):
        first += crew[one + seat]
        second += crew[other + seat]
    return first - second


@helper
def _below(rng: np.random.Generator, limit: float) -> int:
    return int(rng.random() * int(limit))


@compiled
def _draw(
    rng: np.random.Generator,
    weights: Floats,
    sides: Sides,
    limits: tuple[int, int],
    targets: tuple[float, float],
    plant: bool,
    odd: bool,
    whole: bool,
) -> bool:
    """Fill the arrays with unshuffled crews; false if the targets are out of reach."""
    count, paddlers = weights.shape
    for boat in range(count):
        for side in (LEFT, RIGHT):
            one_sided = _below(rng, paddlers // 2 + 1)
            for row in range(paddlers // 2):
                sides[boat, 2 * row + side] = side if row < one_sided else EITHER
        crew = weights[boat]
        for draws in range(_MAX_DRAWS + 1):
            if draws == _MAX_DRAWS:
                return False
            for seat in range(paddlers):
                crew[seat] = limits[0] + _below(rng, limits[1] - limits[0] + 1)
            if plant:
                _plant(rng, crew, targets, whole)
            if odd and paddlers % 4:
                # In the middle row, where it leaves the trim alone.
                crew[paddlers // 2 - _below(rng, 2.0)] += 1
            elif odd:
                crew[_below(rng, paddlers)] += 1
                # Where planting had to leave a pound over, another the same way would be one too many.
                if abs(_gap(crew, 0, paddlers // 2, paddlers // 2, 1) - targets[1]) > 1:
                    continue
            heaviest = 0.0
            for seat in range(paddlers):
                heaviest = max(heaviest, crew[seat])
            if heaviest <= limits[1]:
                break
    return True


@helper
def _plant(rng: np.random.Generator, crew: Floats, targets: tuple[float, float], whole: bool) -> None:
    """Add weight to the light side, then to rows of the light half, until both targets hold."""
    rows = len(crew) // 2
    offset = _gap(crew, 0, 1, rows, 2) - targets[0]
    light, missing = int(offset > 0), abs(offset)
    while missing > NOISE:
        extra = min(missing, 1.0 + _below(rng, missing))
        crew[2 * _below(rng, rows) + light] += extra
        missing -= extra
    half = rows // 2
    offset = _gap(crew, 0, len(crew) - 2 * half, 2 * half, 1) - targets[1]
    light, missing = int(offset > 0), abs(offset)
    # One whole pound cannot be shared by a row; parity then gives the axis 1 lb of tolerance.
    spare = 1.0 if whole and targets[0] % 1 == 0 and missing % 2 == 1 else 0.0
    first_row = light * (rows - half)
    if spare and rows % 2:
        # With a middle row there is no such tolerance, but that row can make up the pound's heel.
        crew[2 * first_row] += 1
        crew[2 * half + 1] += 1
    while missing > spare + NOISE:
        extra = min(missing / 2, max(1.0, (1 + _below(rng, missing)) // 2))
        row = first_row + _below(rng, half)
        crew[2 * row] += extra
        crew[2 * row + 1] += extra
        missing -= 2 * extra


@compiled
def _shuffle(rng: np.random.Generator, weights: Floats, sides: Sides, stride: int) -> None:
    """Fisher-Yates among the seats that lie ``stride`` apart: the whole boat, or each side."""
    for boat in range(len(weights)):
        for seat in range(weights.shape[1] - 1, stride - 1, -1):
            other = seat - stride * _below(rng, seat // stride + 1)
            weights[boat, seat], weights[boat, other] = weights[boat, other], weights[boat, seat]
            sides[boat, seat], sides[boat, other] = sides[boat, other], sides[boat, seat]
