"""The thesis's Tables 3.2 to 3.10 and 4.1 to 4.4, measured again, with the published figures beside ours."""

from collections.abc import Callable, Mapping
from typing import Any

from dbpartition.agents.heuristic import HeuristicAgent
from dbpartition.core.generators import Generator
from dbpartition.core.protocols import Agent
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Phase
from dbpartition.harness import thesis
from dbpartition.harness.pages import machine, markdown_table
from dbpartition.harness.report import evaluate
from dbpartition.harness.suites import drawn_suite
from dbpartition.runtime.workers import Workers

_PHASES = {
    Phase.LEFT_RIGHT: "left-right phase",
    Phase.FRONT_BACK: "front-back phase",
    Phase.FULL: "full boat",
}
_MEASURES = {"solved": "% solved", "ms_per_boat": "milliseconds a boat", "swaps": "swaps a boat"}
_MODEL_COLUMNS = ["ms a boat", "Swaps", "Left-right %", "Front-back %", "Solved %"]

Rows = dict[tuple[Phase, int], dict[str, dict[str, Any]]]


def measure(
    models: Mapping[str, Agent],
    episodes: int,
    seed: int,
    workers: Workers,
    progress: Callable[[float], None] = lambda share: None,
) -> Rows:
    """Each agent's figures for each phase and relaxation; the heuristic goes by its search size."""
    heuristics: dict[str, Agent] = {str(size): HeuristicAgent(size) for size in thesis.SEARCH_SIZES}
    settings = [(phase, relaxation) for phase in _PHASES for relaxation in thesis.RELAXATIONS]
    rows = {}
    for phase, relaxation in settings:
        suite = drawn_suite(Generator(), Rules(relaxation=relaxation, phase=phase), episodes, seed)
        rows[phase, relaxation] = evaluate(
            {**heuristics, **(models if phase == Phase.FULL else {})}, suite, workers, baselines=False
        ).rows
        progress(len(rows) / len(settings))
    return rows


def markdown(rows: Rows, episodes: int, seed: int) -> str:
    parts = [
        f"{episodes:,} planted boats of 8 paddlers for each cell, seed {seed}, on {machine()}. "
        "Each cell gives ours, then the thesis's in brackets. V is the relaxation and z the search size."
    ]
    for number, ((phase, name), published) in enumerate(thesis.HEURISTIC.items(), start=2):
        lines = [
            [
                relaxation,
                *(
                    _cell(rows[phase, relaxation][str(size)], name, figure)
                    for size, figure in zip(thesis.SEARCH_SIZES, figures, strict=True)
                ),
            ]
            for relaxation, figures in zip(thesis.RELAXATIONS, published, strict=True)
        ]
        parts.append(f"### Table 3.{number}: heuristic, {_PHASES[phase]}, {_MEASURES[name]}")
        parts.append(markdown_table(["V", *(f"z = {size}" for size in thesis.SEARCH_SIZES)], lines))
    for number, (model, theirs) in enumerate(thesis.MODELS.items(), start=1):
        lines = [
            [v, *_cells(rows[Phase.FULL, v][model], row)]
            for v, row in zip(thesis.RELAXATIONS, theirs, strict=True)
        ]
        parts += [f"### Table 4.{number}: {model}", markdown_table(["V", *_MODEL_COLUMNS], lines)]
    ours = rows[Phase.FULL, 0] | {"heuristic": rows[Phase.FULL, 0]["150"]}
    lines = [[agent, *_cells(ours[agent], row)] for agent, row in thesis.COMPARISON.items()]
    parts += ["### Table 4.4: all four at V = 0", markdown_table(["Agent", *_MODEL_COLUMNS], lines)]
    return "\n\n".join(parts) + "\n"


def _cells(row: dict[str, Any], published: thesis.Row) -> list[str]:
    return [_cell(row, name, figure) for name, figure in published._asdict().items()]


def _cell(row: dict[str, Any], name: str, published: float) -> str:
    if name == "ms_per_boat":
        return f"{row[name]:.3f} ({published:.2f})"
    return f"{row['swaps_all'] if name == 'swaps' else 100 * row[name]:.2f} ({published:.2f})"
