"""Copy finished runs into the package as its shipped policies, and tabulate what each cost to train."""

from pathlib import Path

from recording import parser, publish

from dbpartition.harness.curves import read_curves
from dbpartition.harness.pages import markdown_table
from dbpartition.learn.runs import Run, read_config
from dbpartition.runtime.files import write_atomically

POLICIES = Path(__file__).parents[1] / "dbpartition" / "policies"
NAMES = ("supervised", "srl", "prl", "scalable", "ppo", "evolved", "mcts")


def main() -> None:
    options = parser(__doc__)
    options.add_argument(
        "runs", type=Path, help="a folder with a run for each policy, under the policy's name"
    )
    arguments, rows = options.parse_args(), []
    for name in NAMES:
        run, config = Run(arguments.runs / name), read_config(name)
        if any(run.config[env_id] != config[env_id] for env_id in run.env_ids):
            raise SystemExit(f"{run.folder} was not trained from today's {name}.yml.")
        zips = [run.zip_path(env_id) for env_id in run.env_ids]
        minutes = (
            max(max(curves["time/seconds"].values()) for curves in read_curves(run.folder).values()) / 60
        )
        steps, size = config[run.env_ids[0]]["n_timesteps"], max(path.stat().st_size for path in zips)
        rows.append(
            [
                name,
                config["launch"]["algo"],
                len(zips),
                f"{steps:,.0f}",
                f"{minutes:.0f}",
                f"{size / 1000:.0f}",
            ]
        )
        for path in zips if arguments.record else []:
            write_atomically(
                POLICIES / name / path.name if len(zips) > 1 else POLICIES / f"{name}.zip", path.read_bytes()
            )
    header = ["Config", "Algorithm", "Networks", "Timesteps each", "Minutes", "kB a zip"]
    publish(arguments, "training.md", "shipped", markdown_table(header, rows))


if __name__ == "__main__":
    main()
