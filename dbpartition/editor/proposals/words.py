"""A person's fields in the words of a proposal."""

from typing import Any

from dbpartition.coach.model.club import PAIRS, Club
from dbpartition.coach.model.people import Person
from dbpartition.coach.model.units import Unit, format_weight
from dbpartition.coach.rules import PERSON_RULES, remarks

_SIDES = {"left": "left", "right": "right", "either": "either side", "none": "does not paddle"}
_NAMED = {"weight": "no weight", "gender": "no gender", "height": "no height"}


def described(person: Person, unit: Unit) -> str:
    """Someone's name, and all that is known of them."""
    known = [value_of(person, key, unit) for key in ("weight", "gender") if getattr(person, key)]
    if person.side_given or not person.can_paddle:
        known.insert(bool(person.weight), _SIDES[person.side])
    details = [*known, *remarks(person)]
    return f"{person.name}: {', '.join(details)}" if details else person.name


def change_of(old: Person, new: Person, key: str, unit: Unit) -> str:
    if key == "name":
        return f"{old.name} is now called {new.name}"
    before = value_of(old, key, unit)
    after = value_of(new, key, unit)
    if before and after:
        return f"{old.name}: {before} → {after}"
    return f"{old.name}: now “{after}”" if after else f"{old.name}: no longer “{before}”"


def value_of(person: Person, key: str, unit: Unit) -> str:
    """Empty where a field says nothing of note."""
    value: Any = getattr(person, key)
    if key in _NAMED and value is None:
        return _NAMED[key]
    match key:
        case "weight":
            return format_weight(value, unit)
        case "height":
            return f"{value:g} cm"
        case "side":
            return _SIDES[value] if person.side_given or not person.can_paddle else "side not given"
        case "keeps_side" if value is None:
            return "not yet asked about crossing"
        case "keeps_side" if not value:
            return "may cross"
        case "name" | "gender":
            return value
    alone = Person(name=person.name).replace(**{key: value})
    said = [remark for rule in PERSON_RULES if (remark := rule.remark(alone))]
    return ", ".join(said) or ("" if value == Person.model_fields[key].default else f"{key}: {value}")


def in_names(person: Person, club: Club) -> Person:
    """A member with names, and not ids, for those whom they are kept with or from."""
    if not (person.together or person.apart):
        return person
    names = club.names
    return person.replace(**{key: tuple(names.get(n, n) for n in getattr(person, key)) for key in PAIRS})
