"""The lines that an event has yet to tell its people, and those that a change would withdraw.

Only the coach knows whether a line has been called, until she presses "The crew knows". So a change that would
alter one asks her first. People go by their ids here, so that a rename withdraws nothing.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

from dbpartition.coach import edits
from dbpartition.coach.calls import is_gone, spoken_part, words_for
from dbpartition.coach.model.event import EventHeat, keyed
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.moves import Berths, Chain, Shift, berths_of, boats_of, seatings_of
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.race import HeatKey
from dbpartition.coach.model.remembering import remembered
from dbpartition.editor.document import Document
from dbpartition.editor.forms import Answers, Button, Field, Form, Widget
from dbpartition.editor.told_starts import StartLine, having_heard, is_withdrawn, start_lines

TELL = "Tell the crew"
_WHY_ASKED = "The next lines must start from what people have really heard."


@dataclass(frozen=True)
class SeatLine:
    """One line to call. It is the same line for as long as it has the same ``shifts``, which go by ids."""

    event: Id
    heat: HeatKey
    shifts: frozenset[Shift]
    number: int = field(compare=False)
    """Its heat's number, which another start can change."""
    boats: set[int] = field(compare=False)
    chain: Chain = field(compare=False)
    """All that is done once it is called, by names: the going of whoever had the seat, too."""
    text: str = field(compare=False)

    def overlaps(self, other: object) -> bool:
        return (
            isinstance(other, SeatLine)
            and self.heat == other.heat
            and not self.shifts.isdisjoint(other.shifts)
        )


Line = SeatLine | StartLine


@remembered
def lines_to_call(document: Document) -> list[Line]:
    """Return the lines about starts, and those of every heat that is yet to be raced."""
    heats = enumerate(zip(keyed(document.event), document.plan.heats, strict=True), 1)
    lines: list[Line] = [*start_lines(document)]
    for number, (key, heat) in heats:
        if number > document.plan.raced and not document.event.over:
            # A tap changes one heat, and the others keep their lineups.
            known = _lines_by_heat(heat.boats[0])
            at = (
                document.event.id,
                key,
                number,
                repr([(boat.previous, boat.seating) for boat in heat.boats[1:]]),
            )
            if at not in known:
                known[at] = list(_lines_of(document, key, number))
            lines += known[at]
    return lines


@remembered
def _lines_by_heat(first_boat: Lineup) -> dict[object, list[SeatLine]]:
    return {}


def _lines_of(document: Document, key: HeatKey, number: int) -> Iterator[SeatLine]:
    heat = document.plan.heats[number - 1]
    ids = document.club.roll.ids
    for part, up_to_it in (found for chain in heat.chains for found in _parts(chain)):
        if spoken := spoken_part(part, heat.boats[0]):
            boats = boats_of(spoken, len(heat.boats))
            text = words_for(spoken, heat.boats[min(boats) - 1], min(boats))
            shifts = frozenset(shift._replace(who=ids[shift.who]) for shift in spoken)
            yield SeatLine(document.event.id, key, shifts, number, boats, up_to_it, text)


def at_stake(before: Document, after: Document, is_repair: bool = False) -> list[Line]:
    """Return the lines of ``before`` that ``after`` withdraws or alters.

    A repair that adds lines to a boat is called from the top, so it puts all of that boat's at stake.
    """
    old = lines_to_call(before)
    if not old or before.event.id != after.event.id:
        return []
    new = {line for line in lines_to_call(after) if isinstance(line, SeatLine)}
    added = new.difference(old) if is_repair else set()
    numbers = {key: number for number, key in enumerate(keyed(after.event), 1)}

    def is_at_stake(line: Line) -> bool:
        if isinstance(line, StartLine):
            return is_withdrawn(line, after)
        number = numbers.get(line.heat, 0)
        if number <= after.plan.raced or after.event.over:
            return False
        is_for_a_seat = any(shift.target for shift in line.shifts)
        if is_for_a_seat and any(other.heat == line.heat and other.boats & line.boats for other in added):
            return True
        if line in new:
            return False
        heat = after.event.heats[number - 1]
        told = _told(heat)
        is_draft = all(boat.told is None for boat in heat.boats)
        if not is_draft and all(told.get(shift.who) == shift.target for shift in line.shifts):
            return False
        left = {shift for shift in line.shifts if not _has_gone(after, number, shift.who)}
        return left != {shift for other in new if other.overlaps(line) for shift in other.shifts}

    return [line for line in old if is_at_stake(line)]


def question(plan: Plan, lines: Sequence[Line], shown: int, answered: Callable[[list[Line]], None]) -> Form:
    """Ask which of ``lines`` were called. Of several, those of the heat that is ``shown`` start with a tick."""

    def words(line: Line) -> str:
        if isinstance(line, StartLine):
            return line.text
        where = [plan.heats[line.number - 1].title] if line.number != shown else []
        if len(plan.heats[line.number - 1].boats) > 1 and len(line.boats) == 1:
            where.append(f"{'boat' if where else 'Boat'} {min(line.boats)}")
        return f"{', '.join(where)}: {line.text}" if where else line.text

    def called(answers: Answers) -> None:
        answered([line for key, line in enumerate(lines) if answers.get(str(key), True)])

    buttons = [Button("Not called", lambda _: answered([]), main=False), Button("Called", called)]
    if len(lines) == 1:
        return Form("Was this line called?", f"{words(lines[0])}\n\n{_WHY_ASKED}", [], buttons)
    heats = {shown} & {line.number for line in lines} or {line.number for line in lines}
    ticks = [
        Field(str(key), words(line), line.number in (0, *heats), Widget.TICK)
        for key, line in enumerate(lines)
    ]
    return Form("Were these lines called?", f"{_WHY_ASKED} Tick those that you called.", ticks, buttons)


def with_called(document: Document, lines: Collection[Line]) -> Document:
    """Return the event whose people have heard ``lines``, and no others."""
    plan = document.plan
    seats = [line for line in lines if isinstance(line, SeatLine)]
    for number in {line.number for line in seats}:
        plan = edits.tell(plan, number, [line.chain for line in seats if line.number == number])
    return having_heard(document.replace(plan), (line for line in lines if isinstance(line, StartLine)))


def knowing(document: Document, other: Document, lines: Collection[Line]) -> Document:
    """Return ``document`` with what the people of some ``lines`` have been told in another version of it."""
    heats = {line.heat for line in lines if isinstance(line, SeatLine)}
    theirs = keyed(other.event)

    def told_as(heat: EventHeat, model: EventHeat) -> EventHeat:
        pairs = zip(heat.boats, seatings_of(_told(model), len(heat.boats)), strict=True)
        return heat.replace(boats=tuple(boat.replace(told=told) for boat, told in pairs))

    told = (
        told_as(heat, theirs[key]) if key in heats else heat for key, heat in keyed(document.event).items()
    )
    seated = Document.of(document.club, document.event.replace(heats=tuple(told)))
    return having_heard(seated, (line for line in lines if isinstance(line, StartLine)))


def _parts(chain: Chain) -> list[tuple[Chain, Chain]]:
    """Return each part of a chain that can have been called alone, with all that has then been done.

    Someone may be told to step out before it is known who takes their seat, so that to fill it alters no line.
    """
    return [(chain, chain)] if chain[0].target else [(chain[:1], chain[:1]), (chain[1:], chain)]


def _told(heat: EventHeat) -> Berths:
    return berths_of(boat.seats if boat.told is None else boat.told for boat in heat.boats)


def _has_gone(document: Document, heat: int, member: Id) -> bool:
    person = document.club.members.get(member)
    return person is None or is_gone(document.plan.lineup(heat), person.name)
