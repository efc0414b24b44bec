"""An environment's settings, and what follows from them: its sizes, rules and spaces."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import spaces

from dbpartition.agents import exact
from dbpartition.agents.proofs import first_without_legal_seating
from dbpartition.core import race as races
from dbpartition.core.boats import Boats
from dbpartition.core.errors import InputError, NoLegalSeating
from dbpartition.core.gauges import MAX_GAUGES, Gauge, as_gauges
from dbpartition.core.generators import Draw
from dbpartition.core.layout import Layout, Shape, layout_of
from dbpartition.core.plugins import names_an_object, resolve
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import MAX_PLACES, MAX_SWAPS, Phase, check_size, swap_table
from dbpartition.envs import observations, whole
from dbpartition.envs.rewards import Reward, reward_for
from dbpartition.envs.sources import Mixture, NamedGenerator, generator_for, is_own, is_roster
from dbpartition.envs.targets import Targets

ANY_SIZES = (8, 12, 16, 20)
RACE_PADDLERS = 20
GOALS = ("solved", "best")
_OF_RULES = tuple(field.name for field in fields(Rules))
_OF_RACE_BOATS = ("reserves", "start", "no_shows", "locks")
_USE_RACE = "DragonBoatRace-v0 poses any"


@dataclass(frozen=True)
class Puzzle:
    """The keyword arguments of every environment. Weights are in pounds.

    With ``any_size``, ``paddlers`` and ``generator`` may list several, and a share ``variety`` of the boats
    has a random trim, tolerance, drummer, steer and unit in place of those given. With ``goal="best"``, an
    episode succeeds at its crew's least possible error, which the exact solver finds and no observation shows.
    A ``lean`` vector tells of each action only whether it is open.

    With ``race``, the observation shows the whole puzzle, which may then be any. ``mixed`` adds the gauge of a
    mixed crew, and the last four settings are those of ``RaceGenerator``.
    """

    paddlers: int | Sequence[int] | None = None
    phase: str = "full"
    relaxation: float | tuple[float, float] = 0.0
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
    race: bool = False
    balance: str = "sums"
    gauges: Sequence[Gauge] | None = None
    extra_gauges: Sequence[Gauge] = ()
    mixed: bool = False
    reserves: int | None = None
    start: str | None = None
    no_shows: int | tuple[int, int] | None = None
    locks: int | None = None

    @classmethod
    def of(cls, settings: dict[str, Any]) -> "Puzzle":
        """``settings`` may also have ``rules``, as a ``Rules`` or ``module:object``, in place of its fields."""
        known = [*(field.name for field in fields(cls)), "rules"]
        for name in settings.keys() - known:
            raise InputError(f'The environment has no setting "{name}": use {", ".join(known)}.')
        given = dict(settings)
        if (rules := given.pop("rules", None)) is not None:
            rules = resolve(rules) if names_an_object(rules) else rules
            if not isinstance(rules, Rules):
                raise InputError(f"The setting rules is a Rules or module:object, not {rules!r:.60}.")
            for name in given.keys() & set(_OF_RULES):
                raise InputError(f"The setting rules has its own {name}: give one of the two.")
            given = {"mixed": False} | given | vars(rules)
        if given.get("race"):
            generator = given.setdefault("generator", "race")
            if given.get("gauges") is None:
                given = races.TARGETS | {"mixed": generator == "race" or is_roster(generator)} | given
        return cls(**given)

    def __post_init__(self) -> None:
        reward_for(self.reward)
        if self.mixed not in (True, False):
            raise InputError(f"mixed is {self.mixed!r:.60}: give true or false.")
        if self.mixed and self.paddlers is None and any(map(is_own, self.kinds)):
            raise InputError(
                "A mixed crew's gauge needs the number of seats: with your own generator, set paddlers."
            )
        if self.goal not in GOALS:
            raise InputError(f'There is no goal "{self.goal}": use {" or ".join(GOALS)}.')
        if not 1 <= self.max_swaps <= MAX_SWAPS:
            raise InputError(
                f"max_swaps is {self.max_swaps}: it must be from 1 to {MAX_SWAPS}. "
                "For longer episodes, give Gymnasium's max_episode_steps."
            )
        if self.race and (self.any_size or self.phase != Phase.FULL or len(self.kinds) != 1):
            raise InputError("DragonBoatRace-v0 plays the full boat, of one size and from one generator.")
        self._check_race_settings()
        if self.rules.phase != Phase.FULL and self.any_size:
            raise InputError("The any-size environments play the full boat only.")
        if not self.any_size and (len(self.sizes) != 1 or len(self.kinds) != 1 or self.variety or self.lean):
            raise InputError("Several sizes or generators, and variety, need DragonBoatAnySize-v0.")
        if not (self.sizes and self.kinds):
            raise InputError("Name at least one size and one generator.")
        for paddlers in self.sizes:
            check_size(paddlers)
        for kind in self.kinds:
            self.generator_of(kind, max(self.sizes))
        if self.race:
            self._check_sample()
        elif self.goal == "best" and max(self.sizes) > exact.MAX_PADDLERS:
            raise InputError(
                f'The goal "best" needs the exact solver, which takes up to {exact.MAX_PADDLERS} paddlers.'
            )
        elif not self.any_size and self.rules.phase != Phase.LEFT_RIGHT and math.isnan(self.targets.trim):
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
            return tuple(self._sample(kind, ANY_SIZES[0]).paddlers for kind in self.kinds)
        return ANY_SIZES if self.any_size else (RACE_PADDLERS if self.race else ANY_SIZES[0],)

    @cached_property
    def seats(self) -> int:
        return observations.frame_for(self.sizes) if self.any_size else self.sizes[0]

    @cached_property
    def rules(self) -> Rules:
        settings = {name: getattr(self, name) for name in _OF_RULES}
        if self.mixed:
            check_size(paddlers := self.paddlers or RACE_PADDLERS)  # type: ignore[arg-type]
            settings["extra_gauges"] = (races.mixed_crew(paddlers), *as_gauges(self.extra_gauges))  # type: ignore[arg-type]
        return Rules(**settings)

    @cached_property
    def sample(self) -> Boats:
        """A few boats of the first generator and size."""
        return self._sample(self.kinds[0], self.sizes[0])

    @cached_property
    def shape(self) -> Shape:
        """That of every boat in the simulator."""
        if self.race or not (self.any_size or self._is_plain(self.kinds[0])):
            return Shape.of(self.sample)._replace(paddlers=self.seats)
        return Shape(self.seats)

    @cached_property
    def layout(self) -> Layout:
        return self.rules.layout(self.sample) if self.race else layout_of(self.shape)

    @cached_property
    def swaps(self) -> np.ndarray:
        """The two places of each action."""
        return self.layout.swaps if self.race else swap_table(self.seats, self.rules.phase)

    @cached_property
    def targets(self) -> Targets:
        if is_own(self.kinds[0]) or self.kinds[0] == "realistic":
            return Targets.of(self.sample, self.rules)
        return Targets(float(self.trim - self.drummer + self.steer), float(self.heel), self.rules.relaxation)

    def generator_of(self, kind: str | Draw, paddlers: int) -> NamedGenerator:
        race = self._race_settings() if self.race else None
        return generator_for(kind, paddlers, self.drummer, self.steer, race=race)

    def mixture(self, paddlers: int) -> NamedGenerator:
        """One generator for all the kinds of boat that the puzzle deals at this size."""
        parts = tuple(self.generator_of(kind, paddlers) for kind in self.kinds)
        return Mixture(parts) if len(set(self.kinds)) > 1 else parts[0]

    def check_posable(self, boats: Boats) -> None:
        if not self.race:
            self.rules.require_thesis(boats, "This environment", _USE_RACE)

    def observation_space(self) -> spaces.Box:
        if self.race:
            return whole.space(len(self.rules.names), len(self.layout.cells), len(self.swaps))
        if self.any_size:
            return observations.vector_space(self.seats, self.lean)
        return observations.picture_space(self.seats, self.targets.dtype())

    def action_space(self) -> spaces.Discrete:
        space: spaces.Discrete = spaces.Discrete(len(self.swaps))
        # A policy is given nothing but the spaces, and has to record which puzzle it was trained on.
        puzzle: dict[str, Any] = {
            "paddlers": None if self.any_size else int(self.seats),
            "phase": str(self.phase),
        }
        if self.race:
            puzzle |= {"race": True, "reserves": self.shape.reserves, "gauges": list(self.rules.names)}
            puzzle["cells"] = self.layout.cells.tolist()
        else:
            puzzle |= self.targets.named() | ({"lean": True} if self.lean else {})
        space.puzzle = puzzle  # type: ignore[attr-defined]
        return space

    def _race_settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _OF_RACE_BOATS if getattr(self, name) is not None}

    def _check_race_settings(self) -> None:
        """Refuse those that would do nothing."""
        given = list(self._race_settings())
        if not self.race:
            given += [name for name in ("mixed", "gauges", "extra_gauges") if getattr(self, name)]
            given += ["moments"] * (self.rules.balance != "sums") + ["race boats"] * ("race" in self.kinds)
            if given:
                raise InputError(
                    f"This environment knows only the thesis's puzzle, without {given[0]}; {_USE_RACE}."
                )
        elif self.kinds[0] == "race" or is_roster(self.kinds[0]):
            if self.drummer or self.steer:
                raise InputError("Race boats bring their own drummer and steer: leave those settings out.")
        elif given:
            raise InputError(f"The setting {given[0]} is for the generators race and roster:FILE alone.")

    def _check_sample(self) -> None:
        if self.sample.paddlers != self.seats:
            raise InputError(f"The generator deals {self.sample.paddlers} paddlers, not {self.seats}.")
        if first_without_legal_seating(self.sample, self.rules) is not None:
            raise NoLegalSeating
        if self.goal == "best" and not exact.in_reach(self.sample, self.rules):
            raise InputError(
                f'The goal "best" needs the exact solver, which takes up to {exact.MAX_PLACES} places here.'
            )

    @staticmethod
    def _is_plain(kind: str | Draw) -> bool:
        """Whether its boats are known to have weights and sides alone."""
        return not (is_own(kind) or is_roster(kind))

    def _sample(self, kind: str | Draw, paddlers: int) -> Boats:
        boats = self.generator_of(kind, paddlers)(np.random.default_rng(0), 16, self.rules)
        self.check_posable(boats)
        return boats


def spaces_named_in(described: dict[str, Any]) -> tuple[spaces.Box, spaces.Discrete]:
    """The observation and action spaces again, from the ``puzzle`` of that action space. It may be a stranger's."""
    if "race" not in described:
        plain = {key: described[key] for key in ("paddlers", "phase", "trim", "heel", "relaxation")}
        puzzle = Puzzle(**plain, any_size=described["paddlers"] is None)
        return puzzle.observation_space(), puzzle.action_space()
    gauges, places = len(described["gauges"]), len(described["cells"])
    if gauges > MAX_GAUGES or not described["paddlers"] <= places <= MAX_PLACES:
        raise ValueError("The puzzle is past the limits.")
    actions: spaces.Discrete = spaces.Discrete(len(whole.swaps_named_in(described)))
    actions.puzzle = described  # type: ignore[attr-defined]
    return whole.space(gauges, places, int(actions.n)), actions


def _as_tuple(one_or_more: Any) -> tuple[Any, ...]:
    return tuple(one_or_more) if isinstance(one_or_more, list | tuple) else (one_or_more,)
