"""From a plan to the content of its sheets."""

from collections.abc import Callable
from dataclasses import replace

from dbpartition.coach import edits
from dbpartition.coach.calls import EVERYONE_ELSE_STAYS, call_lines, is_gone, start_calls, start_words
from dbpartition.coach.legality import Status, Verdict, verdict
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.makeup import paddlers_line
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan, as_plan
from dbpartition.coach.model.seats import DRUMMER, STEER
from dbpartition.coach.model.starts import start_changes
from dbpartition.coach.model.units import format_weight
from dbpartition.coach.rules import reserves, spare_ends
from dbpartition.coach.rules.advice import end_notes
from dbpartition.coach.rules.entry import entry_line, race_line
from dbpartition.coach.rules.notes import crossing_line
from dbpartition.coach.sheets.content import RESERVE, Answer, BoatSheet, Place, Sheets, place_in_words
from dbpartition.core.errors import InputError

Progress = Callable[[int, int], None]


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
            (name, place_in_words(berth.place, berth.boat if len(boats.boats) > 1 else None))
            for name, berth in boats.told.items()
            if berth != seated.get(name)
        ),
        lane=(lineup.race and lineup.race.lane) or "",
        listed_as=lineup.race.listing if lineup.race else "",
        start_mark=next((change.mark for change in start_changes(plan) if change.heat == heat), ""),
        result=str(lineup.result or "") if plan.lone or heat <= plan.finished else "",
    )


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
