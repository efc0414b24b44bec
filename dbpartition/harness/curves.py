"""Learning curves: reading a run's, and drawing them as the thesis's Figures 4.3 to 4.11 do."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from dbpartition.core.errors import InputError
from dbpartition.harness.plots import plain, save_figure

Curves = dict[str, dict[int, float]]
"""For each logged name, its value at each step (for a warm start, at each epoch)."""

_PANELS = {
    "Warm start: accuracy": ("warm_start/train_accuracy", "warm_start/test_accuracy"),
    "Warm start: loss": ("warm_start/train_loss", "warm_start/test_loss"),
    "Agreement with the teacher": ("train/accuracy",),
    "Training score": ("train/score",),
    "Swaps an episode": ("train/swaps", "test/swaps"),
    "Training loss": ("train/loss",),
    "Survivors' cost": ("train/cost",),
    "Validation boats solved": ("test/solved",),
}


def read_curves(run: Path) -> dict[str, Curves]:
    """The curves of each phase of a run. Where a resumed run went over old steps, the later points count."""
    phases: dict[str, Curves] = {}
    for path in sorted(run.glob("*/curves.jsonl"), reverse=True):
        curves = phases[path.parent.name] = {}
        for line in path.read_text().splitlines():
            with suppress(ValueError, AttributeError, KeyError):  # A kill can cut a line short.
                point = json.loads(line)
                for name in point.keys() - {"step"}:
                    curves.setdefault(name, {})[point["step"]] = point[name]
    if not phases:
        raise InputError(f"{run} holds no learning curves: name a folder that dbpartition train wrote.")
    return phases


def plot_runs(runs: Mapping[str, dict[str, Curves]], path: Path) -> None:
    """A column for each phase and a row for each measure; several runs share the panels."""
    phases = list(dict.fromkeys(phase for run in runs.values() for phase in run))
    logged = {name for run in runs.values() for curves in run.values() for name in curves}
    panels = {title: names for title, names in _PANELS.items() if logged & set(names)}
    if not panels:
        raise InputError("The run has not logged a point yet.")
    figure = Figure(figsize=(5.2 * len(phases), 2.1 * len(panels) + 0.3), layout="constrained")
    for row, (title, names) in zip(
        figure.subplots(len(panels), len(phases), squeeze=False), panels.items(), strict=True
    ):
        for axes, phase in zip(row, phases, strict=True):
            for colour, (run, parts) in enumerate(runs.items()):
                for name in names:
                    if points := parts.get(phase, {}).get(name):
                        testing = "test" in name
                        label = " ".join(
                            [plain(run)] * (len(runs) > 1)
                            + ["test" if testing else "training"] * (len(names) > 1)
                        )
                        style = {
                            "color": f"C{colour}",
                            "linestyle": "--" if testing and len(names) > 1 else "-",
                        }
                        axes.plot(
                            *np.transpose(sorted(points.items())),
                            marker=".",
                            markersize=3,
                            label=label,
                            **style,
                        )
            axes.set_title(f"{title} ({phase.replace('_', '-')})", fontsize=10)
            axes.set_xlabel("Epoch" if title.startswith("Warm") else "Timesteps", fontsize=9)
            axes.grid(alpha=0.3)
            if axes.get_legend_handles_labels()[0]:
                axes.legend(fontsize=8)
    save_figure(figure, path)
