"""The commands that evaluate agents and plot runs."""

import gc
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from dbpartition.cli.catalogue import (
    AGENTS,
    ANY_PUZZLE_AGENTS,
    ANY_SIZE_AGENTS,
    for_any_puzzle,
    load_agent,
    search_working_folder,
)
from dbpartition.cli.research_options import Force, Jobs, Plots, Ray, Settings, Trust
from dbpartition.cli.suites import suite_for
from dbpartition.core.protocols import Agent

if TYPE_CHECKING:
    from dbpartition.harness.suites import Suite

app = typer.Typer()


@app.command(rich_help_panel="Research")
def evaluate(
    agent: Annotated[
        list[str] | None,
        typer.Option(
            help="A name, a zip, a run's folder or module:object. Repeat it; by default, all that fit."
        ),
    ] = None,
    suite: Annotated[
        str | None, typer.Option(metavar="NAME", help="Play a frozen suite, such as thesis-v1 or real-20-v1.")
    ] = None,
    puzzle: Annotated[
        str | None,
        typer.Option(
            help="Draw the boats of an id such as DragonBoatRace-v0, of a config, or of a run's folder."
        ),
    ] = None,
    settings: Settings = None,
    paddlers: Annotated[
        int | None, typer.Option(help="An even number from 4 to 50.", show_default="8")
    ] = None,
    episodes: Annotated[
        int | None, typer.Option(help="How many boats.", show_default="1000, or the whole suite")
    ] = None,
    relaxation: Annotated[
        str | None,
        typer.Option(
            metavar="POUNDS", help="The tolerance on each axis, or 0,5 for heel and trim.", show_default="0"
        ),
    ] = None,
    trim: Annotated[
        float | None, typer.Option(help="How much heavier the front should be, in pounds.", show_default="30")
    ] = None,
    balance: Annotated[
        Literal["sums", "moments"] | None, typer.Option(help="How the trim is measured.", show_default="sums")
    ] = None,
    drummer: Annotated[float | None, typer.Option(help="The drummer's pounds.")] = None,
    steer: Annotated[float | None, typer.Option(help="The steer's pounds.")] = None,
    generator: Annotated[
        str | None,
        typer.Option(
            help="planted, odd, unplanted, realistic, race, roster:FILE or module:object.",
            show_default="planted",
        ),
    ] = None,
    unit: Annotated[
        Literal["lb", "kg"] | None,
        typer.Option(help="Draw the weights in pounds or kilograms.", show_default="lb"),
    ] = None,
    phase: Annotated[
        Literal["full", "left_right", "front_back"] | None,
        typer.Option(help="Judge the full boat, or one phase alone.", show_default="full, or a zip's own"),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Picks the boats.", show_default="0")] = None,
    boats: Annotated[
        Path | None, typer.Option(help="Play every boat of this JSON Lines file instead.")
    ] = None,
    save_episodes: Annotated[
        Path | None, typer.Option(help="Write every agent's swaps, as JSON Lines.")
    ] = None,
    save_boats: Annotated[Path | None, typer.Option(help="Write the boats, for --boats.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="A folder for JSON, CSV, Markdown, LaTeX and plots.")
    ] = None,
    format: Annotated[
        Literal["table", "json", "csv", "markdown", "latex"], typer.Option(help="What to print.")
    ] = "table",
    pairs: Annotated[
        bool, typer.Option("--pairs", help="Also print each agent's gain over each other.")
    ] = False,
    details: Annotated[
        bool, typer.Option("--details", help="Also print each axis, the most swaps and the seatings scored.")
    ] = False,
    plots: Plots = "png",
    trust: Trust = False,
    force: Force = False,
    jobs: Jobs = None,
    ray: Ray = None,
) -> None:
    """Compare agents on the same boats, against the optimum and the thesis."""
    from dbpartition.cli.terminal import print_table, progress_bar
    from dbpartition.harness import report
    from dbpartition.harness.reference import BeatenProof
    from dbpartition.runtime.files import check_outputs, check_replaceable
    from dbpartition.runtime.workers import Workers

    gc.set_threshold(100_000)  # Importing and compiling make objects by the million, and few cycles.
    search_working_folder()
    workers = Workers(jobs, ray)
    check_outputs(
        [save_episodes, save_boats, out and out / "results.json"], inputs=[boats, *map(Path, agent or [])]
    )
    check_replaceable(save_boats, rb'\A\{"weights": .*"(relaxation|gauges)": ', force)
    check_replaceable(save_episodes, rb'\A\{"agent": .*"swaps": ', force)
    for name, mark in report.files(plots).items():
        check_replaceable(out and out / name, mark, force)
    options = {
        "paddlers": paddlers, "relaxation": relaxation, "trim": trim, "drummer": drummer, "steer": steer,
        "generator": generator, "unit": unit, "phase": phase, "seed": seed, "boats": boats, "balance": balance,
        "puzzle": puzzle, "set": settings or None,
    }  # fmt: skip
    given = {name: value for name, value in options.items() if value is not None}
    chosen, agents = boats_and_agents(suite, episodes, given, agent, trust)
    with workers, progress_bar("Evaluating") as progress:
        try:
            results = report.evaluate(agents, chosen, workers, progress, seeds=_seeds_among(list(agents)))
        except BeatenProof as error:
            raise SystemExit(f"Error: {error}") from None
    if format == "table":
        for table in results.tables(pairs, details or not results.is_thesis):
            print_table(table)
    else:
        written = getattr(results, format)
        typer.echo(written(pairs) if format in ("markdown", "latex") else written(), nl=False)
    for path, save in (
        (save_episodes, results.save_episodes),
        (save_boats, chosen.save),
        (out, lambda folder: results.save(folder, plots)),
    ):
        if path:
            save(path)


def boats_and_agents(
    suite: str | None, episodes: int | None, given: dict[str, Any], names: Sequence[str] | None, trust: bool
) -> tuple["Suite", dict[str, Agent]]:
    """Where the options leave the phase open, it is the one that the named policies were trained on."""
    chosen = suite_for(suite, episodes, given)
    names = names or _agents_for(chosen)
    if not chosen.is_thesis_puzzle():
        names = [for_any_puzzle(name) for name in names]
    agents = {name: load_agent(name, trust) for name in names}
    puzzles = [getattr(agent, "puzzle", None) for agent in agents.values()]
    phases = {puzzle.get("phase") for puzzle in puzzles if isinstance(puzzle, dict)}
    is_open = not suite and not given.keys() & {"phase", "puzzle"} and chosen.is_thesis_puzzle()
    if is_open and phases in ({"left_right"}, {"front_back"}):
        chosen = suite_for(suite, episodes, given | {"phase": phases.pop()})
    return chosen, agents


def _agents_for(suite: "Suite") -> Sequence[str]:
    """Every shipped agent that can play these boats."""
    from dbpartition.agents.exact import in_reach

    if suite.has_thesis_targets():
        return AGENTS
    is_small = all(in_reach(boats, rules) for _, boats, rules in suite.groups)
    names = ANY_SIZE_AGENTS if suite.is_thesis_puzzle() else ANY_PUZZLE_AGENTS
    return [name for name in names if is_small or name != "exact"]


def _seeds_among(names: Sequence[str]) -> dict[str, list[str]]:
    folders = [
        name for name in dict.fromkeys(names) if name not in AGENTS and (Path(name) / "config.yml").is_file()
    ]
    if len(folders) < 2:
        return {}
    from dbpartition.learn.train.runs import group_by_seed

    return group_by_seed(folders)


@app.command(rich_help_panel="Research")
def plot(
    runs: Annotated[
        list[Path], typer.Argument(help="Folders that train or RL Zoo wrote; several are drawn together.")
    ],
    out: Annotated[
        Path | None, typer.Option(help="A PNG, SVG or PDF; by default curves.png in the first run.")
    ] = None,
    force: Force = False,
) -> None:
    """Draw a run's learning curves."""
    from dbpartition.harness.curve_plots import plot_runs
    from dbpartition.harness.curves import read_curves
    from dbpartition.runtime.files import check_replaceable

    out = out or runs[0] / "curves.png"
    check_replaceable(out, b"Matplotlib", force)
    plot_runs({str(run): read_curves(run) for run in runs}, out)
    typer.echo(f"Wrote {out}")
