"""``export`` and ``told``."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from dbpartition.cli.options import (
    READING,
    BornOption,
    Format,
    FormatOption,
    HeatOption,
    echo_json,
    with_reading_options,
)
from dbpartition.coach.model.questions import Settings
from dbpartition.core.errors import InputError

app = typer.Typer()


@app.command(rich_help_panel="For coaches")
@with_reading_options
def export(
    lineup: Annotated[Path, typer.Argument(help="A lineup or a plan, as saved with --out.")],
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Each ends in .pdf, .html, .png, .svg, .xlsx, .csv or .txt. With none, prints chat text."
        ),
    ] = None,
    title: Annotated[str, typer.Option(help="The event or the crew, at the top of each sheet.")] = "",
    show: Annotated[
        Literal["boats", "day", "people", "officials"],
        typer.Option(
            case_sensitive=False,
            help="The boats, the day at a glance, each person's races, or each crew's list for the officials.",
        ),
    ] = "boats",
    link: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", help="Print the crew's link, which opens in the club's app at this address."
        ),
    ] = None,
    heat: HeatOption = None,
    paper: Annotated[Literal["a4", "letter"], typer.Option(case_sensitive=False)] = "a4",
    backups: Annotated[
        bool, typer.Option(help='Add "If someone is missing" to PDF and HTML. Such sheets are private.')
    ] = False,
    weights: Annotated[
        bool, typer.Option("--weights", help="Show weights and gaps. Such sheets are private.")
    ] = False,
    font: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="A TTF or OTF file, for names in other scripts."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace a table, a text, or a file that is no sheet of ours.")
    ] = False,
    output: FormatOption = Format.TEXT,
    roster: Annotated[
        Path | None,
        typer.Option(
            metavar="CLUB", help="The club's roster, for --show officials.", rich_help_panel=READING
        ),
    ] = None,
    born: BornOption = None,
    member_number: Annotated[
        str | None,
        typer.Option(
            metavar="HEADING", help="The roster's column of member numbers.", rich_help_panel=READING
        ),
    ] = None,
    reading: Settings = Settings(),
) -> None:
    """Write sheets to print or share, a page for phones, or a link for the crew."""
    from dbpartition.coach import sheets
    from dbpartition.coach.storage import load

    def progress(done: int, total: int) -> None:
        if total > 1:
            typer.echo(f"Working out the backups: boat {done + 1} of {total}.", err=True)

    saved = load(lineup)
    files = files or []
    if show != "boats" and (weights or backups):
        raise InputError(f"--weights and --backups are for the boats' sheets, and not for --show {show}.")
    if link is not None and not files and (weights or backups or show != "boats"):
        raise InputError(
            "A link holds the boats alone. --weights, --backups and --show need a file to write."
        )
    crew_link = None if link is None else sheets.link_to(saved, link, title=title, heat=heat)
    members = None
    if roster:
        from dbpartition.coach.roster import read_club, read_members
        from dbpartition.runtime.files import check_outputs

        if show != "officials":
            raise InputError("Only the officials' lists read the roster: add --show officials.")
        check_outputs(files, [roster])
        members = read_members(read_club(roster, reading), born, member_number)
    options = sheets.Options(title, heat, paper, weights, backups, font, progress, show=show, members=members)
    kinds = [sheets.kind_of(file) for file in files]
    sheets.export(saved, files, options, force)
    warnings = [str(warning) for warning in sheets.warnings(saved, kinds, options)]
    text = None if files or crew_link else sheets.render(saved, "txt", options).decode()
    if output == Format.JSON:
        echo_json(
            {"files": [str(file) for file in files], "text": text, "link": crew_link, "warnings": warnings}
        )
    else:
        typer.echo(text or "".join(f"Wrote {file}\n" for file in files), nl=False)
        if crew_link:
            typer.echo(crew_link)
    for warning in warnings:
        typer.echo(f"Warning: {warning}", err=True)


@app.command(rich_help_panel="For coaches")
def told(
    lineup: Annotated[Path, typer.Argument(help="A saved lineup or plan. It is updated in place.")],
    heat: Annotated[
        int | None, typer.Option(min=1, help="Only this heat. By default, all that are to come.")
    ] = None,
    starts: Annotated[
        bool, typer.Option("--starts", help="Only the changed, added and scratched starts, and no seats.")
    ] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Say that the crew knows its seats and starts, so that later calls and marks start from them."""
    from dbpartition.cli.day import has_been_raced
    from dbpartition.coach import edits, storage
    from dbpartition.coach.calls import call_lines, start_calls, start_words
    from dbpartition.coach.model.plan import as_plan

    source = storage.Source.read(lineup)
    before = as_plan(source.saved)
    if heat and before.lone:
        raise InputError(f"{lineup} is one lineup, so it has no heats to choose from.")
    if heat and heat <= before.finished:
        raise InputError(has_been_raced(before, heat))
    races = None if heat is None else [before.key_of(heat)]
    after = edits.tell_starts(before, races) if starts else edits.mark_told(before, heat)
    storage.save(after, lineup, source=source)
    if output == Format.JSON:
        echo_json(storage.to_dict(after))
        return
    for call in start_calls(before):
        own = [start_words(change) for change in call.changes if change.heat == heat]
        for line in own if heat else [call.text]:
            typer.echo(f"Told: {line}")
    for number, _, boat in () if starts else before.to_race(heat):
        if boat.changed:
            label = "Told" if before.lone else f"Told for {boat.title if boat.race else f'heat {number}'}"
            typer.echo(f"{label}: {' '.join(call_lines(boat))}")
    typer.echo(f"Calls and marks now start from these {'starts' if starts else 'seats'}. Saved to {lineup}.")
