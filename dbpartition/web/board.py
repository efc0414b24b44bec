"""The boats of a heat and their bench, and what a tap or a drag does there."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from nicegui import ui

from dbpartition.coach import edits
from dbpartition.coach.legality import broken_rules
from dbpartition.coach.model.plan import Plan
from dbpartition.web import boat_forms, jobs
from dbpartition.web.markup import MOST_SHOWN, Region, matching
from dbpartition.web.person_form import ask_about_person
from dbpartition.web.tab import Tab
from dbpartition.web.watching import Player
from dbpartition.web.work import Saved


@dataclass(frozen=True)
class Spot:
    """A place in a boat, with who is there; or with no place, someone on the bench, or the bench itself."""

    name: str = ""
    place: str = ""
    boat: str = ""


class Board:
    def __init__(self, tab: Tab) -> None:
        self.tab = tab
        self.chosen: Spot | None = None
        self.drawn: Saved | None = None
        with ui.element().classes("board") as self.root:
            self.tools = Region("tools")
            self.boats = Region("boats")
            with ui.element("aside").classes("shore"):
                self.search = ui.input("Find on the bench", on_change=tab.redraw).props("outlined dense")
                self.bench = Region("bench")
            self.dock = Region("dock")
        self.player = Player(tab)
        self.actions: dict[str, Callable[..., Any]] = {
            **self.player.actions,
            "heat": self.show_heat,
            "tap": lambda **spot: self.tap(Spot(**spot)),
            "drop": lambda source, target: self.move(Spot(**source), Spot(**target)),
            "release": partial(self.choose, None),
            "seat": self.seat,
            "repair": partial(boat_forms.ask_about_repair, tab),
            "heats": partial(boat_forms.ask_about_heats, tab),
            "rules": partial(boat_forms.ask_about_rules, tab),
            "missing": partial(boat_forms.ask_about_missing, tab),
            "details": lambda name=None: ask_about_person(tab, name, tab.heat),
            "lock": partial(self.edit, "Lock {}", edits.lock),
            "unlock": partial(self.edit, "Unlock {}", edits.unlock),
            "bench": self.to_bench,
            "aside": partial(self.edit, "Set {} aside", edits.keep_on_bench),
            "back": partial(self.edit, "Let {} race", partial(edits.keep_on_bench, kept=False)),
            "absent": partial(self.edit, "Mark {} missing", edits.mark_missing),
            "present": partial(self.edit, "Mark {} here", edits.mark_present),
            "empty": self.keep_empty,
        }

    def draw(self) -> None:
        work, heat, player = self.tab.work, self.tab.heat, self.player
        if work.saved is not self.drawn:
            self.drawn, self.chosen = work.saved, None
            player.forget()
        broken, boats = broken_rules(work.saved) if work.seated else [], work.heats[heat - 1]
        if player.show:
            shown = [(player.boat, frame := player.show.frames[player.step], broken_rules(frame))]
        else:
            shown = [
                (number, boat, [b for b in broken if (b.heat, b.boat) in ((heat, number), (None, None))])
                for number, boat in enumerate(boats, 1)
            ]
        plan, lineup = work.saved if isinstance(work.saved, Plan) else None, boats[0]
        state: dict[str, Any] = {
            "work": work,
            "plan": plan,
            "heat": heat,
            "chosen": self.chosen,
            "player": player,
            "races": plan.races if plan else None,
        }
        self.tools.draw(**state, troubled={fault.heat for fault in broken})
        self.boats.draw(**state, boats=shown)
        ashore = [*lineup.bench, *lineup.missing]
        self.search.set_visibility(long := len(ashore) > MOST_SHOWN)
        self.bench.draw(**state, lineup=lineup, names=matching(ashore, self.search.value) if long else ashore)
        self.dock.draw(**state, lineup=lineup)

    def show_heat(self, heat: str) -> None:
        self.chosen = None
        self.player.forget()
        self.tab.show("boat", int(heat))

    def choose(self, spot: Spot | None) -> None:
        self.chosen = spot
        self.tab.redraw()

    def tap(self, spot: Spot) -> None:
        if self.chosen is None or not self.move(self.chosen, spot):
            self.choose(None if spot == self.chosen else spot)

    def move(self, source: Spot, target: Spot) -> bool:
        """Whether the two make a move."""
        if source == target:
            return False
        if source.place and source.name and target == Spot():
            self.to_bench(source.name)
            return True
        tab = self.tab
        for who, where in ((source, target), (target, source)):
            if who.name and where.place:
                saved = tab.work.saved
                if who.name in tab.work.lineup(tab.heat).rules.bench:
                    saved = edits.keep_on_bench(saved, who.name, False, tab.heat)
                saved = edits.put(saved, who.name, where.place, tab.heat, int(where.boat))
                tab.change(f"Move {who.name} to {where.place}", saved)
                return True
        return False

    def edit(self, label: str, change: Callable[..., Saved], name: str) -> None:
        self.tab.change(label.format(name), change(self.tab.work.saved, name, heat=self.tab.heat))

    def to_bench(self, name: str) -> None:
        """In a plan, for this heat. From a lone boat, for good, or seating it would undo this."""
        self.edit(
            "Bench {}", edits.bench if isinstance(self.tab.work.saved, Plan) else edits.keep_on_bench, name
        )

    def keep_empty(self, place: str) -> None:
        tab = self.tab
        empty = tab.work.lineup(tab.heat).rules.empty
        places = tuple(other for other in empty if other != place) if place in empty else (*empty, place)
        label = f"Open {place}" if place in empty else f"Keep {place} empty"
        tab.change(label, edits.update_rules(tab.work.saved, tab.heat, empty=places))

    def seat(self) -> Awaitable[None]:
        self.tab.view = "boat"
        return self.tab.solve("Seating the boat", "Seat the boat", jobs.seat, 1, 1)
