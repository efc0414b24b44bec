"""What a shared sheet says. Every format is made from this alone, so none can hold a weight unasked."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from dbpartition.coach import edits
from dbpartition.coach.calls import EVERYONE_ELSE_STAYS, call_lines, is_gone, start_calls, start_words
from dbpartition.coach.legality import Status, Verdict, verdict
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.makeup import paddlers_line
from dbpartition.coach.model.names import name_key
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.seats import DRUMMER, ENDS, STEER, row_of, side_of
from dbpartition.coach.model.starts import StartChange, start_changes
from dbpartition.coach.model.units import format_weight
from dbpartition.coach.rules import reserves, spare_ends
from dbpartition.coach.rules.advice import end_notes
from dbpartition.coach.rules.entry import entry_line, race_line
from dbpartition.coach.rules.notes import crossing_line
from dbpartition.core.errors import InputError

Audience = Literal["crew", "coach", "officials"]

CAUTIONS: dict[Audience, str] = {
    "crew": "",
    "coach": "Coach's own copy: it gives weights away. Do not hand it out.",
    "officials": "For the officials only: it holds personal details.",
}
GENERATORS: dict[Audience, str] = {
    "crew": "dbpartition",
    "coach": "dbpartition, for the coach",
    "officials": "dbpartition, for the officials",
}
"""What a file names as its maker, which tells a later export whom it was for."""
RESERVE = "reserve"
BACKUP_TITLE = "If someone is missing"
BACKUP_HINT = "Each answer is for that one person missing, with everyone else there."

Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Answer:
    """What to do if someone is missing, and how the boat then stands."""

    verdict: Verdict
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Place:
    """``seat`` is ``"1L"``, ``"drummer"``, ``"steer"`` or ``"reserve"``. Weight and side are on request."""

    seat: str
    name: str | None
    changed: bool = False
    weight: float | None = None
    side: str | None = None
    backup: Answer | None = None


@dataclass(frozen=True)
class BoatSheet:
    heat: int | None
    boat: int | None
    race: str
    """The name of its race, or else of its heat."""
    start: str
    team: str | None
    entry: str
    raced: bool
    unit: str
    drummer: Place
    rows: tuple[tuple[Place, Place], ...]
    steer: Place
    reserves: tuple[Place, ...]
    verdict: Verdict
    details: str
    """The count of paddlers, and on request the gaps."""
    changes: tuple[str, ...]
    dropped: tuple[str, ...] = ()
    """Who was told a place in its heat, is here, and now has none."""
    note: str = ""
    """What the crew needs to know of the verdict and the details, in its own words."""
    told: tuple[tuple[str, str], ...] = ()
    """For each who was told another place in its heat, the words for that place."""
    lane: str = ""
    listed_as: str = ""
    """The organiser's number, lane and distance."""
    start_mark: str = ""
    """How its start differs from what the crew was last told."""
    result: str = ""
    scratched: tuple[str, ...] = ()
    """The lines about scratched races, which have no sheet. The next race's sheet has them."""

    @property
    def title(self) -> str:
        return f"{self.race} ({self.start})" if self.start else self.race

    @property
    def name(self) -> str:
        return f"{self.title}, boat {self.boat}" if self.boat else self.title

    @property
    def tab(self) -> str:
        """For a workbook, whose sheets are found by number when they are read back."""
        boat = f", boat {self.boat}" if self.boat else ""
        return f"Heat {self.heat}{boat}" if self.heat else "Lineup"

    @property
    def heading(self) -> str:
        name = f"{self.name}, {self.listed_as}" if self.listed_as else self.name
        remark = self.result or ("raced" if self.raced else self.start_mark)
        return f"{name} ({remark})" if remark else name

    @property
    def marked_start(self) -> str:
        return f"{self.start} ({self.start_mark})".strip() if self.start_mark else self.start

    @property
    def places(self) -> list[Place]:
        """From bow to stern."""
        return [self.drummer, *(place for row in self.rows for place in row), self.steer]

    @property
    def backups(self) -> list[Place]:
        return [place for place in self.places if place.backup]

    def label(self, place: Place) -> str:
        weight = f" ({place.weight:g} {self.unit})" if place.weight else ""
        return f"{place.name}{weight}" if place.name else "(empty)"

    @property
    def reserve_line(self) -> str:
        labels = [self.label(place) for place in self.reserves]
        separator = "; " if any("," in label for label in labels) else ", "
        return f"Reserves: {separator.join(labels) or 'none'}"


@dataclass(frozen=True)
class Turn:
    """Where someone is in one heat. With no ``place``, they are not even a reserve."""

    sheet: BoatSheet
    place: Place | None
    changed: bool = False

    @property
    def is_aboard(self) -> bool:
        return self.place is not None and self.place.seat != RESERVE

    @property
    def boat(self) -> int | None:
        return self.sheet.boat if self.is_aboard else None

    def __str__(self) -> str:
        return f"{self._where} (changed)" if self.changed else self._where

    @property
    def _where(self) -> str:
        return _in_words(self.place.seat, self.boat) if self.place else "not racing"


@dataclass(frozen=True)
class Table:
    """``centred`` is for a grid: all columns but the first."""

    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""
    centred: bool = False


@dataclass(frozen=True)
class Listing:
    """Where the tables have the same headings, ``subject`` heads their titles in a spreadsheet's one table."""

    heading: str
    tables: tuple[Table, ...]
    subject: str = ""
    as_cards: bool = False
    page_each: bool = False


@dataclass(frozen=True)
class Sheets:
    """With a ``listing``, that is shown in place of the boats."""

    title: str
    boats: tuple[BoatSheet, ...]
    audience: Audience = "crew"
    listing: Listing | None = None
    news: tuple[str, ...] = ()
    """The lines about starts that are changed, added or scratched."""
    scratched: tuple[StartChange, ...] = ()

    def scratched_for(self, name: str) -> list[str]:
        """The lines about the races that someone still expects."""
        return [start_words(change) for change in self.scratched if name in change.people]

    @property
    def caution(self) -> str:
        return CAUTIONS[self.audience]

    @property
    def generator(self) -> str:
        return GENERATORS[self.audience]

    @property
    def people(self) -> dict[str, list[Turn]]:
        """Everyone on the sheets, in the order of the alphabet, and where they are in each heat."""
        heats = {boat.heat: boat for boat in self.boats}
        found: dict[str, dict[int | None, Turn]] = defaultdict(dict)
        found |= {name: {} for change in self.scratched for name in change.people}
        for boat in self.boats:
            for name in boat.dropped:
                found[name].setdefault(boat.heat, Turn(boat, None, changed=True))
            for place in (*boat.places, *boat.reserves):
                if place.name:
                    found[place.name][boat.heat] = Turn(
                        boat, place, place.changed or place.name in boat.dropped
                    )
        return {
            name: [found[name].get(heat, Turn(boat, None)) for heat, boat in heats.items()]
            for name in sorted(found, key=name_key)
        }

    @property
    def wording(self) -> str:
        """All the text that may hold the coach's own characters."""
        places = [place for boat in self.boats for place in (*boat.places, *boat.reserves)]
        changes = (
            line
            for boat in self.boats
            for line in (*boat.changes, str(boat.verdict), boat.heading, boat.entry)
        )
        answers = (text for p in places if p.backup for text in (str(p.backup.verdict), *p.backup.lines))
        tables = self.listing.tables if self.listing else ()
        cells = (cell for table in tables for row in ((table.title,), *table.rows) for cell in row)
        return "".join(
            [self.title, *self.news, *changes, *answers, *cells, *(place.name or "" for place in places)]
        )


def gather(
    saved: Lineup | Plan,
    *,
    title: str = "",
    heat: int | None = None,
    weights: bool = False,
    backups: bool = False,
    progress: Progress | None = None,
) -> Sheets:
    """The content of the sheets. ``backups`` solves a repair for each person in each boat yet to race."""
    plan = as_plan(saved)
    if heat is not None:
        if plan.lone:
            raise InputError("This is one lineup, not a plan, so it has no heats to choose from.")
        plan.check_heat(heat)
    chosen = [(number, boat) for number, boat, _ in plan.lineups() if heat in (None, number)]
    boats = []
    for done, (number, boat) in enumerate(chosen):
        answers = {}
        if backups and number > plan.finished:
            if progress:
                progress(done, len(chosen))
            answers = _answers(plan, number, boat)
        boats.append(_boat_sheet(plan, number, boat, weights, answers))
    printable_title = " ".join("".join(c if c.isprintable() else " " for c in title).split())
    scratched = tuple(change for change in start_changes(plan) if heat is None and change.heat is None)
    if scratched:
        boats[plan.raced] = replace(boats[plan.raced], scratched=tuple(map(start_words, scratched)))
    news = tuple(call.text for call in start_calls(plan)) if heat is None else ()
    return Sheets(printable_title, tuple(boats), news=news, scratched=scratched)


def _boat_sheet(plan: Plan, heat: int, boat: int, weights: bool, answers: dict[str, Answer]) -> BoatSheet:
    lineup = plan.lineup(heat, boat)
    shown = lineup.by_name if weights else {}
    places = {
        seat: _place(lineup, seat, lineup.seating.get(seat), shown, answers) for seat in lineup.rules.places
    }
    seats = [places[seat] for seat in lineup.rules.seats]
    ends = spare_ends(lineup)
    details = _entry(lineup) + paddlers_line(lineup) + (_gaps(lineup) if weights else "")
    boats = plan.heats[heat - 1]
    seated = boats.seated
    ashore = boats.told.keys() - seated.keys() - set(lineup.elsewhere)
    return BoatSheet(
        heat=None if plan.lone else heat,
        boat=boat if len(plan.heats[heat - 1].boats) > 1 else None,
        race=lineup.race.name if lineup.race else "Lineup" if plan.lone else lineup.title,
        start=(lineup.race and lineup.race.time) or "",
        team=lineup.team,
        entry=entry_line(lineup.rules),
        raced=heat <= plan.finished,
        unit=lineup.unit,
        drummer=places[DRUMMER],
        rows=tuple(zip(seats[::2], seats[1::2], strict=True)),
        steer=places[STEER],
        reserves=tuple(
            _place(lineup, RESERVE, name, shown, {}) for name in reserves(lineup) if name not in ends
        ),
        verdict=verdict(lineup),
        details=f"{details} {crossing_line([lineup])}".strip(),
        changes=tuple(call_lines(lineup, for_crew=True)) if lineup.changed else (),
        dropped=tuple(name for name in sorted(ashore) if not is_gone(lineup, name)),
        note="" if heat <= plan.finished else f"{_for_crew(lineup)} {crossing_line([lineup])}".strip(),
        told=tuple(
            (name, _in_words(berth.place, berth.boat if len(boats.boats) > 1 else None))
            for name, berth in boats.told.items()
            if berth != seated.get(name)
        ),
        lane=(lineup.race and lineup.race.lane) or "",
        listed_as=lineup.race.listing if lineup.race else "",
        start_mark=next((change.mark for change in start_changes(plan) if change.heat == heat), ""),
        result=str(lineup.result or "") if plan.lone or heat <= plan.finished else "",
    )


def _in_words(seat: str, boat: int | None) -> str:
    place = seat if seat in (*ENDS, RESERVE) else f"row {row_of(seat)}, {side_of(seat)}"
    return f"boat {boat}, {place}" if boat else place


def _for_crew(lineup: Lineup) -> str:
    """The verdict without its reasons, which may tell of someone's weight or gender. A ready boat needs no word."""
    if not lineup.seating:
        return "Not seated yet."
    return {
        Status.READY: "",
        Status.OUT_OF_TRIM: "Seats may still change.",
        Status.CANNOT_LAUNCH: "Cannot launch yet." if lineup.steer else "Cannot launch. There is no steer.",
    }[verdict(lineup).status]


def _answers(plan: Plan, heat: int, boat: int) -> dict[str, Answer]:
    from dbpartition.coach.planner import backups  # OR-Tools is slow to import, and most formats do without.

    answers = {}
    # Each answer starts from the boat as this sheet draws it.
    for name, backup in backups(edits.mark_told(plan), heat, boat).items():
        if backup.lineup:
            notes = (note.fact for note in end_notes(backup.lineup))
            other = [_other_answer(backup.other)] if backup.other else []
            answers[name] = Answer(verdict(backup.lineup), (*backup.lines, *notes, *other))
        else:
            answers[name] = Answer(Verdict(Status.CANNOT_LAUNCH), tuple(backup.lines))
    return answers


def _other_answer(lineup: Lineup) -> str:
    return " ".join(
        ["Or instead, in trim:", *(line for line in call_lines(lineup) if line != EVERYONE_ELSE_STAYS)]
    )


def _place(
    lineup: Lineup, seat: str, name: str | None, shown: dict[str, Person], answers: dict[str, Answer]
) -> Place:
    person = shown.get(name or "")
    weight = person.weight if person else None
    side = person.side if person else None
    return Place(seat, name, seat in lineup.changed, weight, side, answers.get(name or ""))


def _entry(lineup: Lineup) -> str:
    return f"Class: {race_line(lineup.rules, lineup.race)}. " if lineup.team else ""


def _gaps(lineup: Lineup) -> str:
    balance = lineup.balance
    sideways = format_weight(balance.left_right, lineup.unit, signed=True)
    trim = format_weight(balance.trim, lineup.unit, signed=True)
    method = ", by sums" if balance.method == "sums" else ""
    return f" Left minus right: {sideways}. Front minus back{method}: {trim}."
