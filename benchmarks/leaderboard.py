"""Play agents on the frozen suites, and put their rows on the leaderboard. All other rows stay as they are.

With no agent, it only writes the pages again from leaderboard.jsonl.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from recording import DOCS, parser, publish

from dbpartition import InputError
from dbpartition.cli.catalogue import load_agent, search_working_folder
from dbpartition.harness import thesis
from dbpartition.harness.formats import TRACK
from dbpartition.harness.pages import machine, markdown_table
from dbpartition.harness.plots import plot_quality_against_time, plot_swaps_allowed
from dbpartition.harness.report import evaluate
from dbpartition.harness.results import Row, track_rank
from dbpartition.harness.suites import frozen_suite, frozen_suites
from dbpartition.harness.tables import interval, milliseconds, number, percent
from dbpartition.runtime.files import write_atomically

STORE = Path(__file__).with_name("leaderboard.jsonl")
KEPT = (
    "track", "within_two", "within_two_low", "within_two_high", "best_balance", "legal", "swaps_all",
    "cpu_ms_per_boat", "batched",
)  # fmt: skip
PLOTTED = "real-20-v1", "race-repair-v1"
HEADLINE_SUITES = "thesis-v1", *PLOTTED
HEADLINE_AGENTS = {
    "random": "No",
    "dqn": "Yes",
    "pairs": "Yes",
    "heuristic": "No",
    "lookahead": "No",
    "scalable": "Yes",
    "gauge": "Yes",
    "mcts,guide=hand": "No",
    "exact": "No",
}
"""Those in the README, and whether each is learned."""
PUBLISHED = {"dqn": thesis.COMPARISON["prl"], "heuristic": thesis.COMPARISON["heuristic"]}

Board = dict[tuple[str, str], Row]
"""A row for each suite and agent."""


def stored() -> Board:
    rows = map(json.loads, STORE.read_text().splitlines())
    return {(row["suite"], row["agent"]): row for row in rows}


def revision() -> str:
    """That of the checkout, marked if the package differs from it."""

    def git(*arguments: str) -> str:
        return subprocess.check_output(["git", *arguments], cwd=DOCS.parent, text=True).strip()

    return git("rev-parse", "--short=7", "HEAD") + "+" * bool(git("status", "--porcelain", "dbpartition"))


def measured(label: str, agent: object, suite: str) -> Row:
    report = evaluate({label: agent}, frozen_suite(suite), baselines=False)  # type: ignore[dict-item]
    row = {"suite": suite, "agent": label} | {key: report.rows[label][key] for key in KEPT}
    row |= {"revision": revision(), "machine": machine()}
    return row | ({"shares": report.best_by_swaps[label]["shares"]} if suite in PLOTTED else {})


def ranked(board: Board, suite: str) -> list[Row]:
    rows = [row for row in board.values() if row["suite"] == suite]
    return sorted(rows, key=lambda row: (track_rank(row), -row["within_two"], row["agent"]))


def suite_table(rows: list[Row]) -> str:
    header = [
        TRACK,
        "Agent",
        "Within two %",
        "95% interval",
        "Best balance %",
        "Legal %",
        "Swaps",
        "CPU ms a boat",
    ]
    cells = [
        [
            *(row["track"], row["agent"], percent(row["within_two"]), interval(row, "within_two")),
            *(percent(row["best_balance"]), percent(row["legal"]), number(row["swaps_all"])),
            *(milliseconds(row, "cpu_ms_per_boat"), row["revision"]),
        ]
        for row in rows
    ]
    return markdown_table([*header, "Revision"], cells)


def headline_table(board: Board) -> str:
    def figure(suite: str, agent: str, name: str = "within_two") -> str:
        return percent(board.get((suite, agent), {}).get(name))

    # Every boat of the thesis's has a perfect seating, so its best balance is its share solved.
    cells = [
        [
            *(row["track"], agent, learned, *(figure(suite, agent) for suite in HEADLINE_SUITES)),
            figure("thesis-v1", agent, "best_balance"),
            number(PUBLISHED[agent].solved, 1) if agent in PUBLISHED else "-",
        ]
        for agent, learned in HEADLINE_AGENTS.items()
        if (row := board.get(("thesis-v1", agent)))
    ]
    header = [TRACK, "Agent", "Learned", "Thesis's boats", "Real crews of 20", "Race repairs"]
    return markdown_table([*header, "Thesis's boats, solved %", "In the thesis"], cells)


def draw(board: Board) -> None:
    for plot, needed, name in (
        (plot_swaps_allowed, "shares", "swaps-allowed.png"),
        (plot_quality_against_time, "cpu_ms_per_boat", "quality-time.png"),
    ):
        panels = {
            suite: {
                row["agent"]: row | {"ms_per_boat": row["cpu_ms_per_boat"]}
                for row in ranked(board, suite)
                if row.get(needed)
            }
            for suite in PLOTTED
        }
        plot(panels, DOCS / "images" / name)


def play(arguments: argparse.Namespace, board: Board) -> None:
    """A suite that the agent refuses is passed over, unless it was asked for."""
    for name in arguments.agents:
        label, agent = arguments.name or name, load_agent(name, arguments.trust)
        for suite in arguments.suite or frozen_suites():
            try:
                board[suite, label] = measured(label, agent, suite)
            except InputError as refusal:
                if arguments.suite:
                    raise
                print(f"{suite}: {refusal}", file=sys.stderr)
            else:
                print(
                    f"{suite}: {label} scores {percent(board[suite, label]['within_two'])}", file=sys.stderr
                )
            if arguments.record:
                write_atomically(STORE, "".join(json.dumps(board[key]) + "\n" for key in sorted(board)))


def main() -> None:
    options = parser(__doc__)
    options.add_argument("agents", nargs="*", help="as for evaluate's --agent")
    options.add_argument(
        "--suite", action="append", choices=frozen_suites(), help="by default, all that it can play"
    )
    options.add_argument("--name", help="what to call one agent's rows")
    options.add_argument("--trust", action="store_true", help="as for evaluate")
    arguments = options.parse_args()
    if arguments.name and len(arguments.agents) != 1:
        options.error("--name is for one agent")
    search_working_folder()
    try:
        play(arguments, board := stored())
    except InputError as error:
        raise SystemExit(f"Error: {error}") from None
    for suite in arguments.suite or frozen_suites():
        publish(arguments, "leaderboard.md", suite, suite_table(ranked(board, suite)), timed=False)
    machines = "; ".join(sorted({row["machine"] for row in board.values()}))
    publish(arguments, "leaderboard.md", "machines", f"Measured on {machines}.", timed=False)
    publish(arguments, "../README.md", "headline", headline_table(board), timed=False)
    if arguments.record:
        draw(board)


if __name__ == "__main__":
    main()
