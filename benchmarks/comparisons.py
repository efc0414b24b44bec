"""The short-budget comparisons: the sweeps in benchmarks/sweeps. Cells that are done are not run again."""

from pathlib import Path

from recording import DOCS, parser, publish

from dbpartition.experiments.grid import read_grid
from dbpartition.experiments.sweep import run_sweep
from dbpartition.experiments.sweep_report import SweepReport
from dbpartition.runtime.workers import Workers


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
        publish(
            arguments,
            "comparisons.md",
            path.stem,
            report.table().markdown().partition("\n\n")[2],
            timed=False,
        )
        if arguments.record:
            report.plot(DOCS / "images" / f"{path.stem}.png")


if __name__ == "__main__":
    main()
