"""The observation that shows a whole puzzle: its gauges, its bars, its record, and which swaps are open."""

from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from dbpartition.core.boats import Floats, Ints, Singles
from dbpartition.core.compiled import compiled
from dbpartition.core.gauges import MAX_NUMBER
from dbpartition.core.layout import Layout
from dbpartition.core.rules import FAULT_COST
from dbpartition.core.swaps import swaps_between


class Whole(NamedTuple):
    """The parts of ``DragonBoatRace-v0``'s observation, in their order.

    ``offsets`` (each reading minus its target), ``tolerances``, ``targets`` (net of drummer and steer) and
    ``hard`` are (gauges,). ``levers`` and ``quantities`` are (gauges, places). ``barred`` is (places, places),
    and 1 where the person in the first may not have the second. ``record`` is the least error of the episode's
    legal seatings, or -1 if it has had none, and the swaps since. ``open`` is (actions,).
    """

    offsets: Any
    tolerances: Any
    targets: Any
    hard: Any
    levers: Any
    quantities: Any
    barred: Any
    record: Any
    open: Any

    @classmethod
    def shown_by(cls, observations: Any, places: int, gauges: int) -> "Whole":
        """Views of one observation or of a batch, in NumPy or in torch."""
        parts, start = [], 0
        for shape in [(gauges,)] * 4 + [(gauges, places)] * 2 + [(places, places), (2,)]:
            stop = start + int(np.prod(shape))
            parts.append(observations[..., start:stop].reshape(*observations.shape[:-1], *shape))
            start = stop
        return cls(*parts, observations[..., start:])  # type: ignore[call-arg]


def swaps_named_in(puzzle: dict[str, Any]) -> Ints:
    """The two places of each action, from the ``puzzle`` of the environment's action space."""
    return swaps_between(np.array(puzzle["cells"], np.int64), puzzle["paddlers"])


def space(gauges: int, places: int, actions: int) -> spaces.Box:
    high = np.full(_length(gauges, places, actions), 2 * MAX_NUMBER, np.float32)
    low = -high
    for bound, value in ((low, 0), (high, 1)):
        parts = Whole.shown_by(bound, places, gauges)
        parts.hard[:] = parts.barred[:] = parts.open[:] = value
    return spaces.Box(low, high)


def vectors(
    layout: Layout, quantities: Floats, bars: Ints, goals: Floats, records: Floats, memory: Singles
) -> Singles:
    """``goals`` has each boat's offsets and then its tolerances, and ``memory`` whether each action is open."""
    gauges, places = layout.levers.shape
    shown = np.empty((len(bars), _length(gauges, places, len(layout.swaps))), np.float32)
    _show(shown, layout.levers, layout.reads, layout.hard, quantities, bars, goals, records, memory)
    return shown


def _length(gauges: int, places: int, actions: int) -> int:
    return gauges * (4 + 2 * places) + places**2 + 2 + actions


@compiled
def _show(
    shown: Singles,
    levers: Floats,
    reads: Ints,
    hard: np.ndarray,
    quantities: Floats,
    bars: Ints,
    goals: Floats,
    records: Floats,
    memory: Singles,
) -> None:
    gauges, places = levers.shape
    # With unsigned indices the compiler can turn these loops into vector instructions.
    width = np.uint64(places)
    for boat in range(len(shown)):
        for gauge in range(gauges):
            read, reading = reads[gauge], 0.0
            of_levers = np.uint64(4 * gauges + gauge * places)
            of_quantities = of_levers + np.uint64(gauges * places)
            for place in range(width):
                shown[boat, of_levers + place] = levers[gauge, place]
                shown[boat, of_quantities + place] = quantities[boat, read, place]
                reading += levers[gauge, place] * quantities[boat, read, place]
            shown[boat, gauge] = goals[boat, gauge]
            shown[boat, gauges + gauge] = goals[boat, gauges + gauge]
            shown[boat, 2 * gauges + gauge] = reading - goals[boat, gauge]
            shown[boat, 3 * gauges + gauge] = hard[gauge]
        at = np.uint64(gauges * (4 + 2 * places))
        for person in range(places):
            own = np.uint64(bars[boat, person])
            for place in range(width):
                shown[boat, at + place] = (own >> place) & np.uint64(1) != 0
            at += width
        shown[boat, at] = records[boat, 0] if records[boat, 0] < FAULT_COST else -1
        shown[boat, at + np.uint64(1)] = records[boat, 1]
        at += np.uint64(2)
        for action in range(np.uint64(memory.shape[1])):
            shown[boat, at + action] = memory[boat, action, 0]
