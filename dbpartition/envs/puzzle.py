"""An environment's settings, and the boats that they deal."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from dbpartition.core.boats import Boats, Floats, Sides
from dbpartition.core.errors import InputError
from dbpartition.core.generators import Generator
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import MAX_SWAPS, SIZES, Phase, swap_table
from dbpartition.envs import observations
from dbpartition.envs.rewards import REWARDS

_BOATS_PER_RULES = 32


class Deal(NamedTuple):
    """Boats with their own rules: a row a boat. ``ends`` holds drummer and steer, for drawing."""

    weights: Floats
    sides: Sides
    goals: Floats
    ends: Floats
    standing: Floats

    def rows(self, index: Any) -> "Deal":
        return Deal(*(array[index] for array in self))


@dataclass(frozen=True)
class Puzzle:
    """The keyword arguments of every environment. Weights are in pounds.

    With ``any_size``, ``paddlers`` may list several sizes, and a share ``variety`` of the boats has a
    random trim, tolerance, drummer, steer and unit in place of those given.
    """

    paddlers: int | Sequence[int] | None = None
    phase: str = "full"
    relaxation: float = 0.0
    trim: float = 30.0
    heel: float = 0.0
    drummer: float = 0.0
    steer: float = 0.0
    generator: str = "planted"
    reward: str = "sparse"
    max_swaps: int = MAX_SWAPS
    any_size: bool = False
    variety: float = 0.0

    @classmethod
    def of(cls, settings: dict[str, Any]) -> "Puzzle":
        known = [field.name for field in fields(cls)]
        for name in settings.keys() - known:
            raise InputError(f'The environment has no setting "{name}": use {", ".join(known)}.')
        return cls(**settings)

    def __post_init__(self) -> None:
        if self.phase not in list(Phase):
            raise InputError(f'There is no phase "{self.phase}": use {", ".join(Phase)}.')
        if self.reward not in REWARDS:
            raise InputError(f'There is no reward "{self.reward}": use {" or ".join(REWARDS)}.')
        if not 1 <= self.max_swaps <= MAX_SWAPS:
            raise InputError(f"max_swaps is {self.max_swaps}: it must be from 1 to {MAX_SWAPS}.")
        if not self.any_size and (len(self.sizes) != 1 or self.variety):
            raise InputError("Several sizes, and variety, need DragonBoatAnySize-v0.")
        if self.rules.phase != Phase.FULL and self.any_size:
            raise InputError("DragonBoatAnySize-v0 plays the full boat only.")
        for paddlers in self.sizes:
            self._generator(paddlers)

    @property
    def sizes(self) -> tuple[int, ...]:
        if self.paddlers is None:
            return SIZES if self.any_size else SIZES[:1]
        return tuple(self.paddlers) if isinstance(self.paddlers, list | tuple) else (self.paddlers,)  # type: ignore[return-value]

    @property
    def seats(self) -> int:
        return observations.SEATS if self.any_size else self.sizes[0]

    @property
    def rules(self) -> Rules:
        return Rules(self.trim, self.relaxation, self.heel, Phase(self.phase))

    def observation_space(self) -> spaces.Box:
        return observations.vector_space() if self.any_size else observations.picture_space(self.seats)

    def action_space(self) -> spaces.Discrete:
        space: spaces.Discrete = spaces.Discrete(len(swap_table(self.seats, Phase(self.phase))))
        # A policy is given nothing but the spaces, and has to record which puzzle it was trained on.
        space.puzzle = {  # type: ignore[attr-defined]
            "paddlers": None if self.any_size else int(self.seats),
            "phase": str(self.phase),
            "relaxation": float(self.relaxation),
            "heel": float(self.heel),
            "trim": float(self.trim - self.drummer + self.steer),
        }
        return space

    def deal(self, rng: np.random.Generator, count: int) -> Deal:
        """About ``count`` new boats. Those shuffled into a solved seating are left out, unless all are."""
        if self.any_size:
            hands = [self._any_hand(rng) for _ in range(-(-count // _BOATS_PER_RULES))]
            deal = Deal(*map(np.concatenate, zip(*hands, strict=True)))
            deal = deal.rows(rng.permutation(len(deal.weights)))
        else:
            deal = self._dealt(self._generator(self.seats)(rng, count, self.rules), self.rules)
        return deal.rows(deal.standing > 0) if deal.standing.any() else deal

    def given(self, options: dict[str, Any]) -> Deal:
        return self._dealt(self.given_boats(options), self.rules)

    def given_boats(self, options: dict[str, Any]) -> Boats:
        """The boat of ``reset(options=...)``: ``weights`` and ``sides``, or a batch as ``boats``."""
        for name in options.keys() - {"boats", "weights", "sides", "drummer", "steer"}:
            raise InputError(f'reset() has no option "{name}": give "weights" and "sides", or "boats".')
        if "boats" in options:
            if not isinstance(boats := options["boats"], Boats):
                raise InputError('The option "boats" is one Boats; Boats.join makes that from a list.')
        elif {"weights", "sides"} <= options.keys():
            boats = Boats.one(**{"drummer": self.drummer, "steer": self.steer, **options})
        else:
            raise InputError('A boat given to reset() needs both "weights" and "sides".')
        if not self.any_size and boats.paddlers != self.seats:
            raise InputError(f"The boat has {boats.paddlers} paddlers, and the environment {self.seats}.")
        self.rules.check_playable(boats)
        return boats

    def _generator(self, paddlers: int) -> Generator:
        return Generator(self.generator, paddlers, self.drummer, self.steer)

    def _any_hand(self, rng: np.random.Generator) -> Deal:
        paddlers = int(rng.choice(self.sizes))
        generator, rules = self._generator(paddlers), self.rules
        if rng.random() < self.variety:
            drummer, steer = float(rng.integers(100, 150)), float(rng.integers(120, 200))
            unit = str(rng.choice(["lb", "kg"])) if self.generator != "odd" else "lb"
            generator = Generator(self.generator, paddlers, drummer, steer, unit)
            relaxation = float(rng.choice([0, 0, 1, 2, 2.2, 5, 11]))
            rules = Rules(float(rng.integers(-60, 61)), relaxation)
        return self._dealt(generator(rng, _BOATS_PER_RULES, rules), rules)

    def _dealt(self, boats: Boats, rules: Rules) -> Deal:
        seated = observations.pad(boats) if self.any_size else boats
        ends = np.stack([boats.drummer, boats.steer], axis=1)
        return Deal(
            seated.weights, seated.sides, observations.goals(boats, rules), ends, rules.standing(boats)
        )
