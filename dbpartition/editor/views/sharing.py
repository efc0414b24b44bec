"""What can be handed to the crew."""

from collections import defaultdict
from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from dbpartition.coach import sheets
from dbpartition.coach.legality import Status, broken_rules, verdict
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.starts import start_changes
from dbpartition.coach.sheets import link
from dbpartition.coach.sheets.content import Sheets
from dbpartition.coach.sheets.gathering import gather
from dbpartition.coach.sheets.tables import chat_text
from dbpartition.core.errors import InputError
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


def for_crew(window: Window) -> Sheets:
    """What the link and the message say. Each goes to the crew at one tap, so no choice puts a weight in it."""
    options = sheet_options(window)
    return gather(window.plan, title=options.title, heat=options.heat)


def address_of(window: Window) -> str:
    """Where the crew's links open. It is empty until the coach has told ``serve``."""
    return window.editor.home.address or window.history.season.memory.app_address


def link_to(content: Sheets, window: Window) -> str:
    return link.crew_link(content, address_of(window), datetime.now())


def values(window: Window) -> dict[str, Any]:
    document = window.document
    heat = sheet_options(window).heat
    address = address_of(window)
    code = window.sheet_choices.code
    found = {
        "faults": _faults(document.plan, heat),
        "has_changes": _has_changes(document.plan, heat),
        "choices": window.sheet_choices,
        "only": document.plan.heats[heat - 1].title if heat else "",
        "address": address,
        "is_local": link.is_local(urlsplit(address).hostname or ""),
        "code": code.svg if code and code.document is document else "",
        "chat": "",
        "link": "",
        "no_link": "",
    }
    if document.event.seated:
        content = for_crew(window)
        found["chat"] = chat_text(content).decode()
        try:
            found["link"] = address and link_to(content, window)
        except InputError as error:
            found["no_link"] = str(error)
    return found


def _has_changes(plan: Plan, heat: int | None) -> bool:
    has_new_start = any(heat in (None, change.heat) for change in start_changes(plan))
    return has_new_start or any(boat.changed for _, _, boat in plan.to_race(heat))


def _faults(plan: Plan, heat: int | None) -> list[str]:
    """What is wrong with the boats to come, and with the day. What several boats have in common is said once."""
    boats: dict[str, list[str]] = defaultdict(list)
    for number, boat, lineup in plan.to_race(heat):
        if (found := verdict(lineup)).status != Status.READY:
            boats[str(found)].append(plan.name_of(number, boat))
    if plan.lone:
        return list(boats)
    in_day = [broken.text for broken in broken_rules(plan) if broken.heat is None]
    return [*(f"{listed(names)}: {found}" for found, names in boats.items()), *in_day, *plan.shortfalls]
