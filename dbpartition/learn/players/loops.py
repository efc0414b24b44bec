"""Spotting that a player with no memory has come back to a picture, after which it can find nothing new."""

import numpy as np

from dbpartition.core.boats import Flags, Ints


class Loops:
    """Brent's method, which keeps one mark for each of ``count`` boats."""

    def __init__(self, count: int, shape: tuple[int, ...]) -> None:
        self._marks = np.full((count, *shape), np.nan)
        self._steps = 0

    def closed_by(self, playing: Ints, seen: np.ndarray) -> Flags:
        """Told at each step what the boats that are ``playing`` show, says which are in a loop."""
        looping = (seen == self._marks[playing]).reshape(len(seen), -1).all(axis=1)
        self._steps += 1
        if self._steps.bit_count() == 1:
            self._marks[playing] = seen
        return looping
