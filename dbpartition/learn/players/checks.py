"""Refusing what a trained policy would play wrongly."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dbpartition.core.boats import Boats
from dbpartition.core.errors import InputError
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Phase
from dbpartition.envs.targets import Targets


def phase_rules(name: str, puzzle: dict[str, Any], boats: Boats, rules: Rules) -> Rules:
    """The rules of the phase that a picture policy plays, if it was trained for such boats."""
    rules.require_thesis(boats, name)
    phase = Phase(puzzle["phase"])
    if rules.phase not in (Phase.FULL, phase):
        raise InputError(f"{name} has no network for the {rules.phase} phase.")
    if boats.paddlers != puzzle["paddlers"]:
        raise InputError(
            f"{name} was trained for {puzzle['paddlers']} paddlers and cannot play {boats.paddlers}; "
            "the agents beam and gauge play every size."
        )
    check_targets(name, puzzle, Targets.of(boats, rules))
    return replace(rules, phase=phase)


def check_race(name: str, puzzle: dict[str, Any], boats: Boats, rules: Rules) -> None:
    """A model that sees the whole puzzle is shown every number, and takes only the places and gauges for granted."""

    def described(paddlers: int, reserves: int, gauges: Sequence[str]) -> str:
        return f"{paddlers} seats, {reserves} reserves and the gauges {', '.join(gauges)}"

    trained = described(puzzle["paddlers"], puzzle["reserves"], puzzle["gauges"])
    if trained != (asked := described(boats.paddlers, boats.reserves, rules.names)):
        raise InputError(
            f"{name} was trained for {trained}, and these boats have {asked}; "
            "evaluate deals a run's own boats with --puzzle RUN."
        )


def check_targets(name: str, puzzle: dict[str, Any], needed: Targets) -> None:
    if misfit := Targets.named_in(puzzle).misfit(needed, Phase(puzzle["phase"])):
        raise InputError(f"{name} {misfit}; the agents exact, beam and gauge play any target.")


def check_observation(name: str, observation: Any, shape: tuple[int, ...] | None = None) -> NDArray[Any]:
    """As an array of finite numbers: one observation of this ``shape``, or a batch of them."""
    try:
        array = np.asarray(observation)
        finite = np.isfinite(array).all()
    except (TypeError, ValueError):
        finite = False
    if not finite:
        raise InputError(
            f"{name} takes an array of finite numbers. Of what reset() returns, pass the first part."
        )
    if shape and shape not in (array.shape, array.shape[1:]):
        raise InputError(f"{name} takes observations of shape {shape}, not {array.shape}.")
    return array
