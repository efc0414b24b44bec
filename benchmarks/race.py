"""The agents for any puzzle: the race suites' references, CP-SAT beside the others, small races, and stock models."""

import argparse
from pathlib import Path

from agents import judge
from recording import DOCS, parser, publish

from dbpartition import Rules
from dbpartition.cli.catalogue import load_agent
from dbpartition.core.generators import Generator
from dbpartition.core.race import RaceGenerator, race_rules
from dbpartition.harness.formats import TRACK
from dbpartition.harness.pages import markdown_table
from dbpartition.harness.plots import plot_quality_against_time
from dbpartition.harness.reference import reference_for
from dbpartition.harness.report import evaluate
from dbpartition.harness.suites import drawn_suite, frozen_suite
from dbpartition.harness.tables import milliseconds, number, percent

SUITES = "race-repair-v1", "race-shuffled-v1"
HAND_MADE = "random", "greedy", "lookahead", "mcts,guide=hand", "beam,guide=hand,width=64", "beam,guide=hand"
SOLVERS = "cpsat,work=0.05", "cpsat,work=0.2", "cpsat"
SOLVER_BOATS = 150


def references(arguments: argparse.Namespace) -> None:
    rows = []
    for name in SUITES:
        reference = reference_for(frozen_suite(name))
        shares = reference.error_proven.mean(), reference.wholly_proven.mean()
        rows.append(
            [
                name,
                *(number(100 * share, 1) for share in shares),
                number(reference.episodes.lengths.mean()),
            ]
        )
    header = ["Suite", "Least error proven %", "Fewest swaps proven %", "Swaps of the reference"]
    publish(arguments, "race.md", "references", markdown_table(header, rows), timed=False)


def solvers(arguments: argparse.Namespace) -> None:
    names = *HAND_MADE, *SOLVERS
    repair, shuffled = (judge(names, frozen_suite(name, SOLVER_BOATS)) for name in SUITES)
    rows = [
        [
            repair.rows[name]["track"],
            name,
            *(
                cell
                for row in (repair.rows[name], shuffled.rows[name])
                for cell in (percent(row["within_two"]), percent(row["solved"]), milliseconds(row))
            ),
        ]
        for name in repair.everyone
    ]
    header = [
        TRACK,
        "Agent",
        *(
            f"{suite}: {figure}"
            for suite in ("Repair", "Shuffled")
            for figure in ("within two %", "solved %", "ms")
        ),
    ]
    publish(arguments, "race.md", "solvers", markdown_table(header, rows))
    if arguments.record:
        panels = {f"The first {SOLVER_BOATS} of {one.suite['name']}": one.rows for one in (repair, shuffled)}
        plot_quality_against_time(panels, DOCS / "images" / "race-quality-time.png")


def small(arguments: argparse.Namespace) -> None:
    """The second kind has few bars to prune by, and no perfect seating to stop at."""
    kinds = {
        "8 seats and 2 reserves, shuffled": (RaceGenerator(8, 2, "shuffled"), race_rules(8)),
        "10 seats by moments, with sides alone and no tolerance": (
            Generator("realistic", 10, unit="kg"),
            Rules(0, balance="moments"),
        ),
    }
    rows = []
    for kind, (generator, rules) in kinds.items():
        report = judge(("exact", "cpsat", "lookahead", "random"), drawn_suite(generator, rules, 30))
        rows += [
            [kind, row["track"], agent, percent(row["within_two"]), milliseconds(row, "cpu_ms_per_boat")]
            for agent, row in report.everyone.items()
        ]
    publish(
        arguments,
        "race.md",
        "small",
        markdown_table(["Boats", TRACK, "Agent", "Within two %", "CPU ms a boat"], rows),
    )


def stock(arguments: argparse.Namespace) -> None:
    agents = {"random": load_agent("random")} | {
        run.name: load_agent(str(run), trust=True) for run in arguments.runs
    }
    rows = [
        [row["track"], agent, *(percent(row[name]) for name in ("within_two", "legal", "solved"))]
        for agent, row in evaluate(agents, frozen_suite(SUITES[0]), baselines=False).everyone.items()
    ]
    header = [TRACK, "Agent", "Within two %", "Legal %", "Solved %"]
    publish(arguments, "race.md", "stock", markdown_table(header, rows), timed=False)


def main() -> None:
    parts = {part.__name__: part for part in (references, solvers, small, stock)}
    options = parser(__doc__)
    options.add_argument("part", choices=parts)
    options.add_argument("runs", type=Path, nargs="*", help="for stock: runs of the race configs")
    arguments = options.parse_args()
    parts[arguments.part](arguments)


if __name__ == "__main__":
    main()
