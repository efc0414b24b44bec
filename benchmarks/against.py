"""This checkout beside an earlier commit: the same episodes and answers, the speed of a step, and the first start."""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from recording import parser, publish

from dbpartition.harness.pages import markdown_table

ROOT = Path(__file__).parents[1]
ROUNDS = 3


def run(tree: Path, *arguments: object, **settings: str) -> str:
    environment = os.environ | {"PYTHONPATH": str(tree), "OMP_NUM_THREADS": "1"} | settings
    return subprocess.check_output(
        [sys.executable, *map(str, arguments)], cwd=tree, env=environment, text=True
    )


def probe(tree: Path, question: str) -> dict:
    return json.loads(run(tree, Path(__file__).with_name("probe.py"), question))


def first_evaluation(tree: Path) -> float:
    """CPU seconds, with no compiled code in the cache."""
    with tempfile.TemporaryDirectory() as cache:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        run(tree, "-m", "dbpartition", "evaluate", "--agent", "heuristic", NUMBA_CACHE_DIR=cache)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def steps(arguments: argparse.Namespace, trees: tuple[Path, Path]) -> None:
    earlier, now = (probe(tree, "behaviour") for tree in trees)
    # The two take turns, so that a busy spell slows both.
    rounds = [[probe(tree, "speed") for tree in trees] for _ in range(ROUNDS)]
    rows = []
    for name in rounds[0][0]:
        before, after = np.median([[speeds[name] for speeds in turn] for turn in rounds], axis=0)
        rows.append(
            [name, "yes" if earlier[name] == now[name] else "NO", *(f"{r:.2f}" for r in after / before)]
        )
    policies = [name for name in earlier if name not in rounds[0][0]]
    alike = [name for name in policies if earlier[name] == now[name]]
    table = markdown_table(["Environment", "Same episodes", "Speed, batched", "Speed, single"], rows)
    summary = (
        f"Speeds are multiples of those at {arguments.commit}. "
        f"Of its {len(policies)} shipped policies, {len(alike)} make the very same swaps."
    )
    publish(arguments, "speed.md", "against", f"{table}\n\n{summary}")
    sys.exit(any(earlier[name] != now[name] for name in earlier))


def start(arguments: argparse.Namespace, trees: tuple[Path, Path]) -> None:
    for tree in trees:
        run(tree, "-m", "compileall", "-q", "dbpartition")  # As an install does.
    before, after = np.median([[first_evaluation(tree) for tree in trees] for _ in range(ROUNDS)], axis=0)
    summary = (
        f"With nothing compiled yet, `evaluate --agent heuristic` takes {after:.1f} CPU seconds, "
        f"against {before:.1f} at {arguments.commit}."
    )
    publish(arguments, "speed.md", "start", summary, timed=False)


def main() -> None:
    parts = {"steps": steps, "start": start}
    options = parser(__doc__)
    options.add_argument("commit")
    options.add_argument("part", choices=parts)
    arguments = options.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", arguments.commit, "dbpartition"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        parts[arguments.part](arguments, (Path(folder), ROOT))


if __name__ == "__main__":
    main()
