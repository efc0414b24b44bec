"""Which boats a report is about, in words."""

from typing import Any

import numpy as np

from dbpartition.core.swaps import Phase


def describe(about: dict[str, Any]) -> str:
    """From a suite's ``about``: where the boats came from, how many there are, and their rules."""
    if "file" in about:
        return ", ".join([f"{about['boats']:,} boats from {about['file']}", *_rule_words(about)])
    parts = [f"{about['boats']:,} {about['generator']} boats of {about['paddlers']} paddlers"]
    parts += _race_words(about) if "start" in about else []
    parts += _rule_words(about)
    if "name" in about:
        return f"{'Suite' if about['whole'] else 'Part of suite'} {about['name']}: {', '.join(parts)}"
    parts.append(f"seed {about['seed']}")
    parts += [f"{end} {about[end]:g} lb" for end in ("drummer", "steer") if about[end]]
    if about["unit"] == "kg":
        parts.append("weighed in kg")
    return ", ".join(parts)


def _race_words(about: dict[str, Any]) -> list[str]:
    least, most = about["no_shows"]
    words = [f"{about['reserves']} reserves", "to repair" if about["start"] == "repair" else "shuffled"]
    words += [f"no-shows {least}" + f" to {most}" * (most > least)] if most else []
    return words + ([f"locks {about['locks']}"] if about["locks"] else [])


def _rule_words(about: dict[str, Any]) -> list[str]:
    words = ["full boat" if about["phase"] == Phase.FULL else f"{about['phase']} phase"]
    if "trim" in about:
        relaxation = " and ".join(f"{pounds:g}" for pounds in np.atleast_1d(about["relaxation"]))
        words += [f"heel {about['heel']:g} lb"] if about["heel"] else []
        words += [
            f"trim {about['trim']:g} lb" + " by moments" * ("balance" in about),
            f"relaxation {relaxation} lb",
        ]
    names = [gauge["name"] for gauge in (*about.get("gauges", ()), *about.get("extra_gauges", ()))]
    return words + ([f"gauges for {' and '.join(names)}"] if names else [])
