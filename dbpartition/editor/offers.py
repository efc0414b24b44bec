"""What the board offers for a boat that could be better. Each offer is known to help."""

from dataclasses import dataclass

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


def as_seated(lineup: Lineup) -> object:
    """A boat's seats, and what a repair would judge them by. Telling the crew changes none of it."""
    return lineup.seating, lineup.missing, lineup.rules, lineup.people


class ReadySeatings:
    """Remembers the last seating in which each boat was seen to be ready, as proof that a repair can mend it."""

    def __init__(self) -> None:
        self._seen: dict[object, Seating] = {}

    def can_mend(self, boat: object, lineup: Lineup) -> bool:
        """Whether ``lineup`` is not ready, and the very same people are known to be ready in other seats.

        ``boat`` tells it from the other boats of the season.
        """
        if verdict(lineup).status == Status.READY:
            self._seen[boat] = lineup.seating
            return False
        known = filter(None, (self._seen.get(boat), lineup.previous))
        return any(_is_ready_as(lineup, seating) for seating in known)


def _is_ready_as(lineup: Lineup, seating: Seating) -> bool:
    has_same_crew = set(seating.values()) == set(lineup.seating.values())
    if not (has_same_crew and seating.keys() <= set(lineup.rules.places)):
        return False
    return verdict(lineup.reseated(seating)).status == Status.READY
