"""A dialog of fields that stays open, with the reason, while its input is bad."""

from collections.abc import Callable
from inspect import isawaitable
from typing import Any, TypeVar

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement

from dbpartition.core.errors import InputError
from dbpartition.web.tab import Tab
from dbpartition.web.wording import for_editor

Field = TypeVar("Field", bound=ValueElement)
Parse = Callable[[Any], Any]


class Form:
    """Fill ``body`` with fields, then add buttons."""

    def __init__(self, tab: Tab, title: str, hint: str = "") -> None:
        self.tab = tab
        self.fields: dict[str, tuple[ValueElement, Any, Parse]] = {}
        with tab.client, ui.dialog(value=True) as self.dialog, ui.element().classes("form"):
            ui.label(title).classes("form-title").props("role=heading")
            if hint:
                ui.label(hint).classes("hint")
            self.body = ui.element().classes("form-body")
            self.problem = ui.label().classes("problem").props("role=alert")
            with ui.element().classes("form-buttons") as self.buttons:
                ui.button("Cancel", on_click=self.dialog.close).props("flat no-caps")
        self.dialog.on("hide", self.dialog.delete, [])

    def add(self, key: str, field: Field, parse: Parse = lambda value: value) -> Field:
        self.fields[key] = field, field.value, parse
        return field

    def text(self, key: str, label: str, value: object, parse: Parse = str.strip, hint: str = "") -> ui.input:
        shown = "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
        field = ui.input(label, value=shown).props("outlined stack-label hide-bottom-space autocomplete=off")
        field.props.set_optional("hint", hint or None)
        return self.add(key, field, parse)

    def choice(self, key: str, label: str, options: dict[Any, str], value: Any) -> ui.toggle:
        with ui.element().classes("wide"):
            ui.label(label).classes("caption")
            return self.add(key, ui.toggle(options, value=value).props("no-caps unelevated spread"))

    def values(self) -> dict[str, Any]:
        return {key: parse(field.value) for key, (field, _, parse) in self.fields.items()}

    def changes(self) -> dict[str, Any]:
        """Only what was changed here, so that the rest may have changed in another tab."""
        fields = self.fields.items()
        return {key: parse(field.value) for key, (field, first, parse) in fields if field.value != first}

    def button(self, label: str, action: Callable[[], Any], main: bool = True) -> None:
        """If ``action`` returns something to wait for, that goes on after the dialog has closed."""

        async def press() -> None:
            if not self.dialog.value:
                return
            try:
                rest = action()
            except InputError as error:
                self.problem.text = for_editor(error)
                return
            self.dialog.close()
            if isawaitable(rest):
                with self.tab.reporting():
                    await rest

        with self.buttons:
            ui.button(label, on_click=press).props(f"no-caps {'unelevated' if main else 'outline'}")


def whole(what: str) -> Parse:
    """A parser of a whole number, or of nothing."""

    def parse(text: str) -> int | None:
        if not (text := text.strip()):
            return None
        if not (text.isdecimal() and len(text) < 5):
            raise InputError(f'For {what}, "{text}" is not a whole number.')
        return int(text)

    return parse
