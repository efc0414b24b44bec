"""Figures and 95% intervals from judged episodes."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from dbpartition.core.boats import Flags
from dbpartition.core.swaps import Phase
from dbpartition.harness.reference import Reference
from dbpartition.harness.running import Episodes

_RESAMPLES = 2000

Estimate = tuple[float, float, float]
"""A value, and the two ends of its interval."""


def share(hits: Flags) -> Estimate:
    """With Wilson's interval."""
    interval = stats.binomtest(int(hits.sum()), len(hits)).proportion_ci(method="wilson")
    return float(hits.mean()), float(interval.low), float(interval.high)


def interquartile_mean(values: ArrayLike) -> Estimate:
    """The mean of the middle half of the seeds' results, with a percentile bootstrap over seeds."""
    values = np.asarray(values, dtype=np.float64)
    draws = np.random.default_rng(0).choice(values, (_RESAMPLES, len(values)))
    low, high = np.percentile(stats.trim_mean(draws, 0.25, axis=1), [2.5, 97.5])
    return float(stats.trim_mean(values, 0.25)), float(low), float(high)


def paired_differences(tables: Mapping[str, Flags]) -> dict[tuple[str, str], Estimate]:
    """For each two (seeds, boats) tables of hits on the same boats, the later one's share minus the earlier's.

    The bootstrap redraws the boats, the same ones for all, and each table's seeds.
    """
    rng = np.random.default_rng(0)
    hits = np.concatenate(list(tables.values())).astype(np.float32)
    # Boats that the same runs hit are alike, so a million of them cost no more to redraw than their kinds.
    kinds, counts = np.unique(hits, axis=1, return_counts=True)
    shares = rng.multinomial(counts.sum(), counts / counts.sum(), _RESAMPLES) @ kinds.T / counts.sum()
    draws = {}
    for name, own in zip(
        tables, np.hsplit(shares, np.cumsum([len(table) for table in tables.values()])), strict=False
    ):
        draws[name] = np.take_along_axis(own, rng.integers(own.shape[1], size=own.shape), axis=1).mean(axis=1)
    differences = {}
    for earlier, later in combinations(tables, 2):
        low, high = np.percentile(draws[later] - draws[earlier], [2.5, 97.5])
        differences[later, earlier] = (
            float(tables[later].mean() - tables[earlier].mean()),
            float(low),
            float(high),
        )
    return differences


def columns(name: str, estimate: Estimate | None) -> dict[str, float | None]:
    return dict(zip((name, f"{name}_low", f"{name}_high"), estimate or (None,) * 3, strict=True))


def summarise(episodes: Episodes, reference: Reference, phase: Phase = Phase.FULL) -> dict[str, Any]:
    """One agent's row of the report."""
    best = reference.episodes
    lengths, solved, legal = episodes.lengths, episodes.solved, episodes.legal
    at_best = reference.at_best(episodes)
    excess = np.where(at_best, 0.0, episodes.errors.sum(axis=1) - best.errors.sum(axis=1))
    level, trimmed = (episodes.errors == 0).T
    return {
        **columns("within_two", share(reference.within_two(episodes))),
        **columns("left_right", share(legal & level) if phase != Phase.FRONT_BACK else None),
        **columns("front_back", share(trimmed) if phase != Phase.LEFT_RIGHT else None),
        **columns("solved", share(solved)),
        "swaps_solved": _mean(lengths[solved]),
        "swaps_all": _mean(lengths),
        "swaps_best": _mean(lengths[at_best]),
        "fewest_swaps": _mean(solved & (lengths <= best.lengths)),
        "legal": _mean(legal),
        "best_balance": _mean(at_best),
        "excess_error": _mean(excess[legal]),
        "examined": _mean(episodes.examined),
        "ms_per_boat": _mean(1000 * episodes.seconds),
        "batched": episodes.batched,
    }


def _mean(values: np.ndarray) -> float | None:
    return float(values.mean()) if len(values) and not np.isnan(values).any() else None
