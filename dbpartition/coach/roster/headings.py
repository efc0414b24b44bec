"""What a column's heading says that it holds."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dbpartition.coach.model.trials import Measure
from dbpartition.coach.model.units import UNIT_WORDS, Unit
from dbpartition.coach.roster import dates
from dbpartition.coach.roster.cells import understood
from dbpartition.coach.roster.tables import IGNORE
from dbpartition.coach.roster.vocabulary import (
    ANSWERS,
    FILLERS,
    HEADINGS,
    NEGATIONS,
    QUALIFIERS,
    REPLIES,
    SECTIONS,
    SKILLS,
    TOPIC_WORDS,
    TOPICS,
    end_of_boat,
    is_label,
    phrases,
    plain,
    without_aside,
)
from dbpartition.core.errors import InputError

MEANINGS = (*dict.fromkeys(HEADINGS.values()), IGNORE)
MENTIONED = 3
NAMES = ("name", "first_name", "last_name", "nickname")
PRESENCE = ("attendance", "status", "absent", "active", "inactive")
MEASURES: tuple[Measure, ...] = ("time", "score", "rank")
RESERVE = "reserve"
ANSWER_LABELS = ("yes", "no", "maybe")
WARNINGS = frozenset({"negation", "reservation"})
_LIST_FIRST = 4
"""By this much a row with "Name" in it beats a second row of headings, with "Left" and "Right"."""
_TICKS = ("left", "right", "either", "drum", "steer", "active", "absent")
_REVERSIBLE = (*_TICKS, "side", "preferred_side", "paddles", "attendance")

Choices = list[tuple[str, str]]
"""Each meaning that the coach has given, with the heading or the number of its column."""


class Guess(NamedTuple):
    meaning: str
    doubt: int
    """0 for a heading known as it stands; more, the more had to be left out of it."""


@lru_cache(maxsize=4096)
def guess(heading: str) -> Guess | None:
    words = plain(heading).split()
    if match := re.fullmatch(r"(?:heat|race|h) ?([1-9]\d?)", " ".join(w for w in words if w not in FILLERS)):
        return Guess(f"heat_{match[1]}", 0)
    without_units = [word for word in words if word not in UNIT_WORDS and word not in ("cm", "inches")]
    outside_brackets = plain(without_aside(heading)).split()
    forms = [without_units, outside_brackets]
    forms += [[word for word in form if word not in FILLERS] for form in forms]
    about = topics(heading)
    for doubt, form in enumerate(forms):
        if meaning := HEADINGS.get(" ".join(form)):
            if doubt and meaning in _REVERSIBLE and about & WARNINGS:
                return None
            weighs_a_side = meaning in ("left", "right") and unit_in(heading)
            return Guess("weight" if weighs_a_side else meaning, doubt // 2)
    ticked = HEADINGS.get(" ".join(word for word in forms[2] if word not in QUALIFIERS))
    if ticked in _TICKS and not unit_in(heading) and not about & WARNINGS:
        return Guess(ticked, 2)
    if unit_in(heading) and not forms[2]:
        return Guess("weight", 2)
    if about.isdisjoint({"distractor", "other"}):
        return next((Guess(meaning, MENTIONED) for meaning in ("weight", "name") if meaning in about), None)
    return None


def meaning_of(heading: str) -> str | None:
    return found.meaning if heading and (found := guess(heading)) else None


@lru_cache(maxsize=4096)
def topics(heading: str) -> frozenset[str]:
    """What a heading mentions. An aside, in brackets or after the question, does not change its subject."""
    words = set(phrases(re.sub(r"(?i)\byes\W+(or )?no\b|\bno\W*$", "", heading), TOPIC_WORDS))
    main = set(phrases(re.sub(r"[(\[?].*", "", heading), TOPIC_WORDS))
    found = {
        topic
        for topic, known in TOPICS.items()
        if known & (main if topic in ("other", "distractor") else words)
    }
    return frozenset(found | {"date"} if dates.mentions_date(heading) else found)


def says_only(heading: str, *allowed: str) -> bool:
    """Whether a heading has no more than these topics, dates, words for sides and words of no weight."""
    known = FILLERS.union(QUALIFIERS, *(TOPICS[topic] for topic in allowed))
    words = phrases(" ".join(dates.besides_date(heading)), known)
    return all(word in known or SKILLS.get(word) in ("left", "right", "either") for word in words)


def is_about_coming(heading: str) -> bool:
    """Tell whether a heading asks each person, or is about a date or an event, unlike "Available for the committee"."""
    about = topics(heading)
    is_direct = any(is_label(word, "asking") for word in plain(heading).split())
    if "coming" in about and (is_direct or about & {"date", "event", "occasion"}):
        return True
    return bool(about & {"coming", "date"}) and says_only(heading, "coming", "event", "occasion", "when")


def unit_in(heading: str) -> Unit | None:
    """The unit that a heading states. One that offers both states none."""
    units = {UNIT_WORDS[word] for word in plain(heading).split() if word in UNIT_WORDS}
    return units.pop() if len(units) == 1 else None


def group_of(label: str) -> str | None:
    """What a label such as "Left side (9)" or "Not going" says of the people under it."""
    words = plain(label).rstrip("0123456789 ")
    if is_label(words, RESERVE) and words not in REPLIES:
        return RESERVE
    is_reply = all(word in REPLIES or word in NEGATIONS for word in phrases(words, REPLIES))
    is_answer = words in ANSWER_LABELS or (is_reply and words not in NEGATIONS)
    return SECTIONS.get(words) or (understood(words) if is_answer else None)


def list_of(heading: str) -> str | None:
    """Return what a heading says of the names under it. Unlike on a row, "Cox" or "Port" is nobody's name here."""
    meaning = meaning_of(heading)
    group = meaning if meaning in ("left", "right", "either") else group_of(heading)
    return group or (end_of_boat(heading) if len(heading) > 1 else None)


def header_score(cells: Sequence[str]) -> int:
    """How many kinds of column a row names; 0 unless people could be listed under it."""
    filled = [cell for cell in cells if cell]
    if any(re.fullmatch(r"([4-9]\d|[12]\d\d)([.,]\d\d?)?", cell) for cell in filled):  # A weight.
        return 0
    others = [cell for cell in filled if not _may_be_a_name(cell)]
    if not any(meaning_of(cell) and not _is_said(cell) for cell in others):
        filled = others
    meanings = set(map(meaning_of, filled)) - {None}
    if meanings & set(NAMES):
        # "Name" is surer than "Crew", which may stand beside the team's own name.
        is_sure = any(meaning_of(cell) in NAMES and "name" in topics(cell) for cell in filled)
        return len(meanings) + is_sure + _LIST_FIRST * (len(meanings) > 1)
    lists = [list_of(cell) for cell in filled if meaning_of(cell) != "weight"]
    if (all(lists) and len(set(lists)) > 1) or (meanings > {"left", "right"}):
        return max(len(meanings), 1)
    # "Ann, L, R" is a person, and "No., Left, Right" may head a boat.
    return int({"left", "right"} <= {meaning_of(cell) for cell in filled if len(cell) > 1})


def _may_be_a_name(cell: str) -> bool:
    """Tell whether a heading could be a person, as "Nick" and "Nick (maybe)" could."""
    return is_label(plain(cell).partition(" ")[0], "also_a_name") and "name" not in topics(cell)


def _is_said(cell: str) -> bool:
    """Tell whether a cell could be a person's side, role or answer."""
    return plain(cell) in ANSWERS or SKILLS.get(plain(cell), "other") != "other"


def parse_choices(options: Sequence[str]) -> Choices:
    """Read ``--column`` options, in which the meaning may come first or last, or be a synonym."""
    choices = []
    for option in options:
        first, equals, second = (part.strip() for part in option.partition("="))
        for word, heading in ((first, second), (second, first)):
            key = plain(word).replace(" ", "_")
            meaning = (
                key if key in MEANINGS or re.fullmatch(r"heat_[1-9]\d?", key) else HEADINGS.get(plain(word))
            )
            if equals and meaning and heading:
                choices.append((meaning, heading))
                break
        else:
            raise InputError(f'"{option}" should be MEANING=HEADING. The meanings are {", ".join(MEANINGS)}.')
    return choices
