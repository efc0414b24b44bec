"""The ``roster`` and ``balance`` commands."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dbpartition.cli.options import (
    BoatOption,
    Format,
    FormatOption,
    HeatOption,
    RosterOption,
    echo_json,
    with_reading_options,
)
from dbpartition.coach.model.questions import Settings

if TYPE_CHECKING:
    from dbpartition.coach.model.people import Roster

app = typer.Typer()


@app.command(rich_help_panel="For coaches")
@with_reading_options
def roster(
    file: Annotated[
        Path, typer.Argument(help="A roster, a list of answers or a seat chart: CSV, TSV, XLSX, XLS or ODS.")
    ],
    roster: RosterOption = None,
    reading: Settings = Settings(),
    heat: HeatOption = None,
    boat: BoatOption = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Show what was understood of a club's spreadsheet."""
    from dbpartition.cli.reports import roster as report

    people = _crew(file, roster, replace(reading, heat=heat, boat=boat))
    if output == Format.JSON:
        echo_json(report.as_json(people))
    else:
        typer.echo(report.as_text(people))


@app.command(rich_help_panel="For coaches")
@with_reading_options
def balance(
    crew: Annotated[
        Path, typer.Argument(help="A full boat of 4 to 50 paddlers: name, weight, side and seat.")
    ],
    agent: Annotated[
        str | None,
        typer.Option(
            metavar="NAME_OR_PATH", help="Who finds the swaps.", show_default="exact, up to 24 paddlers"
        ),
    ] = None,
    trim: Annotated[
        str | None,
        typer.Option(
            metavar="WEIGHT",
            help="How much heavier the bow should be, as in 30lb or -15kg.",
            show_default="level",
        ),
    ] = None,
    tolerance: Annotated[
        str | None,
        typer.Option(metavar="WEIGHT", help="How far each axis may be off.", show_default="1kg or 2lb"),
    ] = None,
    roster: RosterOption = None,
    reading: Settings = Settings(),
    heat: HeatOption = None,
    boat: BoatOption = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """List the fewest swaps that balance a crew already in its seats."""
    from dbpartition.agents.best_known import BestKnown
    from dbpartition.cli.catalogue import load_agent
    from dbpartition.cli.reports import balance as report
    from dbpartition.coach.balance import assumptions, balance, full_boat

    people = _crew(crew, roster, replace(reading, heat=heat, boat=boat))
    lineup = full_boat(people, trim, tolerance)
    solution = balance(lineup, load_agent(agent) if agent else BestKnown())
    agent = agent or ("exact" if solution.proven else "beam,guide=hand")
    notes = assumptions(people, lineup)
    if output == Format.JSON:
        echo_json({"agent": agent, **report.as_json(solution, notes)})
    else:
        typer.echo(report.as_text(solution, notes))


def _crew(file: Path, roster: Path | None, reading: Settings) -> "Roster":
    """Of a club, only those whom its chart seats; but all, if one of them may be wanted for a name that fits nobody."""
    from dbpartition.coach.roster import read_crew

    people = read_crew(file, roster, reading, seated=True)
    for name, _, weight in (given.rpartition("=") for given in reading.weights):
        people = people.weighed(name, weight)
    if roster and people.is_chart and not people.reading.unmatched:
        return people.model_copy(update={"people": tuple(person for person in people.people if person.seat)})
    return people
