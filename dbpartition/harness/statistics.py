"""Figures and 95% intervals from judged episodes."""

from collections.abc import Mapping
from itertools import combinations
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from dbpartition.core.boats import Flags
from dbpartition.core.swaps import Phase
from dbpartition.harness.reference import Reference
from dbpartition.harness.running import Episodes

_RESAMPLES = 2000
_PERCENTILES = 2.5, 97.5
_Z = NormalDist().inv_cdf(_PERCENTILES[1] / 100)

Estimate = tuple[float, float | None, float | None]
"""A value, and the two ends of its interval if it has one."""


def share(hits: Flags) -> Estimate:
    """With Wilson's interval."""
    mean, pull = float(hits.mean()), _Z**2 / len(hits)
    centre = (mean + pull / 2) / (1 + pull)
    reach = (pull * mean * (1 - mean) + pull**2 / 4) ** 0.5 / (1 + pull)
    return mean, 0.0 if mean == 0 else centre - reach, 1.0 if mean == 1 else centre + reach


def interquartile_mean(values: ArrayLike) -> Estimate:
    """The mean of the middle half of the seeds' results, with a percentile bootstrap over seeds.

    One seed says nothing of how seeds differ, and gets no interval.
    """
    from scipy import stats  # It takes longer to import than most evaluations take to run.

    values = np.asarray(values, dtype=np.float64)
    if len(values) == 1:
        return float(values[0]), None, None
    draws = np.random.default_rng(0).choice(values, (_RESAMPLES, len(values)))
    low, high = np.percentile(stats.trim_mean(draws, 0.25, axis=1), _PERCENTILES)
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
    differences: dict[tuple[str, str], Estimate] = {}
    for earlier, later in combinations(tables, 2):
        low, high = np.percentile(draws[later] - draws[earlier], _PERCENTILES)
        differences[later, earlier] = (
            float(tables[later].mean() - tables[earlier].mean()),
            float(low),
            float(high),
        )
    return differences


def columns(name: str, estimate: Estimate | None) -> dict[str, float | None]:
    return dict(zip((name, f"{name}_low", f"{name}_high"), estimate or (None,) * 3, strict=True))


def summarise(
    episodes: Episodes, reference: Reference, phase: Phase = Phase.FULL, is_thesis: bool = True
) -> dict[str, Any]:
    """One agent's row of the report. Beyond the thesis's puzzle, it has the share of boats that meet each gauge."""
    best = reference.episodes
    lengths, solved, legal = episodes.lengths, episodes.solved, episodes.legal
    at_best = reference.at_best(episodes)
    excess = np.where(at_best, 0.0, episodes.standings - best.standings)
    errors = dict(zip(episodes.gauges, episodes.errors.T, strict=True))
    met = {f"met_{gauge}": _mean(own[~np.isnan(own)] == 0) for gauge, own in errors.items()}
    level = share(legal & (errors["heel"] == 0)) if is_thesis and phase != Phase.FRONT_BACK else None
    trimmed = share(errors["trim"] == 0) if is_thesis and phase != Phase.LEFT_RIGHT else None
    moved = lengths[lengths > 0]
    return {
        "track": episodes.track,
        **columns("within_two", share(reference.within_two(episodes))),
        **columns("left_right", level),
        **columns("front_back", trimmed),
        **columns("solved", share(solved)),
        "swaps_solved": _mean(lengths[solved]),
        "swaps_all": _mean(lengths),
        "swaps_best": _mean(lengths[at_best]),
        "swaps_least": int(moved.min()) if len(moved) else None,
        "swaps_most": int(moved.max()) if len(moved) else None,
        "fewest_swaps": _mean(at_best & (lengths <= best.lengths)),
        "legal": _mean(legal),
        "best_balance": _mean(at_best),
        "excess_error": _mean(excess[legal]),
        "examined": _mean(episodes.examined),
        "ms_per_boat": _mean(1000 * episodes.seconds),
        "cpu_ms_per_boat": _mean(1000 * episodes.cpu_seconds),
        "batched": episodes.batched,
        **({} if is_thesis else met),
    }


def _mean(values: np.ndarray) -> float | None:
    return float(values.mean()) if len(values) and not np.isnan(values).any() else None
