"""Evaluating agents, and the report that comes of it, for people and for programs."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path

from dbpartition.agents.baselines import RandomAgent, greedy_agent
from dbpartition.agents.heuristic import HeuristicAgent
from dbpartition.agents.lookahead import LookaheadAgent
from dbpartition.core.protocols import Agent
from dbpartition.harness.reference import reference_for
from dbpartition.harness.results import Results, Row
from dbpartition.harness.running import run_agents
from dbpartition.harness.suites import Suite
from dbpartition.harness.tables import Table, agents_table, as_csv, groups_table, pairs_table
from dbpartition.runtime.files import write_atomically
from dbpartition.runtime.workers import Workers

FORMAT = 1
FILES = {
    "results.json": rb'"agents": \[',
    "results.csv": rb"\Aagent,",
    "results.md": rb"\| Agent \|",
    **dict.fromkeys(("accuracy.png", "swaps-allowed.png", "quality-time.png"), rb"Matplotlib"),
}
"""What a report saves, and the mark by which each file is known again."""


class Report(Results):
    def tables(self, pairs: bool = False) -> list[Table]:
        tables = [agents_table(self)]
        if self.groups:
            tables.append(groups_table(self))
        if pairs:
            tables.append(pairs_table(self))
        return tables

    def markdown(self, pairs: bool = False) -> str:
        return "\n".join(table.markdown() for table in self.tables(pairs))

    def json(self) -> str:
        content = {
            "format": FORMAT,
            "suite": self.suite,
            "solvable": self.solvable,
            "reference": "exact" if self.reference.proven else "best known",
            "proven": float(self.reference.wholly_proven.mean()),
            "least_error_proven": float(self.reference.error_proven.mean()),
            "agents": self._records(self.rows),
            "baselines": self._records(self.baselines),
            "groups": self.groups,
            "pairs": self.pairs,
        }
        return json.dumps(content, indent=1) + "\n"

    def csv(self) -> str:
        return as_csv([{"agent": agent, **row} for agent, row in self.rows.items()])

    def save(self, folder: Path) -> None:
        from dbpartition.harness import plots  # Matplotlib is slow to import.

        for suffix, text in (("json", self.json()), ("csv", self.csv()), ("md", self.markdown(pairs=True))):
            write_atomically(folder / f"results.{suffix}", text)
        plots.plot_accuracy(self, folder / "accuracy.png")
        plots.plot_swaps_allowed({self.short_title(): self.best_by_swaps}, folder / "swaps-allowed.png")
        plots.plot_quality_against_time({self.short_title(): self.everyone}, folder / "quality-time.png")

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

    def _records(self, rows: dict[str, Row]) -> list[Row]:
        return [
            {"agent": agent, **row, "thesis": theirs._asdict() if (theirs := self.published(agent)) else None}
            for agent, row in rows.items()
        ]


def evaluate(
    agents: Mapping[str, Agent],
    suite: Suite,
    workers: Workers | None = None,
    progress: Callable[[float], None] = lambda share: None,
    baselines: bool = True,
    seeds: Mapping[str, list[str]] | None = None,
) -> Report:
    """Give every agent the same boats, and judge its answers against the optimum.

    The ``baselines`` are ``random`` and the better of the hand-made agents that do not search. ``seeds``
    groups agents that are runs of one config.
    """
    episodes = run_agents(agents, suite, workers, progress)
    rivals: dict[str, Agent] = {"greedy": greedy_agent()}
    if is_thesis := suite.is_thesis_puzzle():
        rivals["heuristic,never_revisit=true"] = HeuristicAgent(never_revisit=True)
    else:
        rivals["lookahead"] = LookaheadAgent()
    added = run_agents({"random": RandomAgent(), **rivals}, suite, workers) if baselines else {}
    reference = reference_for(
        suite, {f"{name} (baseline)": played for name, played in added.items()} | episodes, workers
    )
    if baselines:
        del added[min(rivals, key=lambda name: reference.within_two(added[name]).sum())]
    return Report(suite.about, episodes, reference, added, dict(seeds or {}), is_thesis)
