"""A day as it goes: races that are raced, delayed, moved, added or scratched, and another rest."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from dbpartition.coach import edits, regatta
from dbpartition.coach.model.clock import parse_time
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.race import Entry
from dbpartition.coach.model.results import Outcome, Result, parse_result
from dbpartition.coach.regatta.rounds import next_round
from dbpartition.coach.roster.schedule import read_race
from dbpartition.coach.rules.entry import entry_line
from dbpartition.core.errors import InputError
from dbpartition.editor import jobs, telling
from dbpartition.editor.actions.repairs import titles
from dbpartition.editor.committing import commit, commit_plan
from dbpartition.editor.forms import Answers, Button, Field, Form, Widget, choice, count, text
from dbpartition.editor.solving import solve
from dbpartition.editor.window import Window

DELAYS = (5, 10, 15, 20, 30, 40, 45, 60)
"""The minutes that take one tap."""
_OUTCOMES = {None: "Finished", **{outcome: outcome for outcome in get_args(Outcome)}}
_GOALS = {"fair": "The usual crew", "strongest": "The strongest"}

Work = Awaitable[None] | None


def ask_about_raced(window: Window, heat: str) -> None:
    """The next race then comes on show. After the last, the event is over."""
    number = int(heat)
    key, title = window.plan.key_of(number), window.plan.lineup(number).title
    boats = window.plan.heats[number - 1].boats

    def mark(answers: Answers) -> None:
        number = window.number_of(key)
        document = window.document.with_results(number, _results(answers, boats))
        if number < len(document.plan.heats):
            plan = document.plan.with_boats(document.plan.grid, max(number, document.plan.raced))
            commit(window, f"Mark {title} raced", document.replace(plan))
        else:
            window.history.commit(f"Mark {title} raced", document.finished(number - 1))
        window.show(window.view, 0)

    fields = _result_fields(boats)
    if earlier := list(titles(window, range(window.document.next_heat, number)).values()):
        hint = f"Not marked as raced yet: {listed(earlier, most=3)}. Heats are raced in their order."
        form = Form(f"Has all up to {title} been raced?", hint, fields, [Button("Mark them all", mark)])
    else:
        form = Form(title, "Add its time and place, if you have them.", fields, [Button("Raced", mark)])
    window.host.ask(form)


def ask_about_result(window: Window, heat: str) -> None:
    """A result changes no seat and no line, so it can be corrected at any time."""
    key, raced = window.plan.key_of(int(heat)), window.plan.heats[int(heat) - 1]

    def save(answers: Answers) -> None:
        document = window.document.with_results(window.number_of(key), _results(answers, raced.boats))
        window.history.commit(f"Change the result of {raced.title}", document)

    window.host.ask(Form(raced.title, "", _result_fields(raced.boats), [Button("Save", save)]))


def _result_fields(boats: tuple[Lineup, ...]) -> list[Field]:
    fields = []
    for number, boat in enumerate(boats, 1):
        whose = f", boat {number}" if boats[1:] else ""
        result = boat.result or Result()
        place = str(result.place or "")
        fields.append(
            text(f"time{number}", f"Time{whose}", result.time, hint="As in 2.14.3", keyboard="decimal")
        )
        fields.append(text(f"place{number}", f"Place{whose}", place, keyboard="numeric"))
        fields.append(
            choice(f"outcome{number}", f"Boat {number}" if whose else "The boat", _OUTCOMES, result.outcome)
        )
    return fields


def _results(answers: Answers, boats: tuple[Lineup, ...]) -> list[Result | None]:
    results = []
    for number in range(1, len(boats) + 1):
        outcome, time, place = (answers[f"{key}{number}"] or "" for key in ("outcome", "time", "place"))
        results.append(parse_result(f"{outcome} {time} {'#' * place.isdecimal()}{place}"))
    return results


def ask_about_delay(window: Window, heat: str | None = None) -> None:
    first = int(heat) if heat else window.open_heat
    key, title = window.plan.key_of(first), window.plan.lineup(first).title

    def delay(minutes: int, answers: Answers) -> Work:
        starts = regatta.later_starts(window.plan, window.number_of(key), minutes)
        return _reschedule(window, f"Delay from {title} by {counted(minutes, 'minute')}", starts=starts)

    buttons = [Button(f"{by} min", partial(delay, by), main=False, quick=True) for by in DELAYS]
    buttons.append(Button("Delay", lambda given: delay(_minutes(given["minutes"]), given)))
    other = text("minutes", "Other minutes", "", hint="For earlier, as in -10", wide=True)
    window.host.ask(Form("How late?", f"For {title} and every race after it.", [other], buttons))


def _minutes(typed: str) -> int:
    if match := re.fullmatch(r"([-−–+]?) ?(\d{1,4}) ?(?:m|mins?|minutes)?", typed, re.IGNORECASE):
        return int(match[2]) * (1 if match[1] in "+" else -1)
    raise InputError("Give a number of minutes, as in 25.")


def ask_about_race(window: Window, heat: str | None = None) -> None:
    """All that can be done to one race that is to come."""
    number = int(heat) if heat else window.open_heat
    key, lineup = window.plan.key_of(number), window.plan.lineup(number)
    first = window.document.next_heat
    fields = [_start_field(lineup.race.time if lineup.race else "")]
    if first < number:
        fields.append(
            choice("next", "Next to race", titles(window, range(first, number + 1)), first, folded=True)
        )

    def move(given: Answers) -> Work:
        starts = {window.number_of(key): parse_time(given["start"])}
        return _reschedule(window, f"Move {lineup.title}", given.get("next"), fill=True, starts=starts)

    def scratch(given: Answers) -> Work:
        scratched = [window.number_of(key)]
        return _reschedule(
            window, f"Scratch {lineup.title}", given.get("next"), fill=True, scratched=scratched
        )

    def then(ask: Callable[[Window, str], None]) -> Callable[[Answers], None]:
        return lambda _: ask(window, str(window.number_of(key)))

    buttons = [
        Button("Delay from here", then(ask_about_delay), main=False, quick=True),
        Button("Add the next round", then(ask_about_added), main=False, quick=True),
        Button("Scratch the race", scratch, main=False, quick=True),
        Button("Move the race", move),
    ]
    window.host.ask(Form(lineup.title, "", fields, buttons, fold="If earlier races are over"))


def _start_field(time: str | None) -> Field:
    """The hint has a full stop, since a phone's number pad has no colon."""
    return text("start", "Starts at", time, hint="As in 14.50", wide=True, keyboard="decimal")


def ask_about_added(window: Window, heat: str | None = None) -> None:
    """It is filled in as the next round for the crew of ``heat``, or of the race on show."""
    plan = window.plan
    number = int(heat) if heat else window.heat
    model = plan.lineup(number)
    crews = {lineup.team: lineup for _, _, lineup in plan.lineups()}
    options = {team: _crew_words(lineup) for team, lineup in crews.items()} | {None: "Another crew"}
    fields = [
        text("name", "Name", next_round(plan, number), wide=True),
        _start_field(""),
        replace(choice("team", "For", options, model.team), widget=Widget.MENU),
        choice("goal", "Who races", _GOALS, model.race.goal if model.race else "fair"),
        text(
            "words",
            "Class, age, boat and lane",
            "",
            hint="As in women 40+ small, lane 3",
            wide=True,
            folded=True,
        ),
    ]

    def add(given: Answers) -> Work:
        if not given["start"]:
            raise InputError("Give its start.")
        entry = read_race(given["name"], given["words"]).replace(time=parse_time(given["start"]))
        if given["goal"] == "strongest":  # The words may say so too.
            entry = entry.replace(goal="strongest")
        if given["team"]:
            entry = _for_crew(entry, crews[given["team"]])
        return _reschedule(window, f"Add {entry.name}", added=[entry])

    window.host.ask(Form("Add a race", "", fields, [Button("Add the race", add)], fold="More"))


def _crew_words(lineup: Lineup) -> str:
    is_named = lineup.race and lineup.race.team_is_named
    return f"{lineup.team}: {entry_line(lineup.rules)}" if is_named else str(lineup.team)


def _for_crew(entry: Entry, lineup: Lineup) -> Entry:
    """A race is not given to a crew of another class than its name or its words say."""
    own = {key: getattr(lineup.rules, key) for key in ("crew", "rows", "age", "squad")}
    if any(getattr(entry, key) not in (None, value) for key, value in own.items()):
        raise InputError(f"{entry.name} is not a race for {lineup.team}. Choose its crew, or Another crew.")
    return entry.replace(**own, team=lineup.team)


def ask_about_rest(window: Window) -> None:
    race = window.document.latest.race
    field = count("rest", "Rest (minutes)", race.rest if race else None, "the rest", wide=True)

    def save(given: Answers) -> Work:
        if given["rest"] is None:
            raise InputError("Give the minutes, or 0 for no rest.")
        return _reschedule(window, "Change the rest", fill=True, rest_minutes=given["rest"])

    hint = "Two starts that are closer than this share nobody."
    window.host.ask(Form("Rest between races", hint, [field], [Button("Save", save)]))


def _reschedule(
    window: Window, label: str, heat: int | None = None, fill: bool = False, **changes: Any
) -> Work:
    """Make the ``changes`` that ``regatta.rescheduled`` takes. The planner runs only if a seat may have to change.

    All before ``heat`` counts as raced. With ``fill``, a short boat takes whoever the change frees.
    """
    past = window.plan.grid[: window.plan.finished]
    heat = max(heat or 1, len(past) + 1)
    # A race that follows the last is for the club of today, which a raced one does not know.
    today = window.document.raced_up_to(min(heat, len(window.plan.heats)) - 1).plan
    plan = regatta.rescheduled(today, heat, changes.pop("starts", {}), **changes)
    return follow(window, label, plan.with_boats([*past, *plan.grid[len(past) :]], heat - 1), fill)


def follow(window: Window, label: str, plan: Plan, fill: bool, also: tuple[int, ...] = ()) -> Work:
    """Take a plan whose schedule has changed. The races in ``also`` need the planner in any case."""
    if window.document.event.seated and (also or regatta.unsettled(plan, plan.raced + 1, fill)):
        first = None if window.plan.over else window.document.next_heat
        return solve(
            window,
            "Seating",
            label,
            jobs.adjust,
            plan,
            fill,
            also,
            first_heat=first,
            explain=regatta.clash_lines,
            over=False,
        )
    commit(window, label, window.document.replace(plan, over=plan.over))
    return None


def tell_starts(window: Window) -> None:
    commit_plan(window, telling.TELL, edits.tell_starts(window.plan))


def tell_race(window: Window, heat: str, boat: str) -> None:
    commit_plan(window, telling.TELL, edits.mark_told(window.plan, int(heat), int(boat)))


def tell_all(window: Window) -> None:
    """Boats with nothing to call stay as they are, so a draft stays a draft."""
    seatings = {(heat, boat): one.seating for heat, boat, one in window.plan.to_race() if one.changed}
    commit_plan(window, telling.TELL, edits.tell_starts(edits.set_told(window.plan, seatings)))


ACTIONS: dict[str, Callable[..., Any]] = {
    "raced": ask_about_raced,
    "result": ask_about_result,
    "delay": ask_about_delay,
    "start": ask_about_race,
    "add_race": ask_about_added,
    "rest": ask_about_rest,
    "told_starts": tell_starts,
    "told_race": tell_race,
    "told_all": tell_all,
}
