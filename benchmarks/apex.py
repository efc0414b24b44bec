"""Ape-X: the time to a fixed score on one core and on two, and what a run of 150,000 steps solves."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import torch as th
from recording import parser, publish

from dbpartition import Rules
from dbpartition.core.generators import VALIDATION, Generator, stream
from dbpartition.harness.pages import markdown_table
from dbpartition.harness.reference import reference_for
from dbpartition.harness.report import evaluate
from dbpartition.harness.running import run_agents
from dbpartition.harness.suites import Batch, Suite, frozen_suite
from dbpartition.harness.tables import number
from dbpartition.learn.load.players import load_player
from dbpartition.learn.train.configs import read_config
from dbpartition.learn.train.phases import build
from dbpartition.learn.train.runs import Run
from dbpartition.runtime.workers import Workers

ENV_ID = "DragonBoatAnySize-v0"
STEPS = 150_000
SCORE = 0.85
SEEDS = (0, 1, 2)


def new_model(seed: int, workers: Workers, scratch: str) -> Any:
    run = Run.create(read_config("apex", seed=seed), "apex", Path(tempfile.mkdtemp(dir=scratch)))
    _, model = build(run, ENV_ID, "cpu")
    model.workers = workers
    return model


def steps_to_score(model: Any) -> int:
    """The first turn after which the score is reached. It is the same on any workers, so a race needs no checks."""
    boats = Generator(paddlers=20)(stream(VALIDATION, 1), 500, Rules())
    suite = Suite([Batch(range(len(boats)), boats, Rules())], {})
    reference = reference_for(suite)

    def below_score(*_: Any) -> bool:
        played = run_agents({"apex": model.policy.player()}, suite)["apex"]
        return reference.within_two(played).mean() < SCORE

    model.learn(STEPS, below_score, log_interval=None)
    if model.num_timesteps >= STEPS:
        raise SystemExit(f"The score was not reached in {STEPS:,} steps.")
    return model.num_timesteps


def seconds_to(steps: int, model: Any) -> float:
    start = time.perf_counter()
    model.learn(STEPS, lambda *_: model.num_timesteps < steps, log_interval=None)
    return time.perf_counter() - start


def race(scratch: str) -> str:
    goals = [steps_to_score(new_model(seed, Workers(), scratch)) for seed in SEEDS]
    cores = sorted(os.sched_getaffinity(0))
    rows = []
    for label, count, ray in (("One core", 1, None), ("Two cores", 2, None), ("Two cores, Ray", 2, "local")):
        os.sched_setaffinity(0, cores[:count])
        start = time.perf_counter()
        with Workers(count, ray) as workers:
            seconds_to(1, new_model(0, workers, scratch))
            ready = time.perf_counter() - start
            seconds = [
                seconds_to(goal, new_model(seed, workers, scratch))
                for seed, goal in zip(SEEDS, goals, strict=True)
            ]
        rows.append((label, seconds, ready))
    alone = rows[0][1]
    cells = [
        [
            label,
            ", ".join(f"{one:.1f}" for one in seconds),
            f"{median(slow / fast for slow, fast in zip(alone, seconds, strict=True)):.2f}",
            f"{ready:.1f}",
        ]
        for label, seconds, ready in rows
    ]
    header = ["Run on", "Seconds to the score, by seed", "Median speed-up", "Seconds to start first"]
    steps = ", ".join(f"{goal:,}" for goal in goals)
    score = (
        f"The score is {SCORE:.0%} within two on 500 planted validation boats of 20. It took {steps} steps."
    )
    return f"{score}\n\n{markdown_table(header, cells)}"


def short_run(scratch: str) -> str:
    train = [
        sys.executable,
        "-m",
        "dbpartition",
        "train",
        "apex",
        "-n",
        str(STEPS),
        "--jobs",
        "2",
        "--out",
        "run",
    ]
    subprocess.run(train, cwd=scratch, check=True, capture_output=True)
    report = evaluate({"apex": load_player(Path(scratch) / "run")}, frozen_suite("thesis-v1"))
    rows = [
        [
            row["track"],
            agent,
            number(100 * row["within_two"]),
            number(100 * row["solved"]),
            number(row["swaps_solved"]),
        ]
        for agent, row in report.everyone.items()
    ]
    return markdown_table(["Track", "Agent", "Within two %", "Solved %", "Swaps, solved"], rows)


def main() -> None:
    arguments = parser(__doc__).parse_args()
    th.set_num_threads(1)
    th.set_flush_denormal(True)
    with tempfile.TemporaryDirectory() as scratch:
        publish(arguments, "sweeps.md", "apex-race", race(scratch))
        publish(arguments, "sweeps.md", "apex-run", short_run(scratch), timed=False)


if __name__ == "__main__":
    main()
