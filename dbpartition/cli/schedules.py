"""The options that say how a regatta's schedule is to be read, and showing how it was."""

from typing import TYPE_CHECKING, Annotated

import typer

from dbpartition.cli.options import READING

if TYPE_CHECKING:
    from dbpartition.coach.instructions import Instructions
    from dbpartition.coach.roster import Schedule

TeamOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="Your team, where RACES is a whole draw. Repeat it for more."),
]
DayOption = Annotated[
    str | None, typer.Option("--day", metavar="DAY", help="The day to plan, where RACES has several.")
]
ColumnOption = Annotated[
    list[str] | None,
    typer.Option(metavar="MEANING=HEADING", help="What a column of RACES holds.", rich_help_panel=READING),
]
RowOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="race=ROW",
        help="A row of RACES is a race; with ignore=ROW, it is not.",
        rich_help_panel=READING,
    ),
]
WordOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="WORD=MEANING",
        help="The class, age or boat that a word of RACES means.",
        rich_help_panel=READING,
    ),
]


def show(schedule: "Schedule", instructions: "Instructions") -> None:
    """Print each race as it will be planned, and each row that will not, to standard error."""
    from dbpartition.coach.model.names import counted
    from dbpartition.coach.regatta import schedule_line
    from dbpartition.coach.rules.boat import parse_boat

    rows = parse_boat(instructions.boat) if instructions.boat else None
    lines = [f"The schedule has {counted(len(schedule.entries), 'race')}:"]
    for entry in schedule.entries:
        planned = entry.under(instructions.crew, rows)
        is_overruled = any(getattr(planned, field) != getattr(entry, field) for field in entry.from_name)
        lines.append(
            f"  {schedule_line(planned)}{' (as your option says, not its name)' if is_overruled else ''}"
        )
    lines += map(str, schedule.notes)
    if schedule.doubtful:
        lines.append("To plan a row that was passed over, add --races-row race=ROW.")
    typer.echo("\n".join([*lines, ""]), err=True)
