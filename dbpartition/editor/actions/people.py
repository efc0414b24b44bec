"""Changing what is known of someone, or adding them."""

from collections.abc import Callable
from typing import Any

from dbpartition.coach import edits
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import MAX_NAME, Person
from dbpartition.coach.model.units import parse_weight
from dbpartition.coach.rules import PERSON_RULES
from dbpartition.coach.rules.rule import Panel
from dbpartition.core.errors import InputError
from dbpartition.editor.forms import Answers, Button, Field, Form, rule_changes, rule_fields
from dbpartition.editor.window import Window
from dbpartition.editor.wording import worded


def from_heat(lineup: Lineup, for_crew: str) -> str:
    """``for_crew`` says what a change in a regatta leaves the other crews."""
    if lineup.team:
        return f"Changes hold from {lineup.title} on. {for_crew}"
    return f"Changes hold from heat {lineup.heat} on." if (lineup.heat or 1) > 1 else ""


def weigh(window: Window, name: str, value: str) -> None:
    """What is wrong with a weight is said at its box."""
    try:
        weight = parse_weight(value, window.document.latest.unit, name) if value.strip() else None
        window.change(f"Weigh {name}", edits.set_weight(window.plan, name, weight, _first_heat(window, name)))
        window.weighed[name] = ""
    except InputError as error:
        window.weighed[name] = worded(error)
    window.host.redraw()


def ask_about_person(window: Window, name: str | None, heat: int) -> None:
    """Without a ``name``, add someone."""
    lineup = window.plan.lineup(heat)
    person = lineup.find(name) if name else Person(name="the newcomer")
    rules = [r for r in PERSON_RULES if lineup.team or not (r.option and r.option.panel == Panel.REGATTA)]
    fields = rule_fields(rules, person, lineup)
    if not name:
        fields.insert(0, Field("name", "Name", "", parse=lambda typed: " ".join(typed.split()), wide=True))

    def save(answers: Answers) -> None:
        changes = rule_changes(PERSON_RULES, answers)
        if name:
            window.change(f"Change {name}", edits.update_person(window.plan, name, heat, **changes))
            return
        if not 0 < len(answers.get("name", "")) <= MAX_NAME:
            raise InputError(f"Give a name of up to {MAX_NAME} characters.")
        newcomer = edits.changed_person(person, name=answers["name"], **changes)
        window.change(f"Add {newcomer.name}", edits.add_person(window.plan, newcomer, heat))

    buttons = [Button("Save", save)]
    window.host.ask(
        Form(
            name or "Add someone",
            from_heat(lineup, "Must race and the stroke pair are for this crew alone."),
            fields,
            buttons,
            fold="Wishes and heats",
            only_changes=True,
        )
    )


def _first_heat(window: Window, name: str | None) -> int:
    """The first heat yet to race that knows someone, who may have arrived late."""
    known = (heat for heat, _, lineup in window.plan.lineups() if name in lineup.by_name)
    return max(window.document.next_heat, next(known, 1))


ACTIONS: dict[str, Callable[..., Any]] = {
    "weigh": weigh,
    "details": lambda window, name=None: ask_about_person(window, name, window.open_heat),
    "person": lambda window, name=None: ask_about_person(window, name, _first_heat(window, name)),
}
