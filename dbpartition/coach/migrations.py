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


def upgrade(saved: Json, event: Json | None = None) -> None:
    """Sums that the coach did not choose become moments, but for the heats that have been raced.

    ``event`` is the one that held the plan in the editor's work. An event's copy has it under ``editor``.
    """
    is_over = bool(event and event.get("over"))
    with suppress(*_DAMAGED):
        if "repair_tolerance" in (settings := event or saved["editor"]["settings"]):
            _restore_tolerance([one for one, is_raced in _lineups(saved, is_over) if not is_raced], settings)
    with suppress(*_DAMAGED):
        for lineup, is_raced in _lineups(saved, is_over):
            if "advice" not in lineup:
                _from_first_release(lineup, is_raced)
            if "balance_by_crew" in lineup["rules"]:
                _from_second_release(lineup)
                _before_crossing(lineup, saved)
            if not is_raced and lineup["rules"].pop("sums_as_raced", False):
                lineup["rules"]["balance"] = "moments"
                _lapse(lineup)


def _restore_tolerance(to_race: list[Json], settings: Mapping[str, Any]) -> None:
    """The editor kept the coach's tolerance in its ``settings``, and a repair left a second one up to the last heat."""
    if not to_race or to_race[-1]["rules"]["tolerance"] == settings["tolerance"]:
        return
    for lineup in to_race:
        if lineup["rules"]["tolerance"] == settings["repair_tolerance"]:
            lineup["rules"]["tolerance"] = settings["tolerance"]
            _lapse(lineup)


def _lineups(saved: Json, is_over: bool) -> Iterator[tuple[Json, bool]]:
    """Each boat, and whether it has been raced."""
    for number, heat in enumerate(saved.get("heats", [{"boats": [saved]}]), 1):
        for lineup in heat["boats"]:
            yield lineup, is_over or number <= saved.get("raced", 0)


def _from_first_release(lineup: Json, is_raced: bool) -> None:
    """It proved the error alone, which is no proof of today's goals, and did not note who chose the method."""
    rules = lineup["rules"]
    lineup["proven"] = False
    rules["balance_by_crew"] = True
    if not is_raced and rules["tolerance"] == _FIRST_TOLERANCE[lineup["unit"]]:
        rules["tolerance"] = DEFAULT_TOLERANCE[lineup["unit"]]


def _from_second_release(lineup: Json) -> None:
    """It chose the method by the size of the crew, unless the coach did, and held to sums in a short boat."""
    rules = lineup["rules"]
    for advice in lineup.get("advice", ()):
        advice["balance"]["method"] = rules["balance"]
        advice["heat"] = lineup.get("heat")
    by_sums = rules["balance"] == "sums"
    if rules.pop("balance_by_crew"):
        rules["sums_as_raced"] = by_sums
    elif by_sums and None in lineup["seats"].values():
        _lapse(lineup)


def _before_crossing(lineup: Json, saved: Json) -> None:
    """No release noted who keeps their side, nor whether a practice had more boats than went out."""
    for person in lineup["people"]:
        if person.get("side") in ("left", "right"):
            person["keeps_side"] = None
    if (race := lineup.get("race")) and race["goal"] in ("matched", "ranked"):
        lineup["rules"]["people_cross"] = True
        boats = saved["heats"][0]["boats"] if "heats" in saved else [lineup]
        race["fleet"] = [boat["rules"]["rows"] for boat in boats]


def _lapse(lineup: Json) -> None:
    """Proof and advice were for a boat that was judged otherwise."""
    lineup["proven"] = False
    if "advice" in lineup:
        lineup["advice"] = []
