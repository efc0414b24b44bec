"""One window on the editor: what it shows, and the way by which its changes reach the history."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from dbpartition.coach.model.event import Event
from dbpartition.coach.model.lineup import Seating
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.race import HeatKey
from dbpartition.core.errors import InputError
from dbpartition.editor import telling
from dbpartition.editor.choices import Explanation, Playback, SheetChoices, Spot
from dbpartition.editor.document import Document
from dbpartition.editor.forms import Answers, Button, Form
from dbpartition.editor.host import Host, Result, Stopped
from dbpartition.editor.offers import ReadySeatings
from dbpartition.editor.season import Season
from dbpartition.editor.shared import Editor
from dbpartition.editor.stored.work_format import Step
from dbpartition.editor.wording import worded


@dataclass
class Solving:
    """A job that is seating the heats from ``heat`` on. If a no-show overtakes it, ``instead`` is done next."""

    heat: int
    instead: Callable[[], Awaitable[None]] | None = None


class Window:
    """Every change starts from the document as it is now, so no window can write an older copy back."""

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
        self.ready_seatings = ReadySeatings()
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
        self._heat = self.history.season.heat
        self.solving: Solving | None = None
        self._note_lines_on_show()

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
        return self._heat if 1 <= self._heat <= len(self.plan.heats) else self.document.next_heat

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
            self._heat = self.history.season.heat
            self.sheet_choices = replace(self.sheet_choices, heat=0)
        elif now and self._seen:
            self._heat = self._heat_after(self._seen, now)
            self.sheet_choices = replace(
                self.sheet_choices, heat=_followed(self.sheet_choices.heat, self._seen, now)
            )
        if _subject(now) != _subject(self._seen):
            self.host.ask(None)
        self._seen = now
        self._note_lines_on_show()
        self.host.redraw()

    def show(self, view: str, heat: int | None = None) -> None:
        """Heat 0 is the next to race. To leave a proposal is to drop it."""
        if view != self.view:
            self.search = ""
            if self.view == "proposal":
                self.editor.pending = None
        self.view = view
        if heat is not None:
            self._heat = heat
        self._note_lines_on_show()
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

    def change(self, label: str, plan: Plan, **fields: Any) -> None:
        """Another plan for the event on show, or other ``fields`` of it."""
        self.commit(label, self.document.replace(plan, **fields))

    def commit(
        self, label: str, after: Document, *, is_repair: bool = False, mark: Step | None = None
    ) -> None:
        """A change that would alter a raced heat, or a line that may have been called, waits for the coach.

        If the last step is still ``mark``, this change completes it.
        """
        before = self.document
        if (after.club, after.event) == (before.club, before.event) and mark is None:
            if is_repair:
                self._after_repair(self.chosen)
            return
        heat = shown if (shown := self._heat_after(before, after)) > after.plan.raced else 0

        def record(document: Document) -> None:
            chosen = self.chosen
            self._note_new_lines(document)
            self.history.commit(label, document, heat, completes=self.history.steps[-1] is mark)
            if is_repair:
                self._after_repair(chosen)

        def go_on() -> None:
            self._once_called_is_known(after, is_repair, lambda: record(after), record)

        if (raced := _first_altered(before.event, after.event)) is None:
            go_on()
            return

        def confirm(answers: Answers) -> None:
            self._check_unchanged(before)
            go_on()

        hint = (
            f"“{label}” would change it. {before.plan.heats[before.next_heat - 1].title} is the next to race."
        )
        title = f"{before.plan.heats[raced - 1].title} has been raced"
        self.host.ask(Form(title, hint, [], [Button("Change it", confirm)]))

    def undo(self) -> None:
        for step in self.history.steps[-2:-1]:
            self._retrace(step, f"Take back “{self.history.steps[-1].label}”", self.history.undo)

    def redo(self) -> None:
        for step in self.history.undone[-1:]:
            self._retrace(step, step.label, self.history.redo)

    def _retrace(self, step: Step, label: str, go: Callable[[], None]) -> None:
        """A step does not know of lines that have been called since. If any have, it is made as a new change."""

        def anew(season: Season) -> None:
            self.history.commit(label, season.with_sent(self.history.season))

        step.check()
        self.go_to(step.season, go, anew)

    def go_to(
        self, season: Season, as_it_is: Callable[[], None], otherwise: Callable[[Season], None]
    ) -> None:
        """Bring in another version of all the work.

        If it would withdraw lines that were called, ``otherwise`` gets a version that knows of them.
        """
        now = self.history.document

        def go(document: Document | None = None) -> None:
            self.editor.unseen.clear()
            if document:
                otherwise(season.holding([], [document.event]))
            else:
                as_it_is()

        if now and telling.lines_to_call(now) and any(event.id == now.event.id for event in season.events):
            self._once_called_is_known(season.document(now.event.id), False, go, go)
        else:
            go()

    def _once_called_is_known(
        self,
        after: Document,
        is_repair: bool,
        if_none: Callable[[], None],
        if_some: Callable[[Document], None],
    ) -> None:
        """Ask which of the lines that ``after`` alters were called. ``if_some`` gets it with those as told."""
        before = self.document
        lines = self._maybe_called(after, is_repair)

        def answered(called: list[telling.Line]) -> None:
            self._check_unchanged(before)
            if not called:
                if_none()
                return
            told = telling.with_called(before, called)
            chosen = self.chosen
            self.history.commit(telling.TELL, told)
            self.chosen = chosen
            if_some(telling.knowing(after, told, called))

        if lines:
            self.host.ask(telling.question(before.plan, lines, self.heat, answered))
        else:
            if_none()

    def _maybe_called(self, after: Document, is_repair: bool) -> list[telling.Line]:
        """The lines that ``after`` alters, and that the coach has seen."""
        self._note_lines_on_show()
        at_stake = telling.at_stake(self.document, after, is_repair)
        return [line for line in at_stake if line not in self.editor.unseen]

    def _heat_after(self, before: Document, after: Document) -> int:
        """The race on show stays on show. While it is the next to race, whichever is next will be."""
        if self._heat:
            return _followed(self._heat, before, after)
        moved = _followed(before.next_heat, before, after)
        return moved if moved > after.next_heat >= before.next_heat else 0

    def _check_unchanged(self, before: Document) -> None:
        if self.document.event != before.event or self.document.club != before.club:
            raise InputError("The plan has changed meanwhile. Try it again.")

    def _note_new_lines(self, after: Document) -> None:
        unseen = self.editor.unseen
        seen = set(telling.lines_to_call(self.document)) - unseen
        others = set(telling.lines_to_call(after)) - seen
        unseen.clear()
        unseen.update(line for line in others if not any(map(line.overlaps, seen)))

    def _note_lines_on_show(self) -> None:
        """Sheets and copies hold the lines of every heat."""
        unseen = self.editor.unseen
        if unseen and self.history.document and self.view != "roster":
            unseen -= {line for line in unseen if self.view != "boat" or line.number in (0, self.heat)}

    def _after_repair(self, chosen: Spot | None) -> None:
        """Whoever was tapped meanwhile stays chosen, wherever they are now, and the page stays under the finger."""
        if not (chosen and chosen.name):
            self.show_calls()
        elif berth := self.plan.heats[self.heat - 1].seated.get(chosen.name):
            self.chosen = Spot(chosen.name, berth.place, str(berth.boat))
        else:
            self.chosen = Spot(chosen.name)

    async def run(self, doing: str, job: Callable[..., Result], *arguments: Any) -> Result:
        self.host.redraw()
        return await self.host.run(doing, job, *arguments)

    async def solve(
        self,
        doing: str,
        label: str,
        job: Callable[..., Plan],
        *arguments: Any,
        first_heat: int | None = None,
        marked: tuple[str, Document] | None = None,
        **fields: Any,
    ) -> None:
        """Replace the seating with ``job(progress, plan, *arguments)``, unless it changed meanwhile.

        The job may alter the heats from ``first_heat`` on, so any of those that are raced get today's people.
        ``marked`` is a part of the job's change, with its label, that is stored at once, and kept if the job fails.
        """

        def start(document: Document) -> Document:
            return document.raced_up_to(first_heat - 1) if first_heat else document

        given = start(self.document).plan
        mark = None
        if marked:
            last = self.history.steps[-1]
            self._note_new_lines(marked[1])
            self.history.commit(*marked, self._heat if self._heat > marked[1].plan.raced else 0)
            mark = None if self.history.steps[-1] is last else self.history.steps[-1]
        before = self.document
        self.chosen = None
        running = self.solving
        solving = self.solving = running or Solving(first_heat or self.open_heat)

        def is_overtaken() -> bool:
            now = self.history.document
            return now is None or _question(now) != _question(before)

        def result() -> Document:
            return start(self.document).replace(plan, **fields)

        try:
            plan = await self.run(doing, job, given, *arguments)
            if not is_overtaken() and self._needs_an_answer(result()):
                await self.host.until_no_form()
        finally:
            if not running:
                self.solving = None
        now = self.history.document
        if solving.instead and now and now.event.id == before.event.id:
            await solving.instead()
            return
        if is_overtaken():
            raise InputError(f"{doing} was overtaken by a change, which is kept. Try it again.")
        if _seatings(plan) == _seatings(given):
            self.mention("Nothing changed: this is the best seating found.")
        self.commit(label, result(), is_repair=True, mark=mark)

    def _needs_an_answer(self, repaired: Document) -> bool:
        return bool(_first_altered(self.document.event, repaired.event) or self._maybe_called(repaired, True))


def _followed(heat: int, before: Document, after: Document) -> int:
    """The number that a race has once the day's order has changed, or 0 if it is gone."""
    if before.event.kind != "regatta" or not 1 <= heat <= len(before.plan.heats):
        return heat
    key = before.plan.keys[heat - 1]
    return after.plan.keys.index(key) + 1 if key in after.plan.keys else 0


def _subject(document: Document | None) -> object:
    """What an open form takes for granted."""
    return document and (document.event.id, document.event.over, document.club.unit)


def _question(document: Document) -> object:
    """All that a job's answer depends on."""
    return document.event.id, document.event.over, document.plan


def _first_altered(before: Event, after: Event) -> int | None:
    """The first raced heat that ``after`` changes or opens again."""
    for heat in range(1, before.raced + 1):
        if heat > after.raced or after.heats[heat - 1] != before.heats[heat - 1]:
            return heat
    return None


def _seatings(plan: Plan) -> list[tuple[str, Seating]]:
    return [(lineup.title, lineup.seating) for _, _, lineup in plan.lineups()]
