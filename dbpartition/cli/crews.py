"""The ``roster`` and ``balance`` commands."""

from pathlib import Path
from typing import Annotated

import typer

from dbpartition.cli.options import (
    BoatOption,
    ColumnOption,
    Format,
    FormatOption,
    HeatOption,
    RosterOption,
    SheetOption,
    UnitOption,
    echo_json,
)

app = typer.Typer()


@app.command(rich_help_panel="For coaches")
def roster(
    file: Annotated[Path, typer.Argument(help="A roster or a seat chart: CSV, TSV, XLSX, XLS or ODS.")],
    roster: RosterOption = None,
    unit: UnitOption = None,
    column: ColumnOption = None,
    sheet: SheetOption = None,
    heat: HeatOption = None,
    boat: BoatOption = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """Show what was understood of a club's spreadsheet."""
    from dbpartition.cli.reports import roster as report
    from dbpartition.coach.roster import read_crew

    people = read_crew(file, roster, unit=unit, columns=column, sheet=sheet, heat=heat, boat=boat)
    if output == Format.JSON:
        echo_json(report.as_json(people))
    else:
        typer.echo(report.as_text(people))


@app.command(rich_help_panel="For coaches")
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
    unit: UnitOption = None,
    column: ColumnOption = None,
    sheet: SheetOption = None,
    heat: HeatOption = None,
    boat: BoatOption = None,
    output: FormatOption = Format.TEXT,
) -> None:
    """List the fewest swaps that balance a crew already in its seats."""
    from dbpartition.agents.best_known import BestKnown
    from dbpartition.cli.catalogue import load_agent
    from dbpartition.cli.reports import balance as report
    from dbpartition.coach.balance import assumptions, balance, full_boat
    from dbpartition.coach.roster import read_crew

    people = read_crew(crew, roster, unit=unit, columns=column, sheet=sheet, heat=heat, boat=boat)
    lineup = full_boat(people, trim, tolerance)
    solution = balance(lineup, load_agent(agent) if agent else BestKnown())
    agent = agent or ("exact" if solution.proven else "beam,guide=hand")
    notes = assumptions(people, lineup)
    if output == Format.JSON:
        echo_json({"agent": agent, **report.as_json(solution, notes)})
    else:
        typer.echo(report.as_text(solution, notes))
