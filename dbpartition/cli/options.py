"""Options that every coach's command spells the same way."""

import functools
import inspect
import json
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from dbpartition.cli.rule_options import instructions_from, with_rules_file
from dbpartition.coach.model.questions import Settings


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


READING = "Reading the roster"

FormatOption = Annotated[Format, typer.Option("--format", help="json prints JSON and nothing else.")]
RosterOption = Annotated[
    Path | None,
    typer.Option(
        "--roster",
        metavar="CLUB",
        help="The club's roster, where the file has only answers, names or seats.",
        rich_help_panel=READING,
    ),
]
BornOption = Annotated[
    str | None,
    typer.Option(
        "--born",
        metavar="HEADING",
        help="The roster's column of birth dates or years.",
        rich_help_panel=READING,
    ),
]
HeatOption = Annotated[
    int | None, typer.Option("--heat", min=1, help="The heat, in a file that has several.")
]
BoatOption = Annotated[
    int | None, typer.Option("--boat", min=1, help="The boat, in a file that has several.")
]


def _reading_option(kind: Any, flag: str, metavar: str | None, about: str) -> inspect.Parameter:
    option = typer.Option(flag, metavar=metavar, help=about, case_sensitive=False, rich_help_panel=READING)
    annotation = Annotated[kind | None, option]
    return inspect.Parameter(flag[2:], inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


_READING = (
    _reading_option(Literal["kg", "lb", "jin"], "--unit", None, "The unit of weights that state none."),
    _reading_option(
        list[str],
        "--column",
        "MEANING=HEADING",
        'Say what a column holds, as in weight="Race kg". Repeat it for several.',
    ),
    _reading_option(
        list[str], "--sheet", "NAME", "A workbook's sheet, by name or number. Repeat it for several."
    ),
    _reading_option(
        str, "--date", "DATE", 'Whose answers count, in a file that has several dates, as in "6 June".'
    ),
    _reading_option(str, "--encoding", "NAME", "The encoding of a text file, as in cp1250."),
)
_WEIGHT = _reading_option(list[str], "--weight", "NAME=WEIGHT", "Give or correct a weight.")


def with_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that say how a file is read, in place of its parameter ``reading``."""

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "reading"]
    has_rule_options = any(parameter.kind == parameter.VAR_KEYWORD for parameter in own)

    @functools.wraps(command)
    def run(*, unit: Any, column: Any, sheet: Any, date: Any, encoding: Any, **others: Any) -> None:
        others = with_rules_file(others)
        weight = others["weight"] if has_rule_options else others.pop("weight")
        reading = Settings(
            unit,
            tuple(column or ()),
            tuple(sheet or ()),
            date=date,
            encoding=encoding,
            weights=_weights(weight, others.get("stored")),
        )
        command(reading=reading, **others)

    added = _READING if has_rule_options else (*_READING, _WEIGHT)
    parameters = sorted([*own, *added], key=lambda parameter: parameter.kind)
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def _weights(typed: list[str] | None, stored: object) -> tuple[str, ...]:
    """Those of ``--weight`` and of the rules file."""
    if not (typed or stored):
        return ()
    given = instructions_from({"weight": typed, "stored": stored}).weight
    return tuple(f"{name}={weight}" for name, weight in given.items())


def echo_json(content: object) -> None:
    typer.echo(json.dumps(content, indent=2))
