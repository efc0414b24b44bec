"""The boats that a puzzle deals, or is given."""

from typing import Any, NamedTuple

import numpy as np

from dbpartition.agents.exact import least_standings
from dbpartition.core.boats import Boats, Floats, Sides
from dbpartition.core.errors import InputError
from dbpartition.core.generators import Generator, is_own
from dbpartition.core.measures import NOISE
from dbpartition.core.rules import Rules
from dbpartition.envs import observations
from dbpartition.envs.puzzle import Puzzle
from dbpartition.envs.targets import Targets

_BOATS_PER_HAND = 32
"""The any-size environment picks a size, a generator and rules for so many boats at a time."""


class Deal(NamedTuple):
    """Boats with their own rules, a row a boat. An episode succeeds when ``standing`` falls to ``enough``."""

    weights: Floats
    sides: Sides
    goals: Floats
    drummer: Floats
    steer: Floats
    standing: Floats
    enough: Floats

    def rows(self, index: Any) -> "Deal":
        return Deal(*(array[index] for array in self))


def deal(puzzle: Puzzle, rng: np.random.Generator, count: int) -> Deal:
    """About ``count`` new boats. Those shuffled into their goal are left out, unless all are."""
    if puzzle.any_size:
        hands = [as_deal(puzzle, *draw_hand(puzzle, rng)) for _ in range(0, count, _BOATS_PER_HAND)]
        dealt = Deal(*map(np.concatenate, zip(*hands, strict=True)))
        dealt = dealt.rows(rng.permutation(len(dealt.weights)))
    else:
        boats = puzzle.generator_of(puzzle.kinds[0], puzzle.seats)(rng, count, puzzle.rules)
        if puzzle.targets.misfit(Targets.of(boats, puzzle.rules), puzzle.rules.phase):
            raise InputError("The generator has changed its drummer or steer, who are not in the picture.")
        dealt = as_deal(puzzle, boats, puzzle.rules)
    unfinished = dealt.standing > dealt.enough + NOISE
    return dealt.rows(unfinished) if unfinished.any() else dealt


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
        if not is_own(kind):
            generator = Generator(str(kind), paddlers, drummer, steer, unit)
        relaxation = float(rng.choice([0, 0, 1, 2, 2.2, 5, 11]))
        rules = Rules(float(rng.integers(-60, 61)), relaxation)
    return generator(rng, count, rules), rules


def given_boats(puzzle: Puzzle, options: dict[str, Any]) -> Boats:
    """The boat of ``reset(options=...)``: ``weights`` and ``sides``, or a batch as ``boats``."""
    for name in options.keys() - {"boats", "weights", "sides", "drummer", "steer"}:
        raise InputError(f'reset() has no option "{name}": give "weights" and "sides", or "boats".')
    if "boats" in options:
        if not isinstance(options["boats"], Boats):
            raise InputError('The option "boats" is one Boats; Boats.join makes that from a list.')
        boats = options["boats"]
    elif {"weights", "sides"} <= options.keys():
        boats = Boats.one(**{"drummer": puzzle.drummer, "steer": puzzle.steer, **options})
    else:
        raise InputError('A boat given to reset() needs both "weights" and "sides".')
    puzzle.rules.check_playable(boats)
    return boats


def goal_standings(puzzle: Puzzle, boats: Boats, rules: Rules) -> Floats:
    """The standing at which each boat's episode succeeds."""
    return least_standings(boats, rules) if puzzle.goal == "best" else np.zeros(len(boats))


def as_deal(puzzle: Puzzle, boats: Boats, rules: Rules) -> Deal:
    needed = observations.frame_for([boats.paddlers, *puzzle.sizes]) if puzzle.any_size else boats.paddlers
    if needed != puzzle.seats:
        raise InputError(
            f"The boat has {boats.paddlers} paddlers, and the environment {puzzle.seats} seats: "
            "name that size in its setting paddlers."
        )
    seated = observations.pad(boats, puzzle.seats) if puzzle.any_size else boats
    return Deal(
        weights=seated.weights,
        sides=seated.sides,
        goals=observations.goals(boats, rules),
        drummer=boats.drummer,
        steer=boats.steer,
        standing=rules.standing(boats),
        enough=goal_standings(puzzle, boats, rules),
    )
