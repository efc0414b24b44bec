"""What a tap or a drag does in the boats and on the bench."""

from collections.abc import Callable
from functools import partial
from typing import Any

from dbpartition.coach import edits
from dbpartition.coach.model.plan import Plan
from dbpartition.editor import telling
from dbpartition.editor.choices import Spot
from dbpartition.editor.committing import commit_plan
from dbpartition.editor.window import Window


def choose(window: Window, spot: Spot | None = None) -> None:
    window.chosen = spot
    window.host.redraw()


def tap(window: Window, **where: str) -> None:
    spot = Spot(**where)
    if window.chosen is None or not _move(window, window.chosen, spot):
        choose(window, None if spot == window.chosen else spot)


def drop(window: Window, source: dict[str, str], target: dict[str, str]) -> None:
    _move(window, Spot(**source), Spot(**target))


def _move(window: Window, source: Spot, target: Spot) -> bool:
    """Whether the two make a move."""
    if source == target:
        return False
    if source.place and source.name and target == Spot():
        to_bench(window, source.name)
        return True
    for who, where in ((source, target), (target, source)):
        if who.name and where.place:
            plan = window.plan if who.place else edits.let_race(window.plan, who.name, window.heat)
            plan = edits.put(plan, who.name, where.place, window.heat, int(where.boat))
            commit_plan(window, f"Move {who.name} to {where.place}", plan)
            return True
    return False


def _edit(label: str, edit: Callable[..., Plan], window: Window, name: str) -> None:
    commit_plan(window, label.format(name), edit(window.plan, name, heat=window.heat))


def to_bench(window: Window, name: str) -> None:
    _edit("Bench {}", edits.sit_out, window, name)


def tell(window: Window, boat: str | None = None) -> None:
    """The lines of one boat have been called, or those of the whole heat. Another boat's come into view."""
    commit_plan(window, telling.TELL, edits.mark_told(window.plan, window.heat, int(boat) if boat else None))
    if window.plan.heats[window.heat - 1].chains:
        window.show_calls()


def keep_empty(window: Window, place: str) -> None:
    empty = window.plan.lineup(window.heat).rules.empty
    places = tuple(other for other in empty if other != place) if place in empty else (*empty, place)
    label = f"Open {place}" if place in empty else f"Keep {place} empty"
    commit_plan(window, label, edits.update_rules(window.plan, window.heat, empty=places))


ACTIONS: dict[str, Callable[..., Any]] = {
    "tap": tap,
    "drop": drop,
    "release": choose,
    "lock": partial(_edit, "Lock {}", edits.lock),
    "unlock": partial(_edit, "Unlock {}", edits.unlock),
    "bench": to_bench,
    "aside": partial(_edit, "Set {} aside", edits.keep_on_bench),
    "back": partial(_edit, "Let {} race", edits.let_race),
    "absent": partial(_edit, "Mark {} missing", edits.mark_missing),
    "empty": keep_empty,
    "told": tell,
}
