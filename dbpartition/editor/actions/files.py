"""Opening a file or a pasted list, answering what it proposes, and applying that."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from dbpartition.coach.roster import Schedule, typed_answers, typed_table
from dbpartition.core.errors import InputError
from dbpartition.editor.actions.day import Work, follow
from dbpartition.editor.actions.events import ask_about_regatta
from dbpartition.editor.actions.opening import read
from dbpartition.editor.committing import go_to
from dbpartition.editor.copies import Copy
from dbpartition.editor.forms import Answers, Button, Form, choice, lines
from dbpartition.editor.proposals.lines import Answer
from dbpartition.editor.proposals.remembering import remembering_schedule
from dbpartition.editor.questions import settings_form
from dbpartition.editor.reading import Opened
from dbpartition.editor.season import Season
from dbpartition.editor.shared import Pending
from dbpartition.editor.uploads import Purpose, Upload
from dbpartition.editor.window import Window

PASTED = "the pasted list"


def _pending(window: Window) -> Pending:
    if window.editor.pending is None:
        raise InputError("That file has been applied or closed.")
    return window.editor.pending


def answer_line(window: Window, key: str, value: Answer) -> None:
    _pending(window).given[key] = value
    window.host.redraw()


def tick_group(window: Window, group: str, ticked: str) -> None:
    pending = _pending(window)
    proposed = pending.proposal(window.history.season).lines.values()
    pending.given |= {
        line.key: bool(ticked) for line in proposed if line.group.name == group and not line.options
    }
    window.host.redraw()


async def set_purpose(window: Window, value: str) -> None:
    opened = _pending(window).opened
    if isinstance(opened.contents, Copy):
        window.editor.pending = Pending(replace(opened, purpose=Purpose(value)))
        window.host.redraw()
    else:
        await read(window, replace(opened.upload, purpose=Purpose(value)))


async def enrol(window: Window, upload: Upload) -> None:
    """Read the club's spreadsheet for the squads and age classes that the schedule on show adds."""
    await read(window, replace(upload, purpose=Purpose.MEMBERS), waiting=_pending(window).opened)


def apply(window: Window) -> Work:
    if (pending := window.editor.pending) is None:  # It was pressed twice.
        return None
    opened = pending.opened
    before = window.history.season
    proposal = pending.proposal(window.history.season)
    if proposal.problem or proposal.open_questions:
        window.host.scroll_to_top()
        raise InputError(proposal.problem or "Answer each question under “To decide” first.")
    label = f"Open {opened.upload.name}"

    def remember() -> None:
        window.history.amend(remembering_schedule(window.history.season, opened))

    if revision := proposal.revision:
        remember()
        window.show("day")
        return follow(window, label, revision.plan, revision.frees_people, revision.reentered)
    if isinstance(opened.contents, Schedule):
        if not proposal.races:
            raise InputError("Tick at least one race.")
        ask_about_regatta(window, replace(opened.contents, entries=tuple(proposal.races)), remember)
        window.show("events")
        return None

    def take(season: Season) -> None:
        window.history.commit(label, season)
        _show_applied(window, opened, before)
        if pending.waiting:
            window.editor.pending = Pending(pending.waiting)
            window.show("proposal")

    go_to(window, proposal.season, lambda: take(proposal.season), take)
    return None


def _show_applied(window: Window, opened: Opened, before: Season) -> None:
    if opened.purpose == Purpose.MEMBERS and not opened.upload.is_pasted:
        window.editor.spreadsheet = opened.upload
    after = window.history.document
    has_seats = (
        after and after.event.seated and opened.purpose in (Purpose.SEATS, Purpose.MERGE, Purpose.REPLACE)
    )
    window.show("boat" if has_seats else "trials" if opened.purpose == Purpose.TRIAL else "roster")
    if opened.purpose == Purpose.MERGE:
        window.merge = before, window.history.season
        window.show(window.view, heat=0)


def ask_how(window: Window, problem: str = "") -> None:
    """Whoever has filled in this form gets it back, if the file cannot be read so."""
    pending = _pending(window)
    opened = pending.opened
    assert opened.reading is not None, "It is offered only for a file that has columns."
    again = partial(read, window, refuse=partial(ask_how, window), waiting=pending.waiting)
    window.host.ask(settings_form(opened.upload, opened.reading, opened.purpose, problem, again))


def ask_for_list(window: Window) -> None:
    hint = 'A line each, as in "Ada Fenwold 61.5 left F" or "Ada yes". Or cells of a spreadsheet, with their headings.'
    fields = [lines("list", "Names", "", hint)]
    document = window.history.document
    if document and document.club.members:
        kinds = {Purpose.MEMBERS: "New people", Purpose.COMING: "Who is coming"}
        fields.insert(0, choice("says", "The list is of", kinds, None))

    def take(given: Answers) -> Awaitable[None]:
        if not given["list"].strip():
            raise InputError("Paste or type some names first.")
        if not (says := given.get("says", Purpose.MEMBERS)):
            raise InputError("Choose whether these are new people, or who is coming.")
        table = (typed_table if says == Purpose.MEMBERS else typed_answers)(given["list"])
        upload = Upload(PASTED, table.encode(errors="replace"), purpose=Purpose(says), is_pasted=True)
        return read(window, upload, lambda problem: window.host.ask(form.refused(given, problem)))

    form = Form("Paste a list", "", fields, [Button("Use the list", take)])
    window.host.ask(form)


ACTIONS: dict[str, Callable[..., Any]] = {
    "open": read,
    "schedule": lambda window, upload: read(window, replace(upload, purpose=Purpose.RACES)),
    "open_trial": lambda window, upload: read(window, replace(upload, purpose=Purpose.TRIAL)),
    "enrol": enrol,
    "paste": ask_for_list,
    "reread": ask_how,
    "purpose": set_purpose,
    "line": answer_line,
    "lines": tick_group,
    "apply": apply,
    "discard": lambda window: window.show("roster"),
}
