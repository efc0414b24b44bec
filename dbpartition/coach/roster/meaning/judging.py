"""Judging each column by its cells as well as its heading.

A column gets a meaning where the two leave no doubt. Where it could change who races or on which side, and
they do leave some, the coach is asked. Any other column is not used.
"""

import re
from statistics import median

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.questions import Question
from dbpartition.coach.model.units import split_quantity
from dbpartition.coach.roster import cells, dates
from dbpartition.coach.roster.cells import ENDS, PLACES, SIDES, WAYS, parse_skills
from dbpartition.coach.roster.headings import WARNINGS, meaning_of, says_only, topics
from dbpartition.coach.roster.layout.columns import mostly, name_in
from dbpartition.coach.roster.meaning.answers import (
    POSSIBLE,
    answers_meaning,
    is_about_coming,
    join_tick_columns,
    says_coming,
)
from dbpartition.coach.roster.meaning.kinds import Column
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import SKILLS, phrases, plain, words_for

_RACE_TIME = re.compile(r"(?:0?0:)?\d\d?[:'’]\d\d(?:[.,]\d+|:00)?\"?")
_DISTANCE = re.compile(r"\b(\d{3,4} ?m?|\d ?km?)\b")
_LONGEST_SPRINT = 300
_FEW_ANSWERS = 6


def judge_columns(table: Table, answers_only: bool = False) -> None:
    """``answers_only`` is for a file that is joined to a roster, which has the sides and the skills."""
    join_tick_columns(table)
    for place, meaning in table.meanings.items():
        if place not in table.chosen and not _bears_out(Column.of(table, place), meaning, answers_only):
            table.assign(place, None)
    for place in table.free:
        column = Column.of(table, place)
        if column.values and all(map(cells.is_error, column.values)) and "other" not in column.about:
            broken = [(line, place) for line in table.lines if line[place]]
            table.note(f"A column could not be judged, as {table.faults(broken[:1])}")
        table.assign(place, found := _meaning(column, answers_only))
        if found in ("status", "absent", "inactive"):
            table.note(f"Who cannot race was taken from {table.quoted(place)}.")
    if not answers_only:
        _settle_sides(table)
        _point_out_remarks(table)


def _bears_out(column: Column, meaning: str, answers_only: bool) -> bool:
    """Whether the cells fit the meaning of their heading, which may be a word of many uses."""
    values = [cell for cell in column.values if not cells.is_error(cell)]
    if meaning in ("notes", "date", "timestamp"):
        return False
    if meaning in ("heat", "boat"):
        return "seat" in column.table.columns
    if not values:
        return True
    if meaning in ("paddles", "non_paddler", "absent") and column.holds_sides:
        return False
    if meaning in ("left", "right", "either", "paddles", "stroke"):
        return any(cells.understood(cell) or SKILLS.get(plain(cell)) == meaning for cell in values)
    if meaning in ("time", "score", "rank", "height"):
        return any(re.search(r"\d", cell) for cell in values)
    if meaning == "role":
        words = words_for("skills", [column.heading, *values])
        return any(parse_skills(part, words)[0] for cell in set(values) for part in re.split("[,;]", cell))
    if meaning == "status":
        said = set(map(cells.understood, values))
        is_poll = any(map(says_coming, values)) or (answers_only and "inactive" not in said)
        return said != {None} and not is_poll
    if meaning == "attendance":
        are_days = any(map(dates.mentions_date, values)) and not any(map(cells.understood, values))
        return column.holds_answers or not (column.holds_figures or are_days)
    return not meaning.startswith("heat_") or column.holds_answers


def _meaning(column: Column, answers_only: bool) -> str | None:
    about = column.about
    values = column.values
    if not values:
        return "attendance" if dates.is_date(column.heading) else None
    if column.holds_sides:
        return None if answers_only or "other" in about else _sides_meaning(column)
    if column.holds_genders:
        return None if "gender" in column.table.columns or "other" in about else "gender"
    if column.holds_answers:
        if answers_only and meaning_of(column.heading) == "status":
            return "attendance"
        return answers_meaning(column, answers_only)
    if "other" in about:
        return None
    if (
        not answers_only
        and column.speaks_of_sides
        and not column.table.columns.keys() & {"side", "left", "role"}
    ):
        raise column.question("remarks on sides", role="they paddle the sides that it mentions")
    if meaning := _roles_meaning(column) or _measure(column):
        return meaning
    # Answers in words of their own must not be passed over, even if they cannot be read.
    if not column.holds_figures and not column.holds_dates:
        if dates.is_date(column.heading) or ("coming" in about and is_about_coming(column.heading)):
            return "attendance"
        if (
            answers_only
            and _is_unexplained(column.heading)
            and 1 < len(set(values)) <= min(_FEW_ANSWERS, len(values) - 1)
        ):
            return POSSIBLE
    return None


def _is_unexplained(heading: str) -> bool:
    return meaning_of(heading) in (None, "status") and topics(heading).isdisjoint(
        {"when", "event", "name", "distractor"}
    )


def _sides_meaning(column: Column) -> str | None:
    """Beside a column of sides, bare lefts and rights under a heading such as "Dominant hand" are harmless."""
    table = column.table
    about = column.about
    are_given = any(any(table.cells(meaning)) for meaning in ("side", *SIDES))
    is_wished = any(table.cells("preferred_side"))
    are_bare = all(len(plain(cell).split()) == 1 for cell in column.values)
    if not about & WARNINGS:
        if "wish" in about and not is_wished and (are_given or says_only(column.heading, "side", "wish")):
            return "preferred_side"
        if not are_given and column.heading and says_only(column.heading, "side"):
            return "side"
        if (are_given or is_wished) and ("wish" in about or (are_bare and "side" not in about)):
            return None
        if are_given and meaning_of(column.heading) == "notes":
            return _roles_meaning(column)
    own = (
        {"role": "another side that they can paddle"} if are_given else {"side": "the side that they paddle"}
    )
    raise column.question(
        "left and right",
        **own,
        barred_side="the side that they cannot paddle",
        preferred_side="the side that they prefer",
    )


def _roles_meaning(column: Column) -> str | None:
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


def _measure(column: Column) -> str | None:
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
            raise Column.of(table, column).question("yes or no", paddles="whether they paddle")


def _point_out_remarks(table: Table) -> None:
    """Free text is not acted on. Where it speaks of a side, an end of the boat or an absence, that is said."""
    for column in [*table.free, *table.columns.get("notes", [])]:
        if meaning_of(table.header[column]) == "notes" or column in table.meanings:
            names = [name_in(table, line) for line in table.lines if _is_weighty(line[column])]
            if names:
                table.note(
                    f"What {table.quoted(column)} says of {listed(names, most=8)} may matter, but was not acted on."
                )


def _is_weighty(remark: str) -> bool:
    _, unknown = parse_skills(remark, SKILLS)
    words = {SKILLS.get(word) for word in phrases(remark, SKILLS) if len(word) > 3}
    return bool(words & WAYS or (unknown and words & ENDS) or "missing" in topics(remark))
