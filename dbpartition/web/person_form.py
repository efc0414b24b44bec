"""The dialog for one person, old or new."""

from typing import Any

from nicegui import ui

from dbpartition.coach import edits
from dbpartition.coach.model.people import MAX_HEATS, MAX_NAME, Person
from dbpartition.coach.model.seats import MAX_ROWS, format_numbers, parse_numbers
from dbpartition.coach.model.units import Unit, parse_weight
from dbpartition.core.errors import InputError
from dbpartition.web.form import Form, whole
from dbpartition.web.tab import Tab

_SIDES = {"left": "Left", "right": "Right", "either": "Either", "none": "None"}
_GENDERS = {"female": "Woman", "male": "Man", "other": "Other", "": "Not given"}
_DUTIES = {"": "As needed", "race": "Must race", "rest": "Must rest"}


def typed_weight(text: str, unit: Unit, name: str) -> float | None:
    return parse_weight(text, unit, name) if text.strip() else None


def from_heat(heat: int) -> str:
    return f"Changes hold from heat {heat} on." if heat > 1 else ""


def ask_about_person(tab: Tab, name: str | None, heat: int) -> None:
    """Without a ``name``, add someone."""
    lineup = tab.work.lineup(heat)
    person = lineup.find(name) if name else Person(name="the newcomer")
    form = Form(tab, name or "Add someone", from_heat(heat))
    with form.body:
        if not name:
            form.text("name", "Name", "", lambda text: " ".join(text.split())).classes("wide")
        weight = form.text(
            "weight",
            f"Weight ({lineup.unit})",
            person.weight,
            lambda w: typed_weight(w, lineup.unit, person.name),
        )
        weight.classes("wide").props("inputmode=decimal")
        form.choice("side", "Paddles on", _SIDES, person.side)
        with ui.element().classes("wide"):
            ui.label("May sit in rows").classes("caption")
            for row in range(1, lineup.rules.rows + 1):
                allowed = person.allowed_rows is None or row in person.allowed_rows
                form.add(f"row {row}", ui.checkbox(str(row), value=allowed).classes("row-box"))
        form.choice("gender", "Gender, for mixed and women's crews", _GENDERS, person.gender or "")
        form.choice("duty", "Races", _DUTIES, "rest" if person.must_rest else "race" * person.must_race)
        with ui.element().classes("wide"):
            for key, label in (("can_drum", "Can drum"), ("can_steer", "Can steer"), ("stroke", "Stroke")):
                form.add(key, ui.checkbox(label, value=getattr(person, key)))
        with ui.expansion("Wishes and heats").classes("wide"), ui.element().classes("form-body"):
            _wishes(form, person)

    def save() -> None:
        fields, saved = _fields(form, person), tab.work.saved
        if name:
            tab.change(f"Change {name}", edits.update_person(saved, name, heat, **fields))
            return
        if not 0 < len(fields.get("name", "")) <= MAX_NAME:
            raise InputError(f"Give a name of up to {MAX_NAME} characters.")
        tab.change(
            f"Add {fields['name']}", edits.add_person(saved, edits.changed_person(person, **fields), heat)
        )

    form.button("Save", save)


def _wishes(form: Form, person: Person) -> None:
    def rows(text: str) -> tuple[int, ...]:
        return parse_numbers(text) if text.strip() else ()

    def heats(text: str) -> tuple[int, ...] | None:
        return parse_numbers(text, "heats", MAX_HEATS) if text.strip() else None

    answers = {"confirmed": "Confirmed", "maybe": "Maybe", "no": "Not coming"}
    form.choice("attendance", "Coming", answers, person.attendance)
    likes = {"left": "Left", "right": "Right", "": "No wish"}
    form.choice("preferred_side", "Likes to paddle on", likes, person.preferred_side or "")
    liked = format_numbers(person.preferred_rows) if person.preferred_rows else ""
    form.text("preferred_rows", "Likes rows", liked, rows, "As in 3-6")
    there = None if person.heats is None else format_numbers(person.heats)
    form.text("heats", "Only in heats", there, heats, "As in 1-2")
    form.text("min_races", "Least races", person.min_races, whole("the least races"))
    form.text("max_races", "Most races", person.max_races, whole("the most races"))
    form.add("active", ui.checkbox("Active member", value=person.active).classes("wide"))


def _fields(form: Form, person: Person) -> dict[str, Any]:
    """The changes, as fields of a ``Person``."""
    fields = {key: None if value == "" and key != "name" else value for key, value in form.changes().items()}
    rows = set(range(1, MAX_ROWS + 1) if person.allowed_rows is None else person.allowed_rows)
    for key in [key for key in fields if key.startswith("row ")]:
        (rows.add if fields.pop(key) else rows.discard)(int(key.removeprefix("row ")))
        fields["allowed_rows"] = None if len(rows) == MAX_ROWS else tuple(sorted(rows))
    if "side" in fields:
        fields["side_given"] = True
    if "duty" in fields:
        duty = fields.pop("duty")
        fields |= {"must_race": duty == "race", "must_rest": duty == "rest"}
    return fields
