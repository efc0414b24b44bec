"""Changes to a plan that follow from its club: people leave or take another name, and the unit changes."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress

from dbpartition.coach import edits
from dbpartition.coach.model.lineup import Lineup, Seating
from dbpartition.coach.model.names import name_key
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.plan import Plan
from dbpartition.coach.model.units import DEFAULT_TOLERANCE, Unit, convert
from dbpartition.coach.rules.pairs import people_named
from dbpartition.core.errors import InputError

NewName = Callable[[str], str | None]
"""What someone is called from now on, or None if they have left."""


def remove(plan: Plan, names: Collection[str], heat: int) -> Plan:
    """From ``heat`` on, their seats are empty and no rule names them."""

    def change(lineup: Lineup) -> Lineup:
        if lineup.by_name.keys().isdisjoint(names):
            return lineup
        return _named(lineup, lambda name: None if name in names else name).replace(proven=False)

    return edits.each_boat(plan, change, heat) if names else plan


def rename(plan: Plan, names: Mapping[str, str]) -> Plan:
    """In every heat, raced ones too, since races are counted by name. ``names`` has the new for the old."""

    names = {old: new for old, new in names.items() if old != new}

    def change(lineup: Lineup) -> Lineup:
        # A raced heat may hold a namesake who has left since.
        return lineup if _clash(lineup.by_name, names) else _named(lineup, lambda name: names.get(name, name))

    if clash := _clash([person.name for person in plan.people], names):
        raise InputError(f"There is somebody called {clash} already.")
    return edits.each_boat(plan, change, 1) if names else plan


def _clash(known: Collection[str], names: Mapping[str, str]) -> str | None:
    taken = Counter(name_key(names.get(name, name)) for name in known)
    return next((new for new in names.values() if taken[name_key(new)] > 1), None)


def in_unit(plan: Plan, unit: Unit) -> Plan:
    """The same people and targets, weighed in ``unit``."""
    old = plan.lineup(1).unit

    def change(lineup: Lineup) -> Lineup:
        rules = lineup.rules
        targets = {
            "trim": round(convert(rules.trim, old, unit), 2),
            "tolerance": _tolerance_in(rules.tolerance, old, unit),
            "drum": round(convert(rules.drum, old, unit)),
            "oar": round(convert(rules.oar, old, unit)),
        }
        people = tuple(weighed_in(person, old, unit) for person in lineup.people)
        return lineup.replace(unit=unit, people=people, rules=rules.model_copy(update=targets), proven=False)

    return plan if old == unit else edits.each_boat(plan, change, 1)


def weighed_in(person: Person, old: Unit, new: Unit) -> Person:
    if old == new or person.weight is None:
        return person
    return person.model_copy(update={"weight": round(convert(person.weight, old, new), 2)})


def _tolerance_in(tolerance: float, old: Unit, new: Unit) -> float:
    """The default stays the default."""
    is_default = tolerance == DEFAULT_TOLERANCE[old]
    return DEFAULT_TOLERANCE[new] if is_default else round(convert(tolerance, old, new), 2)


def _named(lineup: Lineup, new_name: NewName) -> Lineup:
    """Everything in a lineup that holds a name."""

    def listed(names: Sequence[str]) -> tuple[str, ...]:
        return tuple(filter(None, map(new_name, names)))

    def placed(seating: Mapping[str, str]) -> Seating:
        return {place: new for place, name in seating.items() if (new := new_name(name))}

    people = []
    for person in lineup.people:
        if name := new_name(person.name):
            pairs = {key: listed(_in_full(lineup, getattr(person, key))) for key in ("together", "apart")}
            people.append(person.model_copy(update={"name": name, **pairs}))
    return lineup.reseated(
        placed(lineup.seating),
        people=tuple(people),
        proven=lineup.proven,
        missing=listed(lineup.missing),
        elsewhere=listed(lineup.elsewhere),
        busy={new: race for name, race in lineup.busy.items() if (new := new_name(name))},
        previous=None if lineup.previous is None else placed(lineup.previous),
        previous_elsewhere=listed(lineup.previous_elsewhere),
        stand_ins=placed(lineup.stand_ins),
        rules=lineup.rules.model_copy(update={"bench": listed(lineup.rules.bench)}),
    )


def _in_full(lineup: Lineup, typed: Sequence[str]) -> list[str]:
    """A name that fits nobody stays as it was typed."""
    with suppress(InputError):
        return [name for text in typed for name in people_named(lineup, text)]
    return list(typed)
