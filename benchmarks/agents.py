"""Beam search with its learned guide and with the hand-made one, narrow and wide."""

from recording import parser, publish

from dbpartition.cli.catalogue import load_agent
from dbpartition.harness.formats import TRACK
from dbpartition.harness.pages import markdown_table
from dbpartition.harness.report import Report, evaluate
from dbpartition.harness.suites import Suite, frozen_suite
from dbpartition.harness.tables import milliseconds, percent
from dbpartition.runtime.workers import Workers

BEAMS = "beam,width=16", "beam,guide=hand,width=16", "beam", "beam,guide=hand"
SIZES = 8, 12, 20
BOATS = 100


def judge(names: tuple[str, ...], suite: Suite, workers: Workers | None = None) -> Report:
    return evaluate({name: load_agent(name) for name in names}, suite, workers, baselines=False)


def main() -> None:
    arguments = parser(__doc__).parse_args()
    reports = [judge(BEAMS, frozen_suite(f"real-{size}-v1", BOATS)) for size in SIZES]
    rows = [
        [
            row["track"],
            name,
            *(percent(report.rows[name]["within_two"]) for report in reports),
            milliseconds(row),
        ]
        for name, row in reports[-1].everyone.items()
    ]
    header = [TRACK, "Agent", *(f"Within two %, {size}" for size in SIZES), f"ms a boat, {SIZES[-1]}"]
    publish(arguments, "agents.md", "beams", markdown_table(header, rows))


if __name__ == "__main__":
    main()
