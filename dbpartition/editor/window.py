"""One window on the editor: what it shows, and how that follows the work."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.race import HeatKey
from dbpartition.core.errors import InputError
from dbpartition.editor.choices import Explanation, Playback, SheetChoices, Spot
from dbpartition.editor.document import Document
from dbpartition.editor.host import Host, Result, Stopped
from dbpartition.editor.offers import Repairs
from dbpartition.editor.season import Season
from dbpartition.editor.shared import Editor
from dbpartition.editor.wording import worded


@dataclass
class Solving:
    """A job that is seating the heats from ``heat`` on. If a no-show overtakes it, ``instead`` is done next."""

    heat: int
    instead: Callable[[], Awaitable[None]] | None = None


class Window:
    """It keeps only what the coach is looking at. The work is in the history, which all windows share."""

    def __init__(self, editor: Editor, host: Host) -> None:
        self.editor = editor
        self.history = editor.history
        self.host = host
        self.view = "proposal" if editor.pending else "boat"
        self.message = ""
        self.news = ""
        self.chosen: Spot | None = None
        self.playback: Playback | None = None
        self.last_agent = ""
        self.explanation: Explanation | None = None
        self.shows_results = False
        self.member = ""
        """The id of the member whose record was opened last."""
        self.repairs = Repairs()
        self.sheet_choices = SheetChoices()
        self.search = ""
        self.order = "name"
        """How the roster is sorted."""
        self.panel = ""
        """The part of the page that is drawn over the rest, as the bench is on a phone."""
        self._boat = 1
        self.merge: tuple[Season, Season] | None = None
        """The work before the last merge, and after it."""
        self.weighed: dict[str, str] = {}
        """Those whose missing weight was typed here, each with what is wrong with it, if anything."""
        self._seen = self.history.document
        self.picked_heat = self.history.season.heat
        """The heat that the coach went to, or 0 for whichever is next to race."""
        self.solving: Solving | None = None
        self.note_lines_on_show()

    @property
    def document(self) -> Document:
        if self.history.document is None:
            raise InputError("Open a roster first.")
        return self.history.document

    @property
    def plan(self) -> Plan:
        return self.document.plan

    @property
    def heat(self) -> int:
        """The heat on show."""
        return self.picked_heat if 1 <= self.picked_heat <= len(self.plan.heats) else self.document.next_heat

    @property
    def boat(self) -> int:
        """The boat on show, where there is room for only one."""
        return min(self._boat, len(self.plan.heats[self.heat - 1].boats))

    @boat.setter
    def boat(self, number: int) -> None:
        self._boat = max(1, number)

    @property
    def open_heat(self) -> int:
        """Where a change to a person or a rule begins: the heat on show, or if that is raced, the next."""
        return max(self.heat, self.document.next_heat)

    def number_of(self, key: HeatKey) -> int:
        """A heat's number now. Another tab may have changed the day since a form was opened."""
        if key not in (keys := self.plan.keys):
            raise InputError("The plan has changed meanwhile. Try it again.")
        return keys.index(key) + 1

    def follow_history(self) -> None:
        """For the host to call after every change. A choice or a playback was about the boats before it."""
        now = self.history.document
        if not (now and self._seen and now.plan is self._seen.plan):
            self.chosen = None
            self.playback = None
        if (now and now.event.id) != (self._seen and self._seen.event.id):
            self.weighed = {}
            self._boat = 1
            self.picked_heat = self.history.season.heat
            self.sheet_choices = replace(self.sheet_choices, heat=0)
        elif now and self._seen:
            self.picked_heat = self.heat_after(self._seen, now)
            self.sheet_choices = replace(
                self.sheet_choices, heat=_followed(self.sheet_choices.heat, self._seen, now)
            )
        if _subject(now) != _subject(self._seen):
            self.host.ask(None)
        self._seen = now
        self.note_lines_on_show()
        self.host.redraw()

    def show(self, view: str, heat: int | None = None) -> None:
        """Heat 0 is the next to race. To leave a proposal is to drop it."""
        if view != self.view:
            self.search = ""
            if self.view == "proposal":
                self.editor.pending = None
        self.view = view
        if heat is not None:
            self.picked_heat = heat
        self.note_lines_on_show()
        self.host.redraw()
        self.host.scroll_to_top()

    def show_calls(self) -> None:
        """Open the lines that are yet to be called in the heat on show: this boat's, or else the first that has any."""
        boats = self.plan.heats[self.heat - 1].boats
        changed = [number for number, lineup in enumerate(boats, 1) if lineup.changed]
        if changed and self.view == "boat":
            self.boat = self.boat if self.boat in changed else changed[0]
            self.panel = "calls"
        self.host.scroll_to_calls()

    def mention(self, news: str) -> None:
        self.news = news
        self.host.redraw()

    def say(self, problem: object) -> None:
        self.message = worded(problem)
        self.host.redraw()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Clear what the last action said, and put this one's bad input on the page."""
        if self.message or self.news:
            self.message = ""
            self.mention("")
        try:
            yield
        except InputError as error:
            self.say(error)
        except Stopped:
            pass

    def heat_after(self, before: Document, after: Document) -> int:
        """The race on show stays on show. While it is the next to race, whichever is next will be."""
        if self.picked_heat:
            return _followed(self.picked_heat, before, after)
        moved = _followed(before.next_heat, before, after)
        return moved if moved > after.next_heat >= before.next_heat else 0

    def note_lines_on_show(self) -> None:
        """Sheets and copies hold the lines of every heat."""
        unseen = self.editor.unseen
        if unseen and self.history.document and self.view != "roster":
            unseen -= {line for line in unseen if self.view != "boat" or line.number in (0, self.heat)}

    async def run(self, doing: str, job: Callable[..., Result], *arguments: Any) -> Result:
        self.host.redraw()
        return await self.host.run(doing, job, *arguments)


def _followed(heat: int, before: Document, after: Document) -> int:
    """The number that a race has once the day's order has changed, or 0 if it is gone."""
    if before.event.kind != "regatta" or not 1 <= heat <= len(before.plan.heats):
        return heat
    key = before.plan.keys[heat - 1]
    return after.plan.keys.index(key) + 1 if key in after.plan.keys else 0


def _subject(document: Document | None) -> object:
    """What an open form takes for granted."""
    return document and (document.event.id, document.event.over, document.club.unit)
