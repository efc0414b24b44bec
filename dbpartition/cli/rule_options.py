"""The coach's rules as options of ``seat``, ``repair`` and ``heats``."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dbpartition.coach.rules import RULES
from dbpartition.coach.rules.rule import Option, Panel
from dbpartition.core.errors import InputError

if TYPE_CHECKING:
    from dbpartition.coach.instructions import Instructions

Command = Callable[..., None]

_RULES_FILE = Option("rules", "FILE", "A YAML or TOML file that holds any of these options.", Panel.BOAT)
_OPTIONS = {rule.option.key: rule.option for rule in RULES if rule.option}


def with_rule_options(*left_out: str) -> Callable[[Command], Command]:
    """Give a command these options in place of its ``**rules``, but for the panels and keys ``left_out``."""

    def decorate(command: Command) -> Command:
        own = [p for p in inspect.signature(command).parameters.values() if p.kind != p.VAR_KEYWORD]
        added = [
            _parameter(option)
            for panel in Panel
            for option in (_RULES_FILE, *_OPTIONS.values())
            if option.panel == panel and panel not in left_out and option.key not in left_out
        ]
        command.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in (*own, *added)}
        return command

    return decorate


def _parameter(option: Option) -> inspect.Parameter:
    declared = typer.Option(
        option.flag, metavar=option.metavar, help=option.help, rich_help_panel=option.panel.value
    )
    repeats = option.is_table or option.is_list or option.by_size
    kind = list[str] if repeats else bool if option.is_flag else str
    annotation = Annotated[kind | None, declared]  # type: ignore[valid-type]
    return inspect.Parameter(option.key, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def with_rules_file(options: dict[str, Any]) -> dict[str, Any]:
    """A command's options, and under ``stored`` what its rules file says. A pipe can be read only once."""
    if options.get("rules") is None:
        return options
    from dbpartition.coach.instructions import read_instructions

    return options | {"stored": read_instructions(Path(options["rules"]))}


def instructions_from(options: dict[str, Any]) -> "Instructions":
    """What :func:`with_rules_file` has read, if anything, and then the options."""
    from dbpartition.coach.instructions import Instructions

    given = {key: value for key, value in options.items() if value is not None and key != "rules"}
    stored = given.pop("stored") if "stored" in given else Instructions()
    fields = {
        key.replace("_", "-"): _table(_OPTIONS[key], value) if _OPTIONS[key].is_table else value
        for key, value in given.items()
    }
    return stored.then(Instructions.checked(fields, "The options"))


def _table(option: Option, values: list[str]) -> dict[str, str]:
    table: dict[str, str] = {}
    for value in values:
        who, _, what = (part.strip() for part in value.rpartition("="))
        if not who or not what:
            raise InputError(f'{option.flag} takes {option.metavar}, not "{value}".')
        if table.setdefault(who, what) != what:
            raise InputError(f"{option.flag} is given twice for {who}: {table[who]} and {what}.")
    return table
