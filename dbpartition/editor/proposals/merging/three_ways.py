"""One thing as the base has it, as we have it and as the copy has it, and which of the last two to keep."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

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
    """Where the two have crossed, there are several ``bases``.

    Unless there are some and they agree, a difference between the two sides counts as a change on both.
    """

    bases: tuple[Value, ...]
    ours: Value
    theirs: Value

    @property
    def base(self) -> Value:
        return self.bases[0] if self.bases else self.ours

    @property
    def has_base(self) -> bool:
        return bool(self.bases) and all(_same(self.base, other) for other in self.bases[1:])

    def map(self, function: Callable[[Value], Other]) -> "Three[Other]":
        return Three(tuple(map(function, self.bases)), function(self.ours), function(self.theirs))

    def at(self: "Three[dict[Key, Any]]", key: Key) -> "Three[Any]":
        return self.map(lambda mapping: mapping.get(key, ABSENT))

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


class Words(NamedTuple):
    """How a line speaks of one thing, and of each value that it can have."""

    group: Group
    subject: str
    show: Callable[[Any], str] = str


@dataclass(frozen=True)
class Merger:
    """Puts the changes to one club or event, which is ``about``, to the coach. ``prefix`` begins each line."""

    proposal: Proposal
    about: str
    prefix: str = ""

    def one(self, three: Three[Value], words: Words | None, key: object = None) -> Value:
        """A change in the copy alone is a ticked line, and a change on both sides is a question.

        Without ``words`` it is merged unasked. ``key`` tells it from another thing with the same words.
        """
        if three.stays or words is None:
            return three.unasked()
        subject = self.prefix + words.subject
        ours = words.show(three.ours)
        theirs = words.show(three.theirs)
        if three.is_contested:
            options = {"ours": f"Yours: {ours}", "theirs": f"The copy's: {theirs}"}
            side = self.proposal.choose(Group.QUESTIONS, (self.about, key, options), subject, options)
            return three.theirs if side == "theirs" else three.ours
        is_taken = self.proposal.tick(words.group, (self.about, key), f"{subject}: {ours} → {theirs}")
        return three.theirs if is_taken else three.ours

    def each(self, facts: Three[dict[Key, Any]], words: Callable[[Key], Words | None]) -> dict[Key, Any]:
        """Merge a mapping, key by key."""
        return self.across([facts], [""], words)[0]

    def across(
        self,
        layers: Sequence[Three[dict[Key, Any]]],
        titles: Sequence[str],
        words: Callable[[Key], Words | None],
    ) -> list[dict[Key, Any]]:
        """As :meth:`each`, for each heat or boat. The same change in several of them is one line."""
        merged = [dict(layer.ours) for layer in layers]
        changes: dict[tuple[Key, str], list[int]] = defaultdict(list)
        for place, layer in enumerate(layers):
            for key in () if layer.stays else layer.ours | layer.theirs:
                if not (three := layer.at(key)).stays:
                    changes[key, repr((three.is_contested, three.ours, three.theirs))].append(place)
        for (key, _), places in changes.items():
            if (said := words(key)) and len(places) < len(layers):
                where = listed([titles[place] for place in places], most=3)
                said = said._replace(subject=f"{said.subject}, in {where}")
            value = self.one(layers[places[0]].at(key), said, key)
            for place in places:
                merged[place][key] = value
        return [{key: value for key, value in one.items() if value is not ABSENT} for one in merged]


def _same(one: object, other: object) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return abs(one - other) < _ROUNDING
    return one == other
