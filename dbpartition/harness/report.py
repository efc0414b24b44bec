"""An evaluation's results, as a table for people and as files for programs."""

import csv
import io
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dbpartition.core.protocols import Agent
from dbpartition.core.swaps import Phase
from dbpartition.harness import thesis
from dbpartition.harness.pages import markdown_table
from dbpartition.harness.running import Episodes, optimum, run_agents
from dbpartition.harness.statistics import summarise
from dbpartition.harness.suites import Suite
from dbpartition.runtime.files import write_atomically
from dbpartition.runtime.workers import Workers

FORMAT = 1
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
class Report:
    """``rows`` has each agent's figures, and ``episodes`` what they were computed from."""

    suite: dict[str, Any]
    rows: dict[str, dict[str, Any]]
    episodes: dict[str, Episodes]
    solvable: float

    def published(self, agent: str) -> thesis.Row | None:
        """The thesis's row for this agent, where it ran the same experiment."""
        relaxation, phase = self.suite.get("relaxation"), self.suite["phase"]
        if not _THESIS_SUITE.items() <= self.suite.items() or relaxation not in thesis.RELAXATIONS:
            return None
        row = thesis.RELAXATIONS.index(relaxation)
        if agent == "heuristic":
            return thesis.heuristic_row(phase, row)
        return thesis.MODELS[agent][row] if agent in thesis.MODELS and phase == Phase.FULL else None

    def title(self) -> str:
        suite = self.suite
        if "file" in suite:
            return f"{suite['boats']:,} boats from {suite['file']}"
        more = "" if suite["phase"] == Phase.FULL else f", {suite['phase']} phase"
        more += "".join(f", {end} {suite[end]:g} lb" for end in ("drummer", "steer") if suite[end])
        more += ", weighed in kg" * (suite["unit"] == "kg")
        return (
            f"{suite['boats']:,} {suite['generator']} boats of {suite['paddlers']} paddlers, "
            f"trim {suite['trim']:g} lb, relaxation {suite['relaxation']:g} lb, seed {suite['seed']}{more}"
        )

    def table(self) -> tuple[list[str], list[list[str]]]:
        """Header and cells; where some boats have no perfect seating, with the distance from the best."""
        imperfect = self.solvable < 1
        header = [
            "Agent",
            "Left-right %",
            "Front-back %",
            "Solved %",
            "Swaps, solved",
            "Swaps, all",
            "Fewest %",
        ]
        header += ["Best balance %", "lb over best"] * imperfect + ["States", "ms a boat"]
        cells = []
        for agent, row in self.rows.items():
            line = [agent, *(_interval(row, name) for name in ("left_right", "front_back", "solved"))]
            line += [
                _number(row["swaps_solved"]),
                _number(row["swaps_all"]),
                _number(100 * row["fewest_swaps"], 1),
            ]
            line += [_number(100 * row["best_balance"], 1), _number(row["excess_error"])] * imperfect
            cells.append(
                [*line, _number(row["examined"], 0), milliseconds(row["ms_per_boat"]) + "*" * row["batched"]]
            )
            if theirs := self.published(agent):
                figures = [
                    *map(_number, (theirs.left_right, theirs.front_back, theirs.solved, None, theirs.swaps))
                ]
                cells.append(
                    [f"{agent} (thesis)", *figures, *["-"] * (2 + 2 * imperfect), _number(theirs.ms_per_boat)]
                )
        return header, cells

    def notes(self) -> str:
        illegal = [
            f"{agent} on {1 - row['legal']:.1%}" for agent, row in self.rows.items() if row["legal"] < 1
        ]
        notes = "95% intervals in brackets. * Batched: a batch's time, shared among its boats."
        if illegal and self.solvable < 1:
            notes += f" Left out of 'lb over best', as someone ended on a wrong side: {', '.join(illegal)}."
        return notes

    def markdown(self) -> str:
        return f"{self.title()}.\n\n{markdown_table(*self.table())}\n\n{self.notes()}\n"

    def json(self) -> str:
        agents = [
            {"agent": agent, **row, "thesis": theirs._asdict() if (theirs := self.published(agent)) else None}
            for agent, row in self.rows.items()
        ]
        return (
            json.dumps(
                {"format": FORMAT, "suite": self.suite, "solvable": self.solvable, "agents": agents}, indent=1
            )
            + "\n"
        )

    def csv(self) -> str:
        return as_csv([{"agent": agent, **row} for agent, row in self.rows.items()])

    def save(self, folder: Path) -> None:
        from dbpartition.harness.plots import plot_accuracy, plot_quality_against_time

        for suffix, text in (("json", self.json()), ("csv", self.csv()), ("md", self.markdown())):
            write_atomically(folder / f"results.{suffix}", text)
        plot_accuracy(self, folder / "accuracy.png")
        plot_quality_against_time([self], folder / "quality-time.png")

    def save_episodes(self, path: Path) -> None:
        lines = (
            json.dumps({"agent": agent, "boat": boat, "swaps": swaps, "solved": solved, "seconds": seconds})
            + "\n"
            for agent, played in self.episodes.items()
            for boat, (swaps, solved, seconds) in enumerate(
                zip(played.swaps, played.solved.tolist(), played.seconds.tolist(), strict=True)
            )
        )
        write_atomically(path, "".join(lines))


def evaluate(
    agents: Mapping[str, Agent],
    suite: Suite,
    workers: Workers | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Report:
    """Give every agent the same boats, and judge its answers against the optimum."""
    episodes, best = run_agents(agents, suite, workers, progress), optimum(suite, workers)
    rows = {name: summarise(played, best, suite.about["phase"]) for name, played in episodes.items()}
    return Report(suite.about, rows, episodes, float(best.solved.mean()))


def as_csv(rows: list[dict[str, Any]]) -> str:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    for row in rows:
        writer.writerow(
            {
                key: f"'{cell}" if isinstance(cell, str) and cell[:1] in "=+-@\t\r" else cell
                for key, cell in row.items()
            }
        )
    return text.getvalue()


def milliseconds(value: float) -> str:
    return _number(value, 3 if value < 0.1 else 2 if value < 10 else 0)


def _number(value: float | None, decimals: int = 2) -> str:
    return "-" if value is None else f"{value:,.{decimals}f}"


def _interval(row: dict[str, Any], name: str) -> str:
    if row[name] is None:
        return "-"
    return f"{100 * row[name]:.2f} ({100 * row[f'{name}_low']:.1f}–{100 * row[f'{name}_high']:.1f})"
