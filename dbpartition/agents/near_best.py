"""Several near-best answers for one boat, from the seatings that an agent has passed (the thesis's section 5.2)."""

from collections.abc import Iterable

import numpy as np

from dbpartition.agents.rollout import in_phase
from dbpartition.core.boats import Boats
from dbpartition.core.keys import seating_keys, swapped_people
from dbpartition.core.measures import NOISE
from dbpartition.core.rules import FAULT_COST, Rules
from dbpartition.core.swaps import MAX_SWAPS, Swaps


def best_around(boat: Boats, rules: Rules, paths: Iterable[Swaps], count: int) -> list[Swaps]:
    """The ``count`` best legal seatings at the ends of ``paths`` or one swap on, each by the shortest way seen.

    Seatings that differ only where no gauge or bar can tell are one.
    """
    layout = rules.layout(boat)
    onward = layout.swaps[in_phase(boat, rules)]
    found: dict[int, tuple[int, int, Swaps]] = {}
    for path in paths:
        order = np.arange(boat.places)[None]
        for swap in path:
            order = swapped_people(order, np.array([swap]))
        orders = np.concatenate([order, swapped_people(order.repeat(len(onward), axis=0), onward)])
        ways = [path, *([*path, (first, second)] for first, second in onward.tolist())]
        standings = rules.standing(boat.arrangements(orders)).tolist()
        for key, standing, way in zip(seating_keys(orders, layout).tolist(), standings, ways, strict=True):
            if standing < FAULT_COST and len(way) <= MAX_SWAPS:
                entry = round(standing / NOISE), len(way), way
                found[key] = min(entry, found.get(key, entry))
    return [way for *_, way in sorted(found.values())[:count]]
