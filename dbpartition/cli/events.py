"""``practice`` and ``regatta``."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dbpartition.cli import schedules
from dbpartition.cli.options import (
    READING,
    BornOption,
    Format,
    FormatOption,
    RosterOption,
    with_reading_options,
)
from dbpartition.cli.outcome import (
    ForceOption,
    Out,
    OutOption,
    RosterArgument,
    TimeOption,
    finish,
    progress_of,
)
from dbpartition.cli.rule_options import instructions_from, with_rule_options
from dbpartition.coach.model.questions import Settings
from dbpartition.coach.rules.boat import parse_fleet
from dbpartition.coach.rules.rule import Panel
from dbpartition.core.errors import InputError

if TYPE_CHECKING:
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.plan import Plan

app = typer.Typer()


@app.command(rich_help_panel="For coaches")
@with_rule_options(Panel.HEATS, Panel.REGATTA)
@with_reading_options
def practice(
    file: RosterArgument,
    also_here: Annotated[list[str] | None, typer.Argument(metavar="", hidden=True)] = None,
    here: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help='Only these have come. List several, or repeat it. For a guest: "Ola Brenn=72kg left".',
        ),
    ] = None,
    arrive: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Someone who has come besides those in the list.")
    ] = None,
    boats: Annotated[
        int | None,
        typer.Option(metavar="MOST", min=1, help="How many boats the club has.", show_default="enough"),
    ] = None,
    fleet: Annotated[
        str | None,
        typer.Option(
            metavar="SIZES", help='The club\'s boats, if they differ, as in "standard, standard, small".'
        ),
    ] = None,
    ranked: Annotated[
        bool, typer.Option("--ranked", help="A first boat and a second, in place of boats of equal strength.")
    ] = False,
    last: Annotated[
        Path | None,
        typer.Option(
            metavar="LINEUP",
            help="Last time's plan, lineup or seat chart. People keep their seats.",
            show_default="the practice that --out replaces",
        ),
    ] = None,
    change_over: Annotated[
        bool, typer.Option("--change-over", help="With --last: those who paddle both sides take the other.")
    ] = False,
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Keep no seats from the practice that --out replaces.")
    ] = False,
    out: OutOption = None,
    force: ForceOption = False,
    time_limit: TimeOption = 10,
    output: FormatOption = Format.TEXT,
    roster: RosterOption = None,
    reading: Settings = Settings(),
    **rules: Any,
) -> None:
    """Seat everyone who has come, in as few boats as hold them."""
    from dbpartition.cli.arrivals import attending
    from dbpartition.coach import storage
    from dbpartition.coach.instructions import Instructions, empty_lineup, instructed
    from dbpartition.coach.model.plan import Plan, as_plan
    from dbpartition.coach.planner.limits import MAX_BOATS
    from dbpartition.coach.roster import read_club, read_crew, read_last_heat

    if also_here and not here:
        raise InputError(f'If "{also_here[0]}" has come, write --here "{also_here[0]}".')
    if change_over and not last:
        raise InputError("--change-over needs to know where people sat: name last time's lineup with --last.")
    if afresh and last:
        raise InputError("--afresh keeps no seats, and --last keeps them: leave one out.")
    if fleet and (boats or rules["boat"]):
        raise InputError(
            "--fleet says both how many boats there are and their sizes: leave out --boats and --boat."
        )
    source = storage.Source.read(last) if last and storage.is_saved(last) else None
    to = Out(out, force, source)
    to.spare(file, roster, rules["rules"], None if source else last)
    sizes = parse_fleet(fleet) if fleet else None
    club = read_club(file, reading) if here and not roster else read_crew(file, roster, reading)
    if source:
        before = [boat.seating for boat in as_plan(source.saved).heats[-1].boats]
    else:
        before = read_last_heat(last, club) if last else []
        if last and not any(before):
            raise InputError(f"{last} gives nobody a seat, so it is not last time's lineup.")
    instructions = instructions_from(rules)
    blank = empty_lineup(club, Instructions(boat="standard", weight=instructions.weight))
    blank = attending(blank, [*(here or ()), *(also_here or ())], arrive or ())
    blank = instructed(blank, instructions, boats=boats or MAX_BOATS)

    from dbpartition.coach import planner

    to.check(Plan.of([[planner.empty_practice(blank, sizes or boats, ranked=ranked, time_limit=time_limit)]]))
    notes: list[object] = []
    same_night = False
    if replaced := None if last or afresh else _practice_in(out):
        before = [boat.seating for boat in replaced.heats[0].boats]
        same_night = _who_came(replaced.lineup(1)) == _who_came(blank)
        notes.append(f"Seats are kept from {out} where they can be. To start anew, add --afresh.")
    plan = planner.plan_practice(
        blank,
        sizes or boats,
        ranked=ranked,
        last=before,
        change_over=change_over,
        same_night=same_night,
        time_limit=time_limit,
    )
    notes += planner.change_over_notes(plan, before) if change_over else ()
    finish(plan, to, output, [*notes, *club.reading.remarks])


def _practice_in(path: Path | None) -> "Plan | None":
    """Return the practice that is saved in a file, if there is one."""
    from dbpartition.coach import storage
    from dbpartition.coach.model.plan import as_plan

    with suppress(InputError):
        if path and path.is_file() and (plan := as_plan(storage.load(path))).is_practice:
            return plan
    return None


def _who_came(lineup: "Lineup") -> set[str]:
    return {person.name for person in lineup.people if person.available}


@app.command(rich_help_panel="For coaches")
@with_rule_options()
@with_reading_options
def regatta(
    file: RosterArgument,
    races: Annotated[
        Path,
        typer.Argument(metavar="RACES", help="The schedule: your own list, or the organiser's."),
    ],
    rest_minutes: Annotated[
        int, typer.Option(metavar="N", help="Two starts that are closer than this share nobody.")
    ] = 20,
    year: Annotated[
        int | None,
        typer.Option(
            metavar="YEAR",
            min=1950,
            max=2200,
            help="An age is the one reached in this year.",
            show_default="this",
        ),
    ] = None,
    out: OutOption = None,
    force: ForceOption = False,
    time_limit: TimeOption = 10,
    output: FormatOption = Format.TEXT,
    roster: RosterOption = None,
    born: BornOption = None,
    races_sheet: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The sheet of RACES, in a workbook.", rich_help_panel=READING),
    ] = None,
    team: schedules.TeamOption = None,
    day: schedules.DayOption = None,
    races_column: schedules.ColumnOption = None,
    races_row: schedules.RowOption = None,
    races_word: schedules.WordOption = None,
    reading: Settings = Settings(),
    **rules: Any,
) -> None:
    """Plan a regatta for several crews that share people: no clash, and everyone eligible."""
    from dbpartition.coach.regatta import empty_regatta
    from dbpartition.coach.roster import enrolled, read_entrants, read_schedule

    schedule = read_schedule(
        races,
        sheet=races_sheet,
        encoding=reading.encoding,
        columns=races_column or (),
        rows=races_row or (),
        words=races_word or (),
        teams=team or (),
        day=day,
    )
    instructions = instructions_from(rules)
    schedules.show(schedule, instructions)
    to = Out(out, force)
    to.spare(file, races, roster, rules["rules"])
    club = enrolled(read_entrants(file, roster, reading, schedule.entries), schedule.entries, year, born)
    blank = empty_regatta(club, schedule.entries, instructions, rest_minutes)
    to.check(blank)

    from dbpartition.coach import planner

    with progress_of("Planning") as progress:
        plan = planner.plan_day(blank, time_limit, progress)
    finish(plan, to, output, club.reading.remarks)
