"""``why``."""

from pathlib import Path
from typing import Annotated

import typer

from dbpartition.cli.options import Format, FormatOption, echo_json
from dbpartition.cli.outcome import TimeOption
from dbpartition.core.errors import InputError

app = typer.Typer()


@app.command(rich_help_panel="For coaches")
def why(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved lineup or plan.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="Someone on the bench, or in a seat.")],
    heat: Annotated[
        str | None,
        typer.Option(
            metavar="N", help="The heat, or its name in a regatta.", show_default="each that is to come"
        ),
    ] = None,
    time_limit: TimeOption = 10,
    output: FormatOption = Format.TEXT,
) -> None:
    """Say why someone is on the bench or in their seat, by planning again with them in, or moved."""
    from dbpartition.coach import planner, storage
    from dbpartition.coach.model.plan import as_plan

    plan = as_plan(storage.load(file))
    if heat and plan.lone:
        raise InputError(f"{file} is one lineup, so it has no heats to choose from.")
    if plan.over and not heat:
        raise InputError("Every heat has been raced. To ask about one, name it with --heat.")
    person = plan.heats[-1].boats[0].find(name)
    to_come = range(plan.raced + 1, len(plan.heats) + 1)
    heats = [plan.find_heat(heat)] if heat else [n for n in to_come if person.name in plan.lineup(n).by_name]
    reasons = {number: planner.why(plan, person.name, number, time_limit) for number in heats}
    if output == Format.JSON:
        found = [
            {
                "heat": None if plan.lone else number,
                "text": reason.text,
                "lineup": reason.lineup and storage.to_dict(reason.lineup),
            }
            for number, reason in reasons.items()
        ]
        echo_json({"name": person.name, "reasons": found})
        return
    for number, reason in reasons.items():
        typer.echo(f"{plan.heats[number - 1].title}: {reason}" if len(heats) > 1 else reason.text)
