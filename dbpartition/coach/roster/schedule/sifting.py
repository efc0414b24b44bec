"""Telling the races of a schedule from its other lines, such as a meeting or a bus."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from dbpartition.coach.model.names import listed
from dbpartition.coach.model.questions import Answer
from dbpartition.coach.roster.cells import is_blank
from dbpartition.coach.roster.schedule import words
from dbpartition.coach.roster.schedule.clues import LANES, MEANINGS
from dbpartition.coach.roster.schedule.evidence import named_by, topics_in
from dbpartition.coach.roster.schedule.rows import DESCRIBING, Row, is_headed_race, number_of, rows_in
from dbpartition.coach.roster.schedule.words import is_a_race, names_a_race, said_in
from dbpartition.coach.roster.tables import Table
from dbpartition.coach.roster.vocabulary import is_label, plain, without_aside

NO_RACE = "it is no race"
NO_EVIDENCE = "nothing shows that it is a race"
CANCELLED = "it is cancelled"
AS_SAID = "you said so"
UNSURE = "it may be no race"
"""The coach is asked about such a line, if it is on her day."""

_OF_OUR_CREW = ("squad", "goal", "steer", "drummer")
_LONGEST_NAME = 5
"""In words. A longer text with no start is a remark."""
_WORDS_OF_A_FOOTNOTE = 4
"""So many words that say nothing of a race are more than a sponsor's name."""


def judged_rows(table: Table, said: Mapping[int, bool]) -> list[Row]:
    """Judge each line. ``said`` has the numbers of those of which the coach has said whether they are races."""
    return [
        replace(row, reason="" if said[row.line.number] else AS_SAID) if row.line.number in said else row
        for row in _by_company(table, by_evidence(table))
    ]


def by_evidence(table: Table) -> list[Row]:
    """Judge each line by what it says itself."""
    rows = rows_in(table)
    # A number is no evidence where a meeting has one too, or where it may just count the lines.
    is_shared = any(words.names_something_else(row.name) and number_of(table, row.line) for row in rows)
    may_count_lines = any("race" not in topics_in(table.header[c]) for c in table.columns.get("number", ()))
    numbered = not (is_shared or (may_count_lines and any(is_a_race(row.name) for row in rows)))
    rows = [row if row.reason else replace(row, reason=_doubt(table, row, numbered)) for row in rows]
    if any(words.is_start(row.start) for row in rows):
        return [
            replace(row, reason=NO_EVIDENCE) if not row.reason and _is_a_footnote(row) else row
            for row in rows
        ]
    return rows


def ask_about_unsure(table: Table, rows: Sequence[Row]) -> None:
    unsure = {row.line.number: row.name for row in rows if row.reason == UNSURE}
    if not unsure:
        return
    labels = ("they are races", "none is a race") if len(unsure) > 1 else ("it is a race", "it is not a race")
    numbers = ",".join(map(str, unsure))
    answers = (
        Answer(label, "rows", (f"{meaning}={numbers}",), "races-row")
        for label, meaning in zip(labels, ("race", "ignore"), strict=True)
    )
    named = listed([f'row {number} ("{name[:40]}")' for number, name in unsure.items()], most=None)
    raise table.ask(f"{named} may be no race. {'Are they?' if len(unsure) > 1 else 'Is it one?'}", answers)


def _doubt(table: Table, row: Row, are_races_numbered: bool) -> str:
    """Return why a line is not a race on its own evidence, or ""."""
    line = row.line
    kind = table.cell(line, "kind")
    is_described = any(said_in(table.cell(line, meaning)).is_of_a_race for meaning in DESCRIBING)
    if is_label(row.name, "pause", "total") or not plain("".join(line.cells)):
        return NO_RACE
    if kind and not names_a_race(kind) and plain(kind) != "racing":
        return NO_RACE
    if any(is_label(cell, "cancelled") for cell in line.cells) or "cancelled" in said_in(row.name).kinds:
        return CANCELLED
    if words.names_something_else(row.name):
        is_classed = _states(table, row, "crew") and (table.cell(line, "boat") or _has_our_headings(table))
        return UNSURE if is_classed or words.is_number(row.lane) or words.may_be_a_race(row.name) else NO_RACE
    if not row.name and not is_described:
        is_text = any(said_in(cell).others or said_in(cell).kinds for cell in line.cells if cell != row.day)
        return NO_RACE if is_text or not row.start else ""
    is_drawn = words.is_number(row.lane) or len([c for c in table.columns.get(LANES, ()) if line[c]]) > 1
    # A start and one unknown word may be a meal, in whichever column the word stands.
    is_detailed = row.start and line.filled[2:] and _states(table, row, "boat", "crew", "age")
    is_entered = is_detailed or _states(table, row, *_OF_OUR_CREW)
    is_numbered = are_races_numbered and number_of(table, line)
    has_evidence = is_described or is_entered or is_drawn or is_numbered or kind or is_a_race(row.name)
    return "" if has_evidence else NO_EVIDENCE


def _is_a_footnote(row: Row) -> bool:
    """Tell "Top two in each heat go to the final" and "Key: GM = Masters" from a race that has no start yet."""
    if row.line.filled[1:] or words.is_start(row.start):
        return False
    text = row.line[row.line.filled[0]]
    is_wordy = len(said_in(without_aside(text)).others) >= _WORDS_OF_A_FOOTNOTE
    return is_wordy or "=" in text or is_label(text.partition(":")[0], "footnote")


def _states(table: Table, row: Row, *meanings: str) -> bool:
    cells = (table.cell(row.line, meaning) for meaning in meanings)
    return any(not (is_blank(cell) or is_label(cell, "no_limit", "everyone")) for cell in cells)


def _by_company(table: Table, rows: list[Row]) -> list[Row]:
    """Settle the lines with a name such as "Guts and Glory", by the company that they keep.

    In a coach's plain list each is a race. In a programme, which has meetings too, it is none. Between, she is asked.
    """
    races = [row for row in rows if not row.reason]
    is_programme = any(
        row.reason == NO_RACE and row.start and row.name and not is_label(row.name, "pause") for row in rows
    )
    is_headed = is_headed_race(table)
    is_plain_list = not is_programme and (is_headed or (not races and _is_headed_names(table)))
    are_timed = bool(races) and all(row.start for row in races)
    are_numbered = bool(races) and all(number_of(table, row.line) not in ("", row.name) for row in races)
    are_detailed = bool(races) and any(
        all(table.cell(row.line, meaning) for row in races) for meaning in (*DESCRIBING, "lane", LANES)
    )

    def settled(row: Row) -> str:
        is_remark = are_timed and not row.start
        if are_numbered and not (number_of(table, row.line) or row.lane):
            return NO_EVIDENCE
        if row.reason == UNSURE:
            return UNSURE
        if is_plain_list and (_has_our_headings(table) or not are_detailed):
            is_long = len(row.name.split()) > _LONGEST_NAME
            return NO_EVIDENCE if is_remark and (is_long or table.above) else ""
        if is_remark or (are_detailed and not is_plain_list):
            return NO_EVIDENCE
        return NO_EVIDENCE if is_programme and races and not (is_headed or names_a_race(row.name)) else UNSURE

    return [replace(row, reason=settled(row)) if row.reason in (NO_EVIDENCE, UNSURE) else row for row in rows]


def _has_our_headings(table: Table) -> bool:
    """Whether the headings are to the letter those of a coach's own list, in which any cell may be empty."""
    return "race" in table.header.cells and set(table.header.cells) <= {*MEANINGS, "start", ""}


def _is_headed_names(table: Table) -> bool:
    return any(named_by(table.header[column]) == "race" for column in table.columns.get("race", ()))
