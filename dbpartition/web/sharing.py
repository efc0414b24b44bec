"""Every export, as a download."""

import re
from collections.abc import Callable
from typing import Any

from nicegui import ui

from dbpartition.coach import sheets, storage
from dbpartition.coach.legality import broken_rules
from dbpartition.web import jobs
from dbpartition.web.markup import Region
from dbpartition.web.tab import Tab


class Sharing:
    def __init__(self, tab: Tab) -> None:
        self.tab, self.shown_title = tab, ""
        with ui.element().classes("sharing") as self.root:
            with ui.element("section").classes("card form-body"):
                ui.label("On the sheets").classes("card-title wide").props("role=heading")
                self.title = ui.input("Title", placeholder="Spring regatta").classes("wide")
                self.title.props("outlined stack-label maxlength=100").on("change", self.retitle, [])
                self.heat = ui.select({0: "All"}, label="Heats", value=0, on_change=self.changed)
                self.heat.props("outlined").classes("wide")
                self.paper = ui.toggle({"a4": "A4 paper", "letter": "Letter paper"}, value="a4")
                self.paper.props("no-caps unelevated spread").classes("wide")
                self.backups = ui.checkbox("Add “If someone is missing” to the PDF", value=True).classes(
                    "wide"
                )
                self.weights = ui.checkbox("Show weights", on_change=self.changed).classes("wide")
            self.formats = Region("formats")
        self.actions: dict[str, Callable[..., Any]] = {"export": self.export}
        self.drawing = False

    def draw(self) -> None:
        work, self.drawing = self.tab.work, True
        if work.title != self.shown_title:
            self.shown_title = self.title.value = work.title
        heats = {0: "All heats"} | {heat: f"Heat {heat}" for heat in range(1, len(work.heats) + 1)}
        self.heat.set_options(heats, value=self.heat.value if self.heat.value in heats else 0)
        self.heat.set_visibility(len(work.heats) > 1)
        self.drawing = False
        self.formats.draw(
            work=work,
            path=self.tab.desk.path,
            broken=broken_rules(work.saved),
            weights=self.weights.value,
            chat=sheets.render(work.saved, "txt", self.options("txt")).decode() if work.seated else "",
        )

    def changed(self) -> None:
        if not self.drawing:
            self.tab.redraw()

    def retitle(self) -> None:
        self.tab.change("Change the title", self.tab.work.saved, title=self.title.value.strip())

    def options(self, kind: str) -> sheets.Options:
        return sheets.Options(
            title=self.tab.work.title,
            heat=self.heat.value or None,
            paper=self.paper.value,
            weights=self.weights.value,
            backups=self.backups.value or kind == "html",
        )

    async def export(self, kind: str) -> None:
        tab, options = self.tab, self.options(kind)
        words = re.findall(r"\w+", options.title) or ["lineup"]
        if kind == "json":
            content = storage.to_json(tab.work.saved).encode()
            tab.download(content, f"{'-'.join(words)}-private.json", "application/json")
            return
        content, warnings = await tab.slowly("Making the sheets", jobs.render, tab.work.saved, kind, options)
        words += [f"heat-{options.heat}"] * bool(options.heat) + ["private"] * options.weights
        tab.download(content, f"{'-'.join(words)}.{kind}", sheets.MEDIA_TYPES[kind])
        tab.say("\n".join(warnings))
