"""The boat's rules, and seating a boat or a day afresh."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from dbpartition.coach import edits
from dbpartition.coach.model.event import Event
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


def plan_practice(window: Window, given: Answers | None = None) -> Awaitable[None]:
    """Plan as usual, but for what the coach has ``given`` in the form."""
    options = _usual_options(window) | (given or {})
    source = options["last"]
    last = window.history.season.document(source).raced_up_to(0).heats[-1] if source else []
    if options["change_over"] and not last:
        raise InputError("To change sides, choose where to keep seats from.")
    arguments = (_fleet(options["boats"]), options["ranked"], [boat.seating for boat in last])
    same_night = source == window.document.event.id
    window.view = "boat"
    return solve(
        window,
        "Planning",
        "Plan the practice",
        jobs.practice,
        *arguments,
        options["change_over"],
        same_night,
        fleet=options["boats"],
        arrivals=(),
    )


def _usual_options(window: Window) -> Answers:
    """A practice keeps its own seats, or else those of the last one."""
    event = window.document.event
    race = window.document.latest.race
    practices = (one.id for one in _other_seated(window) if one.kind == "practice" and one.date <= event.date)
    return {
        "boats": event.fleet,
        "ranked": bool(race and race.goal == "ranked"),
        "last": event.id if event.seated else next(practices, None),
        "change_over": False,
    }


def _other_seated(window: Window) -> list[Event]:
    event = window.document.event
    events = window.history.season.events
    return [one for one in events if one.club == event.club and one.id != event.id and one.seated]


def _practice_form(window: Window) -> Form:
    event = window.document.event
    usual = _usual_options(window)
    sources: dict[str | None, str] = {None: "Nowhere"}
    if event.seated:
        sources[event.id] = "This practice"
    sources |= {one.id: one.name for one in _other_seated(window)}
    fields = [
        text("boats", "The club's boats", usual["boats"], hint=_FLEET, wide=True),
        choice("ranked", "Boats are", {False: "Matched", True: "Ranked"}, usual["ranked"]),
    ]
    if len(sources) > 1:
        fields.append(replace(choice("last", "Keep seats from", sources, usual["last"]), widget=Widget.MENU))
        fields.append(
            Field("change_over", "Those who can change sides do", usual["change_over"], Widget.TICK)
        )
    hint = "Everyone who is ticked under Roster paddles, in as few boats as hold them."
    return Form("Plan the practice", hint, fields, [Button("Plan", partial(plan_practice, window))])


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
