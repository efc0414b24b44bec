"""Every agent at every size, each search beside its hand-made guide, and real crews."""

from pathlib import Path

from recording import DOCS, parser, publish

from dbpartition import Rules
from dbpartition.cli.catalogue import AGENTS, ANY_SIZE_AGENTS, load_agent
from dbpartition.core.generators import Generator
from dbpartition.core.swaps import SIZES
from dbpartition.harness.pages import markdown_table
from dbpartition.harness.plots import plot_quality_against_time
from dbpartition.harness.report import Report, evaluate, milliseconds
from dbpartition.harness.suites import drawn_suite
from dbpartition.runtime.workers import Workers

RIVALS = (
    "heuristic,never_revisit=true",
    "beam,guide=hand",
    "beam,width=16",
    "beam,guide=hand,width=16",
    "mcts,guide=hand",
)
SLOW = ("beam", "mcts")
COLUMNS = {"solved": "Solved %", "swaps_solved": "Swaps, solved", "fewest_swaps": "Fewest %"}
REAL_COLUMNS = {
    "best_balance": "Best balance %",
    "excess_error": "lb over best",
    "legal": "Legal %",
    "swaps_all": "Swaps",
}


def compare(
    names: dict[str, str], generator: Generator, rules: Rules, boats: tuple[int, int], workers: Workers
) -> Report:
    """The searches play the first part of the suite that the others play whole."""
    fast, slow = (
        evaluate(
            {label: load_agent(name) for label, name in names.items() if name.startswith(SLOW) == searches},
            drawn_suite(generator, rules, count),
            workers,
        )
        for searches, count in zip((False, True), boats, strict=True)
    )
    return Report(fast.suite, fast.rows | slow.rows, fast.episodes | slow.episodes, fast.solvable)


def table(report: Report, columns: dict[str, str]) -> str:
    rows = [
        [
            f"{agent}", f"{len(report.episodes[agent].swaps):,}",
            *(f"{(100 if '%' in title else 1) * (row[key] or 0):.2f}" for key, title in columns.items()),
            f"{row['examined']:,.0f}", milliseconds(row["ms_per_boat"]) + "*" * row["batched"],
        ]
        for agent, row in report.rows.items()
    ]  # fmt: skip
    heading = f"### {report.suite['paddlers']} paddlers, {report.suite['generator']}"
    return f"{heading}\n\n" + markdown_table(
        ["Agent", "Boats", *columns.values(), "States", "ms a boat"], rows
    )


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--boats", type=int, default=10_000)
    options.add_argument("--jobs", type=int, default=1)
    options.add_argument("--without-20", type=Path, help="a run of scalable_without_20")
    options.add_argument("--recurrent", type=Path, help="a run of recurrent_ppo")
    arguments = options.parse_args()
    planted, real, count = [], [], arguments.boats
    with Workers(arguments.jobs) as workers:
        for size in SIZES:
            names = {name: name for name in (*(AGENTS if size == 8 else ANY_SIZE_AGENTS), *RIVALS)}
            for label, run, at in (
                ("recurrent_ppo", arguments.recurrent, 8),
                ("scalable_without_20", arguments.without_20, 20),
            ):
                names |= {label: str(run)} if run and size == at else {}
            boats = count if size == 8 else count // 5, count // 10
            planted.append(compare(names, Generator(paddlers=size), Rules(), boats, workers))
        for size in (8, 20):
            names = {name: name for name in (*ANY_SIZE_AGENTS, *RIVALS)}
            real.append(
                compare(names, Generator("realistic", size), Rules(trim=0), (count // 50,) * 2, workers)
            )
    publish(arguments, "agents.md", "planted", "\n\n".join(table(report, COLUMNS) for report in planted))
    publish(
        arguments,
        "agents.md",
        "realistic",
        "\n\n".join(table(report, REAL_COLUMNS) for report in real),
        timed=False,
    )
    if arguments.record:
        plot_quality_against_time(planted, DOCS / "images" / "quality-time.png")
        eight = planted[0]
        rows = [
            [
                name,
                f"{100 * eight.rows[name]['solved']:.2f}",
                f"{theirs.solved:.2f}" if (theirs := eight.published(name)) else "-",
                f"{eight.rows[name]['swaps_solved']:.2f}",
            ]
            for name in ("heuristic", "supervised", "srl", "prl", "scalable", "exact")
        ]
        header = ["Agent", f"Solved % of {count:,} eight-paddler boats", "In the thesis", "Swaps when solved"]
        publish(arguments, "../README.md", "headline", markdown_table(header, rows), timed=False)


if __name__ == "__main__":
    main()
