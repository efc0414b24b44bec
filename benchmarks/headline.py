"""The README's figures, with intervals over training seeds. It trains all but seed 0, which is shipped."""

from pathlib import Path

from agents import NEVER_REVISITING, SIZES, judge
from recording import parser, publish

from dbpartition.harness.pages import markdown_table
from dbpartition.harness.report import Report
from dbpartition.harness.statistics import columns, interquartile_mean
from dbpartition.harness.suites import frozen_suite
from dbpartition.harness.tables import estimate, number
from dbpartition.learn.train.configs import read_config
from dbpartition.learn.train.phases import train_phase
from dbpartition.learn.train.runs import Run
from dbpartition.runtime.workers import Workers

SEEDS = {"dqn": 2, "prl": 2, "scalable": 3}
EIGHT_ONLY = ("dqn", "prl")
SEES = {
    "random": "The masks",
    "heuristic": "One swap ahead",
    NEVER_REVISITING: "That, and where it has been",
    "greedy": "The same",
    "dqn": "The picture alone",
    "prl": "The picture alone",
    "scalable": "As greedy, and how today's swaps match the gap left",
    "exact": "Everything",
}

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
    runs = {name: [run_of(name, seed, out) for seed in range(1, SEEDS.get(name, 1))] for name in SEES}
    workers.map(
        train_phase, [(run, env_id) for group in runs.values() for run in group for env_id in run.env_ids]
    )
    return {name: [name, *(str(run.folder) for run in group)] for name, group in runs.items()}


def judge_seeds(seeds: Seeds, suite: str, workers: Workers) -> Report:
    return judge(tuple(run for runs in seeds.values() for run in runs), frozen_suite(suite), workers)


def over_seeds(report: Report, runs: list[str], name: str, scale: float = 100, decimals: int = 1) -> str:
    if runs[0] not in report.rows:
        return "-"
    values = [report.rows[run][name] for run in runs]
    if len(runs) == 1:
        return number(scale * values[0], decimals)
    return estimate(columns(name, interquartile_mean(values)), name, scale, f".{decimals}f")


def headline_table(seeds: Seeds, thesis: Report, real: Report) -> str:
    rows = [
        [
            agent,
            SEES[agent],
            SEEDS.get(agent, "-"),
            over_seeds(thesis, runs, "within_two"),
            over_seeds(real, runs, "within_two"),
            over_seeds(thesis, runs, "solved"),
            f"{theirs.solved:.1f}" if (theirs := thesis.published(agent)) else "-",
            over_seeds(thesis, runs, "swaps_solved", 1, 2),
        ]
        for agent, runs in seeds.items()
    ]
    header = ["Agent", "What it sees", "Seeds", "Within two %, thesis's boats", "Real crews of 20"]
    return markdown_table([*header, "Solved %", "In the thesis", "Swaps when solved"], rows)


def real_table(runs: list[str], reports: dict[int, Report]) -> str:
    rows = [
        [
            size,
            over_seeds(report, runs, "within_two"),
            over_seeds(report, runs, "best_balance", decimals=2),
            over_seeds(report, runs, "swaps_all", 1, 2),
        ]
        for size, report in reports.items()
    ]
    return markdown_table(["Paddlers", "Within two %", "Best balance %", "Swaps"], rows)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--jobs", type=int, default=2)
    options.add_argument("--out", type=Path, default=Path("runs/headline"))
    arguments = options.parse_args()
    with Workers(arguments.jobs) as workers:
        seeds = trained_seeds(arguments.out, workers)
        thesis = judge_seeds(seeds, "thesis-v1", workers)
        any_size = {agent: runs for agent, runs in seeds.items() if agent not in EIGHT_ONLY}
        real = {
            size: judge_seeds(
                any_size if size == 20 else {"scalable": seeds["scalable"]}, f"real-{size}-v1", workers
            )
            for size in SIZES
        }
    publish(arguments, "../README.md", "headline", headline_table(seeds, thesis, real[20]), timed=False)
    publish(arguments, "agents.md", "seeds", real_table(seeds["scalable"], real), timed=False)


if __name__ == "__main__":
    main()
