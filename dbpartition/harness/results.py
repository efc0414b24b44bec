"""An evaluation's results, before any wording or drawing."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from dbpartition.core.boats import Flags, Floats
from dbpartition.core.swaps import MAX_SWAPS, Phase
from dbpartition.harness import thesis
from dbpartition.harness.reference import Reference
from dbpartition.harness.running import Episodes
from dbpartition.harness.statistics import columns, interquartile_mean, paired_differences, summarise

Row = dict[str, Any]

SWAPS_ALLOWED = np.arange(1, MAX_SWAPS + 1)

_THESIS_SUITE = {
    "generator": "planted",
    "paddlers": 8,
    "trim": 30,
    "heel": 0,
    "drummer": 0,
    "steer": 0,
    "unit": "lb",
}


@dataclass(frozen=True)
class Results:
    """``episodes`` are those of the agents that were named, and ``baseline_episodes`` of those added beside them.

    ``seeds`` has, for each config that was trained with several, the names of its runs. ``is_thesis`` says
    whether every boat poses the thesis's puzzle.
    """

    suite: dict[str, Any]
    episodes: dict[str, Episodes]
    reference: Reference
    baseline_episodes: dict[str, Episodes] = field(default_factory=dict)
    seeds: dict[str, list[str]] = field(default_factory=dict)
    is_thesis: bool = True

    @cached_property
    def rows(self) -> dict[str, Row]:
        return {name: self._row(played) for name, played in self.episodes.items()}

    @cached_property
    def baselines(self) -> dict[str, Row]:
        return {name: self._row(played) for name, played in self.baseline_episodes.items()}

    @property
    def everyone(self) -> dict[str, Row]:
        return self.rows | {name: row for name, row in self.baselines.items() if name not in self.rows}

    @property
    def solvable(self) -> float:
        return float(self.reference.episodes.solved.mean())

    @property
    def best_by_swaps(self) -> dict[str, Floats]:
        """Everyone's share at the best balance, had they been stopped after each of ``SWAPS_ALLOWED``."""
        episodes = self.baseline_episodes | self.episodes
        shares = {}
        for name in self.everyone:
            in_time = episodes[name].lengths <= SWAPS_ALLOWED[:, None]
            shares[name] = (in_time & self.reference.at_best(episodes[name])).mean(axis=1)
        return shares

    @cached_property
    def groups(self) -> list[Row]:
        """For each config of several seeds, the interquartile means of its runs."""
        return [
            {"group": group, "runs": runs}
            | {
                key: value
                for name in ("within_two", "best_balance", "solved", "swaps_all")
                for key, value in columns(
                    name, interquartile_mean([self.rows[run][name] for run in runs])
                ).items()
            }
            for group, runs in self.seeds.items()
        ]

    @cached_property
    def pairs(self) -> list[Row]:
        """The gain in ``within_two`` of each agent, or group of seeds, over each before it and the baselines."""
        group_of = {run: group for group, runs in self.seeds.items() for run in runs}
        added = {name: played for name, played in self.baseline_episodes.items() if name not in self.episodes}
        tables: dict[str, list[Flags]] = {}
        for name, played in (added | self.episodes).items():
            tables.setdefault(group_of.get(name, name), []).append(self.reference.within_two(played))
        gains = paired_differences({name: np.array(hits) for name, hits in tables.items()})
        return [
            {"agent": one, "over": other, **columns("gain", gain)}
            for (one, other), gain in gains.items()
            if one not in added
        ]

    def published(self, agent: str) -> thesis.Row | None:
        """The thesis's row for this agent, where it ran the same experiment."""
        relaxation, phase = self.suite.get("relaxation"), self.suite["phase"]
        if not _THESIS_SUITE.items() <= self.suite.items() or relaxation not in thesis.RELAXATIONS:
            return None
        if not self.is_thesis:
            return None
        row = thesis.RELAXATIONS.index(relaxation)
        if agent == "heuristic":
            return thesis.heuristic_row(phase, row)
        agent = "prl" if agent == "dqn" else agent  # That is the thesis's name for this algorithm.
        return thesis.MODELS[agent][row] if agent in thesis.MODELS and phase == Phase.FULL else None

    def short_title(self) -> str:
        return self.suite.get("name") or self.suite.get("file") or f"{self.suite['paddlers']} paddlers"

    def title(self) -> str:
        suite = self.suite
        if "file" in suite:
            return f"{suite['boats']:,} boats from {suite['file']}"
        parts = [f"{suite['boats']:,} {suite['generator']} boats of {suite['paddlers']} paddlers"]
        parts += _race_words(suite) if "start" in suite else []
        parts += _rule_words(suite)
        if "name" in suite:
            return f"{'Suite' if suite['whole'] else 'Part of suite'} {suite['name']}: {', '.join(parts)}"
        parts.append(f"seed {suite['seed']}")
        if suite["phase"] != Phase.FULL:
            parts.append(f"{suite['phase']} phase")
        parts += [f"{end} {suite[end]:g} lb" for end in ("drummer", "steer") if suite[end]]
        if suite["unit"] == "kg":
            parts.append("weighed in kg")
        return ", ".join(parts)

    def _row(self, played: Episodes) -> Row:
        return summarise(played, self.reference, self.suite["phase"], self.is_thesis)


def _race_words(suite: dict[str, Any]) -> list[str]:
    least, most = suite["no_shows"]
    words = [f"{suite['reserves']} reserves", "to repair" if suite["start"] == "repair" else "shuffled"]
    words += [f"no-shows {least}" + f" to {most}" * (most > least)] if most else []
    return words + ([f"locks {suite['locks']}"] if suite["locks"] else [])


def _rule_words(suite: dict[str, Any]) -> list[str]:
    words = []
    if "trim" in suite:
        relaxation = " and ".join(f"{pounds:g}" for pounds in np.atleast_1d(suite["relaxation"]))
        words += [
            f"trim {suite['trim']:g} lb" + " by moments" * ("balance" in suite),
            f"relaxation {relaxation} lb",
        ]
    names = [gauge["name"] for gauge in (*suite.get("gauges", ()), *suite.get("extra_gauges", ()))]
    return words + ([f"gauges for {' and '.join(names)}"] if names else [])
