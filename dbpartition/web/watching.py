"""An agent's swaps, played one at a time. The work changes only if the coach keeps a seating."""

from collections.abc import Callable
from typing import Any

from nicegui import ui

from dbpartition.coach import edits
from dbpartition.core.errors import InputError
from dbpartition.core.swaps import SIZES
from dbpartition.web import jobs
from dbpartition.web.form import Form
from dbpartition.web.tab import Tab

SECONDS_A_SWAP = 1.4


class Player:
    def __init__(self, tab: Tab) -> None:
        self.tab = tab
        self.show: jobs.Show | None = None
        self.agent, self.heat, self.boat, self.step = "", 1, 1, 0
        self.timer = ui.timer(SECONDS_A_SWAP, lambda: self.move(1, True), active=False, immediate=False)
        self.actions: dict[str, Callable[..., Any]] = {
            "watch": self.ask,
            "step": lambda by: self.move(int(by), False),
            "play": self.toggle,
            "keep": self.keep,
            "unwatch": self.close,
        }

    def ask(self) -> None:
        tab, agents = self.tab, self.tab.editor.agents
        heat = tab.heat
        boats = tab.work.heats[heat - 1]
        names = list(agents.names if len(boats[0].seats) == min(SIZES) else agents.any_size)
        hint = (
            "An agent knows weights and sides, and balances by sums. It does not know locks or rows. "
            "Nothing changes unless you keep its seating."
        )
        form = Form(tab, "Watch an agent balance the boat", hint)
        with form.body:
            first = next(name for name in (self.agent, "exact", *names) if name in names)
            form.add("agent", ui.select(names, label="Agent", value=first).props("outlined").classes("wide"))
            if len(boats) > 1:
                form.choice("boat", "Boat", {n: str(n) for n in range(1, len(boats) + 1)}, 1)
            shuffle = ui.checkbox("Shuffle the crew first", value=boats[0].within_tolerance)
            form.add("shuffle", shuffle.classes("wide"))

        async def start(agent: str, shuffle: bool, boat: int = 1) -> None:
            if agent not in names:
                raise InputError("Choose an agent from the list.")
            before, lineup = tab.work.saved, tab.work.lineup(heat, boat)
            show = await tab.slowly(f"Asking {agent}", jobs.watch, lineup, agents.load, agent, shuffle)
            if tab.work.saved is not before:
                raise InputError("The boat changed while the agent was thinking. Try it again.")
            self.show, self.agent, self.heat, self.boat = show, agent, heat, boat
            self.step, self.timer.active = 0, bool(show.swaps)
            tab.show("boat", heat)

        form.button("Watch", lambda: start(**form.values()))

    def move(self, by: int, playing: bool) -> None:
        if self.show:
            self.step = min(max(self.step + by, 0), len(self.show.swaps))
            self.timer.active = playing and self.step < len(self.show.swaps)
            self.tab.redraw()

    def toggle(self) -> None:
        at_end = self.show is not None and self.step == len(self.show.swaps)
        self.move(-self.step if at_end else 0, not self.timer.active)

    def keep(self) -> None:
        if self.show:
            saved = self.tab.work.saved
            for place, name in self.show.frames[self.step].seating.items():
                saved = edits.put(saved, name, place, self.heat, self.boat)
            self.forget()
            self.tab.change(f"Keep the seating of {self.agent}", saved)
            self.tab.redraw()

    def forget(self) -> None:
        self.show, self.timer.active = None, False

    def close(self) -> None:
        self.forget()
        self.tab.redraw()
