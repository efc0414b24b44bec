"""Learning curves from what RL Zoo's own script leaves in a run's folder."""

import csv
import json
import zipfile
from pathlib import Path

import numpy as np

from dbpartition.core.errors import InputError

_POINTS = 40
_PHASES = {"DragonBoatLeftRight": "left_right", "DragonBoatFrontBack": "front_back"}


def read_zoo_logs(run: Path) -> dict[str, dict[str, dict[int, float]]]:
    """The one phase of a folder such as ``logs/dqn/DragonBoat-v0_1``; none if it is no such folder."""
    curves = _training_episodes(run) | _evaluations(run / "evaluations.npz")
    env_id = next((config.parent.name for config in run.glob("DragonBoat*/config.yml")), "")
    return {_PHASES.get(env_id.partition("-")[0], "policy"): curves} if curves else {}


def _training_episodes(run: Path) -> dict[str, dict[int, float]]:
    """Each environment has a file of its episodes. They are put in the order of their ends, and averaged."""
    episodes = []
    for path in run.glob("*monitor.csv"):
        first, *lines = path.read_text(errors="replace").splitlines() or [""]
        try:
            start = float(json.loads(first.removeprefix("#"))["t_start"])
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{path} does not start as a Monitor's file does, with its t_start.") from None
        rows = csv.DictReader(lines)
        for row in rows:
            try:
                episodes.append((start + float(row["t"]), float(row["r"]), float(row["l"])))
            except (ValueError, KeyError, TypeError):
                if rows.line_num < len(lines):  # A kill can cut the last line short.
                    where = f"{path}, line {rows.line_num + 1}"
                    raise InputError(
                        f"{where}: a Monitor writes the numbers r, l and t, with commas."
                    ) from None
    if not episodes:
        return {}
    parts = np.array_split(np.array(sorted(episodes)), min(_POINTS, len(episodes)))
    steps = np.cumsum([part[:, 2].sum() for part in parts]).astype(int).tolist()
    _, scores, lengths = np.transpose([part.mean(axis=0) for part in parts]).tolist()
    return {
        "train/score": dict(zip(steps, scores, strict=True)),
        "train/swaps": dict(zip(steps, lengths, strict=True)),
    }


def _evaluations(path: Path) -> dict[str, dict[int, float]]:
    """As in our own curves, the swaps are those of the episodes that succeeded."""
    if not path.exists():
        return {}
    try:
        with np.load(path) as stored:
            steps, scores, lengths = stored["timesteps"].tolist(), stored["results"], stored["ep_lengths"]
            successes = stored.get("successes")
    except (ValueError, KeyError, EOFError, zipfile.BadZipFile):
        raise InputError(f"{path} is damaged, or is being written: try again.") from None
    curves = {"test/score": dict(zip(steps, scores.mean(axis=1).tolist(), strict=True))}
    if successes is not None:
        curves["test/solved"] = dict(zip(steps, successes.mean(axis=1).tolist(), strict=True))
        rounds = zip(steps, lengths, successes.astype(bool), strict=True)
        curves["test/swaps"] = {step: float(own[hits].mean()) for step, own, hits in rounds if hits.any()}
    return curves
