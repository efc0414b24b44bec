"""Which line of a newer schedule is which race of the plan. Any of name, number, start and class may have changed."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product

from dbpartition.coach.model.clock import MINUTES_A_DAY, minutes_of
from dbpartition.coach.model.names import name_key
from dbpartition.coach.model.race import Entry
from dbpartition.coach.roster import bare_name, rounds_in

Test = Callable[[Entry, Entry], bool]
"""Whether a race of the plan, and then a line of the file, have something in common."""


def _name(old: Entry, new: Entry) -> bool:
    return bare_name(old.name) == bare_name(new.name)


def _number(old: Entry, new: Entry) -> bool:
    return bool(old.number) and old.number == new.number


def _start(old: Entry, new: Entry) -> bool:
    return bool(old.time) and old.time == new.time


def _class(old: Entry, new: Entry) -> bool:
    """What the file does not say may be anything."""
    return all(getattr(new, fact) in (None, getattr(old, fact)) for fact in ("crew", "rows", "age", "squad"))


def _class_but_boat(old: Entry, new: Entry) -> bool:
    return _class(old, new.replace(rows=None))


def _round(old: Entry, new: Entry) -> bool:
    """A crew may be drawn into another heat, or reach another final."""
    return bool(rounds_in(old.name)) and rounds_in(old.name) == rounds_in(new.name)


def _no_other_round(old: Entry, new: Entry) -> bool:
    return _round(old, new) or not (rounds_in(old.name) and rounds_in(new.name))


def _distance(old: Entry, new: Entry) -> bool:
    return not (old.distance and new.distance) or old.distance == new.distance


SURE: Sequence[Sequence[Test]] = (
    (_name, _class, _distance, _number, _start),
    (_name, _class, _distance),
    (_number, _class, _distance, _no_other_round),
    (_name, _number),
    (_name, _start),
)
LIKELY: Sequence[Sequence[Test]] = (
    *SURE,
    (_name,),
    (_round, _class, _distance),
    (_start, _class, _no_other_round),
    (_number, _round),
    (_start, _round),
    (_round, _class_but_boat, _distance),
)
"""The ways to be one race, the surest first. Each needs all of its tests."""


def matched(
    races: Mapping[int, Entry],
    lines: Mapping[int, Entry],
    raced: int,
    ways: Sequence[Sequence[Test]] = LIKELY,
) -> dict[int, int]:
    """Return the key in ``lines`` for each of ``races`` that has one. Those up to ``raced`` are matched only surely."""
    knows_teams = not _teams(races).isdisjoint(_teams(lines))
    found: dict[int, int] = {}
    for way in ways:
        fitting = {
            number: [
                key
                for key, new in lines.items()
                if key not in found.values()
                and not (knows_teams and old.team and new.team and name_key(old.team) != name_key(new.team))
                and all(test(old, new) for test in way)
            ]
            for number, old in races.items()
            if number not in found and (number > raced or way in SURE)
        }
        for keys in dict.fromkeys(map(tuple, fitting.values())):
            alike = {number: races[number] for number in fitting if tuple(fitting[number]) == keys}
            found |= _paired(alike, {key: lines[key] for key in keys if key not in found.values()}, raced)
    return found


def _teams(entries: Mapping[int, Entry]) -> set[str]:
    return {name_key(entry.team) for entry in entries.values() if entry.team}


def _paired(races: Mapping[int, Entry], lines: Mapping[int, Entry], raced: int) -> dict[int, int]:
    """Pair races that only their starts tell apart: in order if none has come or gone, and else the nearest.

    A file may leave out what is over, so a raced race takes only a line that is nearest to it.
    """
    nearest: dict[int, int] = {}
    for number, key in sorted(product(races, lines), key=lambda pair: _gap(races[pair[0]], lines[pair[1]])):
        if number not in nearest and key not in nearest.values():
            nearest[number] = key
    over = {
        number: key
        for number, key in nearest.items()
        if number <= raced and number == min(races, key=lambda other: _gap(races[other], lines[key]))
    }
    to_race = [number for number in races if number > raced]
    left = sorted((key for key in lines if key not in over.values()), key=lambda key: lines[key].time or "")
    if len(to_race) == len(left):
        return over | dict(zip(to_race, left, strict=True))
    return over | {number: key for number, key in nearest.items() if number > raced}


def _gap(old: Entry, new: Entry) -> int:
    return abs(minutes_of(old.time) - minutes_of(new.time)) if old.time and new.time else MINUTES_A_DAY
