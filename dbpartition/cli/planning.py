"""``seat``, ``repair`` and ``heats``."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dbpartition.cli.options import Format, FormatOption, RosterOption, with_reading_options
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
from dbpartition.coach.rules.rule import Panel
from dbpartition.coach.rules.values import parse_count
from dbpartition.core.errors import InputError

if TYPE_CHECKING:
    from dbpartition.coach.model.lineup import Lineup
    from dbpartition.coach.model.plan import Plan

app = typer.Typer()


@app.command(rich_help_panel="For coaches")
@with_rule_options(Panel.HEATS, Panel.REGATTA)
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
    from dbpartition.coach.instructions import empty_lineup
    from dbpartition.coach.roster import read_crew

    to = Out(out, force)
    to.spare(file, roster, rules["rules"])
    club = read_crew(file, roster, reading)
    blank = empty_lineup(club, instructions_from(rules))
    to.check(blank)

    from dbpartition.coach import planner

    found = planner.alternatives(blank, wanted := max(alternatives, pick), time_limit)
    if not 1 <= pick <= len(found):
        raise InputError(f"There is no seating {pick} to pick: {len(found)} really differ.")
    notes: list[object] = list(club.reading.remarks)
    if len(found) < wanted:
        notes.append(f"Only {len(found)} found that really differ.")
    chosen = found[pick - 1]
    if wanted == 1:
        finish(chosen, to, output, notes)
    else:
        others = [other for other in found if other is not chosen]
        finish(chosen, to, output, notes, report.alternatives_report(found), others)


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
        str | None,
        typer.Option(metavar="N", help="The next heat to race, or its name in a regatta. Earlier ones stay."),
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="N", help="The last heat that the missing will miss.")
    ] = None,
    start: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RACE=TIME",
            help='A changed start, as in "Open final=14:50".',
            rich_help_panel=Panel.REGATTA.value,
        ),
    ] = None,
    scratch: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RACE", help="A race that will not be raced.", rich_help_panel=Panel.REGATTA.value
        ),
    ] = None,
    delay: Annotated[
        int | None,
        typer.Option(
            metavar="MINUTES",
            help="The race --heat and all later ones start so much later.",
            rich_help_panel=Panel.REGATTA.value,
        ),
    ] = None,
    add_race: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RACE=TIME",
            help='A further race, as in "Mixed final=13:00 mixed".',
            rich_help_panel=Panel.REGATTA.value,
        ),
    ] = None,
    rest_minutes: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Another rest between two starts.", rich_help_panel=Panel.REGATTA.value
        ),
    ] = None,
    result: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RACE=RESULT",
            help='A time and a place, as in "Open heat 1=2:14.3 2nd", or DNF, DNS or DQ. The race counts as raced.',
            rich_help_panel=Panel.REGATTA.value,
        ),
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
    """Mend a boat after a no-show, an injury, a late arrival or a changed schedule, moving the fewest people."""
    from dbpartition.cli.arrivals import arrived
    from dbpartition.cli.day import DayChanges, last_missed, next_heat, with_results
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
    charted_boat = None
    source = storage.Source.read(file) if storage.is_saved(file) else None
    to = Out(out, force, source)
    to.spare(None if source else file, roster, rules["rules"])
    if source:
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
        plan = as_plan(source.saved)
        if heat and plan.lone:
            raise InputError(f"{file} is one lineup, so it has no heats to choose from.")
    else:
        from dbpartition.coach.model.names import is_part_of
        from dbpartition.coach.roster import read_crew

        charted = None if heat is None else _heat_of_chart(heat)
        people = read_crew(file, roster, replace(reading, heat=charted, boat=chart_boat), seated=True)
        if people.unit is None and not roster:
            raise InputError(f"{file} has no weights: name the club's roster with --roster FILE.")
        # Whoever has left the club has left their seat already.
        members = [person.name for person in people.people]
        missing = [
            name
            for name in missing
            if is_part_of(name, members) or not is_part_of(name, people.reading.unmatched)
        ]
        charted_boat = charted_lineup(people, Instructions(boat=instructions.boat), charted)
        plan = as_plan(charted_boat)
        notes = people.reading.remarks
    if until and plan.lone:
        raise InputError(f"{file} is repaired one boat at a time, so --until is only for a saved plan.")
    day = DayChanges(start or (), scratch or (), add_race or (), delay, rest_minutes)
    of_people = bool(missing or arrive or instructions != Instructions())
    plan, timed = with_results(plan, result or ())
    if result and not (day or of_people):
        raced = plan.find_heat(heat) - 1 if heat and not plan.lone else 0
        finish(plan.with_boats(plan.grid, raced) if raced > plan.finished else plan, to, output, notes)
        return
    first = next_heat(plan, heat, force, day, timed)
    known = plan.lineup(min(first, len(plan.heats))).by_name.keys()

    def with_people(plan: "Plan", first: int) -> "Plan":
        for typed in arrive or ():
            plan = arrived(plan, typed, first)
        return instructed(plan, instructions, first)

    before, plan = plan, day.made(plan, first, with_people)
    if first > len(plan.heats):  # All that was left is scratched.
        finish(plan, to, output, notes)
        return
    if plan.is_regatta:
        notes = _unplaced(plan.lineup(first), known)
    last = None if until is None else last_missed(before, plan, until)

    with progress_of("Updating later heats") as progress:
        if day and not (of_people or day.may_free_people):
            plan = day.followed(plan, first, time_limit, progress)
        else:
            from dbpartition.coach import planner

            # With a changed rule, or with no change at all, every race is gone over.
            spare = bool(missing or arrive or day) and instructions == Instructions()
            plan = planner.repair_plan(
                plan, first, missing, None, time_limit, progress, last, spare_others=spare
            )
    if charted_boat and instructions.crew is None:
        _check_class(file, charted_boat, plan.lineup(1))
    finish(plan, to, output, notes)


def _check_class(file: Path, charted: "Lineup", repaired: "Lineup") -> None:
    """A chart does not say its crew's class, so the coach is asked where the repair would leave a likely one."""
    from dbpartition.coach.legality import classes_of

    for crew in classes_of(charted) - classes_of(repaired):
        raise InputError(
            f"{file} shows a crew that could race as {crew}, and after this repair it could not. "
            f"Say which it is, with --crew {crew} or --crew open."
        )


def _unplaced(lineup: "Lineup", known: Collection[str]) -> list[str]:
    """A newcomer to a regatta may paddle only in the races that are open to all."""
    return [
        f'{person.name} is in no squad or age class. Give any with --squads "{person.name}=…" or --age-classes.'
        for person in lineup.people
        if person.name not in known and not (person.squads or person.age_classes)
    ]


def _heat_of_chart(typed: str) -> int:
    if heat := parse_count(typed, "--heat"):
        return heat
    raise InputError("There is no heat 0: they count from 1.")


@app.command(rich_help_panel="For coaches")
@with_rule_options(Panel.REGATTA)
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
    from dbpartition.coach.instructions import empty_lineup
    from dbpartition.coach.roster import read_crew

    to = Out(out, force)
    to.spare(file, roster, rules["rules"])
    club = read_crew(file, roster, reading)
    blank = empty_lineup(club, instructions_from(rules), boats)

    from dbpartition.coach import planner

    day = planner.empty_heats(blank, heats, boats, time_limit)
    to.check(day)
    with progress_of("Planning") as progress:
        plan = planner.plan_day(day, time_limit, progress)
    finish(plan, to, output, club.reading.remarks)
