"""Plots of an evaluation."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure

from dbpartition.runtime.files import atomic_path

if TYPE_CHECKING:
    from dbpartition.harness.report import Report

_MARKERS = "osD^vP*X<>"


def save_figure(figure: Figure, path: Path) -> None:
    with atomic_path(path) as scratch:
        figure.savefig(scratch, dpi=110)


def plain(text: str) -> str:
    """A user's text, kept from being read as mathematics."""
    return text.replace("$", r"\$")


def plot_accuracy(report: "Report", path: Path) -> None:
    figure = Figure(figsize=(8, 1.5 + 0.36 * len(report.rows)), layout="constrained")
    axes = figure.subplots()
    solved, low, high = (
        100 * np.array([row[f"solved{end}"] for row in report.rows.values()]) for end in ("", "_low", "_high")
    )
    places = np.arange(len(solved))
    axes.barh(
        places, solved, xerr=np.clip([solved - low, high - solved], 0, None), color="#6baed6", capsize=3
    )
    published = [
        (row.solved, place) for place, agent in enumerate(report.rows) if (row := report.published(agent))
    ]
    if published:
        axes.scatter(*np.transpose(published), marker="D", color="#d94801", zorder=3, label="the thesis")
        figure.legend(loc="outside lower right")
    axes.set_yticks(places, map(plain, report.rows))
    axes.set(xlim=(0, 101), ylim=(len(places) - 0.5, -0.5), xlabel="Boats solved, % (95% interval)")
    figure.suptitle(plain(report.title()), fontsize=10)
    save_figure(figure, path)


def plot_quality_against_time(reports: Sequence["Report"], path: Path) -> None:
    """A panel for each report. Up and to the left is better."""
    columns = min(2, len(reports))
    rows = -(-len(reports) // columns)
    figure = Figure(figsize=(2.6 + 4.4 * columns, 0.3 + 3.6 * rows), layout="constrained")
    agents, handles = list(dict.fromkeys(agent for report in reports for agent in report.rows)), {}
    for number, report in enumerate(reports, start=1):
        axes = figure.add_subplot(rows, columns, number)
        quality, label = (
            ("fewest_swaps", "Solved in the fewest swaps, %")
            if report.solvable == 1
            else ("best_balance", "At the best balance, %")
        )
        for agent, row in report.rows.items():
            style = agents.index(agent)
            handles[agent] = axes.scatter(
                row["ms_per_boat"], 100 * row[quality], s=70, marker=_MARKERS[style % 10], edgecolors="black",
                linewidths=0.5, color=colormaps["tab20"]((2 * style + style // 10) % 20), zorder=3,
            )  # fmt: skip
        axes.set(xscale="log", ylim=(-4, 104), xlabel="Milliseconds a boat", ylabel=label)
        axes.set_title(f"{report.suite['paddlers']} paddlers")
        axes.grid(alpha=0.3)
    figure.legend(handles.values(), map(plain, handles), loc="outside right upper", fontsize=9)
    save_figure(figure, path)
