"""What a merge starts from: the club or the event as it was when the two sides last had it alike."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from dbpartition.coach.model.club import Club
from dbpartition.coach.model.event import Event
from dbpartition.core.errors import InputError
from dbpartition.editor.copies import latest_shared, versions_of
from dbpartition.editor.proposals.lines import Group, Proposal
from dbpartition.editor.proposals.merging.three_ways import Three
from dbpartition.editor.season import Season, Version

Work = TypeVar("Work", bound=Club | Event)


class _Settled(Proposal):
    """Takes every change, and the option at one ``place`` in every question."""

    def __init__(self, place: int) -> None:
        super().__init__(Season(), {})
        self.place = place

    def choose(
        self, group: Group, about: object, text: str, options: Mapping[str, str], usual: str | None = None
    ) -> str:
        return list(options)[self.place]


def bases_of(
    work: Work, ours: Season, theirs: Season, merge: Callable[[Proposal, Three[Work]], Work]
) -> tuple[Work, ...]:
    """Where two copies have crossed, the base is what merging those gave.

    The two coaches may have answered its questions differently, so that is one base for each answer.
    """
    own = versions_of(work.id, ours.memory.versions)
    others = versions_of(work.id, theirs.memory.versions)

    def between(one: Sequence[Version], other: Sequence[Version]) -> tuple[Any, ...]:
        latest = latest_shared(one, other, [*others, *own])
        works: tuple[Any, ...] = tuple(version.work for version in latest)
        if len(latest) == 2:
            crossed = Three(between(latest[:1], latest[1:]), *works)
            with suppress(InputError):
                return merge(_Settled(0), crossed), merge(_Settled(1), crossed)
        return works

    return between(own, others)
