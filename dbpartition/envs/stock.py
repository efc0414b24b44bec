"""New boats for a simulator, drawn in bulk."""

import numpy as np

from dbpartition.core.boats import Ints
from dbpartition.envs.dealing import Deal, deal
from dbpartition.envs.puzzle import Puzzle


class Stock:
    """The boats that one stream of random numbers deals to so many ``environments``. None is drawn until wanted."""

    def __init__(self, puzzle: Puzzle, rng: np.random.Generator, environments: int) -> None:
        self.rng = rng
        self._puzzle = puzzle
        self._size = max(256, 4 * environments)
        self._taken = self._count = 0

    def take(self, wanted: int) -> tuple[Deal, Ints]:
        """A deal, and which of its rows are next: at least one, and at most those ``wanted``."""
        if self._taken == self._count:
            self._deal = deal(self._puzzle, self.rng, self._size)
            self._taken, self._count = 0, len(self._deal.sides)
        first, self._taken = self._taken, min(self._taken + wanted, self._count)
        return self._deal, np.arange(first, self._taken)
