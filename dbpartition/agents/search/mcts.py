"""Monte Carlo tree search after AlphaGo Zero, on any guide's scores, for a batch of boats at once.

The softmax of a seating's scores is the search's prior, and their maximum is its value, in swaps.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from dbpartition.agents.rollout import STOP, in_time, play
from dbpartition.agents.search.children import children
from dbpartition.agents.search.guiding import scores_of
from dbpartition.core.boats import Boats, Flags, Floats, Ints
from dbpartition.core.compiled import compiled
from dbpartition.core.errors import InputError
from dbpartition.core.keys import seating_keys, swapped_people
from dbpartition.core.measures import NOISE
from dbpartition.core.protocols import Guide
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import MAX_SWAPS, Swaps, as_swaps
from dbpartition.core.tracks import Track

MAX_SIMULATIONS = 4096
_EDGES_AT_ONCE = 2_000_000
_HOPELESS = -30.0

Witness = Callable[[Ints, Boats, Floats], None]
"""Is told, at each move, the places and seatings of the boats in play, and their actions' shares of visits."""


class TreeSearch:
    """Each move grows a new tree by ``simulations`` seatings and takes the most visited swap.

    A swap that is known to lead to a solution is taken at once, the shortest first. No line of play
    returns to a seating. The answer leads to the best seating that any tree saw. With ``rng``,
    the root's prior gets Dirichlet noise, for training.
    """

    batched = True
    track = Track.SEARCH

    def __init__(
        self,
        guide: Guide,
        simulations: int = 48,
        exploration: float = 3.0,
        max_swaps: int = MAX_SWAPS // 4,
        rng: np.random.Generator | None = None,
    ) -> None:
        if not (isinstance(simulations, int) and 1 <= simulations <= MAX_SIMULATIONS):
            raise InputError(
                f"Simulations is {simulations}: give a whole number from 1 to {MAX_SIMULATIONS}."
            )
        self.guide = guide
        self.simulations = simulations
        self.exploration = exploration
        self.max_swaps = max_swaps
        self.rng = rng
        self.examined = 0

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        step = max(1, _EDGES_AT_ONCE // (self.simulations * len(rules.swaps(boats))))
        return [
            swaps for at in range(0, len(boats), step) for swaps in self.play(boats[at : at + step], rules)
        ]

    def play(
        self, boats: Boats, rules: Rules, witness: Witness | None = None, enough: Floats | None = None
    ) -> list[Swaps]:
        """In training, a standing that is ``enough`` for a boat counts as its solution."""
        layout = rules.layout(boats)
        table = layout.swaps
        people = np.tile(np.arange(boats.places), (len(boats), 1))
        held = [seating_keys(people, layout)]
        goals = np.zeros(len(boats)) if enough is None else enough
        taken: list[list[int]] = [[] for _ in range(len(boats))]
        best = [_Line(standing, []) for standing in rules.standing(boats).tolist()]

        def choose(playing: Ints, seatings: Boats) -> Ints:
            roots = _Roots(boats[playing], people[playing], np.stack(held, axis=1)[playing], goals[playing])
            trees = _Trees(self, roots, rules, swaps_left=self.max_swaps + 1 - len(held))
            for _ in range(self.simulations):
                trees.grow()
            chosen, shares = np.empty(len(playing), np.int64), trees.shares()
            for place, boat in enumerate(playing.tolist()):
                found = trees.best_line(place, taken[boat])
                if found.beats(best[boat]):
                    best[boat] = found
                if best[boat].standing <= goals[boat] + NOISE:
                    chosen[place] = best[boat].actions[len(taken[boat])]
                    shares[place] = (shares[place] + (np.arange(len(table)) == chosen[place])) / 2
                else:
                    chosen[place] = shares[place].argmax() if shares[place].any() else STOP
                taken[boat].append(int(chosen[place]))
            if witness:
                witness(playing, seatings, shares)
            people[playing] = swapped_people(people[playing], table[chosen])
            held.append(seating_keys(people, layout))
            return chosen

        play(boats, rules, choose, self.max_swaps, enough)
        return [as_swaps(np.array(line.actions, np.int64), table) for line in best]


class _Line(NamedTuple):
    """Actions from the start of an episode, and the standing that they reach."""

    standing: float
    actions: list[int]

    def beats(self, other: "_Line") -> bool:
        if abs(self.standing - other.standing) <= NOISE:
            return len(self.actions) < len(other.actions)
        return self.standing < other.standing and len(self.actions) <= MAX_SWAPS


class _Roots(NamedTuple):
    """A row a boat: its crew, who sits where now, the keys of the seatings that it has held, and its goal."""

    crews: Boats
    people: Ints
    held: Ints
    goals: Floats


class _Trees:
    """A tree for each boat. Arrays are (boats, nodes) or (boats, nodes, actions); node 0 is the root."""

    def __init__(self, search: TreeSearch, roots: _Roots, rules: Rules, swaps_left: int) -> None:
        self.search = search
        self.roots = roots
        self.rules = rules
        self.swaps_left = swaps_left
        self.layout = rules.layout(roots.crews)
        self.table = self.layout.swaps
        self.size = 0
        nodes = len(roots.crews), search.simulations + 1
        edges = (*nodes, len(self.table))
        self.priors, self.visits, self.totals = (np.zeros(edges, np.float32) for _ in range(3))
        self.child = np.full(edges, -1, np.int16)
        self.parent, self.via, self.depth, self.keys = (np.zeros(nodes, np.int64) for _ in range(4))
        self.values = np.zeros(nodes)
        self.lowest = np.full(nodes, np.inf)  # The best standing one swap on...
        self.to_lowest = np.zeros(nodes, np.int64)  # ...the action that leads there...
        self.finish = np.full(nodes, -1)  # ...and that action again, if it is a solution.
        self.people = np.zeros((*nodes, roots.crews.places), np.int64)
        self._expand(np.arange(len(roots.crews)), roots.people)
        if search.rng is not None:
            noise = search.rng.gamma(0.5, size=self.priors[:, 0].shape) * (self.priors[:, 0] > 0)
            noise /= noise.sum(axis=1, keepdims=True).clip(1e-9)
            self.priors[:, 0] = 0.75 * self.priors[:, 0] + 0.25 * noise

    def grow(self) -> None:
        """One simulation in every tree: descend, add a node if the way ends in a new one, and back up."""
        leaves, actions = _descend(
            self.priors,
            self.visits,
            self.totals,
            self.child,
            self.values,
            self.finish,
            self.search.exploration,
        )
        if len(boats := np.flatnonzero(actions >= 0)):
            node, parents, actions = self.size, leaves[boats], actions[boats]
            self.child[boats, parents, actions], leaves[boats] = node, node
            self.parent[boats, node], self.via[boats, node] = parents, actions
            self.depth[boats, node] = self.depth[boats, parents] + 1
            self._expand(boats, swapped_people(self.people[boats, parents], self.table[actions]))
        _back_up(leaves, self.values, self.parent, self.via, self.visits, self.totals)

    def shares(self) -> Floats:
        """The root's visits; where it has none, the one swap that solves it, if there is one."""
        visits = self.visits[:, 0] + (np.arange(len(self.table)) == self.finish[:, :1])
        return visits / visits.sum(axis=1, keepdims=True).clip(1)

    def best_line(self, boat: int, taken: list[int]) -> _Line:
        """The shortest way to the best seating that a tree has seen, after the actions ``taken`` to its root."""
        ends = np.flatnonzero(self.lowest[boat] <= self.lowest[boat].min() + NOISE)
        node = ends[self.depth[boat, ends].argmin()]
        standing, actions = self.lowest[boat, node], [int(self.to_lowest[boat, node])]
        while node:
            actions.insert(0, int(self.via[boat, node]))
            node = self.parent[boat, node]
        return _Line(standing, taken + actions)

    def _expand(self, boats: Ints, people: Ints) -> None:
        node = self.size
        self.size += 1
        seatings = self.roots.crews[boats].reseated(people)
        self.people[boats, node] = people
        self.keys[boats, node] = keys = seating_keys(people, self.layout)
        after = children(seatings, people, keys, self.rules)
        fresh = np.isfinite(after.standings)
        self.search.examined += int(fresh.sum())
        _close_known(fresh, after.keys, boats, self.keys[:, :node], self.roots.held)
        if node == 0:
            fresh &= in_time(seatings, self.layout, self.swaps_left)
        scores = np.where(fresh, scores_of(self.search.guide, seatings, self.rules), 10 * _HOPELESS)
        self.lowest[boats, node] = after.standings.min(axis=1)
        self.to_lowest[boats, node] = after.standings.argmin(axis=1)
        solved = self.lowest[boats, node] <= self.roots.goals[boats] + NOISE
        self.priors[boats, node] = fresh * (softmax(scores, axis=1) + 1e-4)
        self.values[boats, node] = np.where(solved, -1.0, scores.max(axis=1).clip(_HOPELESS, -2.0))
        self.finish[boats, node] = np.where(solved, self.to_lowest[boats, node], -1)


@compiled
def _close_known(fresh: Flags, keys: Ints, boats: Ints, in_tree: Ints, held: Ints) -> None:
    """Close the swaps to seatings that the episode has held, or that the tree has by another way."""
    for place, boat in enumerate(boats):
        for action in range(fresh.shape[1]):
            if fresh[place, action]:
                for key in held[boat]:
                    fresh[place, action] &= key != keys[place, action]
                for key in in_tree[boat]:
                    fresh[place, action] &= key != keys[place, action]


@compiled
def _descend(
    priors: np.ndarray,
    visits: np.ndarray,
    totals: np.ndarray,
    child: np.ndarray,
    values: Floats,
    finish: Ints,
    exploration: float,
) -> tuple[Ints, Ints]:
    """Follow the PUCT rule to a node and its untried action, or -1 at a node that has nothing to try."""
    leaves, actions = np.zeros(len(priors), np.int64), np.full(len(priors), -1)
    for boat in range(len(priors)):
        node = 0
        while finish[boat, node] < 0:
            reach, best, chosen = exploration * np.sqrt(visits[boat, node].sum() + 1), -np.inf, -1
            for action in range(priors.shape[2]):
                if priors[boat, node, action] > 0:
                    count = visits[boat, node, action]
                    mean = totals[boat, node, action] / count if count else values[boat, node]
                    urge = mean + reach * priors[boat, node, action] / (1 + count)
                    if urge > best:
                        best, chosen = urge, action
            if chosen < 0 or child[boat, node, chosen] < 0:
                actions[boat] = chosen
                break
            node = child[boat, node, chosen]
        leaves[boat] = node
    return leaves, actions


@compiled
def _back_up(
    leaves: Ints, values: Floats, parent: Ints, via: Ints, visits: np.ndarray, totals: np.ndarray
) -> None:
    for boat, leaf in enumerate(leaves):
        node, value = leaf, values[boat, leaf]
        while node:
            action, node, value = via[boat, node], parent[boat, node], value - 1
            visits[boat, node, action] += 1
            totals[boat, node, action] += value
