"""What the commands that seat people share: their options for saving, their progress, and their answer."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dbpartition.cli.options import Format, echo_json

if TYPE_CHECKING:
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.plan import Plan
    from dbpartition.coach.storage import Extent

RosterArgument = Annotated[
    Path,
    typer.Argument(metavar="FILE", help="The club's spreadsheet, or with --roster, a list of who is coming."),
]
OutOption = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="Save as JSON, which holds weights.")
]
ForceOption = Annotated[
    bool,
    typer.Option("--force", help="Let --out replace a file that is no lineup, or a plan that holds more."),
]
TimeOption = Annotated[
    float, typer.Option("--time-limit", metavar="SECONDS", help="About how long to search, for each boat.")
]


def check_out(out: Path | None, extent: "Extent", force: bool, *inputs: Path | str | None) -> None:
    """Before any search. Not even ``force`` replaces a file that the command reads its people or rules from."""
    from dbpartition.coach import storage
    from dbpartition.runtime.files import check_outputs

    if out:
        storage.check_target(out, extent, force)
        check_outputs([out], [Path(path) for path in inputs if path])


@contextmanager
def progress_of(title: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and a line a step anywhere else. Both go to standard error."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    if not console.is_terminal:
        yield lambda done, steps: typer.echo(f"{title}: {done}/{steps}", err=True)
        return
    with Progress(console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, steps: bar.update(task, completed=done, total=steps)


def finish(
    saved: "Lineup | Plan",
    out: Path | None,
    force: bool,
    output: Format,
    notes: Sequence[object],
    text: str | None = None,
    others: "Sequence[Lineup] | None" = None,
) -> None:
    from dbpartition.cli.reports import lineups as report
    from dbpartition.coach import storage
    from dbpartition.coach.model.plan import as_plan

    if out:
        storage.save(saved, out, force)
    if output == Format.JSON:
        content = storage.to_dict(saved)
        if others is not None:
            content["alternatives"] = [storage.to_dict(other) for other in others]
        echo_json(content)
        notes = [*as_plan(saved).shortfalls, *notes]
    else:
        typer.echo(text or report.report(saved))
        notes = [*notes, f"Saved to {out}." if out else "Not saved: add --out FILE.json to keep it."]
        plan = as_plan(saved)
        if out and (heats := [heat for heat, _, lineup in plan.to_race() if lineup.changed]):
            command = ["dbpartition", "told", str(out), *([] if plan.lone else ["--heat", str(heats[0])])]
            notes.append(f"Calls stand until you say that the crew has heard them: {shlex.join(command)}")
    for note in notes:
        typer.echo(str(note), err=output == Format.JSON)
