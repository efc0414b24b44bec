"""The one definition of error, solved and best, for every puzzle.

The first three functions take numbers or arrays, and are also what the compiled loops run
(see :mod:`dbpartition.core.compiled`).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dbpartition.core.bars import is_barred
from dbpartition.core.boats import Boats, Flags, Floats, Ints
from dbpartition.core.errors import InputError
from dbpartition.core.gauges import MAX_GAUGES, MAX_NUMBER, Gauge, as_gauges
from dbpartition.core.layout import Board, Layout, Meter, Shape, meter_of
from dbpartition.core.measures import MAX_WEIGHT, NOISE, axis_error
from dbpartition.core.swaps import Phase

FAULT_COST = 1e5
"""What someone barred, or a hard gauge out, adds to a standing. It is more than any boat's error."""

ERROR_STEPS = 10_000
"""Errors are rounded to whole steps, of which a unit has so many."""

AXES = ("heel", "trim")
BALANCES = ("sums", "moments")


def on_wrong_side(side: Any, seat: Any) -> Any:
    """Whether a paddler with this ``side`` cannot paddle in this seat."""
    return side == 1 - seat % 2


def rounded(error: Any) -> Any:
    """An error to the nearest 0.0001. A half goes up, whichever way a sum of decimals has missed it."""
    return np.floor(error * ERROR_STEPS + 0.5001) / ERROR_STEPS


def standing(faults: Any, error: Any) -> Any:
    """Orders seatings: lower is better, and 0 is solved. Among equals, fewer swaps is best."""
    return faults * FAULT_COST + error


def errors_of(layout: Layout, offsets: Floats, tolerances: Floats) -> Floats:
    errors = axis_error(offsets, tolerances)
    return rounded(errors) if layout.rounded else errors


def standings_of(layout: Layout, board: Board) -> Floats:
    errors = errors_of(layout, board.offsets, board.tolerances)
    faults = is_barred(board.bars, np.arange(len(layout.cells))).sum(axis=1)
    if layout.hard.any():
        faults += (errors[:, layout.hard] > 0).sum(axis=1)
    return standing(faults, errors.sum(axis=1))


@dataclass(frozen=True)
class Rules:
    """The gauges that judge a seating. The defaults are the thesis's: heel and trim, in pounds.

    ``trim`` is the front-back target (positive is bow-heavy) and ``heel`` the left-right one. ``relaxation``
    is the tolerance of both, or a pair for heel and for trim. ``balance`` measures the trim by ``sums`` of
    each half, or by ``moments``. ``gauges`` stand in place of heel and trim, and ``extra_gauges`` beside them.
    A ``phase`` other than the full boat judges one axis, and has that axis's swaps alone.
    """

    trim: float = 30.0
    relaxation: float | tuple[float, float] = 0.0
    heel: float = 0.0
    phase: Phase = Phase.FULL
    balance: str = "sums"
    gauges: Sequence[Gauge] | None = None
    extra_gauges: Sequence[Gauge] = ()

    def __init_subclass__(cls) -> None:
        """The solvers and the simulator read the gauges, and would never see a rule in a method."""
        for name in cls.__annotations__.keys() - Rules.__annotations__.keys():
            raise InputError(
                f"{cls.__name__} adds {name}, which the solvers would not see: state it as a Gauge."
            )
        for name in vars(cls).keys() & Rules.__annotations__.keys():
            raise InputError(
                f"{cls.__name__} sets {name} on the class, where it can be missed: write Rules({name}=…)."
            )
        for name, member in vars(Rules).items():
            is_method = callable(member) or isinstance(member, property)
            if is_method and not name.startswith("__") and getattr(cls, name) is not member:
                raise InputError(
                    f"{cls.__name__} overrides Rules.{name}, which the solvers would not see: "
                    "state the rule as a Gauge, or as bars on the boats."
                )

    def __post_init__(self) -> None:
        _check_pounds("trim", self.trim, -MAX_WEIGHT)
        _check_pounds("heel", self.heel, -MAX_WEIGHT)
        object.__setattr__(self, "relaxation", as_relaxation(self.relaxation))
        if self.phase not in list(Phase):
            raise InputError(f'There is no phase "{self.phase}": use {", ".join(Phase)}.')
        object.__setattr__(self, "phase", Phase(self.phase))
        if self.balance not in BALANCES:
            raise InputError(f'There is no balance "{self.balance}": use {" or ".join(BALANCES)}.')
        object.__setattr__(self, "extra_gauges", as_gauges(self.extra_gauges))
        if self.gauges is not None:
            object.__setattr__(self, "gauges", as_gauges(self.gauges))
            for name in ("trim", "heel", "relaxation", "balance"):
                if getattr(self, name) != getattr(Rules, name):
                    raise InputError(
                        f"The gauges stand in place of heel and trim, so {name} would do nothing: "
                        "leave it out, or give them as extra_gauges."
                    )
        names = self.names
        if not 1 <= len(names) <= MAX_GAUGES:
            raise InputError(f"A puzzle has from 1 to {MAX_GAUGES} gauges, not {len(names)}.")
        for name in names:
            if names.count(name) > 1:
                raise InputError(f'Two gauges are called "{name}": give each a name of its own.')
        if self.phase != Phase.FULL and (self._own_gauges or self.balance != "sums"):
            raise InputError(
                "Only the thesis's puzzle has phases: with gauges or moments, play the full boat."
            )

    @property
    def names(self) -> tuple[str, ...]:
        """Of the gauges, in the order of every array's columns."""
        return (*(AXES if self.gauges is None else ()), *(gauge.name for gauge in self._own_gauges))

    @property
    def relaxations(self) -> tuple[float, float]:
        """For heel, and for trim."""
        return self.relaxation if isinstance(self.relaxation, tuple) else (self.relaxation, self.relaxation)

    def settings(self) -> dict[str, Any]:
        """The arguments that make these rules again, in plain values."""
        settings: dict[str, Any] = {"phase": self.phase}
        if self.gauges is None:
            settings = {"trim": self.trim, "relaxation": self.relaxation, "heel": self.heel} | settings
        if self.balance != "sums":
            settings["balance"] = self.balance
        if self.gauges is not None:
            settings["gauges"] = [gauge.as_dict() for gauge in self.gauges]
        if self.extra_gauges:
            settings["extra_gauges"] = [gauge.as_dict() for gauge in self.extra_gauges]
        return settings

    def beyond_thesis(self, boats: Boats) -> list[str]:
        """What this puzzle has that the thesis's lacks, in words. It is empty for the thesis's."""
        features = {
            "reserves": boats.reserves > 0,
            "bars": boats.barred is not None,
            "moments": self.balance == "moments",
            "gauges of its own": bool(self._own_gauges),
        }
        return [feature for feature, present in features.items() if present]

    def require_thesis(self, boats: Boats, player: str, advice: str = "lookahead plays any puzzle") -> None:
        """For whatever knows only weights, sides and two sums."""
        if beyond := self.beyond_thesis(boats):
            listed = f"{', '.join(beyond[:-1])} and {beyond[-1]}".removeprefix(" and ")
            raise InputError(f"{player} knows only the thesis's puzzle, and this one has {listed}; {advice}.")

    def check_playable(self, boats: Boats) -> None:
        """Refuse boats that the gauges do not fit, or on which a hard gauge is out of reach."""
        if self.phase != Phase.FULL:
            self.require_thesis(boats, f"The {self.phase} phase", "play the full boat")
        if self.phase == Phase.FRONT_BACK and boats.misplaced().any():
            raise InputError("Someone is on a wrong side, which the front-back phase cannot mend.")
        if self._own_gauges:
            self.check_scale(boats)
            self._check_hard_gauges(boats)

    def check_scale(self, boats: Boats) -> None:
        """Refuse gauges whose errors could outweigh a fault, or whose sums would lose their last decimals."""
        layout, board = self.layout(boats), self.board(boats)
        quantities = board.quantities[:, layout.reads]
        largest = (np.abs(quantities).max(axis=2) * np.abs(layout.levers).sum(axis=1)).max(axis=0)
        # A reading is greatest with levers and quantities in the same order, and least with them opposed.
        unread = board.offsets - (quantities * layout.levers).sum(axis=2)
        quantities, levers = np.sort(quantities, axis=2), np.sort(layout.levers, axis=1)
        extremes = [(quantities * order).sum(axis=2) + unread for order in (levers, levers[:, ::-1])]
        worst = axis_error(np.abs(extremes).max(axis=0), board.tolerances)
        if (largest > MAX_NUMBER).any():
            name, excess = self.names[largest.argmax()], f"read more than {MAX_NUMBER:,.0f}"
        elif (worst.sum(axis=1) >= FAULT_COST - 1).any():
            name, excess = self.names[worst.max(axis=0).argmax()], f"take the error to {FAULT_COST:,.0f}"
        else:
            return
        raise InputError(f'The gauge "{name}" could {excess}, which is the limit: scale its numbers down.')

    def layout(self, boats: Boats) -> Layout:
        return self._meter(boats).layout

    def board(self, boats: Boats) -> Board:
        meter = self._meter(boats)
        quantities = meter.quantities_of(boats)
        axes = [self.heel, self.trim] if self.gauges is None else []
        offsets = meter.readings(boats, quantities) - (axes + [gauge.target for gauge in self._own_gauges])
        return Board(quantities, boats.bars(), offsets, self._tolerances(boats, offsets, meter))

    def swaps(self, boats: Boats) -> Ints:
        """The two places of each action, (actions, 2): every swap that can change something, in any phase."""
        return self.layout(boats).swaps

    def readings(self, boats: Boats) -> Floats:
        """What each gauge reads, (boats, gauges). Drummer and steer count in the trim, and in no other."""
        meter = self._meter(boats)
        return meter.readings(boats, meter.quantities_of(boats))

    def offsets(self, boats: Boats) -> Floats:
        """Each gauge's reading minus its target, (boats, gauges)."""
        return self.board(boats).offsets

    def tolerances(self, boats: Boats) -> Floats:
        """(boats, gauges). Heel and trim get 1 lb where their relaxation is 0 and parity rules the target out."""
        return self.board(boats).tolerances

    def errors(self, boats: Boats) -> Floats:
        """How far each gauge lies outside its tolerance, (boats, gauges)."""
        board = self.board(boats)
        return errors_of(self.layout(boats), board.offsets, board.tolerances)

    def standing(self, boats: Boats) -> Floats:
        """100,000 for each person barred and each hard gauge out, plus the total error, (boats,)."""
        return standings_of(self.layout(boats), self.board(boats))

    def legal(self, boats: Boats) -> Flags:
        """Whether nobody is barred from their place and every hard gauge is met."""
        return self.standing(boats) < FAULT_COST

    def solved(self, boats: Boats) -> Flags:
        return self.standing(boats) == 0

    @property
    def _own_gauges(self) -> tuple[Gauge, ...]:
        return (*(self.gauges or ()), *self.extra_gauges)

    def _meter(self, boats: Boats) -> Meter:
        return meter_of(Shape.of(boats), self.balance if self.gauges is None else None, self._own_gauges)

    def _tolerances(self, boats: Boats, offsets: Floats, meter: Meter) -> Floats:
        axes = self.relaxations if self.gauges is None else ()
        tolerances = np.empty_like(offsets)
        tolerances[:] = [*axes, *(gauge.tolerance for gauge in self._own_gauges)]
        if 0 in axes and (odd := offsets[:, :2] % 2 == 1).any():
            whole = (np.floor(boats.weights) == boats.weights).all(axis=1, keepdims=True)
            tolerances[:, :2][odd & whole & meter.keeps_parity[:2] & (tolerances[:, :2] == 0)] = 1.0
        if self.phase != Phase.FULL:
            tolerances[:, int(self.phase == Phase.LEFT_RIGHT)] = 1 / NOISE
        return tolerances

    def _check_hard_gauges(self, boats: Boats) -> None:
        """Each alone is an assignment problem. Whether several can be met together takes a search."""
        if not (hard := [gauge for gauge in self._own_gauges if gauge.hard]):
            return
        from scipy.optimize import linear_sum_assignment  # It is slow to import.

        boats = boats[~self.legal(boats)]
        closed = np.where(is_barred(boats.bars()[:, :, None], np.arange(boats.places)), np.inf, 0)
        for gauge in hard:
            levers = self.layout(boats).levers[self.names.index(gauge.name)]
            for quantities, bars in zip(boats.quantity(gauge.quantity), closed, strict=True):
                loads = quantities[:, None] * levers
                least, most = (loads[linear_sum_assignment(way * loads + bars)].sum() for way in (1, -1))
                if rounded(axis_error(max(0, least - gauge.target, gauge.target - most), gauge.tolerance)):
                    raise InputError(
                        f'There is no legal seating: the hard gauge "{gauge.name}" needs {gauge.target:g} '
                        f"± {gauge.tolerance:g}, and these people give from {least:g} to {most:g}."
                    )


def as_relaxation(given: Any) -> float | tuple[float, float]:
    """One checked tolerance for both axes, or a pair where heel and trim differ."""
    if isinstance(given, str):
        raise InputError(
            f"The relaxation is the text {given!r:.60}: give a number, or a list such as [0, 5]."
        )
    is_pair = isinstance(given, list | tuple) or np.ndim(given) == 1
    if is_pair and len(given) != 2:
        raise InputError(f"The relaxation is {given!r:.60}: give one number, or two for heel and trim.")
    heel, trim = given if is_pair else (given, given)
    for pounds in (heel, trim):
        _check_pounds("relaxation", pounds, 0.0)
    return float(heel) if heel == trim else (float(heel), float(trim))


def _check_pounds(name: str, value: Any, least: float) -> None:
    if not isinstance(value, int | float | np.number) or not least <= value <= MAX_WEIGHT:
        raise InputError(f"The {name} is {value!r}: give pounds from {least:g} to {MAX_WEIGHT:g}.")
