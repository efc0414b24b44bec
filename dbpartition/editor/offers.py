"""What the board offers for a boat that could be better."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from dbpartition.coach.legality import Status, verdict
from dbpartition.coach.model.advice import Advice
from dbpartition.coach.model.ids import id_from
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.rules.advice import concession_note


@dataclass(frozen=True)
class Offer:
    """One piece of the planner's advice, with the ``key`` by which its button names it."""

    advice: Advice
    text: str

    @property
    def key(self) -> str:
        return id_from(self.advice.model_dump_json())


def offered_advice(lineup: Lineup) -> list[Offer]:
    return [Offer(advice, concession_note(advice, lineup).fact) for advice in lineup.advice]


class Prospect(Enum):
    """What a repair would do for a boat."""

    NOTHING = auto()
    UNTRIED = auto()
    """The boat is not ready or has lost someone, and the planner has not looked at these seats."""
    MENDS = auto()
    """The boat is not ready, and the very same people are known to be ready in other seats."""


class Repairs:
    """Tells whether to offer a repair, from the boats that one window has seen."""

    def __init__(self) -> None:
        self._last_ready: dict[object, Seating] = {}
        self._planned: list[object] = []

    def note_planned(self, lineups: Iterable[Lineup]) -> None:
        """The planner has just handed these back, so even without a proof it has nothing better."""
        self._planned = list(map(_as_seated, lineups))

    def prospect(self, boat: object, lineup: Lineup) -> Prospect:
        """``boat`` tells it from the other boats of the season."""
        if verdict(lineup).status == Status.READY:
            self._last_ready[boat] = lineup.seating
            if len(lineup.seating) >= len(lineup.previous or ()):
                return Prospect.NOTHING
        elif any(_is_ready_as(lineup, one) for one in (self._last_ready.get(boat), lineup.previous) if one):
            return Prospect.MENDS
        is_tried = lineup.proven or lineup.advice or _as_seated(lineup) in self._planned
        return Prospect.NOTHING if is_tried else Prospect.UNTRIED


def _as_seated(lineup: Lineup) -> object:
    """A boat's seats, and what a repair would judge them by. Telling the crew changes none of it."""
    return lineup.seating, lineup.missing, lineup.rules, lineup.people


def _is_ready_as(lineup: Lineup, seating: Seating) -> bool:
    has_same_crew = set(seating.values()) == set(lineup.seating.values())
    if not (has_same_crew and seating.keys() <= set(lineup.rules.places)):
        return False
    return verdict(lineup.reseated(seating)).status == Status.READY
