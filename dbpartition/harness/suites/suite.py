"""The boats that every agent gets."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from dbpartition.core.boats import Boats, Ints
from dbpartition.core.errors import InputError
from dbpartition.core.generators import EVALUATION, Draw, Generator, OwnGenerator, generator_for, stream
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Swaps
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
    """``about`` says where the boats came from, for the report. A frozen suite brings its reference ``answers``."""

    groups: list[Batch]
    about: dict[str, Any]
    answers: list[Swaps] | None = None

    def __len__(self) -> int:
        return sum(len(group.places) for group in self.groups)

    def has_thesis_targets(self) -> bool:
        """Whether the thesis's networks can play it: eight paddlers, level across, and 30 lb bow-heavy."""
        return all(
            boats.paddlers == 8
            and rules.heel == 0
            and (rules.trim - boats.drummer + boats.steer == Rules.trim).all()
            for _, boats, rules in self.groups
        )

    def batches(self) -> list[Batch]:
        return [
            Batch(places[at : at + BATCH], boats[at : at + BATCH], rules)
            for places, boats, rules in self.groups
            for at in range(0, len(places), BATCH)
        ]

    def save(self, path: Path) -> None:
        lines = {}
        for places, boats, rules in self.groups:
            for index, place in enumerate(places):
                line = {"weights": boats.weights[index].tolist(), "sides": boats.side_letters(index)}
                line |= {"drummer": boats.drummer[index], "steer": boats.steer[index]}
                lines[place] = line | {"trim": rules.trim, "heel": rules.heel, "relaxation": rules.relaxation}
        write_atomically(path, "".join(json.dumps(lines[place]) + "\n" for place in range(len(self))))


def drawn_suite(generator: Draw, rules: Rules, episodes: int, seed: int = 0) -> Suite:
    """A smaller suite is the start of a larger one with the same seed. ``generator`` may be your own."""
    if not 1 <= episodes <= MAX_BOATS:
        raise InputError(f"A suite has from 1 to {MAX_BOATS:,} boats, not {episodes:,}.")
    if not isinstance(generator, Generator | OwnGenerator):
        generator = generator_for(generator)
    rng = stream(EVALUATION, seed)
    draws = [generator(rng, BATCH, rules) for _ in range(0, episodes, BATCH)]
    if len({boats.paddlers for boats in draws}) > 1:
        raise InputError(
            f"The generator {generator.kind} must deal boats of one size. For several, use --boats."
        )
    about = {"generator": generator.kind, "paddlers": draws[0].paddlers, "seed": seed}
    # A user's generator decides these boat by boat.
    about |= {
        name: getattr(generator, name, getattr(Generator, name)) for name in ("unit", "drummer", "steer")
    }
    about |= {"boats": episodes, **vars(rules)}
    return Suite([Batch(np.arange(episodes), Boats.join(draws)[:episodes], rules)], about)
