"""The commands that train."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dbpartition.cli.catalogue import search_working_folder
from dbpartition.cli.research_options import Jobs, Ray
from dbpartition.core.errors import InputError

if TYPE_CHECKING:
    from dbpartition.learn.train.runs import Run

app = typer.Typer()


@app.command(rich_help_panel="Research")
def train(
    config: Annotated[
        str, typer.Argument(help="A shipped config, such as prl or thesis/srl, or a YAML file.")
    ],
    out: Annotated[
        Path | None, typer.Option(help="The run's folder; by default a new one under runs/.")
    ] = None,
    resume: Annotated[
        bool,
        typer.Option("--resume", help="Go on with a run: name its folder, or its config for the latest."),
    ] = False,
    seed: Annotated[
        int | None, typer.Option(help="Replaces the config's seed, which is 0 unless it says.")
    ] = None,
    timesteps: Annotated[
        int | None,
        typer.Option(
            "--timesteps",
            "--n-timesteps",
            "-n",
            min=1,
            help="Steps for each phase. With --resume, the new total.",
        ),
    ] = None,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", help="Change a setting, as in policy_kwargs.activation_fn=relu."),
    ] = None,
    env: Annotated[list[str] | None, typer.Option(help="Train this environment alone.")] = None,
    start_from: Annotated[str | None, typer.Option(help="A policy whose weights to start from.")] = None,
    device: Annotated[str, typer.Option(help="cpu or cuda.")] = "cpu",
    jobs: Jobs = None,
    ray: Ray = None,
) -> None:
    """Train an agent from an RL Zoo config, a phase to a core."""
    from dbpartition.experiments.verdicts import final_score, remarks
    from dbpartition.learn.catalogue import algorithm_named
    from dbpartition.learn.train.configs import read_config
    from dbpartition.learn.train.launcher import launch
    from dbpartition.learn.train.runs import Run
    from dbpartition.learn.train.settings import check_config
    from dbpartition.runtime.settings import parse_settings
    from dbpartition.runtime.workers import Workers

    search_working_folder()
    overrides = parse_settings(settings or [])
    if resume and (overrides or env or start_from or seed is not None):
        raise InputError("--resume goes on with the run's own settings. It takes only -n, to extend the run.")
    found = Run.find(out or config) if resume else None
    if timesteps:
        overrides["n_timesteps"] = timesteps
    wanted = (
        found.config if found else read_config(config, overrides, seed=seed, envs=env, start_from=start_from)
    )
    check_config(wanted)
    if (jobs or ray) and not algorithm_named(wanted["launch"]["algo"]).uses_workers:
        raise InputError(
            "--jobs and --ray spread Ape-X and the evolution strategy alone; use sweep to train many runs."
        )
    if found and timesteps:
        found.extend(timesteps)
    with Workers(jobs, ray) as workers:
        run = found or Run.create(wanted, config, out)
        typer.echo(f"Training in {run.folder}", err=True)
        try:
            finished = launch(run, device, workers)
        except Exception:
            if not found:
                run.discard_if_unstarted()
            raise
    if not finished:
        typer.echo(
            f"Stopped, with a checkpoint. Go on with: dbpartition train --resume {run.folder}", err=True
        )
        raise typer.Exit(130)
    for remark in remarks(run):
        typer.echo(remark)
    judging = f"dbpartition evaluate --agent {run.folder}{_options_to_judge(run)}"
    typer.echo(f"{final_score(run)} Compare it with: {judging}")


def _options_to_judge(run: "Run") -> str:
    """Those that make ``evaluate`` deal the boats that the run trained on."""
    from dbpartition.core.rules import Rules
    from dbpartition.learn.load.players import needs_trust
    from dbpartition.learn.train.configs import puzzle_of

    puzzle = puzzle_of(run.config, run.env_ids[-1])
    dealt = set(puzzle.kinds), set(puzzle.sizes), puzzle.drummer, puzzle.steer, puzzle.rules
    if dealt != ({"planted"}, {8}, 0, 0, Rules(phase=puzzle.rules.phase)):
        options = f" --puzzle {run.folder}" + f" --paddlers {puzzle.sizes[0]}" * (len(set(puzzle.sizes)) > 1)
    else:
        options = f" --phase {puzzle.phase}" * (len(run.env_ids) == 1 and puzzle.phase != "full")
    return options + (" --trust" if needs_trust(run.folder) else "")


@app.command(
    rich_help_panel="Research",
    add_help_option=False,
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def zoo(context: typer.Context) -> None:
    """Run RL Zoo's own training script with our algorithms added, as for Optuna tuning."""
    from dbpartition.learn.train.zoo import zoo_train

    search_working_folder()
    zoo_train(context.args)
