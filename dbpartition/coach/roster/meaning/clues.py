"""The clues by which the columns of a list of people are scored. ``scoring.py`` says how they are weighed.

| Score | The meaning rests on |
|---|---|
| Over 40 | A heading in the vocabulary, which the cells bear out |
| 10 to 40 | The cells, with what the heading mentions |
| Under 10 | Too little to go by: the coach is asked |
"""

import re
from collections.abc import Callable
from dataclasses import replace

from dbpartition.coach.model.units import split_quantity
from dbpartition.coach.roster import dates
from dbpartition.coach.roster.cells import SIDES, mostly, seat_of, understood
from dbpartition.coach.roster.headings import (
    MEASURES,
    MENTIONED,
    NAMES,
    group_of,
    guess,
    is_about_coming,
    meaning_of,
    topics,
)
from dbpartition.coach.roster.meaning.evidence import Evidence, Kind
from dbpartition.coach.roster.scoring import Clue
from dbpartition.coach.roster.tables import IGNORE
from dbpartition.coach.roster.vocabulary import PATTERNS, SKILLS, is_label, plain

Clues = list[Clue[Evidence]]

KNOWN_HEADING = 60
LIKELY = 4
POSSIBLE = 2
"""These two are the scores of a column that may say who is coming. It is asked about only if no other does."""

SEATS_BY_RACE = "seats_by_race"
NAMES_BY_RACE = "names_by_race"
"""A chart may have a column of seats, or of names, for each race."""

_SIDED = ("side", *SIDES)
_EVENT = ("coming", "date", "event")


def by_heading(column: Evidence, are_people: bool = False) -> Clues:
    """Return the clues for a column whose heading is in the vocabulary.

    Until its lines ``are_people``, a table may be a drawn boat or have totals, so few cells can belie a heading.
    """
    if not (meaning := column.named):
        return []
    tests = _MUST_HOLD | _MUST_HOLD_OF_PEOPLE if are_people else _MUST_HOLD
    test = tests.get("heat_" if meaning.startswith("heat_") else meaning, lambda _: True)
    rivals = [] if meaning in MEASURES else [meaning]  # A club may have any number of trials.
    return [Clue(meaning, KNOWN_HEADING - _demerits(column), test, unless=rivals), *_MISNAMED]


def _demerits(column: Evidence) -> int:
    """Of two columns whose headings name one meaning, the one with fewer demerits has it."""
    _, doubt = guess(column.heading) or ("", 0)
    values = column.table.values(column.place)
    if column.named in ("name", "weight"):  # "Weight" beside "Current weight" is a real question.
        doubt = int(doubt == MENTIONED)
    if column.named == "name":  # "Paddler" may head a running number, and "Crew" a team's name.
        doubt += 4 * all(map(split_quantity, values)) + 2 * (len(set(values)) < len(values) / 2)
    return doubt + 10 * (not values)


def _if_filled(test: Callable[[Evidence], object]) -> Callable[[Evidence], object]:
    return lambda c: not c.said or test(c)


def _may_be_weights(c: Evidence) -> bool:
    is_only_mentioned = guess(c.heading) == ("weight", MENTIONED)
    return not (is_only_mentioned and (mostly(understood, c.values) or mostly(dates.is_date, c.values)))


def _has_ticks(c: Evidence) -> bool:
    return any(c.said) or c.named in (SKILLS.get(plain(cell)) for cell in c.values)


def _has_skills(c: Evidence) -> bool:
    return any(skills for skills, _ in c.parts.values())


def _is_poll(c: Evidence) -> bool:
    return "yes" in c.replies.values() or (bool(c.is_member) and "inactive" not in c.said)


def _may_be_answers(c: Evidence) -> bool:
    are_days = any(map(dates.mentions_date, c.values)) and not any(c.said)
    return c.holds_answers or not (c.holds_figures or are_days)


# What the cells must be like, for a heading to mean what it names. Many headings are words of several uses.
_MUST_HOLD: dict[str, Callable[[Evidence], object]] = {
    "name": lambda c: not c.holds_only_ticks,
    "weight": _may_be_weights,
    "seat": lambda c: c.has(r"\d"),
    "heat_": _if_filled(lambda c: c.holds_answers),
}
_MUST_HOLD_OF_PEOPLE: dict[str, Callable[[Evidence], object]] = {
    # The layout has settled the first of these, and the rest are found by their cells.
    **dict.fromkeys((*NAMES, "seat", "row", "heat", "boat", "notes", "date", "timestamp"), lambda _: False),
    **dict.fromkeys((*SIDES, "stroke"), _if_filled(_has_ticks)),
    **dict.fromkeys(("non_paddler", "absent"), lambda c: c.kind is not Kind.SIDES),
    **dict.fromkeys(("time", "rank", "height"), _if_filled(lambda c: c.has(r"\d"))),
    "score": _if_filled(lambda c: c.has(r"\d") and not c.has(":")),
    "paddles": _if_filled(lambda c: c.kind is not Kind.SIDES and _has_ticks(c)),
    "role": _if_filled(_has_skills),
    "status": _if_filled(lambda c: any(c.said) and not _is_poll(c)),
    "attendance": _if_filled(_may_be_answers),
}

_MISNAMED: Clues = [
    Clue(
        "paddles", 40, lambda c: is_label(c.heading, "can_paddle") and c.holds_only_ticks, unless=["paddles"]
    ),
    Clue("role", 40, lambda c: c.named == "seat" and not c.has(r"\d") and (not c.said or _has_skills(c))),
    Clue("time", 40, lambda c: c.named == "score" and c.has(r"\d") and c.has(":")),
]


def _may_be_seats(c: Evidence) -> bool:
    are_seats = mostly(seat_of, c.table.values(c.place)) and c.holds_seats
    return are_seats and c.place not in c.table.meanings and not c.mentions("wish")


WHO_AND_WHERE: Clues = [
    Clue(SEATS_BY_RACE, 35, _may_be_seats, unless=["seat"]),
    Clue(NAMES_BY_RACE, 34, lambda c: c.holds_names, unless=NAMES),
]
"""These find the names and the seats under any heading, before the lines are sorted into people and others."""


def _is_wish(c: Evidence) -> bool:
    return c.mentions("wish") and not c.is_warned


def _is_harmless(c: Evidence) -> bool:
    """Beside the real sides, bare lefts and rights under a heading such as "Dominant hand" change nothing."""
    are_bare = all(len(plain(cell).split()) == 1 for cell in c.values)
    return _is_wish(c) or (are_bare and not c.mentions("side") and not c.is_warned)


def _is_no_poll(c: Evidence) -> bool:
    """A fee may be "confirmed", and "racing" may stand beside "social" as a kind of member."""
    if c.mentions("other"):
        return "no" not in c.replies.values()
    return c.said == {"yes", None} and not is_about_coming(c.heading)


def _replies_tell_who_comes(c: Evidence) -> bool:
    """Tell a poll from a column with "injured" here and there, which says nothing of those whose cell is empty."""
    has_others = bool(c.said & {"yes", "maybe"}) and "inactive" not in c.said
    return ("yes" in c.replies.values() or has_others) and not c.mentions("other")


def _asks_who_comes(c: Evidence) -> bool:
    return is_about_coming(c.heading) and not c.skills_in_heading and not c.is_negated


def _hints_at_an_event(c: Evidence) -> bool:
    is_occasion = c.mentions("occasion") and c.says_only("occasion", "when")
    return is_occasion or c.mentions(*_EVENT) or "maybe" in c.said or not c.heading


def _has_answers_in_own_words(c: Evidence) -> bool:
    """Words under a date or a question must not be passed over, even if they cannot be read."""
    return c.holds_words and (
        dates.is_date(c.heading) or (c.mentions("coming") and is_about_coming(c.heading))
    )


def _may_be_answers_in_own_words(c: Evidence) -> bool:
    is_unexplained = c.named in (None, "status") and not c.mentions("when", "event", "name", "distractor")
    return bool(c.is_member) and is_unexplained and c.repeats_a_few_words


def _says_when_they_left(c: Evidence) -> bool:
    return c.mentions("leaving") and c.says_only("leaving", "membership", "when") and c.holds_dates


def _may_say_when_they_left(c: Evidence) -> bool:
    """Under "End date", or after the dates of joining, a few have a day that has passed."""
    is_about_an_end = c.mentions("ending") and c.says_only("ending", "membership", "when")
    is_about_an_end |= c.mentions("leaving") and not c.mentions("ending") and not c.skills_in_heading
    is_about_an_end |= _may_close_a_span(c)
    are_few = is_about_an_end and c.holds_dates and 2 * len(c.values) <= len(c.table.lines)
    return are_few and not all(map(dates.is_to_come, c.values))


def _may_close_a_span(c: Evidence) -> bool:
    """Tell whether an unknown heading follows a date that most have, as one of leaving follows that of joining."""
    is_explained = c.named or topics(c.heading) - {"when", "distractor", "membership"}
    if is_explained or not c.place or not c.holds_dates:
        return False
    before = [cell for cell in c.table.values(c.place - 1) if dates.has_year(cell)]
    is_birth = re.fullmatch(PATTERNS["birth"], plain(c.table.header[c.place - 1]))
    return not is_birth and 2 * len(before) > len(c.table.lines)


def _ticks_for(skill: str, warned: bool | None = None) -> Callable[[Evidence], bool]:
    return lambda c: skill in c.skills_in_heading and "yes" in c.said and warned in (None, c.is_warned)


def _is_dated(measure: str) -> Callable[[Evidence], bool]:
    """Look for a heading such as "Rank May", over plain numbers."""
    return lambda c: (
        meaning_of(" ".join(dates.besides_date(c.heading))) == measure and c.holds_figures and not c.has(":")
    )


_OTHER_SUBJECT: Clue[Evidence] = Clue(IGNORE, 29, lambda c: c.mentions("other"))
_STATUS_OF_A_POLL: Clue[Evidence] = Clue("attendance", 30, lambda c: c.is_member and c.named == "status")
_ANY_TEXT: Clues = [
    Clue("role", 20, lambda c: c.holds_roles and c.named != "notes"),
    Clue("notes", 19, lambda c: c.names_roles),
    Clue("time", 18, lambda c: c.holds_trial_times),
    *(Clue(measure, 17, _is_dated(measure)) for measure in MEASURES),
    Clue(
        "weight", 17, lambda c: c.holds_weights_with_units and not c.mentions("distractor"), unless=["weight"]
    ),
    Clue("inactive", 16, _says_when_they_left),
    Clue("attendance", 15, _has_answers_in_own_words),
    Clue("inactive", 6, _may_say_when_they_left, label="they left the club then"),
    Clue("attendance", POSSIBLE, _may_be_answers_in_own_words),
]

BY_CELLS: dict[Kind, Clues] = {
    Kind.NOTHING: [Clue("attendance", 20, lambda c: dates.is_date(c.heading))],
    Kind.GENDERS: [_OTHER_SUBJECT, Clue("gender", 20, unless=["gender"])],
    Kind.SIDES: [
        _OTHER_SUBJECT,
        Clue("side", 28, lambda c: c.says_only("side") and not c.is_warned, unless=_SIDED),
        Clue(
            "preferred_side",
            27,
            lambda c: _is_wish(c) and c.says_only("side", "wish"),
            unless=["preferred_side"],
        ),
        Clue("preferred_side", 27, _is_wish, beside=_SIDED, unless=["preferred_side"]),
        Clue(IGNORE, 14, _is_harmless, beside=[*_SIDED, "preferred_side"]),
        Clue("notes", 13, lambda c: c.named == "notes" and c.names_roles, beside=_SIDED),
        Clue(IGNORE, 12, lambda c: c.named == "notes" and not c.is_warned, beside=_SIDED),
        Clue("side", 5, unless=_SIDED, label="the side that they paddle"),
        Clue("role", 5, beside=_SIDED, label="another side that they can paddle"),
        Clue("barred_side", 5, label="the side that they cannot paddle"),
        Clue("preferred_side", 5, label="the side that they prefer"),
    ],
    Kind.REPLIES: [
        _STATUS_OF_A_POLL,
        Clue(IGNORE, 29, _is_no_poll),
        Clue("attendance", 20, _replies_tell_who_comes),
        Clue("status", 19, lambda c: any(map(group_of, c.replies)) and not c.mentions("other")),
        Clue("attendance", LIKELY, lambda c: c.mentions("other", *_EVENT)),
    ],
    Kind.TICKS: [
        _STATUS_OF_A_POLL,
        _OTHER_SUBJECT,
        Clue("status", 22, lambda c: "inactive" in c.said and "active" in map(plain, c.values)),
        Clue("absent", 21, lambda c: group_of(c.heading) == "no"),
        Clue("inactive", 21, lambda c: group_of(c.heading) == "inactive"),
        Clue("attendance", 20, _asks_who_comes),
        *(
            clue
            for way in ("left", "right")
            for clue in (
                Clue("barred_side", 9, _ticks_for(way, warned=True), label=f"they cannot paddle {way}"),
                Clue(way, 9, _ticks_for(way, warned=True), label=f"they paddle {way}"),
                Clue(way, 9, _ticks_for(way), unless=["side", "preferred_side"], label=f"they paddle {way}"),
            )
        ),
        Clue("drum", 8, _ticks_for("drum", warned=False), unless=["drum"], label="they can drum"),
        Clue("steer", 8, _ticks_for("steer", warned=False), unless=["steer"], label="they can steer"),
        Clue(IGNORE, 7, lambda c: c.skills_in_heading or (c.is_negated and "yes" not in c.said)),
        Clue("absent", 6, lambda c: c.is_negated, label="yes means not coming"),
        Clue("attendance", 6, lambda c: c.is_negated, label="yes means coming"),
        Clue("attendance", LIKELY, _hints_at_an_event),
        Clue("attendance", POSSIBLE, lambda c: not c.mentions("squad", "weight")),
    ],
    Kind.SIDE_REMARKS: [
        _OTHER_SUBJECT,
        *(replace(clue, beside=["side", "left", "role"]) for clue in _ANY_TEXT),
        Clue("role", 5, unless=["side", "left", "role"], label="they paddle the sides that it mentions"),
    ],
    Kind.OTHER: [_OTHER_SUBJECT, *_ANY_TEXT],
}
"""For each kind of cells, what a column of them may mean under any heading."""
