"""The state of a batch of boats, and the one step function behind every environment."""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import ArrayLike, NDArray

from dbpartition.core.boats import NO_SEAT, Boats, Floats, Sides
from dbpartition.core.compiled import axis_error, shift, standing, wrong_side_change
from dbpartition.core.errors import InputError
from dbpartition.core.rules import WRONG_SIDE_COST, action_masks
from dbpartition.core.swaps import swap_table
from dbpartition.core.trail import MEMORY, Trail
from dbpartition.envs import observations
from dbpartition.envs.observations import Observations
from dbpartition.envs.puzzle import Deal, Puzzle
from dbpartition.envs.rewards import REWARDS

Flags = NDArray[np.bool_]
Ints = NDArray[np.int64]


class Fleet:
    """``count`` boats of one puzzle. New boats come from a stock that is drawn in bulk."""

    state: Deal
    _stock: Deal
    _stock_pictures: Observations
    _dealt: int

    def __init__(self, puzzle: Puzzle, count: int) -> None:
        self.puzzle, self.count = puzzle, count
        self.swaps = np.zeros(count, np.int64)
        self._table = swap_table(puzzle.seats, puzzle.rules.phase)
        self._reward = REWARDS[puzzle.reward]
        self._trail = Trail(count, puzzle.seats) if puzzle.any_size else None
        self._everyone = np.arange(count)
        self._rng: Any = None
        self._memory = np.zeros((count, len(self._table), len(MEMORY) * puzzle.any_size), np.float32)

    def reset(self, rng: np.random.Generator, options: dict[str, Any] | None) -> None:
        given = self.puzzle.given(options) if options else None
        if given and len(given.weights) not in (1, self.count):
            raise InputError(f"reset() was given {len(given.weights)} boats for {self.count} environments.")
        if rng is not self._rng:  # Seeding makes a new generator, and the old stock must not outlive it.
            self._rng = rng
            self._restock()
            self.state = self._stock.rows(np.zeros(self.count, np.int64))
            self._pictures = self._stock_pictures[np.zeros(self.count, np.int64)]
        if given:
            pictures = observations.pictures(Boats(given.weights, given.sides, *given.ends.T))
            self._seat(self._everyone, given, pictures, self._everyone % len(given.weights))
        else:
            self.replace(self._everyone)

    def replace(self, boats: Ints) -> None:
        """Start these boats' episodes anew."""
        while len(boats):
            if self._dealt == len(self._stock.weights):
                self._restock()
            taken = min(len(boats), len(self._stock.weights) - self._dealt)
            self._seat(boats[:taken], self._stock, self._stock_pictures, self._dealt + self._everyone[:taken])
            self._dealt, boats = self._dealt + taken, boats[taken:]

    def step(self, actions: ArrayLike) -> tuple[Floats, Flags, Flags]:
        """Make one swap in each boat. Returns the rewards, and which episodes terminated or truncated."""
        self._check_reset()
        chosen = np.asarray(actions).reshape(-1)
        if chosen.dtype.kind not in "iu" or len(chosen) != self.count:
            raise InputError(f"An action is one whole number for each boat, not {actions!r:.60}.")
        chosen, state = chosen.astype(np.int64, copy=False), self.state
        before = state.standing.copy()
        bad = _swap(
            state.weights, state.sides, state.goals, state.standing, self._pictures, self._table, chosen
        )
        if bad >= 0:
            raise InputError(f"There is no action {chosen[bad]}: use 0 to {len(self._table) - 1}.")
        self.swaps += 1
        terminated = self.solved
        if self._trail:
            seated = (state.sides[self._everyone[:, None], self._table[chosen]] != NO_SEAT).all(axis=1)
            self._trail.record(self._everyone[seated], chosen[seated])
            self._memory = self._trail.recall(self._everyone, state.sides)
            terminated |= ~self._memory[:, :, 0].any(axis=1)
        truncated = (self.swaps >= self.puzzle.max_swaps) & ~terminated
        return self._reward(before, state.standing), terminated, truncated

    @property
    def solved(self) -> Flags:
        return self.state.standing == 0

    def observe(self) -> Observations:
        """A fresh array, which later steps leave alone."""
        if self._trail:
            return observations.vectors(self.state.weights, self.state.sides, self.state.goals, self._memory)
        return self._pictures.copy()

    def action_masks(self) -> Flags:
        self._check_reset()
        if not self._trail:
            return action_masks(self.state.sides, self.puzzle.rules.phase)
        masks = self._memory[:, :, 0] > 0
        masks[:, 0] |= ~masks.any(axis=1)
        return masks

    def boat(self, index: int) -> Boats:
        seats = self.state.sides[index] != NO_SEAT
        weights, sides, _, ends, _ = self.state.rows([index])
        return Boats(weights[:, seats], sides[:, seats], *ends.T)

    def _check_reset(self) -> None:
        if self._rng is None:
            raise InputError("Call reset() first.")

    def _restock(self) -> None:
        self._stock, self._dealt = self.puzzle.deal(self._rng, max(256, 4 * self.count)), 0
        self._stock_pictures = observations.pictures(Boats(*self._stock[:2], *self._stock.ends.T))

    def _seat(self, boats: Ints, deal: Deal, pictures: Observations, rows: Ints) -> None:
        _copy_rows((*self.state, self._pictures), (*deal, pictures), boats, rows)
        self.swaps[boats] = 0
        if self._trail:
            self._trail.clear(boats)
            self._memory[boats] = self._trail.recall(boats, self.state.sides[boats])


@njit(cache=True)
def _copy_rows(targets: tuple[Any, ...], sources: tuple[Any, ...], boats: Ints, rows: Ints) -> None:
    for place in range(len(boats)):
        boat, row = boats[place], rows[place]
        for seat in range(targets[0].shape[1]):
            targets[0][boat, seat], targets[1][boat, seat] = sources[0][row, seat], sources[1][row, seat]
            for plane in range(4):
                targets[5][boat, plane, seat // 2, seat % 2] = sources[5][row, plane, seat // 2, seat % 2]
        for column in range(4):
            targets[2][boat, column] = sources[2][row, column]
        targets[3][boat, 0], targets[3][boat, 1] = sources[3][row, 0], sources[3][row, 1]
        targets[4][boat] = sources[4][row]


@njit(cache=True)
def _swap(
    weights: Floats,
    sides: Sides,
    goals: Floats,
    standings: Floats,
    pictures: Observations,
    table: Ints,
    actions: Ints,
) -> int:
    """Step every boat in place. If an action is out of range, return its place and change nothing."""
    for boat in range(len(actions)):
        if not 0 <= actions[boat] < len(table):
            return boat
    paddlers = weights.shape[1]
    planes = pictures.reshape(len(actions), 4, paddlers)
    for boat in range(len(actions)):
        first, second = table[actions[boat], 0], table[actions[boat], 1]
        one, other = sides[boat, first], sides[boat, second]
        if max(one, other) == NO_SEAT:
            continue
        across, along = shift(first, second, weights[boat, second] - weights[boat, first], paddlers)
        goals[boat, 0] += across
        goals[boat, 1] += along
        wrong = int(standings[boat] / WRONG_SIDE_COST) + wrong_side_change(one, other, first, second)
        error = axis_error(goals[boat, 0], goals[boat, 2]) + axis_error(goals[boat, 1], goals[boat, 3])
        standings[boat] = standing(wrong, error)
        weights[boat, first], weights[boat, second] = weights[boat, second], weights[boat, first]
        sides[boat, first], sides[boat, second] = other, one
        for plane in range(4):
            held = planes[boat, plane, first]
            planes[boat, plane, first] = planes[boat, plane, second]
            planes[boat, plane, second] = held
    return -1
