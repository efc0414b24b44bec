"""What has changed about an event's people, in words."""

from collections.abc import Iterator
from typing import Any

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.units import Unit, format_weight
from dbpartition.coach.rules import remarks
from dbpartition.editor.document import Document

MOST_LINES = 200

_ANSWERS = {"confirmed": "Now coming", "maybe": "Now a maybe", "no": "No longer coming"}
_IN_GROUPS = ("attendance", "squads", "age_classes")
"""These are said once, for all whom they concern."""
_SIDES = {"left": "left", "right": "right", "either": "either side", "none": "does not paddle"}


def changes_between(before: Document, after: Document) -> tuple[str, ...]:
    """``after`` was made from ``before``."""
    unit = after.latest.unit
    names = after.names_since(before)
    earlier = before.in_unit(unit).latest.by_name
    then = {new: person for name, person in earlier.items() if (new := names.get(name, name))}
    now = after.latest.by_name
    left = [name for name, new in names.items() if new is None]
    seated = {name for _, _, lineup in before.plan.to_race() for name in lineup.seating.values()}
    stayed = [name for name in now if name in then]
    groups = {
        "New": [name for name in now if name not in then and now[name].attendance != "no"],
        "New, and not ticked as coming": [n for n in now if n not in then and now[n].attendance == "no"],
        "Removed, which leaves a seat empty": [name for name in left if name in seated],
        "Removed": [name for name in left if name not in seated],
    }
    for name in stayed:
        for words in _moves(then[name], now[name]):
            groups.setdefault(words, []).append(name)
    lines = [f"Weights are now in {unit}."] if unit != before.latest.unit else []
    lines += [f"{words}: {listed(names, most=40)}." for words, names in groups.items() if names]
    for name in stayed:
        if then[name] != now[name] and (found := list(_differences(then[name], now[name], unit))):
            lines.append(f"{name}: {'; '.join(found)}.")
    more = len(lines) - MOST_LINES
    return (*lines[:MOST_LINES], f"And {more} more.") if more > 1 else tuple(lines)


def _moves(old: Person, new: Person) -> Iterator[str]:
    """The groups that someone has joined or left."""
    if old.attendance != new.attendance:
        yield _ANSWERS[new.attendance]
    was = (*old.squads, *old.age_classes)
    now = (*new.squads, *new.age_classes)
    yield from (f"Now in {group}" for group in now if group not in was)
    yield from (f"No longer in {group}" for group in was if group not in now)


def _differences(old: Person, new: Person, unit: Unit) -> Iterator[str]:
    if old.name != new.name:
        yield f"was called {old.name}"
    for key in ("weight", "side", "gender"):
        if getattr(old, key) != getattr(new, key):
            yield f"{_shown(key, getattr(old, key), unit)} → {_shown(key, getattr(new, key), unit)}"
    for key, words in (("height", "height"), ("strength", "time or score")):
        if getattr(old, key) != getattr(new, key):
            yield f"{'no' if getattr(new, key) is None else 'a new'} {words}"
    was = remarks(old.model_copy(update={key: getattr(new, key) for key in _IN_GROUPS}))
    now = remarks(new)
    yield from (f"now “{remark}”" for remark in now if remark not in was)
    yield from (f"no longer “{remark}”" for remark in was if remark not in now)


def _shown(key: str, value: Any, unit: Unit) -> str:
    if value is None:
        return f"no {key}"
    return format_weight(value, unit) if key == "weight" else _SIDES.get(value, value)
