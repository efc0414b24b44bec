"""The roster: how its file was read, the weights that it lacks, and everyone in it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from dbpartition.coach import edits
from dbpartition.coach.model.lineup import Lineup
from dbpartition.core.errors import InputError
from dbpartition.web.markup import MOST_SHOWN, Region, matching
from dbpartition.web.person_form import ask_about_person, typed_weight
from dbpartition.web.tab import Tab
from dbpartition.web.wording import for_editor


class People:
    def __init__(self, tab: Tab) -> None:
        self.tab = tab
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
                self.search = ui.input("Find someone", on_change=tab.redraw).props("outlined dense")
                self.table = Region("people")
        self.actions: dict[str, Callable[..., Any]] = {"person": self.ask}

    def draw(self) -> None:
        work = self.tab.work
        lineup, names = work.latest, list(work.latest.by_name)
        self.heading.draw(work=work)
        self.reading.draw(work=work)
        self.search.set_visibility(long := len(names) > MOST_SHOWN)
        names = matching(names, self.search.value) if long else names
        self.table.draw(work=work, names=names)
        self._draw_boxes(lineup, names)

    def _draw_boxes(self, lineup: Lineup, names: list[str]) -> None:
        people, source = lineup.by_name, (self.tab.work.digest, lineup.unit)
        unweighed = [name for name in names if people[name].weight is None and people[name].active]
        if source != self.source or not self.boxes.keys() <= set(names):
            self.source, self.boxes, self.weights = source, {}, {}
            self.grid.clear()
        for name in unweighed[:MOST_SHOWN]:
            if name not in self.boxes:
                with self.grid:
                    box = ui.input(name, suffix=lineup.unit)
                box.props("outlined stack-label hide-bottom-space inputmode=decimal autocomplete=off")
                self.boxes[name] = box.on("change", partial(self.weigh, name), [])
        for name, box in self.boxes.items():
            if (weight := people[name].weight) != self.weights.get(name):
                self.weights[name], box.value = weight, f"{weight:g}" if weight else ""
        self.about_wanted.draw(lineup=lineup)
        self.wanted.set_visibility(bool(self.boxes))

    def weigh(self, name: str) -> None:
        work, box = self.tab.work, self.boxes[name]
        try:
            weight = typed_weight(box.value, work.latest.unit, name)
            self.tab.change(
                f"Weigh {name}", edits.set_weight(work.saved, name, weight, self._first_heat(name))
            )
            box.props["error"] = False
        except InputError as error:
            box.props.update({"error": True, "error-message": for_editor(error)})

    def ask(self, name: str | None = None) -> None:
        ask_about_person(self.tab, name, self._first_heat(name))

    def _first_heat(self, name: str | None) -> int:
        """The first heat yet to race that knows someone, who may have arrived late."""
        work = self.tab.work
        known = (heat for heat, boats in enumerate(work.heats, 1) if name in boats[0].by_name)
        return max(work.next_heat, next(known, 1))
