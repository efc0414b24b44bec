"""The thesis's Tables 3.2 to 3.10 and 4.1 to 4.4, measured again, with the published figures beside ours."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from dbpartition.agents.heuristic import HeuristicAgent
from dbpartition.core.generators import Generator
from dbpartition.core.protocols import Agent
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Phase
from dbpartition.harness import thesis
from dbpartition.harness.formats import TRACK, Table
from dbpartition.harness.pages import machine, markdown_table
from dbpartition.harness.report import evaluate
from dbpartition.harness.results import track_rank
from dbpartition.harness.suites import drawn_suite
from dbpartition.harness.tables import number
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


def tables(rows: Rows) -> list[Table]:
    """Under each of our lines is the thesis's."""
    found = []
    for count, ((phase, name), published) in enumerate(thesis.HEURISTIC.items(), start=2):
        lines = []
        for relaxation, figures in zip(thesis.RELAXATIONS, published, strict=True):
            ours = [_figure(rows[phase, relaxation][str(size)], name) for size in thesis.SEARCH_SIZES]
            lines += _both([str(relaxation)], ours, figures)
        header = ["V", "By", *(f"z = {size}" for size in thesis.SEARCH_SIZES)]
        found.append(
            Table(f"Table 3.{count}: heuristic, {_PHASES[phase]}, {_MEASURES[name]}", header, lines, "")
        )
    found.append(_extremes(rows))
    for count, (model, theirs) in enumerate(thesis.MODELS.items(), start=1):
        lines = [
            line
            for relaxation, row in zip(thesis.RELAXATIONS, theirs, strict=True)
            for line in _both([str(relaxation)], _figures(rows[Phase.FULL, relaxation][model]), row)
        ]
        found.append(Table(f"Table 4.{count}: {model}", ["V", "By", *_MODEL_COLUMNS], lines, ""))
    return [*found, _all_four(rows)]


def markdown(rows: Rows, episodes: int, seed: int) -> str:
    parts = [f"### {table.title}\n\n{markdown_table(table.header, table.cells)}" for table in tables(rows)]
    return "\n\n".join([_method(episodes, seed), *parts]) + "\n"


def latex(rows: Rows, episodes: int, seed: int) -> str:
    return "\n".join(table._replace(notes=_method(episodes, seed)).latex() for table in tables(rows))


def _method(episodes: int, seed: int) -> str:
    return (
        f"{episodes:,} planted boats of 8 paddlers for each cell, seed {seed}, on {machine()}. "
        "Our times are of one CPU core. V is the relaxation and z the search size."
    )


def _extremes(rows: Rows) -> Table:
    lines = []
    for phase, published in thesis.STEPS.items():
        ours = rows[phase, 0]["150"]
        lines.append(
            [_PHASES[phase], "us", *(number(ours[name], 0) for name in ("swaps_least", "swaps_most"))]
        )
        lines.append([_PHASES[phase], "thesis", *map(str, published)])
    title = "Best and worst case: heuristic, swaps on a boat that got any, at V = 0 and z = 150"
    return Table(title, ["Phase", "By", "Fewest", "Most"], lines, "")


def _all_four(rows: Rows) -> Table:
    ours = rows[Phase.FULL, 0] | {"heuristic": rows[Phase.FULL, 0]["150"]}
    lines = [
        line
        for agent in sorted(thesis.COMPARISON, key=lambda agent: track_rank(ours[agent]))
        for line in _both([ours[agent]["track"], agent], _figures(ours[agent]), thesis.COMPARISON[agent])
    ]
    return Table("Table 4.4: all four at V = 0", [TRACK, "Agent", "By", *_MODEL_COLUMNS], lines, "", labels=3)


def _both(labels: list[str], ours: list[str], published: Sequence[float | None]) -> list[list[str]]:
    return [[*labels, "us", *ours], [*labels, "thesis", *map(number, published)]]


def _figures(row: dict[str, Any]) -> list[str]:
    return [_figure(row, name) for name in thesis.Row._fields]


def _figure(row: dict[str, Any], name: str) -> str:
    if name == "ms_per_boat":
        return number(row["cpu_ms_per_boat"], 3)
    return number(row["swaps_all"] if name == "swaps" else 100 * row[name])
