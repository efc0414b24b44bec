"""One person as someone typed them: a name, and then their details or their answer.

Pasted lists, lists from a chat and the command line's options all come through here.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dbpartition.coach.model.names import NameMatcher
from dbpartition.coach.model.units import UNIT_WORDS
from dbpartition.coach.model.weighing import CHECKED
from dbpartition.coach.roster.cells import ENDS, SIDES, understood
from dbpartition.coach.roster.headings import ANSWER_LABELS
from dbpartition.coach.roster.vocabulary import (
    ANSWERS,
    NEGATIONS,
    RESERVATIONS,
    SKILLS,
    TICKS,
    is_label,
    meanings_in,
    plain,
)
from dbpartition.core.errors import InputError

WORD = re.compile(r"[^\s,;:|=()]+")
BETWEEN = " \t,;:|=(–—-"

_LONGEST_ANSWER = 12
_MOST_SPLITS = 4
_LONGEST_CELL = 300
"""These bound the work on a cell that is a whole paragraph."""
_UNITS = "|".join(UNIT_WORDS)
_NUMBER = r"\d{2,3}(?:\.\d+|,\d\d?)?"
_WITH_UNIT = rf"(?<![\d.+]){_NUMBER} ?(?:{_UNITS})(?!\w)"
_FIGURES = {
    "time trial": re.compile(r"(?<![\d:])\d\d?:\d\d(?:[.,]\d+)?(?![\w:])"),
    "height": re.compile(r"\b\d{3} ?cm\b", re.I),
    "weight": re.compile(rf"(?:{_WITH_UNIT}|(?<![\w.+]){_NUMBER}(?!\w))(?: {CHECKED}\b)?", re.I),
}
"""Each is taken out of the line before the next is looked for, so that no part of a time is a weight."""


class TypedPerson(NamedTuple):
    """A typed line, split up. ``figures`` has the weight, the height and the time, and ``words`` the other details."""

    name: str
    figures: dict[str, str]
    words: Sequence[str]

    def cells(self) -> dict[str, str]:
        """Return the details as cells of a roster, under their headings."""
        sorted_words: dict[str, list[str]] = {"side": [], "gender": [], "role": []}
        for word in self.words:
            if (heading := _heading_for(word)) is None:
                raise InputError(f'"{word[:30]}" is not a weight, a side, a gender or a role.')
            sorted_words[heading].append(word)
        return self.figures | {heading: ", ".join(words) for heading, words in sorted_words.items()}


def typed_person(line: str, name: str | None = None) -> TypedPerson:
    """Split a line such as "Ada Fenwold 61.5 left F". If the ``name`` is known, the line has only the details."""
    figures = {}
    for heading, pattern in _FIGURES.items():
        figures[heading] = found[0] if (found := pattern.search(line)) else ""
        # A figure ends the name, as a tab does.
        line = pattern.sub("\t", line, count=1).lstrip(BETWEEN)
    if name is None:
        end = _end_of_name(line)
        name, line = line[:end].rstrip(BETWEEN), line[end:]
    return TypedPerson(name, figures, [word for word in WORD.findall(line) if plain(word)])


def _end_of_name(line: str) -> int:
    """Find where the details begin. In "Jo Helm" the last word is a surname, and in "Jo helm" a role."""
    first_cell = re.split(r"[\t;|]", line)[0]
    lead_in = None
    for place, word in enumerate(WORD.finditer(first_cell)):
        skill = SKILLS.get(word[0])
        is_skill = (skill in ENDS and len(word[0]) > 2) or (skill in SIDES and len(word[0]) > 3)
        if (is_skill and (line[:1].isupper() or lead_in)) or is_label(word[0], "no_name"):
            return lead_in or word.start()
        is_link = skill in ("other", "prefer") or (NEGATIONS | RESERVATIONS) & set(plain(word[0]).split())
        if is_link and place and len(word[0]) > 1 and word[0].islower():  # As in "Dan can steer".
            lead_in = lead_in or word.start()
    return len(first_cell)


def _heading_for(word: str) -> str | None:
    """Return the column in which a word belongs. A "no" belongs in none, since it may undo the word after it."""
    skills = {SKILLS.get(plain(part)) for part in word.split("/")}
    if plain(word) in NEGATIONS:
        return None
    if skills <= {*SIDES, "none", "prefer"}:
        return "side"
    if None not in skills:
        return "role"
    return "gender" if plain(word) in meanings_in("gender") else None


def names_and_remarks(line: str) -> Iterator[tuple[str, str]]:
    """Yield each way to split a line into a name and a remark, the shortest name first.

    A remark follows a mark, as in "Ada (late)", or is the answer at the end, as in "Ada not coming".
    """
    if struck_out := re.fullmatch("~+(.+?)~+", line):
        line = f"{struck_out[1]} ❌"
    line = line.lstrip(f"{TICKS} ") + "".join(f" {tick}" for tick in line[:1] if tick in TICKS)
    ends = [mark.start() for mark in re.finditer(rf"[\t:(?+{TICKS}]| [-–—] |\d{{2}}", line)]
    for word in list(WORD.finditer(line))[1:][-_LONGEST_ANSWER:]:
        is_plain = word[0].islower() or word[0].isupper() or plain(word[0]) in ANSWER_LABELS
        rest = line[word.start() :]
        is_answer = plain(rest) in ANSWERS or (plain(word[0]) in NEGATIONS and understood(rest))
        if (is_plain and len(word[0]) > 1 and is_answer) or (
            is_label(rest, "no_name") and SKILLS.get(plain(rest)) in SIDES
        ):
            ends.append(word.start())
    for end in sorted(ends)[:_MOST_SPLITS]:
        yield line[:end].rstrip(BETWEEN), line[end:].strip(f"{BETWEEN})")


def answer_in(remark: str) -> str | None:
    """Return the answer that a remark gives; "" if it gives only details, such as a side; or None if it is unclear."""
    if remark == "?":
        return "maybe"
    words = typed_person(re.sub(r"^\+ ?\d\b", "", remark), name="").words
    skills = {SKILLS.get(plain(word)) for word in words}
    are_details = all(map(_heading_for, words)) and "none" not in skills and skills != {"other"}
    return "" if (are_details and plain(remark) != "x") or plain(remark) == "late" else understood(remark)


def member_and_answer(cell: str, members: NameMatcher) -> tuple[str, str]:
    """Split a cell such as "Ann ❌" or "Bo (left)" into a member's name and any answer. Any other stays whole."""
    for name, remark in names_and_remarks(cell) if len(cell) < _LONGEST_CELL else ():
        if (answer := answer_in(remark)) is None or remark[:1].isdigit() or not members.candidates(name):
            continue
        fits = members.candidates(cell)
        is_surname = any(map(str.isalpha, remark)) and any(members.is_exact(cell, fit) for fit in fits)
        is_initial = re.fullmatch(r"[A-Za-z]\.?", remark) and (fits or not re.search(r"(?i)\([lr]\)", cell))
        if not is_surname and not is_initial:
            return name, answer
    return cell, ""
