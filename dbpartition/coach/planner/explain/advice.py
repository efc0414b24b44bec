"""Trying small concessions on a boat that is out of trim or short, and keeping those that work.

A quick search finds who should make each kind of concession. The boat is then planned again with the very
option that the coach would give, so that the result in the advice is the one that they will get.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dbpartition.coach.instructions import Instructions, instructed
from dbpartition.coach.model.advice import Advice, AdviceKind
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.seats import DRUMMER, ENDS, side_of
from dbpartition.coach.planner.encoding.boat_spec import Concession
from dbpartition.coach.planner.encoding.goals import dropped
from dbpartition.coach.planner.search.counts import NoSeating
from dbpartition.coach.planner.search.request import Request
from dbpartition.coach.rules import may_paddle, places_for, why_out
from dbpartition.coach.rules.boat import paddlers_by_side

MOST_TRIED = 8
"""How many of those who were passed over are tried in the boat."""
MOST_OFFERED = 4
"""How many of the people ashore are offered for each kind of concession."""


def advice_on(lineup: Lineup, request: Request) -> tuple[Advice, ...]:
    """Return the concessions that would trim or fill ``lineup``. Each is added to ``request``, its boat alone."""
    return tuple(_Adviser(lineup, request).advice())


def other_answer(repaired: Lineup, request: Request) -> Lineup | None:
    """Where a repair is out of trim, return one that is in trim because someone steps out, if there is one."""
    return _Adviser(repaired, request).other_answer()


class _Adviser:
    def __init__(self, lineup: Lineup, request: Request) -> None:
        self.lineup = lineup
        self.request = request
        [self.spec] = request.specs
        people = lineup.by_name
        self.ashore = [people[name] for name in lineup.bench if not why_out(lineup, people[name])]
        self.out_of_trim = not _as_level_as_paddlers_can_make_it(lineup)
        self.free_seats = lineup.rules.capacity - len(lineup.paddlers)
        self.free_ends = [end for end in ENDS if end not in (*lineup.seating, *lineup.rules.empty)]

    def advice(self) -> Iterator[Advice]:
        for kind in (self._exempt, self._replace, self._cross, self._drum, self._race):
            with suppress(NoSeating):
                yield from kind()

    def _exempt(self) -> Iterator[Advice]:
        rules = self.lineup.rules
        able = any(person.can_drum or person.can_steer for person in self.ashore)
        binds = self.free_ends and able and rules.crew == "women" and not rules.exempt_ends
        if binds and (result := self._tried(exempt_ends=True)):
            ends = [result.by_name[name] for end, name in result.seating.items() if end in ENDS]
            yield self._advice(
                "exempt", [person.name for person in ends if person.gender != "female"], result
            )

    def other_answer(self) -> Lineup | None:
        if not (self.out_of_trim and self.spec.repair and self.ashore):
            return None
        counts = [goal for goal in self.request.priorities.counts if goal is not dropped]
        found = self._quickly(
            replace(self.request, priorities=replace(self.request.priorities, counts=counts))
        )
        leaving = [name for name in self.lineup.seating.values() if not found.place_of(name)]
        return self._tried(rest=leaving) if leaving and self._works(found) else None

    def _replace(self) -> Iterator[Advice]:
        if result := self.other_answer():
            leaving = [name for name in self.lineup.seating.values() if not result.place_of(name)]
            yield self._advice("replace", leaving, result)

    def _cross(self) -> Iterator[Advice]:
        waiting = min(
            self.free_seats, sum(_could_cross(p) and may_paddle(self.lineup, p) for p in self.ashore)
        )
        if not (waiting or self.out_of_trim):
            return
        counts = paddlers_by_side(self.lineup)
        needed = (counts.total() + waiting) // 2 - min(counts["left"], counts["right"])
        found = self._conceding(Concession(_on_either_side, max(1, needed)))
        sides = {
            name: side_of(seat)
            for seat, name in found.seats.items()
            if name and found.by_name[name].side not in ("either", side_of(seat))
        }
        if len(set(sides.values())) == 1 and self._works(found) and (result := self._tried(side=sides)):
            yield self._advice("cross", list(sides), result, side=next(iter(sides.values())))

    def _drum(self) -> Iterator[Advice]:
        reserves = [p for p in self.ashore if DRUMMER in places_for(self.lineup, _able_to_drum(p))]
        drummer_left = DRUMMER in self.free_ends and DRUMMER in self.lineup.stand_ins
        room = DRUMMER in self.free_ends and self.free_seats and reserves
        if drummer_left and reserves:
            best_first = sorted(reserves, key=self._unlike_the_drummer)
            names = [person.name for person in best_first[:MOST_OFFERED]]
        elif self.out_of_trim or room or (drummer_left and not self.lineup.within_tolerance):
            found = self._conceding(Concession(_able_to_drum))
            new = found.drummer not in (None, self.lineup.drummer)
            names = [found.drummer] if found.drummer and new and self._works(found) else []
        else:
            names = []
        for name in names:
            if result := self._tried(drummer=name):
                yield self._advice("drum", [name], result)

    def _race(self) -> Iterator[Advice]:
        """Advise racing someone whom the planner passed over, because they are a maybe or were set aside."""
        passed_over: list[tuple[AdviceKind, str]] = []
        for person in self.ashore:
            if not places_for(self.lineup, person):
                continue
            if person.name not in self.spec.pool and (self.out_of_trim or self.free_seats):
                passed_over.append(("reserve", person.name))
            elif person.attendance == "maybe" and self.out_of_trim:
                passed_over.append(("maybe", person.name))
        offered = 0
        for kind, name in passed_over[:MOST_TRIED]:
            with suppress(NoSeating):
                hopeful = offered < MOST_OFFERED and self._works(self._quickly(self._given(race=[name])))
                if hopeful and (result := self._tried(race=[name])):
                    offered += 1
                    yield self._advice(kind, [name], result)

    def _unlike_the_drummer(self, person: Person) -> float:
        return abs((person.weight or 0) - self.spec.stand_ins[DRUMMER])

    def _conceding(self, concession: Concession) -> Lineup:
        return self._quickly(replace(self.request, specs=[replace(self.spec, concession=concession)]))

    def _quickly(self, request: Request) -> Lineup:
        priorities = replace(request.priorities, ties=())
        glance = replace(request, priorities=priorities, budget=request.budget.for_a_glance())
        return glance.lineups(best_seats=False)[0]

    def _given(self, **options: Any) -> Request:
        lineup = instructed(self.spec.lineup, Instructions(**options))
        pool = {*self.spec.pool, *options.get("race", ())}
        return replace(self.request, specs=[replace(self.spec, lineup=lineup, pool=pool)])

    def _tried(self, **options: Any) -> Lineup | None:
        """Return the boat as these options would seat it, if that is better."""
        with suppress(NoSeating):
            [result] = self._given(**options).lineups()
            return result if self._works(result) else None
        return None

    def _works(self, result: Lineup) -> bool:
        gained = len(result.seating) - len(self.lineup.seating)
        trimmed = result.within_tolerance and not self.lineup.within_tolerance
        levelled = self.out_of_trim and _as_level_as_paddlers_can_make_it(result)
        return gained > 0 or (gained == 0 and (trimmed or levelled))

    def _advice(self, kind: AdviceKind, names: Sequence[str], result: Lineup, **more: Any) -> Advice:
        return Advice(
            kind=kind,
            names=tuple(names),
            seated=tuple(name for name in result.seating.values() if not self.lineup.place_of(name)),
            unseated=tuple(name for name in self.lineup.seating.values() if not result.place_of(name)),
            paddlers=len(result.paddlers),
            balance=result.balance,
            within_tolerance=result.within_tolerance,
            **more,
        )


def _as_level_as_paddlers_can_make_it(lineup: Lineup) -> bool:
    """A boat that waits for a drummer or steer is out from front to back only until they come."""
    return not lineup.balance.left_right_error if lineup.stand_ins else lineup.within_tolerance


def _could_cross(person: Person) -> bool:
    return person.side in ("left", "right")


def _on_either_side(person: Person) -> Person:
    return person.model_copy(update={"side": "either"}) if _could_cross(person) else person


def _able_to_drum(person: Person) -> Person:
    return person.model_copy(update={"can_drum": True})
