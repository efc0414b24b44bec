"""Which seats of a boat are taken.

Paddlers take their timing from the person ahead and the one beside them. So rows are full and follow one
another, from any first row, and only the last paddler may sit alone.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.seats import ENDS, row_of
from dbpartition.coach.planner.encoding.boat_spec import BoatSpec
from dbpartition.coach.rules import paired
from dbpartition.solver.linear import Linear, Model, total


@dataclass(frozen=True)
class Shape:
    taken: Mapping[str, Linear]
    """Whether each seat that may be used is."""
    first: Mapping[int, Linear]
    """Whether each row that may be the crew's first is."""
    faults: Linear = field(default_factory=Linear)
    """Empty seats inside the crew, other than the empty row and the hole that may be allowed."""
    empty_row: Linear = field(default_factory=Linear)
    """Whether a whole row inside the crew is left empty that was not so before a repair."""


def shape_of(model: Model, spec: BoatSpec) -> Shape:
    seats = spec.lineup.rules.open_seats
    if spec.taken is not None:
        return _settled(spec.taken)
    if spec.paddlers == len(seats):
        return _settled(seats)
    return _packed(model, spec) if spec.packed else _open(model, spec)


def can_be_packed(lineup: Lineup) -> bool:
    """Whether no rule is about rows, so that any crew could sit from the bow back."""
    named = [*lineup.rules.empty, *(person.locked_seat for person in lineup.people if person.locked_seat)]
    by_rows = any(person.allowed_rows is not None for person in lineup.people)
    return not by_rows and not paired(lineup) and all(place in ENDS for place in named)


def is_packed(seating: Seating) -> bool:
    rows = sorted(row_of(place) for place in seating if place not in ENDS)
    return rows == [1 + index // 2 for index in range(len(rows))]


def has_hole(lineup: Lineup) -> bool:
    """Whether someone sits beside an open seat, in a row that is not the crew's last."""
    rows = {row_of(seat) for seat in lineup.seating if seat not in ENDS}
    inner = rows - {max(rows, default=0)}
    return any(row_of(seat) in inner for seat in lineup.rules.open_seats if seat not in lineup.seating)


def packed(seating: Seating) -> Seating:
    """Return the same people on the same sides and in the same order, but from the bow back."""
    moved = {place: name for place, name in seating.items() if place in ENDS}
    for side in "LR":
        seats = sorted((place for place in seating if place.endswith(side)), key=row_of)
        moved |= {f"{row}{side}": seating[seat] for row, seat in enumerate(seats, 1)}
    return moved


def _packed(model: Model, spec: BoatSpec) -> Shape:
    taken = {seat: model.boolean() for seat in spec.lineup.rules.seats}
    for seat, behind in taken.items():
        model.require(
            *(behind <= ahead for other, ahead in taken.items() if row_of(other) == row_of(seat) - 1)
        )
    return Shape(taken, first={1: Linear(constant=1)})


def _settled(seats: Collection[str]) -> Shape:
    one = Linear(constant=1)
    first = sorted(map(row_of, seats))[:1]
    return Shape(dict.fromkeys(seats, one), dict.fromkeys(first, one))


def _open(model: Model, spec: BoatSpec) -> Shape:
    rules = spec.lineup.rules
    taken = {seat: model.boolean() for seat in rules.open_seats}
    rows = [[taken[seat] for seat in taken if row_of(seat) == row] for row in range(1, rules.rows + 1)]
    # Whether anyone sits in the first ``index`` rows, and whether anyone sits behind those.
    ahead = _anyone_so_far(model, rows)
    behind = _anyone_so_far(model, rows[::-1])[::-1]

    faults = []
    holes = []
    empty_rows = {}
    for index, row in enumerate(rows[:-1]):
        excused = Linear()
        if index >= 2 and row:
            excused = empty_rows[index + 1] = model.boolean()
            model.require(excused <= ahead[index - 1])
            model.require(*(excused <= 1 - seat for seat in row))
            model.require(*(excused <= seat for seat in rows[index + 1]))
        if spec.hole and len(row) == 2:
            holes.append(hole := model.boolean())
            model.require(hole <= ahead[index], hole <= total(row))
            excused += hole
        for seat in row:
            faults.append(fault := model.boolean())
            model.require(fault >= ahead[index + 1] + behind[index + 1] - 1 - seat - excused)
    model.require(total(holes) <= 1, total(empty_rows.values()) <= 1)

    last_start = rules.rows + 1 - ((spec.paddlers or 1) + 1) // 2
    known = _empty_before(spec)
    return Shape(
        taken,
        first={row: ahead[row] - ahead[row - 1] for row in range(1, last_start + 1)},
        faults=total(faults),
        empty_row=total(empty for row, empty in empty_rows.items() if row not in known),
    )


def _anyone_so_far(model: Model, rows: Sequence[Sequence[Linear]]) -> list[Linear]:
    so_far = [Linear()]
    for row in rows:
        anyone = model.boolean()
        model.require(anyone <= so_far[-1] + total(row))
        model.require(*(anyone >= reason for reason in (so_far[-1], *row)))
        so_far.append(anyone)
    return so_far


def _empty_before(spec: BoatSpec) -> set[int]:
    """The rows that the crew under repair already knew to be empty."""
    if not spec.repair:
        return set()
    rules = spec.lineup.rules
    before = {**(spec.lineup.previous or {}), **spec.homes}
    return set(range(1, rules.rows + 1)) - {row_of(seat) for seat in rules.seats if seat in before}
