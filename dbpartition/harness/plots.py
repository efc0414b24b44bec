"""Plots of an evaluation."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from dbpartition.harness.results import SWAPS_ALLOWED, Results, Row
from dbpartition.runtime.files import atomic_path

_MARKERS = "osD^vP*X<>"
_SWAP_TICKS = (1, 2, 3, 5, 7, 10, 20, 50, 100)


def save_figure(figure: Figure, path: Path) -> None:
    with atomic_path(path) as scratch:
        figure.savefig(scratch, format=path.suffix[1:] or None, dpi=110)


def plain(text: str) -> str:
    """A user's text, kept from being read as mathematics."""
    return text.replace("$", r"\$")


def plot_accuracy(results: Results, path: Path) -> None:
    """``within_two``, and beside it the share solved, which the thesis published."""
    rows = results.everyone
    figure = Figure(figsize=(10, 1.5 + 0.36 * len(rows)), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    places = np.arange(len(rows))
    colours = ["#6baed6" if agent in results.rows else "#bdbdbd" for agent in rows]
    for axes, name, label in zip(panels, ("within_two", "solved"), ("Within two", "Solved"), strict=True):
        share, low, high = (
            100 * np.array([row[name + end] for row in rows.values()]) for end in ("", "_low", "_high")
        )
        axes.barh(places, share, xerr=np.clip([share - low, high - share], 0, None), color=colours, capsize=3)
        axes.set(xlim=(0, 101), ylim=(len(places) - 0.5, -0.5), xlabel=f"{label}, % (95% interval)")
    published = [(row.solved, place) for place, agent in enumerate(rows) if (row := results.published(agent))]
    if published:
        panels[1].scatter(*np.transpose(published), marker="D", color="#d94801", zorder=3, label="the thesis")
        figure.legend(loc="outside lower right")
    panels[0].set_yticks(places, map(plain, rows))
    figure.suptitle(plain(results.title()), fontsize=10)
    save_figure(figure, path)


def plot_swaps_allowed(panels: Mapping[str, Mapping[str, ArrayLike]], path: Path) -> None:
    """Under each title, each agent's share at the best balance, as ``Results.best_by_swaps`` gives it."""

    def draw(axes: Axes, shares: ArrayLike, style: dict[str, Any]) -> Any:
        axes.set(xscale="log", xlabel="Swaps allowed", ylabel="At the best balance, %")
        axes.set_xticks(_SWAP_TICKS, map(str, _SWAP_TICKS))
        marked = [tick - 1 for tick in _SWAP_TICKS]
        return axes.plot(SWAPS_ALLOWED, np.multiply(100, shares), markevery=marked, markersize=4, **style)[0]

    _panels(panels, draw, path)


def plot_quality_against_time(panels: Mapping[str, Mapping[str, Row]], path: Path) -> None:
    """Under each title, a point for each agent's row. Up and to the left is better."""

    def draw(axes: Axes, row: Row, style: dict[str, Any]) -> Any:
        axes.set(xscale="log", xlabel="Milliseconds a boat", ylabel="Within two, %")
        return axes.scatter(
            row["ms_per_boat"],
            100 * row["within_two"],
            s=70,
            edgecolors="black",
            linewidths=0.5,
            zorder=3,
            **style,
        )

    _panels(panels, draw, path)


def _panels(panels: Mapping[str, Mapping[str, Any]], draw: Callable[..., Any], path: Path) -> None:
    """An agent keeps its colour and marker from panel to panel."""
    columns = min(2, len(panels))
    rows = -(-len(panels) // columns)
    figure = Figure(figsize=(2.6 + 4.4 * columns, 0.3 + 3.6 * rows), layout="constrained")
    agents = list(dict.fromkeys(agent for panel in panels.values() for agent in panel))
    handles = {}
    for number, (title, panel) in enumerate(panels.items(), start=1):
        axes = figure.add_subplot(rows, columns, number)
        for agent, figures in panel.items():
            place = agents.index(agent)
            style = {
                "marker": _MARKERS[place % 10],
                "color": colormaps["tab20"]((2 * place + place // 10) % 20),
            }
            handles[agent] = draw(axes, figures, style)
        axes.set(ylim=(-4, 104), title=plain(title))
        axes.grid(alpha=0.3)
    figure.legend(handles.values(), map(plain, handles), loc="outside right upper", fontsize=9)
    save_figure(figure, path)
