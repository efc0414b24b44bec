"""The boat's rules, and seating a boat or a day afresh."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from dbpartition.coach import edits
from dbpartition.coach.rules import BOAT_RULES
from dbpartition.coach.rules.boat import parse_fleet
from dbpartition.coach.rules.values import parse_count
from dbpartition.core.errors import InputError
from dbpartition.editor import enrolment, jobs
from dbpartition.editor.actions.people import from_heat
from dbpartition.editor.actions.repairs import titles
from dbpartition.editor.committing import commit_plan
from dbpartition.editor.forms import (
    Answers,
    Button,
    Field,
    Form,
    Widget,
    choice,
    count,
    rule_changes,
    rule_fields,
    text,
)
from dbpartition.editor.solving import solve
from dbpartition.editor.window import Window

_FLEET = "How many, or their sizes, as in: standard, small. Blank is as many as it takes."


def ask_about_rules(window: Window) -> None:
    heat = window.open_heat
    lineup = window.plan.lineup(heat)
    rules = [rule for rule in BOAT_RULES if rule.bears_on(lineup)]
    fields = rule_fields(rules, lineup.rules, lineup)

    def save(answers: Answers) -> None:
        if changes := rule_changes(BOAT_RULES, answers):
            commit_plan(window, "Change the rules", edits.update_rules(window.plan, heat, **changes))

    buttons = [Button("Save", save)]
    hint = from_heat(lineup, "The boat's size and class change for this crew alone.")
    window.host.ask(Form("Rules of the boat", hint, fields, buttons, fold="More rules", only_changes=True))


def seat(window: Window) -> Awaitable[None]:
    window.view = "boat"
    return solve(window, "Seating the boat", "Seat the boat", jobs.seat, 1, 1, arrivals=())


def plan_event(window: Window) -> Awaitable[None] | None:
    if window.plan.is_regatta and not window.document.event.seated:
        return _plan_regatta(window)
    if window.plan.is_practice:
        window.host.ask(_practice_form(window))
    else:
        ask_about_heats(window)
    return None


def _plan_regatta(window: Window, first: int = 1) -> Awaitable[None]:
    if wanted := enrolment.wanted(window.document, window.history.season):
        raise InputError(wanted)
    window.view = "boat"
    return solve(window, "Planning", "Plan the regatta", jobs.plan_again, first, arrivals=())


def ask_about_heats(window: Window) -> None:
    """Raced heats stay as they are, and so do any others before the one that the coach plans from."""
    plan = window.plan
    hint = "Races are shared as evenly as the rules allow, and people keep their seats where they can."
    first = window.document.next_heat
    fields = []
    if first < window.heat and window.document.event.seated:
        fields.append(choice("first", "Plan from", titles(window, (first, window.heat)), window.heat))
    if fields or plan.raced:
        hint += " Earlier heats stay as they are." if fields else " Raced heats stay as they are."
    if not plan.is_regatta:
        fields.append(count("heats", "Heats", 3 if plan.lone else len(plan.heats), "heats"))
        fields.append(count("boats", "Boats in each", len(plan.heats[-1].boats), "boats"))

    def check(answers: Answers) -> Awaitable[None]:
        start = answers.get("first", first)
        if plan.is_regatta:
            return _plan_regatta(window, start)
        if not (answers["heats"] and answers["boats"]):
            raise InputError("Give at least one heat and one boat.")
        if answers["heats"] < start:
            raise InputError(f"Give at least {start} heats, since those before heat {start} stay.")
        window.show(window.view, start)
        arguments = (answers["heats"], answers["boats"], start)
        return solve(window, "Planning the heats", "Plan the heats", jobs.seat, *arguments, arrivals=())

    title = "Plan again" if plan.is_regatta else "Plan the race day"
    window.host.ask(Form(title, hint, fields, [Button("Plan", check)]))


def plan_practice(window: Window) -> Awaitable[None] | None:
    """Plan at once, with what the form would suggest."""
    form = _practice_form(window)
    [plan] = form.buttons
    return plan.action(form.answers({one.key: one.value for one in form.fields}))


def _practice_form(window: Window) -> Form:
    document = window.document
    event = document.event
    season = window.history.season
    others = (one for one in season.events if one.club == event.club and one.id != event.id)
    earlier = {one.id: one.name for one in others if one.seated}
    sources: dict[str | None, str] = {None: "Nowhere"}
    if event.seated:
        sources[event.id] = "This practice"
    sources.update(earlier)
    practices = (one for one in season.events if one.id in earlier and one.kind == "practice")
    last_practice = next((one.id for one in practices if one.date <= event.date), None)
    is_ranked = bool(document.latest.race and document.latest.race.goal == "ranked")
    fields = [
        text("boats", "The club's boats", event.fleet, hint=_FLEET, wide=True),
        choice("ranked", "Boats are", {False: "Matched", True: "Ranked"}, is_ranked),
    ]
    if len(sources) > 1:
        seats = choice("last", "Keep seats from", sources, event.id if event.seated else last_practice)
        fields.append(replace(seats, widget=Widget.MENU))
        fields.append(Field("change_over", "Those who can change sides do", False, Widget.TICK))

    def plan(given: Answers) -> Awaitable[None]:
        last = season.document(given["last"]).raced_up_to(0).heats[-1] if given.get("last") else []
        change_over = given.get("change_over", False)
        if change_over and not last:
            raise InputError("To change sides, choose where to keep seats from.")
        arguments = (_fleet(given["boats"]), given["ranked"], [boat.seating for boat in last], change_over)
        same_night = given.get("last") == event.id
        window.view = "boat"
        return solve(
            window,
            "Planning",
            "Plan the practice",
            jobs.practice,
            *arguments,
            same_night,
            fleet=given["boats"],
            arrivals=(),
        )

    hint = "Everyone who is ticked under Roster paddles, in as few boats as hold them."
    return Form("Plan the practice", hint, fields, [Button("Plan", plan)])


def _fleet(typed: str) -> int | list[int] | None:
    if typed.isdecimal():
        return parse_count(typed, "the boats")
    return parse_fleet(typed) or None


ACTIONS: dict[str, Callable[..., Any]] = {
    "rules": ask_about_rules,
    "seat": seat,
    "heats": plan_event,
    "plan_practice": plan_practice,
}
