"""Which heats a merged event has, in what order, and how many of them have been raced."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, replace

from dbpartition.coach.model.clock import minutes_of
from dbpartition.coach.model.event import Event, EventHeat, keyed
from dbpartition.coach.model.names import counted, listed
from dbpartition.coach.model.race import NO_RACE, HeatKey, Race, Scratch, by_start
from dbpartition.core.errors import InputError
from dbpartition.editor.proposals.lines import Group
from dbpartition.editor.proposals.merging.three_ways import ABSENT, Absent, Merger, Three, Words

_SCRATCHED = "scratched"


@dataclass(frozen=True)
class Layout:
    """``races`` is in order, with the ``raced`` ones first."""

    races: dict[HeatKey, Race | None]
    raced: int
    lone: bool = False
    scratched: tuple[Scratch, ...] = ()
    goes_on: bool = False
    """One side has ended the day, and the other has added a race that is yet to come."""


def merged_layout(merger: Merger, events: Three[Event]) -> Layout:
    is_regatta = events.ours.kind == events.theirs.kind == "regatta"
    return _of_a_regatta(merger, events) if is_regatta else _of_plain_heats(merger, events)


def _of_plain_heats(merger: Merger, events: Three[Event]) -> Layout:
    """These go by their numbers, so their count is one thing, and so is how many have been raced."""
    past = events.map(lambda event: sum(heat.raced_with is not None for heat in event.heats))
    ours, theirs = events.ours, events.theirs
    loses_past = any(
        (other.over or count >= len(one.heats)) and count > past.base
        for one, other, count in ((ours, theirs, past.theirs), (theirs, ours, past.ours))
    )
    shapes = events.map(lambda event: (event.lone, tuple(keyed(event))))

    def show(shape: tuple[bool, tuple[HeatKey, ...]]) -> str:
        count = past.ours if shape == shapes.ours else past.theirs
        size = "one boat" if shape[0] else counted(len(shape[1]), "heat")
        return f"{size}, with {count} raced" if count else size

    lone, keys = merger.one(
        replace(shapes, bases=()) if loses_past else shapes, Words(Group.RACES, "The heats", show)
    )
    counts = events.map(lambda event: min(event.raced, len(keys) - 1))
    raced = (
        counts.unasked(max) if counts.is_contested else merger.one(counts, Words(Group.RACES, "Heats raced"))
    )
    heats = events.map(keyed)
    return Layout({key: _race(merger, heats, key) for key in keys}, raced, lone)


def _of_a_regatta(merger: Merger, events: Three[Event]) -> Layout:
    """Each race is kept or scratched, raced or not, and started, by itself: its place in the day follows."""
    heats = events.map(keyed)
    goes_on = any(
        ended.over and set(list(keyed(other))[other.finished :]) - {*keyed(ended), *heats.base}
        for ended, other in ((events.ours, events.theirs), (events.theirs, events.ours))
    )
    raced = events.map(
        lambda event: dict.fromkeys(list(keyed(event))[: event.finished if goes_on else event.raced], "raced")
    )
    delayed = _delayed_on_both_sides(merger, heats)
    races = {}
    done = []
    for key in dict.fromkeys([*heats.map(list).unasked(), *sorted({*heats.ours, *heats.theirs})]):
        if key in heats.ours and key in heats.theirs:
            is_raced = merger.one(raced.at(key), Words(Group.RACES, key[0], _raced_or_not)) is not ABSENT
        elif merger.one(heats.at(key).map(_state), Words(Group.RACES, key[0])) == _SCRATCHED:
            continue
        else:
            is_raced = key in (*raced.ours, *raced.theirs)
        races[key] = delayed.get(key) or _race(merger, heats, key)
        if is_raced:
            done.append(key)
    if not races:
        raise InputError(f"That leaves {events.ours.name} with no race.")
    rest = [key for key in races if key not in done]
    starts = [race.time if (race := races[key]) else None for key in rest]
    order = [*done, *(rest[place] for place in by_start(starts))]
    minutes = events.map(lambda event: race.rest if (race := event.heats[-1].race) else 0)
    rest_minutes = merger.one(minutes, Words(Group.RACES, "The rest", lambda rest: counted(rest, "minute")))
    starts_told = events.map(lambda event: event.told_starts)
    is_news = events.ours.seated or events.theirs.seated

    def settled(key: HeatKey, race: Race) -> Race:
        told = _told(starts_told, key, race.called) if is_news else race.called
        return race.told(told).replace(repeat=key[1], rest=race.rest if key in done else rest_minutes)

    kept: dict[HeatKey, Race | None] = {key: settled(key, race) for key in order if (race := races[key])}
    return Layout(kept, len(done), scratched=_scratched(events, kept) if is_news else (), goes_on=goes_on)


def _delayed_on_both_sides(merger: Merger, heats: Three[dict[HeatKey, EventHeat]]) -> dict[HeatKey, Race]:
    """Races to come that each side has delayed, and that lie the same minutes apart, are one question."""
    alike: dict[int, dict[HeatKey, tuple[Race, Race]]] = defaultdict(dict)
    for key, heat in heats.ours.items():
        other = heats.theirs.get(key)
        if not (other and heat.race and other.race) or heat.raced_with or other.raced_with:
            continue
        ours, theirs = _plain(heat.race), _plain(other.race)
        times = heats.at(key).map(lambda one: one is not ABSENT and one.race and one.race.time)
        if ours.time and theirs.time and times.is_contested and ours == theirs.replace(time=ours.time):
            alike[minutes_of(theirs.time) - minutes_of(ours.time)][key] = ours, theirs
    chosen: dict[HeatKey, Race] = {}
    for group in (group for group in alike.values() if len(group) > 1):
        words = Words(
            Group.RACES,
            f"The starts of {listed([name for name, _ in group], most=3)}",
            lambda races: f"{races[0].time} to {races[-1].time}",
        )
        chosen |= zip(group, merger.one(Three((), *zip(*group.values(), strict=True)), words), strict=True)
    return chosen


def _plain(race: Race, rest: int = 0) -> Race:
    """Return a race without what is settled apart: its rest, and what was told."""
    return race.replace(told_start=None, repeat=0, rest=rest)


def _told(starts: Three[dict[HeatKey, str]], key: HeatKey, now: str) -> str:
    """What people last heard of a race. Where each side told them something, the start is called once more."""
    told = starts.map(lambda side: side.get(key, NO_RACE))
    return told.unasked(lambda *both: max(both, key=lambda start: (start != now, start)))


def _scratched(events: Three[Event], kept: Container[HeatKey]) -> tuple[Scratch, ...]:
    """The races that are dropped, and that people still expect."""
    starts = events.map(lambda event: event.told_starts)
    known: dict[HeatKey, list[Scratch]] = defaultdict(list)
    for event in (events.ours, events.theirs):
        for one in event.scratched:
            known[one.key].append(one)
        for key, heat in keyed(event).items():
            if heat.race and key not in kept:
                [boat] = heat.boats
                seats = boat.seats if boat.told is None else boat.told
                known[key].append(Scratch(race=heat.race, people=tuple(boat.seats.values()), seats=seats))
    return tuple(
        Scratch(
            race=min((one.race for one in known[key]), key=repr).told(told).replace(repeat=key[1]),
            people=tuple(sorted({member for one in known[key] for member in one.people})),
            seats=max((one.seats for one in known[key]), key=lambda seats: sorted(seats.items())),
        )
        for key in sorted(known)
        if key not in kept and (told := _told(starts, key, NO_RACE)) != NO_RACE
    )


def _race(merger: Merger, heats: Three[dict[HeatKey, EventHeat]], key: HeatKey) -> Race | None:
    """To move a race that the other side has raced is a question."""
    found = heats.ours.get(key) or heats.theirs[key]
    sides = heats.map(lambda side: side.get(key, found))
    rest = sides.map(lambda heat: heat.race.rest if heat.race else 0).unasked()

    def plain(heat: EventHeat) -> Race | None:
        return heat.race and _plain(heat.race, rest)

    if plain(sides.ours) == plain(sides.theirs):
        return plain(found)

    def show(start: tuple[Race | None, bool]) -> str:
        race, is_past = start
        words = "a plain heat" if race is None else race.time or race.goal
        return f"{words}, as raced" if is_past else words

    starts = sides.map(lambda heat: (plain(heat), heat.raced_with is not None))
    return merger.one(starts, Words(Group.RACES, key[0] or f"Heat {key[1] + 1}", show))[0]


def _state(heat: EventHeat | Absent) -> str:
    if heat is ABSENT:
        return _SCRATCHED
    state = "raced" if heat.raced_with else "to race"
    return f"{state} at {heat.race.time}" if heat.race and heat.race.time else state


def _raced_or_not(state: str | Absent) -> str:
    return "not raced" if state is ABSENT else state
