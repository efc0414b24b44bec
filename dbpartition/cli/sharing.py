"""The ``export`` command."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from dbpartition.cli.options import Format, FormatOption, HeatOption, echo_json

app = typer.Typer()


@app.command(rich_help_panel="For coaches")
def export(
    lineup: Annotated[Path, typer.Argument(help="What seat, repair or heats saved with --out.")],
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Each ends in .pdf, .html, .png, .svg, .xlsx, .csv or .txt. With none, prints chat text."
        ),
    ] = None,
    title: Annotated[str, typer.Option(help="The event or the crew, at the top of each sheet.")] = "",
    heat: HeatOption = None,
    paper: Annotated[Literal["a4", "letter"], typer.Option(case_sensitive=False)] = "a4",
    backups: Annotated[bool, typer.Option(help='Work out "If someone is missing" for PDF and HTML.')] = True,
    weights: Annotated[
        bool, typer.Option("--weights", help="Show weights and gaps. Such sheets are private.")
    ] = False,
    font: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="A TTF or OTF file, for names in other scripts."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace an existing CSV, XLSX or text file.")
    ] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Write sheets to print or share, and a phone page for when someone is missing."""
    from dbpartition.coach import sheets
    from dbpartition.coach.storage import load

    def progress(done: int, total: int) -> None:
        if total > 1:
            typer.echo(f"Working out the backups: boat {done + 1} of {total}.", err=True)

    saved = load(lineup)
    files = files or []
    options = sheets.Options(title, heat, paper, weights, backups, font, progress)
    kinds = [sheets.kind_of(file) for file in files]
    warnings = [str(warning) for warning in sheets.warnings(saved, kinds, options)]
    sheets.export(saved, files, options, force)
    text = None if files else sheets.render(saved, "txt", options).decode()
    if output == Format.JSON:
        echo_json({"files": [str(file) for file in files], "text": text, "warnings": warnings})
    else:
        typer.echo(text or "".join(f"Wrote {file}\n" for file in files), nl=False)
    for warning in warnings:
        typer.echo(f"Warning: {warning}", err=True)
