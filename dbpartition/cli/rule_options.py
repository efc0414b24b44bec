"""The coach's rules as options, declared once for ``seat``, ``repair`` and ``heats``."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dbpartition.core.errors import InputError

if TYPE_CHECKING:
    from dbpartition.coach.instructions import Instructions

Command = Callable[..., None]

# Each option's placeholder and help, by panel. NAME and SEAT may be repeated, and so may those with "=".
PANELS = {
    "The boat": {
        "rules": ("FILE", "A YAML or TOML file that holds any of these options."),
        "boat": ("SIZE", 'standard, small, or "6 rows". By default, small if that holds every paddler.'),
        "paddlers": ("N", "Seat no more than this many paddlers."),
        "crew": ("KIND", "open (the default), mixed or women."),
        "mixed": ("RANGE", "How many of each gender a mixed crew has: 8-10, or 4-6 in a small boat."),
        "empty": ("SEAT", "Keep a seat empty."),
    },
    "Balance": {
        "trim": ("WEIGHT", "How much heavier the bow should be, as in 30lb or -15kg. Level by default."),
        "tolerance": ("WEIGHT", "How far off each axis may be: 1 kg (2 lb), or for repair 5 kg (11 lb)."),
        "balance": ("METHOD", "sums (the default) or moments."),
        "drum": ("WEIGHT", "The drum, in moments. 14 kg by default."),
        "oar": ("WEIGHT", "The steering oar, in moments. 7 kg by default."),
    },
    "Hard rules": {
        "drummer": ("WHO", "Name the drummer."),
        "steer": ("WHO", "Name the steer."),
        "lock": ("NAME=SEAT", "Lock someone to a seat, as in Ada=1L."),
        "unlock": ("NAME", "Lift someone's lock, and their duty to race."),
        "rows": ("NAME=ROWS", 'Allow only some rows, as in Finn=3-8 or "Finn=not 1".'),
        "side": ("NAME=SIDE", "Set someone's side, say for a sore shoulder: left, right, either or none."),
        "weight": ("NAME=WEIGHT", "Give or correct a weight."),
        "race": ("NAME", "Someone who must race."),
        "rest": ("NAME", "Someone who must not race, even as a reserve."),
        "bench": ("NAME", "Set someone aside as a reserve, whom repair may use."),
    },
    "Preferences": {
        "stroke": ("NAME", "Someone to seat in front."),
        "prefer_side": ("NAME=SIDE", "The side that someone likes."),
        "prefer_rows": ("NAME=ROWS", "The rows that someone likes."),
        "maybe": ("NAME", "Someone to seat only after those who have confirmed."),
    },
    "Heats": {
        "available": ("NAME=HEATS", "The heats that someone can race, as in Ada=1-2."),
        "min_races": ("NAME=N", "The least races for someone, or for all=N."),
        "max_races": ("NAME=N", "The most races for someone, or for all=N."),
    },
}
_METAVARS = {name: metavar for options in PANELS.values() for name, (metavar, _) in options.items()}


def with_rule_options(*left_out: str) -> Callable[[Command], Command]:
    """Give a command these options in place of its ``**rules``, but for the panels and names ``left_out``."""

    def decorate(command: Command) -> Command:
        own = [p for p in inspect.signature(command).parameters.values() if p.kind != p.VAR_KEYWORD]
        added = []
        for panel, options in PANELS.items():
            for name, (metavar, text) in options.items():
                if panel not in left_out and name not in left_out:
                    option = typer.Option(
                        f"--{name.replace('_', '-')}", metavar=metavar, help=text, rich_help_panel=panel
                    )
                    kind = list[str] if metavar.startswith(("NAME", "SEAT")) else str
                    annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
                    added.append(
                        inspect.Parameter(
                            name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
                        )
                    )
        command.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *added)}
        return command

    return decorate


def instructions_from(options: dict[str, Any]) -> "Instructions":
    """The rules file, if there is one, and then the options."""
    from dbpartition.coach.instructions import Instructions, read_instructions

    given = {name: value for name, value in options.items() if value is not None}
    stored = read_instructions(Path(given.pop("rules"))) if "rules" in given else Instructions()
    fields = {
        name.replace("_", "-"): _pairs(name, v) if "=" in _METAVARS[name] else v for name, v in given.items()
    }
    return stored.then(Instructions.checked(fields, "The options"))


def _pairs(name: str, values: list[str]) -> dict[str, str]:
    flag = f"--{name.replace('_', '-')}"
    pairs: dict[str, str] = {}
    for value in values:
        who, _, what = (part.strip() for part in value.rpartition("="))
        if not who or not what:
            raise InputError(f'{flag} takes {_METAVARS[name]}, not "{value}".')
        if pairs.setdefault(who, what) != what:
            raise InputError(f"{flag} is given twice for {who}: {pairs[who]} and {what}.")
    return pairs
