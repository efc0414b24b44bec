"""Drawing learning curves: a run's, as the thesis's Figures 4.3 to 4.11 do, and a sweep's, with bands."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter

from dbpartition.core.errors import InputError
from dbpartition.core.swaps import Phase
from dbpartition.harness.curves import Curves
from dbpartition.harness.plots import plain, save_figure
from dbpartition.harness.statistics import interquartile_mean

_LINES: dict[str, Any] = {"training": "-", "test": "--"}
_MANY_POINTS = 50
_PANELS = {
    "Warm start: accuracy": ("warm_start/train_accuracy", "warm_start/test_accuracy"),
    "Warm start: loss": ("warm_start/train_loss", "warm_start/test_loss"),
    "Agreement with the teacher": ("train/accuracy",),
    "Training score": ("train/score",),
    "Swaps an episode": ("train/swaps", "test/swaps"),
    "Training loss": ("train/loss",),
    "Survivors' cost": ("train/cost",),
    "Validation score": ("test/score",),
    "Validation boats solved": ("test/solved",),
    "Validation boats within two": ("test/within_two",),
}


def plot_runs(runs: Mapping[str, dict[str, Curves]], path: Path) -> None:
    """A column for each phase and a row for each measure; several runs share the panels."""
    phases = list(dict.fromkeys(phase for run in runs.values() for phase in run))
    logged = {name for run in runs.values() for curves in run.values() for name in curves}
    panels = {title: names for title, names in _PANELS.items() if logged & set(names)}
    if not panels:
        raise InputError("The run has not logged a point yet.")
    figure = Figure(figsize=(5.2 * len(phases), 2.1 * len(panels) + 0.8), layout="constrained")
    for row, (title, names) in zip(
        figure.subplots(len(panels), len(phases), squeeze=False), panels.items(), strict=True
    ):
        for axes, phase in zip(row, phases, strict=True):
            for colour, parts in enumerate(runs.values()):
                for name in names:
                    if points := parts.get(phase, {}).get(name):
                        line = _LINES["test" if "test" in name else "training"]
                        marker = "." if len(points) < _MANY_POINTS else ""
                        series = np.transpose(sorted(points.items()))
                        axes.plot(*series, color=f"C{colour}", linestyle=line, marker=marker, markersize=3)
            axes.set_title(f"{title} ({phase.replace('_', '-')})", fontsize=10)
            axes.set_xlabel("Epoch" if title.startswith("Warm") else "Timesteps", fontsize=9)
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
            axes.grid(alpha=0.3)
    keys = [Line2D([], [], color=f"C{colour}", label=plain(run)) for colour, run in enumerate(runs)]
    keys += [Line2D([], [], color="grey", linestyle=line, label=part) for part, line in _LINES.items()]
    figure.legend(handles=keys, loc="outside lower center", ncols=1 + 2 * len(phases), fontsize=8)
    save_figure(figure, path)


def plot_seeds(configs: Mapping[tuple[str, int], list[dict[str, Curves]]], path: Path) -> None:
    """``configs`` has each seed's curves under a label and a size. Each phase and size gets a panel."""
    panels: dict[tuple[str, int], dict[str, list[Curves]]] = defaultdict(dict)
    for (label, paddlers), runs in configs.items():
        for phase in runs[0]:
            panels[phase, paddlers][label] = [run[phase] for run in runs]
    labels = list(dict.fromkeys(label for label, _ in configs))
    across = min(2, len(panels))
    down = -(-len(panels) // across)
    figure = Figure(figsize=(2 + 5.5 * across, 4 * down), layout="constrained")
    for place, ((phase, paddlers), lines) in enumerate(panels.items(), start=1):
        axes = figure.add_subplot(down, across, place)
        # The runs of earlier releases logged only the share solved.
        has_score = all("test/within_two" in curves for seeds in lines.values() for curves in seeds)
        measure = "within_two" if has_score else "solved"
        for label, seeds in lines.items():
            _draw_band(axes, [curves[f"test/{measure}"] for curves in seeds], label, labels.index(label))
        axes.set(
            title=f"{paddlers} paddlers"
            + ("" if phase in ("policy", Phase.FULL) else f", {phase.replace('_', '-')}"),
            xlabel="Timesteps",
            ylabel=f"Validation boats {measure.replace('_', ' ')}, %",
        )
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.grid(alpha=0.3)
        axes.legend(fontsize=9, loc="upper left", bbox_to_anchor=(1, 1))
    save_figure(figure, path)


def _draw_band(axes: Axes, seeds: list[dict[int, float]], label: str, style: int) -> None:
    series = [np.transpose(sorted(points.items())) for points in seeds]
    steps = series[0][0]
    values = 100 * np.array([np.interp(steps, *points) for points in series])
    middle, low, high = np.array([interquartile_mean(column) for column in values.T], float).T
    line = ("-", "--", ":")[style // 10 % 3]
    axes.plot(steps, middle, color=f"C{style}", linestyle=line, marker=".", markersize=3, label=plain(label))
    axes.fill_between(steps, low, high, color=f"C{style}", alpha=0.2, linewidth=0)
