"""Judging each column by its cells as well as its heading.

A column gets a meaning where the two leave no doubt. Where it could change who races or on which side, and
they do leave some, the coach is asked. Any other column is not used.
"""

import re
from dataclasses import dataclass
from statistics import median

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.problems import Problem
from dbpartition.coach.model.questions import Question
from dbpartition.coach.model.units import split_quantity
from dbpartition.coach.roster import cells, dates
from dbpartition.coach.roster.columns import mostly, name_in
from dbpartition.coach.roster.headings import WARNINGS, group_of, meaning_of, says_only, topics
from dbpartition.coach.roster.skills import ENDS, PLACES, SIDES, WAYS, parse_skills
from dbpartition.coach.roster.tables import IGNORE, Table
from dbpartition.coach.roster.vocabulary import SKILLS, phrases, plain, words_for

_RACE_TIME = re.compile(r"(?:0?0:)?\d\d?[:'’]\d\d(?:[.,]\d+|:00)?\"?")
_DISTANCE = re.compile(r"\b(\d{3,4} ?m?|\d ?km?)\b")
_LONGEST_SPRINT = 300
_FEW_ANSWERS = 6
_ASKING = frozenset({"you", "du", "attend", "attending", "coming", "rsvp"})

# How likely a column is to say who is coming, where that is not certain.
LIKELY = "likely attendance"
POSSIBLE = "possible attendance"


@dataclass(frozen=True)
class _Column:
    table: Table
    place: int
    values: list[str]

    @property
    def heading(self) -> str:
        return self.table.header[self.place]

    @property
    def about(self) -> frozenset[str]:
        return topics(self.heading)

    def question(self, holds: str, **labels: str) -> Problem:
        """``labels`` has the words for each meaning that it could have."""
        labels[IGNORE] = "leave it out"
        answers = (self.table.answer(label, meaning, self.place) for meaning, label in labels.items())
        return self.table.ask(f"{self.table.quoted(self.place)} holds {holds}. What does it mean?", answers)


def judge_columns(table: Table, answers_only: bool = False) -> None:
    """``answers_only`` is for a file that is joined to a roster, which has the sides and the skills."""
    for place, meaning in table.meanings.items():
        if place not in table.chosen and not _bears_out(_column(table, place), meaning):
            table.assign(place, None)
    for place in table.free:
        column = _column(table, place)
        if column.values and all(map(cells.is_error, column.values)) and "other" not in column.about:
            broken = [(line, place) for line in table.lines if line[place]]
            table.note(f"A column could not be judged, as {table.faults(broken[:1])}")
        table.assign(place, found := _meaning(column, answers_only))
        if found in ("status", "absent", "inactive"):
            table.note(f"Who cannot race was taken from {table.quoted(place)}.")
    if not answers_only:
        _settle_sides(table)
        _point_out_remarks(table)


def _column(table: Table, place: int) -> _Column:
    return _Column(table, place, [cell for cell in table.values(place) if not cells.is_blank(cell)])


def _bears_out(column: _Column, meaning: str) -> bool:
    """Whether the cells fit the meaning of their heading, which may be a word of many uses."""
    values = [cell for cell in column.values if not cells.is_error(cell)]
    if meaning in ("notes", "date", "timestamp"):
        return False
    if meaning in ("heat", "boat"):
        return "seat" in column.table.columns
    if not values:
        return True
    if meaning in ("left", "right", "either", "paddles", "stroke"):
        return any(cells.understood(cell) or SKILLS.get(plain(cell)) == meaning for cell in values) and not (
            meaning == "paddles" and _holds_sides(column)
        )
    if meaning in ("time", "score", "rank", "height"):
        return any(re.search(r"\d", cell) for cell in values)
    if meaning == "role":
        words = words_for("skills", [column.heading, *values])
        return any(parse_skills(part, words)[0] for cell in set(values) for part in re.split("[,;]", cell))
    if meaning == "status":
        return any(map(cells.understood, values)) and not any(_says_coming(cell) for cell in values)
    if meaning == "attendance":
        return _holds_answers(values) or not (_holds_figures(values) or mostly(dates.mentions_date, values))
    return not meaning.startswith("heat_") or _holds_answers(values)


def _meaning(column: _Column, answers_only: bool) -> str | None:
    about = column.about
    values = column.values
    if not values:
        return "attendance" if dates.is_date(column.heading) else None
    if _holds_sides(column):
        return None if answers_only or "other" in about else _sides_meaning(column)
    if _holds_genders(values):
        return None if "gender" in column.table.columns or "other" in about else "gender"
    if _holds_answers(values):
        return _answers_meaning(column, answers_only)
    if "other" in about:
        return None
    if meaning := _roles_meaning(column) or _measure(column):
        return meaning
    # Answers in words of their own must not be passed over, even if they cannot be read.
    if not _holds_figures(values) and not mostly(dates.mentions_date, values):
        if dates.is_date(column.heading) or ("coming" in about and _is_about_coming(column.heading)):
            return "attendance"
        if answers_only and 1 < len(set(values)) <= min(_FEW_ANSWERS, len(values) / 2):
            return POSSIBLE
    return None


def _holds_figures(values: list[str]) -> bool:
    """Counts, shares, weights or times. Noughts and ones alone are answers."""
    return mostly(lambda cell: re.match(r"[-+~]?\d", cell), values) and not all(map(cells.understood, values))


def _holds_answers(values: list[str]) -> bool:
    return (
        mostly(cells.understood, values) and not _holds_figures(values) and set(map(plain, values)) != {"m"}
    )


def _holds_genders(values: list[str]) -> bool:
    words = words_for("gender", ())
    return {"female", "male"} <= {words.get(plain(cell)) for cell in values} and all(
        plain(cell) in words and (len(cell) > 1 or plain(cell) in "mfwxd男女") for cell in values
    )


def _holds_sides(column: _Column) -> bool:
    """One letter is no proof, since L is also a size."""
    if not mostly(lambda cell: len(cell) < 40 and not cell[0].isdigit(), column.values):
        return False
    words = words_for("skills", [column.heading, *column.values])
    parsed = {cell: parse_skills(cell, words) for cell in set(column.values)}
    ways = {
        cell: skills & WAYS for cell, (skills, unknown) in parsed.items() if not unknown and skills & WAYS
    }
    is_proven = set().union(*ways.values()) == WAYS or any(len(cell) > 2 for cell in ways)
    return is_proven and mostly(lambda cell: not parsed[cell][1], column.values)


def _says_coming(cell: str) -> bool:
    return cells.is_reply(cell) and cells.understood(cell) == "yes"


def _is_about_coming(heading: str) -> bool:
    """A question to each person, or about a date or an event, unlike "Available for the committee"."""
    about = topics(heading)
    is_direct = not _ASKING.isdisjoint(plain(heading).split())
    if "coming" in about and (is_direct or about & {"date", "event", "occasion"}):
        return True
    return bool(about & {"coming", "date"}) and says_only(heading, "coming", "event", "occasion", "when")


def _sides_meaning(column: _Column) -> str | None:
    table = column.table
    given = {meaning for meaning in ("side", "preferred_side", *SIDES) if any(table.cells(meaning))}
    if not column.about & WARNINGS:
        meaning = "preferred_side" if "wish" in column.about else "side"
        if (
            column.heading
            and says_only(column.heading, "side", "wish")
            and not given - {"preferred_side"} | (given & {meaning})
        ):
            return meaning
        if given:
            return "preferred_side" if meaning == "preferred_side" and meaning not in given else None
    raise column.question(
        "left and right",
        side="the side that they paddle",
        barred_side="the side that they cannot paddle",
        preferred_side="the side that they prefer",
    )


def _answers_meaning(column: _Column, answers_only: bool) -> str | None:
    about = column.about
    heading = column.heading
    said = {cells.understood(cell) for cell in column.values}
    if any(map(cells.is_reply, column.values)):
        return _replies_meaning(column, said)
    if "other" in about:
        return None
    if "inactive" in said and "active" in map(plain, column.values):
        return "status"
    if (group := group_of(heading)) in ("no", "inactive"):
        return "absent" if group == "no" else "inactive"
    skills = {SKILLS.get(word) for word in phrases(heading, SKILLS) if len(word) > 2}
    if skills & {*ENDS, *WAYS}:
        if "yes" in said and not answers_only:
            _ask_about_skill(column, skills)
        return None
    is_about_coming = bool(about & {"coming", "date", "event", "occasion"})
    if "missing" in about or ("negation" in about and (is_about_coming or "side" in about)):
        if "yes" in said:
            raise column.question("yes or no", absent="yes means not coming", attendance="yes means coming")
        return None
    if _is_about_coming(heading):
        return "attendance"
    is_occasion = "occasion" in about and says_only(heading, "occasion", "when")
    if is_occasion or about & {"coming", "date", "event"} or "maybe" in said or not heading:
        return LIKELY
    return None if about & {"squad", "weight"} else POSSIBLE


def _replies_meaning(column: _Column, said: set[str | None]) -> str | None:
    """Words such as "declined" speak for themselves, unless they stand amid others, as "racing" beside "social"."""
    refusals = [cell for cell in column.values if cells.is_reply(cell) and cells.understood(cell) != "yes"]
    if "other" in column.about:
        return LIKELY if "no" in map(cells.understood, refusals) else None
    if said == {"yes", None} and not _is_about_coming(column.heading):
        return None
    if any(map(_says_coming, column.values)) or (said & {"yes", "maybe"} and "inactive" not in said):
        return "attendance"
    # "Injured" here and there says nothing of those whose cell is empty. "Out of date" says nothing at all.
    if any(group_of(cell) for cell in refusals):
        return "status"
    return LIKELY if column.about & {"coming", "date", "event"} else None


def _ask_about_skill(column: _Column, skills: set[str | None]) -> None:
    """Ticks under a heading that mentions a side or an end of the boat, and more."""
    is_warned = bool(column.about & WARNINGS)
    for way in WAYS & skills:
        if is_warned:
            raise column.question(
                "ticks", barred_side=f"they cannot paddle {way}", **{way: f"they paddle {way}"}
            )
        if not column.table.columns.keys() & {"side", "preferred_side"}:
            raise column.question("ticks", **{way: f"they paddle {way}"})
    for end in sorted(ENDS & skills):
        if not is_warned and end not in column.table.columns:
            raise column.question("ticks", **{end: f"they can {end}"})


def _roles_meaning(column: _Column) -> str | None:
    """Words for the drum and the oar are roles under any heading. Amid other remarks, they are notes."""
    if column.about & WARNINGS:
        return None
    words = words_for("skills", [column.heading, *column.values])
    parts = {
        part.strip()
        for cell in column.values
        for part in re.split("[,;]", cell)
        if part[:1].isalpha() or part[1:2].isalpha()
    }
    known = {part: parsed[0] for part in parts if not (parsed := parse_skills(part, words))[1]}
    named = set().union(*(skills for part, skills in known.items() if len(part) > 2 or not part.isascii()))
    if meaning_of(column.heading) == "notes":
        return "notes" if named & (ENDS | PLACES) else None
    if named & ENDS or len(named & PLACES) > 1:
        return "role" if 2 * len(known) > len(parts) and not named & WAYS else "notes"
    return None


def _measure(column: _Column) -> str | None:
    """Times of a trial, unlike times of day; and weights that state their unit."""
    columns = column.table.columns
    is_trial = "time" in column.about or bool(_DISTANCE.search(plain(column.heading)))
    if not any(column.table.cells("time")) and not column.table.is_chosen("time"):
        if mostly(_RACE_TIME.fullmatch, column.values):
            times = [
                cells.seconds(cell)
                for cell in column.values
                if _RACE_TIME.fullmatch(cell) and re.search("[1-9]", cell)
            ]
            if is_trial or (times and median(times) < _LONGEST_SPRINT and any(time % 5 for time in times)):
                return "time"
        elif is_trial and "seconds" in column.about and "strength" not in column.about:
            return "time" if mostly(split_quantity, column.values) else None
    has_units = mostly(lambda cell: (split_quantity(cell) or (0, None))[1], column.values)
    return "weight" if has_units and "weight" not in columns and "distractor" not in column.about else None


def _settle_sides(table: Table) -> None:
    if not table.columns.keys() & {"side", "left", "right"}:
        for column in table.guessed("preferred_side")[:1]:
            table.assign(column, "side")
            wish = Question(
                (table.answer(table.title(column), "preferred_side", column),), "To make it a mere wish, add"
            )
            table.note(
                f"{table.quoted(column)} is the only word on sides, so nobody is seated against it.", wish
            )
    for column in table.guessed("paddles"):
        sided = [line for line in table.lines if SKILLS.get(plain(table.cell(line, "side"))) in WAYS]
        # "Paddle" may ask whether they own one.
        if plain(table.header[column]) == "paddle" and any(
            cells.understood(line[column]) == "no" for line in sided
        ):
            raise _column(table, column).question("yes or no", paddles="whether they paddle")


def _point_out_remarks(table: Table) -> None:
    """Free text is not acted on. Where it speaks of a side, an end of the boat or an absence, that is said."""
    for column in [*table.free, *table.columns.get("notes", [])]:
        if meaning_of(table.header[column]) == "notes":
            names = [name_in(table, line) for line in table.lines if _is_weighty(line[column])]
            if names:
                table.note(
                    f"What {table.quoted(column)} says of {listed(names, most=8)} may matter, but was not acted on."
                )


def _is_weighty(remark: str) -> bool:
    _, unknown = parse_skills(remark, SKILLS)
    words = {SKILLS.get(word) for word in phrases(remark, SKILLS) if len(word) > 3}
    return bool(words & WAYS or (unknown and words & ENDS) or "missing" in topics(remark))
