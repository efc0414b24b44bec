"""Running the planner for a window, while the coach and other windows go on changing the work."""

from collections.abc import Callable, Iterable
from typing import Any

from dbpartition.coach.model.lineup import Seating
from dbpartition.coach.model.plan import Plan
from dbpartition.core.errors import InputError
from dbpartition.editor.committing import commit, needs_an_answer, note_new_lines
from dbpartition.editor.document import Document
from dbpartition.editor.window import Solving, Window


async def solve(
    window: Window,
    doing: str,
    label: str,
    job: Callable[..., Plan],
    *arguments: Any,
    first_heat: int | None = None,
    marked: tuple[str, Document] | None = None,
    explain: Callable[[Plan, Plan], Iterable[str]] | None = None,
    **fields: Any,
) -> None:
    """Replace the seating with ``job(progress, plan, *arguments)``, unless it changed meanwhile.

    The job may alter the heats from ``first_heat`` on, so any of those that are raced get today's people.
    ``marked`` is a part of the job's change, with its label, that is stored at once, and kept if the job fails.
    ``explain`` gives lines for the coach to see at once, from the plans before and after.
    """

    def start(document: Document) -> Document:
        return document.raced_up_to(first_heat - 1) if first_heat else document

    given = start(window.document).plan
    mark = None
    if marked:
        last = window.history.steps[-1]
        note_new_lines(window, marked[1])
        window.history.commit(*marked, window.picked_heat if window.picked_heat > marked[1].plan.raced else 0)
        mark = None if window.history.steps[-1] is last else window.history.steps[-1]
    before = window.document
    window.chosen = None
    running = window.solving
    solving = window.solving = running or Solving(first_heat or window.open_heat)

    def is_overtaken() -> bool:
        now = window.history.document
        return now is None or _question(now) != _question(before)

    def result() -> Document:
        return start(window.document).replace(plan, **fields)

    try:
        plan = await window.run(doing, job, given, *arguments)
        if not is_overtaken() and needs_an_answer(window, result()):
            await window.host.until_no_form()
    finally:
        if not running:
            window.solving = None
    now = window.history.document
    if solving.instead and now and now.event.id == before.event.id:
        await solving.instead()
        return
    if is_overtaken():
        raise InputError(f"{doing} was overtaken by a change, which is kept. Try it again.")
    if _seatings(plan) == _seatings(given):
        window.mention("Nothing changed: this is the best seating found.")
    after = result()
    window.repairs.note_planned(lineup for heat, _, lineup in after.plan.lineups() if heat >= solving.heat)
    news = "\n\n".join(explain(given, plan)) if explain else ""
    commit(window, label, after, is_repair=True, mark=mark, news=news)


def _question(document: Document) -> object:
    """All that a job's answer depends on."""
    return document.event.id, document.event.over, document.plan


def _seatings(plan: Plan) -> list[tuple[str, Seating]]:
    return [(lineup.title, lineup.seating) for _, _, lineup in plan.lineups()]
