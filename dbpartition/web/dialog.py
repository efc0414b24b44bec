"""A form of the editor as a dialog."""

from collections.abc import Callable, Sequence
from functools import partial
from inspect import isawaitable
from itertools import groupby
from typing import Any

from nicegui import ui

from dbpartition.core.errors import InputError
from dbpartition.editor.forms import Button, Field, Form, Widget
from dbpartition.editor.window import Window
from dbpartition.editor.wording import worded


class Dialog:
    def __init__(self, window: Window, form: Form) -> None:
        self.window = window
        self.form = form
        self.readers: dict[str, Callable[[], Any]] = {}
        with ui.dialog(value=True) as self.dialog, ui.element().classes("form"):
            ui.label(form.title).classes("form-title").props("role=heading")
            if form.hint:
                ui.label(form.hint).classes("hint")
            with ui.element().classes("form-body"):
                self._add_all([field for field in form.fields if not field.folded])
                if folded := [field for field in form.fields if field.folded]:
                    with ui.expansion(form.fold).classes("wide"), ui.element().classes("form-body"):
                        self._add_all(folded)
            self.problem = ui.label(form.problem).classes("problem").props("role=alert")
            if form.problem:  # It is what the form asks about, so it comes first.
                self.problem.move(target_index=1)
            with ui.element().classes("form-buttons"):
                ui.button("Cancel", on_click=self.dialog.close).props("flat no-caps")
                for button in form.buttons:
                    look = "unelevated" if button.main else "outline"
                    ui.button(button.label, on_click=partial(self._press, button)).props(f"no-caps {look}")
        self.dialog.on("hide", self.dialog.delete, [])

    def _add_all(self, fields: Sequence[Field]) -> None:
        for widget, alike in groupby(fields, lambda field: field.widget):
            if widget is Widget.TICK:  # Ticks share a line.
                with ui.element().classes("wide"):
                    self.readers |= {field.key: _add(field) for field in alike}
            else:
                self.readers |= {field.key: _add(field) for field in alike}

    async def _press(self, button: Button) -> None:
        if not self.dialog.value:
            return
        try:
            rest = button.action(self.form.answers({key: read() for key, read in self.readers.items()}))
        except InputError as error:
            self.problem.text = worded(error)
            return
        self.dialog.close()
        if isawaitable(rest):
            with self.window.reporting():
                await rest


def _add(field: Field) -> Callable[[], Any]:
    """Show a field, and return what reads it."""
    widget: Any
    match field.widget:
        case Widget.TICK:
            widget = ui.checkbox(field.label, value=field.value)
        case Widget.MENU:
            widget = (
                ui.select(field.options, label=field.label, value=field.value)
                .props("outlined")
                .classes("wide")
            )
        case Widget.TOGGLE:
            with ui.element().classes("wide"):
                ui.label(field.label).classes("caption")
                widget = ui.toggle(field.options, value=field.value).props("no-caps unelevated spread")
        case Widget.BOXES:
            with ui.element().classes("wide"):
                ui.label(field.label).classes("caption")
                boxes = {
                    option: ui.checkbox(label, value=option in field.value).classes("row-box")
                    for option, label in field.options.items()
                }
            return lambda: [option for option, box in boxes.items() if box.value]
        case Widget.TEXT:
            widget = ui.input(field.label, value=field.value).classes("wide" if field.wide else "")
            widget.props("outlined stack-label hide-bottom-space autocomplete=off")
            widget.props.set_optional("hint", field.hint or None)
            widget.props.set_optional("inputmode", field.keyboard or None)
    return lambda: widget.value
