"""Plots of an evaluation."""

import textwrap
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from dbpartition.core.errors import InputError
from dbpartition.core.tracks import Track
from dbpartition.harness.results import SWAPS_ALLOWED, Results, Row, track_rank
from dbpartition.runtime.files import atomic_path

_MARKERS = "osD^vP*X<>"
_SWAP_TICKS = (1, 2, 3, 5, 7, 10, 20, 50, 100)
_COLOURS = dict(zip(Track, ("#e69f00", "#56b4e9", "#009e73"), strict=True))
_LINES = dict(zip(Track, (":", "-", "--"), strict=True))

Panels = Mapping[str, Mapping[str, Row]]
"""Under each title, a row for each agent, with its ``track``."""


def save_figure(figure: Figure, path: Path) -> None:
    if (kind := path.suffix[1:].lower()) not in ("png", "pdf", "svg"):
        raise InputError(f"{path}: a plot's name must end in .png, .svg or .pdf.")
    # Publishers refuse the Type 3 fonts that Matplotlib would put in a PDF.
    with atomic_path(path) as scratch, rc_context({"pdf.fonttype": 42}):
        figure.savefig(scratch, format=kind, dpi=110)


def heading(text: str) -> str:
    """A title that fits over one panel."""
    return plain(textwrap.fill(text, 52))


def plain(text: str) -> str:
    """A user's text, kept from being read as mathematics."""
    return text.replace("$", r"\$")


def plot_accuracy(results: Results, path: Path) -> None:
    """``within_two``, and beside it the share solved, which the thesis published."""
    rows = results.everyone
    figure = Figure(figsize=(10, 1.5 + 0.36 * len(rows)), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    places = np.arange(len(rows))
    colours = [_COLOURS[row["track"]] for row in rows.values()]
    for axes, name, label in zip(panels, ("within_two", "solved"), ("Within two", "Solved"), strict=True):
        share, low, high = (
            100 * np.array([row[name + end] for row in rows.values()]) for end in ("", "_low", "_high")
        )
        axes.barh(places, share, xerr=np.clip([share - low, high - share], 0, None), color=colours, capsize=3)
        axes.set(xlim=(0, 101), ylim=(len(places) - 0.5, -0.5), xlabel=f"{label}, % (95% interval)")
    published = [(row.solved, place) for place, agent in enumerate(rows) if (row := results.published(agent))]
    handles: list[Any] = [
        Patch(color=colour, label=f"Track: {track}")
        for track, colour in _COLOURS.items()
        if colour in colours
    ]
    if published:
        handles.append(
            panels[1].scatter(
                *np.transpose(published), marker="D", color="black", zorder=3, label="The thesis"
            )
        )
    figure.legend(handles=handles, loc="outside lower center", ncols=len(handles), frameon=False)
    panels[0].set_yticks(places, [plain(results.label(agent)) for agent in rows])
    figure.suptitle(plain(textwrap.fill(results.title(), 120)), fontsize=10)
    save_figure(figure, path)


def plot_swaps_allowed(panels: Panels, path: Path) -> None:
    """Under each title, each agent's share at the best balance, as ``Results.best_by_swaps`` gives it."""

    def draw(axes: Axes, row: Row, style: dict[str, Any]) -> Any:
        axes.set(xscale="log", xlabel="Swaps allowed", ylabel="At the best balance, %")
        axes.set_xticks(_SWAP_TICKS, map(str, _SWAP_TICKS))
        marked = [tick - 1 for tick in _SWAP_TICKS]
        shares, line = np.multiply(100, row["shares"]), _LINES[row["track"]]
        return axes.plot(SWAPS_ALLOWED, shares, markevery=marked, markersize=4, linestyle=line, **style)[0]

    _panels(panels, draw, path)


def plot_quality_against_time(panels: Panels, path: Path) -> None:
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


def _panels(panels: Panels, draw: Callable[..., Any], path: Path) -> None:
    """An agent keeps its colour and marker from panel to panel, and the legend lists each track's together."""
    columns = min(2, len(panels))
    rows = -(-len(panels) // columns)
    everyone = {agent: row for panel in panels.values() for agent, row in panel.items()}
    agents = sorted(everyone, key=lambda agent: track_rank(everyone[agent]))
    height = max(0.3 + 3.8 * rows, 0.21 * (len(agents) + len(Track) + 2))
    legend = 0.7 + 0.075 * max(map(len, agents))
    figure = Figure(figsize=(legend + 4.4 * columns, height), layout="constrained")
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
        axes.set_ylim(-4, 104)
        axes.set_title(heading(title), fontsize=10)
        axes.grid(alpha=0.3)
    entries = []
    for track in Track:
        if own := [(handles[agent], plain(agent)) for agent in agents if everyone[agent]["track"] == track]:
            entries += [(Line2D([], [], linestyle=""), rf"$\bf{{{track}}}$"), *own]
    figure.legend(*zip(*entries, strict=True), loc="outside right upper", fontsize=9)
    save_figure(figure, path)
