"""A puzzle as plain arrays, which is all that the simulator and an agent for any puzzle read."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dbpartition.core.boats import Boats, Flags, Floats, Ints
from dbpartition.core.errors import InputError
from dbpartition.core.gauges import WEIGHT, Gauge
from dbpartition.core.measures import trim_levers
from dbpartition.core.swaps import actions_among, section_cells, swaps_between


class Layout(NamedTuple):
    """What the boats of a puzzle share.

    ``levers`` is (gauges, places). For each gauge, ``reads`` is its quantity's row in a :class:`Board`,
    and ``hard`` says whether it must be met.

    Places with the same number in ``cells`` are alike to every gauge and bar. ``swaps`` (actions, 2) are the
    swaps between the others, and ``actions`` (places, places) finds them, with -1 for none. A swap moves a
    gauge by its ``shifts`` (gauges, actions) times the second person's quantity minus the first's.
    Errors are ``rounded`` in every puzzle but the thesis's.
    """

    levers: Floats
    reads: Ints
    hard: Flags
    cells: Ints
    swaps: Ints
    actions: Ints
    shifts: Floats
    rounded: bool


class Board(NamedTuple):
    """What differs from boat to boat, in fresh arrays that the caller may change.

    ``quantities`` is (boats, quantities, places): the weight, then the traits in the order of their names.
    ``bars`` is (boats, places). ``offsets``, each reading minus its target, and ``tolerances`` are (boats, gauges).
    """

    quantities: Floats
    bars: Ints
    offsets: Floats
    tolerances: Floats


class Shape(NamedTuple):
    """All that a layout depends on in the boats."""

    paddlers: int
    reserves: int = 0
    barred: bool = False
    bench_differs: bool = False
    quantities: tuple[str, ...] = (WEIGHT,)

    @classmethod
    def of(cls, boats: Boats) -> "Shape":
        quantities = (WEIGHT, *sorted(boats.traits))
        return cls(boats.paddlers, boats.reserves, boats.barred is not None, boats.bench_differs, quantities)


@lru_cache(maxsize=1024)
def layout_of(shape: Shape, balance: str | None = "sums", gauges: tuple[Gauge, ...] = ()) -> Layout:
    """Heel and trim by this ``balance``, unless it is None, and then the ``gauges``."""
    paddlers, places = shape.paddlers, shape.paddlers + shape.reserves
    for gauge in gauges:
        _check_fit(gauge, shape)
    listed = [np.array(gauge.levers) for gauge in gauges]
    if balance:
        rows, _, divisor = trim_levers(paddlers // 2, balance)
        listed = [np.tile([1.0, -1.0], paddlers // 2), np.repeat(rows, 2) / divisor, *listed]
    axes = len(listed) - len(gauges)
    levers = np.array([np.pad(own, (0, places - len(own))) for own in listed])
    is_thesis = balance == "sums" and not (gauges or shape.reserves or shape.barred)
    cells = section_cells(paddlers) if is_thesis else _cells(shape, levers)
    swaps = swaps_between(cells, paddlers)
    layout = Layout(
        levers=levers,
        reads=np.array([0] * axes + [shape.quantities.index(gauge.quantity) for gauge in gauges], np.int64),
        hard=np.array([False] * axes + [gauge.hard for gauge in gauges]),
        cells=cells,
        swaps=swaps,
        actions=actions_among(swaps, places),
        shifts=np.ascontiguousarray(levers[:, swaps[:, 0]] - levers[:, swaps[:, 1]]),
        rounded=not is_thesis,
    )
    for array in layout:
        if isinstance(array, np.ndarray):
            array.flags.writeable = False
    return layout


class Meter:
    """Reads all the gauges of a layout in a few array operations, which matters where boats come one by one."""

    def __init__(self, shape: Shape, balance: str | None, gauges: tuple[Gauge, ...]) -> None:
        self.layout = layout = layout_of(shape, balance, gauges)
        self.quantities = shape.quantities
        # The positive and the negative loads are summed apart, so that equal ones cancel exactly.
        ways = np.stack([layout.levers.clip(min=0), layout.levers.clip(max=0)], axis=1)
        places = (ways == 0).argsort(axis=2, kind="stable")[:, :, : (ways != 0).sum(axis=2).max()]
        self._levers = np.take_along_axis(ways, places, axis=2)
        self._columns = places + layout.reads[:, None, None] * len(layout.cells)
        self._ends = np.zeros(len(ways))
        if balance:
            _, end, divisor = trim_levers(shape.paddlers // 2, balance)
            self._ends[1] = end / divisor
        # Where every swap moves a gauge by an even multiple of a difference, whole numbers keep its parity.
        self.keeps_parity = (layout.shifts % 2 == 0).all(axis=1)

    def quantities_of(self, boats: Boats) -> Floats:
        """As a :class:`Board` has them."""
        if len(self.quantities) == 1:
            return boats.weights[:, None].astype(np.float64, order="C")
        return np.concatenate(
            [boats.quantity(name)[:, None] for name in self.quantities], 1, dtype=np.float64
        )

    def readings(self, boats: Boats, quantities: Floats) -> Floats:
        loads = quantities.reshape(-1, quantities.shape[1] * quantities.shape[2]).take(self._columns, axis=1)
        loads *= self._levers
        ways = loads.sum(axis=3)
        drummer, steer = self._ends * boats.drummer[:, None], self._ends * boats.steer[:, None]
        return ways[:, :, 0] + drummer + ways[:, :, 1] - steer


meter_of = lru_cache(maxsize=1024)(Meter)


def _cells(shape: Shape, levers: Floats) -> Ints:
    """Seats differ by their levers and their side, and in boats with bars of their own, each from each."""
    places = np.arange(levers.shape[1])
    to_seat_bars = places if shape.barred else places % 2
    to_bench_bars = -1 - places * shape.bench_differs
    to_bars = np.where(places < shape.paddlers, to_seat_bars, to_bench_bars)
    return np.unique(np.vstack([levers + 0.0, to_bars]), axis=1, return_inverse=True)[1].reshape(-1)


def _check_fit(gauge: Gauge, shape: Shape) -> None:
    if len(gauge.levers) not in (shape.paddlers, shape.paddlers + shape.reserves):
        ashore = f" and {shape.reserves} reserves" if shape.reserves else ""
        raise InputError(
            f'The gauge "{gauge.name}" has {len(gauge.levers)} levers, '
            f"and the boat has {shape.paddlers} seats{ashore}."
        )
    if gauge.quantity not in shape.quantities:
        raise InputError(
            f'The gauge "{gauge.name}" reads "{gauge.quantity}", '
            f"and these people have only: {', '.join(shape.quantities)}."
            + " For a crew that need not be mixed, set mixed=False."
            * (gauge.quantity == "woman")
        )
