"""Suites that ship with their reference answers, and never change: a new version gets a new name."""

import gzip
import json
from dataclasses import fields
from pathlib import Path

import numpy as np

from dbpartition.agents.exact import in_reach
from dbpartition.agents.proofs import Proof
from dbpartition.core.boats import SIDE_LETTERS, Boats
from dbpartition.core.errors import InputError
from dbpartition.core.rules import Rules
from dbpartition.harness.suites.suite import Batch, Suite

FOLDER = Path(__file__).with_name("data")
_SUFFIX = ".json.gz"


def frozen_suites() -> list[str]:
    names = [path.name.removesuffix(_SUFFIX) for path in FOLDER.glob(f"*{_SUFFIX}")]
    return sorted(names, key=lambda name: [part.zfill(3) for part in name.split("-")])


def frozen_suite(name: str, episodes: int | None = None) -> Suite:
    """``episodes`` takes the first so many boats alone."""
    if name not in frozen_suites():
        raise InputError(f'There is no suite "{name}": use {", ".join(frozen_suites())}.')
    stored = json.loads(gzip.decompress((FOLDER / f"{name}{_SUFFIX}").read_bytes()))
    about = stored["about"]
    count = about["boats"] if episodes is None else episodes
    if not 1 <= count <= about["boats"]:
        raise InputError(f"The suite {name} has {about['boats']:,} boats, so it cannot give {count:,}.")
    weights, drummer, steer = (
        np.array(stored[key][:count], np.float64) for key in ("weights", "drummer", "steer")
    )
    sides = np.array(
        [[SIDE_LETTERS.index(letter) for letter in row] for row in stored["sides"][:count]], np.int8
    )
    barred = np.array(stored["barred"][:count], np.int64) if "barred" in stored else None
    traits = {name: np.array(values[:count], np.float64) for name, values in stored.get("traits", {}).items()}
    boats = Boats(weights, sides, drummer, steer, weights.shape[1] - about["paddlers"], barred, traits)
    rules = Rules(**{field.name: about[field.name] for field in fields(Rules) if field.name in about})
    answers = [[(first, second) for first, second in answer] for answer in stored["answers"][:count]]
    if "floors" in stored:
        floors = stored["floors"][:count]
    elif in_reach(boats, rules):  # The answers are the exact solver's.
        floors = zip(rules.standing(boats.after(answers)).tolist(), map(len, answers), strict=True)
    else:
        floors = [()] * count
    proofs = [Proof(answer, *floor) for answer, floor in zip(answers, floors, strict=True)]
    about |= {"name": name, "boats": count, "whole": count == about["boats"]}
    return Suite([Batch(np.arange(count), boats, rules)], about, proofs)


def freeze(name: str, suite: Suite, proofs: list[Proof]) -> None:
    """Add a drawn suite to the package."""
    [(_, boats, _)] = suite.groups
    stored = {
        "about": suite.about,
        "weights": boats.weights.tolist(),
        "sides": [boats.side_letters(boat) for boat in range(len(boats))],
        "drummer": boats.drummer.tolist(),
        "steer": boats.steer.tolist(),
        "traits": {trait: values.tolist() for trait, values in boats.traits.items()},
        "answers": [proof.swaps for proof in proofs],
        "floors": [proof[1:] for proof in proofs],
    }
    if boats.barred is not None:
        stored["barred"] = boats.barred.tolist()
    with (FOLDER / f"{name}{_SUFFIX}").open("xb") as file:
        file.write(gzip.compress(json.dumps(stored, separators=(",", ":")).encode(), mtime=0))
