"""The view of the roster: how its file was read, the weights that it lacks, and everyone in it."""

from functools import partial

from nicegui import ui

from dbpartition.coach.model.lineup import Lineup
from dbpartition.core.errors import InputError
from dbpartition.editor.actions.people import weigh
from dbpartition.editor.views import MOST_SHOWN, matching
from dbpartition.editor.window import Window
from dbpartition.editor.wording import worded
from dbpartition.web.regions import Region


class RosterView:
    def __init__(self, window: Window) -> None:
        self.window = window
        # Boxes outlive a change, so that saving one weight does not wipe the next as it is typed.
        self.boxes: dict[str, ui.input] = {}
        self.weights: dict[str, float | None] = {}
        self.source = ("", "")
        with ui.element().classes("roster") as self.root:
            self.heading = Region("heading")
            with ui.element().classes("stack"):
                with ui.element("section").classes("card wanted") as self.wanted:
                    self.about_wanted = Region("wanted")
                    self.grid = ui.element().classes("form-body")
                self.reading = Region("reading")
            with ui.element("section").classes("card"):
                self.search = ui.input("Find someone", on_change=window.host.redraw).props("outlined dense")
                self.table = Region("people")

    def draw(self) -> None:
        document = self.window.document
        everyone = list(document.latest.by_name)
        names = matching(everyone, self.search.value)
        self.heading.draw(document=document)
        self.reading.draw(document=document)
        self.search.set_visibility(len(everyone) > MOST_SHOWN)
        self.table.draw(document=document, names=names)
        self._draw_boxes(document.latest, names)

    def _draw_boxes(self, lineup: Lineup, names: list[str]) -> None:
        people = lineup.by_name
        source = (self.window.document.digest, lineup.unit)
        unweighed = [name for name in names if people[name].weight is None and people[name].active]
        if source != self.source or not self.boxes.keys() <= set(names):
            self.source = source
            self.boxes.clear()
            self.weights.clear()
            self.grid.clear()
        for name in unweighed[:MOST_SHOWN]:
            if name not in self.boxes:
                with self.grid:
                    box = ui.input(name, suffix=lineup.unit)
                box.props("outlined stack-label hide-bottom-space inputmode=decimal autocomplete=off")
                self.boxes[name] = box.on("change", partial(self._weigh, name), [])
        for name, box in self.boxes.items():
            if (weight := people[name].weight) != self.weights.get(name):
                self.weights[name] = weight
                box.value = f"{weight:g}" if weight else ""
        self.about_wanted.draw(lineup=lineup)
        self.wanted.set_visibility(bool(self.boxes))

    def _weigh(self, name: str) -> None:
        box = self.boxes[name]
        try:
            weigh(self.window, name, box.value)
            box.props["error"] = False
        except InputError as error:
            box.props.update({"error": True, "error-message": worded(error)})
