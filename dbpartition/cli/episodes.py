"""The commands that keep an agent's episodes: as a GIF, and as a Minari data set."""

from pathlib import Path
from typing import Annotated

import typer

from dbpartition.cli.catalogue import for_any_puzzle, load_agent, search_working_folder
from dbpartition.cli.research import boats_and_agents
from dbpartition.cli.research_options import Force, Settings, Trust
from dbpartition.cli.suites import environment_of
from dbpartition.core.errors import InputError

app = typer.Typer()

OneAgent = Annotated[str, typer.Option(help="A name, a zip, a run's folder or module:object.")]


@app.command(rich_help_panel="Research")
def render(
    agent: OneAgent,
    out: Annotated[Path, typer.Option(help="The GIF to write.")] = Path("episode.gif"),
    boat: Annotated[
        int, typer.Option(min=0, help="Which of the boats to play, from 0, as evaluate counts.")
    ] = 0,
    suite: Annotated[
        str | None, typer.Option(metavar="NAME", help="Take the boat from a frozen suite.")
    ] = None,
    boats: Annotated[Path | None, typer.Option(help="Take it from this JSON Lines file.")] = None,
    puzzle: Annotated[str | None, typer.Option(help="Draw it for an id, a config or a run's folder.")] = None,
    settings: Settings = None,
    paddlers: Annotated[
        int | None, typer.Option(help="An even number from 4 to 50.", show_default="8")
    ] = None,
    generator: Annotated[str | None, typer.Option(help="As for evaluate.", show_default="planted")] = None,
    seed: Annotated[int | None, typer.Option(help="Picks the boats.", show_default="0")] = None,
    trust: Trust = False,
    force: Force = False,
) -> None:
    """Draw an agent's episode as a GIF."""
    from dbpartition.envs.animation import MARK, episode_gif
    from dbpartition.harness.running import run_batch
    from dbpartition.runtime.files import check_outputs, check_replaceable, write_atomically

    search_working_folder()
    if out.suffix.lower() != ".gif":
        raise InputError(f"{out}: the name must end in .gif.")
    check_outputs([out], inputs=[boats])
    check_replaceable(out, MARK, force)
    options = {
        "boats": boats, "puzzle": puzzle, "set": settings or None, "paddlers": paddlers, "generator": generator,
        "seed": seed,
    }  # fmt: skip
    given = {name: value for name, value in options.items() if value is not None}
    chosen, agents = boats_and_agents(suite, boat + 1, given, [agent], trust)
    [(name, player)], batch = agents.items(), chosen.one(boat)
    [swaps] = run_batch(name, player, batch).swaps
    write_atomically(out, episode_gif(name, batch.boats, batch.rules, swaps))
    typer.echo(f"Wrote {out}")


@app.command(rich_help_panel="Research")
def record(
    dataset: Annotated[str, typer.Argument(help="The new data set's id, such as dragonboat/exact-v0.")],
    agent: OneAgent,
    puzzle: Annotated[
        str, typer.Option(help="The environment: an id, a config or a run's folder.")
    ] = "DragonBoat-v0",
    settings: Settings = None,
    episodes: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many boats to play.")] = 1000,
    seed: Annotated[int, typer.Option(help="Picks the boats.")] = 0,
    trust: Trust = False,
) -> None:
    """Write an agent's episodes as a Minari data set, in Minari's folder."""
    import gymnasium

    from dbpartition.envs.datasets import write_dataset
    from dbpartition.envs.episodes import shown_episodes
    from dbpartition.runtime.settings import parse_settings

    search_working_folder()
    env_id, own = environment_of(puzzle)
    # A config's short episodes and varied rules are for its training.
    own = {key: value for key, value in own.items() if key not in ("max_swaps", "variety")}
    own |= parse_settings(settings or [])
    for key in own.keys() & {"max_swaps", "variety"}:
        raise InputError(f"record plays whole episodes under one set of rules: leave out {key}.")
    env = gymnasium.make(env_id, **own)
    posed = env.get_wrapper_attr("puzzle")
    name = for_any_puzzle(agent) if posed.race and posed.rules.beyond_thesis(posed.sample) else agent
    played = shown_episodes(load_agent(name, trust), posed, episodes, seed)
    about = f"{name} on {episodes:,} boats of {env_id}, seed {seed}, each played up to its best seating."
    typer.echo(f"Wrote {write_dataset(dataset, env, played, name, about)}")
