"""Evaluating agents, and the report that comes of it, for people and for programs."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path

from dbpartition.agents.baselines import RandomAgent, greedy_agent
from dbpartition.agents.heuristic import HeuristicAgent
from dbpartition.agents.lookahead import LookaheadAgent
from dbpartition.core.protocols import Agent
from dbpartition.harness.formats import LATEX_MARK, Table, as_csv
from dbpartition.harness.reference import reference_for
from dbpartition.harness.results import Results, Row
from dbpartition.harness.running import run_agents
from dbpartition.harness.suites import Suite
from dbpartition.harness.tables import agents_table, details_table, groups_table, pairs_table
from dbpartition.runtime.files import write_atomically
from dbpartition.runtime.workers import Workers

FORMAT = 1
_TEXTS = {"json": rb'"agents": \[', "csv": rb"\Aagent,", "md": rb"\| Agent \|", "tex": LATEX_MARK}
_PLOTS = "accuracy", "swaps-allowed", "quality-time"


def files(plots: str = "png") -> dict[str, bytes]:
    """What a report saves, and the mark by which each file is known again."""
    return {f"results.{suffix}": mark for suffix, mark in _TEXTS.items()} | {
        f"{name}.{plots}": b"Matplotlib" for name in _PLOTS
    }


class Report(Results):
    def tables(self, pairs: bool = False, details: bool = True) -> list[Table]:
        tables = [agents_table(self)]
        if details:
            tables.append(details_table(self))
        if self.groups:
            tables.append(groups_table(self))
        if pairs:
            tables.append(pairs_table(self))
        return tables

    def markdown(self, pairs: bool = False) -> str:
        return "\n".join(table.markdown() for table in self.tables(pairs))

    def latex(self, pairs: bool = False) -> str:
        """Tables for a paper that uses the package booktabs."""
        return "\n".join(table.latex() for table in self.tables(pairs))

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
        return as_csv([{"agent": agent, **row, "boats": self.title()} for agent, row in self.rows.items()])

    def save(self, folder: Path, plots: str = "png") -> None:
        """``plots`` is their format: ``png``, ``pdf`` or ``svg``."""
        from dbpartition.harness import plots as drawing  # Matplotlib is slow to import.

        texts = self.json(), self.csv(), self.markdown(pairs=True), self.latex(pairs=True)
        for suffix, text in zip(_TEXTS, texts, strict=True):
            write_atomically(folder / f"results.{suffix}", text)
        accuracy, by_swaps, by_time = (folder / f"{name}.{plots}" for name in _PLOTS)
        drawing.plot_accuracy(self, accuracy)
        drawing.plot_swaps_allowed({self.title(): self.best_by_swaps}, by_swaps)
        drawing.plot_quality_against_time({self.title(): self.everyone}, by_time)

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

    The ``baselines`` are ``random``, the better of the rules that look one swap ahead, and ``lookahead``.
    ``seeds`` groups agents that are runs of one config.
    """
    episodes = run_agents(agents, suite, workers, progress)
    short_sighted: dict[str, Agent] = {"greedy": greedy_agent()}
    if is_thesis := suite.is_thesis_puzzle():
        short_sighted["heuristic,never_revisit=true"] = HeuristicAgent(never_revisit=True)
    rivals = {"random": RandomAgent(), **short_sighted, "lookahead": LookaheadAgent()}
    added = run_agents(rivals, suite, workers) if baselines else {}
    reference = reference_for(
        suite, {f"{name} (baseline)": played for name, played in added.items()} | episodes, workers
    )
    if baselines and is_thesis:
        del added[min(short_sighted, key=lambda name: reference.within_two(added[name]).sum())]
    about = suite.about | {"digest": suite.digest()}
    return Report(about, episodes, reference, added, dict(seeds or {}), is_thesis)
