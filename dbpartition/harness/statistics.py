"""Figures and 95% intervals from judged episodes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from dbpartition.core.rules import NOISE
from dbpartition.core.swaps import Phase
from dbpartition.harness.running import Episodes

_RESAMPLES = 2000

Estimate = tuple[float, float, float]
"""A value, and the two ends of its interval."""


def share(hits: NDArray[np.bool_]) -> Estimate:
    """With Wilson's interval."""
    interval = stats.binomtest(int(hits.sum()), len(hits)).proportion_ci(method="wilson")
    return float(hits.mean()), float(interval.low), float(interval.high)


def interquartile_mean(values: ArrayLike) -> Estimate:
    """The mean of the middle half of the seeds' results, with a percentile bootstrap over seeds."""
    values = np.asarray(values, dtype=np.float64)
    draws = np.random.default_rng(0).choice(values, (_RESAMPLES, len(values)))
    low, high = np.percentile(stats.trim_mean(draws, 0.25, axis=1), [2.5, 97.5])
    return float(stats.trim_mean(values, 0.25)), float(low), float(high)


def paired_difference(first: NDArray[np.bool_], second: NDArray[np.bool_]) -> Estimate:
    """The difference in share solved between two (seeds, boats) tables for the same boats.

    The bootstrap redraws the boats, the same ones for both, and each table's seeds.
    """
    rng, boats, differences = np.random.default_rng(0), first.shape[1], np.empty(_RESAMPLES)
    tables = first.astype(np.float32), second.astype(np.float32)
    for draw in range(_RESAMPLES):
        counts = np.bincount(rng.integers(boats, size=boats), minlength=boats).astype(np.float32)
        one, other = (rng.choice(table @ counts, len(table)).mean() / boats for table in tables)
        differences[draw] = one - other
    low, high = np.percentile(differences, [2.5, 97.5])
    return float(first.mean() - second.mean()), float(low), float(high)


def summarise(episodes: Episodes, best: Episodes, phase: Phase = Phase.FULL) -> dict[str, Any]:
    """One agent's row of the report, judged against the exact solver's ``best`` on the same boats."""
    lengths, solved, legal = episodes.lengths, episodes.solved, episodes.legal
    excess = episodes.errors.sum(axis=1) - best.errors.sum(axis=1)
    at_best = legal & (excess < NOISE)
    row: dict[str, Any] = {}
    for name, hits, judged in (
        ("left_right", legal & (episodes.errors[:, 0] == 0), phase != Phase.FRONT_BACK),
        ("front_back", episodes.errors[:, 1] == 0, phase != Phase.LEFT_RIGHT),
        ("solved", solved, True),
    ):
        row |= zip((name, f"{name}_low", f"{name}_high"), share(hits) if judged else (None,) * 3, strict=True)
    return row | {
        "swaps_solved": _mean(lengths[solved]),
        "swaps_all": _mean(lengths),
        "fewest_swaps": _mean(solved & (lengths == best.lengths)),
        "legal": _mean(legal),
        "best_balance": _mean(at_best),
        "excess_error": _mean(np.where(at_best, 0.0, excess)[legal]),
        "examined": _mean(episodes.examined),
        "ms_per_boat": _mean(1000 * episodes.seconds),
        "batched": episodes.batched,
    }


def _mean(values: np.ndarray) -> float | None:
    return float(values.mean()) if len(values) and not np.isnan(values).any() else None
