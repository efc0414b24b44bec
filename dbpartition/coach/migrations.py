"""Bringing the JSON of a lineup or a plan from an earlier release up to date, in place. Nobody changes seats.

All releases write format 1, so each is known by its keys. What is damaged is passed over, for validation to name.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from dbpartition.coach.model.units import DEFAULT_TOLERANCE

Json = dict[str, Any]

_FIRST_TOLERANCE = {"kg": 1.0, "lb": 2.0}
"""The default of 0.1.0."""

_DAMAGED = (KeyError, TypeError, AttributeError)


def upgrade(saved: Json) -> None:
    """Sums that the coach did not choose become moments, but for the heats that have been raced."""
    with suppress(*_DAMAGED):
        if settings := saved.get("editor", {}).get("settings"):
            restore_tolerance(saved, settings)
    with suppress(*_DAMAGED):
        for lineup, is_raced in _lineups(saved):
            if "advice" not in lineup:
                _from_first_release(lineup, is_raced)
            if "balance_by_crew" in lineup["rules"]:
                _to_moments(lineup, is_raced)


def restore_tolerance(saved: Json, settings: Mapping[str, Any]) -> None:
    """The editor kept the coach's tolerance in its ``settings``, and left a second in the boats that it repaired."""
    with suppress(*_DAMAGED):
        for lineup, is_raced in _lineups(saved):
            rules = lineup["rules"]
            if not is_raced and rules["tolerance"] == settings["repair_tolerance"] != settings["tolerance"]:
                rules["tolerance"] = settings["tolerance"]
                _lapse(lineup)


def _lineups(saved: Json) -> Iterator[tuple[Json, bool]]:
    """Each boat, and whether it has been raced."""
    for number, heat in enumerate(saved.get("heats", [{"boats": [saved]}]), 1):
        for lineup in heat["boats"]:
            yield lineup, number <= saved.get("raced", 0)


def _from_first_release(lineup: Json, is_raced: bool) -> None:
    """It proved the error alone, which is no proof of today's goals, and did not note who chose the method."""
    rules = lineup["rules"]
    lineup["proven"] = False
    rules["balance_by_crew"] = True
    if not is_raced and rules["tolerance"] == _FIRST_TOLERANCE[lineup["unit"]]:
        rules["tolerance"] = DEFAULT_TOLERANCE[lineup["unit"]]


def _to_moments(lineup: Json, is_raced: bool) -> None:
    rules = lineup["rules"]
    for advice in lineup.get("advice", ()):
        advice["balance"]["method"] = rules["balance"]
    was_chosen = not rules.pop("balance_by_crew")
    if rules["balance"] != "sums":
        return
    if not (was_chosen or is_raced):
        rules["balance"] = "moments"
    if rules["balance"] != "sums" or None in lineup["seats"].values():
        _lapse(lineup)


def _lapse(lineup: Json) -> None:
    """Proof and advice were for a boat that was judged otherwise."""
    lineup["proven"] = False
    if "advice" in lineup:
        lineup["advice"] = []
