"""The boats that every agent gets."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from dbpartition.agents.proofs import Proof
from dbpartition.core.bars import places_in
from dbpartition.core.boats import Boats, Ints
from dbpartition.core.errors import InputError
from dbpartition.core.generators import Draw, Generator, evaluation_stream, stream
from dbpartition.core.race import RaceGenerator
from dbpartition.core.rules import Rules
from dbpartition.envs.sources import generator_for
from dbpartition.runtime.files import write_atomically

MAX_BOATS = 1_000_000
BATCH = 500
"""Boats in one call of an agent. It is fixed, so that no answer depends on the number of workers."""


class Batch(NamedTuple):
    places: Ints
    boats: Boats
    rules: Rules


@dataclass(frozen=True)
class Suite:
    """``about`` says where the boats came from, for the report. A frozen suite brings its ``proofs``."""

    groups: list[Batch]
    about: dict[str, Any]
    proofs: list[Proof] | None = None

    def __len__(self) -> int:
        return sum(len(group.places) for group in self.groups)

    def is_thesis_puzzle(self) -> bool:
        """Whether every boat has weights, sides and two sums alone."""
        return not any(rules.beyond_thesis(boats) for _, boats, rules in self.groups)

    def has_thesis_targets(self) -> bool:
        """Whether the thesis's networks can play it: eight paddlers, level across, and 30 lb bow-heavy."""
        return self.is_thesis_puzzle() and all(
            boats.paddlers == 8
            and rules.heel == 0
            and (rules.trim - boats.drummer + boats.steer == Rules.trim).all()
            for _, boats, rules in self.groups
        )

    def digest(self) -> str:
        """A short text that is the same for two suites only if their boats and rules are."""
        digest = hashlib.sha256()
        for places, boats, rules in self.groups:
            board = rules.board(boats)
            for array in (places, rules.layout(boats).levers, *board):
                digest.update(np.ascontiguousarray(array).tobytes())
        return digest.hexdigest()[:10]

    def one(self, place: int) -> Batch:
        """The boat with this place in the suite."""
        for places, boats, rules in self.groups:
            if place in places:
                return Batch(np.array([place]), boats[places == place], rules)
        raise InputError(f"There is no boat {place}: these are 0 to {len(self) - 1}.")

    def batches(self) -> list[Batch]:
        return [
            Batch(places[at : at + BATCH], boats[at : at + BATCH], rules)
            for places, boats, rules in self.groups
            for at in range(0, len(places), BATCH)
        ]

    def save(self, path: Path) -> None:
        lines = {}
        for places, boats, rules in self.groups:
            stated = {name: value for name, value in rules.settings().items() if name != "phase"}
            for index, place in enumerate(places):
                lines[place] = _as_line(boats, index) | stated
        write_atomically(path, "".join(json.dumps(lines[place]) + "\n" for place in range(len(self))))


def _as_line(boats: Boats, boat: int) -> dict[str, Any]:
    line: dict[str, Any] = {"weights": boats.weights[boat].tolist(), "sides": boats.side_letters(boat)}
    line |= {"drummer": boats.drummer[boat], "steer": boats.steer[boat]}
    if boats.reserves:
        line["paddlers"] = boats.paddlers
    if boats.barred is not None:
        line["barred"] = [places_in(bars) for bars in boats.barred[boat].tolist()]
    if boats.traits:
        line["traits"] = {name: values[boat].tolist() for name, values in boats.traits.items()}
    return line


def drawn_suite(
    generator: Draw | str, rules: Rules, episodes: int, seed: int = 0, purpose: int | None = None
) -> Suite:
    """A smaller suite is the start of a larger one with the same seed. ``generator`` may be your own.

    No seed draws a frozen suite's boats. ``purpose`` picks another ``stream``, for making those.
    """
    if not 1 <= episodes <= MAX_BOATS:
        raise InputError(f"A suite has from 1 to {MAX_BOATS:,} boats, not {episodes:,}.")
    generator = generator_for(generator)
    rng = evaluation_stream(seed) if purpose is None else stream(purpose, seed)
    draws = [generator(rng, BATCH, rules) for _ in range(0, episodes, BATCH)]
    if len({(boats.paddlers, boats.reserves) for boats in draws}) > 1:
        raise InputError(
            f"The generator {generator.kind} must deal boats of one size. For several, use --boats."
        )
    about: dict[str, Any] = {"generator": generator.kind, "paddlers": draws[0].paddlers, "seed": seed}
    # A user's generator decides these boat by boat.
    about |= {
        name: getattr(generator, name, getattr(Generator, name)) for name in ("unit", "drummer", "steer")
    }
    about |= generator.settings() if isinstance(generator, RaceGenerator) else {}
    about |= {"boats": episodes, **rules.settings()}
    return Suite([Batch(np.arange(episodes), Boats.join(draws)[:episodes], rules)], about)
