"""Reading a run's learning curves, whether ``train`` or RL Zoo's own script wrote it."""

import json
from contextlib import suppress
from pathlib import Path

from dbpartition.core.errors import InputError
from dbpartition.harness.zoo_logs import read_zoo_logs

Curves = dict[str, dict[int, float]]
"""For each logged name, its value at each step (for a warm start, at each epoch)."""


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
    if not (phases := phases or read_zoo_logs(run)):
        raise InputError(
            f"{run} holds no learning curves: name the folder of one run, such as runs/dqn_1 or "
            "logs/dqn/DragonBoat-v0_1."
        )
    return phases


def total_seconds(run: dict[str, Curves], clock: str = "time/cpu_seconds") -> float:
    """The time of a training, which is that of all its phases together."""
    return sum(max(curves[clock].values()) for curves in run.values())
