"""How a window's change reaches the history, after the questions about raced heats and called lines.

Every change starts from the document as it is now, so no window can write an older copy back.
"""

from collections.abc import Callable
from typing import Any

from dbpartition.coach.model.event import Event
from dbpartition.coach.model.plan import Plan
from dbpartition.core.errors import InputError
from dbpartition.editor import telling
from dbpartition.editor.choices import Spot
from dbpartition.editor.document import Document
from dbpartition.editor.forms import Answers, Button, Form
from dbpartition.editor.season import Season
from dbpartition.editor.stored.work_format import Step
from dbpartition.editor.window import Window


def commit_plan(window: Window, label: str, plan: Plan, **fields: Any) -> None:
    """Commit another plan for the event on show, or other ``fields`` of it."""
    commit(window, label, window.document.replace(plan, **fields))


def commit(
    window: Window,
    label: str,
    after: Document,
    *,
    is_repair: bool = False,
    mark: Step | None = None,
    news: str = "",
) -> None:
    """A change that would alter a raced heat, or a line that may have been called, waits for the coach.

    If the last step is still ``mark``, this change completes it. The ``news`` is shown once it is made.
    """
    before = window.document
    if (after.club, after.event) == (before.club, before.event) and mark is None:
        if is_repair:
            _after_repair(window, window.chosen)
        return
    heat = shown if (shown := window.heat_after(before, after)) > after.plan.raced else 0

    def record(document: Document) -> None:
        chosen = window.chosen
        note_new_lines(window, document)
        window.history.commit(label, document, heat, completes=window.history.steps[-1] is mark)
        if news:
            window.mention(news)
        if is_repair:
            _after_repair(window, chosen)

    def go_on() -> None:
        _once_called_is_known(window, after, is_repair, lambda: record(after), record)

    if (raced := _first_altered(before.event, after.event)) is None:
        go_on()
        return

    def confirm(answers: Answers) -> None:
        _check_unchanged(window, before)
        go_on()

    hint = f"“{label}” would change it. {before.plan.heats[before.next_heat - 1].title} is the next to race."
    title = f"{before.plan.heats[raced - 1].title} has been raced"
    window.host.ask(Form(title, hint, [], [Button("Change it", confirm)]))


def needs_an_answer(window: Window, repaired: Document) -> bool:
    """Whether to commit a repair would put a question to the coach."""
    return bool(
        _first_altered(window.document.event, repaired.event) or _maybe_called(window, repaired, True)
    )


def note_new_lines(window: Window, after: Document) -> None:
    """Keep the lines that ``after`` adds as unseen, until a window shows them."""
    unseen = window.editor.unseen
    seen = set(telling.lines_to_call(window.document)) - unseen
    others = set(telling.lines_to_call(after)) - seen
    unseen.clear()
    unseen.update(line for line in others if not any(map(line.overlaps, seen)))


def undo(window: Window) -> None:
    for step in window.history.steps[-2:-1]:
        _retrace(window, step, f"Take back “{window.history.steps[-1].label}”", window.history.undo)


def redo(window: Window) -> None:
    for step in window.history.undone[-1:]:
        _retrace(window, step, step.label, window.history.redo)


def go_to(
    window: Window, season: Season, as_it_is: Callable[[], None], otherwise: Callable[[Season], None]
) -> None:
    """Bring in another version of all the work.

    If it would withdraw lines that were called, ``otherwise`` gets a version that knows of them.
    """
    now = window.history.document

    def go(document: Document | None = None) -> None:
        window.editor.unseen.clear()
        if document:
            otherwise(season.holding([], [document.event]))
        else:
            as_it_is()

    if now and telling.lines_to_call(now) and any(event.id == now.event.id for event in season.events):
        _once_called_is_known(window, season.document(now.event.id), False, go, go)
    else:
        go()


def _retrace(window: Window, step: Step, label: str, go: Callable[[], None]) -> None:
    """A step does not know of lines that have been called since. If any have, it is made as a new change."""

    def anew(season: Season) -> None:
        window.history.commit(label, season.with_sent(window.history.season))

    step.check()
    go_to(window, step.season, go, anew)


def _once_called_is_known(
    window: Window,
    after: Document,
    is_repair: bool,
    if_none: Callable[[], None],
    if_some: Callable[[Document], None],
) -> None:
    """Ask which of the lines that ``after`` alters were called. ``if_some`` gets it with those as told."""
    before = window.document
    lines = _maybe_called(window, after, is_repair)

    def answered(called: list[telling.Line]) -> None:
        _check_unchanged(window, before)
        if not called:
            if_none()
            return
        told = telling.with_called(before, called)
        chosen = window.chosen
        window.history.commit(telling.TELL, told)
        window.chosen = chosen
        if_some(telling.knowing(after, told, called))

    if lines:
        window.host.ask(telling.question(before.plan, lines, window.heat, answered))
    else:
        if_none()


def _maybe_called(window: Window, after: Document, is_repair: bool) -> list[telling.Line]:
    """The lines that ``after`` alters, and that the coach has seen."""
    window.note_lines_on_show()
    at_stake = telling.at_stake(window.document, after, is_repair)
    return [line for line in at_stake if line not in window.editor.unseen]


def _check_unchanged(window: Window, before: Document) -> None:
    if window.document.event != before.event or window.document.club != before.club:
        raise InputError("The plan has changed meanwhile. Try it again.")


def _after_repair(window: Window, chosen: Spot | None) -> None:
    """Whoever was tapped meanwhile stays chosen, wherever they are now, and the page stays under the finger."""
    if not (chosen and chosen.name):
        window.show_calls()
    elif berth := window.plan.heats[window.heat - 1].seated.get(chosen.name):
        window.chosen = Spot(chosen.name, berth.place, str(berth.boat))
    else:
        window.chosen = Spot(chosen.name)


def _first_altered(before: Event, after: Event) -> int | None:
    """The first raced heat that ``after`` changes or opens again."""
    for heat in range(1, before.raced + 1):
        if heat > after.finished or after.heats[heat - 1] != before.heats[heat - 1]:
            return heat
    return None
