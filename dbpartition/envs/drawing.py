"""Drawing a boat, bow at the top: as text, as pixels, or in a window."""

from typing import TYPE_CHECKING, Any

import numpy as np

from dbpartition.core.boats import Boats, Floats
from dbpartition.core.errors import InputError
from dbpartition.core.measures import axis_error
from dbpartition.core.rules import gaps, on_wrong_side

if TYPE_CHECKING:
    from matplotlib.figure import Figure

RENDER_METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 2}
_SIDE_COLOURS = ("#9ecae9", "#a8dba0", "#fdf6e3")


def _captions(boat: Boats, goal: Floats) -> list[str]:
    lines = []
    for name, gap, offset, tolerance in zip(
        ("left-right", "front-back"), gaps(boat)[0], goal, goal[2:], strict=False
    ):
        verdict = "off" if axis_error(offset, tolerance) else "ok"
        lines.append(f"{name} {round(gap, 2):+g} lb, target {round(gap - offset, 2):+g}: {verdict}")
    return lines


def as_text(boat: Boats, goal: Floats) -> str:
    """A ``!`` marks a paddler on a wrong side."""
    cells = [
        f"{weight:5.4g} {letter}{'!' if on_wrong_side(boat.sides[0, seat], seat) else ' '}"
        for seat, (weight, letter) in enumerate(zip(boat.weights[0], boat.side_letters(), strict=True))
    ]
    drummer, steer = (
        f"{n} {w[0]:.4g}" if w[0] else "" for n, w in (("drum", boat.drummer), ("steer", boat.steer))
    )
    hull = ["/\\", "/  bow   \\", f"/{drummer:^16}\\"]
    hull += [f"|{left} {right} |" for left, right in zip(cells[::2], cells[1::2], strict=True)]
    hull += [f"\\{steer:^16}/", "\\________/"]
    labels = [""] * 3 + [str(row + 1) for row in range(boat.paddlers // 2)] + [""] * 2
    lines = [f"{label:>2} {line:^20}".rstrip() for label, line in zip(labels, hull, strict=True)]
    return "\n".join(lines + _captions(boat, goal)) + "\n"


def draw(figure: "Figure", boat: Boats, goal: Floats) -> None:
    figure.clear()
    figure.set_facecolor("#d9ecf5")
    axes = figure.add_axes((0, 0.1, 1, 0.9))
    rows = boat.paddlers // 2
    along = np.linspace(-1, 1, 101)
    beam, length = 1.25 * (1 - np.abs(along) ** 3.6), (rows - 1) / 2 + along * (rows / 2 + 2.4)
    axes.fill_betweenx(length, -beam, beam, facecolor="#b5651d", edgecolor="#5c3310", linewidth=2)
    axes.plot([-1.25, 1.25], [(rows - 1) / 2] * 2, color="#5c3310", linestyle=":")
    axes.text(0, length[0] - 0.25, "bow", ha="center", fontsize=9)
    for seat, (weight, side) in enumerate(zip(boat.weights[0], boat.sides[0], strict=True)):
        x, y = seat % 2 - 0.5, seat // 2
        edge = "red" if on_wrong_side(side, seat) else "#333333"
        box = {"boxstyle": "round", "facecolor": _SIDE_COLOURS[side], "edgecolor": edge, "linewidth": 1.6}
        axes.plot([1.8 * x, 3.5 * x], [y, y - 0.35], color="#333333", linewidth=3, solid_capstyle="round")
        axes.text(
            x, y, f"{weight:.0f} {boat.side_letters()[seat]}", ha="center", va="center", bbox=box, fontsize=9
        )
    for place, name, weight in ((-1.1, "drum", boat.drummer[0]), (rows + 0.1, "steer", boat.steer[0])):
        if weight:
            axes.text(0, place, f"{name} {weight:.0f}", ha="center", va="center", color="white", fontsize=9)
    axes.set(xlim=(-2.4, 2.4), ylim=(length[-1] + 0.2, length[0] - 0.9))
    axes.axis("off")
    figure.text(0.5, 0.05, "\n".join(_captions(boat, goal)), ha="center", va="center", fontsize=9)


class Viewer:
    """Renders in one mode, keeping its figure between frames."""

    def __init__(self, mode: str | None) -> None:
        if mode not in (None, *RENDER_METADATA["render_modes"]):
            raise InputError(f'There is no render mode "{mode}": use ansi, rgb_array or human.')
        self._mode = mode
        self._figure: Any = None

    def render(self, boat: Boats, goal: Floats) -> Any:
        if self._mode in (None, "ansi"):
            return self._mode and as_text(boat, goal)
        if self._mode == "human":
            import matplotlib.pyplot as plt

            self._figure = self._figure or plt.figure("Dragon boat", figsize=(3.2, 5.6))
            draw(self._figure, boat, goal)
            plt.pause(1 / RENDER_METADATA["render_fps"])
            return None
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

        self._figure = self._figure or FigureCanvasAgg(Figure((3.2, 5.6), dpi=100)).figure
        draw(self._figure, boat, goal)
        self._figure.canvas.draw()
        return np.asarray(self._figure.canvas.buffer_rgba())[:, :, :3].copy()

    def close(self) -> None:
        if self._mode == "human" and self._figure:
            import matplotlib.pyplot as plt

            plt.close(self._figure)
        self._figure = None
