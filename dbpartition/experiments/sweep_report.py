"""A sweep's report: interquartile means over seeds, paired comparisons, and learning curves with bands."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from dbpartition.experiments.grid import Cell
from dbpartition.experiments.sweep import cell_run, result_path
from dbpartition.harness.curves import Curves, read_curves
from dbpartition.harness.pages import markdown_table
from dbpartition.harness.plots import plain, save_figure
from dbpartition.harness.report import FORMAT, as_csv
from dbpartition.harness.statistics import Estimate, interquartile_mean, paired_difference
from dbpartition.runtime.files import write_atomically


class SweepReport:
    """A row for each config and size. Each is paired with the first config that played the same boats."""

    def __init__(self, cells: list[Cell], out: Path) -> None:
        self.missing = [cell.name for cell in cells if not result_path(out, cell).exists()]
        groups: dict[tuple[str, int], list[Cell]] = defaultdict(list)
        for cell in cells:
            if cell.name not in self.missing:
                groups[cell.label, cell.paddlers].append(cell)
        self.curves = {
            key: [read_curves(cell_run(out, cell).folder) for cell in group] for key, group in groups.items()
        }
        self.rows: list[dict[str, Any]] = []
        baselines: dict[str, tuple[str, np.ndarray]] = {}
        for (label, paddlers), group in groups.items():
            results = [json.loads(result_path(out, cell).read_bytes()) for cell in group]
            solved = np.array([[bit == "1" for bit in result["solved"]] for result in results])
            baseline, theirs = baselines.setdefault(json.dumps(results[0]["suite"]), (label, solved))
            swaps = [mean for result in results if (mean := result["figures"]["swaps_solved"]) is not None]
            seconds = [
                sum(max(curves["time/seconds"].values()) for curves in run.values())
                for run in self.curves[label, paddlers]
            ]
            self.rows.append(
                {
                    "config": label,
                    "paddlers": paddlers,
                    "phase": results[0]["suite"]["phase"],
                    "seeds": len(results),
                }
                | _columns("solved", interquartile_mean(solved.mean(axis=1)))
                | _columns("swaps_solved", interquartile_mean(swaps) if swaps else None)
                | _columns("gain", paired_difference(solved, theirs) if baseline != label else None)
                | {"gain_over": baseline, "training_seconds": float(np.median(seconds))}
            )

    def table(self) -> tuple[list[str], list[list[str]]]:
        header = [
            "Config",
            "Paddlers",
            "Seeds",
            "Solved %",
            "Swaps, solved",
            "Paired gain, points",
            "Training s",
        ]
        return header, [
            [
                *(row["config"], str(row["paddlers"]), str(row["seeds"])),
                *(_text(row, "solved", 100, ".1f"), _text(row, "swaps_solved", 1, ".2f")),
                "baseline"
                if row["gain"] is None
                else f"{_text(row, 'gain', 100, '+.1f')} over {row['gain_over']}",
                f"{row['training_seconds']:.0f}",
            ]
            for row in self.rows
        ]

    def notes(self) -> str:
        notes = "Interquartile means over seeds, with 95% bootstrap intervals. Gains are paired on the same boats."
        return notes + (f" Not finished: {', '.join(self.missing)}." if self.missing else "")

    def markdown(self) -> str:
        return f"{markdown_table(*self.table())}\n\n{self.notes()}\n"

    def save(self, out: Path) -> None:
        write_atomically(out / "report.md", self.markdown())
        write_atomically(out / "report.csv", as_csv(self.rows))
        write_atomically(
            out / "report.json",
            json.dumps({"format": FORMAT, "rows": self.rows, "missing": self.missing}, indent=1),
        )
        self.plot(out / "curves.png")

    def plot(self, path: Path) -> None:
        panels: dict[tuple[str, int], dict[str, list[Curves]]] = defaultdict(dict)
        for (label, paddlers), runs in self.curves.items():
            for phase in runs[0]:
                panels[phase, paddlers][label] = [run[phase] for run in runs]
        labels, columns = list(dict.fromkeys(label for label, _ in self.curves)), min(2, len(panels))
        rows = -(-len(panels) // columns)
        figure = Figure(figsize=(2 + 5.5 * columns, 4 * rows), layout="constrained")
        for number, ((phase, paddlers), lines) in enumerate(panels.items(), start=1):
            axes = figure.add_subplot(rows, columns, number)
            for label, seeds in lines.items():
                series = [np.transpose(sorted(curves["test/solved"].items())) for curves in seeds]
                steps = series[0][0]
                values = np.array([np.interp(steps, *points) for points in series])
                middle, low, high = 100 * np.transpose([interquartile_mean(column) for column in values.T])
                style = labels.index(label)
                axes.plot(
                    steps,
                    middle,
                    color=f"C{style}",
                    linestyle=("-", "--", ":")[style // 10 % 3],
                    marker=".",
                    markersize=3,
                    label=plain(label),
                )
                axes.fill_between(steps, low, high, color=f"C{style}", alpha=0.2, linewidth=0)
            title = f"{paddlers} paddlers" + ("" if phase == "policy" else f", {phase.replace('_', '-')}")
            axes.set(title=title, xlabel="Timesteps", ylabel="Validation boats solved, %")
            axes.grid(alpha=0.3)
            axes.legend(fontsize=9, loc="upper left", bbox_to_anchor=(1, 1))
        save_figure(figure, path)


def _columns(name: str, estimate: Estimate | None) -> dict[str, float | None]:
    return dict(zip((name, f"{name}_low", f"{name}_high"), estimate or (None,) * 3, strict=True))


def _text(row: dict[str, Any], name: str, scale: float, spec: str) -> str:
    if row[name] is None:
        return "-"
    value, low, high = (format(scale * row[name + end], spec) for end in ("", "_low", "_high"))
    return f"{value} ({low} to {high})"
