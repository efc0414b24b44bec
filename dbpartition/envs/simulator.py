"""The state of a batch of boats, and the one step function behind every environment."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from dbpartition.core.boats import NO_SEAT, Boats, Flags, Floats, Ints
from dbpartition.core.compiled import axis_error, compiled, shift, standing, wrong_side_change
from dbpartition.core.errors import InputError
from dbpartition.core.measures import NOISE
from dbpartition.core.rules import WRONG_SIDE_COST, action_masks
from dbpartition.core.swaps import swap_table
from dbpartition.core.trail import MEMORY, OPEN, Trail
from dbpartition.envs.dealing import Deal, as_deal, deal, given_boats
from dbpartition.envs.observations import Observations, Situation, picture_planes
from dbpartition.envs.puzzle import Puzzle
from dbpartition.envs.rewards import reward_for
from dbpartition.envs.targets import Targets


def simulator_for(puzzle: Puzzle, count: int) -> "Simulator":
    return (AnySizeSimulator if puzzle.any_size else Simulator)(puzzle, count)


class Simulator:
    """``count`` boats of one puzzle, shown as pictures. New boats come from a stock that is drawn in bulk."""

    state: Deal
    _stock: Deal
    _dealt: int

    def __init__(self, puzzle: Puzzle, count: int) -> None:
        self.puzzle = puzzle
        self.count = count
        self.swaps = np.zeros(count, np.int64)
        self._table = swap_table(puzzle.seats, puzzle.rules.phase)
        self._reward = reward_for(puzzle.reward)
        self._everyone = np.arange(count)
        self._rng: Any = None
        self._dealt_label = puzzle.targets.dtype()
        self._given_label = self._dealt_label
        self._given = np.zeros(count, bool)

    def reset(self, rng: np.random.Generator, options: dict[str, Any] | None) -> None:
        boats = given_boats(self.puzzle, options) if options else None
        if boats and len(boats) not in (1, self.count):
            raise InputError(f"reset() was given {len(boats)} boats for {self.count} environments.")
        given = as_deal(self.puzzle, boats.checked(), self.puzzle.rules) if boats else None
        if rng is not self._rng:  # Seeding makes a new generator, and the old stock must not outlive it.
            self._rng = rng
            self._restock()
            self.state = self._stock.rows(np.zeros(self.count, np.int64))
        if boats and given:
            self._start(self._everyone, given, self._everyone % len(boats))
            self._given[:] = True
            self._given_label = Targets.of(boats, self.puzzle.rules).dtype()
        else:
            self.replace(self._everyone)

    def replace(self, boats: Ints) -> None:
        """Start these boats' episodes anew."""
        self._given[boats] = False
        while len(boats):
            if self._dealt == len(self._stock.weights):
                self._restock()
            taken = min(len(boats), len(self._stock.weights) - self._dealt)
            self._start(boats[:taken], self._stock, self._dealt + self._everyone[:taken])
            self._dealt += taken
            boats = boats[taken:]

    def step(self, actions: ArrayLike) -> tuple[Floats, Flags, Flags]:
        """Make one swap in each boat. Returns the rewards, and which episodes terminated or truncated."""
        self._check_reset()
        chosen = np.asarray(actions).reshape(-1)
        if chosen.dtype.kind not in "iu" or len(chosen) != self.count:
            raise InputError(f"An action is one whole number for each boat, not {actions!r:.60}.")
        chosen = chosen.astype(np.int64, copy=False)
        before, after = np.empty((2, self.count))
        if (bad := _swap(self.state, self._table, chosen, before, after)) >= 0:
            raise InputError(f"There is no action {chosen[bad]}: use 0 to {len(self._table) - 1}.")
        self.swaps += 1
        terminated = self._ended(chosen, after == 0)
        truncated = (self.swaps >= self.puzzle.max_swaps) & ~terminated
        return self._reward(before, after), terminated, truncated

    @property
    def succeeded(self) -> Flags:
        return self.state.standing <= self.state.enough + NOISE

    def observe(self) -> Observations:
        """A fresh array, which later steps leave alone."""
        label = self._given_label if self._given.any() else self._dealt_label
        return picture_planes(self.state.weights, self.state.sides).view(label)

    def action_masks(self) -> Flags:
        self._check_reset()
        return action_masks(self.state.sides, self.puzzle.rules.phase)

    def boat(self, index: int) -> Boats:
        row = self.state.rows([index])
        seats = row.sides[0] != NO_SEAT
        return Boats(row.weights[:, seats], row.sides[:, seats], row.drummer, row.steer)

    def _check_reset(self) -> None:
        if self._rng is None:
            raise InputError("Call reset() first.")

    def _restock(self) -> None:
        self._stock = deal(self.puzzle, self._rng, max(256, 4 * self.count))
        self._dealt = 0

    def _start(self, boats: Ints, source: Deal, rows: Ints) -> None:
        _copy_rows(self.state, boats, source, rows)
        self.swaps[boats] = 0

    def _ended(self, chosen: Ints, succeeded: Flags) -> Flags:
        return succeeded


class AnySizeSimulator(Simulator):
    """Shows vectors, and remembers each episode's seatings."""

    def __init__(self, puzzle: Puzzle, count: int) -> None:
        super().__init__(puzzle, count)
        self._trail = Trail(count, puzzle.seats)
        self._memory = np.zeros((count, len(self._table), 1 if puzzle.lean else len(MEMORY)), np.float32)

    def observe(self) -> Observations:
        return Situation(self.state.weights, self.state.sides, self.state.goals, self._memory).vectors()

    def action_masks(self) -> Flags:
        self._check_reset()
        masks = self._memory[:, :, OPEN] > 0
        masks[:, 0] |= ~masks.any(axis=1)
        return masks

    def _start(self, boats: Ints, source: Deal, rows: Ints) -> None:
        super()._start(boats, source, rows)
        self._trail.clear(boats)
        self._trail.recall_into(self._memory, boats, boats, self.state.sides)

    def _ended(self, chosen: Ints, succeeded: Flags) -> Flags:
        """Also at a dead end. A swap with a missing seat changes nothing, the memory included."""
        swapped_sides = self.state.sides[self._everyone[:, None], self._table[chosen]]
        moved = np.flatnonzero(swapped_sides.max(axis=1) != NO_SEAT)
        self._trail.record(moved, chosen[moved])
        self._trail.recall_into(self._memory, moved, moved, self.state.sides)
        return succeeded | _dead_ends(self._memory)


@compiled
def _dead_ends(memory: Observations) -> Flags:
    dead = np.ones(len(memory), np.bool_)
    for boat in range(len(memory)):
        for action in range(memory.shape[1]):
            if memory[boat, action, OPEN]:
                dead[boat] = False
                break
    return dead


@compiled
def _copy_rows(state: Deal, boats: Ints, source: Deal, rows: Ints) -> None:
    for place in range(len(boats)):
        boat, row = boats[place], rows[place]
        for seat in range(state.weights.shape[1]):
            state.weights[boat, seat] = source.weights[row, seat]
            state.sides[boat, seat] = source.sides[row, seat]
        for column in range(state.goals.shape[1]):
            state.goals[boat, column] = source.goals[row, column]
        state.drummer[boat] = source.drummer[row]
        state.steer[boat] = source.steer[row]
        state.standing[boat] = source.standing[row]
        state.enough[boat] = source.enough[row]


@compiled
def _swap(state: Deal, table: Ints, actions: Ints, before: Floats, after: Floats) -> int:
    """Step every boat in place, and note how far its standing lies above its goal before and after.

    If an action is out of range, return its place and change nothing.
    """
    for boat in range(len(actions)):
        if not 0 <= actions[boat] < len(table):
            return boat
    weights, sides, goals = state.weights, state.sides, state.goals
    for boat in range(len(actions)):
        before[boat] = axis_error(state.standing[boat], state.enough[boat])
        first, second = table[actions[boat], 0], table[actions[boat], 1]
        one, other = sides[boat, first], sides[boat, second]
        if max(one, other) != NO_SEAT:
            across, along = shift(
                first, second, weights[boat, second] - weights[boat, first], weights.shape[1]
            )
            goals[boat, 0] += across
            goals[boat, 1] += along
            wrong = int(state.standing[boat] / WRONG_SIDE_COST) + wrong_side_change(one, other, first, second)
            error = axis_error(goals[boat, 0], goals[boat, 2]) + axis_error(goals[boat, 1], goals[boat, 3])
            state.standing[boat] = standing(wrong, error)
            weights[boat, first], weights[boat, second] = weights[boat, second], weights[boat, first]
            sides[boat, first], sides[boat, second] = other, one
        after[boat] = axis_error(state.standing[boat], state.enough[boat])
    return -1
