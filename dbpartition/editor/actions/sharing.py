"""Handing out the link, the message and the sheets, and the coach's own copies."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any

from dbpartition.coach import edits, sheets
from dbpartition.coach.model.people import MAX_NAME, Member
from dbpartition.coach.sheets import link
from dbpartition.core.errors import InputError
from dbpartition.editor import demo, jobs
from dbpartition.editor.choices import Code
from dbpartition.editor.committing import commit_plan
from dbpartition.editor.copies import event_copy, whole_copy
from dbpartition.editor.document import Document, untold
from dbpartition.editor.forms import Answers, Button, Form, text
from dbpartition.editor.reading import members_in
from dbpartition.editor.uploads import Upload
from dbpartition.editor.views.sharing import address_of, for_crew, link_to, sheet_options
from dbpartition.editor.window import Window
from dbpartition.editor.wording import worded


def retitle(window: Window, value: str) -> None:
    commit_plan(window, "Change the title", window.plan, title=value.strip()[:MAX_NAME])


def choose_for_sheets(window: Window, choice: str, value: str | bool) -> None:
    chosen: dict[str, Any] = {choice: int(value) if choice == "heat" else value}
    window.sheet_choices = replace(window.sheet_choices, code=None, **chosen)
    window.host.redraw()


def shared(window: Window, what: str, how: str) -> None:
    """The page has offered the link or the message. ``how`` is what ``sharing.js`` answered."""
    if how == "refused":
        by_hand = "the address of “See what the crew sees”" if what == "link" else "it from under More"
        raise InputError(f"The browser would not copy the {what}. Copy {by_hand}.")
    if how:
        _first_shared(window, window.document)
    if how == "clipboard":
        window.mention(f"The {what} is copied. Paste it into the crew's chat.")


def toggle_code(window: Window) -> None:
    """To show the link's QR code is to share the link."""
    shown = window.sheet_choices.code
    code = None
    if not (shown and shown.document is window.document):
        svg = link.qr_code(link_to(for_crew(window), window))
        _first_shared(window, window.document)
        code = Code(window.document, svg)
    window.sheet_choices = replace(window.sheet_choices, code=code)
    window.host.scroll_to_top()


def ask_for_address(window: Window) -> None:
    def save(answers: Answers) -> None:
        season = window.history.season
        address = answers["address"] and link.app_address(answers["address"])
        window.history.commit(
            "Set where links open", season.replace(memory=season.memory.replace(app_address=address))
        )

    hint = (
        "Paddlers cannot reach this computer, so a link opens in your club's app for phones. "
        "If the club has not published the app, send the phone page instead."
    )
    field = text(
        "address", "The app's address", address_of(window), hint="As in ourclub.github.io", wide=True
    )
    window.host.ask(Form("Where links open", hint, [field], [Button("Save", save)]))


async def export_for_officials(window: Window, upload: Upload) -> None:
    """The roster is read for these lists alone, and nothing of it is kept."""
    await export(window, "pdf", "officials", await window.host.read(members_in, upload))


async def export(
    window: Window, kind: str, show: str = "boats", members: dict[str, Member] | None = None
) -> None:
    options = replace(sheet_options(window), show=show, members=members)
    words = re.findall(r"\w+", options.title) or ["lineup"]
    if kind == "json":
        content, season = event_copy(window.history.season)
        window.history.amend(season)
        window.host.download(content, f"{'-'.join(words)}-private.json", "application/json")
        return
    printed = window.document
    content, warnings = await window.run("Making the sheets", jobs.render, printed.plan, kind, options)
    if show != "boats":
        words.append(show)
    if options.heat:
        words.append(f"heat-{options.heat}")
    if sheets.is_private(kind, options):
        words.append("private")
    window.host.download(content, f"{'-'.join(words)}.{kind}", sheets.MEDIA_TYPES[kind])
    if show != "officials":
        _first_shared(window, printed)
    window.say("\n".join(map(worded, warnings)))


def copy_all(window: Window) -> None:
    content, season = whole_copy(window.history.season)
    window.history.amend(season)
    whose = "demo" if demo.is_on(window) else "club"  # Or it could pass for a backup, and replace one.
    window.host.download(content, f"{whose}-{date.today()}-private.json", "application/json")


def _first_shared(window: Window, printed: Document) -> None:
    """From its first sheet on, a boat's changes are marked. Marks are cleared only when the coach says so."""
    still_untold = untold(window.plan)
    seatings = {
        key: seats
        for key, seats in untold(printed.plan, sheet_options(window).heat).items()
        if key in still_untold
    }
    if seatings and not printed.event.over and window.document.event.id == printed.event.id:
        commit_plan(window, "Share the seats", edits.set_told(window.plan, seatings))


def handed_out(window: Window) -> None:
    commit_plan(window, "Hand out the sheets", edits.mark_told(window.plan, sheet_options(window).heat))


ACTIONS: dict[str, Callable[..., Any]] = {
    "copy_all": copy_all,
    "title": retitle,
    "sheets": choose_for_sheets,
    "export": export,
    "officials": export_for_officials,
    "shared": shared,
    "code": toggle_code,
    "address": ask_for_address,
    "handed_out": handed_out,
}
