"""Adding, changing and removing people, and saying who is here."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from dbpartition.coach import edits
from dbpartition.coach.model import weighing
from dbpartition.coach.model.club import DUTIES, PRESENCE
from dbpartition.coach.model.ids import new_id
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import MAX_NAME, Person
from dbpartition.coach.model.units import Unit, convert, format_weight, split_quantity
from dbpartition.coach.rules import PERSON_RULES
from dbpartition.coach.rules.rule import Panel
from dbpartition.core.errors import InputError
from dbpartition.editor import events
from dbpartition.editor.committing import commit, commit_plan
from dbpartition.editor.document import Document
from dbpartition.editor.forms import Answers, Button, Field, Form, Widget, choice, rule_changes, rule_fields
from dbpartition.editor.window import Window
from dbpartition.editor.wording import worded

_SCOPES = {"club": "The club", "event": "This event only"}


def from_heat(lineup: Lineup, for_crew: str) -> str:
    """``for_crew`` says what a change in a regatta leaves the other crews."""
    if lineup.team:
        return f"The event's changes hold from {lineup.title} on. {for_crew}"
    return f"The event's changes hold from heat {lineup.heat} on." if (lineup.heat or 1) > 1 else ""


def lacks_gender(person: Person, lineup: Lineup) -> bool:
    """Seating them would cost the crew a place, or break its class."""
    return person.gender is None and person.can_paddle and lineup.rules.crew != "open"


def weigh(window: Window, name: str, value: str) -> None:
    """What is wrong with a weight is said at its box."""

    def save(weight: float | None) -> None:
        document = window.document
        commit(window, f"Weigh {name}", document.with_facts({document.id_of(name): {"weight": weight}}))

    try:
        _with_weight(window, name, value, save)
        window.weighed[name] = ""
    except InputError as error:
        window.weighed[name] = worded(error)
    window.host.redraw()


def _with_weight(window: Window, name: str, typed: str, save: Callable[[float | None], None]) -> None:
    """An unusual weight, or a number that looks like the other unit, is asked about first."""
    lineup = window.document.latest
    unit = lineup.unit
    if not (quantity := split_quantity(typed)):
        save(weighing.parse_weight(typed, unit, name) if typed.strip() else None)
        return

    def take(weight: str) -> None:
        save(weighing.parse_weight(f"{weight} {weighing.CHECKED}", unit, name))

    def button(weight: str, main: bool) -> Button:
        return Button(weight, lambda _: take(weight), main=main)

    number, own = quantity[0], quantity[1] or unit
    lightest, heaviest = weighing.usual_range(unit, [p.weight for p in lineup.people if p.weight])
    is_unusual = weighing.is_possible(number, own) and not lightest <= convert(number, own, unit) <= heaviest
    if not (is_unusual or weighing.looks_like_other_unit(typed, unit)):
        take(typed)
        return
    as_typed = format_weight(number, own)
    buttons = [
        button(as_typed, False),
        *(button(meant, True) for meant in weighing.likely_meant(number, own)),
    ]
    hint = f"Weights here are in {unit}, and {as_typed} is unusual."
    window.host.ask(Form(f"What does {name} weigh?", hint, [], buttons))


def ask_about_person(window: Window, name: str | None, heat: int) -> None:
    """Without a ``name``, add someone."""
    lineup = window.plan.lineup(heat)
    person = lineup.find(name) if name else Person(name="the newcomer")
    rules = [r for r in PERSON_RULES if lineup.team or not (r.option and r.option.panel == Panel.REGATTA)]
    own = window.document.own_facts(window.document.id_of(person.name), heat) if name else {}
    own_words = listed([key.replace("_", " ") for key in own if key != "side_given"])
    promote = Field("promote", f"Make this event's own {own_words} the club's", False, Widget.TICK, wide=True)
    fields = [
        Field("name", "Name", name or "", parse=lambda typed: " ".join(typed.split()), wide=True),
        *([choice("holds_for", "Changes hold for", _SCOPES, "club")] if name else []),
        *([promote] if own_words else []),
        *(
            replace(one, parse=str) if one.key == "weight" else one
            for one in rule_fields(rules, person, lineup)
        ),
    ]

    def check(answers: Answers) -> None:
        called = answers.get("name", name or "")
        if not 0 < len(called) <= MAX_NAME:
            raise InputError(f"Give a name of up to {MAX_NAME} characters.")
        typed = answers.pop("weight", None)
        is_own = answers.pop("holds_for", "club") == "event"
        promoted = own if answers.pop("promote", False) else {}
        changes = rule_changes(PERSON_RULES, answers)
        changed = edits.changed_person(person, name=called, **changes)
        if changes.get("must_race") and lacks_gender(changed, lineup):
            raise InputError(f"Give the gender of {called}: it counts in this crew.")

        def after(more: Answers) -> Document:
            document = window.document
            if promoted:
                document = document.with_facts({document.id_of(person.name): promoted})
            return _changed(document, name, called, changes | more, heat, is_own)

        label = f"Change {called}" if name else f"Add {called}"
        if typed is None:
            commit(window, label, after({}))
        else:
            after({})  # A fault is said while the form is open.
            _with_weight(
                window, called, typed, lambda weight: commit(window, label, after({"weight": weight}))
            )

    buttons = [Button("Save", check)]
    if name:
        buttons.insert(0, Button("Remove", lambda _: remove(window, name), main=False))
    onward = from_heat(lineup, "Must race and the stroke pair are for this crew alone.")
    hint = (
        f"A name is always the club's. Racing, resting and coming are always this event's. {onward}".strip()
    )
    window.host.ask(Form(name or "Add someone", hint, fields, buttons, "Wishes and heats", only_changes=True))


def _changed(
    document: Document, name: str | None, called: str, changes: Answers, heat: int, is_own: bool
) -> Document:
    """``is_own`` says that changed facts hold for this event alone. Without a ``name``, someone joins the club."""
    own = {key: value for key, value in changes.items() if is_own or key in DUTIES | PRESENCE}
    facts = {key: value for key, value in changes.items() if key not in own}
    if name:
        member = document.id_of(name)
    else:
        member = new_id()
        newcomer = edits.changed_person(Person(name="the newcomer"), name=called)
        document = document.with_club(document.club.with_members({member: newcomer}))
        document = document.replace(arrivals=document.arrivals_with(called, is_waiting=True))
        own = {"attendance": "confirmed"} | own
    document = document.with_facts({member: facts | {"name": called}})
    return document.with_own({member: own}, heat) if own else document


def remove(window: Window, name: str) -> None:
    document = window.document
    commit(window, f"Remove {name}", document.with_club(document.club.without([document.id_of(name)])))
    window.mention(f"{name} is removed from the club. Undo brings them back.")


def arrive(window: Window, name: str) -> None:
    plan = edits.mark_present(window.plan, name, window.open_heat)
    commit_plan(
        window, f"Mark {name} here", plan, arrivals=window.document.arrivals_with(name, is_waiting=True)
    )


def tick(window: Window, name: str, value: bool) -> None:
    """Whoever loses their tick keeps their seat until a repair, so that a roll call undoes no lineup."""
    document = window.document
    member = document.id_of(name)
    if value:
        plan = edits.mark_present(document.plan, name, document.next_heat)
        commit_plan(window, f"Tick {name}", plan, arrivals=document.arrivals_with(name, is_waiting=True))
    else:
        commit(window, f"Untick {name}", document.with_own({member: {"attendance": "no"}}))


def tick_all(window: Window, ticked: str) -> None:
    """Those who have been marked missing stay so, until they get a tick of their own."""
    document = window.document
    answers = {member: {"attendance": "confirmed" if ticked else "no"} for member in document.club.members}
    commit(window, "Tick everyone" if ticked else "Untick everyone", document.with_own(answers))


def _in_unit(document: Document, unit: Unit) -> Document:
    return document.with_club(document.club.in_unit(unit))


def start_club(window: Window) -> None:
    if window.history.document is None:
        window.history.commit("Start a club", events.empty_club())
    window.show("roster")


ACTIONS: dict[str, Callable[..., Any]] = {
    "weigh": weigh,
    "details": lambda window, name=None: ask_about_person(window, name, window.open_heat),
    "person": lambda window, name=None: ask_about_person(window, name, window.document.next_heat),
    "present": arrive,
    "tick": tick,
    "tick_all": tick_all,
    "unit": lambda window, unit: window.history.commit(f"Use {unit}", _in_unit(window.document, unit)),
    "start_club": start_club,
}
