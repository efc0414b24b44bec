"""Judging a table's columns by scoring the meanings that each could have.

A *clue* gives one meaning a score, if a column's heading and cells bear it out. Each column takes the meaning that
scores best, provided that it reaches the ``THRESHOLD``. Below that the column is in doubt, which is for the coach to
settle. Nothing here knows of people or of races: each kind of file brings its own clues.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Generic, TypeVar

from dbpartition.coach.model.problems import Problem
from dbpartition.coach.roster.cells import is_blank
from dbpartition.coach.roster.tables import IGNORE, Table

THRESHOLD = 10


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a table. A subclass adds whatever its clues ask of it."""

    table: Table
    place: int

    @property
    def heading(self) -> str:
        return self.table.header[self.place]

    @cached_property
    def values(self) -> list[str]:
        """The cells that say something, unlike "" and "n/a"."""
        return [cell for cell in self.table.values(self.place) if not is_blank(cell)]

    def question(self, holds: str, labels: Mapping[str, str]) -> Problem:
        """Ask what the column means. ``labels`` has the words for each meaning that it could have."""
        offered = {**labels, IGNORE: "leave it out"}
        answers = (self.table.answer(label, meaning, self.place) for meaning, label in offered.items())
        return self.table.ask(f"{self.table.quoted(self.place)} holds {holds}. What does it mean?", answers)


Judged = TypeVar("Judged", bound=Column)


@dataclass(frozen=True)
class Clue(Generic[Judged]):
    """A column of which ``test`` is true scores ``score`` for ``meaning``.

    The clue counts only ``beside`` a column with one of those meanings, and not if there is one with a meaning in
    ``unless``. Such a column must have its meaning already, or else be filled and score higher.
    """

    meaning: str
    score: int
    test: Callable[[Judged], object] = lambda _: True
    beside: Sequence[str] = ()
    unless: Sequence[str] = ()
    label: str = ""
    """The words in which the coach is offered this meaning, if it scores too low to be taken."""

    def holds(self, column: Judged, found: set[str]) -> bool:
        has_company = not self.beside or not found.isdisjoint(self.beside)
        return has_company and found.isdisjoint(self.unless) and bool(self.test(column))


def judged(
    table: Table, clues: Mapping[Judged, Sequence[Clue[Judged]]]
) -> tuple[Table, dict[Judged, list[Clue[Judged]]]]:
    """Score columns by their ``clues``. Return the table with their meanings, and the best clues of any in doubt."""
    candidates = sorted(
        ((column, clue) for column in clues for clue in clues[column]), key=lambda c: -c[1].score
    )
    found = set(table.columns)
    best: dict[Judged, list[Clue[Judged]]] = {}
    for score, equals in groupby(candidates, key=lambda candidate: candidate[1].score):
        holding = [
            (column, clue) for column, clue in equals if column not in best and clue.holds(column, found)
        ]
        for column, clue in holding:
            best.setdefault(column, []).append(clue)
        found |= {clue.meaning for column, clue in holding if score >= THRESHOLD and column.values}
    meant = {column: own for column, own in best.items() if own[0].meaning != IGNORE}
    taken = {column.place: own[0].meaning for column, own in meant.items() if own[0].score >= THRESHOLD}
    doubts = {column: meant[column] for column in clues if column in meant and column.place not in taken}
    return table.having(taken), doubts
