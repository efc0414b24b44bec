"""The lines about a regatta's starts that are yet to be called, as ``telling`` has those about seats."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from dbpartition.coach.calls import start_calls
from dbpartition.coach.model.event import EventHeat, keyed
from dbpartition.coach.model.ids import Id
from dbpartition.coach.model.race import NO_RACE, HeatKey, Scratch
from dbpartition.coach.model.starts import StartChange
from dbpartition.editor.document import Document


@dataclass(frozen=True)
class StartLine:
    """One line to call. It is the same line for as long as it ``moves`` the same races from and to the same starts."""

    event: Id
    moves: frozenset[tuple[HeatKey, str, str]]
    changes: tuple[StartChange, ...] = field(compare=False)
    text: str = field(compare=False)
    number: int = field(default=0, compare=False)
    """It belongs to no one heat, and is shown with each."""

    def overlaps(self, other: object) -> bool:
        return isinstance(other, StartLine) and not self.moves.isdisjoint(other.moves)


def start_lines(document: Document) -> list[StartLine]:
    return [
        StartLine(
            document.event.id, frozenset(change[:3] for change in call.changes), call.changes, call.text
        )
        for call in start_calls(document.plan)
    ]


def is_withdrawn(line: StartLine, after: Document) -> bool:
    """Whether ``after`` neither has the line, for the races that are still to come, nor takes it as told."""
    raced = after.plan.keys[: after.plan.finished]
    told = after.event.told_starts
    left = {
        (key, old, new) for key, old, new in line.moves if key not in raced and told.get(key, NO_RACE) != new
    }
    return bool(left) and all(left != other.moves for other in start_lines(after))


def having_heard(document: Document, lines: Iterable[StartLine]) -> Document:
    """Return a version of the event whose people have heard ``lines``, which may be from another version."""
    heard = {change.key: change for line in lines for change in line.changes}
    if not heard:
        return document
    event = document.event
    heats = keyed(event)
    scratched = {one.key: one for one in event.scratched}
    ids = document.club.roll.ids
    for key, change in heard.items():
        if key in heats:
            heats[key] = _told(heats[key], change.new)
        elif change.new == NO_RACE:
            scratched.pop(key, None)
        else:
            people = tuple(ids[name] for name in change.people if name in ids)
            scratched[key] = Scratch(race=change.race.told(change.new).replace(repeat=key[1]), people=people)
    return Document.of(
        document.club, event.replace(heats=tuple(heats.values()), scratched=tuple(scratched.values()))
    )


def _told(heat: EventHeat, start: str) -> EventHeat:
    """A race that comes back after it was scratched keeps its crew, so it is no draft."""
    boats = tuple(boat.replace(told=boat.seats) if boat.told is None else boat for boat in heat.boats)
    return heat.replace(
        race=heat.race and heat.race.told(start), boats=boats if start == NO_RACE else heat.boats
    )
