"""Adding, changing and removing people, and saying who is here."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from dbpartition.coach import edits
from dbpartition.coach.model import weighing
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import MAX_NAME, Person
from dbpartition.coach.model.units import convert, format_weight, split_quantity
from dbpartition.coach.rules import PERSON_RULES
from dbpartition.coach.rules.rule import Panel
from dbpartition.core.errors import InputError
from dbpartition.editor import club, events
from dbpartition.editor.document import Document
from dbpartition.editor.forms import Answers, Button, Field, Form, rule_changes, rule_fields
from dbpartition.editor.window import Window
from dbpartition.editor.wording import worded

_ALL_DAY = frozenset({"weight", "gender"})
"""A change of these is a correction, and so holds for earlier heats too, unless they are raced."""


def from_heat(lineup: Lineup, for_crew: str) -> str:
    """``for_crew`` says what a change in a regatta leaves the other crews."""
    if lineup.team:
        return f"Changes hold from {lineup.title} on. {for_crew}"
    return f"Changes hold from heat {lineup.heat} on." if (lineup.heat or 1) > 1 else ""


def lacks_gender(person: Person, lineup: Lineup) -> bool:
    """Seating them would cost the crew a place, or break its class."""
    return person.gender is None and person.can_paddle and lineup.rules.crew != "open"


def weigh(window: Window, name: str, value: str) -> None:
    """What is wrong with a weight is said at its box."""

    def save(weight: float | None) -> None:
        heat = window.document.first_heat_of(name)
        window.change(f"Weigh {name}", edits.set_weight(window.plan, name, weight, heat))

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
    fields = [
        Field("name", "Name", name or "", parse=lambda typed: " ".join(typed.split()), wide=True),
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
        changes = rule_changes(PERSON_RULES, answers)
        changed = edits.changed_person(person, name=called, **changes)
        if changes.get("must_race") and lacks_gender(changed, lineup):
            raise InputError(f"Give the gender of {called}: it counts in this crew.")
        if typed is None:
            save(changed, changes)
        else:
            _changed(window.document, name, changed, changes, heat)  # A fault is said while the form is open.
            _with_weight(window, called, typed, lambda weight: save(changed, changes | {"weight": weight}))

    def save(changed: Person, changes: Answers) -> None:
        label = f"Change {changed.name}" if name else f"Add {changed.name}"
        window.history.commit(label, _changed(window.document, name, changed, changes, heat))

    buttons = [Button("Save", check)]
    if name:
        buttons.insert(0, Button("Remove", lambda _: remove(window, name), main=False))
    hint = from_heat(lineup, "Must race and the stroke pair are for this crew alone.")
    window.host.ask(Form(name or "Add someone", hint, fields, buttons, "Wishes and heats", only_changes=True))


def _changed(document: Document, name: str | None, person: Person, changes: Answers, heat: int) -> Document:
    heat = max(heat, document.next_heat)
    if name is None:
        document = club.added(document, [edits.changed_person(person, **changes)], heat)
        return _arrived(document, person.name)
    _check_known(document, name)
    lasting = {key: value for key, value in changes.items() if key in _ALL_DAY}
    if from_now := {key: value for key, value in changes.items() if key not in _ALL_DAY}:
        document = document.replace(plan=edits.update_person(document.plan, name, heat, **from_now))
    return club.renamed(club.updated(document, {name: lasting}), {name: person.name})


def _check_known(document: Document, name: str) -> None:
    """Another tab may have changed them, and a name that is left may be part of somebody else's."""
    if name not in document.latest.by_name:
        raise InputError(f"{name} has been removed or renamed.")


def _arrived(document: Document, name: str) -> Document:
    others = document.arrivals_but(name)
    return document.replace(arrivals=(*others, name)) if document.seated else document


def remove(window: Window, name: str) -> None:
    _check_known(window.document, name)
    window.history.commit(f"Remove {name}", club.removed(window.document, [name]))
    window.mention(f"{name} is removed from the club. Undo brings them back.")


def arrive(window: Window, name: str) -> None:
    plan = edits.mark_present(window.plan, name, window.open_heat)
    window.change(f"Mark {name} here", plan, arrivals=_arrived(window.document, name).arrivals)


def tick(window: Window, name: str, value: bool) -> None:
    """Whoever loses their tick keeps their seat until a repair, so that a roll call undoes no lineup."""
    _check_known(window.document, name)
    heat = window.document.first_heat_of(name)
    if value:
        window.change(f"Tick {name}", edits.mark_present(window.plan, name, heat))
    else:
        window.change(f"Untick {name}", edits.update_person(window.plan, name, heat, attendance="no"))


def tick_all(window: Window, ticked: str) -> None:
    """Those who have been marked missing stay so, until they get a tick of their own."""
    answer = {"attendance": "confirmed" if ticked else "no"}
    document = club.updated(window.document, dict.fromkeys(window.document.latest.by_name, answer))
    window.change("Tick everyone" if ticked else "Untick everyone", document.plan)


def start_club(window: Window) -> None:
    if window.history.document is None:
        window.history.commit("Start a club", events.empty_club("kg"))
    window.show("roster")


ACTIONS: dict[str, Callable[..., Any]] = {
    "weigh": weigh,
    "details": lambda window, name=None: ask_about_person(window, name, window.open_heat),
    "person": lambda window, name=None: ask_about_person(window, name, window.document.first_heat_of(name)),
    "present": arrive,
    "tick": tick,
    "tick_all": tick_all,
    "unit": lambda window, unit: window.history.commit(f"Use {unit}", window.document.in_unit(unit)),
    "start_club": start_club,
    "seen": lambda window: window.change("Close the changes", window.plan, changes=()),
}
