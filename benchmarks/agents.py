"""Every agent on the frozen suites, each search beside its hand-made guide, and on unplanted and planted crews."""

import argparse
from pathlib import Path

from recording import DOCS, parser, publish

from dbpartition import Rules
from dbpartition.cli.catalogue import AGENTS, load_agent
from dbpartition.core.generators import Generator
from dbpartition.harness.pages import markdown_table
from dbpartition.harness.plots import plot_quality_against_time, plot_swaps_allowed
from dbpartition.harness.report import Report, evaluate
from dbpartition.harness.results import Row
from dbpartition.harness.suites import Suite, drawn_suite, frozen_suite
from dbpartition.harness.tables import milliseconds, number
from dbpartition.runtime.workers import Workers

SIZES = (8, 10, 12, 16, 20)
NEVER_REVISITING = "heuristic,never_revisit=true"
HAND_MADE = ("random", "greedy", NEVER_REVISITING)
NETWORKS = ("scalable", "ppo", "evolved")
TREES = ("mcts", "mcts,guide=hand")
BEAMS = ("beam,width=16", "beam,guide=hand,width=16", "beam", "beam,guide=hand")
BEAM_BOATS = 100


def judge(names: tuple[str, ...] | dict[str, str], suite: Suite, workers: Workers) -> Report:
    labelled = names if isinstance(names, dict) else {name: name for name in names}
    return evaluate(
        {label: load_agent(name) for label, name in labelled.items()}, suite, workers, baselines=False
    )


def percent(row: Row, name: str, decimals: int = 1) -> str:
    return number(100 * row[name], decimals)


def by_size(reports: dict[str, Report]) -> str:
    """A column for each report, with a row for each agent that is in any."""

    def cell(row: Row | None) -> str:
        if row is None:
            return "-"
        mark = "" if row["legal"] == 1 else "†"
        return f"**{percent(row, 'within_two')}** · {percent(row, 'best_balance', 2)} · {row['swaps_all']:.2f}{mark}"

    agents = dict.fromkeys(agent for report in reports.values() for agent in report.rows)
    *_, last = reports.values()
    rows = [
        [
            agent,
            *(cell(report.rows.get(agent)) for report in reports.values()),
            milliseconds(last.rows[agent]) if agent in last.rows else "-",
        ]
        for agent in agents
    ]
    return markdown_table(["Agent", *reports, "ms a boat, last column"], rows)


def thesis_table(report: Report) -> str:
    rows = [
        [
            agent, percent(row, "within_two", 2), percent(row, "solved", 2), number(row["swaps_solved"]),
            percent(row, "fewest_swaps", 2), number(row["examined"], 0), milliseconds(row),
        ]
        for agent, row in report.rows.items()
    ]  # fmt: skip
    return markdown_table(
        ["Agent", "Within two %", "Solved %", "Swaps, solved", "Fewest %", "States", "ms a boat"], rows
    )


def real_crews(arguments: argparse.Namespace, workers: Workers) -> None:
    names = {name: name for name in (*HAND_MADE, "heuristic", *NETWORKS, *TREES, "exact")}
    names |= {run.name: str(run) for run in arguments.runs}
    real = {str(size): judge(names, frozen_suite(f"real-{size}-v1"), workers) for size in SIZES}
    publish(arguments, "agents.md", "real", by_size(real))
    beams = {
        str(size): judge(BEAMS, frozen_suite(f"real-{size}-v1", BEAM_BOATS), workers) for size in (8, 12, 20)
    }
    publish(arguments, "agents.md", "beams", by_size(beams), timed=False)
    if arguments.record:
        shown = [real["8"], real["12"], real["16"], real["20"]]
        plot_swaps_allowed(
            {one.short_title(): one.best_by_swaps for one in shown}, DOCS / "images" / "swaps-allowed.png"
        )
        plot_quality_against_time(
            {one.short_title(): one.everyone for one in shown}, DOCS / "images" / "quality-time.png"
        )


def other_crews(arguments: argparse.Namespace, workers: Workers) -> None:
    for kind, agents in (("unplanted", (*HAND_MADE, "scalable")), ("planted", (*HAND_MADE, *NETWORKS))):
        drawn = {
            str(size): judge(agents, drawn_suite(Generator(kind, size), Rules(), 2000), workers)
            for size in SIZES
        }
        publish(arguments, "agents.md", kind, by_size(drawn), timed=False)
    large = {
        name: judge((*HAND_MADE, *NETWORKS), frozen_suite(name), workers)
        for name in ("large-planted-v1", "large-real-v1")
    }
    publish(arguments, "agents.md", "large", by_size(large), timed=False)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--jobs", type=int, default=1)
    options.add_argument("--thesis", action="store_true", help="only the table of the thesis's boats")
    options.add_argument("runs", type=Path, nargs="*", help="runs of any-size configs that are not shipped")
    arguments = options.parse_args()
    with Workers(arguments.jobs) as workers:
        names = (*(name for name in AGENTS if name != "beam"), NEVER_REVISITING, TREES[1])
        publish(
            arguments, "agents.md", "thesis", thesis_table(judge(names, frozen_suite("thesis-v1"), workers))
        )
        if not arguments.thesis:
            real_crews(arguments, workers)
            other_crews(arguments, workers)


if __name__ == "__main__":
    main()
