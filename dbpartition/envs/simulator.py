"""The state of a batch of boats, and the one step function behind every environment."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from dbpartition.core.boats import NO_SEAT, Boats, Flags, Floats, Ints, Sides
from dbpartition.core.compiled import axis_error, barred_change, compiled, gauge_error, standing
from dbpartition.core.errors import InputError
from dbpartition.core.measures import NOISE
from dbpartition.core.moves import action_masks
from dbpartition.core.records import Records
from dbpartition.core.rules import errors_of
from dbpartition.core.trail import MEMORY, OPEN, Trail
from dbpartition.envs import whole
from dbpartition.envs.dealing import Deal, as_deal, given_boats
from dbpartition.envs.observations import Observations, Situation, picture_planes
from dbpartition.envs.puzzle import Puzzle
from dbpartition.envs.rewards import reward_for
from dbpartition.envs.stock import Stock
from dbpartition.envs.targets import Targets


def simulator_for(puzzle: Puzzle, count: int, max_swaps: float | None = None) -> "Simulator":
    """They differ in what they show and remember, and in nothing else. ``max_swaps`` replaces the puzzle's."""
    kind = RaceSimulator if puzzle.race else AnySizeSimulator if puzzle.any_size else PictureSimulator
    simulator = kind(puzzle, count)
    simulator.max_swaps = max_swaps or puzzle.max_swaps
    return simulator


class Simulator:
    """``count`` boats of one puzzle. New boats come from one stock, but for those that were seeded apart."""

    state: Deal
    max_swaps: float

    def __init__(self, puzzle: Puzzle, count: int) -> None:
        self.puzzle = puzzle
        self.count = count
        self.swaps = np.zeros(count, np.int64)
        self._table = puzzle.swaps
        layout = puzzle.layout
        self._gauges = layout.levers, layout.reads, layout.hard, layout.rounded
        self._reward = reward_for(puzzle.reward)
        self._everyone = np.arange(count)
        self._stock: Any = None
        self._own_stocks: dict[int, Stock] = {}

    def reset(
        self,
        rng: np.random.Generator,
        options: dict[str, Any] | None,
        only: Ints | None = None,
        own_rngs: Mapping[int, np.random.Generator] | None = None,
    ) -> None:
        """Start every episode anew, or ``only`` some. A boat in ``own_rngs`` is from now on dealt as if alone."""
        if only is not None and len(only) < self.count:
            self._check_reset()
        starting = self._everyone if only is None else only
        boats = given_boats(self.puzzle, options) if options else None
        if boats and len(boats) not in (1, len(starting)):
            raise InputError(f"reset() was given {len(boats)} boats for {len(starting)} environments.")
        given = as_deal(self.puzzle, boats, self.puzzle.rules) if boats else None
        if self._stock is None or rng is not self._stock.rng:  # Seeding makes a new generator.
            self._stock, self._own_stocks = Stock(self.puzzle, rng, self.count), {}
        self._own_stocks |= {boat: Stock(self.puzzle, own, 1) for boat, own in (own_rngs or {}).items()}
        if boats and given:
            self._start(starting, given, np.arange(len(starting)) % len(boats))
            self._note_given(starting, boats)
        else:
            self.replace(starting)

    def replace(self, boats: Ints) -> None:
        """Start these boats' episodes anew."""
        if self._own_stocks:
            apart = np.isin(boats, list(self._own_stocks))
            for boat in boats[apart].tolist():
                self._start(np.array([boat]), *self._own_stocks[boat].take(1))
            boats = boats[~apart]
        while len(boats):
            source, rows = self._stock.take(len(boats))
            self._start(boats[: len(rows)], source, rows)
            boats = boats[len(rows) :]

    def step(self, actions: ArrayLike) -> tuple[Floats, Flags, Flags]:
        """Make one swap in each boat. Returns the rewards, and which episodes terminated or truncated."""
        self._check_reset()
        chosen = np.asarray(actions).reshape(-1)
        if chosen.dtype.kind not in "iu" or len(chosen) != self.count:
            raise InputError(f"An action is one whole number for each boat, not {actions!r:.60}.")
        chosen = chosen.astype(np.int64, copy=False)
        distances = np.empty((2, self.count))
        if (bad := _swap(self.state, *self._gauges, self._table, chosen, self.swaps, distances)) >= 0:
            raise InputError(f"There is no action {chosen[bad]}: use 0 to {len(self._table) - 1}.")
        before, after = distances[0], distances[1]
        terminated = self._ended(chosen, after == 0)
        truncated = (self.swaps >= self.max_swaps) & ~terminated
        sights = {name: self._sight(name, chosen) for name in self._reward.sights}
        return self._reward.pay(before, after, **sights), terminated, truncated

    @property
    def succeeded(self) -> Flags:
        return self.state.standing <= self.state.enough + NOISE

    def observe(self) -> Observations:
        """A fresh array, which later steps leave alone."""
        raise NotImplementedError

    def action_masks(self) -> Flags:
        """They are never all false for a boat."""
        self._check_reset()
        masks = self._open_actions()
        masks[:, 0] |= ~masks.any(axis=1)
        return masks

    def boat(self, index: int) -> Boats:
        """One boat, without any padding."""
        self._check_reset()
        boat = self.state.rows(np.array([index])).boats(self.puzzle.shape)
        if not self.puzzle.any_size:
            return boat
        seats = boat.sides[0] != NO_SEAT
        return Boats(boat.weights[:, seats], boat.sides[:, seats], boat.drummer, boat.steer)

    def _sight(self, name: str, chosen: Ints) -> Any:
        """One of the things that a reward may ask to see."""
        if name == "swaps":
            return self._table[chosen]
        if name == "errors":
            return errors_of(self.puzzle.layout, *np.hsplit(self.state.goals, 2))
        boats = self.state.boats(self.puzzle.shape)
        if name == "boats":
            return boats
        moved, undoing = (
            _moved_boats(self.state.sides, self._table, chosen),
            np.zeros((self.count, 2), np.int64),
        )
        undoing[moved] = self._table[chosen[moved]]
        return boats.swapped(undoing)

    def _open_actions(self) -> Flags:
        return action_masks(self.state.bars, self._table)

    def _note_given(self, started: Ints, boats: Boats) -> None:
        """Hear that some episodes have just ``started`` from these boats, and not from a stock."""

    def _check_reset(self) -> None:
        if self._stock is None:
            raise InputError("Call reset() first.")

    def _start(self, boats: Ints, source: Deal, rows: Ints) -> None:
        if not hasattr(self, "state"):
            self.state = source.rows(np.zeros(self.count, np.int64))
        _copy_rows(self.state, boats, source, rows)
        self.swaps[boats] = 0

    def _ended(self, chosen: Ints, succeeded: Flags) -> Flags:
        return succeeded


class PictureSimulator(Simulator):
    """Shows the thesis's pictures, labelled with the targets that they leave out."""

    def __init__(self, puzzle: Puzzle, count: int) -> None:
        super().__init__(puzzle, count)
        self._dealt_label = self._given_label = puzzle.targets.dtype()
        self._given = np.zeros(count, bool)

    def replace(self, boats: Ints) -> None:
        self._given[boats] = False
        super().replace(boats)

    def observe(self) -> Observations:
        label = self._given_label if self._given.any() else self._dealt_label
        return picture_planes(self.state.quantities[:, 0], self.state.sides).view(label)

    def _note_given(self, started: Ints, boats: Boats) -> None:
        self._given[started] = True
        self._given_label = Targets.of(boats, self.puzzle.rules).dtype()


class RememberingSimulator(Simulator):
    """Masks the swaps that lead back to an episode's earlier seatings, and ends the episode at a dead end."""

    def __init__(self, puzzle: Puzzle, count: int) -> None:
        super().__init__(puzzle, count)
        self._trail = Trail(count, puzzle.layout)
        columns = 1 if puzzle.lean or puzzle.race else len(MEMORY)
        self._memory = np.zeros((count, len(self._table), columns), np.float32)

    def _open_actions(self) -> Flags:
        return self._memory[:, :, OPEN] > 0

    def _start(self, boats: Ints, source: Deal, rows: Ints) -> None:
        super()._start(boats, source, rows)
        self._trail.clear(boats)
        self._trail.recall_into(self._memory, boats, boats, self.state.bars)

    def _ended(self, chosen: Ints, succeeded: Flags) -> Flags:
        moved = _moved_boats(self.state.sides, self._table, chosen)
        self._trail.record(moved, chosen[moved])
        self._trail.recall_into(self._memory, moved, moved, self.state.bars)
        return succeeded | _dead_ends(self._memory)


class AnySizeSimulator(RememberingSimulator):
    """Shows the thesis's puzzle as a vector, in a frame of seats that holds every size."""

    def observe(self) -> Observations:
        state = self.state
        return Situation(state.quantities[:, 0], state.sides, state.goals, self._memory).vectors()


class RaceSimulator(RememberingSimulator):
    """Shows the whole puzzle."""

    def __init__(self, puzzle: Puzzle, count: int) -> None:
        super().__init__(puzzle, count)
        self._records = Records(count)

    def observe(self) -> Observations:
        shown = self.state.quantities, self.state.bars, self.state.goals, self._records.table, self._memory
        return whole.vectors(self.puzzle.layout, *shown)

    def _start(self, boats: Ints, source: Deal, rows: Ints) -> None:
        super()._start(boats, source, rows)
        self._records.clear(boats)
        self._records.note(boats, self.state.standing[boats])

    def _ended(self, chosen: Ints, succeeded: Flags) -> Flags:
        self._records.note(self._everyone, self.state.standing)
        return super()._ended(chosen, succeeded)


@compiled
def _moved_boats(sides: Sides, table: Ints, actions: Ints) -> Ints:
    """Those in which the action swaps two people. A swap with a seat that a padded boat lacks changes nothing."""
    moved, count = np.empty(len(actions), np.int64), 0
    for boat in range(len(actions)):
        moved[count] = boat
        count += max(sides[boat, table[actions[boat], 0]], sides[boat, table[actions[boat], 1]]) != NO_SEAT
    return moved[:count]


@compiled
def _dead_ends(memory: Observations) -> Flags:
    dead = np.ones(len(memory), np.bool_)
    for boat in range(len(memory)):
        for action in range(memory.shape[1]):
            if memory[boat, action, OPEN]:
                dead[boat] = False
                break
    return dead


@compiled(_nrt=False)
def _copy_rows(state: Deal, boats: Ints, source: Deal, rows: Ints) -> None:
    for number in range(len(boats)):
        boat, row = boats[number], rows[number]
        for place in range(state.sides.shape[1]):
            for read in range(state.quantities.shape[1]):
                state.quantities[boat, read, place] = source.quantities[row, read, place]
            state.sides[boat, place] = source.sides[row, place]
            state.bars[boat, place] = source.bars[row, place]
        for column in range(state.goals.shape[1]):
            state.goals[boat, column] = source.goals[row, column]
        for end in range(2):
            state.ends[boat, end] = source.ends[row, end]
        state.barred[boat] = source.barred[row]
        state.standing[boat] = source.standing[row]
        state.enough[boat] = source.enough[row]


@compiled(_nrt=False)
def _swap(
    state: Deal,
    levers: Floats,
    reads: Ints,
    hard: Flags,
    rounded: bool,
    table: Ints,
    actions: Ints,
    swaps: Ints,
    distances: Floats,
) -> int:
    """Step every boat in place, count the swap, and note its ``distances`` above its goal before and after.

    If an action is out of range, return its place and change nothing.
    """
    for boat in range(len(actions)):
        if not 0 <= actions[boat] < len(table):
            return boat
    quantities, sides, bars, goals = state.quantities, state.sides, state.bars, state.goals
    gauges = len(reads)
    for boat in range(len(actions)):
        swaps[boat] += 1
        distances[0, boat] = axis_error(state.standing[boat], state.enough[boat])
        first, second = np.uint8(table[actions[boat], 0]), np.uint8(table[actions[boat], 1])
        if max(sides[boat, first], sides[boat, second]) != NO_SEAT:
            state.barred[boat] += barred_change(bars[boat, first], bars[boat, second], first, second)
            faults, total = state.barred[boat], 0.0
            for gauge in range(gauges):
                read = np.uint8(reads[gauge])
                difference = quantities[boat, read, second] - quantities[boat, read, first]
                goals[boat, gauge] += difference * (levers[gauge, first] - levers[gauge, second])
                error = gauge_error(goals[boat, gauge], goals[boat, gauges + gauge], rounded)
                faults += hard[gauge] & (error > 0)
                total += error
            state.standing[boat] = standing(faults, total)
            for row in range(quantities.shape[1]):
                kept = quantities[boat, row, first]
                quantities[boat, row, first] = quantities[boat, row, second]
                quantities[boat, row, second] = kept
            sides[boat, first], sides[boat, second] = sides[boat, second], sides[boat, first]
            bars[boat, first], bars[boat, second] = bars[boat, second], bars[boat, first]
        distances[1, boat] = axis_error(state.standing[boat], state.enough[boat])
    return -1
