"""An environment's settings, and what follows from them: its sizes, targets and spaces."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import spaces

from dbpartition.agents import exact
from dbpartition.core.boats import Boats
from dbpartition.core.errors import InputError
from dbpartition.core.generators import Draw, generator_for, is_own
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import MAX_SWAPS, Phase, check_size, swap_table
from dbpartition.envs import observations
from dbpartition.envs.rewards import Reward, reward_for
from dbpartition.envs.targets import Targets

ANY_SIZES = (8, 12, 16, 20)
GOALS = ("solved", "best")


@dataclass(frozen=True)
class Puzzle:
    """The keyword arguments of every environment. Weights are in pounds.

    With ``any_size``, ``paddlers`` and ``generator`` may list several, and a share ``variety`` of the boats
    has a random trim, tolerance, drummer, steer and unit in place of those given. With ``goal="best"``, an
    episode succeeds at its crew's least possible error, which the exact solver finds and no observation shows.
    A ``lean`` vector tells of each action only whether it is open.
    """

    paddlers: int | Sequence[int] | None = None
    phase: str = "full"
    relaxation: float = 0.0
    trim: float = 30.0
    heel: float = 0.0
    drummer: float = 0.0
    steer: float = 0.0
    generator: str | Draw | Sequence[str | Draw] = "planted"
    reward: str | Reward = "sparse"
    goal: str = "solved"
    max_swaps: int = MAX_SWAPS
    any_size: bool = False
    lean: bool = False
    variety: float = 0.0

    @classmethod
    def of(cls, settings: dict[str, Any]) -> "Puzzle":
        known = [field.name for field in fields(cls)]
        for name in settings.keys() - known:
            raise InputError(f'The environment has no setting "{name}": use {", ".join(known)}.')
        return cls(**settings)

    def __post_init__(self) -> None:
        reward_for(self.reward)
        if self.goal not in GOALS:
            raise InputError(f'There is no goal "{self.goal}": use {" or ".join(GOALS)}.')
        if not 1 <= self.max_swaps <= MAX_SWAPS:
            raise InputError(f"max_swaps is {self.max_swaps}: it must be from 1 to {MAX_SWAPS}.")
        if self.rules.phase != Phase.FULL and self.any_size:
            raise InputError("The any-size environments play the full boat only.")
        if not self.any_size and (len(self.sizes) != 1 or len(self.kinds) != 1 or self.variety or self.lean):
            raise InputError("Several sizes or generators, and variety, need DragonBoatAnySize-v0.")
        if not (self.sizes and self.kinds):
            raise InputError("Name at least one size and one generator.")
        for paddlers in self.sizes:
            check_size(paddlers)
        for kind in self.kinds:
            self.generator_of(kind, self.sizes[0])
        if self.goal == "best" and max(self.sizes) > exact.MAX_PADDLERS:
            raise InputError(
                f'The goal "best" needs the exact solver, which takes up to {exact.MAX_PADDLERS} paddlers.'
            )
        if not self.any_size and self.rules.phase != Phase.LEFT_RIGHT and math.isnan(self.targets.trim):
            raise InputError(
                "This generator gives each boat its own drummer and steer, who decide the trim and are not in "
                "the picture. Use DragonBoatAnySize-v0, which shows the target."
            )

    @cached_property
    def kinds(self) -> tuple[str | Draw, ...]:
        return _as_tuple(self.generator)

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        if self.paddlers is not None:
            return _as_tuple(self.paddlers)
        if self.kinds and all(map(is_own, self.kinds)):
            return tuple(self._sample(kind).paddlers for kind in self.kinds)
        return ANY_SIZES if self.any_size else ANY_SIZES[:1]

    @cached_property
    def seats(self) -> int:
        return observations.frame_for(self.sizes) if self.any_size else self.sizes[0]

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.trim, self.relaxation, self.heel, self.phase)  # type: ignore[arg-type]

    @cached_property
    def targets(self) -> Targets:
        if is_own(self.kinds[0]) or self.kinds[0] == "realistic":
            return Targets.of(self._sample(self.kinds[0]), self.rules)
        return Targets(float(self.trim - self.drummer + self.steer), float(self.heel), float(self.relaxation))

    def generator_of(self, kind: str | Draw, paddlers: int) -> Draw:
        return generator_for(kind, paddlers, self.drummer, self.steer)

    def observation_space(self) -> spaces.Box:
        if self.any_size:
            return observations.vector_space(self.seats, self.lean)
        return observations.picture_space(self.seats, self.targets.dtype())

    def action_space(self) -> spaces.Discrete:
        space: spaces.Discrete = spaces.Discrete(len(swap_table(self.seats, self.rules.phase)))
        # A policy is given nothing but the spaces, and has to record which puzzle it was trained on.
        space.puzzle = {  # type: ignore[attr-defined]
            "paddlers": None if self.any_size else int(self.seats),
            "phase": str(self.phase),
            **self.targets.named(),
        }
        if self.lean:
            space.puzzle["lean"] = True  # type: ignore[attr-defined]
        return space

    def _sample(self, kind: str | Draw) -> Boats:
        """A few boats, to see what a generator deals."""
        return self.generator_of(kind, ANY_SIZES[0])(np.random.default_rng(0), 16, self.rules)


def _as_tuple(one_or_more: Any) -> tuple[Any, ...]:
    return tuple(one_or_more) if isinstance(one_or_more, list | tuple) else (one_or_more,)
