"""Choosing a generator of boats by its name."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from dbpartition.core.boats import Boats
from dbpartition.core.errors import InputError
from dbpartition.core.generators import Draw, Generator, OwnGenerator
from dbpartition.core.plugins import names_an_object, resolve
from dbpartition.core.race import RaceGenerator
from dbpartition.core.rules import Rules
from dbpartition.envs.rosters import RosterGenerator, read_club

ROSTER = "roster:"


@dataclass(frozen=True)
class Mixture:
    """Deals from each of several generators in turn. One that is listed twice deals twice as often."""

    parts: tuple["NamedGenerator", ...]

    @property
    def kind(self) -> str:
        return "+".join(part.kind for part in self.parts)

    def __call__(self, rng: np.random.Generator, count: int, rules: Rules) -> Boats:
        each = -(-count // len(self.parts))
        boats = Boats.join([replace(part(rng, each, rules), traits={}) for part in self.parts])
        return boats[np.arange(len(boats)).reshape(-1, each).T.ravel()[:count]]


NamedGenerator = Generator | OwnGenerator | RaceGenerator | RosterGenerator | Mixture


def is_roster(generator: object) -> bool:
    return isinstance(generator, str) and generator.startswith(ROSTER)


def is_own(generator: object) -> bool:
    """Whether it is a callable or ``module:object``, which decides everything about its boats for itself."""
    return callable(generator) or (names_an_object(generator) and not is_roster(generator))


def generator_for(
    generator: str | Draw,
    paddlers: int | None = None,
    drummer: float = 0.0,
    steer: float = 0.0,
    unit: str = "lb",
    race: dict[str, Any] | None = None,
) -> NamedGenerator:
    """With ``race``, which holds settings of :class:`RaceGenerator`, a roster gives race boats.

    They have as many of the usual reserves as the club can spare. Without ``paddlers``, a race boat has 20 and
    any other 8.
    """
    if isinstance(generator, NamedGenerator):
        return generator
    if callable(generator):
        return OwnGenerator(generator, getattr(generator, "__name__", type(generator).__name__))
    if is_own(generator):
        return OwnGenerator(resolve(generator), generator)
    if paddlers is None:
        paddlers = RaceGenerator.paddlers if generator == "race" or race is not None else Generator.paddlers
    if generator == "race":
        return RaceGenerator(paddlers, **race or {})
    if not is_roster(generator):
        return Generator(generator, paddlers, drummer, steer, unit)
    if generator == ROSTER:
        raise InputError(f"Name the club's spreadsheet after the colon, as in {ROSTER}club.csv.")
    club = read_club(Path(generator.removeprefix(ROSTER)).expanduser())
    kind = ROSTER + club.source
    if race is None:
        return RosterGenerator(club, kind, paddlers, drummer, steer)
    club.check_enough(paddlers)
    race = {"reserves": min(RaceGenerator.reserves, len(club.people) - paddlers)} | race
    return RaceGenerator(paddlers, **race, crews=club.race_crews, kind=kind)
