"""A sweep's report: interquartile means over seeds, paired comparisons, and learning curves with bands."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from dbpartition.experiments.grid import Cell
from dbpartition.experiments.outcomes import Outcome, as_flags, read_outcome
from dbpartition.experiments.sweep import cell_run, result_path
from dbpartition.harness.curve_plots import plot_seeds
from dbpartition.harness.curves import Curves, read_curves, total_seconds
from dbpartition.harness.formats import LATEX_MARK, TRACK, Table, as_csv
from dbpartition.harness.plots import plot_swaps_allowed
from dbpartition.harness.report import FORMAT
from dbpartition.harness.results import Row, track_rank
from dbpartition.harness.statistics import Estimate, columns, interquartile_mean, paired_differences
from dbpartition.harness.suites.description import describe
from dbpartition.harness.tables import gain, interval, number, percent
from dbpartition.runtime.files import write_atomically

_TEXTS = {"json": rb'"rows": \[', "csv": rb"\Aconfig,", "md": rb"\| Config \|", "tex": LATEX_MARK}
_PLOTS = "curves", "swaps-allowed"
_FIGURES = "within_two", "best_balance", "solved", "swaps_solved"
_HEADER = [
    TRACK, "Config", "Seeds", "Within two %", "95% interval", "Paired gain", "Its 95% interval", "Solved %",
    "Swaps, solved", "CPU s",
]  # fmt: skip


def files(plots: str = "png") -> dict[str, bytes]:
    """What the report saves, and the mark by which each file is known again."""
    return {f"report.{suffix}": mark for suffix, mark in _TEXTS.items()} | {
        f"{name}.{plots}": b"Matplotlib" for name in _PLOTS
    }


class SweepReport:
    """A row for each config and size. Each is paired with the first config that played the same boats."""

    def __init__(self, cells: list[Cell], out: Path) -> None:
        self.missing: list[str] = []
        self.curves: dict[tuple[str, int], list[dict[str, Curves]]] = defaultdict(list)
        outcomes: dict[tuple[str, int], list[Outcome]] = defaultdict(list)
        for cell in cells:
            if outcome := read_outcome(result_path(out, cell)):
                outcomes[cell.label, cell.paddlers].append(outcome)
                self.curves[cell.label, cell.paddlers].append(read_curves(cell_run(out, cell).folder))
            else:
                self.missing.append(cell.name)
        self.rows: list[Row] = []
        self.baselines: list[Row] = []
        self.suites: dict[str, dict[str, Any]] = {}
        """What each set of boats is, by its digest."""
        self._by_swaps: dict[str, dict[str, Row]] = {}
        firsts: dict[str, tuple[str, list[Outcome]]] = {}
        for (label, paddlers), seeds in outcomes.items():
            suite = seeds[0].suite
            where = {"paddlers": paddlers, "phase": suite["phase"]}
            boats = {"boats": describe(suite), "boats_digest": suite["digest"]}
            if suite["digest"] not in firsts:
                firsts[suite["digest"]] = label, seeds
                self._add_baselines(seeds[0], where | boats)
            row = {"config": label, **where, **_over_seeds(seeds, *firsts[suite["digest"]])}
            for clock in ("seconds", "cpu_seconds"):
                row[f"training_{clock}"] = _median_total(self.curves[label, paddlers], f"time/{clock}")
            self.rows.append(row | boats)
            shares = np.mean([seed.best_by_swaps for seed in seeds], axis=0).tolist()
            self._by_swaps[suite["digest"]][self._label(row, suite)] = {
                "track": row["track"],
                "shares": shares,
            }

    @property
    def best_by_swaps(self) -> dict[str, dict[str, Row]]:
        """For each set of boats, the baselines' curves and each config's mean over its seeds."""
        return {self._title(digest): panel for digest, panel in self._by_swaps.items()}

    def tables(self) -> list[Table]:
        """One for each set of boats, since figures from different boats do not compare."""
        return [self._table(digest) for digest in self.suites]

    def save(self, out: Path, plots: str = "png") -> None:
        content = {
            "rows": self.rows,
            "baselines": self.baselines,
            "suites": self.suites,
            "missing": self.missing,
        }
        texts = (
            json.dumps({"format": FORMAT} | content, indent=1),
            as_csv(self.rows),
            "\n".join(table.markdown() for table in self.tables()),
            "\n".join(table.latex() for table in self.tables()),
        )
        for suffix, text in zip(_TEXTS, texts, strict=True):
            write_atomically(out / f"report.{suffix}", text)
        curves, by_swaps = (out / f"{name}.{plots}" for name in _PLOTS)
        plot_seeds(self.curves, curves)
        plot_swaps_allowed(self.best_by_swaps, by_swaps)

    def _add_baselines(self, outcome: Outcome, where: Row) -> None:
        digest = outcome.suite["digest"]
        self.suites[digest] = outcome.suite
        self.baselines += [{"agent": name, **where, **row} for name, row in outcome.baselines.items()]
        self._by_swaps[digest] = {
            f"{name} (baseline)": {"track": row["track"], "shares": outcome.baselines_by_swaps[name]}
            for name, row in outcome.baselines.items()
        }

    def _title(self, digest: str) -> str:
        """Two rosters of one name, or two gauges, can make different boats that are described alike."""
        titles = [describe(suite) for suite in self.suites.values()]
        title = describe(self.suites[digest])
        return title if titles.count(title) == 1 else f"{title}, digest {digest}"

    @staticmethod
    def _label(row: Row, suite: dict[str, Any]) -> str:
        return row["config"] + f", trained at {row['paddlers']}" * (row["paddlers"] != suite["paddlers"])

    def _table(self, digest: str) -> Table:
        rows, baselines = (
            [row for row in own if row["boats_digest"] == digest] for own in (self.rows, self.baselines)
        )
        cells = []
        for row in sorted(rows + baselines, key=track_rank):
            if "config" in row:
                own = [self._label(row, self.suites[digest]), str(row["seeds"]), percent(row["within_two"])]
                own += [interval(row, "within_two"), gain(row["within_two_gain"])]
                own.append(interval(row, "within_two_gain", gain))
            else:
                own = [f"{row['agent']} (baseline)", "-", percent(row["within_two"]), "-", "-", "-"]
            costs = number(row["swaps_solved"]), number(row.get("training_cpu_seconds"), 0)
            cells.append([row["track"], *own, percent(row["solved"]), *costs])
        notes = "Interquartile means over seeds, with bootstrap intervals over the seeds."
        if len(rows) > 1:
            notes += f" Gains are points of within two over {rows[0]['config']}, paired on the same boats."
        if any(row["seeds"] == 1 for row in rows):
            notes += " One seed gives no interval."
        if self.missing:
            notes += f" Not finished: {', '.join(self.missing)}."
        return Table(self._title(digest), _HEADER, cells, notes)


def _over_seeds(seeds: list[Outcome], first_label: str, first_seeds: list[Outcome]) -> Row:
    row: Row = {"seeds": len(seeds), "track": seeds[0].figures["track"]}
    for name in _FIGURES:
        values = [seed.figures[name] for seed in seeds if seed.figures[name] is not None]
        row |= columns(name, interquartile_mean(values) if values else None)
    for name, hits in (("within_two_gain", "within_two"), ("gain", "solved")):
        row |= columns(name, None if seeds is first_seeds else _gain(seeds, first_seeds, hits))
    return row | {"gain_over": first_label}


def _gain(seeds: list[Outcome], others: list[Outcome], hits: str) -> Estimate:
    tables = {
        name: np.array([as_flags(getattr(seed, hits)) for seed in outcomes])
        for name, outcomes in (("others", others), ("ours", seeds))
    }
    difference = paired_differences(tables)["ours", "others"]
    # Redrawing the boats alone would pass off one seed's luck as a sure gain.
    return difference if min(len(seeds), len(others)) > 1 else (difference[0], None, None)


def _median_total(runs: list[dict[str, Curves]], clock: str) -> float | None:
    """Of the time that all phases of a run took."""
    if not all(clock in curves for run in runs for curves in run.values()):
        return None
    return float(np.median([total_seconds(run, clock) for run in runs]))
