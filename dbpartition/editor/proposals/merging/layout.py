"""Which heats a merged event has, in what order, and how many of them have been raced."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from dbpartition.coach.model.event import Event, EventHeat
from dbpartition.coach.model.names import counted
from dbpartition.coach.model.race import Race
from dbpartition.coach.regatta import by_start
from dbpartition.core.errors import InputError
from dbpartition.editor.proposals.merging.three_ways import Three

HeatKey = tuple[str, int]
"""A race's name, which is empty for a plain heat, and how many before it have that name."""

Ask = Callable[[Three[Any], str, Callable[[Any], str]], Any]
"""Puts one thing to the coach, with its subject and the words for its values, and returns the value to keep."""

_SCRATCHED = "scratched"


@dataclass(frozen=True)
class Layout:
    """``races`` is in order, with the ``raced`` ones first."""

    races: dict[HeatKey, Race | None]
    raced: int
    lone: bool = False


def keyed(event: Event) -> dict[HeatKey, EventHeat]:
    seen: Counter[str] = Counter()
    heats = {}
    for heat in event.heats:
        name = heat.race.name if heat.race else ""
        heats[name, seen[name]] = heat
        seen[name] += 1
    return heats


def merged_layout(events: Three[Event], ask: Ask) -> Layout:
    is_regatta = events.ours.kind == events.theirs.kind == "regatta"
    return _of_a_regatta(events, ask) if is_regatta else _of_plain_heats(events, ask)


def _of_plain_heats(events: Three[Event], ask: Ask) -> Layout:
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

    lone, keys = ask(replace(shapes, has_base=False) if loses_past else shapes, "The heats", show)
    counts = events.map(lambda event: min(event.raced, len(keys) - 1))
    raced = counts.unasked(max) if counts.is_contested else ask(counts, "Heats raced", str)
    heats = events.map(keyed)
    return Layout({key: _race(heats, key, ask) for key in keys}, raced, lone)


def _of_a_regatta(events: Three[Event], ask: Ask) -> Layout:
    """Each race is kept or scratched, raced or not, and started, by itself: its place in the day follows."""
    heats = events.map(keyed)
    raced = events.map(lambda event: list(keyed(event))[: event.raced])
    races = {}
    done = []
    for key in dict.fromkeys([*heats.map(list).unasked(), *sorted({*heats.ours, *heats.theirs})]):
        if key in heats.ours and key in heats.theirs:
            is_raced = ask(_has(raced, key), key[0], lambda flag: "raced" if flag else "not raced")
        elif ask(_at(heats, key).map(_state), key[0], str) == _SCRATCHED:
            continue
        else:
            is_raced = key in (*raced.ours, *raced.theirs)
        races[key] = _race(heats, key, ask)
        if is_raced:
            done.append(key)
    if not races:
        raise InputError(f"That leaves {events.ours.name} with no race.")
    rest = [key for key in races if key not in done]
    starts = [race.time if (race := races[key]) else None for key in rest]
    order = [*done, *(rest[place] for place in by_start(starts))]
    return Layout({key: races[key] for key in order}, len(done))


def _race(heats: Three[dict[HeatKey, EventHeat]], key: HeatKey, ask: Ask) -> Race | None:
    """To move a race that the other side has raced is a question."""
    found = heats.ours.get(key) or heats.theirs[key]
    sides = heats.map(lambda side: side.get(key, found))
    if sides.ours.race == sides.theirs.race:
        return found.race

    def show(start: tuple[Race | None, bool]) -> str:
        race, is_past = start
        words = "a plain heat" if race is None else race.time or race.goal
        return f"{words}, as raced" if is_past else words

    starts = sides.map(lambda heat: (heat.race, heat.raced_with is not None))
    race: Race | None = ask(starts, key[0] or f"Heat {key[1] + 1}", show)[0]
    return race


def _state(heat: EventHeat | None) -> str:
    if heat is None:
        return _SCRATCHED
    state = "raced" if heat.raced_with else "to race"
    return f"{state} at {heat.race.time}" if heat.race and heat.race.time else state


def _at(heats: Three[dict[HeatKey, EventHeat]], key: HeatKey) -> Three[EventHeat | None]:
    return heats.map(lambda side: side.get(key))


def _has(keys: Three[list[HeatKey]], key: HeatKey) -> Three[bool]:
    return keys.map(lambda side: key in side)
