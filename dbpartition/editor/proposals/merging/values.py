"""A boat's rules, and what holds for someone in one event, in the words of a merge."""

from typing import Any

from dbpartition.coach.edits import changed_person
from dbpartition.coach.model.club import Club
from dbpartition.coach.model.ids import Id
from dbpartition.coach.rules import BOAT_RULES
from dbpartition.editor.proposals.merging.three_ways import ABSENT
from dbpartition.editor.proposals.words import in_names, value_of

_LABELS = {rule.field: rule.control.label for rule in BOAT_RULES if rule.control} | {"sums_as_raced": ""}


def rule_label(rule: str) -> str:
    """Empty for a rule that the coach does not set."""
    return _LABELS.get(rule, rule.replace("_", " ").capitalize())


def rule_value(value: object) -> str:
    match value:
        case None:
            return "not set"
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:g}"
        case (least, most):
            return f"{least}-{most}"
    return str(value)


def own_value(club: Club, member: Id, field: str, value: Any) -> str:
    person = changed_person(club.members[member], **{} if value is ABSENT else {field: value})
    return value_of(in_names(person, club), field, club.unit) or "as usual"
