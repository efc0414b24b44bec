"""The thesis's phased heuristic (Algorithm 3.2), as a step-by-step agent and as a sorter.

The algorithm leaves its memory open. We take the swap that leaves the least error, but never undo the
last swap and never move the same two people the same way twice. A phase gives up when that swap would
add more than twice the search size to the error, and then reverts to its best seating.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from dbpartition.agents.near_best import best_around
from dbpartition.core.boats import EITHER, Boats
from dbpartition.core.errors import InputError
from dbpartition.core.measures import NOISE, axis_error
from dbpartition.core.rules import Rules, on_wrong_side, standing
from dbpartition.core.swaps import MAX_SWAPS, Phase, Swap, Swaps, section, swap_table
from dbpartition.core.tracks import Track


@dataclass
class HeuristicAgent:
    """``restarts`` is how often a failed front-back phase may reshuffle each side and try again (section 5.2).

    ``never_revisit`` replaces the thesis's memory with a stronger one: no seating is held twice.
    """

    search_size: float = 150.0
    restarts: int = 0
    never_revisit: bool = False
    seed: int = 0
    examined: int = field(default=0, init=False)
    batched = False
    track = Track.MODEL

    def __post_init__(self) -> None:
        if not (self.search_size >= 0 and self.restarts >= 0):
            raise InputError("The heuristic's search size and restarts cannot be negative.")

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        """Swaps that a reversion would only undo are left out."""
        rules.require_thesis(boats, "The heuristic")
        answers = []
        for start in zip(boats.weights, boats.sides, *rules.board(boats)[2:], strict=True):
            episode = _Episode(self, *start)
            for _ in episode.run(rules.phase):
                pass
            answers.append(episode.path)
        return answers

    def steps(self, boat: Boats, rules: Rules) -> Iterator[Swap]:
        """Every swap made on one boat, reversions included, for playing in an environment."""
        return self._episode(boat, rules).run(rules.phase)

    def near_best(self, boat: Boats, rules: Rules, count: int = 5) -> list[Swaps]:
        """Up to ``count`` answers for one boat, best first, each to another legal seating (section 5.2).

        They are the best of the seatings that it holds on its way, and of those one swap from them.
        """
        if len(boat) != 1 or count < 1:
            raise InputError("near_best takes one boat, such as boats[0], and a count of at least 1.")
        episode = self._episode(boat, rules)
        return best_around(boat, rules, [[], *(list(episode.path) for _ in episode.run(rules.phase))], count)

    def sort(self, boats: Boats, rules: Rules) -> Boats:
        """The sorter: the balanced boats, with each quadrant's heaviest paddlers nearest the middle."""
        balanced = boats.after(self.solve(boats, rules))
        order = np.tile(np.arange(boats.paddlers), (len(boats), 1))
        rows = boats.paddlers // 4
        for side in (0, 1):
            bow_to_stern = np.arange(side, boats.paddlers, 2)
            for seats in (bow_to_stern[:rows], bow_to_stern[::-1][:rows]):
                order[:, seats] = seats[balanced.weights[:, seats].argsort(axis=1, kind="stable")]
        return balanced.reseated(order)

    def _episode(self, boat: Boats, rules: Rules) -> "_Episode":
        rules.require_thesis(boat, "The heuristic")
        return _Episode(
            self, boat.weights[0], boat.sides[0], rules.offsets(boat)[0], rules.tolerances(boat)[0]
        )


class _Episode:
    """One boat under way. ``people`` says who is in each seat, by the seat where they began."""

    def __init__(
        self,
        agent: HeuristicAgent,
        weights: np.ndarray,
        sides: np.ndarray,
        offsets: np.ndarray,
        tolerances: np.ndarray,
    ) -> None:
        self.agent = agent
        self.weights = weights
        self.sides = sides
        self.offsets = offsets.copy()
        self.tolerances = tolerances
        self.people = np.arange(len(weights))
        self.signs = np.stack([1 - 2 * (self.people % 2), section(self.people, len(weights))], axis=1)
        self.path: Swaps = []
        self.standings = [self._standing()]

    def run(self, phase: Phase) -> Iterator[Swap]:
        if phase != Phase.FRONT_BACK:
            yield from self._clean()
            yield from self._balance(0, MAX_SWAPS // 2 if phase == Phase.FULL else MAX_SWAPS)
        if phase != Phase.LEFT_RIGHT:
            yield from self._balance(1, MAX_SWAPS, self.agent.restarts)
        # Each phase minds its own axis, and may have passed a seating that is better on the two together.
        lowest = min(self.standings) + NOISE
        yield from self._revert(next(length for length, value in enumerate(self.standings) if value < lowest))

    def _clean(self) -> Iterator[Swap]:
        """Pair each paddler on a wrong side with another, or failing that with an either-side paddler."""
        seats = np.arange(len(self.people))
        while (wrong := on_wrong_side(self.sides[self.people], seats)).any():
            first = int(wrong.argmax())
            across = seats % 2 != first % 2
            partners = (
                wrong & across if (wrong & across).any() else across & (self.sides[self.people] == EITHER)
            )
            yield self._take((first, int(partners.argmax())))

    def _balance(self, axis: int, limit: int, restarts: int = 0) -> Iterator[Swap]:
        table = swap_table(len(self.people), Phase.FRONT_BACK if axis else Phase.LEFT_RIGHT)
        best, best_length = self._error(axis), len(self.path)
        memory: set[object] = set()
        shuffler, pending = random.Random(self.agent.seed), list[Swap]()
        while best > 0 and len(self.path) < limit:
            swap = pending.pop() if pending else self._choose(axis, table, memory)
            if swap is None and restarts:
                restarts -= 1
                memory.clear()
                # A swap or two on each side reaches most of that side's seatings.
                pending = [(a, b) for a, b in shuffler.choices(table.tolist(), k=len(self.people) // 2 - 1)]
                continue
            if swap is None:
                break
            yield self._take(swap)
            if (error := self._error(axis)) < best - NOISE:
                best, best_length = error, len(self.path)
        yield from self._revert(best_length)

    def _revert(self, length: int) -> Iterator[Swap]:
        del self.standings[length + 1 :]
        while len(self.path) > length:
            yield self._swap(self.path.pop())

    def _standing(self) -> float:
        wrong = np.count_nonzero(on_wrong_side(self.sides[self.people], np.arange(len(self.people))))
        return standing(wrong, self._error(0) + self._error(1))

    def _choose(self, axis: int, table: np.ndarray, memory: set[object]) -> Swap | None:
        if axis == 0:
            table = table[(self.sides[self.people[table]] == EITHER).all(axis=1)]
        pairs = self.people[table]
        levers = self.signs[table[:, 0], axis] - self.signs[table[:, 1], axis]
        change = levers * (self.weights[pairs[:, 1]] - self.weights[pairs[:, 0]])
        errors = axis_error(self.offsets[axis] + change, self.tolerances[axis])
        self.agent.examined += len(table)
        groups = self.signs[self.people.argsort(), axis]  # Each person's side, or their section.
        last = set(self.people[list(self.path[-1])].tolist()) if memory else None
        memory.add(groups.tobytes())
        for choice in errors.argsort(kind="stable").tolist():
            pair = tuple(pairs[choice].tolist())
            if self.agent.never_revisit:
                after = groups.copy()
                after[list(pair)] = groups[list(pair[::-1])]
                if after.tobytes() in memory:
                    continue
            elif pair in memory or set(pair) == last:
                continue
            if errors[choice] > self._error(axis) + 2 * self.agent.search_size:
                return None
            memory.add(pair)
            return int(table[choice, 0]), int(table[choice, 1])
        return None

    def _error(self, axis: int) -> float:
        return axis_error(self.offsets.item(axis), self.tolerances.item(axis))

    def _take(self, swap: Swap) -> Swap:
        self.path.append(self._swap(swap))
        self.standings.append(self._standing())
        return swap

    def _swap(self, swap: Swap) -> Swap:
        first, second = swap
        people = self.people
        self.offsets += (self.weights[people[second]] - self.weights[people[first]]) * (
            self.signs[first] - self.signs[second]
        )
        people[first], people[second] = people[second], people[first]
        return swap
