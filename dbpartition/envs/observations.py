"""What an agent is shown: the thesis's picture of a boat, or a vector padded to twenty seats."""

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from dbpartition.core.boats import MAX_WEIGHT, NO_SEAT, Boats, Floats, Sides
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import SIZES, swap_table
from dbpartition.core.trail import MEMORY

Observations = NDArray[np.float32]

SEATS = max(SIZES)
ACTIONS = len(swap_table(SEATS))
WEIGHTS, SIDES = slice(0, SEATS), slice(SEATS, 2 * SEATS)
GOALS = slice(2 * SEATS, 2 * SEATS + 4)
RECALL = slice(GOALS.stop, GOALS.stop + ACTIONS * len(MEMORY))


def picture_space(paddlers: int) -> spaces.Box:
    high = np.ones((4, paddlers // 2, 2), np.float32)
    high[0] = MAX_WEIGHT
    return spaces.Box(np.zeros_like(high), high)


def pictures(boats: Boats) -> Observations:
    """(boats, 4, rows, 2): the weight, then one-hot left-only, right-only and either."""
    planes = np.empty((len(boats), 4, boats.paddlers), np.float32)
    planes[:, 0] = boats.weights
    planes[:, 1:] = boats.sides[:, None] == np.arange(3, dtype=np.int8)[:, None]
    return planes.reshape(len(boats), 4, boats.paddlers // 2, 2)


def pictured_boats(observations: Observations) -> Boats:
    """The paddlers that pictures show; a picture has no drummer or steer."""
    planes = observations.reshape(len(observations), 4, -1)
    nobody = np.zeros(len(planes))
    return Boats(
        planes[:, 0].astype(np.float64), planes[:, 1:].argmax(axis=1).astype(np.int8), nobody, nobody
    )


def vector_space() -> spaces.Box:
    high = np.full(RECALL.stop, 2 * SEATS * MAX_WEIGHT, np.float32)
    return spaces.Box(-high, high)


def pad(boats: Boats) -> Boats:
    """Smaller boats in the middle rows of twenty seats, so that quadrants agree; no seat weighs 0."""
    ends = ((0, 0), ((SEATS - boats.paddlers) // 2,) * 2)
    sides = np.pad(boats.sides, ends, constant_values=NO_SEAT)
    return Boats(np.pad(boats.weights, ends), sides, boats.drummer, boats.steer)


def goals(boats: Boats, rules: Rules) -> Floats:
    """(boats, 4): both offsets from the targets, drummer and steer included, then both tolerances."""
    return np.hstack([rules.offsets(boats), rules.tolerances(boats)])


def vectors(weights: Floats, sides: Sides, goal: Floats, memory: Observations) -> Observations:
    """Padded weights and side codes, :func:`goals`, and each action's memory, in one vector a boat."""
    return np.concatenate([weights, sides, goal, memory.reshape(len(memory), -1)], axis=1, dtype=np.float32)


def vector_parts(observations: Observations) -> tuple[Floats, Sides, Floats, Observations]:
    """The inverse of :func:`vectors`."""
    return (
        observations[:, WEIGHTS].astype(np.float64),
        observations[:, SIDES].astype(np.int8),
        observations[:, GOALS].astype(np.float64),
        np.ascontiguousarray(observations[:, RECALL]).reshape(len(observations), ACTIONS, len(MEMORY)),
    )
