"""The commands that run many trainings or evaluations."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from dbpartition.cli.catalogue import THESIS_MODELS, load_agent, search_working_folder
from dbpartition.cli.research_options import Force, Jobs, Plots, Ray
from dbpartition.core.errors import InputError

app = typer.Typer()


@app.command(rich_help_panel="Research")
def reproduce(
    episodes: Annotated[int, typer.Option(help="Boats for each cell.")] = 10_000,
    seed: Annotated[int, typer.Option(help="Picks the boats.")] = 0,
    out: Annotated[Path | None, typer.Option(help="Write the tables to this file too.")] = None,
    format: Annotated[Literal["markdown", "latex"], typer.Option(help="What to print.")] = "markdown",
    page: Annotated[
        Path | None, typer.Option(help="Update the tables in this page, such as docs/results.md.")
    ] = None,
    force: Force = False,
    jobs: Jobs = None,
    ray: Ray = None,
) -> None:
    """Measure the thesis's tables again, and print them beside the published figures."""
    from dbpartition.cli.terminal import progress_bar
    from dbpartition.experiments.reproduce import latex, markdown, measure
    from dbpartition.harness.formats import LATEX_MARK
    from dbpartition.harness.pages import fill
    from dbpartition.runtime.files import check_outputs, check_replaceable, write_atomically
    from dbpartition.runtime.workers import Workers

    check_outputs([out, page])
    check_replaceable(out, rb"\A[\d,]+ planted boats of 8 paddlers for each cell|" + LATEX_MARK, force)
    with Workers(jobs, ray) as workers, progress_bar("Reproducing") as progress:
        models = {name: load_agent(name) for name in THESIS_MODELS}
        rows = measure(models, episodes, seed, workers, progress)
    tables = (latex if format == "latex" else markdown)(rows, episodes, seed)
    typer.echo(tables, nl=False)
    if out:
        write_atomically(out, tables)
    if page:
        fill(page, "reproduce", markdown(rows, episodes, seed))


@app.command(rich_help_panel="Research")
def sweep(
    file: Annotated[Path, typer.Argument(help="A YAML file of configs, seeds and sizes.")],
    out: Annotated[
        Path | None, typer.Option(help="Where cells and the report go; by default runs/FILE.")
    ] = None,
    plots: Plots = "png",
    reuse: Annotated[
        bool, typer.Option("--reuse", help="Keep trained cells although code or data has changed since.")
    ] = False,
    force: Force = False,
    jobs: Jobs = None,
    ray: Ray = None,
) -> None:
    """Train and evaluate a grid. A rerun skips the cells whose config, code and data are the same."""
    from dbpartition.cli.terminal import print_table
    from dbpartition.experiments.grid import read_grid
    from dbpartition.experiments.sweep import run_sweep
    from dbpartition.experiments.sweep_report import SweepReport, files
    from dbpartition.runtime.files import check_outputs, check_replaceable
    from dbpartition.runtime.workers import Workers

    search_working_folder()
    cells = read_grid(file)
    folder = out or Path("runs") / file.stem
    check_outputs([folder / "report.md"])
    for name, mark in files(plots).items():
        check_replaceable(folder / name, mark, force)
    with Workers(jobs, ray) as workers:
        failures = run_sweep(cells, folder, workers, lambda news: typer.echo(news, err=True), reuse)
    report = SweepReport(cells, folder)
    if report.rows:
        report.save(folder, plots)
        for table in report.tables():
            print_table(table)
        typer.echo(f"Saved in {folder}")
    if failures:
        raise InputError(
            f"{len(failures)} of {len(cells)} cells kept failing, for the reasons above; a rerun tries them again."
        )
