"""Copy finished runs into the package as its shipped policies, and tabulate what each cost to train."""

import json
import tempfile
import time
from pathlib import Path

import torch as th
from recording import parser, publish

from dbpartition.harness.curves import read_curves, total_seconds
from dbpartition.harness.pages import markdown_table
from dbpartition.learn.load.zips import export, read_policy
from dbpartition.learn.train.configs import read_config, without_guard
from dbpartition.learn.train.phases import build
from dbpartition.learn.train.runs import Run
from dbpartition.runtime.files import write_atomically

POLICIES = Path(__file__).parents[1] / "dbpartition" / "policies"
COSTS = Path(__file__).with_name("training-costs.json")
TIMED_SHARE = 0.01
ANY_SIZE = "DragonBoatAnySize-v0"


def ship(name: str, run: Run) -> None:
    if len(run.env_ids) > 1:
        for path in run.folder.glob("*.zip"):
            write_atomically(POLICIES / name / path.name, path.read_bytes())
        return
    # Any-size weights suit any frame of seats. Stock loaders check the spaces, so give them the default's.
    [env_id] = run.env_ids
    with tempfile.TemporaryDirectory() as scratch:
        config = read_config(run.config_path, {"env_kwargs.paddlers": [20]} if env_id == ANY_SIZE else {})
        _, model = build(Run.create(config, name, Path(scratch)), env_id, "cpu")
        model.policy.load_state_dict(read_policy(run.zip_path(env_id)).state_dict())
        export(model, POLICIES / f"{name}.zip")


def minutes_from_a_share(name: str) -> float:
    """Train ``TIMED_SHARE`` of each phase's steps, once the replay buffer has begun to fill, and scale up."""
    th.set_num_threads(1)
    th.set_flush_denormal(True)
    seconds = 0.0
    with tempfile.TemporaryDirectory() as scratch:
        run = Run.create(read_config(name), name, Path(scratch))
        for env_id in run.env_ids:
            experiment, model = build(run, env_id, "cpu")
            model.learn(getattr(model, "learning_starts", 0) + 2 * model.n_envs, log_interval=None)
            start, before = time.process_time(), model.num_timesteps
            model.learn(
                int(TIMED_SHARE * experiment.n_timesteps), log_interval=None, reset_num_timesteps=False
            )
            seconds += (time.process_time() - start) * experiment.n_timesteps / (model.num_timesteps - before)
    return round(seconds / 60)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("runs", type=Path, nargs="*", help="runs, each in a folder of its policy's name")
    options.add_argument(
        "--time", action="append", default=[], help="a config to time from a share of its steps"
    )
    arguments = options.parse_args()
    costs = json.loads(COSTS.read_text())
    costs |= {name: {"cpu": minutes_from_a_share(name), "share": TIMED_SHARE} for name in arguments.time}
    for folder in arguments.runs:
        name, run = folder.name, Run(folder)
        if without_guard(run.config) != without_guard(read_config(name)):
            raise SystemExit(f"{folder} was not trained from today's {name}.yml.")
        costs[name] = {"cpu": round(total_seconds(read_curves(run.folder)) / 60, 1)}
        if arguments.record:
            ship(name, run)
    if arguments.record:
        write_atomically(COSTS, json.dumps(costs, indent=1) + "\n")
    rows = []
    for name, cost in costs.items():
        config = read_config(name)
        algorithm = config.pop("launch")["algo"]
        steps = " and ".join(f"{section['n_timesteps']:,.0f}" for section in config.values())
        rows.append([name, algorithm, steps, cost["cpu"], f"{cost.get('share', 1):.0%}"])
    header = ["Config", "Algorithm", "Timesteps", "CPU minutes", "Share timed"]
    publish(arguments, "training.md", "shipped", markdown_table(header, rows))


if __name__ == "__main__":
    main()
