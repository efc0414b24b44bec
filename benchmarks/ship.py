"""Copy finished runs into the package as its shipped policies, and tabulate what each cost to train."""

import json
import tempfile
from pathlib import Path

from recording import parser, publish

from dbpartition.harness.curves import read_curves
from dbpartition.harness.pages import markdown_table
from dbpartition.learn.load.zips import export, read_policy
from dbpartition.learn.train.configs import read_config, without_guard
from dbpartition.learn.train.phases import build
from dbpartition.learn.train.runs import Run
from dbpartition.runtime.files import write_atomically

POLICIES = Path(__file__).parents[1] / "dbpartition" / "policies"
COSTS = Path(__file__).with_name("training-costs.json")
ANY_SIZE = "DragonBoatAnySize-v0"


def ship(name: str, run: Run) -> None:
    if run.env_ids != [ANY_SIZE]:
        for path in run.folder.glob("*.zip"):
            write_atomically(POLICIES / name / path.name, path.read_bytes())
        return
    # The weights suit any frame of seats. Stock loaders check the spaces, so give it the default's.
    with tempfile.TemporaryDirectory() as scratch:
        config = read_config(run.config_path, {"env_kwargs.paddlers": [20]})
        _, model = build(Run.create(config, name, Path(scratch)), ANY_SIZE, "cpu")
        model.policy.load_state_dict(read_policy(run.zip_path(ANY_SIZE)).state_dict())
        export(model, POLICIES / f"{name}.zip")


def minutes(run: Run, clock: str) -> float:
    """Of the slower phase, as they run side by side."""
    return round(max(max(curves[clock].values()) for curves in read_curves(run.folder).values()) / 60, 1)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("runs", type=Path, nargs="*", help="runs, each in a folder of its policy's name")
    arguments = options.parse_args()
    costs = json.loads(COSTS.read_text())
    for folder in arguments.runs:
        name, run = folder.name, Run(folder)
        if without_guard(run.config) != without_guard(read_config(name)):
            raise SystemExit(f"{folder} was not trained from today's {name}.yml.")
        costs[name] = {"cpu": minutes(run, "time/cpu_seconds"), "wall": minutes(run, "time/seconds")}
        if arguments.record:
            ship(name, run)
            write_atomically(COSTS, json.dumps(costs, indent=1) + "\n")
    rows = []
    for name, cost in costs.items():
        config = read_config(name)
        algorithm = config.pop("launch")["algo"]
        steps = " and ".join(f"{section['n_timesteps']:,.0f}" for section in config.values())
        rows.append([name, algorithm, steps, cost.get("cpu", "-"), cost["wall"]])
    header = ["Config", "Algorithm", "Timesteps", "CPU minutes", "Wall minutes"]
    publish(arguments, "training.md", "shipped", markdown_table(header, rows))


if __name__ == "__main__":
    main()
