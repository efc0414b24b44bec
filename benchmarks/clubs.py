"""Invented clubs, and running the command on them as a coach would."""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "coach-benchmarks.md"


def write_club(path, seed, size):
    """Write a roster, and return the options that go with it."""
    rng = random.Random(seed)
    unit, per_kg = rng.choice([("kg", 1), ("kg", 1), ("lb", 2.2046)])
    decimals, one_sided, detailed = rng.choice([0, 1]), rng.choice([0.3, 0.6, 0.8]), rng.random() < 0.5
    rows = []
    for index in range(size):
        woman = index % 2
        weight = max(45, rng.gauss(64, 9) if woman else rng.gauss(84, 12)) * per_kg
        row = {
            "name": f"Paddler {index + 1}",
            f"weight ({unit})": round(weight, decimals),
            "side": rng.choice(["left", "right"]) if rng.random() < one_sided else "either",
            "role": {0: "steer", 1: "drummer", 2: "steer", 3: "drummer", 5: "steer"}.get(index % 22, ""),
            "gender": "F" if woman else "M",
        }
        if detailed:
            seconds = round(rng.gauss(140 if woman else 130, 9))
            row["height (cm)"] = round(rng.gauss(166 if woman else 180, 7))
            row["time trial"] = f"{seconds // 60}:{seconds % 60:02}"
            row["stroke"] = "yes" if rng.random() < 0.12 else ""
        rows.append(row)
    with open(path, "w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return ["--crew", "mixed"] * (seed % 3 == 0) + ["--trim", "30lb"] * (seed % 4 == 0)


@dataclass
class Run:
    seconds: float
    megabytes: float
    status: int
    result: dict | None
    message: str


def run(*arguments):
    """Time ``python ARGUMENTS`` from start to exit."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        start = time.perf_counter()
        process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        out.seek(0), err.seek(0)
        printed, message = out.read(), err.read().decode()
    return Run(seconds, usage.ru_maxrss / 1024, process.returncode, json.loads(printed or "null"), message)


def command(*arguments):
    return run("-m", "dbpartition", *arguments, "--format", "json")


def succeeded(*arguments):
    outcome = command(*arguments)
    if outcome.status:
        sys.exit(f"{arguments} failed: {outcome.message}")
    return outcome
