"""The boat's rules, seating a boat or a day, and repairs."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from dbpartition.coach import edits
from dbpartition.coach.model.clock import parse_time
from dbpartition.coach.rules import BOAT_RULES
from dbpartition.coach.rules.balance import Tolerance
from dbpartition.coach.rules.rule import Control
from dbpartition.core.errors import InputError
from dbpartition.editor import jobs
from dbpartition.editor.actions.people import from_heat
from dbpartition.editor.forms import (
    Answers,
    Button,
    Field,
    Form,
    choice,
    count,
    rule_changes,
    rule_field,
    rule_fields,
)
from dbpartition.editor.window import Window

_EARLIER_STAY = "Earlier heats stay as raced, and later ones are updated."


def ask_about_rules(window: Window) -> None:
    heat = window.open_heat
    document = window.document
    lineup = window.plan.lineup(heat)
    for_seating = lineup.rules.model_copy(update={"tolerance": document.tolerance})
    for_repair = lineup.rules.model_copy(update={"tolerance": document.repair_tolerance})
    in_repair = rule_field(Tolerance(), Control("In a repair", "Wider moves fewer"), for_repair, lineup)
    fields = [*rule_fields(BOAT_RULES, for_seating, lineup), replace(in_repair, key="repair_tolerance")]

    def save(answers: Answers) -> None:
        settings = {key: answers[key] for key in ("tolerance", "repair_tolerance") if key in answers}
        for tolerance in settings.values():
            edits.update_rules(window.plan, heat, tolerance=tolerance)  # Only to check it.
        changes = rule_changes(BOAT_RULES, answers)
        plan = edits.update_rules(window.plan, heat, **changes) if changes else window.plan
        window.change("Change the rules", plan, **settings)

    buttons = [Button("Save", save)]
    hint = from_heat(lineup, "The boat's size and class change for this crew alone.")
    window.host.ask(Form("Rules of the boat", hint, fields, buttons, fold="More rules", only_changes=True))


def seat(window: Window) -> Awaitable[None]:
    window.view = "boat"
    return window.solve("Seating the boat", "Seat the boat", jobs.seat, 1, 1)


def ask_about_heats(window: Window) -> None:
    plan = window.plan
    hint = "Races are shared as evenly as the rules allow, and people keep their seats where they can."
    if plan.raced:
        hint = "This plans the whole day anew, raced heats too. To keep those as they were, use Repair."
    if plan.heats[0].race:
        again = Button("Plan", lambda answers: window.solve("Planning", "Plan again", jobs.plan_again))
        window.host.ask(
            Form("Plan again", hint if plan.is_regatta else "Everyone is seated afresh.", [], [again])
        )
        return
    fields = [
        count("heats", "Heats", 3 if plan.lone else len(plan.heats), "heats"),
        count("boats", "Boats in each", len(plan.heats[0].boats), "boats"),
    ]

    async def make(heats: int, boats: int) -> None:
        await window.solve("Planning the heats", "Plan the heats", jobs.seat, heats, boats)
        window.show(window.view, heat=0)

    def check(answers: Answers) -> Awaitable[None]:
        if not all(answers.values()):
            raise InputError("Give at least one heat and one boat.")
        return make(**answers)

    window.host.ask(Form("Plan the race day", hint, fields, [Button("Plan", check)]))


def ask_about_repair(window: Window) -> Awaitable[None] | None:
    """Ask only if the repair would change which heats count as raced."""

    def repair(answers: Answers) -> Awaitable[None]:
        return window.solve("Repairing", "Repair", jobs.repair, answers["heat"], [], None)

    shown = window.heat
    first = window.document.next_heat
    if shown == first:
        return repair({"heat": shown})
    heats = choice("heat", "Repair from", _titles(window, sorted((first, shown))), window.open_heat)
    window.host.ask(Form("Which heat races next?", _EARLIER_STAY, [heats], [Button("Repair", repair)]))
    return None


def ask_about_start(window: Window) -> None:
    heat = window.open_heat
    lineup = window.plan.lineup(heat)
    first = window.document.next_heat
    fields = [
        Field("start", "Starts at", (lineup.race and lineup.race.time) or "", hint="As in 14:50", wide=True)
    ]
    if first < heat:
        fields.append(
            choice("next", "Next to race", _titles(window, range(first, heat + 1)), first, wide=True)
        )

    def change(label: str, start: str | None, answers: Answers) -> Awaitable[None]:
        return window.solve("Repairing", label, jobs.reschedule, answers.get("next", first), heat, start)

    buttons = [
        Button("Scratch the race", partial(change, f"Scratch {lineup.title}", None), main=False),
        Button(
            "Repair the day", lambda given: change(f"Move {lineup.title}", parse_time(given["start"]), given)
        ),
    ]
    window.host.ask(Form(lineup.title, "Nobody is left with two starts too close together.", fields, buttons))


def _titles(window: Window, heats: Iterable[int]) -> dict[int, str]:
    return {heat: window.plan.heats[heat - 1].title for heat in heats}


def ask_about_missing(window: Window, name: str) -> None:
    heat = window.heat
    last = len(window.plan.heats)
    hint = f"A reserve comes in if there is one, and as few people move as can. {_about_raced(window)}"
    spans = {last: "The rest of the day", heat: f"{window.plan.heats[heat - 1].title} only"}
    fields = [choice("last", "Missing for", spans, last)] if heat < last else []

    def mark(answers: Answers) -> None:
        window.change(
            f"Mark {name} missing", edits.mark_missing(window.plan, name, heat, answers.get("last"))
        )

    def repair(answers: Answers) -> Awaitable[None]:
        return window.solve(
            "Repairing", f"Repair without {name}", jobs.repair, heat, [name], answers.get("last")
        )

    buttons = [Button("Only mark", mark, main=False), Button("Repair the boat", repair)]
    window.host.ask(Form(f"{name} is missing", hint, fields, buttons))


def _about_raced(window: Window) -> str:
    if window.heat < window.document.next_heat:
        return f"{window.plan.lineup(window.heat).title} counts as raced, and a repair opens it and later heats again."
    return _EARLIER_STAY if window.heat > 1 else ""


ACTIONS: dict[str, Callable[..., Any]] = {
    "rules": ask_about_rules,
    "seat": seat,
    "heats": ask_about_heats,
    "repair": ask_about_repair,
    "start": ask_about_start,
    "missing": ask_about_missing,
}
