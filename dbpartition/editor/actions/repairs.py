"""Mending the boats on the day: for a no-show or a late arrival."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any

from dbpartition.coach import edits
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.rules.places import StatedGender
from dbpartition.core.errors import InputError
from dbpartition.editor import jobs
from dbpartition.editor.actions.people import lacks_gender
from dbpartition.editor.committing import commit, commit_plan
from dbpartition.editor.document import Document, untold
from dbpartition.editor.forms import Answers, Button, Field, Form, Widget, choice
from dbpartition.editor.solving import solve
from dbpartition.editor.window import Window


def ask_about_repair(window: Window) -> Awaitable[None] | None:
    """Ask only if it is unclear where the repair is to begin."""

    def repair(answers: Answers) -> Awaitable[None]:
        heat = answers["heat"]
        raced = answers.get("raced", False)
        return solve(window, "Repairing", "Repair", jobs.repair, heat, [], None, raced, first_heat=heat)

    shown = window.heat
    first = window.document.next_heat
    if shown == first:
        return repair({"heat": shown})
    heats = choice("heat", "Repair from", titles(window, sorted((first, shown))), window.open_heat)
    hint = "Earlier heats stay as they are, and later ones are updated."
    window.host.ask(Form("Repair", hint, [heats, *_were_raced(window)], [Button("Repair", repair)]))
    return None


def repair_from_next(window: Window) -> Awaitable[None] | None:
    window.show(window.view, 0)
    return ask_about_repair(window)


def ask_about_missing(window: Window, name: str) -> None:
    heat = window.open_heat
    plan = window.plan
    last = len(plan.heats)
    title = plan.heats[heat - 1].title
    hint = "A reserve comes in if there is one, and as few people move as can."
    if heat > 1:
        hint += f" Nothing before {title} changes."
    spans = {last: "The rest of the day", heat: f"{title} only"}
    fields = [choice("last", "Missing for", spans, last)] if heat < last else []

    label = f"Mark {name} missing"

    def marked(plan: Plan, answers: Answers) -> Document:
        short = edits.mark_missing(plan, name, heat, answers.get("last"))
        raced = heat - 1 if answers.get("raced") else short.raced
        return window.document.replace(short.with_boats(short.grid, raced))

    async def repair(answers: Answers) -> None:
        """They are missing at once, whether or not the repair ever ends. One that is under way starts again."""
        plan = window.plan
        to_mend = {at: seats for at, seats in untold(plan).items() if at[0] >= heat}
        short = marked(edits.set_told(plan, to_mend), answers)
        mend = partial(solve, window, "Repairing", f"Repair without {name}", jobs.repair)
        if solving := window.solving:
            commit(window, label, short)
            solving.heat = min(heat, solving.heat)
            solving.instead = partial(mend, solving.heat, [], None, False)
            return
        window.show("boat", heat)
        await mend(heat, [name], answers.get("last"), answers.get("raced", False), marked=(label, short))

    def mark(answers: Answers) -> None:
        commit(window, label, marked(window.plan, answers))

    buttons = [Button("Only mark", mark, main=False), Button("Repair the boat", repair)]
    window.host.ask(Form(f"{name} is missing", hint, [*fields, *_were_raced(window)], buttons))


def _were_raced(window: Window) -> list[Field]:
    """To work on a later heat does not say that the earlier ones are over."""
    if window.heat <= window.document.next_heat:
        return []
    label = f"All before {window.plan.heats[window.heat - 1].title} has been raced"
    return [Field("raced", label, False, Widget.TICK)]


def give_seat(window: Window, name: str) -> Awaitable[None] | None:
    heat = window.open_heat
    lineup = window.plan.lineup(heat)

    def seat() -> Awaitable[None]:
        others = window.document.arrivals_with(name, is_waiting=False)
        window.show("boat", heat)
        return solve(window, "Repairing", f"Give {name} a seat", jobs.give_seat, heat, name, arrivals=others)

    def with_gender(answers: Answers) -> Awaitable[None]:
        if answers["gender"] is None:
            raise InputError("Choose one.")
        commit(window, f"Change {name}", window.document.with_facts({window.document.id_of(name): answers}))
        return seat()

    if not lacks_gender(lineup.find(name), lineup):
        return seat()
    genders = {gender: label for gender, label in StatedGender.value.labels.items() if gender}
    fields = [choice("gender", "Gender", genders, None)]
    window.host.ask(Form(name, "Gender counts in this crew.", fields, [Button("Give a seat", with_gender)]))
    return None


def keep_in_reserve(window: Window, name: str) -> None:
    others = window.document.arrivals_with(name, is_waiting=False)
    commit_plan(window, f"Keep {name} in reserve", window.plan, arrivals=others)


def titles(window: Window, heats: Iterable[int]) -> dict[int, str]:
    return {heat: window.plan.heats[heat - 1].title for heat in heats}


ACTIONS: dict[str, Callable[..., Any]] = {
    "repair": ask_about_repair,
    "repair_next": repair_from_next,
    "missing": ask_about_missing,
    "give_seat": give_seat,
    "reserve": keep_in_reserve,
}
