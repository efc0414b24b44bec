"""``seat``, ``repair`` and ``heats``."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dbpartition.cli.options import Format, FormatOption, RosterOption, echo_json, with_reading_options
from dbpartition.cli.rule_options import instructions_from, with_rule_options
from dbpartition.coach.model.questions import Settings
from dbpartition.coach.rules.rule import Panel
from dbpartition.core.errors import InputError

if TYPE_CHECKING:
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.plan import Plan
    from dbpartition.coach.storage import Extent

app = typer.Typer()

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


@app.command(rich_help_panel="For coaches")
@with_rule_options(Panel.HEATS)
@with_reading_options
def seat(
    file: RosterArgument,
    out: OutOption = None,
    force: ForceOption = False,
    alternatives: Annotated[
        int, typer.Option(metavar="N", min=1, help="Show N seatings that really differ.")
    ] = 1,
    pick: Annotated[int, typer.Option(metavar="N", help="Which of the alternatives to save.")] = 1,
    time_limit: TimeOption = 10,
    output: FormatOption = Format.TEXT,
    roster: RosterOption = None,
    reading: Settings = Settings(),
    **rules: Any,
) -> None:
    """Choose a crew from a roster, and seat it."""
    from dbpartition.cli.reports import lineups as report
    from dbpartition.coach import storage
    from dbpartition.coach.instructions import empty_lineup
    from dbpartition.coach.roster import read_crew

    _check_out(out, storage.Extent(lone=True), force, file, roster, rules["rules"])
    club = read_crew(file, roster, reading)
    blank = empty_lineup(club, instructions_from(rules))

    from dbpartition.coach import planner

    found = planner.alternatives(blank, wanted := max(alternatives, pick), time_limit)
    if not 1 <= pick <= len(found):
        raise InputError(f"There is no seating {pick} to pick: {len(found)} really differ.")
    notes: list[object] = list(club.reading.remarks)
    if len(found) < wanted:
        notes.append(f"Only {len(found)} found that really differ.")
    chosen = found[pick - 1]
    if wanted == 1:
        _finish(chosen, out, force, output, notes)
    else:
        _finish(
            chosen,
            out,
            force,
            output,
            notes,
            report.alternatives_report(found),
            [o for o in found if o is not chosen],
        )


@app.command(rich_help_panel="For coaches")
@with_rule_options("bench")
@with_reading_options
def repair(
    file: Annotated[Path, typer.Argument(metavar="LINEUP", help="A saved lineup or plan, or a seat chart.")],
    also_missing: Annotated[list[str] | None, typer.Argument(metavar="", hidden=True)] = None,
    missing: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Someone who has not come. List several, or repeat it."),
    ] = None,
    arrive: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help='A late arrival. For someone new: "Ola Brenn=72kg left female".'),
    ] = None,
    heat: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help="The next heat to race, in a plan or a chart. Earlier ones stay."
        ),
    ] = None,
    until: Annotated[
        int | None, typer.Option(metavar="N", help="The last heat that the missing will miss.")
    ] = None,
    out: OutOption = None,
    force: Annotated[
        bool,
        typer.Option("--force", help="Change a heat that has been raced, and let --out replace any file."),
    ] = False,
    time_limit: TimeOption = 10,
    output: FormatOption = Format.TEXT,
    roster: RosterOption = None,
    reading: Settings = Settings(),
    **rules: Any,
) -> None:
    """Mend a boat after a no-show, an injury or a late arrival, moving the fewest people."""
    from dbpartition.cli.arrivals import arrived
    from dbpartition.coach import storage
    from dbpartition.coach.instructions import Instructions, charted_lineup, instructed
    from dbpartition.coach.model.plan import as_plan

    if also_missing and not missing:
        raise InputError(f'If "{also_missing[0]}" is missing, write --missing "{also_missing[0]}".')
    missing = [*(missing or ()), *(also_missing or ())]
    # As for roster, a number after --boat chooses from a seat chart of several boats.
    chart_boat = int(rules.pop("boat")) if (rules["boat"] or "").isdecimal() else None
    instructions = instructions_from(rules)
    notes: Sequence[object] = ()
    if storage.is_saved(file):
        for_charts: dict[str, object] = {
            "--roster": roster,
            "--unit": reading.unit,
            "--column": reading.columns,
            "--sheet": reading.sheets,
        }
        for_charts |= {"--date": reading.date, "--encoding": reading.encoding}
        for option, given in (for_charts | {f"--boat {chart_boat}": chart_boat}).items():
            if given:
                raise InputError(
                    f"{file} holds its own people and boats, so {option} is only for a seat chart."
                )
        plan = as_plan(storage.load(file))
        if heat and plan.lone:
            raise InputError(f"{file} is one lineup, so it has no heats to choose from.")
    else:
        from dbpartition.coach.model.names import is_part_of
        from dbpartition.coach.roster import read_crew

        people = read_crew(file, roster, replace(reading, heat=heat, boat=chart_boat), seated=True)
        if people.unit is None and not roster:
            raise InputError(f"{file} has no weights: name the club's roster with --roster FILE.")
        # Whoever has left the club has left their seat already.
        members = [person.name for person in people.people]
        missing = [
            name
            for name in missing
            if is_part_of(name, members) or not is_part_of(name, people.reading.unmatched)
        ]
        plan = as_plan(charted_lineup(people, Instructions(boat=instructions.boat), heat))
        notes = people.reading.remarks
    if until and plan.lone:
        raise InputError(f"{file} is repaired one boat at a time, so --until is only for a saved plan.")
    heat = _next_heat(plan, heat, force)
    extent = replace(storage.Extent.of(plan), raced=heat - 1, repaired=True)
    _check_out(out, extent, force, None if storage.is_saved(file) else file, roster, rules["rules"])
    for typed in arrive or ():
        plan = arrived(plan, typed, heat)
    plan = instructed(plan, instructions, heat)
    tolerance = None if instructions.tolerance is None else plan.lineup(heat).rules.tolerance

    from dbpartition.coach import planner

    with _progress("Updating later heats") as progress:
        plan = planner.repair_plan(plan, heat, missing, tolerance, time_limit, progress, until)
    _finish(plan, out, force, output, notes)


def _next_heat(plan: "Plan", given: int | None, force: bool) -> int:
    """The heat to repair. It is never guessed: too early a one would rewrite what has been raced."""
    if plan.lone:  # A number has already chosen it from a chart.
        return 1
    if given is None and plan.raced + 1 < len(plan.heats):
        raise InputError(
            f"The plan has {len(plan.heats)} heats. Say which is next to race, as in --heat {plan.raced + 1}: "
            "earlier ones stay as they are."
        )
    heat = given or len(plan.heats)
    if heat <= plan.raced and not force:
        raise InputError(
            f"Heat {heat} has been raced, and heat {plan.raced + 1} is next. "
            f"To open heat {heat} again, and change it and those after it, add --force."
        )
    return heat


def _check_out(out: Path | None, extent: "Extent", force: bool, *inputs: Path | str | None) -> None:
    """Before any search. Not even ``force`` replaces a file that the command reads its people or rules from."""
    from dbpartition.coach import storage
    from dbpartition.runtime.files import check_outputs

    if out:
        storage.check_target(out, extent, force)
        check_outputs([out], [Path(path) for path in inputs if path])


@app.command(rich_help_panel="For coaches")
@with_rule_options()
@with_reading_options
def heats(
    file: RosterArgument,
    heats: Annotated[int, typer.Option(metavar="N", help="How many heats.")],
    boats: Annotated[int, typer.Option(metavar="N", help="How many boats race in each heat.")] = 1,
    out: OutOption = None,
    force: ForceOption = False,
    time_limit: TimeOption = 10,
    output: FormatOption = Format.TEXT,
    roster: RosterOption = None,
    reading: Settings = Settings(),
    **rules: Any,
) -> None:
    """Plan a race day: every boat legal and balanced, and the races shared evenly."""
    from dbpartition.coach import storage
    from dbpartition.coach.instructions import empty_lineup
    from dbpartition.coach.roster import read_crew

    _check_out(out, storage.Extent(heats, boats), force, file, roster, rules["rules"])
    club = read_crew(file, roster, reading)
    blank = empty_lineup(club, instructions_from(rules), boats)

    from dbpartition.coach import planner

    with _progress("Planning") as progress:
        plan = planner.plan_heats(blank, heats, boats, time_limit, progress)
    _finish(plan, out, force, output, club.reading.remarks)


@contextmanager
def _progress(title: str) -> Iterator[Callable[[int, int], None]]:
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


def _finish(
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
    else:
        typer.echo(text or report.report(saved))
        notes = [*notes, f"Saved to {out}." if out else "Not saved: add --out FILE.json to keep it."]
        plan = as_plan(saved)
        if out and (heats := [heat for heat, _, lineup in plan.to_race() if lineup.changed]):
            command = ["dbpartition", "told", str(out), *([] if plan.lone else ["--heat", str(heats[0])])]
            notes.append(f"Calls stand until you say that the crew has heard them: {shlex.join(command)}")
    for note in notes:
        typer.echo(str(note), err=output == Format.JSON)
