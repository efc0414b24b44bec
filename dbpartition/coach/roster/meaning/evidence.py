"""What can be told of a column in a list of people, from its heading and from its cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from statistics import median

from dbpartition.coach.model.people import MAX_NAME
from dbpartition.coach.model.units import split_quantity
from dbpartition.coach.roster import cells, dates
from dbpartition.coach.roster.cells import ENDS, PLACES, SAMPLE, WAYS, mostly, parse_skills, seat_of
from dbpartition.coach.roster.headings import WARNINGS, meaning_of, says_only, topics
from dbpartition.coach.roster.scoring import Column
from dbpartition.coach.roster.vocabulary import ANSWERS, NEGATIONS, SKILLS, phrases, plain, words_for

IsMember = Callable[[str], bool]
"""Tells whether a cell names somebody on the roster to which a file is joined."""

_RACE_TIME = re.compile(r"(?:0?0:)?\d\d?[:'’]\d\d(?:[.,]\d+|:00)?\"?")
_DISTANCE = re.compile(r"\b(\d{3,4} ?m?|\d ?km?)\b")
_LONGEST_SPRINT = 300
_LONGEST_SIDE = 40
_FEW_ANSWERS = 6
_FEWEST_SEATS = 4


class Kind(Enum):
    """What most of a column's cells are, whatever stands above them."""

    NOTHING = auto()
    SIDES = auto()
    GENDERS = auto()
    REPLIES = auto()
    """Answers, of which some can only be about coming, as "declined" is."""
    TICKS = auto()
    """Answers that would suit any question."""
    SIDE_REMARKS = auto()
    OTHER = auto()


@dataclass(frozen=True, eq=False)
class Evidence(Column):
    """A column of a list of people. The list is joined to a roster if there is an ``is_member``."""

    is_member: IsMember | None = None

    @property
    def named(self) -> str | None:
        """The meaning that the heading names, if it names one."""
        return meaning_of(self.heading)

    def mentions(self, *wanted: str) -> bool:
        """Tell whether the heading is about any of these topics of the vocabulary."""
        return not topics(self.heading).isdisjoint(wanted)

    def says_only(self, *allowed: str) -> bool:
        return bool(self.heading) and says_only(self.heading, *allowed)

    @property
    def is_warned(self) -> bool:
        """Whether the heading may mean the opposite of what it mentions, as "Injured side" does."""
        return self.mentions(*WARNINGS)

    @property
    def is_negated(self) -> bool:
        """Whether a yes may mean that someone is not coming."""
        subjects = ("coming", "date", "event", "occasion", "side")
        return self.mentions("missing") or (self.mentions("negation") and self.mentions(*subjects))

    @cached_property
    def skills_in_heading(self) -> frozenset[str]:
        """The sides and the ends of the boat that the heading mentions."""
        return (ENDS | WAYS) & {SKILLS.get(word) for word in phrases(self.heading, SKILLS) if len(word) > 2}

    @cached_property
    def kind(self) -> Kind:
        if not self.values:
            return Kind.NOTHING
        if self._holds_sides():
            return Kind.SIDES
        if self._holds_genders():
            return Kind.GENDERS
        if self.holds_answers:
            return Kind.REPLIES if any(map(cells.is_reply, self.values)) else Kind.TICKS
        return Kind.SIDE_REMARKS if not self.is_member and self._speaks_of_sides() else Kind.OTHER

    def has(self, pattern: str) -> bool:
        return any(re.search(pattern, cell) for cell in self.values)

    @cached_property
    def said(self) -> set[str | None]:
        """The answers that the cells give, with None for a cell that gives none."""
        return {cells.understood(cell) for cell in self.values if not cells.is_error(cell)}

    @cached_property
    def replies(self) -> dict[str, str | None]:
        """Each cell that can only be about coming, with the answer that it gives."""
        return {cell: cells.understood(cell) for cell in self.values if cells.is_reply(cell)}

    @property
    def holds_only_ticks(self) -> bool:
        return bool(self.values) and all(plain(cell) in ANSWERS for cell in self.values)

    @cached_property
    def holds_figures(self) -> bool:
        """Whether the cells are counts, shares, weights or times. Noughts and ones alone are answers."""
        return mostly(lambda cell: re.match(r"[-+~]?\d", cell), self.values) and None in self.said

    @property
    def holds_dates(self) -> bool:
        return mostly(dates.has_year, self.values)

    @property
    def holds_words(self) -> bool:
        return not self.holds_figures and not mostly(dates.mentions_date, self.values)

    @property
    def holds_answers(self) -> bool:
        """Whether the cells say yes, no or maybe. A lone M is more often a size or a gender."""
        are_words = mostly(cells.understood, self.values) and not self.holds_figures
        return are_words and set(map(plain, self.values)) != {"m"}

    @property
    def repeats_a_few_words(self) -> bool:
        return self.holds_words and 1 < len(set(self.values)) <= min(_FEW_ANSWERS, len(self.values) - 1)

    @property
    def holds_weights_with_units(self) -> bool:
        return mostly(lambda cell: (split_quantity(cell) or (0, None))[1], self.values)

    @property
    def holds_trial_times(self) -> bool:
        """Whether the cells are times of a trial. Times of day are longer, and mostly round."""
        is_trial = self.mentions("time") or bool(_DISTANCE.search(plain(self.heading)))
        if not mostly(_RACE_TIME.fullmatch, self.values):
            in_seconds = is_trial and self.mentions("seconds") and not self.mentions("strength")
            return in_seconds and mostly(split_quantity, self.values)
        times = [cells.seconds(c) for c in self.values if _RACE_TIME.fullmatch(c) and re.search("[1-9]", c)]
        return is_trial or (any(time % 5 for time in times) and median(times) < _LONGEST_SPRINT)

    @property
    def holds_seats(self) -> bool:
        """Whether the cells are seats that are each taken once, or once in each heat."""
        filled = self.table.values(self.place)
        seats = [seat for cell in filled if (seat := seat_of(cell)) and seat[0].isdigit()]
        are_distinct = len(set(seats)) == len(seats) or "heat" in self.table.columns
        return len(set(seats)) >= _FEWEST_SEATS and are_distinct

    @property
    def holds_names(self) -> bool:
        """Whether a third of the cells are members' names, or with no roster to go by, most look like names."""
        filled = self.table.values(self.place)
        if self.is_member:
            members = [
                cell for cell in filled[:SAMPLE] if plain(cell) not in ANSWERS and self.is_member(cell)
            ]
            return 3 * len(members) >= len(filled[:SAMPLE]) > 0
        return len(set(filled)) > max(1, len(filled) / 2) and mostly(_looks_like_name, filled)

    @cached_property
    def parts(self) -> dict[str, tuple[set[str], bool]]:
        """Each part of a cell between commas, with the skills that it names and whether it has unknown words."""
        words = words_for("skills", [self.heading, *self.values])
        parts = {part.strip() for cell in set(self.values) for part in re.split("[,;]", cell)}
        return {part: parse_skills(part, words) for part in parts if any(map(str.isalpha, part[:2]))}

    @cached_property
    def roles(self) -> set[str]:
        """The skills in those parts that say nothing else, and are more than a letter or two."""
        plain_parts = (found for part, found in self.parts.items() if len(part) > 2 or not part.isascii())
        return set().union(*(skills for skills, unknown in plain_parts if not unknown))

    @property
    def names_roles(self) -> bool:
        """Whether some cells name the drum or the oar, or places in the boat. Under "Notes", one place will do."""
        fewest_places = 1 if self.named == "notes" else 2
        return not self.is_warned and bool(self.roles & ENDS or len(self.roles & PLACES) >= fewest_places)

    @property
    def holds_roles(self) -> bool:
        """Whether the cells are mostly roles, and not remarks among which there are some."""
        known = sum(not unknown for _, unknown in self.parts.values())
        return self.names_roles and 2 * known > len(self.parts) and not self.roles & WAYS

    def _holds_genders(self) -> bool:
        words = words_for("gender", ())
        are_plain = all(
            plain(cell) in words and (len(cell) > 1 or plain(cell) in "mfwxd男女") for cell in self.values
        )
        return are_plain and {"female", "male"} <= {words[plain(cell)] for cell in self.values}

    def _holds_sides(self) -> bool:
        """Look for short cells such as "L", "both" or "not left". One letter is no proof, since L is also a size."""
        if not mostly(lambda cell: len(cell) < _LONGEST_SIDE and not cell[0].isdigit(), self.values):
            return False
        words = words_for("skills", [self.heading, *self.values])

        def is_side(cell: str) -> bool:
            are_known = all(word in words or word in NEGATIONS for word in phrases(cell, words))
            return are_known or not parse_skills(cell, words)[1]

        if not mostly(is_side, self.values):
            return False
        used = {word for cell in filter(is_side, set(self.values)) for word in phrases(cell, words)}
        ways = {word: words[word] for word in used if words.get(word) in WAYS}
        if self.mentions("side") or self.is_warned:
            return bool(ways)
        return len(set(ways.values())) == 2 or any(len(word) > 2 or not word.isascii() for word in ways)

    def _speaks_of_sides(self) -> bool:
        """Look for sentences such as "strong on the left", which name both sides between them."""
        sample = self.values[:SAMPLE]
        named = [
            WAYS & {SKILLS.get(word) for word in plain(cell).split() if len(word) > 3} for cell in sample
        ]
        return 2 * sum(map(bool, named)) > len(sample) and set().union(*named) == WAYS


def _looks_like_name(cell: str) -> bool:
    is_words = len(cell) <= MAX_NAME and len(cell.split()) < 6 and not re.search(r"[\d@:/]", cell)
    return is_words and not cells.is_blank(cell) and plain(cell) not in SKILLS and not cells.understood(cell)
