"""What kind of thing a column's cells are, whatever stands above them."""

import re
from dataclasses import dataclass
from typing import Self

from dbpartition.coach.model.problems import Problem
from dbpartition.coach.roster import cells, dates
from dbpartition.coach.roster.cells import WAYS, parse_skills
from dbpartition.coach.roster.headings import WARNINGS, topics
from dbpartition.coach.roster.layout.columns import mostly
from dbpartition.coach.roster.tables import IGNORE, Table
from dbpartition.coach.roster.vocabulary import NEGATIONS, SKILLS, phrases, plain, words_for

_LONGEST_SIDE = 40
_SAMPLE = 100


@dataclass(frozen=True)
class Column:
    table: Table
    place: int
    values: list[str]
    """Its cells that say something."""

    @classmethod
    def of(cls, table: Table, place: int) -> Self:
        return cls(table, place, [cell for cell in table.values(place) if not cells.is_blank(cell)])

    @property
    def heading(self) -> str:
        return self.table.header[self.place]

    @property
    def about(self) -> frozenset[str]:
        return topics(self.heading)

    @property
    def holds_figures(self) -> bool:
        """Counts, shares, weights or times. Noughts and ones alone are answers."""
        are_numbers = mostly(lambda cell: re.match(r"[-+~]?\d", cell), self.values)
        return are_numbers and not all(map(cells.understood, self.values))

    @property
    def holds_dates(self) -> bool:
        return mostly(dates.mentions_date, self.values)

    @property
    def holds_answers(self) -> bool:
        """A lone M is a size or a gender, more often than a maybe."""
        are_words = mostly(cells.understood, self.values) and not self.holds_figures
        return are_words and set(map(plain, self.values)) != {"m"}

    @property
    def holds_genders(self) -> bool:
        words = words_for("gender", ())
        are_plain = all(
            plain(cell) in words and (len(cell) > 1 or plain(cell) in "mfwxd男女") for cell in self.values
        )
        return are_plain and {"female", "male"} <= {words[plain(cell)] for cell in self.values}

    @property
    def holds_sides(self) -> bool:
        """Short cells about sides, as in "L", "both" or "not left". One letter is no proof, since L is also a size."""
        if not mostly(lambda cell: len(cell) < _LONGEST_SIDE and not cell[0].isdigit(), self.values):
            return False
        words = words_for("skills", [self.heading, *self.values])

        def is_side(cell: str) -> bool:
            return (
                all(word in words or word in NEGATIONS for word in phrases(cell, words))
                or not parse_skills(cell, words)[1]
            )

        if not mostly(is_side, self.values):
            return False
        named = {
            (words.get(word), word)
            for cell in filter(is_side, set(self.values))
            for word in phrases(cell, words)
        }
        ways = {(way, word) for way, word in named if way in WAYS}
        if "side" in self.about or self.about & WARNINGS:
            return bool(ways)
        return len({way for way, _ in ways}) == 2 or any(
            len(word) > 2 or not word.isascii() for _, word in ways
        )

    @property
    def speaks_of_sides(self) -> bool:
        """Sentences such as "strong on the left", which name both sides between them."""
        sample = self.values[:_SAMPLE]
        named = [
            WAYS.intersection(SKILLS.get(w) for w in plain(cell).split() if len(w) > 3) for cell in sample
        ]
        return 2 * sum(map(bool, named)) > len(sample) and set().union(*named) == WAYS

    def question(self, holds: str, **labels: str) -> Problem:
        """``labels`` has the words for each meaning that it could have."""
        labels[IGNORE] = "leave it out"
        answers = (self.table.answer(label, meaning, self.place) for meaning, label in labels.items())
        return self.table.ask(f"{self.table.quoted(self.place)} holds {holds}. What does it mean?", answers)
