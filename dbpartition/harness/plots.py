"""Plots of an evaluation."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dbpartition.core.swaps import MAX_SWAPS
from dbpartition.harness.results import Results
from dbpartition.runtime.files import atomic_path

_MARKERS = "osD^vP*X<>"
_SWAP_TICKS = (1, 2, 3, 5, 7, 10, 20, 50, 100)


def save_figure(figure: Figure, path: Path) -> None:
    with atomic_path(path) as scratch:
        figure.savefig(scratch, dpi=110)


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


def plot_swaps_allowed(all_results: Sequence[Results], path: Path) -> None:
    """The share at the best balance, had each agent been stopped after so many swaps."""
    allowed = np.arange(1, MAX_SWAPS + 1)

    def draw(axes: Axes, results: Results, agent: str, style: dict[str, Any]) -> Any:
        played = (results.baseline_episodes | results.episodes)[agent]
        lengths = played.lengths[results.reference.at_best(played)]
        shares = 100 * (lengths <= allowed[:, None]).sum(axis=1) / len(played.swaps)
        axes.set(xscale="log", xlabel="Swaps allowed", ylabel="At the best balance, %")
        axes.set_xticks(_SWAP_TICKS, map(str, _SWAP_TICKS))
        return axes.plot(
            allowed, shares, markevery=[tick - 1 for tick in _SWAP_TICKS], markersize=4, **style
        )[0]

    _panels(all_results, draw, path)


def plot_quality_against_time(all_results: Sequence[Results], path: Path) -> None:
    """Up and to the left is better."""

    def draw(axes: Axes, results: Results, agent: str, style: dict[str, Any]) -> Any:
        row = results.everyone[agent]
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

    _panels(all_results, draw, path)


def _panels(all_results: Sequence[Results], draw: Callable[..., Any], path: Path) -> None:
    """A panel for each of the results, in which an agent keeps its colour and marker."""
    columns = min(2, len(all_results))
    rows = -(-len(all_results) // columns)
    figure = Figure(figsize=(2.6 + 4.4 * columns, 0.3 + 3.6 * rows), layout="constrained")
    agents = list(dict.fromkeys(agent for results in all_results for agent in results.everyone))
    handles = {}
    for number, results in enumerate(all_results, start=1):
        axes = figure.add_subplot(rows, columns, number)
        for agent in results.everyone:
            place = agents.index(agent)
            style = {
                "marker": _MARKERS[place % 10],
                "color": colormaps["tab20"]((2 * place + place // 10) % 20),
            }
            handles[agent] = draw(axes, results, agent, style)
        suite = results.suite
        axes.set(ylim=(-4, 104), title=plain(suite.get("name") or f"{suite['paddlers']} paddlers"))
        axes.grid(alpha=0.3)
    figure.legend(handles.values(), map(plain, handles), loc="outside right upper", fontsize=9)
    save_figure(figure, path)
