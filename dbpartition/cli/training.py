"""The commands that train."""

from pathlib import Path
from typing import Annotated

import typer

from dbpartition.cli.parallel import Jobs, Ray
from dbpartition.core.errors import InputError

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
        int | None, typer.Option("--timesteps", "--n-timesteps", "-n", min=1, help="Steps for each phase.")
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
    from dbpartition.learn.launcher import launch
    from dbpartition.learn.runs import Run, read_config
    from dbpartition.runtime.settings import parse_settings
    from dbpartition.runtime.workers import Workers

    overrides = parse_settings(settings or []) | ({"n_timesteps": timesteps} if timesteps else {})
    if resume and (overrides or env or start_from or seed is not None):
        raise InputError("--resume goes on with the run's own settings, so it takes no new ones.")
    found = Run.find(out or config) if resume else None
    wanted = (
        found.config if found else read_config(config, overrides, seed=seed, envs=env, start_from=start_from)
    )
    if (jobs or ray) and wanted["launch"]["algo"] != "evolution":
        raise InputError(
            "--jobs and --ray spread the evolution strategy alone; use sweep to train many runs."
        )
    with Workers(jobs, ray) as workers:
        run = found or Run.create(wanted, config, out)
        typer.echo(f"Training in {run.folder}", err=True)
        try:
            finished = launch(run, device, workers)
        except InputError:
            if not found:
                run.discard_if_unstarted()
            raise
    if not finished:
        typer.echo(
            f"Stopped, with a checkpoint. Go on with: dbpartition train --resume {run.folder}", err=True
        )
        raise typer.Exit(130)
    typer.echo(f"Done. Compare it with: dbpartition evaluate --agent {run.folder}")


@app.command(
    rich_help_panel="Research",
    add_help_option=False,
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def zoo(context: typer.Context) -> None:
    """Run RL Zoo's own training script with our algorithms added, as for Optuna tuning."""
    from dbpartition.learn.zoo import zoo_train

    zoo_train(context.args)
