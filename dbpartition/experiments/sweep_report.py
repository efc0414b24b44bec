"""A sweep's report: interquartile means over seeds, paired comparisons, and learning curves with bands."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from dbpartition.core.swaps import Phase
from dbpartition.experiments.grid import Cell
from dbpartition.experiments.outcomes import Outcome, as_flags, read_outcome
from dbpartition.experiments.sweep import cell_run, result_path
from dbpartition.harness.curves import Curves, read_curves
from dbpartition.harness.plots import plain, plot_swaps_allowed, save_figure
from dbpartition.harness.report import FORMAT
from dbpartition.harness.statistics import Estimate, columns, interquartile_mean, paired_differences
from dbpartition.harness.tables import Table, as_csv, estimate, number
from dbpartition.runtime.files import write_atomically

FILES = {
    "report.json": rb'"rows": \[',
    "report.csv": rb"\Aconfig,",
    "report.md": rb"\| Config \|",
    "curves.png": rb"Matplotlib",
    "swaps-allowed.png": rb"Matplotlib",
}
"""What the report saves, and the mark by which each file is known again."""

_FIGURES = ("within_two", "best_balance", "solved", "swaps_solved")


class SweepReport:
    """A row for each config and size. Each is paired with the first config that played the same boats."""

    def __init__(self, cells: list[Cell], out: Path) -> None:
        self.missing: list[str] = []
        self.curves: dict[tuple[str, int], list[dict[str, Curves]]] = defaultdict(list)
        outcomes: dict[tuple[str, int], list[Outcome]] = defaultdict(list)
        for cell in cells:
            if outcome := read_outcome(result_path(out, cell)):
                outcomes[cell.label, cell.paddlers].append(outcome)
                self.curves[cell.label, cell.paddlers].append(read_curves(cell_run(out, cell).folder))
            else:
                self.missing.append(cell.name)
        self.best_by_swaps = _best_by_swaps(outcomes)
        self.rows: list[dict[str, Any]] = []
        self.baselines: list[dict[str, Any]] = []
        firsts: dict[str, tuple[str, list[Outcome]]] = {}
        for (label, paddlers), seeds in outcomes.items():
            first_label, first_seeds = firsts.setdefault(json.dumps(seeds[0].suite), (label, seeds))
            where = {"paddlers": paddlers, "phase": seeds[0].suite["phase"]}
            row = {"config": label, **where, "seeds": len(seeds)}
            for name in _FIGURES:
                values = [seed.figures[name] for seed in seeds if seed.figures[name] is not None]
                row |= columns(name, interquartile_mean(values) if values else None)
            for name, hits in (("within_two_gain", "within_two"), ("gain", "solved")):
                row |= columns(name, _gain(seeds, first_seeds, hits) if first_label != label else None)
            row["gain_over"] = first_label
            row["training_seconds"] = _median_total(self.curves[label, paddlers], "time/seconds")
            row["training_cpu_seconds"] = _median_total(self.curves[label, paddlers], "time/cpu_seconds")
            self.rows.append(row)
            if first_label == label:
                self.baselines += [
                    {"agent": name, **where, **figures} for name, figures in seeds[0].baselines.items()
                ]

    def table(self, title: str = "The sweep") -> Table:
        header = [
            "Config",
            "Paddlers",
            "Seeds",
            "Within two %",
            "Paired gain, points",
            "Solved %",
            "Swaps, solved",
            "CPU s",
        ]
        cells = [
            [
                row["config"],
                str(row["paddlers"]),
                str(row["seeds"]),
                estimate(row, "within_two"),
                "-"
                if row["gain"] is None
                else f"{estimate(row, 'within_two_gain', spec='+.1f')} over {row['gain_over']}",
                estimate(row, "solved"),
                estimate(row, "swaps_solved", 1, ".2f"),
                number(row["training_cpu_seconds"], 0),
            ]
            for row in self.rows
        ]
        for row in self.baselines:
            within_two, solved = (number(100 * row[name], 1) for name in ("within_two", "solved"))
            cells.append(
                [
                    f"{row['agent']} (baseline)",
                    str(row["paddlers"]),
                    "-",
                    within_two,
                    "-",
                    solved,
                    number(row["swaps_solved"]),
                    "-",
                ]
            )
        notes = "Interquartile means over seeds, with 95% bootstrap intervals."
        notes += " Gains are in within two, paired on the same boats."
        if self.missing:
            notes += f" Not finished: {', '.join(self.missing)}."
        return Table(title, header, cells, notes)

    def save(self, out: Path) -> None:
        write_atomically(out / "report.md", self.table().markdown())
        write_atomically(out / "report.csv", as_csv(self.rows))
        write_atomically(
            out / "report.json",
            json.dumps(
                {"format": FORMAT, "rows": self.rows, "baselines": self.baselines, "missing": self.missing},
                indent=1,
            ),
        )
        self.plot(out / "curves.png")
        plot_swaps_allowed(self.best_by_swaps, out / "swaps-allowed.png")

    def plot(self, path: Path) -> None:
        panels: dict[tuple[str, int], dict[str, list[Curves]]] = defaultdict(dict)
        for (label, paddlers), runs in self.curves.items():
            for phase in runs[0]:
                panels[phase, paddlers][label] = [run[phase] for run in runs]
        labels = list(dict.fromkeys(label for label, _ in self.curves))
        across = min(2, len(panels))
        down = -(-len(panels) // across)
        figure = Figure(figsize=(2 + 5.5 * across, 4 * down), layout="constrained")
        for place, ((phase, paddlers), lines) in enumerate(panels.items(), start=1):
            axes = figure.add_subplot(down, across, place)
            for label, seeds in lines.items():
                series = [np.transpose(sorted(curves["test/solved"].items())) for curves in seeds]
                steps = series[0][0]
                values = np.array([np.interp(steps, *points) for points in series])
                middle, low, high = 100 * np.transpose([interquartile_mean(column) for column in values.T])
                style = labels.index(label)
                axes.plot(
                    steps,
                    middle,
                    color=f"C{style}",
                    linestyle=("-", "--", ":")[style // 10 % 3],
                    marker=".",
                    markersize=3,
                    label=plain(label),
                )
                axes.fill_between(steps, low, high, color=f"C{style}", alpha=0.2, linewidth=0)
            axes.set(title=_title(paddlers, phase), xlabel="Timesteps", ylabel="Validation boats solved, %")
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
            axes.grid(alpha=0.3)
            axes.legend(fontsize=9, loc="upper left", bbox_to_anchor=(1, 1))
        save_figure(figure, path)


def _title(paddlers: int, phase: str) -> str:
    whole = phase in ("policy", Phase.FULL)
    return f"{paddlers} paddlers" + ("" if whole else f", {phase.replace('_', '-')}")


def _best_by_swaps(outcomes: dict[tuple[str, int], list[Outcome]]) -> dict[str, dict[str, Any]]:
    """For each size and phase, the baselines' curves and each config's mean over its seeds."""
    panels: dict[str, dict[str, Any]] = {}
    for (label, paddlers), seeds in outcomes.items():
        panel = panels.setdefault(
            _title(paddlers, seeds[0].suite["phase"]), dict(seeds[0].baselines_by_swaps)
        )
        panel[label] = np.mean([seed.best_by_swaps for seed in seeds], axis=0)
    return panels


def _gain(seeds: list[Outcome], others: list[Outcome], hits: str) -> Estimate:
    tables = {
        name: np.array([as_flags(getattr(seed, hits)) for seed in outcomes])
        for name, outcomes in (("others", others), ("ours", seeds))
    }
    return paired_differences(tables)["ours", "others"]


def _median_total(runs: list[dict[str, Curves]], clock: str) -> float | None:
    """Of the time that all phases of a run took."""
    if not all(clock in curves for run in runs for curves in run.values()):
        return None
    return float(np.median([sum(max(curves[clock].values()) for curves in run.values()) for run in runs]))
