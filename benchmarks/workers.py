"""A sweep on two workers against one, on local cores and on Ray, and what a task costs by itself."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml
from recording import parser, publish

from dbpartition.harness.pages import markdown_table
from dbpartition.runtime.workers import Workers

PAYLOAD = bytes(300_000)  # About a policy's zip.


def sweep_seconds(timesteps: int, *options: str) -> float:
    """The whole command, with its start-up and its report."""
    grid = {"configs": ["future/dqn"], "seeds": [0, 1], "set": {"n_timesteps": timesteps}}
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "grid.yml").write_text(yaml.safe_dump(grid))
        start = time.perf_counter()
        command = [sys.executable, "-m", "dbpartition", "sweep", "grid.yml", *options]
        subprocess.run(command, cwd=scratch, check=True, capture_output=True)
        return time.perf_counter() - start


def task_costs(ray: str | None) -> list[str]:
    """Seconds until a fresh worker has imported the training code, then milliseconds for a task that only echoes."""

    def load() -> None:
        import dbpartition.experiments.sweep  # noqa: F401

    start = time.perf_counter()
    with Workers(2, ray) as workers:
        workers.map(load, [()] * 2)
        ready = time.perf_counter()
        for _ in range(200):
            workers.map(bytes, [(PAYLOAD,)])
        return [f"{ready - start:.1f}", f"{(time.perf_counter() - ready) / 200 * 1000:.1f}"]


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--timesteps", type=int, default=900_000, help="for each of the two cells")
    arguments = options.parse_args()
    one = sweep_seconds(arguments.timesteps, "--jobs", "1")
    rows = [["--jobs 1", f"{one:.0f}", "1.00", "-", "-"]]
    for ray in (None, "local"):
        flags = ["--jobs", "2", *(["--ray", ray] if ray else [])]
        two = sweep_seconds(arguments.timesteps, *flags)
        rows.append([" ".join(flags), f"{two:.0f}", f"{one / two:.2f}", *task_costs(ray)])
    header = ["Workers", "Seconds for the sweep", "Speed-up", "Seconds to start", "ms a task"]
    table = (
        f"Two cells of `future/dqn`, {arguments.timesteps:,} steps each.\n\n{markdown_table(header, rows)}"
    )
    publish(arguments, "sweeps.md", "workers", table)


if __name__ == "__main__":
    main()
