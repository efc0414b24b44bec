"""The networks gauge and pairs: over seeds, on a gauge never trained on, as a guide, with no memory; and quick."""

import argparse
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from agents import judge
from recording import parser, publish

from dbpartition import Boats, Gauge, Rules, load_policy
from dbpartition.agents.rollout import play
from dbpartition.cli.catalogue import load_agent
from dbpartition.core.race import RaceGenerator, race_rules
from dbpartition.core.shipped import shipped_configs
from dbpartition.core.swaps import Swaps
from dbpartition.envs.observations import pictures
from dbpartition.harness.formats import TRACK
from dbpartition.harness.pages import markdown_table
from dbpartition.harness.report import evaluate
from dbpartition.harness.suites import drawn_suite, frozen_suite, frozen_suites
from dbpartition.harness.tables import milliseconds, number, percent

PAGE = "networks.md"
RACES = "race-repair-v1", "race-shuffled-v1"
GUIDED_BOATS, UNSEEN_BOATS = 100, 150
GUIDED = (
    "random", "gauge", "beam,guide=gauge,width=2", "beam,guide=gauge,width=16", "beam,guide=hand,width=64",
    "beam,guide=hand", "cpsat",
)  # fmt: skip


def seeds(arguments: argparse.Namespace) -> None:
    """Seed 0 is the shipped network, and the runs are the others."""
    names = "gauge", *map(str, arguments.runs)
    rows = []
    for suite in frozen_suites():
        scores = judge(("random", *names), frozen_suite(suite)).rows
        least = min(scores[name]["best_balance"] for name in names)
        within_two = (percent(row["within_two"]) for row in scores.values())
        rows.append([scores["gauge"]["track"], suite, *within_two, number(100 * least)])
    header = [
        TRACK,
        "Suite",
        "random",
        *(f"Seed {seed}" for seed in range(len(names))),
        "Lowest best balance %",
    ]
    publish(arguments, PAGE, "seeds", markdown_table(header, rows), timed=False)


def unseen(arguments: argparse.Namespace) -> None:
    power = Gauge("power", [1, -1] * 10, "power", tolerance=20)
    rules = replace(race_rules(), extra_gauges=[*race_rules().extra_gauges, power])
    report = judge(
        ("random", "greedy", "lookahead", "gauge"), drawn_suite(RaceGenerator(), rules, UNSEEN_BOATS)
    )
    rows = [
        [row["track"], agent, percent(row["within_two"]), percent(row["solved"])]
        for agent, row in report.everyone.items()
    ]
    header = [TRACK, "Agent", "Within two %", "Solved %"]
    publish(arguments, PAGE, "unseen", markdown_table(header, rows), timed=False)


def guide(arguments: argparse.Namespace) -> None:
    reports = [judge(GUIDED, frozen_suite(suite, GUIDED_BOATS)) for suite in RACES]
    rows = []
    for name, own in reports[0].everyone.items():
        both = [report.everyone[name] for report in reports]
        cells = [(percent(row["within_two"]), milliseconds(row, "cpu_ms_per_boat")) for row in both]
        rows.append([own["track"], name, *cells[0], *cells[1]])
    header = ["Repair: within two %", "Repair: CPU ms", "Shuffled: within two %", "Shuffled: CPU ms"]
    publish(arguments, PAGE, "guide", markdown_table([TRACK, "Agent", *header], rows))


def train_quick(folder: str, seed: int) -> tuple[Path, float]:
    """The zip of the stock Zoo's script, and the CPU seconds of its whole process."""
    command = [sys.executable, "-m", "rl_zoo3.train", "--algo", "dqn", "--gym-packages", "dbpartition"]
    command += ["--env", "DragonBoat-v0", "--conf-file", str(shipped_configs()["quick"]), "--seed", str(seed)]
    before = os.times()
    subprocess.run([*command, "--log-interval", "5000"], cwd=folder, check=True, capture_output=True)
    seconds = sum(os.times()[2:4]) - sum(before[2:4])
    return Path(folder, "logs", "dqn", f"DragonBoat-v0_{seed + 1}", "DragonBoat-v0.zip"), seconds


class Memoryless:
    """Plays as the thesis's networks did: by ``predict`` on each picture alone, so it may go round in a loop."""

    batched = True

    def __init__(self, source: str | Path) -> None:
        self.player = load_policy(source)
        self.track = self.player.track

    def solve(self, boats: Boats, rules: Rules) -> list[Swaps]:
        return play(boats, rules, lambda playing, seatings: self.player.predict(pictures(seatings))[0])


def memoryless(arguments: argparse.Namespace) -> None:
    agents = {"random": load_agent("random"), "pairs": Memoryless("pairs")}
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(3):
            path, seconds[f"quick, seed {seed}"] = train_quick(folder, seed)
            agents[f"quick, seed {seed}"] = Memoryless(path)
    rows = [
        [
            row["track"],
            agent,
            percent(row["solved"]),
            percent(row["within_two"]),
            number(seconds.get(agent), 0),
        ]
        for agent, row in evaluate(agents, frozen_suite("thesis-v1"), baselines=False).everyone.items()
    ]
    header = [TRACK, "Network", "Solved %", "Within two %", "CPU seconds of the command"]
    publish(arguments, PAGE, "memoryless", markdown_table(header, rows))


def main() -> None:
    parts = {part.__name__: part for part in (seeds, unseen, guide, memoryless)}
    options = parser(__doc__)
    options.add_argument("part", choices=parts)
    options.add_argument(
        "runs", type=Path, nargs="*", help="for seeds: runs of gauge with the seeds 1, 2 and so on"
    )
    arguments = options.parse_args()
    parts[arguments.part](arguments)


if __name__ == "__main__":
    main()
