"""An episode as a GIF."""

import io
from collections.abc import Iterator

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from dbpartition.core.boats import Boats
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Swaps
from dbpartition.envs.drawing import Motion, captions, draw, figure_size

MARK = b"Drawn by dbpartition"
_MOST_SWAPS_TO_GLIDE = 20
_SHARES = 0.12, 0.36, 0.64, 0.88

Scene = tuple[Boats, Motion, str, int]
"""A seating, who is moving, what is happening, and for how many milliseconds it is shown."""


def episode_gif(agent: str, boat: Boats, rules: Rules, swaps: Swaps) -> bytes:
    canvas = FigureCanvasAgg(Figure(figure_size(boat), dpi=100))
    frames, durations = [], []
    for seating, motion, happening, milliseconds in _scenes(boat, rules, swaps):
        goal = np.concatenate([rules.offsets(seating)[0], rules.tolerances(seating)[0]])
        draw(canvas.figure, seating, captions(seating, rules, goal), motion, f"{_short(agent)}\n{happening}")
        canvas.draw()
        frames.append(Image.fromarray(np.asarray(canvas.buffer_rgba())[:, :, :3].copy()))
        durations.append(milliseconds)
    # With one palette for all, a frame stores only what has changed.
    palette = Image.fromarray(np.vstack([np.asarray(frames[at]) for at in (0, 1, -1)])).quantize(
        128, Image.Quantize.MAXCOVERAGE
    )
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        gif := io.BytesIO(),
        "GIF",
        save_all=True,
        append_images=rest,
        duration=durations,
        loop=0,
        comment=MARK,
    )
    return gif.getvalue()


def _scenes(boat: Boats, rules: Rules, swaps: Swaps) -> Iterator[Scene]:
    """In a long episode people jump to their places, which takes a third of the frames."""
    yield boat, Motion(), "at the start", 1500
    for number, swap in enumerate(swaps, start=1):
        happening = f"swap {number}"
        yield boat, Motion(swap), happening, 400
        if len(swaps) <= _MOST_SWAPS_TO_GLIDE:
            yield from ((boat, Motion(swap, share), happening, 80) for share in _SHARES)
        boat = boat.after([[swap]])
        yield boat, Motion(), happening, 600
    ending = "solved" if rules.solved(boat)[0] else "unsolved, at its best"
    yield boat, Motion(), f"{ending} after {len(swaps)} swap{'s' * (len(swaps) != 1)}", 3000


def _short(name: str, width: int = 32) -> str:
    return name if len(name) <= width else f"…{name[1 - width :]}"
