"""What can be handed to the crew."""

from typing import Any

from dbpartition.coach import sheets
from dbpartition.coach.legality import Status, broken_rules, verdict
from dbpartition.coach.model.plan import Plan
from dbpartition.editor.window import Window


def sheet_options(window: Window) -> sheets.Options:
    choices = window.sheet_choices
    return sheets.Options(
        title=window.document.event.title,
        heat=choices.heat if 1 <= choices.heat <= len(window.plan.heats) and not window.plan.lone else None,
        paper=choices.paper,
        weights=choices.weights,
        backups=choices.backups,
    )


def values(window: Window) -> dict[str, Any]:
    document = window.document
    chat = sheets.render(document.plan, "txt", sheet_options(window)) if document.event.seated else b""
    return {
        "faults": _faults(document.plan),
        "has_changes": any(boat.changed for _, _, boat in document.plan.to_race(sheet_options(window).heat)),
        "choices": window.sheet_choices,
        "chat": chat.decode(),
    }


def _faults(plan: Plan) -> list[str]:
    """What is wrong with the boats to come, and with the day."""
    verdicts = [(lineup.title, verdict(lineup)) for _, _, lineup in plan.to_race()]
    faults = [(title, found) for title, found in verdicts if found.status != Status.READY]
    if plan.lone:
        return [str(found) for _, found in faults]
    in_day = [broken.text for broken in broken_rules(plan) if broken.heat is None]
    return [*(f"{title}: {found}" for title, found in faults), *in_day, *plan.shortfalls]
