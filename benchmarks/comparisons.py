"""The short-budget comparisons: the sweeps in benchmarks/sweeps. Cells that are done are not run again."""

from pathlib import Path

from recording import DOCS, parser, publish

from dbpartition.experiments.grid import read_grid
from dbpartition.experiments.sweep import run_sweep
from dbpartition.experiments.sweep_report import SweepReport
from dbpartition.harness.curve_plots import plot_runs, plot_seeds
from dbpartition.harness.curves import Curves
from dbpartition.harness.pages import markdown_table
from dbpartition.harness.tables import number, percent
from dbpartition.runtime.workers import Workers


def fitting_alone(run: dict[str, Curves]) -> dict[str, Curves]:
    return {
        phase: {name: points for name, points in curves.items() if name.startswith("warm_start/")}
        for phase, curves in run.items()
    }


def fitting_table(runs: dict[str, dict[str, Curves]]) -> str:
    """How often each network's swap is the teacher's, and its loss, after the last epoch."""
    rows = []
    for label, run in runs.items():
        for phase, curves in fitting_alone(run).items():
            last = {name.removeprefix("warm_start/"): points[max(points)] for name, points in curves.items()}
            accuracies = [percent(last[f"{part}_accuracy"]) for part in ("train", "test")]
            losses = [number(last[f"{part}_loss"]) for part in ("train", "test")]
            rows.append([phase.replace("_", "-"), label, *accuracies, *losses])
    header = ["Phase", "Activation", "Training accuracy %", "Test accuracy %", "Training loss", "Test loss"]
    return markdown_table(header, sorted(rows, key=lambda row: row[0], reverse=True))


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--jobs", type=int, default=2)
    options.add_argument("--out", type=Path, default=Path("runs"))
    options.add_argument("sweeps", type=Path, nargs="*", help="by default, all")
    arguments = options.parse_args()
    for path in arguments.sweeps or sorted(Path(__file__).with_name("sweeps").glob("*.yml")):
        cells, out = read_grid(path), arguments.out / path.stem
        with Workers(arguments.jobs) as workers:
            if failures := run_sweep(cells, out, workers):
                raise SystemExit(f"These cells failed: {failures}")
        report = SweepReport(cells, out)
        tables, image = [table.markdown() for table in report.tables()], DOCS / "images" / f"{path.stem}.png"
        runs = {label: seeds[0] for (label, _), seeds in report.curves.items()}
        is_supervised = path.stem == "supervised"
        if is_supervised:
            tables.insert(0, fitting_table(runs) + "\n")
        publish(arguments, "comparisons.md", path.stem, "\n".join(tables), timed=False)
        if arguments.record and is_supervised:
            plot_runs({label: fitting_alone(run) for label, run in runs.items()}, image)
        elif arguments.record:
            plot_seeds(report.curves, image)


if __name__ == "__main__":
    main()
