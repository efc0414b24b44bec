"""The view of every export."""

from functools import partial
from pathlib import Path

from nicegui import ui
from nicegui.events import ValueChangeEventArguments

from dbpartition.editor import views
from dbpartition.editor.actions.files import retitle
from dbpartition.editor.window import Window
from dbpartition.web.regions import Region


class SharingView:
    def __init__(self, window: Window, work_path: Path) -> None:
        self.window = window
        self.work_path = work_path
        self.shown_title = ""
        choices = window.sheet_choices
        with ui.element().classes("sharing") as self.root:
            with ui.element("section").classes("card form-body"):
                ui.label("On the sheets").classes("card-title wide").props("role=heading")
                self.title = ui.input("Title", placeholder="Spring regatta").classes("wide")
                self.title.props("outlined stack-label maxlength=100")
                self.title.on("change", lambda: retitle(window, self.title.value), [])
                self.heat = ui.select({0: "All"}, label="Heats", value=choices.heat).props("outlined")
                paper = ui.toggle({"a4": "A4 paper", "letter": "Letter paper"}, value=choices.paper)
                widgets = {
                    "heat": self.heat,
                    "paper": paper.props("no-caps unelevated spread"),
                    "backups": ui.checkbox(
                        "Add “If someone is missing”, for you alone", value=choices.backups
                    ),
                    "weights": ui.checkbox("Show weights", value=choices.weights),
                }
                for key, widget in widgets.items():
                    widget.classes("wide").on_value_change(partial(self._chosen, key))
            self.formats = Region("formats")

    def draw(self) -> None:
        document = self.window.document
        if document.title != self.shown_title:
            self.shown_title = self.title.value = document.title
        heats = {0: "All heats"} | {heat: f"Heat {heat}" for heat in range(1, len(document.heats) + 1)}
        self.heat.set_options(heats, value=self.heat.value if self.heat.value in heats else 0)
        self.heat.set_visibility(len(document.heats) > 1)
        self.formats.draw(**views.sharing(self.window), path=self.work_path)

    def _chosen(self, key: str, event: ValueChangeEventArguments) -> None:
        setattr(self.window.sheet_choices, key, event.value)
        self.window.host.redraw()
