"""What the commands that seat people share: their options for saving, their progress, and their answer."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dbpartition.cli.options import Format, echo_json

if TYPE_CHECKING:
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.plan import Plan
    from dbpartition.coach.storage import Source

RosterArgument = Annotated[
    Path,
    typer.Argument(metavar="FILE", help="The club's spreadsheet, or with --roster, a list of who is coming."),
]
OutOption = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="Save as JSON, which holds weights.")
]
ForceOption = Annotated[
    bool,
    typer.Option("--force", help="Let --out replace a file, though something would be lost."),
]
TimeOption = Annotated[
    float, typer.Option("--time-limit", metavar="SECONDS", help="About how long to search, for each boat.")
]


@dataclass(frozen=True)
class Out:
    """Where ``--out`` saves, if anywhere. ``source`` is the saved file that the answer is made from."""

    path: Path | None
    force: bool
    source: "Source | None" = None

    def spare(self, *inputs: Path | str | None) -> None:
        """Not even ``force`` replaces a file that the command reads its people or rules from."""
        from dbpartition.runtime.files import check_outputs

        check_outputs([self.path], [Path(path) for path in inputs if path])

    def check(self, blank: "Lineup | Plan") -> None:
        """Refuse before the search what would be refused after it."""
        from dbpartition.coach import storage

        if self.path:
            storage.check_target(self.path, blank, self.force, self.source)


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
    to: Out,
    output: Format,
    notes: Sequence[object],
    text: str | None = None,
    others: "Sequence[Lineup] | None" = None,
) -> None:
    from dbpartition.cli.reports import lineups as report
    from dbpartition.coach import storage
    from dbpartition.coach.model.plan import as_plan
    from dbpartition.coach.model.starts import start_changes

    if out := to.path:
        storage.save(saved, out, to.force, to.source)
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
        if out and start_changes(plan):
            command = ["dbpartition", "told", str(out), "--starts"]
            notes.append(
                f"Starts are marked until you say that everyone has heard them: {shlex.join(command)}"
            )
    for note in notes:
        typer.echo(str(note), err=output == Format.JSON)
