"""The boats that a puzzle deals, or is given."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from dbpartition.agents.exact import least_standings
from dbpartition.agents.proofs import first_without_legal_seating
from dbpartition.core.bars import is_barred
from dbpartition.core.boats import Boats, Floats, Ints, Sides
from dbpartition.core.errors import InputError, NoLegalSeating
from dbpartition.core.layout import Shape
from dbpartition.core.measures import NOISE
from dbpartition.core.rules import Rules, standings_of
from dbpartition.envs import observations
from dbpartition.envs.puzzle import Puzzle
from dbpartition.envs.sources import generator_for
from dbpartition.envs.targets import Targets

_BOATS_PER_HAND = 32
"""The any-size environment picks a size, a generator and rules for so many boats at a time."""

_OPTIONS = {"boats", "weights", "sides", "drummer", "steer", "paddlers", "barred", "traits"}


class Deal(NamedTuple):
    """Boats with their own targets, a row a boat. An episode succeeds when ``standing`` falls to ``enough``.

    ``quantities`` and ``bars`` are a board's, and ``goals`` its offsets and then its tolerances. ``ends`` has
    the drummer and the steer, and ``barred`` counts the people who may not be where they are.
    """

    quantities: Floats
    sides: Sides
    bars: Ints
    goals: Floats
    ends: Floats
    barred: Ints
    standing: Floats
    enough: Floats

    def rows(self, index: Ints) -> "Deal":
        return Deal._make(array.take(index, axis=0) for array in self)

    def boats(self, shape: Shape) -> Boats:
        """A copy of the seatings. A trait that a given boat lacks is NaN for it, or left out if all lack it."""
        weights, *traits = self.quantities.transpose(1, 0, 2).copy()
        named = zip(shape.quantities[1:], traits, strict=True)
        return Boats(
            weights,
            self.sides.copy(),
            self.ends[:, 0].copy(),
            self.ends[:, 1].copy(),
            reserves=shape.reserves,
            barred=self.bars.copy() if shape.barred else None,
            traits={name: values for name, values in named if not np.isnan(values).all()},
            bench_differs=shape.bench_differs,
        )


def deal(puzzle: Puzzle, rng: np.random.Generator, count: int) -> Deal:
    """About ``count`` new boats. Those shuffled into their goal are left out, unless all are."""
    if puzzle.any_size:
        hands = [as_deal(puzzle, *draw_hand(puzzle, rng)) for _ in range(0, count, _BOATS_PER_HAND)]
        dealt = Deal(*map(np.concatenate, zip(*hands, strict=True)))
        dealt = dealt.rows(rng.permutation(len(dealt.sides)))
    else:
        boats = puzzle.generator_of(puzzle.kinds[0], puzzle.seats)(rng, count, puzzle.rules)
        if not puzzle.race and puzzle.targets.misfit(Targets.of(boats, puzzle.rules), puzzle.rules.phase):
            raise InputError("The generator has changed its drummer or steer, who are not in the picture.")
        dealt = as_deal(puzzle, boats, puzzle.rules)
    unfinished = np.flatnonzero(dealt.standing > dealt.enough + NOISE)
    return dealt.rows(unfinished) if 0 < len(unfinished) < len(dealt.sides) else dealt


def draw_hand(puzzle: Puzzle, rng: np.random.Generator, count: int = _BOATS_PER_HAND) -> tuple[Boats, Rules]:
    """Boats of one of the puzzle's sizes and generators, and their rules."""
    paddlers = int(rng.choice(puzzle.sizes))
    kind = puzzle.kinds[rng.integers(len(puzzle.kinds))]
    generator = puzzle.generator_of(kind, paddlers)
    rules = puzzle.rules
    if rng.random() < puzzle.variety:
        drummer = float(rng.integers(100, 150))
        steer = float(rng.integers(120, 200))
        unit = str(rng.choice(["lb", "kg"])) if kind != "odd" else "lb"
        generator = generator_for(kind, paddlers, drummer, steer, unit)
        relaxation = float(rng.choice([0, 0, 1, 2, 2.2, 5, 11]))
        rules = Rules(float(rng.integers(-60, 61)), relaxation)
    return generator(rng, count, rules), rules


def given_boats(puzzle: Puzzle, options: dict[str, Any]) -> Boats:
    """The boats of ``reset(options=...)``, if this puzzle can play them."""
    boats = boats_in(puzzle, options).checked()
    _check_fit(puzzle, boats)
    puzzle.rules.check_playable(boats)
    if first_without_legal_seating(boats, puzzle.rules) is not None:
        raise NoLegalSeating
    return boats


def boats_in(puzzle: Puzzle, options: dict[str, Any]) -> Boats:
    """The boat of ``reset(options=...)``: the arguments of ``Boats.one``, or a batch as ``boats``."""
    for name in options.keys() - _OPTIONS:
        raise InputError(f'reset() has no option "{name}": give "weights" and "sides", or "boats".')
    if "boats" in options:
        if not isinstance(options["boats"], Boats):
            raise InputError('The option "boats" is one Boats; Boats.join makes that from a list.')
        return options["boats"]
    if {"weights", "sides"} <= options.keys():
        usual: dict[str, Any] = {"drummer": puzzle.drummer, "steer": puzzle.steer}
        if puzzle.shape.reserves:
            usual["paddlers"] = puzzle.seats
        return Boats.one(**usual | options)
    raise InputError('A boat given to reset() needs both "weights" and "sides".')


def goal_standings(puzzle: Puzzle, boats: Boats, rules: Rules) -> Floats:
    """The standing at which each boat's episode succeeds."""
    return least_standings(boats, rules) if puzzle.goal == "best" else np.zeros(len(boats))


def as_deal(puzzle: Puzzle, boats: Boats, rules: Rules) -> Deal:
    _check_fit(puzzle, boats)
    if Shape.of(boats) != puzzle.shape._replace(paddlers=boats.paddlers):
        boats = _in_shape(boats, puzzle.shape, rules)
    board = rules.board(boats)
    seated = observations.pad(boats, puzzle.seats) if puzzle.any_size else boats
    return Deal(
        quantities=seated.weights[:, None].copy() if puzzle.any_size else board.quantities,
        sides=seated.sides.copy(),
        bars=seated.bars() if puzzle.any_size else board.bars,
        goals=np.hstack([board.offsets, board.tolerances]),
        ends=np.stack([boats.drummer, boats.steer], axis=1),
        barred=is_barred(board.bars, np.arange(boats.places)).sum(axis=1),
        standing=standings_of(rules.layout(boats), board),
        enough=goal_standings(puzzle, boats, rules),
    )


def _check_fit(puzzle: Puzzle, boats: Boats) -> None:
    puzzle.check_posable(boats)
    needed = observations.frame_for([boats.paddlers, *puzzle.sizes]) if puzzle.any_size else boats.paddlers
    if needed != puzzle.seats:
        raise InputError(
            f"The boat has {boats.paddlers} paddlers, and the environment {puzzle.seats} seats: "
            "name that size in its setting paddlers."
        )
    if boats.reserves != puzzle.shape.reserves:
        raise InputError(
            f"The boat has {boats.reserves} reserves, and the environment {puzzle.shape.reserves}."
        )


def _in_shape(boats: Boats, shape: Shape, rules: Rules) -> Boats:
    """The boats with the environment's own traits and kinds of bar, if its actions can serve them."""
    rules.layout(boats)  # Refuses boats that lack a trait which a gauge reads.
    own = Shape.of(boats)
    if own.barred > shape.barred or own.bench_differs > shape.bench_differs:
        raise InputError(
            "This boat's bars tell places apart that the generator's first boats do not, so the environment "
            "lacks the swaps between them: give it a generator whose boats have such bars."
        )
    unknown = np.full(boats.weights.shape, np.nan)
    return replace(
        boats,
        barred=boats.own_bars() if shape.barred else None,
        traits={name: boats.traits.get(name, unknown) for name in shape.quantities[1:]},
        bench_differs=shape.bench_differs,
    )
