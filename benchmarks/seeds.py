"""How far the shipped agents' scores depend on the training seed. It trains all but seed 0, which is shipped."""

from pathlib import Path

from agents import judge
from recording import parser, publish

from dbpartition.harness.formats import TRACK
from dbpartition.harness.pages import markdown_table
from dbpartition.harness.suites import frozen_suite
from dbpartition.harness.tables import percent
from dbpartition.learn.train.configs import read_config
from dbpartition.learn.train.phases import train_phase
from dbpartition.learn.train.runs import Run
from dbpartition.runtime.workers import Workers

SEEDS = {"dqn": 2, "prl": 2, "scalable": 3}
FURTHER_SUITES = {"scalable": [f"real-{size}-v1" for size in (8, 10, 12, 16, 20)]}

Seeds = dict[str, list[str]]
"""For each agent, what ``--agent`` would be given for each of its training seeds."""


def run_of(name: str, seed: int, out: Path) -> Run:
    config, run = read_config(name, seed=seed), Run(out / f"{name}-seed{seed}")
    if not run.config_path.exists():
        return Run.create(config, name, run.folder)
    if run.config != config:
        raise SystemExit(f"{run.folder} was not trained from today's {name}.yml.")
    return run


def trained_seeds(out: Path, workers: Workers) -> Seeds:
    """A run that ``out`` holds already goes on from its checkpoint, or is used as it is."""
    runs = {name: [run_of(name, seed, out) for seed in range(1, count)] for name, count in SEEDS.items()}
    workers.map(
        train_phase, [(run, env_id) for group in runs.values() for run in group for env_id in run.env_ids]
    )
    return {name: [name, *(str(run.folder) for run in group)] for name, group in runs.items()}


def row_of(agent: str, runs: list[str], suite: str, workers: Workers) -> list[object]:
    rows = judge(tuple(runs), frozen_suite(suite), workers).rows
    scores = [row["within_two"] for row in rows.values()]
    spread = sum(scores) / len(scores), min(scores), max(scores)
    return [rows[agent]["track"], agent, suite, len(runs), *map(percent, spread)]


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--jobs", type=int, default=2)
    options.add_argument("--out", type=Path, default=Path("runs/seeds"))
    arguments = options.parse_args()
    with Workers(arguments.jobs) as workers:
        rows = [
            row_of(agent, runs, suite, workers)
            for agent, runs in trained_seeds(arguments.out, workers).items()
            for suite in ("thesis-v1", *FURTHER_SUITES.get(agent, []))
        ]
    header = [TRACK, "Agent", "Suite", "Seeds", "Mean within two %", "Lowest", "Highest"]
    publish(arguments, "agents.md", "seeds", markdown_table(header, rows), timed=False)


if __name__ == "__main__":
    main()
