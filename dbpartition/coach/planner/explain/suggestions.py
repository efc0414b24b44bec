"""Finding small concessions that would help one boat, each by a quick search of that boat alone."""

import statistics
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from dbpartition.coach.model.advice import AdviceKind, Suggestion
from dbpartition.coach.model.lineup import Lineup
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.seats import DRUMMER, ENDS, STEER
from dbpartition.coach.planner.encoding.boat_spec import Concession
from dbpartition.coach.planner.encoding.goals import dropped, strokes_before, strokes_lost, strokes_missing
from dbpartition.coach.planner.explain.concessions import conceded, helps, is_level
from dbpartition.coach.planner.search.counts import NoSeating
from dbpartition.coach.planner.search.request import Request
from dbpartition.coach.rules import may_paddle, places_for, why_out
from dbpartition.coach.rules.boat import paddlers_by_side
from dbpartition.coach.rules.notes import idle_strokes

MOST_PASSED_OVER = 8
"""How many of those who were passed over are tried in the boat."""
MOST_AT_AN_END = 2
"""How many people are tried on the drum, and how many at the oar."""
MOST_STAND_INS = 4
"""How many reserves are named for a drummer who has gone missing."""
MOST_OFFERED = 2
"""How many of the people ashore are suggested for one place."""


def suggestions_for(lineup: Lineup, request: Request) -> Iterator[Suggestion]:
    """Yield what would trim or fill ``lineup``, or give it its strokes. ``request`` asks for that boat alone."""
    finder = _Finder(lineup, request)
    for kind in (finder.exempt, finder.step_out, finder.cross, finder.drum, finder.steer, finder.race):
        with suppress(NoSeating):
            yield from kind()


def other_answer(repaired: Lineup, request: Request) -> Lineup | None:
    """Where a repair is out of trim, return one that is in trim because someone steps out, if there is one."""
    with suppress(NoSeating):
        for suggestion in _Finder(repaired, request).step_out():
            [other] = given(request, suggestion).lineups()
            return other if helps(repaired, other) else None
    return None


def given(request: Request, suggestion: Suggestion) -> Request:
    """Return a request for the boats of one heat, with the suggestion taken."""
    called_up = suggestion.names if suggestion.kind == "reserve" else ()
    specs = [
        replace(
            spec, lineup=conceded(spec.lineup, suggestion, len(request.specs)), pool={*spec.pool, *called_up}
        )
        for spec in request.specs
    ]
    return replace(request, specs=specs)


class _Finder:
    def __init__(self, lineup: Lineup, request: Request) -> None:
        self.lineup = lineup
        self.request = request
        [self.spec] = request.specs
        people = lineup.by_name
        self.ashore = [people[name] for name in lineup.bench if not why_out(lineup, people[name])]
        self.paddlers = [people[name] for name in lineup.paddlers]
        self.out_of_trim = not is_level(lineup)
        self.free_seats = lineup.rules.capacity - len(lineup.paddlers)
        self.free_ends = [end for end in ENDS if end not in (*lineup.seating, *lineup.rules.empty)]

    def exempt(self) -> Iterator[Suggestion]:
        rules = self.lineup.rules
        able = any(person.can_drum or person.can_steer for person in self.ashore)
        if self.free_ends and able and rules.crew == "women" and not rules.exempt_ends:
            [found] = given(self.request, Suggestion(kind="exempt", names=())).lineups()
            ends = [found.by_name[name] for end, name in found.seating.items() if end in ENDS]
            if helps(self.lineup, found):
                yield Suggestion(kind="exempt", names=tuple(p.name for p in ends if p.gender != "female"))

    def step_out(self) -> Iterator[Suggestion]:
        lost_a_stroke = len(self.lineup.strokes) < strokes_before(self.spec) and any(
            p.stroke for p in self.ashore
        )
        if not ((self.out_of_trim or lost_a_stroke) and self.spec.repair and self.ashore):
            return
        counts = [goal for goal in self.request.priorities.counts if goal is not dropped]
        found = self._if_promising(
            replace(self.request, priorities=replace(self.request.priorities, counts=counts))
        )
        if leaving := tuple(
            name for name in self.lineup.seating.values() if found and not found.place_of(name)
        ):
            yield Suggestion(kind="replace", names=leaving)

    def cross(self) -> Iterator[Suggestion]:
        lineup = self.lineup
        waiting = sum(self._could_be_asked(p) and may_paddle(lineup, p) for p in self.ashore)
        waiting = min(self.free_seats, waiting)
        if not (
            waiting or (lineup.balance.left_right_error and any(map(self._could_be_asked, self.paddlers)))
        ):
            return
        counts = paddlers_by_side(lineup)
        needed = (counts.total() + waiting) // 2 - min(counts["left"], counts["right"])
        concession = Concession(self._on_either_side, max(1, needed))
        [found] = replace(self.request, specs=[replace(self.spec, concession=concession)]).sketches()
        sides = {
            name: side for name, side in found.across().items() if self._could_be_asked(found.by_name[name])
        }
        if len(set(sides.values())) == 1 and not found.balance.left_right_error:
            yield Suggestion(kind="cross", names=tuple(sides), side=next(iter(sides.values())))

    def drum(self) -> Iterator[Suggestion]:
        lineup = self.lineup
        is_bow_heavy = lineup.balance.front_back_error and lineup.balance.trim > lineup.rules.trim
        if lineup.is_practice and lineup.drummer and is_bow_heavy:
            yield from self._helpful("no drummer", [lineup.by_name[lineup.drummer]])
        if DRUMMER not in self.free_ends or not self.paddlers:
            return
        reserves = [person for person in self.ashore if self._could_drum(person)]
        if absent := self.lineup.stand_ins.get(DRUMMER):
            weight = self.lineup.by_name[absent].weight or 0
            alike = sorted(reserves, key=lambda person: abs((person.weight or 0) - weight))
            yield from (Suggestion(kind="drum", names=(person.name,)) for person in alike[:MOST_STAND_INS])
            if not reserves and not self.lineup.within_tolerance:
                yield Suggestion(kind="no drummer", names=(absent,))
            return
        paddlers = [person for person in self.paddlers if self._could_drum(person)]
        if self._lacks_weight_in_front():
            candidates = reserves or [person for person in paddlers if not person.stroke]
        else:  # One paddler fewer may level the sides, but at practice everyone paddles.
            candidates = paddlers if self.out_of_trim and not self.lineup.is_practice else []
        usual = statistics.fmean(person.weight or 0 for person in self.paddlers)
        light = [person for person in candidates if person.can_drum or (person.weight or 0) <= usual]
        lightest = sorted(light, key=lambda person: (not person.can_drum, person.weight or 0))
        yield from islice(self._helpful("drum", lightest[:MOST_AT_AN_END]), 1)

    def steer(self) -> Iterator[Suggestion]:
        """Only someone who is marked as able to steer is ever suggested."""
        lineup = self.lineup
        if lineup.steer and self._lacks_weight_in_front():
            able = [p for p in (*self.ashore, *self.paddlers) if STEER in places_for(lineup, p)]
            lighter = [p for p in able if (p.weight or 0) < (lineup.by_name[lineup.steer].weight or 0)]
            lighter.sort(key=lambda person: person.weight or 0)
            yield from islice(self._helpful("steer", lighter[:MOST_AT_AN_END]), 1)

    def race(self) -> Iterator[Suggestion]:
        """Suggest someone whom the planner passed over, because they were set aside or are a maybe."""
        able = [person for person in self.ashore if places_for(self.lineup, person)]
        aside = [person for person in able if person.name not in self.spec.pool]
        maybes = [person for person in able if person.attendance == "maybe" and person not in aside]
        if self.out_of_trim or self.free_seats:
            yield from islice(self._helpful("reserve", aside[:MOST_PASSED_OVER]), MOST_OFFERED)
        if self.out_of_trim:
            yield from islice(self._helpful("maybe", maybes[:MOST_PASSED_OVER]), MOST_OFFERED)

    def _lacks_weight_in_front(self) -> bool:
        """Tell whether a boat with no drummer is heavy at the stern, or may have given up strokes not to be."""
        lineup = self.lineup
        balance = lineup.balance
        if lineup.drummer or lineup.stand_ins or balance.left_right_error:
            return False
        is_stern_heavy = balance.front_back_error > 0 and balance.trim < lineup.rules.trim
        return is_stern_heavy or bool(not self.spec.repair and self.free_seats < 2 and idle_strokes(lineup))

    def _could_drum(self, person: Person) -> bool:
        named = person.model_copy(update={"locked_seat": DRUMMER})
        return not person.locked_seat and DRUMMER in places_for(self.lineup, named)

    def _could_be_asked(self, person: Person) -> bool:
        """At practice, the planner has already tried all who are known to cross."""
        is_tried = self.lineup.rules.people_cross and person.may_cross
        return person.other_side is not None and not person.keeps_side and not is_tried

    def _on_either_side(self, person: Person) -> Person:
        return person.model_copy(update={"side": "either"}) if self._could_be_asked(person) else person

    def _helpful(self, kind: AdviceKind, people: Iterable[Person]) -> Iterator[Suggestion]:
        for person in people:
            suggestion = Suggestion(kind=kind, names=(person.name,))
            with suppress(NoSeating):
                if self._if_promising(given(self.request, suggestion)):
                    yield suggestion

    def _if_promising(self, request: Request) -> Lineup | None:
        """Return a quick answer, if it is better. Where the sides are not level, only they are looked at."""
        if self.lineup.balance.left_right_error:
            [found] = request.sketches()
            return None if found.balance.left_right_error else found
        # The fewest moves take the longest to find, and do not decide whether a suggestion helps.
        priorities = replace(
            request.priorities, people=(strokes_lost if self.spec.repair else strokes_missing, dropped)
        )
        [found] = replace(request, priorities=priorities).at_a_glance()
        return found if helps(self.lineup, found) else None
