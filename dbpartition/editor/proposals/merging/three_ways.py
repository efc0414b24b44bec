"""One thing as the base has it, as we have it and as the copy has it, and which of the last two to keep."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from dbpartition.coach.model.names import listed
from dbpartition.editor.proposals.lines import Group, Proposal

Value = TypeVar("Value")
Other = TypeVar("Other")
Key = TypeVar("Key", bound=Hashable)

_ROUNDING = 0.015
"""A weight may move by so much on its way to the other unit and back."""


class Absent(Enum):
    ABSENT = auto()


ABSENT = Absent.ABSENT
"""The value of a key that a mapping lacks."""


@dataclass(frozen=True)
class Three(Generic[Value]):
    """Without a known base, every difference counts as a change on both sides."""

    base: Value
    ours: Value
    theirs: Value
    has_base: bool = True

    def map(self, function: Callable[[Value], Other]) -> "Three[Other]":
        return Three(function(self.base), function(self.ours), function(self.theirs), self.has_base)

    @property
    def stays(self) -> bool:
        """Whether the copy has nothing new of it."""
        return _same(self.ours, self.theirs) or (self.has_base and _same(self.base, self.theirs))

    @property
    def is_contested(self) -> bool:
        return not (self.stays or (self.has_base and _same(self.base, self.ours)))

    def unasked(self, settle: Callable[[Value, Value], Value] | None = None) -> Value:
        """For what the coach need not decide. Where both changed it, both devices must come to the same."""
        if self.is_contested:
            return settle(self.ours, self.theirs) if settle else min(self.ours, self.theirs, key=repr)
        return self.ours if self.stays else self.theirs

    def asked(self, proposal: Proposal, words: "Words") -> Value:
        """A change in the copy alone is a ticked line, and a change on both sides is a question."""
        if self.stays:
            return self.ours
        ours = words.show(self.ours)
        theirs = words.show(self.theirs)
        if self.is_contested:
            options = {"ours": f"Yours: {ours}", "theirs": f"The copy's: {theirs}"}
            is_taken = (
                proposal.choose(Group.QUESTIONS, (words.about, options), words.subject, options) == "theirs"
            )
        else:
            is_taken = proposal.tick(words.group, words.about, f"{words.subject}: {ours} → {theirs}")
        return self.theirs if is_taken else self.ours


@dataclass(frozen=True)
class Words:
    """How a line speaks of one thing. ``about`` tells it from another of the same name."""

    group: Group
    subject: str
    show: Callable[[Any], str] = str
    about: object = None


def across(
    proposal: Proposal,
    layers: Sequence[Three[dict[Key, Any]]],
    titles: Sequence[str],
    words: Callable[[Key], Words | None],
) -> list[dict[Key, Any]]:
    """Merge a mapping for each heat or boat, key by key. The same change in several of them is one line.

    A key without ``words`` is merged unasked.
    """
    merged = [dict(layer.ours) for layer in layers]
    changes: dict[str, tuple[Key, Three[Any]]] = {}
    places: dict[str, list[int]] = defaultdict(list)
    for place, layer in enumerate(layers):
        for key in () if layer.stays else {**layer.ours, **layer.theirs}:
            if not (three := _at(layer, key)).stays:
                changes[change := repr((key, three))] = key, three
                places[change].append(place)
    for change, (key, three) in changes.items():
        if said := words(key):
            where = [titles[place] for place in places[change]]
            suffix = "" if len(where) == len(layers) else f", in {listed(where, most=3)}"
            value = three.asked(proposal, Words(said.group, said.subject + suffix, said.show, said.about))
        else:
            value = three.unasked()
        for place in places[change]:
            merged[place][key] = value
    return [{key: value for key, value in one.items() if value is not ABSENT} for one in merged]


def _at(layer: Three[dict[Key, Any]], key: Key) -> Three[Any]:
    return layer.map(lambda mapping: mapping.get(key, ABSENT))


def _same(one: object, other: object) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return abs(one - other) < _ROUNDING
    return one == other
