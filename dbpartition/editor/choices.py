"""What the coach has chosen to look at in one window. None of it is stored."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.plan import Plan
from dbpartition.editor.document import Document

if TYPE_CHECKING:
    from dbpartition.coach.balance import Solution


@dataclass(frozen=True)
class Spot:
    """A place in a boat, with who is there; or with no place, someone on the bench, or the bench itself."""

    name: str = ""
    place: str = ""
    boat: str = ""


@dataclass
class Playback:
    """An agent's swaps, shown one at a time."""

    solution: "Solution"
    agent: str
    heat: int
    boat: int
    playing: bool
    step: int = 0

    @property
    def lineup(self) -> Lineup:
        return self.solution.steps[self.step]


@dataclass(frozen=True)
class Explanation:
    """Why someone is where they are. It is true only of this ``plan``."""

    plan: Plan
    heat: int
    name: str
    text: str


@dataclass(frozen=True)
class Code:
    """The QR code of the crew's link. It is true only of this ``document``."""

    document: Document
    svg: str


@dataclass
class SheetChoices:
    """``heat`` is 0 for all of them."""

    heat: int = 0
    paper: str = "a4"
    backups: bool = False
    weights: bool = False
    code: Code | None = None
