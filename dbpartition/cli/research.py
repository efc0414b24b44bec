"""The commands that evaluate agents and plot runs."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from dbpartition.cli.catalogue import AGENTS, ANY_SIZE_AGENTS, load_agent
from dbpartition.cli.parallel import Jobs, Ray
from dbpartition.core.errors import InputError
from dbpartition.core.rules import Rules
from dbpartition.core.swaps import Phase

app = typer.Typer()


@app.command(rich_help_panel="Research")
def evaluate(
    agent: Annotated[
        list[str] | None,
        typer.Option(
            help="A name, a zip, a run's folder or module:object. Repeat it; by default, all that fit."
        ),
    ] = None,
    paddlers: Annotated[int | None, typer.Option(help="8 (the default), 12, 16 or 20.")] = None,
    episodes: Annotated[int | None, typer.Option(help="How many boats; 1,000 by default.")] = None,
    relaxation: Annotated[float, typer.Option(help="The tolerance on each axis, in pounds.")] = 0.0,
    trim: Annotated[float, typer.Option(help="How much heavier the front should be, in pounds.")] = 30.0,
    drummer: Annotated[float, typer.Option(help="The drummer's pounds.")] = 0.0,
    steer: Annotated[float, typer.Option(help="The steer's pounds.")] = 0.0,
    generator: Annotated[
        str | None, typer.Option(help="planted (the default), odd, unplanted or realistic.")
    ] = None,
    unit: Annotated[
        Literal["lb", "kg"], typer.Option(help="Draw the weights in pounds or kilograms.")
    ] = "lb",
    phase: Annotated[Phase, typer.Option(help="Judge the full boat, or one phase alone.")] = Phase.FULL,
    seed: Annotated[int, typer.Option(help="Picks the boats.")] = 0,
    boats: Annotated[
        Path | None, typer.Option(help="Play every boat of this JSON Lines file instead.")
    ] = None,
    save_episodes: Annotated[
        Path | None, typer.Option(help="Write every agent's swaps, as JSON Lines.")
    ] = None,
    save_boats: Annotated[Path | None, typer.Option(help="Write the boats, for --boats.")] = None,
    out: Annotated[Path | None, typer.Option(help="A folder for JSON, CSV, Markdown and plots.")] = None,
    format: Annotated[
        Literal["table", "json", "csv", "markdown"], typer.Option(help="What to print.")
    ] = "table",
    jobs: Jobs = None,
    ray: Ray = None,
) -> None:
    """Compare agents on the same boats, against the optimum and the thesis."""
    from dbpartition.cli.terminal import print_table, progress_bar
    from dbpartition.core.generators import Generator
    from dbpartition.harness import report
    from dbpartition.harness.suites import drawn_suite, read_suite
    from dbpartition.runtime.files import check_outputs
    from dbpartition.runtime.workers import Workers

    rules, workers = Rules(trim, relaxation, phase=phase), Workers(jobs, ray)
    check_outputs(
        [save_episodes, save_boats, out and out / "results.json"], inputs=[boats, *map(Path, agent or [])]
    )
    if boats is None:
        draw = Generator(generator or "planted", 8 if paddlers is None else paddlers, drummer, steer, unit)
        suite = drawn_suite(draw, rules, 1000 if episodes is None else episodes, seed)
    else:
        suite = read_suite(boats, rules)
        if generator or drummer or steer or unit != "lb" or paddlers not in (None, suite.about["paddlers"]):
            raise InputError(
                "--boats gives the size, the weights, the drummer and the steer: leave those options out."
            )
    names = agent or (AGENTS if suite.has_thesis_targets() else ANY_SIZE_AGENTS)
    agents = {name: load_agent(name) for name in names}
    with workers, progress_bar("Evaluating") as progress:
        results = report.evaluate(agents, suite, workers, progress)
    if format == "table":
        print_table(results.title(), *results.table(), results.notes())
    else:
        typer.echo(getattr(results, format)(), nl=False)
    for path, save in ((save_episodes, results.save_episodes), (save_boats, suite.save), (out, results.save)):
        if path:
            save(path)


@app.command(rich_help_panel="Research")
def plot(
    runs: Annotated[list[Path], typer.Argument(help="Folders that train wrote; several are drawn together.")],
    out: Annotated[
        Path | None, typer.Option(help="A PNG, SVG or PDF; by default curves.png in the first run.")
    ] = None,
) -> None:
    """Draw a run's learning curves."""
    from dbpartition.harness.curves import plot_runs, read_curves

    out = out or runs[0] / "curves.png"
    if out.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"{out}: a plot's name must end in .png, .svg or .pdf.")
    plot_runs({str(run): read_curves(run) for run in runs}, out)
    typer.echo(f"Wrote {out}")
