"""What an agent is shown: the thesis's picture of a boat, or a vector padded to a frame of seats."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from gymnasium import spaces

from dbpartition.core.boats import NO_SEAT, Boats, Floats, Sides, Singles
from dbpartition.core.compiled import compiled
from dbpartition.core.measures import MAX_WEIGHT
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import SIZES, swap_table
from dbpartition.core.trail import MEMORY

Observations = Singles

SMALLEST_FRAME = 20
_GOALS = 4


def picture_space(paddlers: int, dtype: np.dtype) -> spaces.Box:
    high = np.ones((4, paddlers // 2, 2), np.float32)
    high[0] = MAX_WEIGHT
    return spaces.Box(np.zeros_like(high), high, dtype=dtype)


def pictures(boats: Boats) -> Observations:
    """(boats, 4, rows, 2): the weight, then one-hot left-only, right-only and either."""
    return picture_planes(boats.weights, boats.sides)


@compiled
def picture_planes(weights: Floats, sides: Sides) -> Observations:
    count, seats = weights.shape
    planes = np.zeros((count, 4, seats), np.float32)
    for boat in range(count):
        for seat in range(seats):
            planes[boat, 0, seat] = weights[boat, seat]
            planes[boat, 1 + sides[boat, seat], seat] = 1
    return planes.reshape(count, 4, seats // 2, 2)


def pictured_boats(observations: Observations) -> Boats:
    """The paddlers that pictures show; a picture has no drummer or steer."""
    planes = observations.reshape(len(observations), 4, -1)
    nobody = np.zeros(len(planes))
    return Boats(
        planes[:, 0].astype(np.float64), planes[:, 1:].argmax(axis=1).astype(np.int8), nobody, nobody
    )


class Situation(NamedTuple):
    """What a vector shows, a row a boat: padded weights and sides, :func:`goals`, and each action's memory."""

    weights: Floats
    sides: Sides
    goals: Floats
    memory: Singles

    @classmethod
    def shown_by(cls, observations: Observations) -> "Situation":
        seats = frames_by_length()[observations.shape[1]]
        weights, sides, goal, memory = np.split(observations, [seats, 2 * seats, 2 * seats + _GOALS], axis=1)
        return cls(
            weights.astype(np.float64),
            sides.astype(np.int8),
            goal.astype(np.float64),
            np.ascontiguousarray(memory).reshape(len(observations), -1, len(MEMORY)),
        )

    def rows(self, boats: slice) -> "Situation":
        return Situation(self.weights[boats], self.sides[boats], self.goals[boats], self.memory[boats])

    def vectors(self) -> Observations:
        memory = self.memory.reshape(len(self.memory), -1)
        return np.concatenate([self.weights, self.sides, self.goals, memory], axis=1, dtype=np.float32)


def frame_for(sizes: Iterable[int]) -> int:
    """The seats of a boat that holds each of these sizes: twenty or more, with a middle row if any has one."""
    rows = [size // 2 for size in sizes]
    in_each_half = max(SMALLEST_FRAME // 4, max(rows) // 2)
    return 4 * in_each_half + (2 if any(count % 2 for count in rows) else 0)


def vector_length(frame: int, lean: bool = False) -> int:
    return 2 * frame + _GOALS + len(swap_table(frame)) * (1 if lean else len(MEMORY))


@cache
def frames_by_length() -> dict[int, int]:
    return {vector_length(frame): frame for frame in SIZES if frame >= SMALLEST_FRAME}


def vector_space(frame: int = SMALLEST_FRAME, lean: bool = False) -> spaces.Box:
    high = np.full(vector_length(frame, lean), 2 * frame * MAX_WEIGHT, np.float32)
    return spaces.Box(-high, high)


def seats_in_frame(paddlers: int, frame: int) -> np.ndarray:
    """Where a smaller boat's seats lie: around the frame's middle, each in the section that it has."""
    half, frame_half = paddlers // 4 * 2, frame // 4 * 2
    front_and_middle = np.arange(frame_half - half, frame_half + paddlers % 4)
    return np.concatenate([front_and_middle, np.arange(frame - frame_half, frame - frame_half + half)])


def pad(boats: Boats, frame: int) -> Boats:
    """The boats in a frame. Where they have no seat, the weight is 0 and the side ``NO_SEAT``."""
    weights = np.zeros((len(boats), frame))
    sides = np.full((len(boats), frame), NO_SEAT, np.int8)
    seats = seats_in_frame(boats.paddlers, frame)
    weights[:, seats] = boats.weights
    sides[:, seats] = boats.sides
    return Boats(weights, sides, boats.drummer, boats.steer)


def goals(boats: Boats, rules: Rules) -> Floats:
    """(boats, 4): both offsets from the targets, drummer and steer included, then both tolerances."""
    return np.hstack(rules.board(boats)[2:])
