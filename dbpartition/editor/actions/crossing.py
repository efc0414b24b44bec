"""Who takes their other side at a practice, and who cannot."""

from collections.abc import Awaitable, Callable
from typing import Any

from dbpartition.coach.model.ids import Id
from dbpartition.editor import jobs
from dbpartition.editor.committing import commit
from dbpartition.editor.document import Document
from dbpartition.editor.forms import Answers, Button, Field, Form, Widget
from dbpartition.editor.solving import solve
from dbpartition.editor.window import Window

_FIRST_TIME = (
    "To get everyone afloat in level boats, a practice asks the fewest people to take their other side, "
    "for that night only. Tick whoever must never be asked. You can change it later in their details."
)


def never_asked(document: Document) -> list[Id]:
    """At a practice, the one-sided members who were stored before anyone was asked whether they keep their side."""
    members = document.club.members if document.plan.is_practice else {}
    return [member for member, person in members.items() if person.keeps_side is None and person.other_side]


def ask_who_keeps_their_side(window: Window, then: Callable[[], Awaitable[None] | None]) -> None:
    """``then`` goes on with what the coach was about to do."""
    members = window.document.club.members
    asked = sorted(never_asked(window.document), key=lambda member: members[member].name)
    fields = [
        Field(member, f"{members[member].name} ({members[member].side})", False, Widget.TICK)
        for member in asked
    ]

    def save(answers: Answers) -> Awaitable[None] | None:
        still_open = answers.keys() & never_asked(window.document)
        facts = {member: {"keeps_side": answers[member]} for member in still_open}
        commit(window, "Say who never crosses", window.document.with_facts(facts, keeps_own=True))
        return then()

    window.host.ask(Form("Who never crosses sides?", _FIRST_TIME, fields, [Button("Save and go on", save)]))


def cannot_cross(window: Window, name: str, scope: str) -> Awaitable[None]:
    """Keep someone on their side, for the ``"club"`` or this ``"event"``, and find the next best to cross.

    That they cannot is kept, even if the repair is stopped.
    """
    document = window.document
    change = {document.id_of(name): {"keeps_side": True}}
    after = document.with_facts(change) if scope == "club" else document.with_own(change)
    marked = f"Keep {name} on their side", after
    return solve(
        window, "Repairing", f"Repair with {name} on their side", jobs.keep_side, name, marked=marked
    )


ACTIONS: dict[str, Callable[..., Any]] = {"cannot_cross": cannot_cross}
