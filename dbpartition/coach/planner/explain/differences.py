"""How a heat that was planned again differs from the one on show, in words and by the priorities."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dbpartition.coach.legality import trim_faults
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.makeup import measure_of
from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.seats import ENDS, row_of
from dbpartition.coach.model.units import format_weight
from dbpartition.coach.planner.encoding.boat_spec import LEVEL
from dbpartition.coach.planner.encoding.seat_costs import wish_points
from dbpartition.coach.planner.encoding.strength import behind_the_best

MOST_NAMED = 3


class Difference(NamedTuple):
    """A positive ``cost`` is for the worse. ``words`` are a clause, as in "the boat would have no steer"."""

    cost: float
    words: str


@dataclass(frozen=True)
class Comparison:
    """One boat ``before`` and ``after`` a trial, which was made for the person ``name``.

    ``races`` has everyone's number of races beforehand, where those are shared evenly.
    """

    before: Lineup
    after: Lineup
    name: str
    by_strength: bool
    races: Mapping[str, int] | None
    is_repair: bool

    @property
    def coming_in(self) -> list[str]:
        return [name for name in self.after.seating.values() if not self.before.place_of(name)]

    @property
    def going_out(self) -> list[str]:
        return [name for name in self.before.seating.values() if not self.after.place_of(name)]

    def first_difference(self) -> tuple[int, Difference] | None:
        """Return the highest priority in which the two differ: its place in the order, and the difference."""
        found = enumerate(aspect() for aspect in self._aspects())
        return next(((place, difference) for place, difference in found if difference.cost), None)

    def _aspects(self) -> Iterator[Callable[[], Difference]]:
        yield from (self._steer, self._drummer, self._aboard, self._maybes, self._error, self._crossing)
        yield self._strokes
        if self.is_repair:
            yield self._moves
        if self.by_strength:
            yield from (self._untried, self._strength)
        if self.races is not None:
            yield self._shares
        if not self.coming_in:
            yield from (self._wishes, self._level)

    def _steer(self) -> Difference:
        cost = bool(self.before.steer) - bool(self.after.steer)
        return Difference(cost, f"the boat would have {'no' if cost > 0 else 'a'} steer")

    def _drummer(self) -> Difference:
        cost = bool(self.before.drummer) - bool(self.after.drummer)
        return Difference(cost, f"the boat would have {'no' if cost > 0 else 'a'} drummer")

    def _aboard(self) -> Difference:
        now = len(self.before.paddlers)
        then = len(self.after.paddlers)
        return Difference(now - then, f"the boat would have {counted(then, 'paddler')} and not {now}")

    def _maybes(self) -> Difference:
        now = self._aboard_who(self.before, lambda person: person.attendance == "maybe")
        then = self._aboard_who(self.after, lambda person: person.attendance == "maybe")
        if len(then) < len(now):
            return Difference(-1, "more of the crew would have confirmed")
        names = [name for name in then if name not in now]
        return Difference(len(then) - len(now), f"{listed(names)} would race without having confirmed")

    def _error(self) -> Difference:
        """Front and back mean nothing while an end waits for its stand-in."""
        waits = bool(self.before.stand_ins and self.after.stand_ins)
        now, then = (
            b.left_right_error if waits else b.error for b in (self.before.balance, self.after.balance)
        )
        words = f"the boat would be {trim_faults(self.after) or 'in trim'}"
        if now and then:
            words += f", which is {'worse' if then > now else 'better'} than now"
        return Difference(round(then - now, 2), words)

    def _crossing(self) -> Difference:
        now = self.before.across()
        then = self.after.across()
        if names := [name for name in then if name not in now]:
            return Difference(1, f"{listed(names)} would have to cross")
        return Difference(len(then) - len(now), "fewer would cross")

    def _strokes(self) -> Difference:
        now = len(self.before.strokes)
        then = len(self.after.strokes)
        count = counted(then, "stroke") if then else "no stroke"
        return Difference(now - then, f"the first row would have {count}")

    def _moves(self) -> Difference:
        """Those who trade places with the person are not counted."""
        before = self.before
        named = {self.name, before.seating.get(self.after.place_of(self.name) or "")}
        moved = [
            name
            for place, name in self.after.seating.items()
            if name not in named and before.place_of(name) not in (None, place)
        ]
        return Difference(len(moved), f"{counted(len(moved), 'other')} would have to move as well")

    def _untried(self) -> Difference:
        people = self.before.by_name
        now, then = (
            [n for n in boat.paddlers if people[n].strength is None] for boat in (self.before, self.after)
        )
        if len(then) < len(now):
            return Difference(-1, "more of the paddlers would have a result")
        names = [name for name in then if name not in now]
        return Difference(len(then) - len(now), f"{listed(names)} would paddle without a result")

    def _strength(self) -> Difference:
        people = self.before.people
        behind = behind_the_best(people)
        now, then = (sum(behind.get(name, 0) for name in boat.paddlers) for boat in (self.before, self.after))
        cost = round(then - now, 6)
        figure = f"{abs(cost):.4g}"
        words = {
            "time": f"times would add up to {figure} s {'more' if cost > 0 else 'less'}",
            "rank": f"ranks would add up to {figure} {'more' if cost > 0 else 'less'}",
            "score": f"scores would add up to {figure} {'less' if cost > 0 else 'more'}",
        }
        return Difference(cost, f"the crew's {words[measure_of(people)]}")

    def _shares(self) -> Difference:
        now = Counter(self.races)
        then = now.copy()
        then.update(self.coming_in)
        then.subtract(self.going_out)
        cost = sum(then[name] ** 2 - now[name] ** 2 for name in then)
        if cost <= 0 or not self.going_out:
            return Difference(min(cost, 0), "the races would be shared more evenly")
        most = max(self.coming_in, key=then.__getitem__)
        least = min(self.going_out, key=then.__getitem__)
        return Difference(cost, f"{most} would have {counted(then[most], 'race')} and {least} {then[least]}")

    def _wishes(self) -> Difference:
        now = _unmet_wishes(self.before)
        then = _unmet_wishes(self.after)
        cost = sum(then.values()) - sum(now.values())
        names = [name for name in then if (then[name] - now.get(name, 0)) * cost > 0]
        suits = "less well" if cost > 0 else "better"
        return Difference(cost, f"the seat would suit {listed(names, MOST_NAMED)} {suits}")

    def _level(self) -> Difference:
        now = _furthest_from_level(self.before)
        then = _furthest_from_level(self.after)
        unit = self.before.unit
        words = f"the boat would be {format_weight(then, unit)} from level and not {format_weight(now, unit)}"
        return Difference(
            max(0, round(then - max(now, LEVEL[unit]), 2)),
            f"{words}, still in trim" if self.after.within_tolerance else words,
        )

    def _aboard_who(self, lineup: Lineup, test: Callable[[Person], bool]) -> Sequence[str]:
        people = lineup.by_name
        return [name for name in lineup.seating.values() if test(people[name])]


def _unmet_wishes(lineup: Lineup) -> dict[str, int]:
    people = lineup.by_name
    seats = {name: seat for seat, name in lineup.seating.items() if seat not in ENDS}
    rows = sorted(set(map(row_of, seats.values())))
    return {name: wish_points(people[name], seat, rows, lineup.rules.rows) for name, seat in seats.items()}


def _furthest_from_level(lineup: Lineup) -> float:
    return max(abs(lineup.balance.left_right), abs(lineup.balance.trim - lineup.rules.trim))
