"""The CPU seconds of the first evaluation after an install, when Numba has compiled nothing yet."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from recording import parser, publish

ROOT = Path(__file__).parents[1]
ROUNDS = 3


def cpu_seconds(*arguments: str) -> float:
    """Run a module of Python on one core, with an empty cache of compiled code."""
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"NUMBA_CACHE_DIR": cache, "OMP_NUM_THREADS": "1"}
        before = os.times()
        subprocess.check_output([sys.executable, "-m", *arguments], cwd=ROOT, env=environment)
        after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main() -> None:
    arguments = parser(__doc__).parse_args()
    cpu_seconds("compileall", "-q", "dbpartition")  # As an install does.
    seconds = median(cpu_seconds("dbpartition", "evaluate", "--agent", "heuristic") for _ in range(ROUNDS))
    summary = f"With nothing compiled yet, `evaluate --agent heuristic` takes {seconds:.1f} CPU seconds."
    publish(arguments, "speed.md", "start", summary, timed=False)


if __name__ == "__main__":
    main()
