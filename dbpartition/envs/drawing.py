"""Drawing a boat, bow at the top: as text, as pixels, or in a window."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from dbpartition.core.boats import Boats, Floats, side_bars
from dbpartition.core.errors import InputError
from dbpartition.core.race import bars_outside
from dbpartition.core.rules import Rules, errors_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

RENDER_METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 2}
_SIDE_COLOURS = ("#9ecae9", "#a8dba0", "#fdf6e3")
_MOVING_COLOUR = "#ffd23f"
_AXIS_NAMES = ("left-right", "front-back")
_NOTE_WIDTH = 6


def captions(boat: Boats, rules: Rules, goal: Floats) -> list[str]:
    """A line for each gauge. ``goal`` has the boat's own offsets, and then its tolerances."""
    layout, (offsets, tolerances) = rules.layout(boat), np.split(goal, 2)
    errors = errors_of(layout, offsets, tolerances)
    is_thesis = not rules.beyond_thesis(boat)
    lines = []
    for gauge, reading in enumerate(rules.readings(boat)[0]):
        name = _AXIS_NAMES[gauge] if is_thesis else rules.names[gauge]
        unit, sign = (" lb" if layout.reads[gauge] == 0 else ""), "+" * bool(layout.levers[gauge].min() < 0)
        target = f"{round(reading - offsets[gauge], 2) + 0.0:{sign}g}"
        within = "" if is_thesis else f" ± {tolerances[gauge]:g}{' (hard)' * bool(layout.hard[gauge])}"
        verdict = "off" if errors[gauge] else "ok"
        lines.append(f"{name} {round(reading, 2) + 0.0:{sign}g}{unit}, target {target}{within}: {verdict}")
    return lines


def _notes(boat: Boats) -> list[str]:
    """For each person, their own bars in a word: ``out`` of the boat, a ``lock``, or the rows left to them."""
    notes = []
    for bars, by_side in zip(
        boat.bars()[0].tolist(), side_bars(boat.sides, boat.paddlers)[0].tolist(), strict=True
    ):
        places = [place for place in range(boat.places) if not bars >> place & 1]
        rows = sorted({place // 2 for place in places if place < boat.paddlers})
        if bars == by_side:
            notes.append("")
        elif not rows or len(places) == 1:
            notes.append("lock" if rows else "out")
        elif bars == by_side | bars_outside(range(rows[0], rows[-1] + 1), boat.paddlers):
            notes.append(f"r{rows[0] + 1}" + f"-{rows[-1] + 1}" * (len(rows) > 1))
        else:
            notes.append("bars")
    return notes


def _labels(boat: Boats) -> list[str]:
    """What follows each person's weight: their side, and ``w`` for a woman."""
    women = boat.traits["woman"][0] if "woman" in boat.traits else None
    letters = boat.side_letters()
    return (
        list(letters)
        if women is None
        else [f"{a}{'w' if w else ' '}" for a, w in zip(letters, women, strict=True)]
    )


def as_text(boat: Boats, captions: list[str]) -> str:
    """A ``!`` marks someone in a place that they may not have."""
    cells = [
        f"{weight:5.4g} {label}{'!' if misplaced else ' '}"
        for weight, label, misplaced in zip(boat.weights[0], _labels(boat), boat.misplaced()[0], strict=True)
    ]
    if boat.barred is not None:
        cells = [f"{cell} {note:<{_NOTE_WIDTH}}" for cell, note in zip(cells, _notes(boat), strict=True)]
    drummer, steer = (
        f"{n} {w[0]:.4g}" if w[0] else "" for n, w in (("drum", boat.drummer), ("steer", boat.steer))
    )
    beam, seats = 2 * len(cells[0]), cells[: boat.paddlers]
    hull = ["/\\", f"/{'bow':^{beam // 2}}\\", f"/{drummer:^{beam}}\\"]
    hull += [f"|{left} {right} |" for left, right in zip(seats[::2], seats[1::2], strict=True)]
    hull += [f"\\{steer:^{beam}}/", f"\\{'_' * (beam // 2)}/"]
    labels = [""] * 3 + [str(row + 1) for row in range(boat.paddlers // 2)] + [""] * 2
    lines = [f"{label:>2} {line:^{beam + 4}}".rstrip() for label, line in zip(labels, hull, strict=True)]
    ashore = [f"reserve {number:<2}{cell}".rstrip() for number, cell in enumerate(cells[boat.paddlers :], 1)]
    return "\n".join(lines + ashore + captions) + "\n"


def figure_size(boat: Boats) -> tuple[float, float]:
    """In inches. The reserves stand beside the boat, and bars need a second line under each weight."""
    lines = max(10, boat.paddlers // 2, boat.reserves + 2)
    return 4.8 if boat.reserves else 3.2, 5.6 if boat.barred is None else 0.45 * (lines + 6)


class Motion(NamedTuple):
    """The people in two ``places`` are changing them, and have gone a ``share`` of the way."""

    places: tuple[int, ...] = ()
    share: float = 0.0


def draw(
    figure: "Figure", boat: Boats, captions: list[str], motion: Motion | None = None, title: str = ""
) -> None:
    figure.clear()
    figure.set_facecolor("#d9ecf5")
    foot = 0.1 + 0.022 * max(0, len(captions) - 2)
    axes = figure.add_axes((0, foot, 1, 1 - foot - 0.06 * bool(title)))
    figure.text(0.5, 0.985, title, ha="center", va="top", fontsize=10, fontweight="bold", parse_math=False)
    rows = boat.paddlers // 2
    along = np.linspace(-1, 1, 101)
    beam, length = 1.25 * (1 - np.abs(along) ** 3.6), (rows - 1) / 2 + along * (rows / 2 + 2.4)
    axes.fill_betweenx(length, -beam, beam, facecolor="#b5651d", edgecolor="#5c3310", linewidth=2)
    axes.plot([-1.25, 1.25], [(rows - 1) / 2] * 2, color="#5c3310", linestyle=":")
    axes.text(0, length[0] - 0.25, "bow", ha="center", fontsize=9)
    _draw_people(axes, boat, motion or Motion())
    for place, name, weight in ((-1.1, "drum", boat.drummer[0]), (rows + 0.1, "steer", boat.steer[0])):
        if weight:
            axes.text(0, place, f"{name} {weight:.0f}", ha="center", va="center", color="white", fontsize=9)
    axes.set(xlim=(-2.4, 4.2 if boat.reserves else 2.4), ylim=(length[-1] + 0.2, length[0] - 0.9))
    axes.axis("off")
    figure.text(0.5, foot / 2, "\n".join(captions), ha="center", va="center", fontsize=9, parse_math=False)


def _draw_people(axes: "Axes", boat: Boats, motion: Motion) -> None:
    """The colour is the side, and a red edge marks someone in a place that they may not have."""
    spacing = min(1.0, (boat.paddlers / 2 + 2) / max(1, boat.reserves))
    if boat.reserves:
        axes.text(3, -1, "reserves", ha="center", va="center", fontsize=9)
    people = zip(
        boat.weights[0], boat.sides[0], _labels(boat), _notes(boat), boat.misplaced()[0], strict=True
    )
    spots: list[tuple[float, float]] = [(seat % 2 - 0.5, seat // 2) for seat in range(boat.paddlers)]
    spots += [(3, spacing * reserve) for reserve in range(boat.reserves)]
    for place, (weight, side, label, note, misplaced) in enumerate(people):
        x, y = spots[place]
        if place < boat.paddlers:
            axes.plot([1.8 * x, 3.5 * x], [y, y - 0.35], color="#333333", linewidth=3, solid_capstyle="round")
        edge = "red" if misplaced else "#333333"
        box = {"boxstyle": "round", "facecolor": _SIDE_COLOURS[side], "edgecolor": edge, "linewidth": 1.6}
        if is_moving := place in motion.places:
            x, y = _on_the_way(spots[place], spots[sum(motion.places) - place], motion.share)
            box["facecolor"] = _MOVING_COLOUR
        text = f"{weight:.0f} {label.rstrip()}\n{note}".rstrip()
        size = 9 if boat.barred is None else 8
        axes.text(x, y, text, ha="center", va="center", bbox=box, fontsize=size, zorder=3 + is_moving)


def _on_the_way(start: tuple[float, float], end: tuple[float, float], share: float) -> Floats:
    """Along an arc, so that two who change places pass beside each other."""
    way = np.subtract(end, start)
    aside = np.array([-way[1], way[0]]) / np.hypot(*way)
    return start + share * way + 0.4 * np.sin(np.pi * share) * aside


class Viewer:
    """Renders in one mode, keeping its figure between frames."""

    def __init__(self, mode: str | None, rules: Rules) -> None:
        if mode not in (None, *RENDER_METADATA["render_modes"]):
            raise InputError(f'There is no render mode "{mode}": use ansi, rgb_array or human.')
        self._mode = mode
        self._rules = rules
        self._figure: Any = None

    def render(self, boat: Boats, goal: Floats) -> Any:
        if self._mode is None:
            return None
        lines = captions(boat, self._rules, goal)
        if self._mode == "ansi":
            return as_text(boat, lines)
        if self._mode == "human":
            import matplotlib.pyplot as plt

            self._figure = self._figure or plt.figure("Dragon boat", figsize=figure_size(boat))
            draw(self._figure, boat, lines)
            plt.pause(1 / RENDER_METADATA["render_fps"])
            return None
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

        self._figure = self._figure or FigureCanvasAgg(Figure(figure_size(boat), dpi=100)).figure
        draw(self._figure, boat, lines)
        self._figure.canvas.draw()
        return np.asarray(self._figure.canvas.buffer_rgba())[:, :, :3].copy()

    def close(self) -> None:
        if self._mode == "human" and self._figure:
            import matplotlib.pyplot as plt

            plt.close(self._figure)
        self._figure = None
