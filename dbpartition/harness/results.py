"""An evaluation's results, before any wording or drawing."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from dbpartition.core.boats import Flags
from dbpartition.core.swaps import MAX_SWAPS, Phase
from dbpartition.core.tracks import Track
from dbpartition.harness import thesis
from dbpartition.harness.reference import Reference
from dbpartition.harness.running import Episodes
from dbpartition.harness.statistics import columns, interquartile_mean, paired_differences, summarise
from dbpartition.harness.suites.description import describe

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
        """The named agents and then the baselines, track by track."""
        added = {name: row for name, row in self.baselines.items() if name not in self.rows}
        return dict(sorted((self.rows | added).items(), key=lambda item: track_rank(item[1])))

    @property
    def solvable(self) -> float:
        return float(self.reference.episodes.solved.mean())

    @property
    def best_by_swaps(self) -> dict[str, Row]:
        """Everyone's ``track``, and ``shares`` at the best balance if stopped after each of ``SWAPS_ALLOWED``."""
        episodes = self.baseline_episodes | self.episodes
        curves = {}
        for name in self.everyone:
            in_time = episodes[name].lengths <= SWAPS_ALLOWED[:, None]
            shares = (in_time & self.reference.at_best(episodes[name])).mean(axis=1)
            curves[name] = {"track": episodes[name].track, "shares": shares.tolist()}
        return curves

    @cached_property
    def groups(self) -> list[Row]:
        """For each config of several seeds, the interquartile means of its runs."""
        return [
            {"group": group, "runs": runs, "track": self.rows[runs[0]]["track"]}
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
        tracks = {group_of.get(name, name): row["track"] for name, row in self.everyone.items()}
        for name, played in (added | self.episodes).items():
            tables.setdefault(group_of.get(name, name), []).append(self.reference.within_two(played))
        gains = paired_differences({name: np.array(hits) for name, hits in tables.items()})
        return [
            {"agent": one, "over": other, **columns("gain", gain)}
            | {"track": tracks[one], "over_track": tracks[other]}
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

    def label(self, agent: str) -> str:
        return agent if agent in self.rows else f"{agent} (baseline)"

    def title(self) -> str:
        return describe(self.suite)

    def _row(self, played: Episodes) -> Row:
        return summarise(played, self.reference, self.suite["phase"], self.is_thesis)


def track_rank(row: Row) -> int:
    """The key by which tables are sorted."""
    return Track(row["track"]).rank
