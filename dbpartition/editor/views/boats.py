"""Each boat of the heat on show, with its verdict, its advice and its seats."""

from dataclasses import dataclass

from dbpartition.coach.calls import is_gone
from dbpartition.coach.legality import Status, broken_rules, verdict
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.makeup import mean_strength, paddlers_in_brief, power_line
from dbpartition.coach.model.remembering import remembered
from dbpartition.coach.rules.advice import end_notes
from dbpartition.coach.rules.entry import entry_line, race_line
from dbpartition.coach.rules.notes import crossing_line, lineup_notes, plan_notes
from dbpartition.coach.rules.rule import Broken
from dbpartition.editor.offers import Offer, Prospect, offered_advice
from dbpartition.editor.window import Window
from dbpartition.editor.wording import worded


@dataclass(frozen=True)
class BoatView:
    """A phone has room for one boat, which ``is_shown``."""

    number: int
    lineup: Lineup
    broken: list[Broken]
    notes: list[str]
    is_shown: bool = True
    prospect: Prospect = Prospect.NOTHING

    @property
    def status(self) -> Status:
        return verdict(self.lineup).status

    @property
    def reasons(self) -> tuple[str, ...]:
        """Why the boat cannot launch."""
        return verdict(self.lineup).reasons if self.lineup.seating else ()

    @property
    def needs_repair(self) -> bool:
        return bool(self.broken) or self.prospect is Prospect.MENDS

    @property
    def is_weighed(self) -> bool:
        """Whether the gauges mean anything."""
        return bool(self.lineup.seating) and self.lineup.is_weighed

    @property
    def gone(self) -> list[str]:
        """Who had a seat when the crew was last told, and has not come."""
        told = (self.lineup.previous or {}).values()
        return [name for name in told if is_gone(self.lineup, name)]

    @property
    def counts_gender(self) -> bool:
        return bool(self.lineup.rules.gender_ranges)

    @property
    def crew(self) -> str:
        return paddlers_in_brief(self.lineup)

    @property
    def caption(self) -> str:
        """What a race is for, or what the boats of a practice are matched or ranked by."""
        if self.lineup.is_practice:
            return mean_strength(self.lineup)
        entry = entry_line(self.lineup.rules.replace(squad=None))
        return "Open crew" if entry == "open" else entry[0].upper() + entry[1:]

    @property
    def entry(self) -> str:
        """All that the schedule says of a race."""
        return race_line(self.lineup.rules, self.lineup.race) if self.lineup.team else ""

    @property
    def advice(self) -> list[Offer]:
        return offered_advice(self.lineup)

    @property
    def end_notes(self) -> list[str]:
        return [worded(note) for note in end_notes(self.lineup)]

    @property
    def power(self) -> str:
        return power_line(self.lineup)

    @property
    def is_proven(self) -> bool:
        return self.lineup.proven and not self.lineup.stand_ins and self.status != Status.CANNOT_LAUNCH


@remembered
def _notes(lineup: Lineup) -> tuple[str, ...]:
    return tuple(map(worded, lineup_notes(lineup)))


def boats_on_show(window: Window, broken: list[Broken]) -> list[BoatView]:
    """A note that holds for the first boat is not repeated."""
    if playback := window.playback:
        kept = window.plan.lineup(playback.heat, playback.boat).reseated(playback.lineup.seating)
        return [BoatView(playback.boat, kept, broken_rules(kept), [])]
    views: list[BoatView] = []
    for number, lineup in enumerate(window.plan.heats[window.heat - 1].boats, 1):
        own = [
            fault for fault in broken if (fault.heat, fault.boat) == (window.heat, number) or window.plan.lone
        ]
        notes = list(_notes(lineup))
        if views:
            notes = [note for note in notes if note not in views[0].notes]
        else:
            has_own_card = crossing_line(window.plan.heats[0].boats)
            notes += (worded(note) for note in plan_notes(window.plan) if note.fact != has_own_card)
        prospect = window.repairs.prospect((window.document.event.id, window.heat, number), lineup)
        views.append(BoatView(number, lineup, own, notes, number == window.boat, prospect))
    return views
