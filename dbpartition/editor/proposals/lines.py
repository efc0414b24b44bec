"""The lines of a proposal: changes that have a tick, and questions that have options."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from dbpartition.coach.model.ids import id_from
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.race import Entry
from dbpartition.editor.season import Season

Answer = bool | str
"""A tick, or the key of an option."""


class Group(StrEnum):
    """The kinds of line, by their headings and in their order on the page."""

    QUESTIONS = "To decide"
    SAME = "One person, under two names?"
    EVENTS = "Events"
    RACES = "Races"
    MOVED = "New starts"
    CHANGED = "Other changes to races"
    ADDED = "Added races"
    SCRATCHED = "Scratched races"
    UNLISTED = "Not in the file: tick to scratch"
    NO_RACES = "Passed over: tick any that you race"
    SEATS = "Seats and rules"
    NEW = "New members"
    FACTS = "Changes to members"
    TRIALS = "Trials"
    COMING = "Coming"
    MAYBE = "Maybe"
    NOT_COMING = "Not coming"
    OWN = "For one event alone"
    LEFT = "Removed from the club"
    ABSENT = "Not in the file: tick to remove"
    OTHER_NAME = "Is someone new a member by another name?"


@dataclass(frozen=True)
class Line:
    """With no ``options``, it has a tick. A question that is still open has no ``answer``."""

    group: Group
    key: str
    text: str
    answer: Answer | None
    options: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Revision:
    """A regatta with the ticked changes to its schedule, before the planner has followed them."""

    plan: Plan
    reentered: tuple[int, ...] = ()
    """The races whose class, boat, goal, steer or drummer has changed."""
    frees_people: bool = False


class Proposal:
    """Whoever makes it asks about each change in turn, and makes those that are ticked.

    ``season`` is the work as it is, and at last as it would be. With a ``problem``, it cannot be applied.
    """

    def __init__(self, season: Season, given: Mapping[str, Answer]) -> None:
        self.season = season
        self.lines: dict[str, Line] = {}
        self.notes: list[str] = []
        self.problem = ""
        self.races: list[Entry] | None = None
        """Those that are ticked, of a schedule for a new regatta."""
        self.revision: Revision | None = None
        self.as_read: list[str] = []
        """The races of a schedule, where the lines show only what changes."""
        self.needs_spreadsheet = False
        """A race is for a squad or an age class that only the club's spreadsheet can fill."""
        self._given = given

    @property
    def open_questions(self) -> list[Line]:
        return [line for line in self.lines.values() if line.answer is None]

    @property
    def groups(self) -> dict[Group, list[Line]]:
        found: dict[Group, list[Line]] = {group: [] for group in Group}
        for line in self.lines.values():
            found[line.group].append(line)
        return {group: lines for group, lines in found.items() if lines}

    def tick(self, group: Group, about: object, text: str, ticked: bool = True) -> bool:
        """Whether a change is to be made. ``about`` tells it from any other with the same words."""
        key = _key(about, text)
        answer = bool(self._given.get(key, ticked))
        self.lines[key] = Line(group, key, text, answer)
        return answer

    def choose(
        self, group: Group, about: object, text: str, options: Mapping[str, str], usual: str | None = None
    ) -> str | None:
        """The option that is chosen. With no ``usual`` one, nothing can be applied until the coach has said."""
        key = _key(about, text)
        answer = str(self._given[key]) if self._given.get(key) in options else usual
        self.lines[key] = Line(group, key, text, answer, options)
        return answer


def _key(about: object, text: str) -> str:
    """An answer does not outlive the words that it was given to."""
    return id_from(about, text).removeprefix("#")
